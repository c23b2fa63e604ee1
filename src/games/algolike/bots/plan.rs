//! Ways to play that are spelt out for every holding, so that attacks can be read backwards.

use std::sync::Arc;

use rand::seq::IndexedRandom;

use super::{
    exact::Exact,
    find_attack,
    odds::LAST_DRAW,
    reading::{Holding, Reading, Shot},
};
use crate::{
    bots::Bot,
    engine::{Rng, Seat},
    games::algolike::{Action, Attack, View},
};

/// For each holding of the attacker, the chance of each shot that it may take.
#[derive(Default)]
pub struct Plan(Vec<(Holding, Shot, f32)>);

impl Plan {
    pub fn chance(&self, holding: Holding, shot: Shot) -> f32 {
        self.shots(holding).find(|&(planned, _)| planned == shot).map_or(0.0, |(_, chance)| chance)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    pub fn shots(&self, holding: Holding) -> impl Iterator<Item = (Shot, f32)> {
        let from = &self.0[self.0.partition_point(|&(other, ..)| other < holding)..];
        from.iter().take_while(move |&&(other, ..)| other == holding).map(|&(_, shot, chance)| (shot, chance))
    }
}

impl FromIterator<(Holding, Shot, f32)> for Plan {
    fn from_iter<I: IntoIterator<Item = (Holding, Shot, f32)>>(choices: I) -> Self {
        let mut choices: Vec<_> = choices.into_iter().collect();
        choices.sort_by_key(|&(holding, ..)| holding);
        Self(choices)
    }
}

/// A bot whose every choice before the last draw follows from a plan.
pub trait Planner: Send + Sync {
    /// How it attacks, given this reading.
    fn plan(&self, reading: &Reading) -> Arc<Plan>;

    /// Its reading after an attack of its opponent.
    fn read(&self, reading: &Reading, attack: Attack) -> Reading;

    /// Its reading after an attack of either seat.
    fn follow(&self, reading: &Reading, attack: Attack) -> Reading {
        if reading.attacker() != reading.reader {
            return self.read(reading, attack);
        }
        let plan = self.plan(reading);
        reading.after(attack, |holding| plan.chance(holding, Shot::of(attack)))
    }

    /// Its reading of a view from `seat`, if there is anything to read: the history is complete, and some
    /// card is still in doubt.
    fn reading(&self, view: &View, seat: Seat) -> Option<Reading> {
        (view.history.len() == view.turn() && view.turn() < LAST_DRAW)
            .then(|| view.history.iter().fold(Reading::opening(seat), |reading, &attack| self.follow(&reading, attack)))
    }

    /// A shot drawn from its plan, or the choice of `exact` where it has none.
    fn choose_by_plan(&self, view: &View, legal: &[Action], rng: &mut Rng) -> usize {
        let planned =
            self.reading(view, view.attacking_seat()).zip(Holding::of(view)).and_then(|(reading, holding)| {
                let shots: Vec<_> = self.plan(&reading).shots(holding).collect();
                shots.choose_weighted(rng, |&(_, chance)| chance).ok().map(|&(shot, _)| shot)
            });
        planned.map_or_else(|| Exact.choose(view, legal, rng), |shot| find_attack(legal, shot))
    }
}
