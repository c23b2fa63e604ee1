//! A run of training, as its file keeps it.

use std::path::Path;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use crate::{
    bots::learning::{Learner, file},
    cli::shared::{
        files,
        training::{DEFAULT_GAMES, DEFAULT_SEED, RunArgs},
    },
    wire::{Kind, read_model},
};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Progress {
    pub seed: u64,
    pub games_planned: u32,
    pub games_played: u32,
}

impl Progress {
    pub fn new(args: &RunArgs) -> Self {
        let (seed, games_planned) = (args.seed.unwrap_or(DEFAULT_SEED), args.games.unwrap_or(DEFAULT_GAMES));
        Self { seed, games_planned, games_played: 0 }
    }

    pub fn is_finished(self) -> bool {
        self.games_played == self.games_planned
    }
}

pub fn load(path: &Path, kind: &Kind) -> anyhow::Result<(Learner, Progress)> {
    let (bytes, socket) = (read_model(path)?, kind.socket()?);
    let (learner, metadata) = file::read(&bytes)?;
    socket.check_statements(|key| metadata.get(key).map(String::as_str)).map_err(anyhow::Error::msg)?;
    let shape = (learner.bins.feature_count(), learner.network.widths().last());
    ensure!(
        shape == (socket.feature_count, Some(&(socket.action_count + 1))),
        "{} had other features or action ids when it was made",
        kind.name
    );
    let progress = metadata.get("training").and_then(|text| serde_json::from_str(text).ok());
    Ok((learner, progress.context("it has no record of its training")?))
}

pub fn save(path: &Path, kind: &Kind, learner: &Learner, progress: Progress) -> anyhow::Result<()> {
    let socket = kind.socket()?;
    let metadata = socket.statements().into_iter().chain([("training".into(), serde_json::to_string(&progress)?)]);
    files::replace(path, file::write(learner, socket.action_count, !progress.is_finished(), metadata.collect()))
}
