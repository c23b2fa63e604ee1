//! Trains a policy for any game that has features. The result depends on the seed, and never on the number of threads.

mod episode;
mod games;

use std::{
    num::NonZeroUsize,
    ops::{ControlFlow, Range},
};

pub use games::{Opponent, Score, Table};
use rand::SeedableRng;

use self::games::Games;
use crate::{
    arena::in_order,
    bots::learning::{Learner, add_scaled},
    engine::{
        Rng,
        pace::{self, Stop},
    },
};

const HIDDEN_WIDTHS: [usize; 2] = [128, 64];
/// The weights change once for this many games.
pub const GAMES_A_BATCH: u32 = 256;
/// A thread sums the slopes of this many games. Those sums are added in order, so the threads change no rounding.
const GAMES_A_JOB: u64 = 16;
// Both fall evenly to 0 over a run.
const FIRST_STEP_SIZE: f32 = 0.002;
const FIRST_ENTROPY_WEIGHT: f32 = 0.04;

impl Table {
    pub fn new_learner(&self, seed: u64) -> anyhow::Result<Learner> {
        let widths = [&HIDDEN_WIDTHS[..], &[self.space.action_count + 1]].concat();
        Ok(Learner::new(Games::new(self).survey()?, &widths, &mut Rng::seed_from_u64(seed)))
    }

    /// Plays the games with these numbers and learns from them, when the share `spent` of the run's budget is gone.
    /// Once `go_on` fails, it gives `None` and has learnt nothing.
    pub fn teach(
        &self,
        learner: &mut Learner,
        games: Range<u64>,
        spent: f32,
        threads: NonZeroUsize,
        go_on: impl Fn() -> Result<(), Stop> + Copy + Sync + 'static,
    ) -> anyhow::Result<Option<Score>> {
        let (step_size, entropy_weight) = (FIRST_STEP_SIZE * (1.0 - spent), FIRST_ENTROPY_WEIGHT * (1.0 - spent));
        let zeros = || vec![0.0; learner.network.weights().len()];
        let play = |player: &mut Games, job: u64| {
            let (mut gradient, mut score) = (zeros(), Score::default());
            for number in games.clone().skip((job * GAMES_A_JOB) as usize).take(GAMES_A_JOB as usize) {
                if go_on().is_ok() {
                    score += pace::paced(go_on, || player.play(number, learner, entropy_weight, &mut gradient))?;
                }
            }
            Ok((gradient, score))
        };
        let (mut gradient, mut score) = (zeros(), Score::default());
        let add = |_, (part, part_score): (Vec<f32>, Score)| {
            add_scaled(&mut gradient, &part, 1.0);
            score += part_score;
            Ok(ControlFlow::Continue(()))
        };
        let jobs = (games.end - games.start).div_ceil(GAMES_A_JOB);
        in_order::run(0..jobs, threads, || Games::new(self), play, add)?;
        // A bot that is stopped chooses just anything.
        if go_on().is_err() {
            return Ok(None);
        }
        learner.adam.step(learner.network.weights_mut(), &gradient, step_size);
        Ok(Some(score))
    }
}
