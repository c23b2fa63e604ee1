//! What a seat may play. `to_match` is the trick's highest play so far, and no cards when the seat leads.

use super::Cards;
use crate::engine::Illegal;

pub const MOST_CARDS: usize = 3;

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

/// The legal plays: fewer cards first, then lower cards first, comparing from the lowest.
pub fn list(hand: Cards, to_match: Cards, out: &mut Vec<Cards>) {
    out.clear();
    if to_match.is_empty() {
        for count in 1..=longest_lead(hand) {
            out.extend(hand.ranks_held(count).each().map(|card| card.times(count)));
        }
    } else {
        let lowest = hand.lowest(to_match.len());
        if !lowest.matches(to_match) {
            out.push(lowest);
        }
        if hand.highest(to_match.len()).matches(to_match) {
            list_matches(hand, to_match, Cards::NONE, out);
        }
    }
}

/// Every way to add to `chosen` one card from `hand` for each card of `to_match`.
fn list_matches(hand: Cards, to_match: Cards, chosen: Cards, out: &mut Vec<Cards>) {
    let counterpart = to_match.lowest_card();
    for card in hand.ranks_held(1).not_below(counterpart).each() {
        if counterpart == to_match {
            out.push(chosen + card);
        } else {
            list_matches(hand.not_below(card) - card, to_match - counterpart, chosen + card, out);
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
