//! The bots of Energy Duel. `docs/bots/duel.md` has their results.

mod evaluation;
mod greedy;
mod search;
#[cfg(test)]
mod tests;
mod worth;

use std::sync::Arc;

use super::{Alias, Entry, Playable};
use crate::{
    cards::{CardList, Deck},
    games::duel::{Duel, Prior, Setup},
};

const GREEDY_RATING: f64 = 41.5;
const NORMAL_RATING: f64 = 50.0;
const SEARCH_RATING: f64 = 51.9;

impl Playable for Duel {
    const USES_DECKS: bool = true;
    const ALIASES: &'static [Alias] = &[
        Alias { name: "best", spec: "search", rating: SEARCH_RATING },
        Alias { name: "easy", spec: "greedy", rating: GREEDY_RATING },
        Alias { name: "normal", spec: "search:sims=30", rating: NORMAL_RATING },
        Alias { name: "hard", spec: "search", rating: SEARCH_RATING },
    ];

    fn setup(_: usize, decks: &[Arc<Deck>]) -> Setup {
        Setup::new([&decks[0], &decks[1]])
    }

    fn prior(cards: &Arc<CardList>) -> Prior {
        Prior::new(cards)
    }

    fn roster() -> Vec<Entry<Self>> {
        vec![
            Entry::random(),
            Entry {
                name: "greedy",
                about: "Builds energy, summons its strongest fighter, takes winning attacks and guards when that pays.",
                rating: Some(GREEDY_RATING),
                build: |_, _| Ok(Arc::new(greedy::Greedy)),
            },
            Entry {
                name: "search",
                about: "Guesses the opponent's deck from the cards seen, and looks two turns ahead in many deals.",
                rating: Some(SEARCH_RATING),
                build: search::build,
            },
        ]
    }
}
