//! The value of a play: one hidden layer of rectified units.
//!
//! It only adds and multiplies, in a fixed order, so that training gives the same weights on every platform.

use rand::RngExt;

use super::inputs::{self, Inputs};
use crate::{
    engine::Rng,
    games::birdhead::{Birdhead, Cards, PublicState, plays},
};

pub const HIDDEN: usize = 32;
pub const WEIGHT_COUNT: usize = (inputs::COUNT + 1) * HIDDEN;

type Layer = [f32; HIDDEN];

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// A row for each input.
    rows: Vec<Layer>,
    output: Layer,
}

impl Network {
    pub fn untrained(rng: &mut Rng) -> Self {
        let rows = (0..inputs::COUNT).map(|_| std::array::from_fn(|_| (rng.random::<f32>() - 0.5) * 0.1)).collect();
        Self { rows, output: std::array::from_fn(|unit| if unit % 2 == 0 { 0.2 } else { -0.2 }) }
    }

    /// The inverse of [`Self::weights`], if there are [`WEIGHT_COUNT`].
    pub fn from_weights(weights: &[f32]) -> Option<Self> {
        let (output, rows) = weights.as_chunks().0.split_last()?;
        (weights.len() == WEIGHT_COUNT).then(|| Self { rows: rows.to_vec(), output: *output })
    }

    pub fn weights(&self) -> impl Iterator<Item = f32> {
        self.rows.as_flattened().iter().chain(&self.output).copied()
    }

    /// The value of each of `plays` for the seat in turn, which holds `hand`.
    #[inline]
    pub fn values(&self, table: &PublicState, hand: Cards, plays: &[Cards]) -> impl Iterator<Item = f32> {
        let view = self.add_rows([0.0; HIDDEN], &inputs::of_view(table, hand));
        plays.iter().map(move |&play| self.read_out(&self.add_rows(view, &inputs::of_play(table, hand, play))))
    }

    /// The position in `plays` of the one that is worth most.
    pub fn best(&self, table: &PublicState, hand: Cards, plays: &[Cards]) -> usize {
        if plays.len() == 1 {
            return 0;
        }
        let better = |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
        self.values(table, hand, plays).enumerate().fold((0, f32::MIN), better).0
    }

    /// The best play of the seat in turn, going by its own hand and the table alone.
    pub fn play(&self, game: &Birdhead, scratch: &mut Vec<Cards>) -> Cards {
        let (table, hand) = (game.table(), game.hand(game.table().turn()));
        plays::list(hand, table.to_match(), scratch);
        scratch[self.best(table, hand, scratch)]
    }

    /// How much less `play` is worth than the best play of `hand`.
    pub fn regret(&self, table: &PublicState, hand: Cards, play: Cards, scratch: &mut Vec<Cards>) -> f32 {
        plays::list(hand, table.to_match(), scratch);
        if scratch.len() == 1 {
            return 0.0;
        }
        let (mut best, mut own) = (f32::MIN, f32::MIN);
        for (value, &cards) in self.values(table, hand, scratch).zip(scratch.iter()) {
            best = best.max(value);
            own = if cards == play { value } else { own };
        }
        best - own
    }

    /// One step of gradient descent on the squared error. Gives the value from before the step.
    pub fn learn(&mut self, view: &Inputs, play: &Inputs, target: f32, rate: f32) -> f32 {
        let sums = self.add_rows(self.add_rows([0.0; HIDDEN], view), play);
        let value = self.read_out(&sums);
        let step = rate * (target - value);
        let change: Layer = std::array::from_fn(|unit| if sums[unit] > 0.0 { step * self.output[unit] } else { 0.0 });
        for &input in view.iter().chain(play) {
            add(&mut self.rows[usize::from(input)], &change);
        }
        add(&mut self.output, &sums.map(|sum| step * rectify(sum)));
        value
    }

    #[inline(always)]
    fn add_rows(&self, mut sums: Layer, inputs: &Inputs) -> Layer {
        for &input in inputs {
            add(&mut sums, &self.rows[usize::from(input)]);
        }
        sums
    }

    /// Sums in four lanes, which the compiler may not arrange by itself, as it changes the rounding.
    #[inline(always)]
    fn read_out(&self, sums: &Layer) -> f32 {
        let mut lanes = [0.0; 4];
        for unit in 0..HIDDEN {
            lanes[unit % 4] += rectify(sums[unit]) * self.output[unit];
        }
        lanes.iter().sum()
    }
}

#[inline(always)]
fn rectify(sum: f32) -> f32 {
    if sum > 0.0 { sum } else { 0.0 }
}

#[inline(always)]
fn add(sums: &mut Layer, terms: &Layer) {
    for unit in 0..HIDDEN {
        sums[unit] += terms[unit];
    }
}
