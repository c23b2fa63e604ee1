//! All that is public: the score, and the round as it has been played.

use std::hint::select_unpredictable;

use super::{Cards, MOST_SEATS, Play, Rank, plays::HighestPlay};
use crate::engine::{Seat, Seats};

pub const FULL_HAND: usize = 10;
/// The game ends after a round in which a seat reaches this many minus points.
pub const LOSING_POINTS: u8 = 22;
const MOST_PLAYS: usize = (FULL_HAND - 1) * MOST_SEATS;

#[derive(Clone, Debug)]
pub struct PublicState {
    seats: usize,
    round: u32,
    over: bool,
    kept: [Cards; MOST_SEATS],
    minus_points: [u8; MOST_SEATS],
    last_cards: Option<[Rank; MOST_SEATS]>,

    first_leader: Seat,
    /// The first `play_count` are this round's.
    plays: [Cards; MOST_PLAYS],
    play_count: usize,
    played: Cards,
    discarded: [Cards; MOST_SEATS],

    /// What each seat held when this trick began.
    hand_size: usize,
    leader: Seat,
    turn: Seat,
    highest: HighestPlay,
}

impl PublicState {
    pub(super) fn new(seats: usize, leader: Seat) -> Self {
        Self::at_start_of_round(1, &[Cards::NONE; MOST_SEATS][..seats], None, leader)
    }

    /// `kept` is by seat, and leaves every seat short of [`LOSING_POINTS`].
    pub(super) fn at_start_of_round(
        round: u32,
        kept: &[Cards],
        last_cards: Option<[Rank; MOST_SEATS]>,
        leader: Seat,
    ) -> Self {
        let kept_by = |seat: Seat| kept.get(seat).copied().unwrap_or_default();
        let mut table = Self {
            seats: kept.len(),
            round,
            over: false,
            kept: std::array::from_fn(kept_by),
            minus_points: std::array::from_fn(|seat| kept_by(seat).ranks().sum()),
            last_cards,
            first_leader: leader,
            plays: [Cards::NONE; MOST_PLAYS],
            play_count: 0,
            played: Cards::NONE,
            discarded: Default::default(),
            hand_size: 0,
            leader,
            turn: leader,
            highest: HighestPlay { seat: leader, cards: Cards::NONE },
        };
        table.start_round(leader);
        table
    }

    /// As it stood when this round was dealt.
    pub(super) fn rewound(&self) -> Self {
        Self::at_start_of_round(self.round, self.kept(), self.last_cards, self.first_leader)
    }

    /// Ten cards each, or as many as go round evenly.
    #[inline(always)]
    fn start_round(&mut self, leader: Seat) {
        let deck = self.deck().len();
        self.hand_size = if deck >= FULL_HAND * self.seats { FULL_HAND } else { deck / self.seats };
        (self.first_leader, self.leader, self.turn, self.highest.seat) = (leader, leader, leader, leader);
        (self.play_count, self.played, self.discarded) = (0, Cards::NONE, Default::default());
    }

    /// The seat in turn plays.
    #[inline(always)]
    pub(super) fn lay(&mut self, cards: Cards) -> Play {
        let seat = self.turn;
        let is_highest = self.highest.cards.is_empty() | cards.matches(self.highest.cards);
        self.highest.pass_to(seat, cards, is_highest);
        self.discarded[seat] += select_unpredictable(is_highest, Cards::NONE, cards);
        self.played += cards;
        self.plays[self.play_count] = cards;
        self.play_count += 1;
        self.turn = self.after(seat);
        Play { seat, cards, discard: !is_highest }
    }

    /// Every seat has played, given that the last play has just been laid.
    #[inline]
    pub(super) fn is_trick_complete(&self) -> bool {
        self.turn == self.leader
    }

    /// The seat with the highest play leads the next trick.
    #[inline]
    pub(super) fn gather_trick(&mut self) {
        self.hand_size -= std::mem::take(&mut self.highest.cards).len();
        (self.leader, self.turn) = (self.highest.seat, self.highest.seat);
    }

    #[inline]
    pub(super) fn is_down_to_last_cards(&self) -> bool {
        self.hand_size == 1
    }

    /// Ends the round, and gives its losers. The highest last card loses, and if several seats show it, they all do.
    #[inline]
    pub(super) fn score(&mut self, last_cards: [Cards; MOST_SEATS], final_winner: Seat) -> Seats {
        self.last_cards = Some(last_cards.map(Cards::highest_rank));
        let highest = last_cards.into_iter().sum::<Cards>().highest_rank();
        let losers: Seats = (0..MOST_SEATS).filter(|&seat| last_cards[seat] == Cards::one(highest)).collect();
        for loser in losers.iter() {
            self.keep(loser, highest);
        }

        if self.minus_points().iter().any(|&points| points >= LOSING_POINTS) {
            self.over = true;
            self.hand_size = 0;
        } else {
            self.round = self.round.saturating_add(1);
            self.start_round(self.next_leader(losers, final_winner));
        }
        losers
    }

    /// A loser keeps its last card, whose rank is added to its minus points.
    #[inline]
    fn keep(&mut self, loser: Seat, rank: Rank) {
        self.kept[loser] += Cards::one(rank);
        self.minus_points[loser] += rank;
    }

    /// The seat after the last loser, counting round the table from the winner of the final trick.
    #[inline]
    fn next_leader(&self, losers: Seats, final_winner: Seat) -> Seat {
        let last_loser = losers.iter().max_by_key(|&loser| self.places_after(final_winner, loser));
        self.after(last_loser.unwrap_or(final_winner))
    }

    #[inline]
    pub fn after(&self, seat: Seat) -> Seat {
        select_unpredictable(seat + 1 == self.seats, 0, seat + 1)
    }

    /// How many places `seat` sits after `first`.
    #[inline]
    pub fn places_after(&self, first: Seat, seat: Seat) -> usize {
        select_unpredictable(seat >= first, seat, seat + self.seats) - first
    }

    pub fn seats(&self) -> usize {
        self.seats
    }

    /// Counted from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn is_over(&self) -> bool {
        self.over
    }

    pub fn kept(&self) -> &[Cards] {
        &self.kept[..self.seats]
    }

    pub fn minus_points(&self) -> &[u8] {
        &self.minus_points[..self.seats]
    }

    /// By seat, from the round last scored; none in the first round.
    pub fn last_cards(&self) -> &[Rank] {
        self.last_cards.as_ref().map_or(&[], |cards| &cards[..self.seats])
    }

    /// Kept cards never return to the deck.
    pub fn deck(&self) -> Cards {
        Cards::FULL_DECK - self.kept.into_iter().sum()
    }

    /// What is in a hand or was not dealt.
    pub fn face_down(&self) -> Cards {
        self.deck() - self.played
    }

    pub(super) fn first_leader(&self) -> Seat {
        self.first_leader
    }

    pub(super) fn plays(&self) -> &[Cards] {
        &self.plays[..self.play_count]
    }

    pub fn leader(&self) -> Seat {
        self.leader
    }

    pub fn turn(&self) -> Seat {
        self.turn
    }

    /// The seat with the trick's highest play so far.
    pub fn winner(&self) -> Seat {
        self.highest.seat
    }

    /// The trick's highest play so far; no cards before the lead.
    pub fn to_match(&self) -> Cards {
        self.highest.cards
    }

    pub fn hand_count(&self, seat: Seat) -> usize {
        let has_played = self.places_after(self.leader, seat) < self.places_after(self.leader, self.turn);
        self.hand_size - if has_played { self.highest.cards.len() } else { 0 }
    }

    /// A discard is the lowest cards of a hand, so nothing lower is left in it.
    pub fn lowest_possible(&self, seat: Seat) -> Rank {
        self.discarded[seat].highest_rank()
    }
}

/// All else follows from these.
impl PartialEq for PublicState {
    fn eq(&self, other: &Self) -> bool {
        (self.round, self.kept(), self.last_cards(), self.first_leader, self.plays())
            == (other.round, other.kept(), other.last_cards(), other.first_leader, other.plays())
    }
}
