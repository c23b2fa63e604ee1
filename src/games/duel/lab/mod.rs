//! Measures cards and decks by games of a bot against the starter decks. `docs/lab.md` gives the method.

mod change;
mod game;
mod hosts;
mod lineup;
mod needs;
mod pool;
mod price;
mod race;
mod reference;
mod rounds;
mod starter_test;
mod swaps;
#[cfg(test)]
mod tests;

pub use change::Change;
pub use game::Judge;
pub use price::{Price, Pricing};
pub use reference::{Outlier, Reference};
pub use rounds::{Lab, Progress};
pub use starter_test::{Record, StarterTest};
pub use swaps::{DeckStudy, TestedSwap};
