//! Algolike: two players take turns to guess each other's numbered cards. The rules are in `docs/rules/algolike.md`.

#[cfg(test)]
mod audit;
mod belief;
mod bots;
mod features;
mod numbers;
mod rules;
#[cfg(feature = "server")]
pub mod terminal;
#[cfg(test)]
pub mod tests;
mod view;
mod wire;
pub mod words;

use arrayvec::ArrayVec;
pub use numbers::{CARDS, Numbers};
pub use view::{Card, Hand, View};

use crate::{
    engine::Seat,
    wire::{Definition, Kind},
};

/// The cards dealt to each seat.
pub const DEALT: usize = 2;
/// The cards left after the deal, and so the turns that begin with a draw.
pub const DECK: usize = CARDS as usize - 2 * DEALT;
pub const MAX_HAND: usize = DEALT + DECK / 2;
/// While the deck lasts, four cards lie face down, and a seat with none has lost.
pub const MAX_FACE_DOWN: usize = 2 * DEALT - 1;
/// After the deck, each turn leaves one card fewer face down.
pub const MAX_TURNS: usize = DECK + MAX_FACE_DOWN;

pub type History = ArrayVec<Attack, MAX_TURNS>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Algolike {
    hands: [Numbers; 2],
    face_up: Numbers,
    /// Turn `n` draws `deck[n]`.
    deck: [u8; DECK],
    /// The turns played.
    turn: usize,
    /// By the number of the card that they were made at.
    missed: [Numbers; CARDS as usize],
    /// The latest attacks: all of them, unless the game began from a view that left some out.
    history: History,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    /// The position of the own card to stake, when none was drawn.
    pub attacker: Option<u8>,
    /// A position in the opponent's hand.
    pub target: u8,
    pub guess: u8,
}

/// One turn, as everyone saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attack {
    pub seat: u8,
    /// The attacking card's position, once it has joined the hand.
    pub attacker: u8,
    pub drawn: bool,
    pub target: u8,
    pub guess: u8,
    /// The attacking card's number, exactly when the guess was wrong.
    pub shown: Option<u8>,
}

impl Attack {
    pub fn is_hit(self) -> bool {
        self.shown.is_none()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Dealt { seat: Seat, numbers: Option<Numbers> },
    Drew { seat: Seat, number: Option<u8> },
    Attacked(Attack),
}

pub fn kind() -> Kind {
    Definition::<Algolike>::new()
        .roster(bots::roster())
        .finisher("exact")
        .infer(())
        .features()
        .into_kind_with(words::AlgolikeWording)
}

pub fn opponent(seat: Seat) -> Seat {
    1 - seat
}
