//! `cardhall train --game duel --bot learned`.

use std::{
    io::ErrorKind,
    num::NonZeroUsize,
    time::{Duration, Instant},
};

use anyhow::{bail, ensure};

use crate::{
    cli::shared::{
        files, interrupt,
        training::{DEFAULT_GAMES, DEFAULT_SEED, OwnRun, OwnTrainer, RunArgs, progress_bar},
    },
    engine::Game,
    games::duel::{
        Duel,
        bots::learned::{Progress, Training, WeightsError},
    },
    terminal::show,
};

pub const LEARNED: OwnTrainer =
    OwnTrainer { game: Duel::NAME, bot: "learned", is_default: false, run: OwnRun::Threads(run) };

const SAVE_EVERY: Duration = Duration::from_secs(20);

fn run(args: RunArgs, threads: NonZeroUsize) -> anyhow::Result<()> {
    ensure!(args.curve.is_none(), "no curve is drawn for learned; leave out --curve");
    let mut training = open(&args)?;
    interrupt::catch()?;
    let save = |training: &Training| files::replace(&args.out, training.to_bytes()).map(|()| Instant::now());
    let mut saved = save(&training)?;
    show("Training by self-play, on generated decks and the starters.\n");

    let bar = progress_bar(training.progress.games_played, training.progress.games_planned)?;
    while !training.is_finished() && interrupt::check().is_ok() {
        training.play_batch(threads)?;
        bar.set_position(training.progress.games_played.into());
        if saved.elapsed() >= SAVE_EVERY {
            saved = save(&training)?;
        }
    }
    bar.finish_and_clear();
    save(&training)?;

    let Progress { games_played, games_planned, .. } = training.progress;
    if training.is_finished() {
        show(&format!("Trained on {games_played} games. Play it as learned:weights={}.\n", args.out.display()));
    } else {
        args.say_stopped(games_played, games_planned);
    }
    Ok(())
}

/// The run that the file holds, or a new one if there is no file.
fn open(args: &RunArgs) -> anyhow::Result<Training> {
    match Training::load(&args.out) {
        Ok(mut training) => {
            let progress = &mut training.progress;
            progress.games_planned = args.resume(progress.seed, progress.games_played, progress.games_planned)?;
            Ok(training)
        }
        Err(WeightsError::Unreadable(error)) if error.kind() == ErrorKind::NotFound => {
            Ok(Training::new(args.seed.unwrap_or(DEFAULT_SEED), args.games.unwrap_or(DEFAULT_GAMES)))
        }
        Err(error) => bail!("cannot resume from {}: {error}; give --out another file", args.out.display()),
    }
}
