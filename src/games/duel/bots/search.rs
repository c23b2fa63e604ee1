//! `search`: `greedy` plays each simulation on for two turns, and an evaluation judges the rest.

use std::sync::Arc;

use super::{evaluation::turn_players_chance, greedy};
use crate::{
    bots::{
        Bot, BotError, Options, SharedBot,
        search::{self, Guide, Shares},
    },
    engine::{MAX_SEATS, Rng, Seat},
    games::duel::{Action, Duel, Prior, View},
};

/// The payments of one play hardly differ, and would share out the simulations that the play has earned.
const PAYMENTS_TO_TRY: usize = 2;

pub fn build(options: &mut Options<'_>, prior: &Prior) -> Result<SharedBot<Duel>, BotError> {
    let turns = options.number("turns", 2, 1..=20)?;
    Ok(Arc::new(FewPayments(search::build(Lookahead { turns }, prior.clone(), options)?)))
}

struct Lookahead {
    turns: u32,
}

impl Guide<Duel> for Lookahead {
    const SIMULATIONS: u32 = 6000;
    const EXPLORATION: f32 = 0.3;
    const OTHERS_FOLLOW_POLICY: bool = true;

    fn rollout_action(&self, duel: &Duel, seat: Seat, rng: &mut Rng, legal: &mut Vec<Action>) -> Action {
        duel.list(seat, 1, legal);
        legal[greedy::choose(duel, seat, legal, rng)]
    }

    fn cut_off(&self, start: &View, duel: &Duel, _: u32) -> Option<Shares> {
        (duel.turn() >= start.turn.max(1) + self.turns).then(|| {
            let chance = turn_players_chance(duel);
            let mut shares = [1.0 - chance; MAX_SEATS];
            shares[duel.turn_seat()] = chance;
            shares
        })
    }
}

/// The legal actions with their places, but for the more wasteful payments of each play.
pub fn few_payments(legal: &[Action]) -> impl Iterator<Item = (usize, Action)> {
    let is_tried =
        |&(at, action): &(usize, Action)| at < PAYMENTS_TO_TRY || !action.is_same_play(legal[at - PAYMENTS_TO_TRY]);
    legal.iter().copied().enumerate().filter(is_tried)
}

struct FewPayments(SharedBot<Duel>);

impl Bot<Duel> for FewPayments {
    fn choose(&self, view: &View, legal: &[Action], rng: &mut Rng) -> usize {
        let (places, tried): (Vec<_>, Vec<_>) = few_payments(legal).unzip();
        places[self.0.choose(view, &tried, rng)]
    }
}
