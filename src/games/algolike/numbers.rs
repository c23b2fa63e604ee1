use std::{
    fmt,
    ops::{BitAnd, BitOr, Sub},
};

/// The cards are numbered from 0 to one less than this.
pub const CARDS: u8 = 12;

/// A set of card numbers. It runs lowest first, so a hand is such a set, and is always in order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Numbers(u16);

impl Numbers {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self::below(CARDS);

    pub const fn below(number: u8) -> Self {
        Self((1 << number) - 1)
    }

    pub fn above(number: u8) -> Self {
        Self::ALL - Self::below(number + 1)
    }

    #[must_use]
    pub fn with(self, number: u8) -> Self {
        Self(self.0 | 1 << number)
    }

    #[must_use]
    pub fn without(self, number: u8) -> Self {
        Self(self.0 & !(1 << number))
    }

    pub fn contains(self, number: u8) -> bool {
        self.0 & 1 << number != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Where `number` stands among these, or would if it joined them.
    pub fn position(self, number: u8) -> u8 {
        (self & Self::below(number)).len() as u8
    }

    pub fn at(self, position: u8) -> Option<u8> {
        self.iter().nth(position.into())
    }

    pub fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as u8)?;
            self.0 &= self.0 - 1;
            Some(lowest)
        })
    }
}

impl BitOr for Numbers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Numbers {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Numbers {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<u8> for Numbers {
    fn from_iter<I: IntoIterator<Item = u8>>(numbers: I) -> Self {
        numbers.into_iter().fold(Self::NONE, Self::with)
    }
}

impl fmt::Debug for Numbers {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter()).finish()
    }
}
