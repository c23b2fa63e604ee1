//! A uniform choice among the legal plays, mostly without listing them. Rollouts spend their time here.

use std::hint::select_unpredictable;

use rand::Rng as _;

use super::{Cards, plays};
use crate::engine::Rng;

/// Random bits, spent on a few small choices. No choice is biased by more than one part in 10^15.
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
    let mut roll = Roll::new(rng);
    match to_match.len() {
        0 => lead(hand, roll),
        1 => {
            let (ranks, lowest) = (hand.ranks_held(1), hand.lowest_card());
            roll.card_of(lowest + (ranks - lowest).not_below(to_match))
        }
        2 => answer_to_two(hand, to_match, roll, scratch),
        _ => listed(hand, to_match, roll, scratch),
    }
}

/// A rank's first, second and third card stand for leading one, two and three of it.
#[inline]
fn lead(hand: Cards, mut roll: Roll) -> Cards {
    let leads = hand.at_most(plays::longest_lead(hand));
    let index = roll.below(leads.len());
    let card = leads.nth(index);
    card.times(1 + index - leads.below(card).len())
}

/// Picks the higher card in proportion to the lower cards that can go with it, then one of those.
#[inline]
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
