//! `expert`: plays out each play, with a network for its own seat, in deals that explain the others' plays.

mod inputs;
mod network;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod training;

use std::sync::{Arc, LazyLock};

use network::{Judge, Network, highest};
use rand::{RngExt, SeedableRng};

use super::{
    reading::{self, Styles},
    sarsa,
    style::{Strictness, Style},
};
use crate::{
    bots::{Bot, BotError, Options, SharedBot},
    engine::{Game, Infer, NoEvents, Rng},
    games::birdhead::{Birdhead, Cards, View, plays},
};

const SIMULATIONS: u32 = 8000;
/// The part of a candidate's score that is the network's value, however many deals there are. The others may play in
/// none of the styles.
const TRUST: f32 = 0.2;
/// In the rest of the score, the network's value counts as this many deals.
const HEAD_START: f32 = 20.0;
/// A candidate is dropped once it trails by this much, over the root of the number of deals. It is wide, since most of
/// what the search gains comes from the few plays that the network misjudges badly.
const DOUBT: f32 = 4.0;
/// What a simulation keeps of its result at each later decision of the seat. The rest is the network's value there,
/// which has no luck in it.
const LAMBDA: f32 = 0.85;
/// Without `greedy` among them, the search would do worse against that bot than the network does alone.
const STYLES: Styles<2> = [(Style::Sarsa, 0.9), (Style::Greedy, 0.1)];
const SURPRISE: f32 = 0.01;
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

        let (sample, mut luck, mut scratch) = (Birdhead::sample(&belief, rng), Rng::from_rng(rng), Vec::new());
        let strictness = Strictness { network: &sarsa::SHIPPED, small_regret: SMALL_REGRET, surprise: SURPRISE };
        let mut deals = reading::likely_deals(view, &sample, STYLES, &strictness, rng);
        let (mut budget, mut weight) = (self.simulations as usize, HEAD_START);
        loop {
            let (leader, top_score) = highest(candidates.iter().map(|candidate| candidate.score));
            let choice = candidates[leader].index;
            candidates.retain(|candidate| top_score - candidate.score < DOUBT / weight.sqrt());
            let Some(deal) = (2..=budget).contains(&candidates.len()).then(|| deals.next()).flatten() else {
                return choice;
            };
            (budget, weight) = (budget - candidates.len(), weight + 1.0);
            let styles = deal
                .styles
                .map(|[first, second]| STYLES[usize::from(luck.random::<f32>() * (first + second) < second)].0);
            for Candidate { index, value, score } in &mut candidates {
                let result = simulate(&judge, deal.game.clone(), &styles, legal[*index], &mut scratch);
                *score += (TRUST * *value + (1.0 - TRUST) * result - *score) / weight;
            }
        }
    }
}

/// What `first` gains the seat in turn this round, if it plays on by its own network and the others in their styles.
fn simulate(judge: &Judge, mut game: Birdhead, styles: &[Style], first: Cards, legal: &mut Vec<Cards>) -> f32 {
    let (own, round) = (game.table().turn(), game.table().round());
    let (mut result, mut undecided) = (0.0, 1.0);
    game.apply(own, first, &mut NoEvents);
    while game.table().round() == round && !game.table().is_over() {
        let (table, seat) = (game.table(), game.table().turn());
        let play = if seat == own {
            plays::list(game.hand(own), table.to_match(), legal);
            if let [only] = legal[..] {
                only
            } else {
                let (index, value) = highest(judge.values(table, game.hand(own), legal));
                (result, undecided) = (result + undecided * (1.0 - LAMBDA) * value, undecided * LAMBDA);
                legal[index]
            }
        } else {
            styles[seat].play(&sarsa::SHIPPED, &game, legal)
        };
        game.apply(seat, play, &mut NoEvents);
    }
    result + undecided * judge.stakes.gain(game.table().minus_points())
}
