//! A uniform choice among the legal plays, mostly without listing them. Rollouts spend their time here.

use std::hint::select_unpredictable;

use rand::Rng as _;

use super::{
    Birdhead, Cards, Hands,
    plays::{self, HighestPlay},
};
use crate::engine::{Game, NoEvents, Outcome, Rng, Seat};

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
        0 => lead(hand, hand.len(), roll).0,
        1 => answer_to_one(hand, to_match, roll),
        2 => answer_to_two(hand, to_match, roll, scratch),
        _ => listed(hand, to_match, roll, scratch),
    }
}

impl Birdhead {
    /// The end that random plays lead to: the same as by `random_action` and `apply`, with the same generator, but
    /// a trick at a time and with no record of the plays, so the position is good for nothing afterwards.
    pub fn random_outcome(&mut self, rng: &mut Rng, scratch: &mut Vec<Cards>) -> Outcome {
        while !self.table.to_match().is_empty() {
            let seat = self.table.turn();
            self.apply(seat, self.random_action(seat, rng, scratch), &mut NoEvents);
        }
        let mut local_rng = rng.clone();
        while !self.table.is_over() {
            let winner = match self.table.seats() {
                2 => play_tricks::<2>(&mut self.hands, self.table.leader(), &mut local_rng, scratch),
                3 => play_tricks::<3>(&mut self.hands, self.table.leader(), &mut local_rng, scratch),
                _ => play_tricks::<4>(&mut self.hands, self.table.leader(), &mut local_rng, scratch),
            };
            self.finish_round(winner, &mut NoEvents);
        }
        *rng = local_rng;
        Outcome::lowest_first(self.table.minus_points())
    }
}

/// Plays down to the last cards, and gives the winner of the final trick.
#[inline(always)]
fn play_tricks<const SEATS: usize>(
    hands: &mut Hands,
    mut leader: Seat,
    rng: &mut Rng,
    scratch: &mut Vec<Cards>,
) -> Seat {
    let mut hand_size = hands[0].len();
    while hand_size > 1 {
        let (led, count) = lead(hands[leader % SEATS], hand_size, Roll::new(rng));
        hand_size -= count;
        leader = match count {
            1 => follow_one::<SEATS>(hands, leader, led, rng),
            2 => follow::<SEATS>(hands, leader, led, |hand, top| answer_to_two(hand, top, Roll::new(rng), scratch)),
            _ => follow::<SEATS>(hands, leader, led, |hand, top| listed(hand, top, Roll::new(rng), scratch)),
        };
    }
    leader
}

/// Plays a trick out from its lead, and gives its winner.
#[inline(always)]
fn follow<const SEATS: usize>(
    hands: &mut Hands,
    leader: Seat,
    led: Cards,
    mut answer: impl FnMut(Cards, Cards) -> Cards,
) -> Seat {
    hands[leader % SEATS] -= led;
    let mut highest = HighestPlay { seat: leader, cards: led };
    for place in 1..SEATS {
        let seat = (leader + place) % SEATS;
        let cards = answer(hands[seat], highest.cards);
        hands[seat] -= cards;
        highest.pass_to(seat, cards, cards.matches(highest.cards));
    }
    highest.seat
}

/// [`follow`], for one card. It carries the ranks that would match, which are known sooner than the highest card.
#[inline(always)]
fn follow_one<const SEATS: usize>(hands: &mut Hands, leader: Seat, led: Cards, rng: &mut Rng) -> Seat {
    hands[leader % SEATS] -= led;
    let (mut winner, mut matching) = (leader, Cards::FULL_DECK.ranks_held(1).not_below(led));
    for place in 1..SEATS {
        let seat = (leader + place) % SEATS;
        let choices = hands[seat].ranks_held(1).and_ranks(matching).or_ranks(hands[seat].lowest_card());
        let as_high = choices.ranks_from_nth(Roll::new(rng).below(choices.len()));
        hands[seat] -= as_high.lowest_of_ranks();
        matching = matching.and_ranks(as_high);
        winner = select_unpredictable(matching == as_high, seat, winner);
    }
    winner
}

/// The lowest card is legal whether it matches or not.
#[inline(always)]
fn answer_to_one(hand: Cards, to_match: Cards, mut roll: Roll) -> Cards {
    let (ranks, lowest) = (hand.ranks_held(1), hand.lowest_card());
    roll.card_of(ranks.not_below(to_match).or_ranks(lowest))
}

/// The cards, and how many they are.
#[inline(always)]
fn lead(hand: Cards, hand_size: usize, mut roll: Roll) -> (Cards, usize) {
    let ranks = |count| if count < hand_size { hand.ranks_held(count) } else { Cards::NONE };
    let (singles, pairs, triples) = (ranks(1), ranks(2), ranks(3));
    let (first_pair, first_triple) = (singles.len(), (singles + pairs).len());
    match roll.below((singles + pairs + triples).len()) {
        index if index < first_pair => (singles.nth(index), 1),
        index if index < first_triple => (pairs.nth(index - first_pair).times(2), 2),
        index => (triples.nth(index - first_triple).times(3), 3),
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
