//! The value of a play: two hidden layers of rectified units, read out by weights that depend on the stakes.
//!
//! It only adds and multiplies, in a fixed order, so that it chooses alike on every platform.

use super::inputs::{self, STAKES, Stakes};
use crate::{
    bots::learning::add_scaled,
    engine::Seat,
    games::birdhead::{Cards, PublicState},
};

pub const WIDE: usize = 64;
pub const NARROW: usize = 32;
/// The wide layer has a row for each stake and each input.
pub const WIDE_WEIGHTS: usize = (STAKES + inputs::COUNT) * WIDE;
/// In a file, each weight is a little-endian `i16` that counts steps of this size.
pub const WEIGHT_STEP: f32 = 1.0 / 4096.0;

type Wide = [f32; WIDE];
type Narrow = [f32; NARROW];

pub struct Network {
    /// The wide layer's rows; then the narrow layer's, with its biases last; then the output's row for each stake.
    pub weights: Vec<f32>,
}

/// The network as one seat has it for one round, with the stakes worked in.
pub struct Judge<'a> {
    pub stakes: Stakes,
    pub start: Wide,
    rows: &'a [Wide],
    pub narrow_rows: &'a [Narrow],
    pub output: Narrow,
}

impl Network {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let weight = |&pair| f32::from(i16::from_le_bytes(pair)) * WEIGHT_STEP;
        Self { weights: bytes.as_chunks().0.iter().map(weight).collect() }
    }

    pub fn judge(&self, points: &[u8], seat: Seat) -> Judge<'_> {
        let (wide, narrow) = self.weights.split_at(WIDE_WEIGHTS);
        let (stake_rows, rows) = wide.as_chunks::<WIDE>().0.split_at(STAKES);
        let (narrow_rows, output_rows) = narrow.as_chunks::<NARROW>().0.split_at(WIDE + 1);
        let (stakes, mut start, mut output) = (Stakes::new(points, seat), [0.0; WIDE], [0.0; NARROW]);
        for (at, &gain) in stakes.gains.iter().enumerate() {
            add_scaled(&mut start, &stake_rows[at], gain);
            add_scaled(&mut output, &output_rows[at], gain);
        }
        Judge { stakes, start, rows, narrow_rows, output }
    }
}

impl Judge<'_> {
    /// The value of each of `plays` for this seat, which is in turn and holds `hand`.
    #[inline]
    pub fn values(&self, table: &PublicState, hand: Cards, plays: &[Cards]) -> impl Iterator<Item = f32> {
        let view = self.add_rows(self.start, &inputs::of_view(table, hand));
        let narrow = move |play| self.narrow(&self.add_rows(view, &inputs::of_play(table, hand, play)));
        plays.iter().map(move |&play| dot(&narrow(play), &self.output))
    }

    /// A part of the layer at a time, which fits in registers.
    #[inline]
    pub fn add_rows(&self, mut sums: Wide, inputs: &[u16]) -> Wide {
        for (at, part) in sums.as_chunks_mut::<32>().0.iter_mut().enumerate() {
            let mut total = *part;
            for &input in inputs {
                add_scaled(&mut total, &self.rows[usize::from(input)].as_chunks::<32>().0[at], 1.0);
            }
            *part = total;
        }
        sums
    }

    #[inline]
    pub fn narrow(&self, wide: &Wide) -> Narrow {
        let mut sums = self.narrow_rows[WIDE];
        for unit in active(wide) {
            add_scaled(&mut sums, &self.narrow_rows[unit], wide[unit]);
        }
        sums.map(|sum| if sum > 0.0 { sum } else { 0.0 })
    }
}

/// The units above 0, found without a branch, since the signs cannot be predicted.
#[inline(always)]
pub fn active(wide: &Wide) -> impl Iterator<Item = usize> {
    let mut bits = (0..WIDE).fold(0_u64, |bits, unit| bits | u64::from(wide[unit] > 0.0) << unit);
    std::iter::from_fn(move || {
        let unit = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(unit)
    })
}

/// The position of the first of the highest values, and that value.
pub fn highest(values: impl Iterator<Item = f32>) -> (usize, f32) {
    values.enumerate().fold((0, f32::MIN), |best, next| if next.1 > best.1 { next } else { best })
}

#[inline(always)]
pub fn dot(one: &Narrow, other: &Narrow) -> f32 {
    let mut lanes = [0.0; 4];
    for unit in 0..NARROW {
        lanes[unit % 4] += one[unit] * other[unit];
    }
    lanes.iter().sum()
}
