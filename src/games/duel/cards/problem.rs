//! Why a deck cannot be played.

use super::{
    deck::{MAX_CARDS, MAX_COPIES, MAX_FIRST_ENERGY, MIN_CARDS},
    names::excerpt,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    UnknownCard,
    TooFewCards,
    TooManyCards,
    TooManyCopies,
    FirstEnergyAmongCards,
    NoFirstEnergy,
    SeveralFirstEnergies,
    NotAFirstEnergy,
    FirstEnergyTooHigh,
    /// A count in a deck file that is not a whole number.
    BadCount,
    /// Some other part of a deck file that could not be used.
    Unread,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// A sentence in English, complete with the line and the suggestions.
    pub message: String,
    pub reason: Reason,
    /// The entry that it concerns, as the list spells it.
    pub card: String,
    /// The number that breaks `limit`.
    pub count: u32,
    pub limit: u32,
    /// The line of the deck file, from 1.
    pub line: Option<u32>,
    pub suggestions: Vec<String>,
}

impl Problem {
    pub(super) fn new(reason: Reason, card: &str, count: u32) -> Self {
        let name = excerpt(card);
        let (limit, message) = match reason {
            Reason::UnknownCard => (0, format!("there is no card named {name}")),
            Reason::TooFewCards => {
                (MIN_CARDS, format!("a deck needs at least {MIN_CARDS} cards, and this has {count}"))
            }
            Reason::TooManyCards => {
                (MAX_CARDS, format!("a deck holds at most {MAX_CARDS} cards, and this has {count}"))
            }
            Reason::TooManyCopies => {
                (MAX_COPIES, format!("a deck holds at most {MAX_COPIES} of a name, and this has {count} of {name}"))
            }
            Reason::FirstEnergyAmongCards => {
                (0, format!("{name} is a first energy: a deck has exactly one, beside its cards and not among them"))
            }
            Reason::NoFirstEnergy => (0, "the deck has no first energy; it needs exactly one".to_owned()),
            Reason::SeveralFirstEnergies => {
                (0, format!("a deck has exactly one first energy, so {name} is one too many"))
            }
            Reason::NotAFirstEnergy => (0, format!("{name} is given as the first energy, but it is not one")),
            Reason::FirstEnergyTooHigh => (
                MAX_FIRST_ENERGY,
                format!("a first energy has at most {MAX_FIRST_ENERGY} energy, and {name} has {count}"),
            ),
            Reason::BadCount => (0, format!("the count of {name} must be a whole number from 0 to {MAX_COPIES}")),
            Reason::Unread => (0, format!("{name} was not read")),
        };
        Self { message, reason, card: card.to_owned(), count, limit, line: None, suggestions: Vec::new() }
    }

    pub(super) fn because(mut self, why: &str) -> Self {
        self.message = format!("{}: {why}", self.message);
        self
    }

    pub(super) fn suggesting(mut self, suggestions: Vec<String>) -> Self {
        if !suggestions.is_empty() {
            let names: Vec<String> = suggestions.iter().map(|name| excerpt(name)).collect();
            self.message = format!("{}; did you mean {}?", self.message, names.join(" or "));
        }
        Self { suggestions, ..self }
    }

    pub(super) fn at(self, line: u32) -> Self {
        Self { message: format!("line {line}: {}", self.message), line: Some(line), ..self }
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.message)
    }
}
