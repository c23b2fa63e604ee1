//! Deck files as people save them, and as we write them.

mod columns;
mod export;
mod heading;
mod json;
mod line;
mod text;

pub use export::{DeckFormat, export_deck};

use super::{
    CardList, CardType, DeckEntry, DeckList, Problem, Reason, TooLarge, deck_list::check_name, encoding::decode,
};

pub const MAX_DECK_FILE_BYTES: usize = 256 * 1024;
const NAME_KEYS: &[&str] = &["name", "card", "cardname", "名前", "カード", "カード名"];
const COUNT_KEYS: &[&str] = &["count", "quantity", "qty", "copies", "枚数"];
/// Lines of a text file that are neither blank nor comments, or entries of a JSON file.
const MAX_LINES: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeckFileError {
    #[error("cannot read the deck file: {0}")]
    Unreadable(Flaw),
    #[error("{0}")]
    TooLarge(String),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("{0}")]
    NotText(String),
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

fn too_many_lines() -> DeckFileError {
    DeckFileError::TooLarge(format!("a deck file has at most {MAX_LINES} entries"))
}

/// Reads JSON or plain text. The list is respelled, and the problems are those of the file and of the deck in it.
pub fn parse_deck(file: &[u8], cards: &CardList) -> Result<(DeckList, Vec<Problem>), DeckFileError> {
    if file.len() > MAX_DECK_FILE_BYTES {
        return Err(DeckFileError::TooLarge(format!("a deck file has at most {} KiB", MAX_DECK_FILE_BYTES / 1024)));
    }
    let text = decode(file).map_err(|error| DeckFileError::Unreadable(Flaw::NotText(error.to_string())))?;
    let mut found = Found { cards, entries: Vec::new(), first_energies: None, problems: Vec::new() };
    if json::is_json(&text) {
        json::read(&text, &mut found)?
    } else {
        text::read(&text, &mut found)?
    }
    found.into_deck()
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
}

impl Found<'_> {
    fn is_first_energy(&self, name: &str) -> bool {
        self.cards.find(name).is_some_and(|card| card.card_type == CardType::FirstEnergy)
    }

    fn into_deck(mut self) -> Result<(DeckList, Vec<Problem>), DeckFileError> {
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
        Ok((list, self.problems))
    }
}
