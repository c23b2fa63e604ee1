use std::sync::Arc;

use rand::RngExt;

use super::{Bot, Entry};
use crate::engine::{Game, Rng};

struct Random;

impl<G: Game> Bot<G> for Random {
    fn choose(&self, _: &G::View, legal: &[G::Action], rng: &mut Rng) -> usize {
        rng.random_range(0..legal.len())
    }

    fn is_quick(&self) -> bool {
        true
    }
}

impl<G: Game> Entry<G> {
    /// `random`, which is on every game's roster.
    pub fn random() -> Self {
        Self {
            name: "random",
            about: "Picks evenly among the legal actions.",
            rating: Some(Self::RANDOM_RATING),
            build: |_, _| Ok(Arc::new(Random)),
        }
    }

    pub const RANDOM_RATING: f64 = 10.0;
}
