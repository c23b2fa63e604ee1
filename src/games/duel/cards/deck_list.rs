//! Decks as lists of names, legal or not, and the way from a list to a [`Deck`].

use std::collections::HashMap;

use super::{
    CardList, Deck, Problem, Reason,
    deck::{Pick, card_problems, first_energy_problem},
    names::{MAX_NAME, excerpt, is_too_long},
};

/// Well above a legal deck's 200, so that a draft can be too large and still be told why.
pub const MAX_ENTRIES: usize = 500;
/// Only so many unknown cards of a list get suggestions.
const MAX_SEARCHES: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DeckList {
    pub cards: Vec<DeckEntry>,
    /// Empty if there is none yet.
    pub first_energy: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeckEntry {
    /// A card's name or id.
    pub name: String,
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TooLarge(pub String);

impl DeckList {
    /// Bounds the work that a stranger's list can cause. Call it before anything else.
    pub fn check_size(&self) -> Result<(), TooLarge> {
        if self.cards.len() > MAX_ENTRIES {
            let entries = self.cards.len();
            return Err(TooLarge(format!("a deck list has at most {MAX_ENTRIES} entries, and this has {entries}")));
        }
        self.cards.iter().map(|entry| &entry.name).chain([&self.first_energy]).try_for_each(|name| check_name(name))
    }

    /// The number of cards, without the first energy.
    pub fn total(&self) -> u32 {
        self.cards.iter().fold(0, |total, entry| total.saturating_add(entry.count))
    }
}

pub(super) fn check_name(name: &str) -> Result<(), TooLarge> {
    if is_too_long(name) {
        return Err(TooLarge(format!("a card's name has at most {MAX_NAME} characters: {}", excerpt(name))));
    }
    Ok(())
}

impl CardList {
    /// The same deck with known cards in this list's own spelling, each once, and without entries of no copies.
    pub fn respell(&self, list: &DeckList) -> DeckList {
        let mut cards: Vec<DeckEntry> = Vec::new();
        let mut places = HashMap::new();
        for entry in list.cards.iter().filter(|entry| entry.count > 0) {
            let name = self.spelling(&entry.name);
            let place = *places.entry(name).or_insert_with(|| {
                cards.push(DeckEntry { name: name.to_owned(), count: 0 });
                cards.len() - 1
            });
            cards[place].count = cards[place].count.saturating_add(entry.count);
        }
        DeckList { cards, first_energy: self.spelling(&list.first_energy).to_owned() }
    }

    /// The same deck with each card's English name, where that means the very card.
    pub fn in_english(&self, list: &DeckList) -> DeckList {
        let english = |name: &String| {
            let card = self.find(name).filter(|card| self.find(&card.name_en).is_some_and(|named| named.id == card.id));
            card.map_or(name, |card| &card.name_en).clone()
        };
        let cards = list.cards.iter().map(|entry| DeckEntry { name: english(&entry.name), count: entry.count });
        DeckList { cards: cards.collect(), first_energy: english(&list.first_energy) }
    }

    /// The deck that `list` names, or everything that keeps it from being played.
    pub fn resolve(&self, list: &DeckList) -> Result<Deck, Vec<Problem>> {
        let list = self.respell(list);
        let mut problems = Vec::new();
        let mut searches = 0..MAX_SEARCHES;
        let mut find = |name: &str| {
            let card = self.find(name);
            if card.is_none() {
                let suggestions = searches.next().map(|_| self.suggestions(name)).unwrap_or_default();
                problems.push(Problem::new(Reason::UnknownCard, name, 0).suggesting(suggestions));
            }
            card
        };
        let first_energy = Some(&list.first_energy).filter(|name| !name.is_empty()).and_then(|name| find(name));
        let picks: Vec<Pick> = (list.cards.iter())
            .filter_map(|entry| Some(Pick { name: &entry.name, card: find(&entry.name)?, count: entry.count }))
            .collect();

        problems.extend(card_problems(&picks, list.total()));
        problems.extend(first_energy.and_then(|card| first_energy_problem(&list.first_energy, card)));
        if list.first_energy.is_empty() {
            problems.push(Problem::new(Reason::NoFirstEnergy, "", 0));
        }
        match first_energy {
            Some(first_energy) if problems.is_empty() => Ok(Deck::of(first_energy, &picks)),
            _ => Err(problems),
        }
    }
}
