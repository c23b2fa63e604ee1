//! The bots of Energy Duel. `docs/bots/duel.md` has their results.

mod evaluation;
pub mod greedy;
pub mod learned;
mod search;
#[cfg(test)]
mod tests;
mod worth;

use std::sync::Arc;

use crate::{
    bots::{Entry, Former, Level, Roster},
    games::duel::{Duel, Prior},
};

const GREEDY_RATING: f64 = 41.5;
const NORMAL_RATING: f64 = 50.0;
const SEARCH_RATING: f64 = 51.9;
const LEARNED_RATING: f64 = 55.2;

pub fn roster(prior: Prior) -> Roster<Duel> {
    let levels = [
        Level { name: "best", spec: "learned", rating: LEARNED_RATING },
        Level { name: "easy", spec: "greedy", rating: GREEDY_RATING },
        Level { name: "normal", spec: "search:sims=30", rating: NORMAL_RATING },
        Level { name: "hard", spec: "learned", rating: LEARNED_RATING },
    ];
    let same_prior = prior.clone();
    let entries = [
        Entry::new(
            "greedy",
            "Builds energy, summons its strongest fighter, takes winning attacks and guards when that pays.",
            Some(GREEDY_RATING),
            |_| Ok(Arc::new(greedy::Greedy)),
        ),
        Entry::new(
            "search",
            "Guesses the opponent's deck from the cards seen, and looks two turns ahead in many deals.",
            Some(SEARCH_RATING),
            move |options| search::build(options, &prior),
        ),
        Entry::new(
            "learned",
            "Looks ahead with a network that learnt by self-play, and knows cards by what they do.",
            Some(LEARNED_RATING),
            move |options| learned::build(options, &same_prior),
        ),
    ];
    Roster::with(entries, levels).formerly(Former {
        levels: &["best", "hard"],
        spec: "search",
        own_options: &["explore", "rollout"],
    })
}
