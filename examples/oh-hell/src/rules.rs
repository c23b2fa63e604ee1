//! The rules, as `rules.md` gives them.

use std::{array, ops::RangeInclusive};

use cardhall::game::{
    Audience, Dealer, Game, GameOption, MAX_SEATS, Outcome, Rng, Seat, Seats, Seed, Setup, Sink, Viewer, rand::RngExt,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::cards::{Card, Cards};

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
    /// By seat.
    pub hands: [Cards; MAX_SEATS],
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
        let (trumps, led) = (self.trump.suit, trick.first()?.1.suit);
        let strength =
            |card: Card| u32::from_be_bytes([0, (card.suit == trumps).into(), (card.suit == led).into(), card.rank]);
        trick.iter().max_by_key(|&&(_, card)| strength(card)).map(|&(seat, _)| seat)
    }

    /// The dealer, who bids last, may not make the bids add up to the tricks.
    pub fn forbidden_bid(&self) -> Option<u8> {
        (self.bids.len() == self.seats() - 1).then(|| self.tricks.checked_sub(self.bids.iter().sum()))?
    }

    pub fn score(&self, seat: Seat) -> u8 {
        self.taken[seat] + if self.taken[seat] == self.bids[seat] { EXACT_BID_BONUS } else { 0 }
    }
}

impl OhHell {
    /// The game before the first bid. The hands are by seat, and equally large.
    pub fn dealt(hands: &[Cards], trump: Card) -> Self {
        let (tricks, taken) = (hands[0].count() as u8, vec![0; hands.len()]);
        let hands = array::from_fn(|seat| hands.get(seat).copied().unwrap_or_default());
        Self { table: PublicState { tricks, trump, turn: 0, bids: Vec::new(), taken, plays: Vec::new() }, hands }
    }

    /// A seat must follow suit if it can.
    fn playable(&self, seat: Seat) -> Cards {
        let hand = self.hands[seat];
        let following = self.table.trick().first().map_or(hand, |(_, led)| hand.of_suit(led.suit));
        if following.is_empty() { hand } else { following }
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
        let mut cards = Vec::from_iter(Cards::DECK.iter());
        Dealer::new(seed).shuffle(&mut cards);
        let hands = cards[1..].chunks(setup.option("tricks") as usize).take(setup.seats());
        let hands: Vec<Cards> = hands.map(|hand| hand.iter().copied().collect()).collect();
        for (seat, hand) in hands.iter().enumerate() {
            events.tell(Audience::Only(seat), || Event::Dealt { seat, hand: hand.iter().collect() });
        }
        events.announce(|| Event::Turned { trump: cards[0] });
        Self::dealt(&hands, cards[0])
    }

    fn seat_count(&self) -> usize {
        self.table.seats()
    }

    fn to_act(&self) -> Seats {
        if self.table.is_over() { Seats::NONE } else { Seats::only(self.table.turn) }
    }

    fn legal_actions(&self, seat: Seat, out: &mut Vec<Action>) {
        if self.table.is_bidding() {
            out.extend((0..self.table.tricks + 1).map(Action::Bid));
            if let Some(forbidden) = self.table.forbidden_bid() {
                out.remove(forbidden.into());
            }
        } else {
            out.extend(self.playable(seat).iter().map(Action::Play));
        }
    }

    #[inline]
    fn random_action(&self, seat: Seat, rng: &mut Rng, legal: &mut Vec<Action>) -> Action {
        if self.table.is_bidding() {
            legal.clear();
            self.legal_actions(seat, legal);
            return legal[rng.random_range(0..legal.len())];
        }
        let playable = self.playable(seat);
        Action::Play(playable.nth(rng.random_range(0..playable.count() as u32) as usize, self.hands[seat].count()))
    }

    #[inline(always)]
    fn apply(&mut self, seat: Seat, action: Action, events: &mut impl Sink<Event>) {
        let (seats, table) = (self.table.seats(), &mut self.table);
        table.turn = (seat + 1) % seats;
        let card = match action {
            Action::Play(card) => card,
            Action::Bid(bid) => {
                table.bids.push(bid);
                table.plays.reserve(seats * usize::from(table.tricks));
                return events.announce(|| Event::Bid { seat, bid });
            }
        };
        self.hands[seat] = self.hands[seat].without(card.into());
        table.plays.push((seat, card));
        events.announce(|| Event::Played { seat, card });
        if table.trick().is_empty()
            && let Some(taker) = table.taker(&table.plays[table.plays.len() - seats..])
        {
            table.taken[taker] += 1;
            table.turn = taker;
            events.announce(|| Event::Took { seat: taker });
        }
        if table.is_over() {
            for (seat, (&bid, &taken)) in table.bids.iter().zip(&table.taken).enumerate() {
                events.announce(|| Event::Scored { seat, bid, taken, score: table.score(seat) });
            }
        }
    }

    fn view(&self, viewer: Viewer) -> View {
        let hand = viewer.seat().map(|seat| self.hands[seat].iter().collect()).unwrap_or_default();
        View { seat: viewer.seat(), hand, table: self.table.clone() }
    }

    fn outcome(&self) -> Option<Outcome> {
        let scores = || (0..self.table.seats()).map(|seat| self.table.score(seat)).collect::<Vec<_>>();
        self.table.is_over().then(|| Outcome::highest_first(&scores()))
    }
}
