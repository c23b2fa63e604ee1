//! How a part of a deck file was taken, where its writer might expect otherwise. A note is no problem.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteKind {
    Sideboard,
    /// A title or a heading with a card's name in it.
    Title,
    /// Cards that joined the deck, though they may be a sideboard with no heading that we are sure of.
    AfterGap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    pub kind: NoteKind,
    pub line: u32,
    /// Cards, with their copies.
    pub count: u32,
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let cards = if self.count == 1 { "1 card".to_owned() } else { format!("{} cards", self.count) };
        write!(out, "line {}: ", self.line)?;
        match self.kind {
            NoteKind::Sideboard => write!(out, "a sideboard of {cards} was left out, since a duel has none"),
            NoteKind::Title => {
                write!(out, "this was taken for a title or a heading, though it has a card's name in it")
            }
            NoteKind::AfterGap => {
                write!(
                    out,
                    "the deck includes the {cards} from here on; to leave out a sideboard, head it \"Sideboard\""
                )
            }
        }
    }
}
