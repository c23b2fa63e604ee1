//! Self-play with TD(λ). The result depends on the seed and the number of games, and never on the threads.

use std::{num::NonZeroUsize, ops::ControlFlow, sync::Arc};

use rand::{RngExt, SeedableRng, seq::IndexedRandom};

use super::{
    inputs::Inputs,
    model::{Evaluator, Gradient, Model, finish_gradient},
    player::{Player, is_quiet},
};
use crate::{
    arena::in_order,
    bots::learning::{Adam, add_scaled},
    engine::{Game, NoEvents, Rng, Seed, Setup},
    games::duel::{Decks, Duel, Phase, cards::CardList, generated},
};

/// The weights change once for this many games.
const GAMES_A_BATCH: u32 = 32;
/// A thread sums the slopes of this many games. Those sums are added in order, so the threads change no rounding.
const GAMES_A_JOB: u32 = 2;
/// It falls evenly to 0 over a run.
const FIRST_STEP_SIZE: f32 = 0.0015;
const LAMBDA: f32 = 0.65;
/// Each step takes a result this much nearer to an even chance, so that a quick win is better than a slow one.
const DISCOUNT: f32 = 0.001;
/// The share of decisions that are made at random in the main phase, and in the others. It would seldom try a retreat
/// or a guard otherwise, once it thought little of them.
const EXPLORATION: [f64; 2] = [0.04, 0.12];
/// The share of decks that are starters. Each of the others is generated for its one game.
const STARTERS: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub seed: u64,
    pub games_planned: u32,
    pub games_played: u32,
}

pub struct Training {
    pub model: Model,
    /// By part of the model.
    pub optimisers: [Adam; 3],
    pub progress: Progress,
}

impl Training {
    pub fn new(seed: u64, games_planned: u32) -> Self {
        Self::of(Model::untrained(&mut Rng::seed_from_u64(seed)), Progress { seed, games_planned, games_played: 0 })
    }

    pub fn of(model: Model, progress: Progress) -> Self {
        Self { optimisers: model.parts().each_ref().map(|part| Adam::new(part.weights().len())), model, progress }
    }

    pub fn is_finished(&self) -> bool {
        self.progress.games_played >= self.progress.games_planned
    }

    /// Plays the next few games, and learns from them.
    pub fn play_batch(&mut self, threads: NonZeroUsize) -> anyhow::Result<()> {
        let Progress { seed, games_planned, games_played } = self.progress;
        let (model, count) = (&self.model, GAMES_A_BATCH.min(games_planned - games_played));
        let play = |(): &mut (), job: u64| {
            let mut gradient = model.zero_gradient();
            for game in (0..count).skip(job as usize * GAMES_A_JOB as usize).take(GAMES_A_JOB as usize) {
                play_game(model, &mut Seed::from_number(seed).bot_rng(0, games_played + game), &mut gradient);
            }
            Ok(gradient)
        };
        let mut gradient = model.zero_gradient();
        let add = |_, more: Gradient| {
            gradient.iter_mut().zip(&more).for_each(|(sums, terms)| add_scaled(sums, terms, 1.0));
            Ok(ControlFlow::Continue(()))
        };
        in_order::run(0..count.div_ceil(GAMES_A_JOB).into(), threads, || (), play, add)?;

        finish_gradient(&mut gradient);
        let step_size = FIRST_STEP_SIZE * (1.0 - games_played as f32 / games_planned as f32);
        self.model.change(|parts| {
            for ((part, optimiser), slopes) in parts.iter_mut().zip(&mut self.optimisers).zip(&gradient) {
                optimiser.step(part.weights_mut(), slopes, step_size);
            }
        });
        self.progress.games_played += count;
        Ok(())
    }
}

/// A quiet position of a game.
struct Example {
    /// By seat.
    inputs: [Inputs; 2],
    /// A random action came after it, so the rest of the game says nothing of it.
    is_cut_off: bool,
}

fn deal(rng: &mut Rng) -> Duel {
    let shipped = CardList::shipped();
    let decks = ["A", "B"].map(|prefix| match shipped.starters().choose(rng) {
        Some(starter) if rng.random_bool(STARTERS) => starter.deck.clone(),
        _ => Arc::new(generated::deck(prefix, rng)),
    });
    let setup = Setup::new::<Duel>(2).with_decks(Arc::new(Decks::new([&decks[0], &decks[1]])));
    Duel::deal(&setup, &Seed::from_rng(rng), &mut NoEvents)
}

fn play_game(model: &Model, rng: &mut Rng, gradient: &mut Gradient) {
    let start = deal(rng);
    let (mut duel, mut player) = (start.clone(), Player::new(Evaluator::new(model, &start), Rng::from_rng(rng)));
    let (mut examples, mut scratch) = (Vec::<Example>::new(), Vec::new());
    while let Some(seat) = duel.to_act().first() {
        if is_quiet(&duel) {
            examples.push(Example { inputs: [0, 1].map(|viewer| Inputs::of(&duel, viewer)), is_cut_off: false });
        }
        let mut action = player.choose(&duel, seat);
        if rng.random_bool(EXPLORATION[usize::from(duel.phase() != Phase::Main)]) {
            let best = std::mem::replace(&mut action, duel.random_action(seat, rng, &mut scratch));
            examples.last_mut().into_iter().for_each(|last| last.is_cut_off |= action != best);
        }
        duel.apply(seat, action, &mut NoEvents);
    }

    // Last first, since each target is made of those that follow it.
    examples.reverse();
    let outcome = duel.outcome().expect("a game in which nobody must act is over");
    let mut returns = [0, 1].map(|seat| outcome.win_share(seat));
    let target = |at: usize, chance: f32| {
        let later = &mut returns[at % 2];
        let target = if examples[at / 2].is_cut_off { chance } else { *later + DISCOUNT * (0.5 - *later) };
        *later = chance + LAMBDA * (target - chance);
        target
    };
    player.evaluator.learn(&examples.iter().flat_map(|example| &example.inputs).collect::<Vec<_>>(), target, gradient);
}
