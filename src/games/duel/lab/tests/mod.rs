mod hosts;
mod prices;
mod starter_test;
mod swaps;

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{Judge, Lab, Progress, lineup::Lineup};
use crate::games::duel::cards::{Card, CardList, DeckEntry, DeckList};

/// The shipped cards and the planted ones.
fn cards() -> Arc<CardList> {
    CardList::with_files(&["src/games/duel/lab/tests/planted.json".into()]).unwrap()
}

fn named(cards: &CardList, names: &[&str]) -> Vec<Arc<Card>> {
    names.iter().map(|name| cards.find(name).unwrap().clone()).collect()
}

fn list_of(lineup: &Lineup) -> DeckList {
    let cards = lineup.cards.iter().map(|card| DeckEntry { name: card.id.clone(), count: 1 }).collect();
    DeckList { cards, first_energy: lineup.first_energy.id.clone() }
}

#[derive(Default)]
struct Counter {
    expected: AtomicU64,
    played: AtomicU64,
}

impl Counter {
    fn lab(&self, games: u64) -> Lab<'_> {
        Lab { judge: Judge::Greedy, seed: 1, games, threads: 2.try_into().unwrap(), progress: self }
    }

    fn expected_and_played(&self) -> (u64, u64) {
        (self.expected.load(Relaxed), self.played.load(Relaxed))
    }
}

impl Progress for Counter {
    fn expect_at_most(&self, games: u64) {
        self.expected.store(games, Relaxed);
    }

    fn add_played(&self, games: u64) {
        self.played.fetch_add(games, Relaxed);
    }
}
