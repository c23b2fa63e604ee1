//! `onnx`: a model as a bot, for any game that has features.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    sync::{Arc, Once},
};

use super::{AnyBot, Error, FeatureSpace, Kind, Position, Reason, Result};
use crate::{
    bots::{
        Options, Trust,
        model::{ModelError, ModelLimits, Network, Socket},
    },
    engine::{Rng, Seat},
    text::quoted,
};

pub const MODEL_BOT: &str = "onnx";

pub(super) struct ModelBot {
    network: Network,
    space: FeatureSpace,
    /// For a file of the user's own, which warns of its first failure.
    warning: Option<Once>,
}

impl From<ModelError> for Error {
    fn from(error: ModelError) -> Self {
        match error {
            ModelError::Unfit(why) => Reason::UnfitModel.because(format!("the model is refused: {why}")),
            ModelError::OverLimit(why) => Reason::TooLarge.because(why),
        }
    }
}

/// The file of `onnx:model=FILE`. `None` for any other bot.
pub fn model_named(spec: &str) -> Option<Result<PathBuf>> {
    let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
    (name == MODEL_BOT).then(|| {
        let mut options = Options::parse(MODEL_BOT, options, Trust::Operator)?;
        let path = options.file("model")?;
        options.finish()?;
        path.ok_or_else(|| Reason::UnknownBot.because("name the model, as in onnx:model=FILE"))
    })
}

/// No more of it than it takes to find that it is too large.
pub fn read_model(path: &Path) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    File::open(path)
        .and_then(|opened| opened.take(ModelLimits::OWN.file_bytes as u64 + 1).read_to_end(&mut file))
        .map_err(|error| {
            Reason::UnknownBot.because(format!("cannot read {}: {error}", quoted(&path.to_string_lossy())))
        })?;
    Ok(file)
}

impl Kind {
    /// The bot that plays by this ONNX file.
    pub fn model_bot(&self, file: Vec<u8>, limits: ModelLimits) -> Result<Arc<dyn AnyBot>> {
        Ok(Arc::new(self.load_model(file, limits)?))
    }

    /// `path` is what [`model_named`] gives.
    pub(super) fn model_bot_in(&self, path: Result<PathBuf>, trust: Trust) -> Result<Arc<dyn AnyBot>> {
        if trust != Trust::Operator {
            let advice =
                "upload the model with `cardhall bot upload`, or have the operator offer it with `serve --bot`";
            return Err(Reason::UnknownBot.because(format!("a request cannot name a file; {advice}")));
        }
        let path = path?;
        let in_file = |error: Error| error.reason.because(format!("{}: {error}", quoted(&path.to_string_lossy())));
        let bot = self.load_model(read_model(&path)?, ModelLimits::OWN).map_err(in_file)?;
        Ok(Arc::new(ModelBot { warning: Some(Once::new()), ..bot }))
    }

    pub fn socket(&self) -> Result<Socket> {
        let FeatureSpace { version, feature_count, action_count, .. } = *self.features()?;
        Ok(Socket { game: self.name, features_version: version, feature_count, action_count })
    }

    fn load_model(&self, file: Vec<u8>, limits: ModelLimits) -> Result<ModelBot> {
        Ok(ModelBot { network: Network::load(file, &self.socket()?, limits)?, space: *self.features()?, warning: None })
    }
}

impl AnyBot for ModelBot {
    fn is_quick(&self) -> bool {
        false
    }

    /// Of equal scores it takes the lowest id, as `argmax` does. A score that is no number is the worst.
    fn choose(&self, position: &mut dyn Position, seat: Seat, _: &mut Rng) -> usize {
        position.list(seat);
        let ids = (self.space.action_ids)(position, seat);
        let scores = match ids.len() {
            1 => return 0,
            _ => self.network.scores(&(self.space.features)(position, seat)).unwrap_or_else(|why| {
                if let Some(warning) = &self.warning {
                    warning.call_once(|| {
                        eprintln!("warning: a model fails in some positions, and plays the lowest id: {why}")
                    });
                }
                Vec::new()
            }),
        };
        let cost = |id: u32| {
            scores.get(id as usize).filter(|score| !score.is_nan()).map_or(f32::INFINITY, |score| 0.0 - score)
        };
        let best = ids
            .iter()
            .enumerate()
            .min_by(|(_, one), (_, other)| cost(**one).total_cmp(&cost(**other)).then(one.cmp(other)));
        best.map_or(0, |(at, _)| at)
    }
}
