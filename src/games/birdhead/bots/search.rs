//! How `search` plays BirdHead.

use std::sync::Arc;

use super::{
    reading,
    sarsa::{self, Network},
    standing,
    style::{Strictness, Style},
};
use crate::{
    bots::{
        Bot, BotError, Options, SharedBot,
        search::{Guide, Search, Shares},
    },
    engine::{Game, NoEvents, Rng, Seat},
    games::birdhead::{Birdhead, Cards, PublicState, View},
};

const MOST_CANDIDATES: usize = 4;
/// A play that the network values this much less than its best is not searched.
const CANDIDATE_MARGIN: f32 = 0.08;
const MOST_WORLDS: u32 = 10_000;
const SURPRISE: f32 = 0.03;
const SMALL_REGRET: f32 = 0.02;

pub fn build(options: &mut Options<'_>) -> Result<SharedBot<Birdhead>, BotError> {
    let (others, default_simulations) = match options.word("rollout", &["greedy", "sarsa", "random"])? {
        "greedy" => (Style::Greedy, 6 * Informed::SIMULATIONS),
        "sarsa" => (Style::Sarsa, Informed::SIMULATIONS),
        _ => return Search::shared(AtRandom, (), options.simulations(AtRandom::SIMULATIONS)?, options),
    };
    let network = sarsa::weights(options)?;
    let simulations = options.simulations(default_simulations)?;
    let search = Search::shared(Informed { network: network.clone(), others }, (), simulations, options)?;
    Ok(Arc::new(Shortlisting { network, search }))
}

/// Spends the whole search on the few plays that the network values most.
struct Shortlisting {
    network: Arc<Network>,
    search: SharedBot<Birdhead>,
}

impl Bot<Birdhead> for Shortlisting {
    fn choose(&self, view: &View, legal: &[Cards], rng: &mut Rng) -> usize {
        let mut ranked: Vec<_> = self.network.values(&view.table, view.hand, legal).enumerate().collect();
        ranked.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        let close =
            ranked.iter().take(MOST_CANDIDATES).take_while(|(_, value)| ranked[0].1 - value <= CANDIDATE_MARGIN);
        let shortlist: Vec<Cards> = close.map(|&(index, _)| legal[index]).collect();
        ranked[self.search.choose(view, &shortlist, rng)].0
    }
}

/// Reads the others' hands from their plays, and plays the round out: the searching seat by the network, and the
/// others in their style.
struct Informed {
    network: Arc<Network>,
    others: Style,
}

impl Guide<Birdhead> for Informed {
    const SIMULATIONS: u32 = 8000;
    const EXPLORATION: f32 = 0.25;
    const OTHERS_FOLLOW_POLICY: bool = true;
    const VISITS_TO_BRANCH: u32 = 1000;

    fn likely_worlds(&self, view: &View, sample: &Birdhead, simulations: u32, rng: &mut Rng) -> Vec<Birdhead> {
        let strictness = Strictness { network: &self.network, small_regret: SMALL_REGRET, surprise: SURPRISE };
        let count = simulations.div_ceil(MOST_CANDIDATES as u32).min(MOST_WORLDS);
        let deals = reading::likely_deals(view, sample, [(self.others, 1.0)], &strictness, rng);
        deals.take(count as usize).map(|deal| deal.game).collect()
    }

    fn rollout_action(&self, game: &Birdhead, _: Seat, _: &mut Rng, scratch: &mut Vec<Cards>) -> Cards {
        self.others.play(&self.network, game, scratch)
    }

    /// Later rounds are dealt afresh, so playing them out would only add noise.
    fn cut_off(&self, start: &View, game: &Birdhead, _: u32) -> Option<Shares> {
        (game.table().round() != start.table.round()).then(|| standings(game.table()))
    }

    fn roll_out(&self, start: &View, game: &mut Birdhead, rng: &mut Rng, scratch: &mut Vec<Cards>) -> Shares {
        while game.table().minus_points() == start.table.minus_points() {
            let seat = game.table().turn();
            let play = if start.viewer.is(seat) {
                self.network.play(game, scratch)
            } else {
                self.rollout_action(game, seat, rng, scratch)
            };
            game.apply(seat, play, &mut NoEvents);
        }
        standings(game.table())
    }
}

fn standings(table: &PublicState) -> Shares {
    std::array::from_fn(|seat| if seat < table.seats() { standing::share(table.minus_points(), seat) } else { 0.0 })
}

/// Plain random rollouts to the end of the game.
struct AtRandom;

impl Guide<Birdhead> for AtRandom {
    const SIMULATIONS: u32 = 20_000;
}
