//! BirdHead's bots. `docs/bots/birdhead.md` has their results.

mod expert;
mod greedy;
mod reading;
pub mod sarsa;
mod search;
mod standing;
mod style;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::{
    bots::{Entry, Former, Level, Roster},
    games::birdhead::Birdhead,
};

const GREEDY_RATING: f64 = 21.5;
const SARSA_RATING: f64 = 29.1;
const SEARCH_RATING: f64 = 28.7;
const EXPERT_RATING: f64 = 31.9;

pub fn roster() -> Roster<Birdhead> {
    let levels = [
        Level { name: "best", spec: "expert", rating: EXPERT_RATING },
        Level { name: "easy", spec: "greedy", rating: GREEDY_RATING },
        Level { name: "normal", spec: "sarsa", rating: SARSA_RATING },
        Level { name: "hard", spec: "expert", rating: EXPERT_RATING },
    ];
    let entries = [
        Entry::new(
            "greedy",
            "Leads its longest, highest set and follows with its highest match.",
            Some(GREEDY_RATING),
            |_| Ok(Arc::new(greedy::Greedy)),
        ),
        Entry::new(
            "sarsa",
            "Takes the play that a small network, trained by Sarsa(λ), values most.",
            Some(SARSA_RATING),
            sarsa::build,
        ),
        Entry::new(
            "search",
            "Reads hands from plays, and plays the round out in many deals that fit.",
            Some(SEARCH_RATING),
            search::build,
        ),
        Entry::new(
            "expert",
            "Plays out each play with a deeper network, in deals that explain the others' plays.",
            Some(EXPERT_RATING),
            expert::build,
        ),
    ];
    Roster::with(entries, levels).formerly(Former {
        levels: &["best", "hard"],
        spec: "search:rollout=sarsa",
        own_options: &["explore", "rollout", "weights"],
    })
}
