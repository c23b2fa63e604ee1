//! The weights file: JSON, with the weights in Base64 and a checksum over all that matters.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{
    Network, Progress, Training, inputs,
    network::{HIDDEN, WEIGHT_COUNT},
};
use crate::{engine::Game, games::birdhead::Birdhead};

const FORMAT: &str = "cardhall-weights";
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 4 << 20;
/// Far above any trained weight, and low enough that no sum overflows.
const LARGEST_WEIGHT: f32 = 1e6;

#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    #[error("it cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("it is not a Cardhall weights file")]
    OtherFormat,
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("its {what} is {found}, and this build needs {needed}")]
    Mismatched { what: &'static str, found: String, needed: String },
}

/// What every version of the format has.
#[derive(Deserialize)]
struct Label {
    format: Option<String>,
    version: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    format: String,
    version: u32,
    game: String,
    inputs_version: u32,
    hidden_units: usize,
    training: Progress,
    /// Little-endian 32-bit floats: a row for each input, then the output's.
    weights: String,
    /// Of the compact JSON of these contents, with this field empty.
    sha256: String,
}

impl Contents {
    fn checksum(&self) -> String {
        hex::encode(Sha256::digest(serde_json::to_vec(self).expect("plain data has a JSON form")))
    }
}

impl Training {
    pub fn to_json(&self) -> String {
        let weights: Vec<u8> = self.network.weights().flat_map(f32::to_le_bytes).collect();
        let mut contents = Contents {
            format: FORMAT.to_owned(),
            version: VERSION,
            game: Birdhead::NAME.to_owned(),
            inputs_version: inputs::VERSION,
            hidden_units: HIDDEN,
            training: self.progress.clone(),
            weights: BASE64_STANDARD.encode(weights),
            sha256: String::new(),
        };
        contents.sha256 = contents.checksum();
        serde_json::to_string_pretty(&contents).expect("plain data has a JSON form") + "\n"
    }

    pub fn load(path: &Path) -> Result<Self, WeightsError> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(WeightsError::Unreadable)? as u64 > MOST_BYTES {
            return Err(WeightsError::Unreadable(io::Error::other("a weights file has 4 MiB at most")));
        }
        Self::from_json(&bytes)
    }

    pub fn from_json(bytes: &[u8]) -> Result<Self, WeightsError> {
        if !bytes.trim_ascii_start().starts_with(b"{") {
            return Err(WeightsError::OtherFormat);
        }
        let label: Label = serde_json::from_slice(bytes).map_err(damaged)?;
        let (Some(FORMAT), Some(version)) = (label.format.as_deref(), label.version) else {
            return Err(WeightsError::OtherFormat);
        };
        expect("format version", version, VERSION)?;
        let mut contents: Contents = serde_json::from_slice(bytes).map_err(damaged)?;
        expect("game", contents.game.as_str(), Birdhead::NAME)?;
        expect("inputs version", contents.inputs_version, inputs::VERSION)?;
        expect("number of hidden units", contents.hidden_units, HIDDEN)?;
        if std::mem::take(&mut contents.sha256) != contents.checksum() {
            return Err(damaged("its checksum does not match its contents"));
        }
        Ok(Self { network: decode_weights(&contents.weights)?, progress: contents.training })
    }
}

fn decode_weights(text: &str) -> Result<Network, WeightsError> {
    let bytes = BASE64_STANDARD.decode(text).map_err(damaged)?;
    let weights: Vec<f32> = bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
    if !weights.iter().all(|weight| weight.abs() <= LARGEST_WEIGHT) {
        return Err(damaged("a weight is not a number, or far too large"));
    }
    Network::from_weights(&weights).ok_or_else(|| mismatched("number of weights", weights.len(), WEIGHT_COUNT))
}

fn expect<T: PartialEq + std::fmt::Debug>(what: &'static str, found: T, needed: T) -> Result<(), WeightsError> {
    if found == needed { Ok(()) } else { Err(mismatched(what, found, needed)) }
}

fn mismatched<T: std::fmt::Debug>(what: &'static str, found: T, needed: T) -> WeightsError {
    WeightsError::Mismatched { what, found: format!("{found:?}"), needed: format!("{needed:?}") }
}

fn damaged(reason: impl ToString) -> WeightsError {
    WeightsError::Damaged(reason.to_string())
}
