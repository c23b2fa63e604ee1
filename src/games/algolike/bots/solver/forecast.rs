//! The solution of an opponent's turn: what a wary opponent does, and what it meets.

use super::{cfr::Means, subgame::Subgame};
use crate::games::algolike::{
    Attack, Numbers,
    bots::{
        lanes::{TINY, growth},
        reading::{Holding, Shot},
    },
};

/// A shot that is as good as the best counts as taken so much more often than the solution takes it.
const SLIP: f32 = 0.1;
/// That falls by a factor of e for each such share of a hit that the shot gives away.
const SLIP_RANGE: f32 = 0.05;

pub struct Forecast {
    holdings: Vec<Holding>,
    /// The last cannot hit, and stands for all such.
    shots: Vec<Shot>,
    /// By holding, then by shot.
    pub lines: Vec<Line>,
}

pub struct Line {
    /// That the holding takes the shot.
    likelihood: f32,
    /// After a miss, and after a hit.
    promises: [Promise; 2],
}

/// What a hand of the opponent was to expect when it chose its shot.
#[derive(Clone, Copy)]
pub struct Promise {
    /// The chance that the reply hits it.
    pub struck: f32,
    /// The worth of the hits of its own next attack.
    pub next: f32,
}

impl Forecast {
    pub fn new<const N: usize>(subgame: &Subgame<N>, means: &Means<N>) -> Self {
        let mut lines = Vec::with_capacity(subgame.holdings.len() * subgame.shots.len());
        for (at, values) in means.values.iter().enumerate() {
            let values = &values.0[..subgame.shots.len()];
            let best = values.iter().copied().fold(f32::MIN, f32::max);
            lines.extend(values.iter().enumerate().map(|(lane, value)| {
                let reach = subgame.branches.each_ref().map(|branch| branch.reach[at].0[lane] + TINY);
                let loss = (best - value) / (subgame.worth * (reach[0] + reach[1]));
                let chance = means.chances[at].0[lane] + SLIP * growth(-loss / SLIP_RANGE);
                let promises = [0, 1].map(|hit| {
                    let struck = means.struck[hit][at].0[lane] / reach[hit];
                    let [if_missed, if_struck] = subgame.branches[hit].insights[at].map(|worth| worth.0[lane]);
                    Promise { struck, next: if_missed + struck * (if_struck - if_missed) }
                });
                Line { likelihood: chance * means.factors[at], promises }
            }));
        }
        let holdings = subgame.holdings.iter().map(|&(holding, _)| holding).collect();
        Self { holdings, shots: subgame.shots.clone(), lines }
    }

    pub fn likelihood(&self, holding: Holding, shot: Shot) -> f32 {
        self.line(holding, shot).likelihood
    }

    /// For a hand that the attack's drawn card has joined.
    pub fn promise(&self, cards: Numbers, attack: Attack) -> Promise {
        let drawn = cards.at(attack.attacker).expect("the drawn card has joined the hand");
        self.line(Holding { hand: cards.without(drawn), drawn }, Shot::of(attack)).promises
            [usize::from(attack.is_hit())]
    }

    fn line(&self, holding: Holding, shot: Shot) -> &Line {
        let row = self.holdings.iter().position(|&other| other == holding).expect("every holding is forecast");
        let column = self.shots.iter().position(|&other| other == shot).unwrap_or(self.shots.len() - 1);
        &self.lines[row * self.shots.len() + column]
    }
}
