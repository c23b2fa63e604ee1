//! Algolike's bots. `docs/bots/algolike.md` says how strong each is.

mod classic;
mod counter;
mod exact;
mod guide;
mod odds;
mod plan;
mod sly;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::table::Shot;
use super::{Alias, Entry, Playable, search};
use crate::{
    cards::{CardList, Deck},
    games::algolike::{Action, Algolike},
};

const CLASSIC_RATING: f64 = 29.1;
const EXACT_RATING: f64 = 36.3;
const BEST: Alias = Alias { name: "best", spec: "sly:trust=0.75", rating: 39.1 };

impl Playable for Algolike {
    const ALIASES: &'static [Alias] = &[
        BEST,
        Alias { name: "easy", spec: "classic", rating: CLASSIC_RATING },
        Alias { name: "normal", spec: "exact", rating: EXACT_RATING },
        Alias { name: "hard", ..BEST },
    ];

    fn setup(_: usize, _: &[Arc<Deck>]) {}

    fn prior(_: &Arc<CardList>) {}

    fn roster() -> Vec<Entry<Self>> {
        vec![
            Entry::random(),
            Entry {
                name: "classic",
                about: "Attacks the card with the fewest candidates, and forgets its wrong guesses.",
                rating: Some(CLASSIC_RATING),
                build: |_, _| Ok(Arc::new(classic::Classic)),
            },
            Entry {
                name: "exact",
                about: "Counts every deal that fits the table, and makes the guess most likely to be right.",
                rating: Some(EXACT_RATING),
                build: |_, _| Ok(Arc::new(exact::Exact)),
            },
            Entry {
                name: "search",
                about: "Tries each guess in many deals that fit the table, and plays on as exact would.",
                rating: Some(37.1),
                build: |options, _| search::build(guide::ExactRollouts, (), options),
            },
            Entry {
                name: "sly",
                about: "Reads the opponent's guesses, looks ahead, and bluffs so as not to give its own hand away.",
                rating: Some(37.2),
                build: |options, _| Ok(Arc::new(sly::Sly::with_options(options)?)),
            },
            Entry {
                name: "counter",
                about: "Knows how one other bot plays every hand, and exploits it: a measure of that bot's weakness.",
                rating: None,
                build: |options, _| Ok(Arc::new(counter::Counter::with_options(options)?)),
            },
        ]
    }
}

/// The first legal attack with this target and guess, which stakes the lowest face-down card if none was drawn.
fn find_attack(legal: &[Action], Shot { target, guess }: Shot) -> usize {
    let attack = legal.iter().position(|action| (action.target, action.guess) == (target, guess));
    attack.expect("any number may be named at any face-down card")
}
