//! A round as a list of tricks: written out from a table, and played back into one.

use super::{Birdhead, BySeat, Cards, LOSING_POINTS, MOST_SEATS, PublicState, Rank, plays};
use crate::engine::{Game, Illegal, Seat};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Play {
    pub seat: Seat,
    pub cards: Cards,
    pub discard: bool,
}

pub struct TrickRecord {
    pub leader: Seat,
    pub winner: Seat,
    pub plays: BySeat<Play>,
}

/// What a stranger says has happened.
pub struct Record {
    pub round: u32,
    /// By seat.
    pub kept: Vec<Cards>,
    /// By seat, one card each, or none in the first round.
    pub last_cards: Vec<Cards>,
    pub first_leader: Seat,
    /// This round's, in order.
    pub plays: Vec<Play>,
}

impl PublicState {
    /// This round's tricks. While the game goes on, the last is the one being played.
    pub fn tricks(&self) -> Vec<TrickRecord> {
        let open_trick = |leader| TrickRecord { leader, winner: leader, plays: BySeat::new() };
        let mut table = Self::new(self.seats(), self.first_leader());
        let (mut tricks, mut trick) = (Vec::new(), open_trick(table.leader()));
        for &cards in self.plays() {
            trick.plays.push(table.lay(cards));
            trick.winner = table.winner();
            if table.is_trick_complete() {
                table.gather_trick();
                tricks.push(std::mem::replace(&mut trick, open_trick(table.leader())));
            }
        }
        tricks.extend((!self.is_over()).then_some(trick));
        tricks
    }

    /// Each play of the round being played, with the table as it stood before it.
    pub fn replay(&self) -> Vec<(Self, Cards)> {
        let mut table = self.rewound();
        let step = |&cards: &Cards| {
            let before = table.clone();
            table.lay(cards);
            if table.is_trick_complete() {
                table.gather_trick();
            }
            (before, cards)
        };
        self.plays().iter().map(step).collect()
    }

    /// Plays a record back, and refuses one that breaks a rule.
    pub fn from_record(record: &Record) -> Result<Self, Illegal> {
        let seats = record.kept.len();
        require(Birdhead::SEATS.contains(&seats), "there are 2 to 4 sides")?;
        require(record.first_leader < seats, "the leader is one of the seats")?;
        require(Cards::FULL_DECK.contains(record.kept.iter().copied().sum()), FIVE_OF_EACH)?;
        let last_cards = ranks_by_seat(&record.last_cards, seats)?;
        let is_over = record.kept.iter().any(|&kept| has_lost(kept));
        let kept = if is_over { kept_before_scoring(record)? } else { record.kept.clone() };

        let mut table = Self::at_start_of_round(record.round, &kept, last_cards, record.first_leader);
        for &play in &record.plays {
            table.check_public_side(play)?;
            require(table.lay(play.cards) == play, "seats play in turn, and a discard is a play that does not match")?;
            if table.is_trick_complete() {
                table.gather_trick();
            }
        }
        require(table.is_down_to_last_cards() == is_over, "a round is scored when one card each is left")?;
        if is_over {
            require(table.face_down().contains(record.last_cards.iter().copied().sum()), FIVE_OF_EACH)?;
            table.score(
                std::array::from_fn(|seat| record.last_cards.get(seat).copied().unwrap_or_default()),
                table.winner(),
            );
        }
        Ok(table)
    }

    /// All that can be said against a play without seeing the hand.
    fn check_public_side(&self, Play { cards, .. }: Play) -> Result<(), Illegal> {
        require((1..=plays::MOST_CARDS).contains(&cards.len()), "a play is one, two or three cards")?;
        require(cards.len() < self.hand_count(self.turn()), "every seat keeps one card")?;
        require(self.face_down().contains(cards), FIVE_OF_EACH)?;
        require(cards.ranks().all(|rank| rank >= self.lowest_possible(self.turn())), DISCARDS_ARE_LOWEST)?;
        if self.to_match().is_empty() {
            require(cards.ranks_held(1).len() == 1, "a lead is of one rank")
        } else {
            require(cards.len() == self.to_match().len(), "every play of a trick has as many cards as the lead")
        }
    }
}

fn has_lost(kept: Cards) -> bool {
    kept.ranks().map(u32::from).sum::<u32>() >= LOSING_POINTS.into()
}

fn ranks_by_seat(cards: &[Cards], seats: usize) -> Result<Option<[Rank; MOST_SEATS]>, Illegal> {
    require(cards.is_empty() || cards.len() == seats, "each seat shows one last card")?;
    let rank = |seat| cards.get(seat).copied().unwrap_or(Cards::NONE).highest_rank();
    Ok((!cards.is_empty()).then(|| std::array::from_fn(rank)))
}

/// What the seats had kept before the round that ended the game.
fn kept_before_scoring(record: &Record) -> Result<Vec<Cards>, Illegal> {
    let highest = record.last_cards.iter().map(|card| card.highest_rank()).max();
    require(highest.is_some(), "a finished game shows its last cards")?;
    let before = |(&kept, &card): (&Cards, &Cards)| {
        let taken = if Some(card.highest_rank()) == highest { card } else { Cards::NONE };
        require(kept.contains(taken), "a round's loser keeps its last card")?;
        require(!has_lost(kept - taken), "the game ends as soon as a seat has 22 minus points")?;
        Ok(kept - taken)
    };
    record.kept.iter().zip(&record.last_cards).map(before).collect()
}

pub(super) const FIVE_OF_EACH: &str = "the deck has five cards of each rank";
pub(super) const DISCARDS_ARE_LOWEST: &str = "a hand has no card lower than one discarded from it";

pub(super) fn require(holds: bool, rule: &str) -> Result<(), Illegal> {
    if holds { Ok(()) } else { Err(Illegal(format!("no game of BirdHead gives this view: {rule}"))) }
}
