//! The bots of Energy Duel. `docs/bots/duel.md` has their results.

mod evaluation;
pub mod greedy;
mod search;
#[cfg(test)]
mod tests;
mod worth;

use std::sync::Arc;

use crate::{
    bots::{Entry, Level, Roster},
    games::duel::{Duel, Prior},
};

const GREEDY_RATING: f64 = 41.5;
const NORMAL_RATING: f64 = 50.0;
const SEARCH_RATING: f64 = 51.9;

pub fn roster(prior: Prior) -> Roster<Duel> {
    let levels = [
        Level { name: "best", spec: "search", rating: SEARCH_RATING },
        Level { name: "easy", spec: "greedy", rating: GREEDY_RATING },
        Level { name: "normal", spec: "search:sims=30", rating: NORMAL_RATING },
        Level { name: "hard", spec: "search", rating: SEARCH_RATING },
    ];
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
    ];
    Roster::with(entries, levels)
}
