//! Solves a subgame by predictive CFR+, with the seats learning in turn.

use std::iter;

use super::{belief::Belief, gadget::Gadget, subgame::Subgame};
use crate::{
    engine::pace::{self, Stop},
    games::algolike::bots::{exact::Exact, lanes::Lanes},
};

/// Where no choice has any regret, all have this, and so are taken evenly.
const EVEN: f32 = 1e-15;

/// How much a seat wishes that it had always made a choice, and how often it now makes it.
#[derive(Clone)]
pub struct Regret<const N: usize> {
    total: Lanes<N>,
    pub chance: Lanes<N>,
}

impl<const N: usize> Regret<N> {
    pub fn new(chance: Lanes<N>) -> Self {
        Self { total: Lanes::ZERO, chance }
    }

    /// Leaves the chances to be scaled to a sum of 1. They count the latest regret twice, as a guess at the next.
    #[inline]
    pub fn add(&mut self, latest: Lanes<N>) {
        self.total = (self.total + latest).positive();
        self.chance = (self.total + latest).max(Lanes([EVEN; N]));
    }
}

/// The means over all rounds, by holding.
pub struct Means<const N: usize> {
    pub chances: Vec<Lanes<N>>,
    /// The weight of the defender's hands whose reply hits, after a miss and after a hit.
    pub struck: [Vec<Lanes<N>>; 2],
}

pub fn learn<const N: usize>(subgame: &mut Subgame<N>, belief: &Belief, rounds: u32) -> Result<Means<N>, Stop> {
    let mut gadget = Gadget::new(belief, subgame);
    let honest = honest_weights(subgame, belief);
    let in_use = Lanes::each(&subgame.shots, |_| true);
    let count = subgame.holdings.len();
    let mut regrets = vec![Regret::new(in_use.shares()); count];
    let mut factors = vec![1.0; belief.wary.ranges[belief.wary.defender()].len()];

    let zeros = || vec![Lanes::ZERO; count];
    let mut means = Means { chances: zeros(), struck: [zeros(), zeros()] };
    // Later rounds count for more.
    let emphasis = |round: u32| (round * round) as f32;
    let total: f32 = (1..=rounds).map(emphasis).sum();
    for share in (1..=rounds).map(|round| emphasis(round) / total) {
        pace::pause()?;
        let weights: Vec<_> = (0..count).map(|at| regrets[at].chance * subgame.holdings[at].1 + honest[at]).collect();

        let mut values = subgame.gains.clone();
        let winnings = subgame.branches.each_mut().map(|branch| branch.learn(&weights));
        if let Some(gadget) = &mut gadget {
            factors = gadget.shift(&weights, &winnings, &mut values);
        }
        let struck = subgame.branches.each_ref().map(|branch| {
            branch.charge_leaks(&weights, &subgame.holdings, &mut values);
            branch.charge_replies(&factors, &mut values)
        });

        for (at, regret) in regrets.iter_mut().enumerate() {
            regret.add(values[at] - Lanes([(values[at] * regret.chance).sum(); N]));
            regret.chance = (regret.chance * in_use).shares();
            means.chances[at] += regret.chance * share;
            iter::zip(&mut means.struck, &struck).for_each(|(mean, latest)| mean[at] += latest[at] * share);
        }
    }
    Ok(means)
}

/// By holding: the weight with which an honest attacker takes each shot.
fn honest_weights<const N: usize>(subgame: &Subgame<N>, belief: &Belief) -> Vec<Lanes<N>> {
    let weights = belief.honest.holdings().map(|(holding, weight)| {
        if weight == 0.0 {
            return Lanes::ZERO;
        }
        let likeliest = Exact::shots(&belief.wary, holding);
        Lanes::each(&subgame.shots, |shot| likeliest.contains(&shot)).shares() * weight
    });
    weights.collect()
}
