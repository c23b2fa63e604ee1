//! Chance, as stored games depend on it. Nothing here may ever give other results: a test pins them.

use std::fmt;

use rand::{Rng as _, SeedableRng, TryRng, rngs::SysRng};
use rand_chacha::ChaCha12Rng;
use sha2::{Digest, Sha256};

use super::Rng;

/// The 256 bits from which all of a game's chance comes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seed(pub(crate) [u8; 32]);

impl Seed {
    pub(crate) fn from_os() -> Self {
        let mut bytes = [0; 32];
        SysRng.try_fill_bytes(&mut bytes).expect("the operating system gives random bytes");
        Self(bytes)
    }

    /// For games that are meant to be repeatable.
    pub fn from_number(number: u64) -> Self {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&number.to_le_bytes());
        Self(bytes)
    }

    /// For throw-away games.
    pub fn from_rng(rng: &mut Rng) -> Self {
        let mut bytes = [0; 32];
        rng.fill_bytes(&mut bytes);
        Self(bytes)
    }

    /// A generator for a bot's decision, from which the deal cannot be worked out.
    pub(crate) fn bot_rng(&self, seat: u32, decision: u32) -> Rng {
        let digest = Sha256::new()
            .chain_update(self.0)
            .chain_update(seat.to_le_bytes())
            .chain_update(decision.to_le_bytes())
            .finalize();
        Rng::from_seed(digest.into())
    }
}

// A seed gives away every card, so it never reaches a log.
impl fmt::Debug for Seed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Seed(..)")
    }
}

/// A game's source of chance. Each use takes a ChaCha stream of its own, so a position holds 36 bytes rather
/// than a generator, and one shuffle's length never shifts the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dealer {
    seed: Seed,
    uses: u32,
}

impl Dealer {
    /// A game that shuffles again after the deal keeps its dealer in its position.
    pub fn new(seed: &Seed) -> Self {
        Self { seed: *seed, uses: 0 }
    }

    /// Fisher-Yates, from the front.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        let mut stream = self.next_stream();
        for at in 0..items.len().saturating_sub(1) {
            let offset = below(&mut stream, (items.len() - at) as u32);
            items.swap(at, at + offset as usize);
        }
    }

    /// One of `0..count`.
    pub fn pick(&mut self, count: usize) -> usize {
        below(&mut self.next_stream(), count as u32) as usize
    }

    fn next_stream(&mut self) -> ChaCha12Rng {
        let mut stream = ChaCha12Rng::from_seed(self.seed.0);
        stream.set_stream(self.uses.into());
        self.uses += 1;
        stream
    }
}

/// Lemire's method, which has no bias.
#[inline]
fn below(stream: &mut ChaCha12Rng, bound: u32) -> u32 {
    loop {
        let product = u64::from(stream.next_u32()) * u64::from(bound);
        let low = product as u32;
        if low >= bound || low >= bound.wrapping_neg() % bound {
            return (product >> 32) as u32;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shuffle_never_changes() {
        let mut dealer = Dealer::new(&Seed::from_number(1));
        let mut cards: Vec<u8> = (0..12).collect();
        dealer.shuffle(&mut cards);
        assert_eq!((cards, dealer.pick(1000)), (vec![4, 11, 1, 3, 5, 0, 2, 7, 8, 6, 10, 9], 119));
    }

    #[test]
    fn every_order_is_as_likely_as_any_other() {
        let mut dealer = Dealer::new(&Seed::from_number(2));
        let mut counts = std::collections::HashMap::new();
        for _ in 0..24_000 {
            let mut cards = [0, 1, 2, 3];
            dealer.shuffle(&mut cards);
            *counts.entry(cards).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 24);
        assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
    }
}
