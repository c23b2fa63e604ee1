//! The rules, as `rules.md` gives them.

use std::ops::RangeInclusive;

use cardhall::game::{Audience, Dealer, Game, GameOption, Outcome, Seat, Seats, Seed, Setup, Sink, Viewer};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::cards::{Card, deck};

const EXACT_BID_BONUS: u8 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Bid(u8),
    Play(Card),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Dealt { seat: Seat, hand: Vec<Card> },
    Turned { trump: Card },
    Bid { seat: Seat, bid: u8 },
    Played { seat: Seat, card: Card },
    Took { seat: Seat },
    Scored { seat: Seat, bid: u8, taken: u8, score: u8 },
}

/// All that is public.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PublicState {
    pub tricks: u8,
    /// The card that was turned up. Its suit is trumps.
    pub trump: Card,
    /// The seat that bids or plays next.
    pub turn: Seat,
    /// By seat, as far as they have been made.
    pub bids: Vec<u8>,
    /// By seat: the tricks taken.
    pub taken: Vec<u8>,
    /// Every card played, in order, after its seat.
    pub plays: Vec<(Seat, Card)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct View {
    /// `null` for a spectator, who has no hand.
    pub seat: Option<Seat>,
    pub hand: Vec<Card>,
    pub table: PublicState,
}

#[derive(Clone, Debug)]
pub struct OhHell {
    pub table: PublicState,
    pub hands: Vec<Vec<Card>>,
}

impl PublicState {
    pub fn seats(&self) -> usize {
        self.taken.len()
    }

    pub fn is_bidding(&self) -> bool {
        self.bids.len() < self.seats()
    }

    pub fn is_over(&self) -> bool {
        self.plays.len() == self.seats() * usize::from(self.tricks)
    }

    /// The plays of the trick that is under way.
    pub fn trick(&self) -> &[(Seat, Card)] {
        &self.plays[self.plays.len() - self.plays.len() % self.seats()..]
    }

    /// The highest trump takes a trick, or without one the highest card of the suit led.
    pub fn taker(&self, trick: &[(Seat, Card)]) -> Option<Seat> {
        let strength = |card: Card| (card.suit == self.trump.suit, card.suit == trick[0].1.suit, card.rank);
        trick.iter().max_by_key(|&&(_, card)| strength(card)).map(|&(seat, _)| seat)
    }

    /// The dealer, who bids last, may not make the bids add up to the tricks.
    pub fn forbidden_bid(&self) -> Option<u8> {
        self.tricks.checked_sub(self.bids.iter().sum()).filter(|_| self.bids.len() == self.seats() - 1)
    }

    pub fn score(&self, seat: Seat) -> u8 {
        self.taken[seat] + if self.taken[seat] == self.bids[seat] { EXACT_BID_BONUS } else { 0 }
    }
}

impl OhHell {
    /// The game before the first bid. The hands are by seat, and equally large.
    pub fn dealt(mut hands: Vec<Vec<Card>>, trump: Card) -> Self {
        hands.iter_mut().for_each(|hand| hand.sort_unstable());
        let (tricks, taken) = (hands[0].len() as u8, vec![0; hands.len()]);
        Self { table: PublicState { tricks, trump, turn: 0, bids: Vec::new(), taken, plays: Vec::new() }, hands }
    }
}

impl Game for OhHell {
    const NAME: &'static str = "oh-hell";
    const SEATS: RangeInclusive<usize> = 3..=7;
    const USUAL_SEATS: usize = 4;

    type Action = Action;
    type View = View;
    type Event = Event;

    fn options(seats: usize) -> Vec<GameOption> {
        let most = 51 / seats as i32;
        vec![GameOption::new("tricks", 1..=most, most.min(10))]
    }

    fn deal(setup: &Setup, seed: &Seed, events: &mut impl Sink<Event>) -> Self {
        let mut cards: Vec<Card> = deck().collect();
        Dealer::new(seed).shuffle(&mut cards);
        let hands = cards[1..].chunks(setup.option("tricks") as usize).take(setup.seats()).map(Vec::from);
        let game = Self::dealt(hands.collect(), cards[0]);
        for (seat, hand) in game.hands.iter().enumerate() {
            events.tell(Audience::Only(seat), || Event::Dealt { seat, hand: hand.clone() });
        }
        events.announce(|| Event::Turned { trump: cards[0] });
        game
    }

    fn seat_count(&self) -> usize {
        self.table.seats()
    }

    fn to_act(&self) -> Seats {
        if self.table.is_over() { Seats::NONE } else { Seats::only(self.table.turn) }
    }

    fn legal_actions(&self, seat: Seat, out: &mut Vec<Action>) {
        let (table, hand) = (&self.table, &self.hands[seat]);
        if table.is_bidding() {
            return out.extend((0..=table.tricks).filter(|&bid| Some(bid) != table.forbidden_bid()).map(Action::Bid));
        }
        // A seat must follow suit if it can.
        let led =
            table.trick().first().map(|(_, card)| card.suit).filter(|&led| hand.iter().any(|card| card.suit == led));
        out.extend(hand.iter().filter(|card| led.is_none_or(|led| card.suit == led)).copied().map(Action::Play));
    }

    fn apply(&mut self, seat: Seat, action: Action, events: &mut impl Sink<Event>) {
        let (seats, table) = (self.table.seats(), &mut self.table);
        table.turn = (seat + 1) % seats;
        let card = match action {
            Action::Play(card) => card,
            Action::Bid(bid) => {
                table.bids.push(bid);
                return events.announce(|| Event::Bid { seat, bid });
            }
        };
        self.hands[seat].retain(|&held| held != card);
        table.plays.push((seat, card));
        events.announce(|| Event::Played { seat, card });
        if table.trick().is_empty()
            && let Some(taker) = table.taker(&table.plays[table.plays.len() - seats..])
        {
            table.taken[taker] += 1;
            table.turn = taker;
            events.announce(|| Event::Took { seat: taker });
        }
        for seat in (0..seats).filter(|_| table.is_over()) {
            let (bid, taken) = (table.bids[seat], table.taken[seat]);
            events.announce(|| Event::Scored { seat, bid, taken, score: table.score(seat) });
        }
    }

    fn view(&self, viewer: Viewer) -> View {
        let hand = viewer.seat().map(|seat| self.hands[seat].clone()).unwrap_or_default();
        View { seat: viewer.seat(), hand, table: self.table.clone() }
    }

    fn outcome(&self) -> Option<Outcome> {
        let scores = || (0..self.table.seats()).map(|seat| self.table.score(seat)).collect::<Vec<_>>();
        self.table.is_over().then(|| Outcome::highest_first(&scores()))
    }
}
