//! The decks that seats bring to a game. To the platform they are data that only the game can read.

use std::{any::Any, sync::Arc};

use super::{Result, pb};

/// A deck that its game has found legal.
pub type Deck = Arc<dyn AnyDeck>;

pub trait AnyDeck: Any + Send + Sync {
    /// All that it takes to deal from it again. The same deck always gives the same bytes.
    fn to_stored(&self) -> String;

    /// As a request names it.
    fn to_list(&self) -> pb::DeckList;

    /// The names of its cards that have text which the rules do not act on.
    fn unenforced(&self) -> Vec<&str>;
}

pub struct Starter {
    pub id: String,
    pub deck: Deck,
}

/// What a game that is played with decks knows of them.
pub trait DeckRules: Send + Sync {
    /// Differs between two servers that would build different decks from one list.
    fn digest(&self) -> [u8; 32];

    /// The decks of seats that bring none. There is at least one.
    fn starters(&self) -> &[Starter];

    /// By its id, or by any other name that the game gives it.
    fn starter(&self, name: &str) -> Option<Deck>;

    /// Judges a stranger's list. That may take a tenth of a second.
    fn build(&self, list: pb::DeckList) -> Result<Deck>;

    /// Judges a deck file, and gives notes on how it was read. The error has a line for each problem.
    fn read_file(&self, file: &mut dyn std::io::Read) -> Result<(Deck, Vec<String>)>;

    /// The inverse of [`AnyDeck::to_stored`].
    fn read_stored(&self, stored: &str) -> std::result::Result<Deck, String>;

    /// Each seat's deck, in the form from which the game deals.
    fn prepare(&self, decks: &[Deck]) -> Arc<dyn Any + Send + Sync>;
}
