//! The positions from which a search's simulations start.

use rand::SeedableRng;

use crate::engine::{Infer, Rng};

/// Each action at the root meets a world, and a copy costs less than another sample. Later worlds are met by few.
const MOST_KEPT: usize = 256;

pub struct Worlds<'a, G: Infer> {
    belief: &'a G::Belief,
    /// The guide's. If there are any, nothing is sampled.
    likely: Vec<G>,
    first_seed: u64,
    kept: Vec<(G, Rng)>,
}

impl<'a, G: Infer> Worlds<'a, G> {
    pub fn new(belief: &'a G::Belief, likely: Vec<G>, first_seed: u64) -> Self {
        Self { belief, likely, first_seed, kept: Vec::new() }
    }

    /// A world, and the generator for its simulation. The same number always gives the same.
    pub fn nth(&mut self, number: usize) -> (G, Rng) {
        if let Some(kept) = self.kept.get(number) {
            return kept.clone();
        }
        let mut rng = Rng::seed_from_u64(self.first_seed.wrapping_add(number as u64));
        if !self.likely.is_empty() {
            return (self.likely[number % self.likely.len()].clone(), rng);
        }
        let sampled = (G::sample(self.belief, &mut rng), rng);
        if number == self.kept.len() && number < MOST_KEPT {
            self.kept.push(sampled.clone());
        }
        sampled
    }
}
