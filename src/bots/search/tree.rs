//! The statistics of a search, and the UCB rule that chooses by them.

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hash, Hasher},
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
        let mut mixer = Mixer(self.0);
        (seat, action).hash(&mut mixer);
        Self(mixer.0)
    }
}

#[derive(Default)]
struct Choice {
    visits: u32,
    /// How often it was legal: in a sampled world, not every action is.
    offers: u32,
    total_share: f64,
}

pub struct Selection {
    pub index: usize,
    /// Before this one.
    pub visits: u32,
}

type Map<K, V> = HashMap<K, V, BuildHasherDefault<Mixer>>;

pub struct Tree {
    exploration: f32,
    /// Breaks ties, which would otherwise keep seats that act at once in step with each other.
    rng: Rng,
    arrivals: Map<(Node, Seat), u32>,
    choices: Map<Node, Choice>,
    /// What the current simulation has selected.
    path: Vec<(Node, Seat)>,
}

impl Tree {
    pub fn new(exploration: f32, rng: Rng) -> Self {
        Self { exploration, rng, arrivals: Map::default(), choices: Map::default(), path: Vec::new() }
    }

    /// Counts an arrival at a seat's decision, and tells how many there have been.
    pub fn arrive(&mut self, fork: Node, seat: Seat) -> u32 {
        if self.arrivals.len() >= MOST_DECISIONS && !self.arrivals.contains_key(&(fork, seat)) {
            return 0;
        }
        let arrivals = self.arrivals.entry((fork, seat)).or_default();
        *arrivals = arrivals.saturating_add(1);
        *arrivals
    }

    /// An action not tried yet, or else the one with the highest upper confidence bound.
    pub fn select<A: Hash>(&mut self, fork: Node, seat: Seat, legal: &[A]) -> Selection {
        let (mut best, mut best_bound) = (Selection { index: 0, visits: 0 }, f32::MIN);
        for index in self.in_any_order(legal.len()) {
            let Some(choice) = self.choices.get_mut(&fork.after(seat, &legal[index])) else {
                (best, best_bound) = (Selection { index, visits: 0 }, f32::MAX);
                continue;
            };
            choice.offers = choice.offers.saturating_add(1);
            let visits = choice.visits as f32;
            let bound = (choice.total_share as f32 + self.exploration * (ln(choice.offers) * visits).sqrt()) / visits;
            if bound > best_bound {
                (best, best_bound) = (Selection { index, visits: choice.visits }, bound);
            }
        }
        self.path.push((fork.after(seat, &legal[best.index]), seat));
        best
    }

    /// Ends a simulation: each choice on its path gets the share of the seat that made it.
    pub fn reward(&mut self, shares: &Shares) {
        for (node, seat) in self.path.drain(..) {
            let choice = self.choices.entry(node).or_insert(Choice { offers: 1, ..Choice::default() });
            choice.visits += 1;
            choice.total_share += f64::from(shares[seat]);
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
        (start..count).chain(0..start)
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
