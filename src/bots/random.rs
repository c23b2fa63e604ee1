use std::sync::Arc;

use rand::RngExt;

use super::{Bot, Entry};
use crate::engine::{Game, Rng};

const RATING: f64 = 10.0;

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
    pub(super) fn random() -> Self {
        Self::new("random", "Picks evenly among the legal actions.", Some(RATING), |_| Ok(Arc::new(Random)))
    }
}
