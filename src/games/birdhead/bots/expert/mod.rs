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
        let (mut budget, mut weight) = (self.simulations as usize, HEAD_START);
        let mut choice = drop_trailing(&mut candidates, weight);
        if budget == 1 {
            return choice;
        }

        let (sample, mut luck, mut scratch) = (Birdhead::sample(&belief, rng), Rng::from_rng(rng), Vec::new());
        let strictness = Strictness { network: &sarsa::SHIPPED, small_regret: SMALL_REGRET, surprise: SURPRISE };
        let mut deals = reading::likely_deals(view, &sample, STYLES, &strictness, rng);
        while (2..=budget).contains(&candidates.len())
            && let Some(deal) = deals.next()
        {
            (budget, weight) = (budget - candidates.len(), weight + 1.0);
            let styles = deal.styles.map(|chances| draw_style(chances, &mut luck));
            for Candidate { index, value, score } in &mut candidates {
                let result = simulate(&judge, deal.game.clone(), &styles, legal[*index], &mut scratch);
                *score += (TRUST * *value + (1.0 - TRUST) * result - *score) / weight;
            }
            choice = drop_trailing(&mut candidates, weight);
        }
        choice
    }
}

/// Gives the leader's place among the legal plays.
fn drop_trailing(candidates: &mut Vec<Candidate>, weight: f32) -> usize {
    let (leader, top_score) = highest(candidates.iter().map(|candidate| candidate.score));
    let index = candidates[leader].index;
    candidates.retain(|candidate| top_score - candidate.score < DOUBT / weight.sqrt());
    index
}

fn draw_style(chances: [f32; STYLES.len()], luck: &mut Rng) -> Style {
    let mut left = luck.random::<f32>() * chances.iter().sum::<f32>();
    let drawn = chances.iter().rposition(|chance| {
        left -= chance;
        left < 0.0
    });
    STYLES[drawn.unwrap_or(0)].0
}

/// What `first` gains the seat in turn this round, if it plays on by its own network and the others in their styles.
fn simulate(judge: &Judge, mut game: Birdhead, styles: &[Style], first: Cards, legal: &mut Vec<Cards>) -> f32 {
    let (own, round) = (game.table().turn(), game.table().round());
    let (mut result, mut undecided) = (0.0, 1.0);
    game.apply(own, first, &mut NoEvents);
    while game.table().round() == round && !game.table().is_over() {
        let seat = game.table().turn();
        let (play, value) = match seat == own {
            true => own_play(judge, &game, legal),
            false => (styles[seat].play(&sarsa::SHIPPED, &game, legal), None),
        };
        if let Some(value) = value {
            (result, undecided) = (result + undecided * (1.0 - LAMBDA) * value, undecided * LAMBDA);
        }
        game.apply(seat, play, &mut NoEvents);
    }
    result + undecided * judge.stakes.gain(game.table().minus_points())
}

/// The network's play for the seat in turn, and its value if there is a choice.
fn own_play(judge: &Judge, game: &Birdhead, legal: &mut Vec<Cards>) -> (Cards, Option<f32>) {
    let (table, hand) = (game.table(), game.hand(game.table().turn()));
    plays::list(hand, table.to_match(), legal);
    if let [only] = legal[..] {
        return (only, None);
    }
    let (index, value) = highest(judge.values(table, hand, legal));
    (legal[index], Some(value))
}
