use std::{
    array,
    iter::Sum,
    ops::{Add, AddAssign, Mul, Sub},
};

pub const LANES: usize = 16;

/// Keeps a division by a weight of zero finite.
pub const TINY: f32 = 1e-20;

/// Near `exp` from -12 to 12 and level beyond, with the same bits on every platform.
pub fn growth(exponent: f32) -> f32 {
    (0..6).fold(1.0 + exponent.clamp(-12.0, 12.0) / 64.0, |power, _| power * power)
}

/// A number for each shot under study. The compiler turns its arithmetic into vector instructions.
#[derive(Clone, Copy)]
pub struct Lanes<const N: usize = LANES>(pub [f32; N]);

impl<const N: usize> Lanes<N> {
    pub const ZERO: Self = Self([0.0; N]);

    /// 1 for each item that passes the test, and 0 elsewhere.
    pub fn each<T: Copy>(items: &[T], test: impl Fn(T) -> bool) -> Self {
        Self(array::from_fn(|lane| items.get(lane).is_some_and(|&item| test(item)).into()))
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(f32) -> f32) -> Self {
        self.zip(self, |value, _| change(value))
    }

    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(f32, f32) -> f32) -> Self {
        // Unlike `array::from_fn`, a bare loop is quick in the barely optimised builds of the tests too.
        let mut lane = 0;
        while lane < N {
            self.0[lane] = join(self.0[lane], other.0[lane]);
            lane += 1;
        }
        self
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, |own, other| if own > other { own } else { other })
    }

    #[inline(always)]
    pub fn squared(self) -> Self {
        self * self
    }

    #[inline(always)]
    pub fn positive(self) -> Self {
        self.max(Self::ZERO)
    }

    /// One over each, which is finite at 0 too.
    #[inline(always)]
    pub fn inverse(self) -> Self {
        self.map(|value| 1.0 / (value + TINY))
    }

    pub fn sum(self) -> f32 {
        self.0.iter().sum()
    }

    /// Scaled to sum to 1, unless all are 0.
    pub fn shares(self) -> Self {
        self * (1.0 / (self.sum() + TINY))
    }
}

impl<const N: usize> Default for Lanes<N> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<const N: usize> Sum for Lanes<N> {
    #[inline(always)]
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::ZERO, Self::add)
    }
}

impl<const N: usize> Add for Lanes<N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, f32::add)
    }
}

impl<const N: usize> AddAssign for Lanes<N> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const N: usize> Sub for Lanes<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, f32::sub)
    }
}

impl<const N: usize> Mul for Lanes<N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, f32::mul)
    }
}

impl<const N: usize> Mul<f32> for Lanes<N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.map(|value| value * factor)
    }
}
