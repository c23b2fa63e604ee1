//! Card lists and deck files: reading and legality.

pub mod ability;
mod card;
mod card_file;
mod deck;
mod deck_file;
mod deck_list;
mod decode;
mod filter;
mod json;
mod list;
mod names;
mod problem;
mod punctuation;
mod review;
mod sheet;
mod starter;
mod stored;
#[cfg(test)]
mod tests;
pub mod text;
pub mod wire;

pub use card::{Card, CardType, Element};
pub use card_file::{CardFileError, Finding, abilities_from_json, cards_to_csv};
pub use deck::{Deck, MAX_CARDS, MAX_COPIES, MAX_FIRST_ENERGY, MIN_CARDS};
pub use deck_file::{
    DeckFileError, DeckFormat, Flaw, MAX_DECK_FILE_BYTES, Note, NoteKind, ParsedDeck, export_deck, parse_deck,
};
pub use deck_list::{DeckEntry, DeckList, TooLarge};
pub use list::CardList;
pub use names::fold;
pub use problem::{Problem, Reason};
pub use review::{Review, plays_alike};
pub use starter::Starter;
