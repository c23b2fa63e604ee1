//! The solution of an opponent's turn: what a wary opponent does, and what it meets.

use super::{cfr::Means, subgame::Subgame};
use crate::games::algolike::{
    Attack, Numbers,
    bots::{
        lanes::TINY,
        reading::{Holding, Shot},
    },
};

/// Added to the chance of every shot, so that no guess rules a hand out.
const SLIP: f32 = 0.015;

pub struct Forecast {
    holdings: Vec<Holding>,
    /// The last cannot hit, and stands for all such.
    shots: Vec<Shot>,
    /// By holding, then by shot.
    lines: Vec<Line>,
}

struct Line {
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
        for (at, chances) in means.chances.iter().enumerate() {
            lines.extend((0..subgame.shots.len()).map(|lane| {
                let promises = [0, 1].map(|hit| {
                    let branch = &subgame.branches[hit];
                    let struck = means.struck[hit][at].0[lane] / (branch.reach[at].0[lane] + TINY);
                    let [if_missed, if_struck] = branch.insights[at].each_ref().map(|worth| worth.0[lane]);
                    Promise { struck, next: if_missed + struck * (if_struck - if_missed) }
                });
                Line { likelihood: chances.0[lane] + SLIP, promises }
            }));
        }
        let holdings = subgame.holdings.iter().map(|&(holding, _)| holding).collect();
        Self { holdings, shots: subgame.shots.clone(), lines }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.lines[..])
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
