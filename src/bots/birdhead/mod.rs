//! BirdHead's bots. `docs/bots/birdhead.md` has their results.

mod greedy;
mod reading;
pub mod sarsa;
mod search;
mod standing;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::{Alias, Entry, Playable};
use crate::{
    cards::{CardList, Deck},
    games::birdhead::Birdhead,
};

const BEST: &str = "search:rollout=sarsa";

const GREEDY_RATING: f64 = 21.5;
const SARSA_RATING: f64 = 29.1;
const SEARCH_RATING: f64 = 28.7;
const BEST_RATING: f64 = 30.9;

impl Playable for Birdhead {
    const STAND_IN: &'static str = "greedy";
    const ALIASES: &'static [Alias] = &[
        Alias { name: "best", spec: BEST, rating: BEST_RATING },
        Alias { name: "easy", spec: "greedy", rating: GREEDY_RATING },
        Alias { name: "normal", spec: "sarsa", rating: SARSA_RATING },
        Alias { name: "hard", spec: BEST, rating: BEST_RATING },
    ];

    fn setup(seats: usize, _: &[Arc<Deck>]) -> usize {
        seats
    }

    fn prior(_: &Arc<CardList>) {}

    fn roster() -> Vec<Entry<Self>> {
        vec![
            Entry::random(),
            Entry {
                name: "greedy",
                about: "Leads its longest, highest set and follows with its highest match.",
                rating: Some(GREEDY_RATING),
                build: |_, _| Ok(Arc::new(greedy::Greedy)),
            },
            Entry {
                name: "sarsa",
                about: "Takes the play that a small network, trained by Sarsa(λ), values most.",
                rating: Some(SARSA_RATING),
                build: |options, _| sarsa::build(options),
            },
            Entry {
                name: "search",
                about: "Reads hands from plays, and plays the round out in many deals that fit.",
                rating: Some(SEARCH_RATING),
                build: |options, _| search::build(options),
            },
        ]
    }
}
