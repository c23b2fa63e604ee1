//! Measures cards and decks by games of a bot against the starter decks. `docs/lab.md` gives the method.

mod game;
mod lineup;
mod starter_test;
#[cfg(test)]
mod tests;

pub use game::Judge;
pub use starter_test::{Record, StarterTest};
