//! What a seat may play. `to_match` is the trick's highest play so far, and no cards when the seat leads.

use std::hint::select_unpredictable;

use super::Cards;
use crate::engine::{Illegal, Seat};

pub const MOST_CARDS: usize = 3;

/// The play that takes the trick unless a later one matches it.
#[derive(Clone, Copy, Debug)]
pub struct HighestPlay {
    pub seat: Seat,
    pub cards: Cards,
}

impl HighestPlay {
    /// A match becomes the highest play, so a tie goes to the later seat.
    #[inline(always)]
    pub fn pass_to(&mut self, seat: Seat, cards: Cards, is_match: bool) {
        self.seat = select_unpredictable(is_match, seat, self.seat);
        self.cards = select_unpredictable(is_match, cards, self.cards);
    }
}

/// The leader plays up to three cards, and must keep one.
#[inline]
pub fn longest_lead(hand: Cards) -> usize {
    MOST_CARDS.min(hand.len() - 1)
}

/// The rule itself. [`list`] gives exactly the plays that pass.
pub fn check(hand: Cards, to_match: Cards, play: Cards) -> Result<(), Illegal> {
    let refuse = |reason: String| Err(Illegal(reason));
    if play.is_empty() || play.len() > MOST_CARDS {
        refuse(format!("a play is one, two or three cards, not {}", play.len()))
    } else if !hand.contains(play) {
        refuse(format!("you do not hold {play}; your hand is {hand}"))
    } else if to_match.is_empty() {
        if play.ranks_held(1).len() > 1 {
            refuse(format!("a lead is of one rank, and {play} is not"))
        } else if play.len() > longest_lead(hand) {
            refuse("you must keep one card for the end of the round".to_owned())
        } else {
            Ok(())
        }
    } else if play.len() == to_match.len() && (play.matches(to_match) || play == hand.lowest(play.len())) {
        Ok(())
    } else {
        refuse(format!("against {to_match} you may play {}", describe_answers(hand, to_match)))
    }
}

fn describe_answers(hand: Cards, to_match: Cards) -> String {
    const MOST_SPELLED_OUT: usize = 6;
    let mut plays = Vec::new();
    list(hand, to_match, &mut plays);
    if plays.len() > MOST_SPELLED_OUT {
        return format!("as many cards, each at least as high, or your lowest: {}", plays[0]);
    }
    // The discard is named last, as the last resort.
    plays.rotate_left(1);
    plays.iter().map(Cards::to_string).collect::<Vec<_>>().join(" or ")
}

/// Why no legal play has all of some cards of a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    MixedLead,
    LongLead,
    WholeHand,
    /// More cards than were led.
    TooMany,
    /// Nothing in the hand matches.
    MustDiscard,
    /// They are part of no match, and not of the discard.
    TooLow,
}

/// What keeps `cards` from being all or part of one of `legal`, which [`list`] gave.
pub fn obstacle(hand: Cards, to_match: Cards, legal: &[Cards], cards: Cards) -> Option<Obstacle> {
    if legal.iter().any(|play| play.contains(cards)) {
        return None;
    }
    Some(match to_match.len() {
        0 if cards.ranks_held(1).len() > 1 => Obstacle::MixedLead,
        0 if cards.len() > MOST_CARDS => Obstacle::LongLead,
        0 => Obstacle::WholeHand,
        count if !hand.highest(count).matches(to_match) => Obstacle::MustDiscard,
        count if cards.len() > count => Obstacle::TooMany,
        _ => Obstacle::TooLow,
    })
}

/// The legal plays: fewer cards first, then lower cards first, comparing from the lowest.
pub fn list(hand: Cards, to_match: Cards, out: &mut Vec<Cards>) {
    out.clear();
    if to_match.is_empty() {
        for count in 1..=longest_lead(hand) {
            out.extend(hand.ranks_held(count).each_rank().map(|card| card.times(count)));
        }
    } else {
        let lowest = hand.lowest(to_match.len());
        if !lowest.matches(to_match) {
            out.push(lowest);
        }
        if hand.highest(to_match.len()).matches(to_match) {
            list_matches(hand, to_match, out);
        }
    }
}

/// Takes a card for each of `to_match` in turn, lowest first.
#[inline]
fn list_matches(hand: Cards, to_match: Cards, out: &mut Vec<Cards>) {
    let [lowest, second, third] = [0, 1, 2].map(|index| to_match.nth(index));
    let high_enough = |cards: Cards, counterpart| cards.ranks_held(1).not_below(counterpart).each_rank();
    for first in high_enough(hand, lowest) {
        if second.is_empty() {
            out.push(first);
            continue;
        }
        let rest = hand.not_below(first) - first;
        for next in high_enough(rest, second) {
            if third.is_empty() {
                out.push(first + next);
            } else {
                out.extend(high_enough(rest.not_below(next) - next, third).map(|last| first + next + last));
            }
        }
    }
}

/// The last of [`list`]: the longest and highest lead, or the highest match, or else the discard.
#[inline]
pub fn highest(hand: Cards, to_match: Cards) -> Cards {
    if to_match.is_empty() {
        let count = (1..=longest_lead(hand)).filter(|&count| !hand.ranks_held(count).is_empty()).count();
        return Cards::one(hand.ranks_held(count).highest_rank()).times(count);
    }
    let highest = hand.highest(to_match.len());
    if highest.matches(to_match) { highest } else { hand.lowest(to_match.len()) }
}
