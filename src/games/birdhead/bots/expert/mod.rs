//! `expert`: plays out each play, with a network for its own seat, in deals that explain the others' plays.

mod inputs;
mod network;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod training;

use std::sync::{Arc, LazyLock};

use network::{Judge, Network, highest};

use super::{reading, sarsa};
use crate::{
    bots::{Bot, BotError, Options, SharedBot},
    engine::{Game, Infer, NoEvents, Rng},
    games::birdhead::{Birdhead, Cards, View, plays},
};

const SIMULATIONS: u32 = 8000;
/// In a candidate's score, the network's value counts as this many deals.
const HEAD_START: f32 = 20.0;
/// A candidate is dropped once it trails by this much, over the root of the number of deals. It is wide, since most of
/// what the search gains comes from the few plays that the network misjudges badly.
const DOUBT: f32 = 4.0;
/// The plausibility of a play that makes no sense for a hand.
const SURPRISE: f32 = 0.01;
/// A play that `sarsa` values this much less than its best is half as plausible.
const SMALL_REGRET: f32 = 0.005;

static SHIPPED: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/weights/birdhead-expert.bin")))
});

pub fn build(options: &mut Options<'_>) -> Result<SharedBot<Birdhead>, BotError> {
    Ok(Arc::new(Expert { simulations: options.simulations(SIMULATIONS)? }))
}

struct Expert {
    simulations: u32,
}

struct Candidate {
    /// Among the legal plays.
    index: usize,
    score: f32,
}

impl Bot<Birdhead> for Expert {
    fn choose(&self, view: &View, legal: &[Cards], rng: &mut Rng) -> usize {
        let (2.., Ok(belief)) = (legal.len(), Birdhead::belief(view, &())) else { return 0 };
        let judge = SHIPPED.judge(view.table.minus_points(), view.table.turn());
        let values = judge.values(&view.table, view.hand, legal).enumerate();
        let mut candidates: Vec<_> = values.map(|(index, score)| Candidate { index, score }).collect();

        let (sample, mut scratch) = (Birdhead::sample(&belief, rng), Vec::new());
        let plausibility = reading::like_sarsa(&sarsa::SHIPPED, SMALL_REGRET, SURPRISE);
        let mut deals = reading::likely_deals(view, &sample, plausibility, rng);
        let (mut budget, mut weight) = (self.simulations as usize, HEAD_START);
        loop {
            let (leader, top_score) = highest(candidates.iter().map(|candidate| candidate.score));
            let choice = candidates[leader].index;
            candidates.retain(|candidate| top_score - candidate.score < DOUBT / weight.sqrt());
            let Some(deal) = (2..=budget).contains(&candidates.len()).then(|| deals.next()).flatten() else {
                return choice;
            };
            (budget, weight) = (budget - candidates.len(), weight + 1.0);
            for Candidate { index, score } in &mut candidates {
                *score += (simulate(&judge, deal.clone(), legal[*index], &mut scratch) - *score) / weight;
            }
        }
    }
}

/// What `first` gains the seat in turn this round, if it plays on by its own network and the others play like `sarsa`.
fn simulate(judge: &Judge, mut game: Birdhead, first: Cards, legal: &mut Vec<Cards>) -> f32 {
    let (own, round) = (game.table().turn(), game.table().round());
    game.apply(own, first, &mut NoEvents);
    while game.table().round() == round && !game.table().is_over() {
        let (table, seat) = (game.table(), game.table().turn());
        let hand = game.hand(seat);
        plays::list(hand, table.to_match(), legal);
        let index = if seat == own && legal.len() > 1 {
            highest(judge.values(table, hand, legal)).0
        } else {
            sarsa::SHIPPED.best(table, hand, legal)
        };
        game.apply(seat, legal[index], &mut NoEvents);
    }
    judge.stakes.gain(game.table().minus_points())
}
