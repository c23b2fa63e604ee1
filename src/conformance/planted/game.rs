//! A small game into which one fault can be planted.
//!
//! Each seat is dealt one of four cards. Both throw 0 or 1 at the same time, and then seat 1 calls 0 or 1. The
//! cards, the throws and the call decide the winner, and only the winner is made known.

use std::ops::RangeInclusive;

use rand::{RngExt, seq::SliceRandom};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{LEAKED, fault::*, planted};
use crate::{
    conformance::Audit,
    engine::{
        Audience, Dealer, Features, Game, GameOption, Illegal, Infer, Outcome, Rng, Seat, Seats, Seed, Setup, Sink,
        Viewer,
    },
};

#[derive(Clone)]
pub struct Planted {
    seed: Seed,
    /// Seat 0's, seat 1's, and the deck.
    cards: [u8; 4],
    throws: [Option<u8>; 2],
    winner: Option<Seat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct View {
    viewer: Viewer,
    cards: [Option<u8>; 2],
    own_throw: Option<u8>,
    has_thrown: [bool; 2],
    winner: Option<Seat>,
    /// Where a leak goes.
    label: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Event {
    Dealt(Seat, u8),
    Acted { seat: Seat, detail: Option<u8> },
}

impl Planted {
    fn is_calling(&self) -> bool {
        !self.throws.contains(&None)
    }

    fn winner_after(&self, call: u8) -> Seat {
        usize::from(self.cards[0] + self.throws.iter().flatten().sum::<u8>() + call) % 2
    }
}

impl Game for Planted {
    const NAME: &'static str = "planted";
    const SEATS: RangeInclusive<usize> = 2..=2;
    const USUAL_SEATS: usize = 2;

    type Action = u8;
    type View = View;
    type Event = Event;

    fn options(_: usize) -> Vec<GameOption> {
        vec![GameOption::new("stake", 1..=1000, 5)]
    }

    fn deal(setup: &Setup, seed: &Seed, events: &mut impl Sink<Event>) -> Self {
        assert!(planted() != HIGHEST_OPTION_PANICS || setup.option("stake") < 1000, "too high a stake");
        let mut cards = [0, 1, 2, 3];
        Dealer::new(seed).shuffle(&mut cards);
        for seat in [0, 1] {
            let audience = match planted() {
                DEAL_TOLD_TO_ALL => Audience::All,
                DEAL_TOLD_TO_THE_OPPONENT => Audience::Only(1 - seat),
                _ => Audience::Only(seat),
            };
            events.tell(audience, || Event::Dealt(seat, cards[seat]));
        }
        Self { seed: *seed, cards, throws: [None; 2], winner: None }
    }

    fn seat_count(&self) -> usize {
        2
    }

    fn to_act(&self) -> Seats {
        match self.winner {
            Some(_) => Seats::NONE,
            None if self.is_calling() => Seats::only(1),
            None => (0..2).filter(|&seat| self.throws[seat].is_none()).fold(Seats::NONE, Seats::with),
        }
    }

    fn legal_actions(&self, seat: Seat, out: &mut Vec<u8>) {
        out.clear();
        out.extend(match planted() {
            LIST_ORDERED_BY_A_SECRET if self.cards[1 - seat] == 0 => &[1, 0][..],
            ILLEGAL_MOVE_LISTED => &[0, 1, 2],
            EMPTY_LIST if self.is_calling() => &[],
            _ => &[0, 1],
        });
    }

    fn check(&self, seat: Seat, action: u8) -> Result<u8, Illegal> {
        match (planted(), action) {
            (_, 0 | 1) | (ILLEGAL_MOVE_ACCEPTED, 2) => Ok(action),
            (ERROR_NAMES_A_CARD, _) => Err(Illegal(format!("that cannot beat a {}", self.cards[1 - seat]))),
            _ => Err(Illegal::new("choose 0 or 1")),
        }
    }

    fn apply(&mut self, seat: Seat, action: u8, events: &mut impl Sink<Event>) {
        let detail = match planted() {
            LOG_NAMES_A_CARD => Some(self.cards[seat]),
            CALL_NAMES_A_CARD if self.is_calling() => Some(self.cards[2]),
            THROW_ANNOUNCED => Some(action),
            _ => None,
        };
        events.announce(|| Event::Acted { seat, detail });
        if self.is_calling() {
            self.winner = (planted() != ENDLESS).then(|| self.winner_after(action));
        } else {
            self.throws[seat] = Some(action);
        }
        match planted() {
            PROMPT_SKIPPED_FOR_A_HAND if self.is_calling() && self.cards[1] == 0 => self.winner = Some(0),
            CARD_DUPLICATED => self.cards[3] = self.cards[2],
            STEP_ALLOCATES => drop(std::hint::black_box(vec![action])),
            _ => {}
        }
    }

    fn view(&self, viewer: Viewer) -> View {
        LEAKED.set(self.cards[2]);
        View {
            viewer,
            cards: [0, 1].map(|seat| viewer.is(seat).then_some(self.cards[seat])),
            own_throw: viewer.seat().and_then(|seat| self.throws[seat]),
            has_thrown: self.throws.map(|throw| throw.is_some()),
            winner: self.winner,
            label: match planted() {
                FACE_DOWN_CARD_HAS_AN_ID => 100 + self.cards[1],
                SEED_IN_THE_VIEW => self.seed.0[0],
                THROW_IN_THE_VIEW => self.throws[0].unwrap_or(0),
                _ => 0,
            },
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::won_by)
    }
}

impl Infer for Planted {
    type Prior = ();
    type Belief = View;

    fn belief(view: &View, _: &()) -> Result<View, Illegal> {
        let is_dealt = |seat: Seat| view.cards.get(seat).is_some_and(|card| card.is_some_and(|card| card < 4));
        let is_possible = view.viewer.seat().is_none_or(is_dealt) && view.own_throw.is_none_or(|throw| throw < 2);
        is_possible.then(|| view.clone()).ok_or_else(|| Illegal::new("no such card or throw"))
    }

    fn sample(view: &View, rng: &mut Rng) -> Self {
        if planted() == SAMPLE_TRUSTS_THE_VIEW {
            assert!(view.label == 0, "a label that no game gives");
        }
        let throws = view.has_thrown.map(|has_thrown| has_thrown.then_some(view.own_throw.unwrap_or(0)));
        let mut game = Self { seed: Seed::from_number(0), cards: [0, 1, 2, 3], throws, winner: view.winner };
        if let Some(seat) = view.viewer.seat().filter(|_| planted() != SAMPLE_FORGETS_THE_HAND) {
            game.cards.swap(seat, view.cards[seat].unwrap().into());
        }
        game.rearrange(view.viewer, rng)
    }
}

impl Features for Planted {
    const FEATURES_VERSION: u32 = 1;
    const FEATURE_COUNT: usize = 1;
    const ACTION_COUNT: usize = 3;

    fn features(&self, seat: Seat, out: &mut [u8]) {
        out[0] = self.cards[if planted() == FEATURE_SHOWS_THE_DECK { 2 } else { seat }];
    }

    fn action_id(&self, _: Seat, action: u8) -> usize {
        action.into()
    }
}

impl Audit for Planted {
    fn rearrange(&self, viewer: Viewer, rng: &mut Rng) -> Self {
        let mut twin = self.clone();
        if planted() == AUDIT_REARRANGES_NOTHING {
            return twin;
        }
        twin.seed = Seed::from_rng(rng);
        twin.cards.shuffle(rng);
        for seat in [0, 1] {
            if viewer.is(seat) {
                let own_card = twin.cards.iter().position(|&card| card == self.cards[seat]).unwrap();
                twin.cards.swap(seat, own_card);
            } else {
                twin.throws[seat] = self.throws[seat].map(|_| rng.random_range(0..2));
            }
        }
        twin
    }

    fn all_cards(&self) -> Vec<u32> {
        self.cards.map(u32::from).into()
    }

    fn any_action(&self, _: Seat, rng: &mut Rng) -> Option<u8> {
        Some(rng.random_range(0..4))
    }

    fn reveals_difference(&self, other: &Self, _: Seat, call: u8, _: Viewer) -> bool {
        planted() == AUDIT_EXCUSES_EVERYTHING
            || self.is_calling() && self.winner_after(call) != other.winner_after(call)
    }
}
