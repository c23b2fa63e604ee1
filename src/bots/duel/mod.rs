//! The bots of Energy Duel.

mod greedy;
#[cfg(test)]
mod tests;
mod worth;

use std::sync::Arc;

use super::{Alias, Entry, Playable};
use crate::{
    cards::{CardList, Deck},
    games::duel::{Duel, Prior, Setup},
};

impl Playable for Duel {
    const USES_DECKS: bool = true;
    const ALIASES: &'static [Alias] = &[];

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
                rating: None,
                build: |_, _| Ok(Arc::new(greedy::Greedy)),
            },
        ]
    }
}
