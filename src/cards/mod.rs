//! Card lists and deck files: reading and legality.

pub mod ability;
mod card;
mod deck;
mod list;

pub use card::{Card, CardType, Element};
pub use deck::Deck;
pub use list::CardList;
