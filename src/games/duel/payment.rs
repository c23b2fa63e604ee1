//! The listed payments: the minimal ones, from which no card can be dropped.

use std::sync::LazyLock;

use super::{Payment, S_LIMIT, action::bits};

const LIMIT: usize = S_LIMIT as usize;

/// The minimal sets of `energies` that cover `cost`, as bits: least excess first, then fewest cards, then earliest
/// cards. It takes up to 16 cards, whatever they add up to.
pub(super) fn minimal_payments(energies: &[u32], cost: u32) -> Vec<u16> {
    let sum = |cards: u16| bits(cards.into()).map(|at| energies[at]).sum::<u32>();
    let (mut found, mut unfinished) = (Vec::new(), vec![0_u16]);
    while let Some(cards) = unfinished.pop() {
        let given = sum(cards);
        if given < cost {
            let next = (u16::BITS - cards.leading_zeros()) as usize;
            unfinished.extend((next..energies.len()).rev().map(|at| cards | 1 << at));
        } else if bits(cards.into()).all(|at| given - energies[at] < cost) {
            found.push(cards);
        }
    }
    found.sort_by_cached_key(|&cards| (sum(cards), cards.count_ones()));
    found
}

/// The minimal payments of each cost, by the shape of a purse. An S zone is within its limit whenever it pays, so
/// there are only 1,024 shapes.
static SOLVED: LazyLock<Vec<[Box<[u16]>; LIMIT + 1]>> = LazyLock::new(|| {
    let solve = |shape: u64| {
        let energies: Vec<_> =
            bits(shape).scan(0, |total, bit| Some(bit as u32 + 1 - std::mem::replace(total, bit as u32 + 1))).collect();
        std::array::from_fn(|cost| minimal_payments(&energies, cost as u32).into())
    };
    (0..1 << LIMIT).map(solve).collect()
});

/// Solves every purse now, so that no step has to.
pub(super) fn prepare() {
    LazyLock::force(&SOLVED);
}

/// The S cards that could pay for one card. Those that give no energy are left out: no minimal payment has them.
#[derive(Default)]
pub(super) struct Purse {
    places: [u8; LIMIT],
    cards: [u16; LIMIT],
    /// For each card, a bit for each earlier copy of it.
    earlier_copies: [u16; LIMIT],
    has_copies: bool,
    total: u32,
    /// A bit for the running total after each card.
    shape: usize,
}

impl Purse {
    /// Empties it, and puts in these cards, each given as its place, which card it is, and its energy.
    #[inline]
    pub fn fill(&mut self, cards: impl Iterator<Item = (u8, u16, u32)>) {
        let (mut count, mut total, mut shape, mut any_copies) = (0, 0, 0, 0);
        for (place, card, energy) in cards.filter(|&(_, _, energy)| energy > 0) {
            let copies = (0..count).fold(0, |copies, at| copies | u16::from(self.cards[at] == card) << at);
            (self.places[count], self.cards[count], self.earlier_copies[count]) = (place, card, copies);
            any_copies |= copies;
            count += 1;
            total += energy;
            shape |= 1 << (total - 1);
        }
        (self.total, self.shape, self.has_copies) = (total, shape, any_copies != 0);
    }

    pub fn can_pay(&self, cost: u32) -> bool {
        cost <= self.total
    }

    fn solved(&self, cost: u32) -> &'static [u16] {
        SOLVED[self.shape].get(cost as usize).map_or(&[], |payments| payments)
    }

    /// Of payments that differ only in which copy of a card they use, the one with the earliest copies is listed.
    #[inline]
    fn uses_earliest_copies(&self, spent: u16) -> bool {
        !self.has_copies || bits(spent.into()).fold(0, |earlier, at| earlier | self.earlier_copies[at]) & !spent == 0
    }

    fn listed(&self, cost: u32) -> impl Iterator<Item = u16> {
        self.solved(cost).iter().copied().filter(|&spent| self.uses_earliest_copies(spent))
    }

    #[inline]
    pub fn count_payments(&self, cost: u32) -> usize {
        if self.has_copies { self.listed(cost).count() } else { self.solved(cost).len() }
    }

    /// The listed payments, from the one at `first` on.
    #[inline]
    pub fn payments(&self, cost: u32, first: usize) -> impl Iterator<Item = Payment> {
        self.listed(cost).skip(first).map(|spent| bits(spent.into()).map(|at| usize::from(self.places[at])).collect())
    }
}
