//! What a seat can do. An action names cards by their places in the seat's own view, so it depends on nothing hidden.

use std::fmt;

use super::MAX_CARDS;
use crate::{engine::Seat, games::duel::cards::ability::Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// True draws a new hand.
    Mulligan(bool),
    Throw(Throw),
    GoFirst(bool),
    /// A place in the F zone.
    Retreat(u8),
    XSkill,
    /// `card` is the place in the hand of the card's first copy, and `onto` that of an F fighter to rise from.
    Play {
        card: u8,
        onto: Option<u8>,
        pay: Payment,
    },
    /// A place in the S zone.
    Adjust(u8),
    Attack {
        attacker: u8,
        target: Spot,
    },
    /// A place in the F zone.
    Guard(u8),
    Use {
        card: Spot,
        ability: u8,
    },
    Accept,
    /// In the hand, a card's first copy. In the deck, a place in the view's list of unseen cards.
    Choose(Spot),
    /// A place in the ability's `one_of`.
    Option(u8),
    Decline,
    EndTurn,
}

impl Action {
    /// Whether both play the same card in the same way, whatever they pay with.
    pub fn is_same_play(self, other: Self) -> bool {
        matches!((self, other), (Self::Play { card, onto, .. }, Self::Play { card: same, onto: too, .. })
            if (card, onto) == (same, too))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Throw {
    Rock,
    Paper,
    Scissors,
}

impl Throw {
    pub const ALL: [Self; 3] = [Self::Rock, Self::Paper, Self::Scissors];

    pub fn beats(self, other: Self) -> bool {
        matches!(
            (self, other),
            (Self::Rock, Self::Scissors) | (Self::Paper, Self::Rock) | (Self::Scissors, Self::Paper)
        )
    }
}

/// Where a card is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spot {
    seat: u8,
    pub zone: Zone,
    pub at: u8,
}

impl Spot {
    pub fn new(seat: Seat, zone: Zone, at: usize) -> Self {
        Self { seat: seat as u8, zone, at: at as u8 }
    }

    pub fn seat(self) -> Seat {
        usize::from(self.seat & 1)
    }

    pub fn at(self) -> usize {
        self.at.into()
    }
}

impl fmt::Debug for Spot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "seat {} {:?}[{}]", self.seat, self.zone, self.at)
    }
}

/// Places in the S zone.
pub type Payment = Places;

/// A set of places in a zone, which cards of energy 0 can make as large as a deck.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Places([u32; MAX_CARDS.div_ceil(32)]);

impl Places {
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn places(self) -> impl Iterator<Item = usize> {
        let words = if self.0[1..] == [0; 6] { 1 } else { self.0.len() };
        (0..words).flat_map(move |word| bits(self.0[word].into()).map(move |bit| 32 * word + bit))
    }
}

impl FromIterator<usize> for Places {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(places: I) -> Self {
        // The first word, which is nearly always the only one, stays in a register.
        let (mut first, mut set) = (0, Self::default());
        for at in places {
            if at < 32 {
                first |= 1 << at;
            } else {
                set.0[at / 32] |= 1 << (at % 32);
            }
        }
        set.0[0] = first;
        set
    }
}

impl fmt::Debug for Places {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.places()).finish()
    }
}

/// The places of the bits that are set, lowest first.
pub(super) fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
