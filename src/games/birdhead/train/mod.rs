//! `cardhall train --game birdhead`: runs Sarsa(λ), keeping the weights and the learning curve on disk as it goes.

mod curve;

use std::{io::ErrorKind, path::PathBuf};

use anyhow::{bail, ensure};
use futures_util::FutureExt;

use super::Birdhead;
use crate::{
    cli::shared::{
        block_on, files,
        signals::stop_signal,
        training::{DEFAULT_GAMES, DEFAULT_SEED, OwnRun, OwnTrainer, RunArgs, progress_bar},
    },
    engine::Game,
    games::birdhead::bots::sarsa::{Progress, Training, WeightsError},
    terminal,
};

pub const SARSA: OwnTrainer =
    OwnTrainer { game: Birdhead::NAME, bot: "sarsa", is_default: true, run: OwnRun::OneThread(run) };

/// The points of a run's curve, unless that would be more than one in `LEAST_GAMES_A_POINT`.
const POINTS: u32 = 50;
const LEAST_GAMES_A_POINT: u32 = 1000;
/// How often to look for Ctrl-C.
const GAMES_A_BATCH: u32 = 200;

fn run(args: RunArgs) -> anyhow::Result<()> {
    let files = Files {
        curve: args.curve.clone().unwrap_or_else(|| args.out.with_extension("svg")),
        weights: args.out.clone(),
    };
    ensure!(
        std::path::absolute(&files.curve)? != std::path::absolute(&files.weights)?,
        "the curve would overwrite the weights; give --curve another file"
    );
    ensure!(
        !curve::would_destroy(&files.curve),
        "{} is not an SVG picture; give --curve another file",
        files.curve.display()
    );
    let mut training = open(&args)?;
    block_on(train(&mut training, &files))?;

    let Progress { games_played, games_planned, .. } = training.progress;
    let (weights, curve) = (files.weights.display(), files.curve.display());
    if games_played < games_planned {
        args.say_stopped(games_played, games_planned);
    } else {
        terminal::show(&format!(
            "Trained on {games_played} games. Play it as sarsa:weights={weights}; the curve is in {curve}.\n"
        ));
    }
    Ok(())
}

/// The run that the file holds, or a new one if there is no file.
fn open(args @ RunArgs { out: path, seed, games, .. }: &RunArgs) -> anyhow::Result<Training> {
    let mut training = match Training::load(path) {
        Ok(training) => training,
        Err(WeightsError::Unreadable(error)) if error.kind() == ErrorKind::NotFound => {
            return Ok(Training::new(seed.unwrap_or(DEFAULT_SEED), games.unwrap_or(DEFAULT_GAMES)));
        }
        Err(error) => bail!("cannot resume from {}: {error}; give --out another file", path.display()),
    };
    let progress = &mut training.progress;
    progress.games_planned = args.resume(progress.seed, progress.games_played, progress.games_planned)?;
    Ok(training)
}

async fn train(training: &mut Training, files: &Files) -> anyhow::Result<()> {
    let mut stop = std::pin::pin!(stop_signal()?);
    let planned = training.progress.games_planned;
    let games_a_point = planned.div_ceil(POINTS).max(LEAST_GAMES_A_POINT);
    let bar = progress_bar(training.progress.games_played, planned)?;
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
