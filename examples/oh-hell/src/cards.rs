//! The usual 52 cards.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Suit {
    Clubs,
    Diamonds,
    Spades,
    Hearts,
}

/// Cards sort by suit, and then by rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Card {
    pub suit: Suit,
    /// From 2 to 14, which is the ace.
    pub rank: u8,
}

/// A set of cards, as 16 bits for each suit. Search spends its time on hands, and this makes them quick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cards(u64);

impl Cards {
    pub const DECK: Self = Self(0x7ffc_7ffc_7ffc_7ffc);

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn of_suit(self, suit: Suit) -> Self {
        Self(self.0 & 0xffff << (16 * suit as u32))
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// In their order.
    pub fn iter(mut self) -> impl Iterator<Item = Card> {
        (0..self.count()).map(move |_| {
            let first = self.first();
            self.0 &= self.0 - 1;
            first
        })
    }

    /// The card at a place in that order, among at most `most` cards. It takes as many steps whatever the place,
    /// since a loop whose length the processor cannot foresee takes longer.
    pub fn nth(self, place: usize, most: usize) -> Card {
        Self((1..most).fold(self.0, |bits, step| bits & (bits - u64::from(step <= place)))).first()
    }

    fn first(self) -> Card {
        const SUITS: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Spades, Suit::Hearts];
        let bit = self.0.trailing_zeros();
        Card { suit: SUITS[bit as usize / 16], rank: bit as u8 % 16 }
    }
}

/// A stranger's card of no real rank gives the empty set.
impl From<Card> for Cards {
    fn from(card: Card) -> Self {
        Self(Self::DECK.0 & 1 << (16 * card.suit as u8 + card.rank.min(15)))
    }
}

impl Extend<Card> for Cards {
    fn extend<I: IntoIterator<Item = Card>>(&mut self, cards: I) {
        self.0 |= Self::from_iter(cards).0;
    }
}

impl FromIterator<Card> for Cards {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        Self(cards.into_iter().fold(0, |bits, card| bits | Self::from(card).0))
    }
}

impl Card {
    /// Its place in the deck, from 0 to 51.
    pub fn number(self) -> usize {
        self.suit as usize * 13 + usize::from(self.rank) - 2
    }

    pub fn rank_name(self) -> String {
        match self.rank {
            11..=14 => ["J", "Q", "K", "A"][usize::from(self.rank - 11)].to_owned(),
            number => number.to_string(),
        }
    }
}

impl fmt::Display for Suit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(["♣", "♦", "♠", "♥"][*self as usize])
    }
}

impl fmt::Display for Card {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.rank_name(), self.suit)
    }
}
