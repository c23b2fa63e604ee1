//! What the solver carries from one turn to the next.

use std::iter;

use super::forecast::{Forecast, Promise};
use crate::games::algolike::{
    Attack,
    bots::{
        exact::Exact,
        lanes::TINY,
        plan::Plan,
        reading::{Range, Reading, Shot},
    },
    opponent,
};

/// A hint may follow attacks that the plan never makes, so no own hand is ruled out.
const TRACE: f32 = 1e-4;
/// This share of a wary opponent's weight is spread evenly again each round, so that lies cannot pile up.
const DOUBT: f32 = 0.65;

pub struct Belief {
    /// The opponent's weights here are those of one who knows the plan and does its worst.
    pub wary: Reading,
    /// Here they are those of one who plays as `exact` does. Both have the same hands, and share a total of 1.
    pub honest: Reading,
    /// Just after the opponent's attack, one for each of its hands.
    pub promises: Vec<Promise>,
}

impl Belief {
    pub fn new(reading: Reading, trust: f32) -> Self {
        let (own, other) = (reading.reader, opponent(reading.reader));
        let (mut wary, mut honest) = (reading.clone(), reading);
        // Even full trust must leave something to fall back on.
        scale(&mut wary.ranges[other], (1.0 - trust).max(TRACE));
        scale(&mut honest.ranges[other], trust);
        scale(&mut honest.ranges[own], 0.0);
        Self { wary, honest, promises: Vec::new() }.normalised()
    }

    pub fn is_own_turn(&self) -> bool {
        self.wary.attacker() == self.wary.reader
    }

    pub fn opposing_range(&self) -> Range {
        let other = opponent(self.wary.reader);
        let weights = iter::zip(&self.wary.ranges[other], &self.honest.ranges[other]);
        weights.map(|(&(hand, wary), (_, honest))| (hand, wary + honest)).collect()
    }

    pub fn after_own(&self, attack: Attack, plan: &Plan) -> Self {
        let mut doubted = self.wary.clone();
        let range = &mut doubted.ranges[self.wary.defender()];
        let mean = total(range) / range.len() as f32;
        range.iter_mut().for_each(|(_, weight)| *weight += DOUBT * (mean - *weight));

        let wary = doubted.after(attack, |holding| plan.chance(holding, Shot::of(attack)) + TRACE);
        let honest = self.honest.after(attack, |_| 0.0);
        Self { wary, honest, promises: Vec::new() }.normalised()
    }

    pub fn after_opposing(&self, attack: Attack, forecast: &Forecast) -> Self {
        let shot = Shot::of(attack);
        let wary = self.wary.after(attack, |holding| forecast.likelihood(holding, shot));
        let honest = self.honest.after(attack, |holding| Exact::chance(&self.wary, holding, shot));
        let hands = wary.ranges[self.wary.attacker()].iter();
        let promises = hands.map(|&(hand, _)| forecast.promise(hand, attack)).collect();
        Self { wary, honest, promises }.normalised()
    }

    fn normalised(mut self) -> Self {
        for (wary, honest) in iter::zip(&mut self.wary.ranges, &mut self.honest.ranges) {
            let factor = 1.0 / (total(wary) + total(honest) + TINY);
            scale(wary, factor);
            scale(honest, factor);
        }
        self
    }
}

fn total(range: &Range) -> f32 {
    range.iter().map(|&(_, weight)| weight).sum()
}

fn scale(range: &mut Range, factor: f32) {
    range.iter_mut().for_each(|(_, weight)| *weight *= factor);
}
