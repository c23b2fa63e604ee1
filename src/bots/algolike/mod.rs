//! Algolike's bots. `docs/bots/algolike.md` says how strong each is.

mod classic;
mod exact;

use std::sync::Arc;

use super::{Alias, Entry, Playable};
use crate::{
    cards::{CardList, Deck},
    games::algolike::{Action, Algolike},
};

impl Playable for Algolike {
    const ALIASES: &'static [Alias] = &[
        Alias { name: "best", spec: "exact", rating: 36.0 },
        Alias { name: "easy", spec: "classic", rating: 29.0 },
        Alias { name: "normal", spec: "exact", rating: 36.0 },
        Alias { name: "hard", spec: "exact", rating: 36.0 },
    ];

    fn setup(_: usize, _: &[Arc<Deck>]) {}

    fn prior(_: &Arc<CardList>) {}

    fn roster() -> Vec<Entry<Self>> {
        vec![
            Entry::random(),
            Entry {
                name: "classic",
                about: "Attacks the card with the fewest candidates, and forgets its wrong guesses.",
                rating: Some(29.0),
                build: |_, _| Ok(Arc::new(classic::Classic)),
            },
            Entry {
                name: "exact",
                about: "Counts every deal that fits the table, and makes the guess most likely to be right.",
                rating: Some(36.0),
                build: |_, _| Ok(Arc::new(exact::Exact)),
            },
        ]
    }
}

/// The first legal attack with this target and guess, which stakes the lowest face-down card if none was drawn.
fn find_attack(legal: &[Action], target: u8, guess: u8) -> usize {
    let attack = legal.iter().position(|action| (action.target, action.guess) == (target, guess));
    attack.expect("any number may be named at any face-down card")
}
