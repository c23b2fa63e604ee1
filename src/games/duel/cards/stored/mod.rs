//! A deck with the definitions of its cards, as games and replay files keep it.
//!
//! Stored games replay for ever, so whatever this once wrote it must always read. It therefore uses nothing of the
//! card file's reader or writer, nor the rules of what deck a player may bring.

mod check;
mod convert;
mod format;
mod selection;
mod shapes;

use super::Deck;
use crate::text::clean;

/// Above 200 cards with every text at its limit.
const MAX_BYTES: usize = 32 << 20;

impl Deck {
    /// The same deck always gives the same bytes.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&format::Deck::from(self)).expect("every key of a stored deck is a string")
    }

    /// Takes nothing on trust, since a replay file may come from anyone.
    pub fn from_json(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("a stored deck has at most {} MiB", MAX_BYTES >> 20));
        }
        let format::Header { version } = parse(text)?;
        if version != format::VERSION {
            return Err(format!("the deck is in format {version}, and this release reads format {}", format::VERSION));
        }
        let stored: format::Deck = parse(text)?;
        let deck = Self::from(stored.clone());
        if format::Deck::from(&deck) != stored {
            return Err("an ability in the deck lacks a key, or has one that is never stored there".to_owned());
        }
        check::deck(&deck)?;
        Ok(deck)
    }
}

/// The parser's error may repeat any length of the text.
fn parse<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|error| clean(&format!("cannot read the deck: {:.300}", error.to_string())))
}
