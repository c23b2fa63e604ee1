//! Deck files as people save them, and as we write them.

mod columns;
mod export;
mod json;
mod leftover;
mod line;
mod note;
mod parts;
mod pieces;
mod reading;
mod table;
mod text;
mod titles;
mod words;
mod xml;

pub use export::{DeckFormat, export_deck};
pub use note::{Note, NoteKind};

use super::{
    CardList, CardType, DeckEntry, DeckList, Problem, Reason, TooLarge,
    deck_list::check_name,
    decode::decode,
    json::is_json,
    sheet::{Sheet, WorkbookError, is_workbook, sheets_of},
};
use crate::engine::pace::Stop;

pub const MAX_DECK_FILE_BYTES: usize = 256 * 1024;
const MAX_UNPACKED_BYTES: usize = 4 << 20;
/// Lines of a text file that are neither blank nor comments, or entries of a JSON file.
const MAX_LINES: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeckFileError {
    #[error("cannot read the deck file: {0}")]
    Unreadable(Flaw),
    #[error("{0}")]
    TooLarge(String),
    #[error("the reading was stopped")]
    Stopped(Stop),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("{0}")]
    NotText(String),
    #[error("{0}")]
    BadWorkbook(String),
    #[error("it is not valid XML: line {line}: {why}")]
    BadXml { line: u32, why: String },
    #[error("it names no card")]
    NoCards,
    #[error(r#"it has no "deck"; write {{"deck": [{{"name": …, "count": …}}], "first_energy": …}}"#)]
    NoDeck,
    #[error("{message}")]
    BadJson { line: usize, message: String },
}

impl From<TooLarge> for DeckFileError {
    fn from(TooLarge(message): TooLarge) -> Self {
        Self::TooLarge(message)
    }
}

impl From<WorkbookError> for DeckFileError {
    fn from(error: WorkbookError) -> Self {
        match error {
            WorkbookError::Damaged(_) => Self::Unreadable(Flaw::BadWorkbook(error.to_string())),
            WorkbookError::Stopped(stop) => Self::Stopped(stop),
            WorkbookError::TooLarge(_) => Self::TooLarge(error.to_string()),
        }
    }
}

fn too_many_lines() -> DeckFileError {
    DeckFileError::TooLarge(format!("a deck file has at most {MAX_LINES} entries"))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsedDeck {
    /// Respelled.
    pub list: DeckList,
    /// Those of the file, and of the deck in it.
    pub problems: Vec<Problem>,
    pub notes: Vec<Note>,
}

/// Reads plain text, a table, a workbook, XML or JSON, whichever the bytes are.
pub fn parse_deck(file: &[u8], cards: &CardList) -> Result<ParsedDeck, DeckFileError> {
    if file.len() > MAX_DECK_FILE_BYTES {
        return Err(DeckFileError::TooLarge(format!("a deck file has at most {} KiB", MAX_DECK_FILE_BYTES / 1024)));
    }
    let mut found = Found { cards, entries: Vec::new(), first_energies: None, problems: Vec::new(), notes: Vec::new() };
    if is_workbook(file) {
        table::read_workbook(&sheets_of(file, MAX_UNPACKED_BYTES)?, &mut found)?;
        return found.unless_empty()?.into_deck();
    }
    let (text, doubt) = decode(file).map_err(|error| DeckFileError::Unreadable(Flaw::NotText(error.to_string())))?;
    let deck = read_text(&text, found)?.into_deck()?;
    match doubt
        .filter(|_| deck.problems.iter().any(|problem| !problem.card.is_ascii() && cards.find(&problem.card).is_none()))
    {
        Some(doubt) => Err(DeckFileError::Unreadable(Flaw::NotText(doubt))),
        None => Ok(deck),
    }
}

fn read_text<'a>(text: &str, mut found: Found<'a>) -> Result<Found<'a>, DeckFileError> {
    if is_json(text) {
        // Only JSON can say that a deck is empty.
        json::read(text, &mut found)?;
        return Ok(found);
    } else if xml::is_xml(text) {
        xml::read(text, &mut found)?;
    } else {
        let lines = match Sheet::in_text(text, |cells| columns::Columns::of(cells, None).is_some()) {
            Some(sheet) => table::read(&sheet, &mut found)?,
            None => text::read(text, &found)?,
        };
        parts::place(lines, &mut found);
    }
    found.unless_empty()
}

#[derive(Clone)]
struct Entry {
    name: String,
    count: u32,
    line: u32,
}

/// What a file says, before it is judged.
struct Found<'a> {
    cards: &'a CardList,
    entries: Vec<Entry>,
    /// None if the file leaves the first energy to be recognised by its type.
    first_energies: Option<Vec<Entry>>,
    problems: Vec<Problem>,
    notes: Vec<Note>,
}

impl Found<'_> {
    fn is_first_energy(&self, name: &str) -> bool {
        self.cards.find(name).is_some_and(|card| card.card_type == CardType::FirstEnergy)
    }

    fn unless_empty(self) -> Result<Self, DeckFileError> {
        match self.entries.is_empty()
            && self.first_energies.is_none()
            && self.problems.is_empty()
            && self.notes.is_empty()
        {
            true => Err(DeckFileError::Unreadable(Flaw::NoCards)),
            false => Ok(self),
        }
    }

    /// All of a file's sideboards have one note.
    fn set_aside(&mut self, line: u32, count: u32) {
        match self.notes.iter_mut().find(|note| note.kind == NoteKind::Sideboard) {
            Some(note) => note.count = note.count.saturating_add(count),
            None => self.notes.extend((count > 0).then_some(Note { kind: NoteKind::Sideboard, line, count })),
        }
    }

    fn into_deck(mut self) -> Result<ParsedDeck, DeckFileError> {
        if self.entries.len() + self.first_energies.as_ref().map_or(0, Vec::len) + self.problems.len() > MAX_LINES {
            return Err(too_many_lines());
        }
        let mut entries = std::mem::take(&mut self.entries);
        entries.iter().chain(self.first_energies.iter().flatten()).try_for_each(|entry| check_name(&entry.name))?;
        let mut first_energies = (self.first_energies.take())
            .unwrap_or_else(|| entries.extract_if(.., |entry| self.is_first_energy(&entry.name)).collect());
        first_energies.retain(|entry| entry.count > 0 && !entry.name.is_empty());

        // The surplus stays in the list, so that a draft of it is as illegal as the file.
        let first_energy = first_energies.first().cloned();
        if let Some(first) = first_energies.first_mut() {
            first.count -= 1;
        }
        for surplus in first_energies.into_iter().filter(|entry| entry.count > 0) {
            if self.is_first_energy(&surplus.name) {
                entries.push(surplus);
            } else {
                self.problems.push(Problem::new(Reason::SeveralFirstEnergies, &surplus.name, 0).at(surplus.line));
            }
        }

        let list = self.cards.respell(&DeckList {
            cards: entries.iter().map(|entry| DeckEntry { name: entry.name.clone(), count: entry.count }).collect(),
            first_energy: first_energy.as_ref().map(|entry| entry.name.clone()).unwrap_or_default(),
        });
        list.check_size()?;

        let lines: Vec<(&str, u32)> = (entries.iter().chain(&first_energy))
            .filter(|entry| entry.count > 0)
            .map(|entry| (self.cards.spelling(&entry.name), entry.line))
            .collect();
        for problem in self.cards.resolve(&list).err().unwrap_or_default() {
            let line = match problem.reason {
                Reason::TooFewCards | Reason::TooManyCards | Reason::NoFirstEnergy => None,
                Reason::NotAFirstEnergy | Reason::FirstEnergyTooHigh => first_energy.as_ref().map(|entry| entry.line),
                _ => lines.iter().find(|(name, _)| *name == problem.card).map(|&(_, line)| line),
            };
            self.problems.push(match line {
                Some(line) => problem.at(line),
                None => problem,
            });
        }
        self.problems.sort_by_key(|problem| problem.line.unwrap_or(u32::MAX));
        Ok(ParsedDeck { list, problems: self.problems, notes: self.notes })
    }
}
