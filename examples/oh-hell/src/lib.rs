//! Oh Hell, written on Cardhall's public API alone.

#[cfg(test)]
mod audit;
mod cards;
mod features;
mod rules;
mod sample;
mod words;

use cardhall::game::{Definition, Language};
pub use cards::{Card, Cards, Suit};
pub use rules::{Action, Event, OhHell, PublicState, View};

/// The game with all its parts.
pub fn definition() -> Definition<OhHell> {
    Definition::new()
        .sample()
        .features()
        .words()
        .layout()
        .rules(Language::English, include_str!("../rules.md"))
        .rules(Language::Japanese, include_str!("../rules.ja.md"))
}
