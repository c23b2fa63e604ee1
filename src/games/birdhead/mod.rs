//! BirdHead, by yamaimo: high cards take tricks, and the highest last card is punished. See `docs/rules/birdhead.md`.

#[cfg(test)]
mod audit;
mod belief;
mod bots;
mod cards;
mod deck;
mod features;
mod history;
pub mod plays;
mod public;
mod random_play;
#[cfg(feature = "server")]
pub mod terminal;
#[cfg(test)]
mod tests;
#[cfg(feature = "server")]
pub mod train;
mod wire;
pub mod words;

pub use belief::Belief;
pub use cards::{Cards, Rank};
use deck::Shuffler;
pub use history::{Play, Record, TrickRecord};
pub use public::{LOSING_POINTS, PublicState};

use crate::{
    engine::{Audience, Dealer, Game, Illegal, Infer, Outcome, Rng, Seat, Seats, Seed, Setup, Sink, Viewer},
    wire::{Definition, Kind},
};

/// The public table, and the secrets beside it.
#[derive(Clone, Debug)]
pub struct Birdhead {
    table: PublicState,
    hands: Hands,
    shuffler: Shuffler,
}

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub viewer: Viewer,
    /// None for a spectator.
    pub hand: Cards,
    pub table: PublicState,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    RoundStarted { round: u32, leader: Seat, hand_count: usize },
    HandDealt { seat: Seat, cards: Cards },
    Played(Play),
    TrickWon { seat: Seat, cards: Cards },
    RoundScored { round: u32, last_cards: BySeat<Rank>, losers: Seats, minus_points: BySeat<u8> },
}

/// The features and the weights of `sarsa` have room for exactly this many.
pub const MOST_SEATS: usize = 4;

type Hands = [Cards; MOST_SEATS];
pub type BySeat<T> = arrayvec::ArrayVec<T, MOST_SEATS>;

pub fn kind() -> Kind {
    Definition::<Birdhead>::new()
        .roster(bots::roster())
        .stand_in("greedy")
        .finisher("greedy")
        .infer(())
        .features()
        .into_kind_with(words::BirdheadWording)
}

impl Birdhead {
    pub fn table(&self) -> &PublicState {
        &self.table
    }

    pub fn hand(&self, seat: Seat) -> Cards {
        self.hands[seat]
    }

    /// The same table with other hands, which have as many of its face-down cards as before.
    pub fn with_hands(&self, hands: Hands) -> Self {
        Self { hands, ..self.clone() }
    }

    fn deal_hands(&mut self, events: &mut impl Sink<Event>) {
        let table = &self.table;
        let (round, leader, hand_count) = (table.round(), table.turn(), table.hand_count(table.turn()));
        self.shuffler.deal(table.deck(), hand_count, &mut self.hands[..table.seats()]);
        events.announce(|| Event::RoundStarted { round, leader, hand_count });
        for seat in 0..table.seats() {
            events.tell(Audience::Only(seat), || Event::HandDealt { seat, cards: self.hands[seat] });
        }
    }

    #[inline(never)]
    fn finish_round(&mut self, final_winner: Seat, events: &mut impl Sink<Event>) {
        let hands = std::mem::take(&mut self.hands);
        let round = self.table.round();
        let losers = self.table.score(hands, final_winner);
        let table = &self.table;
        events.announce(|| Event::RoundScored {
            round,
            last_cards: table.last_cards().iter().copied().collect(),
            losers,
            minus_points: table.minus_points().iter().copied().collect(),
        });
        if !table.is_over() {
            self.deal_hands(events);
        }
    }
}

impl Game for Birdhead {
    const NAME: &'static str = "birdhead";
    const SEATS: std::ops::RangeInclusive<usize> = 2..=MOST_SEATS;
    const USUAL_SEATS: usize = 4;
    const RULES_VERSION: u32 = 1;

    type Action = Cards;
    type View = View;
    type Event = Event;

    fn deal(setup: &Setup, seed: &Seed, events: &mut impl Sink<Event>) -> Self {
        let seats = setup.seats();
        let mut dealer = Dealer::new(seed);
        let table = PublicState::new(seats, dealer.pick(seats));
        let mut game = Self { table, hands: Default::default(), shuffler: Shuffler::Seeded(dealer) };
        game.deal_hands(events);
        game
    }

    fn seat_count(&self) -> usize {
        self.table.seats()
    }

    #[inline]
    fn to_act(&self) -> Seats {
        if self.table.is_over() { Seats::NONE } else { Seats::only(self.table.turn()) }
    }

    fn legal_actions(&self, seat: Seat, out: &mut Vec<Cards>) {
        plays::list(self.hands[seat], self.table.to_match(), out);
    }

    fn check(&self, seat: Seat, cards: Cards) -> Result<Cards, Illegal> {
        plays::check(self.hands[seat], self.table.to_match(), cards).map(|()| cards)
    }

    #[inline(always)]
    fn apply(&mut self, seat: Seat, cards: Cards, events: &mut impl Sink<Event>) {
        self.hands[seat] -= cards;
        let play = self.table.lay(cards);
        events.announce(|| Event::Played(play));
        if self.table.is_trick_complete() {
            events.announce(|| Event::TrickWon { seat: self.table.winner(), cards: self.table.to_match() });
            self.table.gather_trick();
            if self.table.is_down_to_last_cards() {
                self.finish_round(self.table.winner(), events);
            }
        }
    }

    fn view(&self, viewer: Viewer) -> View {
        let hand = viewer.seat().map_or(Cards::NONE, |seat| self.hands[seat]);
        View { viewer, hand, table: self.table.clone() }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.table.is_over().then(|| Outcome::lowest_first(self.table.minus_points()))
    }

    #[inline(always)]
    fn random_action(&self, seat: Seat, rng: &mut Rng, scratch: &mut Vec<Cards>) -> Cards {
        random_play::pick(self.hands[seat], self.table.to_match(), rng, scratch)
    }
}

impl Infer for Birdhead {
    type Prior = ();
    type Belief = Belief;

    fn belief(view: &View, (): &()) -> Result<Belief, Illegal> {
        Belief::new(view)
    }

    #[inline(always)]
    fn sample(belief: &Belief, rng: &mut Rng) -> Self {
        belief.sample(rng)
    }
}
