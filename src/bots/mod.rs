//! The built-in bots. Each gets a seat's view and its legal actions, as an outside bot does, and nothing else.

pub mod algolike;
pub mod arena;
pub mod birdhead;
pub mod duel;
mod options;
mod random;
mod roster;
pub mod search;

use std::sync::Arc;

pub use options::{BotError, Options, without_overridden};
pub use roster::{Alias, Context, Entry, SharedBot, build, check_spec};

use crate::{
    cards::{CardList, Deck},
    engine::{Features, Game, Rng},
};

/// A way to play. It keeps nothing between decisions, so it carries on after a restart, and the same view and
/// generator give the same choice.
pub trait Bot<G: Game>: Send + Sync {
    /// A position in `legal`. A bot that may think for a millisecond calls [`pause`](crate::engine::pace::pause) as it
    /// goes. Once that fails it may give any position, which the caller throws away.
    fn choose(&self, view: &G::View, legal: &[G::Action], rng: &mut Rng) -> usize;

    /// It answers within microseconds in every position, so it need not wait for a thinking thread.
    fn is_quick(&self) -> bool {
        false
    }
}

/// What it takes to set a game up and to seat bots at it, without knowing which game it is.
pub trait Playable: Features {
    const USES_DECKS: bool = false;
    /// The bot that plays on for a seat that has left, while two or more others remain.
    const STAND_IN: &'static str = "random";
    /// `best`, and the levels for people: `easy`, `normal` and `hard`.
    const ALIASES: &'static [Alias];

    /// `decks` has one for each seat if the game uses decks, and is empty otherwise.
    fn setup(seats: usize, decks: &[Arc<Deck>]) -> Self::Setup;

    fn prior(cards: &Arc<CardList>) -> Self::Prior;

    fn roster() -> Vec<Entry<Self>>;
}
