//! `learned`: a network that knows cards by what they do judges positions, and plays both seats of a short search.

mod candidates;
mod description;
mod file;
mod inputs;
mod model;
mod player;
mod race;
#[cfg(test)]
mod tests;
mod training;

use std::{
    path::PathBuf,
    sync::{Arc, LazyLock},
};

pub use file::WeightsError;
use rand::{RngExt, SeedableRng};
pub use training::{Progress, Training};

use self::{
    model::{Evaluator, Model},
    player::Player,
    race::Race,
};
use super::search::few_payments;
use crate::{
    bots::{Bot, BotError, Options, SharedBot},
    engine::{Infer, Rng},
    games::duel::{Action, Duel, Phase, Prior, View},
};

/// The default of `sims`. Most decisions are settled on far fewer.
const POSITIONS: u32 = 60_000;
/// A first look takes one deal, but that would say nothing of a mulligan.
const SET_UP_DEALS: usize = 16;

static SHIPPED: LazyLock<Model> = LazyLock::new(|| {
    let file = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/weights/duel.bin"));
    Training::from_bytes(file).expect("the shipped weights are sound").model
});

pub fn build(options: &mut Options<'_>, prior: &Prior) -> Result<SharedBot<Duel>, BotError> {
    let (budget, turns) = (options.simulations(POSITIONS)?.into(), options.number("turns", 2, 1..=20)?);
    let load = |path: PathBuf| {
        Training::load(&path)
            .map_err(|error| BotError::BadOption(format!("cannot use the weights in {}: {error}", path.display())))
    };
    let model = options.file("weights")?.map(load).transpose()?.map(|training| training.model);
    Ok(Arc::new(Learned { model, prior: prior.clone(), budget, turns }))
}

struct Learned {
    /// `None` for the shipped one, which is read only when it is first needed.
    model: Option<Model>,
    prior: Prior,
    budget: u64,
    turns: u32,
}

impl Learned {
    fn think(&self, view: &View, legal: &[Action], rng: &mut Rng) -> Option<Action> {
        let (seat, belief) = (view.viewer.seat()?, Duel::belief(view, &self.prior).ok()?);
        let (deal, mut actions) = (belief.sample(rng), few_payments(legal).map(|(_, action)| action).collect());
        candidates::narrow(&deal, seat, &mut actions, rng);
        let model = self.model.as_ref().unwrap_or_else(|| &SHIPPED);
        let mut player = Player::new(Evaluator::new(model, &deal), Rng::from_rng(rng));
        let more: Vec<_> = (1..if deal.turn() == 0 { SET_UP_DEALS } else { 1 }).map(|_| belief.sample(rng)).collect();
        let look = |action| {
            let total: f32 = more.iter().chain([&deal]).map(|deal| player.chance_after(deal, seat, action)).sum();
            (action, total / (more.len() + 1) as f32)
        };
        let looks = actions.into_iter().map(look).collect();
        Some(Race { player, belief: &belief, seat, budget: self.budget, turns: self.turns }.run(looks, rng))
    }
}

impl Bot<Duel> for Learned {
    fn choose(&self, view: &View, legal: &[Action], rng: &mut Rng) -> usize {
        let best = (legal.len() > 1 && view.phase != Phase::Janken).then(|| self.think(view, legal, rng)).flatten();
        legal.iter().position(|&action| Some(action) == best).unwrap_or_else(|| rng.random_range(0..legal.len()))
    }
}
