//! A uniform choice among the legal plays, mostly without listing them. Rollouts spend their time here.

use std::hint::select_unpredictable;

use rand::Rng as _;

use super::{Cards, plays};
use crate::engine::Rng;

/// 64 random bits, spent on a few small choices. Their joint bias is the product of their bounds in 2^64.
pub struct Roll(u64);

impl Roll {
    #[inline]
    pub fn new(rng: &mut Rng) -> Self {
        Self(rng.next_u64())
    }

    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let product = u128::from(self.0) * bound as u128;
        self.0 = product as u64;
        (product >> 64) as usize
    }

    #[inline]
    fn card_of(&mut self, cards: Cards) -> Cards {
        cards.nth(self.below(cards.len()))
    }
}

#[inline(always)]
pub fn pick(hand: Cards, to_match: Cards, rng: &mut Rng, scratch: &mut Vec<Cards>) -> Cards {
    let roll = Roll::new(rng);
    match to_match.len() {
        0 => lead(hand, roll),
        1 => answer_to_one(hand, to_match, roll),
        2 => answer_to_two(hand, to_match, roll, scratch),
        _ => listed(hand, to_match, roll, scratch),
    }
}

/// The lowest card is legal whether it matches or not.
#[inline(always)]
fn answer_to_one(hand: Cards, to_match: Cards, mut roll: Roll) -> Cards {
    let (ranks, lowest) = (hand.ranks_held(1), hand.lowest_card());
    roll.card_of(ranks.not_below(to_match).or_ranks(lowest))
}

#[inline(always)]
fn lead(hand: Cards, mut roll: Roll) -> Cards {
    let hand_size = hand.len();
    let ranks = |count| if count < hand_size { hand.ranks_held(count) } else { Cards::NONE };
    let (singles, pairs, triples) = (ranks(1), ranks(2), ranks(3));
    let (first_pair, first_triple) = (singles.len(), (singles + pairs).len());
    match roll.below((singles + pairs + triples).len()) {
        index if index < first_pair => singles.nth(index),
        index if index < first_triple => pairs.nth(index - first_pair).times(2),
        index => triples.nth(index - first_triple).times(3),
    }
}

/// Picks the higher card in proportion to the lower cards that can go with it, then one of those.
#[inline(always)]
fn answer_to_two(hand: Cards, to_match: Cards, mut roll: Roll, scratch: &mut Vec<Cards>) -> Cards {
    let low = to_match.lowest_card();
    let (lows, doubles) = (hand.ranks_held(1).not_below(low), hand.ranks_held(2));
    let matches = (lows.running_counts() - lows + doubles).of_ranks(lows.not_below(to_match - low));
    let lowest = hand.lowest(2);
    let choices = matches.len() + usize::from(!lowest.matches(to_match));
    if choices > 32 {
        return listed(hand, to_match, roll, scratch);
    }
    let higher = matches.nth(roll.below(choices));
    let lower = roll.card_of(lows.below(higher) + doubles.of_ranks(higher));
    select_unpredictable(higher.is_empty(), lowest, lower + higher)
}

#[inline(never)]
fn listed(hand: Cards, to_match: Cards, mut roll: Roll, scratch: &mut Vec<Cards>) -> Cards {
    plays::list(hand, to_match, scratch);
    scratch[roll.below(scratch.len())]
}
