//! The built-in bots. Each gets a seat's view and its legal actions, as an outside bot does, and nothing else.

pub mod learning;
#[cfg(feature = "server")]
pub mod model;
mod options;
mod random;
mod roster;
pub mod search;

pub use options::{BotError, Options, Trust, expand_home, without_overridden};
pub use roster::{BotName, Entry, Former, Level, Roster, SharedBot, check_spec};

use crate::engine::{Game, Rng};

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

impl<G: Game, F: Fn(&G::View, &[G::Action], &mut Rng) -> usize + Send + Sync> Bot<G> for F {
    fn choose(&self, view: &G::View, legal: &[G::Action], rng: &mut Rng) -> usize {
        self(view, legal, rng)
    }
}
