//! The statistics of a search, and the UCB rule that chooses by them.

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hash, Hasher},
    hint::select_unpredictable,
};

use rand::RngExt;

use super::Shares;
use crate::engine::{Rng, Seat};

/// Past this many decisions the tree stops growing, so that any budget fits in memory.
const MOST_DECISIONS: usize = 1 << 18;

/// A sequence of actions, named by its hash, so that passing through one costs no memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node(u64);

impl Node {
    pub const ROOT: Self = Self(1);

    #[inline]
    pub fn after(self, seat: Seat, action: impl Hash) -> Self {
        self.then(seat).then(action)
    }

    #[inline]
    fn then(self, step: impl Hash) -> Self {
        let mut mixer = Mixer(self.0);
        step.hash(&mut mixer);
        Self(mixer.0)
    }
}

#[derive(Default)]
struct Choice {
    visits: u32,
    /// How often it was legal: in a sampled world, not every action is.
    offers: u32,
    total_share: f64,
    /// The terms of the bound that change only with a visit.
    mean: f32,
    uncertainty: f32,
}

pub struct Selection {
    pub index: usize,
    /// Before this one.
    pub visits: u32,
}

type Map<V> = HashMap<Node, V, BuildHasherDefault<AlreadyHashed>>;

pub struct Tree {
    exploration: f32,
    /// Breaks ties, which would otherwise keep seats that act at once in step with each other.
    rng: Rng,
    arrivals: Map<u32>,
    choices: Map<Choice>,
    /// What the current simulation has selected.
    path: Vec<(Node, Seat)>,
}

impl Tree {
    pub fn new(exploration: f32, rng: Rng) -> Self {
        let (arrivals, choices) =
            (Map::with_capacity_and_hasher(1024, <_>::default()), Map::with_capacity_and_hasher(1024, <_>::default()));
        Self { exploration, rng, arrivals, choices, path: Vec::new() }
    }

    /// Counts an arrival at a seat's decision, and tells how many there have been.
    pub fn arrive(&mut self, fork: Node, seat: Seat) -> u32 {
        if self.arrivals.len() >= MOST_DECISIONS && !self.arrivals.contains_key(&fork.then(seat)) {
            return 0;
        }
        let arrivals = self.arrivals.entry(fork.then(seat)).or_default();
        *arrivals = arrivals.saturating_add(1);
        *arrivals
    }

    /// An action not tried yet, or else the one with the highest upper confidence bound.
    pub fn select<A: Hash>(&mut self, fork: Node, seat: Seat, legal: &[A]) -> Selection {
        let (mut best, mut best_bound) = (Selection { index: 0, visits: 0 }, f32::MIN);
        let decision = fork.then(seat);
        for index in self.in_any_order(legal.len()) {
            let Some(choice) = self.choices.get_mut(&decision.then(&legal[index])) else {
                (best, best_bound) = (Selection { index, visits: 0 }, f32::MAX);
                continue;
            };
            choice.offers = choice.offers.saturating_add(1);
            let bound = choice.mean + choice.uncertainty * ln(choice.offers).sqrt();
            let this = (Selection { index, visits: choice.visits }, bound);
            (best, best_bound) = select_unpredictable(bound > best_bound, this, (best, best_bound));
        }
        self.path.push((decision.then(&legal[best.index]), seat));
        best
    }

    /// Ends a simulation: each choice on its path gets the share of the seat that made it.
    pub fn reward(&mut self, shares: &Shares) {
        for (node, seat) in self.path.drain(..) {
            let choice = self.choices.entry(node).or_insert(Choice { offers: 1, ..Choice::default() });
            choice.visits += 1;
            choice.total_share += f64::from(shares[seat]);
            choice.mean = choice.total_share as f32 / choice.visits as f32;
            choice.uncertainty = self.exploration / (choice.visits as f32).sqrt();
        }
    }

    /// At the root. Among equals, the one that did best.
    pub fn most_visited<A: Hash>(&mut self, seat: Seat, legal: &[A]) -> usize {
        let order = self.in_any_order(legal.len());
        let record = |&index: &usize| {
            let choice = self.choices.get(&Node::ROOT.after(seat, &legal[index]));
            choice.map_or((0, 0.0), |choice| (choice.visits, choice.total_share))
        };
        order.reduce(|best, next| if record(&next) > record(&best) { next } else { best }).unwrap_or(0)
    }

    fn in_any_order(&mut self, count: usize) -> impl Iterator<Item = usize> + use<> {
        let start = self.rng.random_range(0..count);
        (start..start + count).map(move |index| select_unpredictable(index < count, index, index.wrapping_sub(count)))
    }
}

/// The natural logarithm to within 0.06, read off a float's bits: quick, and the same on every platform.
fn ln(count: u32) -> f32 {
    ((count as f32).to_bits() - 1f32.to_bits()) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}

/// A folded multiply. No stranger chooses the keys, and the standard hasher would take most of the tree's time.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let product = u128::from(self.0 ^ u64::from_le_bytes(word) ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// For [`Node`], which is a hash itself.
#[derive(Default)]
struct AlreadyHashed(u64);

impl Hasher for AlreadyHashed {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.first_chunk().copied().map_or(0, u64::from_ne_bytes);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
