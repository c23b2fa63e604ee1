//! What `train` shares with a game that has a trainer of its own.

use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressStyle};

use crate::terminal::show;

pub const DEFAULT_GAMES: u32 = 1_000_000;
pub const DEFAULT_SEED: u64 = 1;

/// The trainer of one of a game's own bots.
pub struct OwnTrainer {
    pub game: &'static str,
    pub bot: &'static str,
    /// `train` takes it without `--bot`, in place of a model.
    pub is_default: bool,
    pub run: OwnRun,
}

pub enum OwnRun {
    OneThread(fn(RunArgs) -> anyhow::Result<()>),
    Threads(fn(RunArgs, NonZeroUsize) -> anyhow::Result<()>),
}

#[derive(clap::Args)]
pub struct RunArgs {
    /// The file to write. If it exists, its run is resumed
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Games to play in all, counting those already played [default: the file's, or 1000000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub games: Option<u32>,
    /// The same seed and number of games give the same file [default: the file's, or 1]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// For sarsa: where to draw the learning curve [default: the weights file, with the extension .svg]
    #[arg(long, value_name = "FILE")]
    pub curve: Option<PathBuf>,
}

impl RunArgs {
    /// The games to plan in all, for the run that the file holds.
    pub fn resume(&self, own_seed: u64, played: u32, planned: u32) -> anyhow::Result<u32> {
        let (path, planned) = (self.out.display(), self.games.unwrap_or(planned));
        ensure!(
            self.seed.is_none_or(|seed| seed == own_seed),
            "{path} was begun with --seed {own_seed}; give --out another file"
        );
        ensure!(played <= planned, "{path} has {played} games already; give more --games, or another --out");
        show(&format!("Resuming {path} after {played} of {planned} games.\n"));
        Ok(planned)
    }

    pub fn say_stopped(&self, played: u32, planned: u32) {
        let path = self.out.display();
        show(&format!("Stopped after {played} of {planned} games. The same command resumes from {path}.\n"));
    }
}

pub fn progress_bar(played: u32, planned: u32) -> anyhow::Result<ProgressBar> {
    let bar = ProgressBar::new(planned.into())
        .with_style(ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left")?)
        .with_position(played.into());
    bar.reset_eta();
    Ok(bar)
}
