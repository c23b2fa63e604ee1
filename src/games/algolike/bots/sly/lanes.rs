use std::{
    array,
    ops::{Add, AddAssign, Mul, Sub},
};

pub const LANES: usize = 16;

/// Keeps a division by a weight of zero finite.
pub const TINY: f32 = 1e-20;

/// A number for each shot under study. The compiler turns its arithmetic into vector instructions.
#[derive(Clone, Copy, Default)]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline]
    pub fn map(self, change: impl Fn(f32) -> f32) -> Self {
        Self(array::from_fn(|lane| change(self.0[lane])))
    }

    #[inline]
    fn zip(self, other: Self, join: impl Fn(f32, f32) -> f32) -> Self {
        Self(array::from_fn(|lane| join(self.0[lane], other.0[lane])))
    }

    #[inline]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, |own, other| if own > other { own } else { other })
    }

    #[inline]
    pub fn squared(self) -> Self {
        self * self
    }

    pub fn sum(self) -> f32 {
        self.0.iter().sum()
    }

    /// Scaled to sum to 1, unless all are 0.
    pub fn shares(self) -> Self {
        self * (1.0 / (self.sum() + TINY))
    }
}

impl Add for Lanes {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, f32::add)
    }
}

impl AddAssign for Lanes {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Lanes {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, f32::sub)
    }
}

impl Mul for Lanes {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        self.zip(other, f32::mul)
    }
}

impl Mul<f32> for Lanes {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        self.map(|value| value * factor)
    }
}
