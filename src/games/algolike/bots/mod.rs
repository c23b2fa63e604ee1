//! Algolike's bots. `docs/bots/algolike.md` says how strong each is.

mod classic;
mod counter;
mod exact;
mod exploiter;
mod guide;
mod lanes;
#[cfg(test)]
mod measure;
mod odds;
mod plan;
mod reading;
mod sly;
mod solver;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::reading::Shot;
use crate::{
    bots::{Entry, Level, Roster, search},
    games::algolike::{Action, Algolike},
};

const CLASSIC_RATING: f64 = 29.1;
const EXACT_RATING: f64 = 36.3;
const BEST: Level = Level { name: "best", spec: "solver:trust=0.75:rounds=16", rating: 39.1 };

pub fn roster() -> Roster<Algolike> {
    let levels = [
        BEST,
        Level { name: "easy", spec: "classic", rating: CLASSIC_RATING },
        Level { name: "normal", spec: "exact", rating: EXACT_RATING },
        Level { name: "hard", ..BEST },
    ];
    let entries = [
        Entry::new(
            "classic",
            "Attacks the card with the fewest candidates, and forgets its wrong guesses.",
            Some(CLASSIC_RATING),
            |_| Ok(Arc::new(classic::Classic)),
        ),
        Entry::new(
            "exact",
            "Counts every deal that fits the table, and makes the guess most likely to be right.",
            Some(EXACT_RATING),
            |_| Ok(Arc::new(exact::Exact)),
        ),
        Entry::new(
            "search",
            "Tries each guess in many deals that fit the table, and plays on as exact would.",
            Some(37.1),
            |options| search::build(guide::ExactRollouts, (), options),
        ),
        Entry::new(
            "sly",
            "Reads the opponent's guesses, looks ahead, and bluffs so as not to give its own hand away.",
            Some(37.2),
            |options| Ok(Arc::new(sly::Sly::with_options(options)?)),
        ),
        Entry::new(
            "solver",
            "Solves each turn for every hand that either seat may hold, and plays close to an equilibrium.",
            Some(36.9),
            |options| Ok(Arc::new(solver::Solver::with_options(options)?)),
        ),
        Entry::new(
            "counter",
            "Knows how one other bot plays every hand, and exploits it: a measure of that bot's weakness.",
            None,
            |options| Ok(Arc::new(counter::Counter::with_options(options)?)),
        ),
        Entry::new(
            "exploiter",
            "Exploits one other bot as counter does, and also tells lies that pay only a round later.",
            None,
            |options| Ok(Arc::new(exploiter::Exploiter::with_options(options)?)),
        ),
    ];
    Roster::with(entries, levels)
}

/// The first legal attack with this target and guess, which stakes the lowest face-down card if none was drawn.
fn find_attack(legal: &[Action], Shot { target, guess }: Shot) -> usize {
    let attack = legal.iter().position(|action| (action.target, action.guess) == (target, guess));
    attack.expect("any number may be named at any face-down card")
}
