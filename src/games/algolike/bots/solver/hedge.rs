//! Keeps an earlier lie from paying in later turns.
//!
//! A hand that the opponent's guesses have made unlikely would never be shot at again. So while the opponent's turn is
//! solved, hands that the reply hits less often than others gain weight.

use std::iter;

use super::{belief::Belief, subgame::Subgame};
use crate::games::algolike::bots::lanes::{Lanes, TINY, growth};

/// The logarithm of the factor on a hand, for each unit by which it is hit less often than the mean.
const TILT: f32 = 6.0;
const STEP: f32 = 0.25;

pub struct Hedge {
    /// By hand: the logarithm of the factor on its weight.
    stresses: Vec<f32>,
}

impl Hedge {
    /// None if the attacker cannot have lied yet, or is the solver.
    pub fn new(belief: &Belief) -> Option<Self> {
        let hands = belief.wary.ranges[belief.wary.attacker()].len();
        (belief.has_heard && !belief.is_own_turn()).then(|| Self { stresses: vec![0.0; hands] })
    }

    /// The factor on each holding's weight, given how it shoots and how it is struck after a miss and after a hit.
    pub fn tilt<const N: usize>(
        &mut self,
        subgame: &Subgame<N>,
        chances: &[Lanes<N>],
        struck: &[Vec<Lanes<N>>; 2],
    ) -> Vec<f32> {
        // The holdings of one hand lie together.
        let draws = chances.len() / self.stresses.len();
        let weights: Vec<_> = subgame.holdings.iter().step_by(draws).map(|&(_, weight)| weight).collect();
        let weighed = |by_hand: &[f32]| iter::zip(&weights, by_hand).map(|(weight, value)| weight * value).sum::<f32>();

        let (mut hits, mut replies) = (vec![0.0; weights.len()], vec![0.0; weights.len()]);
        for (branch, struck) in iter::zip(&subgame.branches, struck).filter(|(branch, _)| branch.outlook.heeds_reply())
        {
            for hand in 0..weights.len() {
                let total = |by_holding: &[Lanes<N>]| {
                    (hand * draws..(hand + 1) * draws).map(|at| by_holding[at] * chances[at]).sum::<Lanes<N>>().sum()
                };
                hits[hand] += total(struck);
                replies[hand] += total(&branch.reach);
            }
        }
        let mean = weighed(&hits) / (weighed(&replies) + TINY);
        for (hand, stress) in self.stresses.iter_mut().enumerate().filter(|&(hand, _)| replies[hand] > 0.0) {
            *stress += STEP * (TILT * (mean - hits[hand] / replies[hand]).max(0.0) - *stress);
        }

        let factors: Vec<_> = self.stresses.iter().map(|&stress| growth(stress)).collect();
        let scale = (weights.iter().sum::<f32>() + TINY) / (weighed(&factors) + TINY);
        factors.into_iter().flat_map(|factor| iter::repeat_n(factor * scale, draws)).collect()
    }
}
