//! The rules: one folder a game.

pub mod algolike;
pub mod birdhead;
pub mod duel;
