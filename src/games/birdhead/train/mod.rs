//! `cardhall train`: runs Sarsa(λ), keeping the weights and the learning curve on disk as it goes.

mod curve;

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{bail, ensure};
use futures_util::FutureExt;
use indicatif::{ProgressBar, ProgressStyle};

use super::Birdhead;
use crate::{
    cli::shared::{block_on, files, signals::stop_signal},
    engine::Game,
    games::birdhead::bots::sarsa::{Progress, Training, WeightsError},
    terminal,
    wire::Registry,
};

const DEFAULT_GAMES: u32 = 1_000_000;
const DEFAULT_SEED: u64 = 1;
/// The points of a run's curve, unless that would be more than one in `LEAST_GAMES_A_POINT`.
const POINTS: u32 = 50;
const LEAST_GAMES_A_POINT: u32 = 1000;
/// How often to look for Ctrl-C.
const GAMES_A_BATCH: u32 = 200;

#[derive(clap::Args)]
pub struct Args {
    /// The game whose `sarsa` bot to train: birdhead
    #[arg(long, value_name = "KIND")]
    game: String,
    /// The weights file. If it exists, its run is resumed
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Games to play in all, counting those already played [default: the file's, or 1000000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The same seed and number of games give the same file [default: the file's, or 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Where to draw the learning curve [default: the weights file, with the extension .svg]
    #[arg(long, value_name = "FILE")]
    curve: Option<PathBuf>,
}

pub fn run(args: Args, registry: &Registry) -> anyhow::Result<()> {
    let game = registry.named(&args.game)?.name;
    ensure!(game == Birdhead::NAME, "{game} has no bot that learns; birdhead has");
    let files =
        Files { curve: args.curve.clone().unwrap_or_else(|| args.out.with_extension("svg")), weights: args.out };
    ensure!(
        std::path::absolute(&files.curve)? != std::path::absolute(&files.weights)?,
        "the curve would overwrite the weights; give --curve another file"
    );
    let mut training = open(&files.weights, args.seed, args.games)?;
    block_on(train(&mut training, &files))?;

    let Progress { games_played, games_planned, .. } = training.progress;
    let (weights, curve) = (files.weights.display(), files.curve.display());
    terminal::show(&if games_played < games_planned {
        format!("Stopped after {games_played} of {games_planned} games. The same command resumes from {weights}.\n")
    } else {
        format!("Trained on {games_played} games. Play it as sarsa:weights={weights}; the curve is in {curve}.\n")
    });
    Ok(())
}

/// The run that the file holds, or a new one if there is no file.
fn open(path: &Path, seed: Option<u64>, games: Option<u32>) -> anyhow::Result<Training> {
    let mut training = match Training::load(path) {
        Ok(training) => training,
        Err(WeightsError::Unreadable(error)) if error.kind() == ErrorKind::NotFound => {
            return Ok(Training::new(seed.unwrap_or(DEFAULT_SEED), games.unwrap_or(DEFAULT_GAMES)));
        }
        Err(error) => bail!("cannot resume from {}: {error}; give --out another file", path.display()),
    };
    let (progress, path) = (&mut training.progress, path.display());
    let (own_seed, played) = (progress.seed, progress.games_played);
    ensure!(
        seed.is_none_or(|seed| seed == own_seed),
        "{path} was begun with --seed {own_seed}; give --out another file"
    );
    progress.games_planned = games.unwrap_or(progress.games_planned);
    ensure!(played <= progress.games_planned, "{path} has {played} games already; give more --games, or another --out");
    terminal::show(&format!("Resuming {path} after {played} of {} games.\n", progress.games_planned));
    Ok(training)
}

async fn train(training: &mut Training, files: &Files) -> anyhow::Result<()> {
    let mut stop = std::pin::pin!(stop_signal()?);
    let planned = training.progress.games_planned;
    let games_a_point = planned.div_ceil(POINTS).max(LEAST_GAMES_A_POINT);
    let bar = ProgressBar::new(planned.into())
        .with_style(ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left")?)
        .with_position(training.progress.games_played.into());
    bar.reset_eta();
    loop {
        let played = training.progress.games_played;
        let is_evaluated = training.progress.curve.last().is_some_and(|point| point.after_games == played);
        if (played.is_multiple_of(games_a_point) || played == planned) && !is_evaluated {
            let percent = 100.0 * training.evaluate().win_share;
            files.save(training)?;
            bar.suspend(|| terminal::show(&format!("{played:>10} games: wins {percent:.1}% against three greedy\n")));
        }
        // Lets the runtime notice a signal.
        tokio::task::yield_now().await;
        if played == planned || stop.as_mut().now_or_never().is_some() {
            bar.finish_and_clear();
            return files.save(training);
        }
        let batch = GAMES_A_BATCH.min(planned - played).min(games_a_point - played % games_a_point);
        (0..batch).for_each(|_| training.play_game());
        bar.inc(batch.into());
    }
}

struct Files {
    weights: PathBuf,
    curve: PathBuf,
}

impl Files {
    fn save(&self, training: &Training) -> anyhow::Result<()> {
        for (path, text) in [(&self.weights, training.to_json()), (&self.curve, curve::draw(&training.progress))] {
            files::replace(path, &text)?;
        }
        Ok(())
    }
}
