//! The weights file: a header, the run's progress, the weights, the optimiser of an unfinished run, and a checksum.
//! Numbers are little-endian.

use std::{fs::File, io::Read, path::Path};

use sha2::{Digest, Sha256};

use super::{
    model::{Model, SHAPES},
    training::{Progress, Training},
};
use crate::bots::learning::{Network, weight_count};

const KIND: &[u8] = b"cardhall duel weights ";
/// Rises whenever an input or a weight changes its meaning.
const VERSION: &[u8] = b"1\n";
/// Well above a file with its optimiser.
const MAX_BYTES: u64 = 4 << 20;
/// Far above what training gives, and low enough that no sum overflows.
const MAX_NUMBER: f32 = 1e6;

#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    #[error("{0}")]
    Unreadable(#[from] std::io::Error),
    #[error("it is not a file of `train --game duel --bot learned`")]
    Foreign,
    #[error("another release wrote it, for other inputs; train it again")]
    OtherVersion,
    #[error("it is damaged, or another program has changed it")]
    Damaged,
}

impl Training {
    pub fn to_bytes(&self) -> Vec<u8> {
        let Progress { seed, games_planned, games_played } = self.progress;
        let mut bytes =
            [KIND, VERSION, &seed.to_le_bytes(), &games_planned.to_le_bytes(), &games_played.to_le_bytes()].concat();
        bytes.extend(self.model.parts().iter().flat_map(Network::weights).flat_map(|weight| weight.to_le_bytes()));
        for optimiser in self.optimisers.iter().filter(|_| !self.is_finished()) {
            bytes.extend(optimiser.steps.to_le_bytes());
            bytes.extend(optimiser.means.iter().chain(&optimiser.squares).flat_map(|moment| moment.to_le_bytes()));
        }
        bytes.extend(Sha256::digest(&bytes));
        bytes
    }

    pub fn load(path: &Path) -> Result<Self, WeightsError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let rest = bytes.strip_prefix(KIND).ok_or(WeightsError::Foreign)?;
        let is_sealed = |(body, checksum): &(&[u8], &[u8; 32])| Sha256::digest(body)[..] == checksum[..];
        bytes.split_last_chunk().filter(is_sealed).ok_or(WeightsError::Damaged)?;
        let rest = rest.strip_prefix(VERSION).ok_or(WeightsError::OtherVersion)?;
        rest.split_last_chunk::<32>().and_then(|(body, _)| Reader(body).training()).ok_or(WeightsError::Damaged)
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn numbers(&mut self, count: usize) -> Option<Vec<f32>> {
        (0..count).map(|_| self.take().map(f32::from_le_bytes).filter(|number| number.abs() < MAX_NUMBER)).collect()
    }

    fn training(mut self) -> Option<Training> {
        let seed = u64::from_le_bytes(self.take()?);
        let (games_planned, games_played) = (u32::from_le_bytes(self.take()?), u32::from_le_bytes(self.take()?));
        let [cards, facts, head] =
            SHAPES.map(|widths| Network::from_weights(widths.to_vec(), self.numbers(weight_count(widths))?));
        let mut training =
            Training::of(Model::of([cards?, facts?, head?]), Progress { seed, games_planned, games_played });
        if !training.is_finished() {
            for optimiser in &mut training.optimisers {
                optimiser.steps = u64::from_le_bytes(self.take()?);
                optimiser.means = self.numbers(optimiser.means.len())?;
                optimiser.squares = self.numbers(optimiser.squares.len())?;
            }
        }
        self.0.is_empty().then_some(training)
    }
}
