//! `expert`: plays out the plays that its network values most, in deals that explain the others' plays.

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

const SIMULATIONS: u32 = 2000;
const MOST_CANDIDATES: usize = 5;
/// The part of a candidate's score that is the network's value, however many deals there are.
const TRUST: f32 = 0.2;
/// In the rest of the score, the network's value counts as this many deals.
const HEAD_START: f32 = 20.0;
/// A candidate is dropped once it trails by this much, over the root of the number of deals.
const DOUBT: f32 = 1.3;
/// What a simulation keeps of its result at each later decision of the seat. The rest is the network's value there,
/// which has no luck in it.
const LAMBDA: f32 = 0.7;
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
    value: f32,
    score: f32,
}

impl Bot<Birdhead> for Expert {
    fn choose(&self, view: &View, legal: &[Cards], rng: &mut Rng) -> usize {
        let (2.., Ok(belief)) = (legal.len(), Birdhead::belief(view, &())) else { return 0 };
        let judge = SHIPPED.judge(view.table.minus_points(), view.table.turn());
        let values = judge.values(&view.table, view.hand, legal).enumerate();
        let mut candidates: Vec<_> = values.map(|(index, value)| Candidate { index, value, score: value }).collect();
        candidates.sort_by(|one, other| other.value.total_cmp(&one.value));
        candidates.truncate(MOST_CANDIDATES);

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
            for Candidate { index, value, score } in &mut candidates {
                let result = simulate(&judge, deal.clone(), legal[*index], &mut scratch);
                *score += (TRUST * *value + (1.0 - TRUST) * result - *score) / weight;
            }
        }
    }
}

/// What `first` gains the seat in turn this round, if it plays on by its own network and the others play like `sarsa`.
fn simulate(judge: &Judge, mut game: Birdhead, first: Cards, legal: &mut Vec<Cards>) -> f32 {
    let (own, round) = (game.table().turn(), game.table().round());
    let (mut result, mut undecided) = (0.0, 1.0);
    game.apply(own, first, &mut NoEvents);
    while game.table().round() == round && !game.table().is_over() {
        let (table, seat) = (game.table(), game.table().turn());
        let hand = game.hand(seat);
        plays::list(hand, table.to_match(), legal);
        let index = if seat == own && legal.len() > 1 {
            let (index, value) = highest(judge.values(table, hand, legal));
            (result, undecided) = (result + undecided * (1.0 - LAMBDA) * value, undecided * LAMBDA);
            index
        } else {
            sarsa::SHIPPED.best(table, hand, legal)
        };
        game.apply(seat, legal[index], &mut NoEvents);
    }
    result + undecided * judge.stakes.gain(game.table().minus_points())
}
