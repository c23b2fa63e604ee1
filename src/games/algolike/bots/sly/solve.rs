//! Finds a quantal response equilibrium of an exchange, by mirror ascent with momentum.
//!
//! An exact equilibrium would not do. It leaves the defender tied between shots, and as each turn is solved afresh,
//! the next turn would break those ties in a way that a liar could foresee.

use super::exchange::Exchange;
use crate::{
    engine::pace,
    games::algolike::{
        DEALT,
        bots::{lanes::Lanes, odds::hit_rate, plan::Plan},
    },
};

const ROUNDS: usize = 20;
/// Near the largest that converges, for a focus of 1 and shots that always hit.
const STEP: f32 = 0.8;
const MOMENTUM: f32 = 0.8;
/// The ascent starts from a plan so much looser than the one it seeks.
const START: f32 = 0.3;
/// A trace of every shot lets the defender read one that no holding takes.
const TRACE: f32 = 0.005;
/// Rarer shots are left out of the plan.
const LEAST_CHANCE: f32 = 0.01;

impl Exchange {
    /// Each holding takes a shot in proportion to about `exp(focus * value / scale)`.
    pub fn solve(&self, focus: f32) -> Plan {
        let values = if self.replies.is_empty() { self.gains.clone() } else { self.settled_values(focus) };
        let choices = self.holdings.iter().zip(self.mixes(&values, focus)).flat_map(|(&(holding, _), mix)| {
            let mix = mix.map(|chance| if chance > LEAST_CHANCE { chance } else { 0.0 }).shares();
            let chances = self.shots.iter().zip(mix.0).filter(|&(_, chance)| chance > 0.0);
            chances.map(move |(&shot, chance)| (holding, shot, chance))
        });
        choices.collect()
    }

    /// What each shot is worth to each holding, once the defender expects the mixes that those values give.
    fn settled_values(&self, focus: f32) -> Vec<Lanes> {
        let step = STEP / focus * hit_rate(self.turn, DEALT).min(0.5);
        let mut values: Vec<_> = self.gains.iter().map(|&gain| gain * START).collect();
        let mut ahead = values.clone();
        for _ in 0..ROUNDS {
            // Plans are shared between decisions, so one is finished even if this decision is not wanted.
            let _ = pace::pause();
            let mixes = self.mixes(&ahead, focus).zip(&self.holdings);
            let weights: Vec<_> = mixes.map(|(mix, &(_, weight))| mix.map(|chance| chance + TRACE) * weight).collect();
            let mut found = self.gains.clone();
            self.replies.charge(&weights, &mut found);
            for ((value, ahead), found) in values.iter_mut().zip(&mut ahead).zip(found) {
                let next = *ahead + (found - *ahead) * step;
                *ahead = next + (next - *value) * MOMENTUM;
                *value = next;
            }
        }
        values
    }

    fn mixes(&self, values: &[Lanes], focus: f32) -> impl Iterator<Item = Lanes> {
        let in_use = self.each_shot(|_| true);
        values.iter().zip(&self.scales).map(move |(values, scale)| {
            let best = values.0[..self.shots.len()].iter().copied().fold(f32::MIN, f32::max);
            // (1 + x/16)^16 stands for exp(x): it is quicker, and gives the same bits on every platform.
            let rate = focus / 16.0 / scale;
            let root = values.map(|value| (1.0 + (value - best) * rate).clamp(0.01, 1.0));
            (root.squared().squared().squared().squared() * in_use).shares()
        })
    }
}
