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

pub fn deck() -> impl Iterator<Item = Card> {
    let suits = [Suit::Clubs, Suit::Diamonds, Suit::Spades, Suit::Hearts];
    suits.into_iter().flat_map(|suit| (2..=14).map(move |rank| Card { suit, rank }))
}

impl Card {
    /// Its place in [`deck`].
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
