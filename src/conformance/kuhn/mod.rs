//! Kuhn poker, the worked game of `docs/adding-a-game.md`.
//!
//! Three cards, one dealt to each of two seats. Seat 0 checks or bets; after a check, so does seat 1. A bet is
//! called or folded to. A seat that folds loses; otherwise both cards are shown and the higher wins.

mod audit;
mod features;

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;
use rand::seq::SliceRandom;

use crate::engine::{Audience, Dealer, Game, Illegal, Infer, Outcome, Rng, Seat, Seats, Seed, Setup, Sink, Viewer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Card {
    Jack,
    Queen,
    King,
}

const DECK: [Card; 3] = [Card::Jack, Card::Queen, Card::King];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Check,
    Bet,
    Call,
    Fold,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// Only that seat is told the card.
    Dealt {
        seat: Seat,
        card: Option<Card>,
    },
    Acted {
        seat: Seat,
        action: Action,
    },
    Shown {
        cards: [Card; 2],
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// By seat; `None` where the viewer may not know.
    cards: [Option<Card>; 2],
    actions: ArrayVec<Action, 3>,
}

#[derive(Clone)]
pub struct Kuhn {
    /// Seat 0's, seat 1's, and the one that stays in the deck.
    cards: [Card; 3],
    actions: ArrayVec<Action, 3>,
}

impl Kuhn {
    fn choices(&self) -> &'static [Action] {
        match self.actions[..] {
            [] | [Action::Check] => &[Action::Check, Action::Bet],
            [.., Action::Bet] => &[Action::Call, Action::Fold],
            _ => &[],
        }
    }

    fn is_showdown(&self) -> bool {
        matches!(self.actions[..], [Action::Check, Action::Check] | [.., Action::Call])
    }

    fn may_see(&self, viewer: Viewer, seat: Seat) -> bool {
        viewer.is(seat) || self.is_showdown()
    }
}

impl Game for Kuhn {
    const NAME: &'static str = "kuhn";
    const SEATS: RangeInclusive<usize> = 2..=2;
    const USUAL_SEATS: usize = 2;
    const RULES_VERSION: u32 = 1;

    type Action = Action;
    type View = View;
    type Event = Event;

    fn deal(_: &Setup, seed: &Seed, events: &mut impl Sink<Event>) -> Self {
        let mut cards = DECK;
        Dealer::new(seed).shuffle(&mut cards);
        for seat in [0, 1] {
            events.tell(Audience::Only(seat), || Event::Dealt { seat, card: Some(cards[seat]) });
            events.tell(Audience::AllBut(seat), || Event::Dealt { seat, card: None });
        }
        Self { cards, actions: ArrayVec::new() }
    }

    fn seat_count(&self) -> usize {
        2
    }

    fn to_act(&self) -> Seats {
        if self.choices().is_empty() { Seats::NONE } else { Seats::only(self.actions.len() % 2) }
    }

    fn legal_actions(&self, _: Seat, out: &mut Vec<Action>) {
        out.clear();
        out.extend(self.choices());
    }

    fn check(&self, _: Seat, action: Action) -> Result<Action, Illegal> {
        match action {
            _ if self.choices().contains(&action) => Ok(action),
            Action::Check | Action::Bet => Err(Illegal::new("against a bet you may call or fold")),
            Action::Call | Action::Fold => Err(Illegal::new("nobody has bet; you may check or bet")),
        }
    }

    fn apply(&mut self, seat: Seat, action: Action, events: &mut impl Sink<Event>) {
        self.actions.push(action);
        events.announce(|| Event::Acted { seat, action });
        if self.is_showdown() {
            events.announce(|| Event::Shown { cards: [self.cards[0], self.cards[1]] });
        }
    }

    fn view(&self, viewer: Viewer) -> View {
        let cards = [0, 1].map(|seat| self.may_see(viewer, seat).then_some(self.cards[seat]));
        View { cards, actions: self.actions.clone() }
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.actions.last() == Some(&Action::Fold) {
            return Some(Outcome::won_by(self.actions.len() % 2));
        }
        self.is_showdown().then(|| Outcome::won_by(if self.cards[0] > self.cards[1] { 0 } else { 1 }))
    }
}

impl Infer for Kuhn {
    type Prior = ();
    type Belief = View;

    fn belief(view: &View, _: &()) -> Result<View, Illegal> {
        if view.cards[0].is_some() && view.cards[0] == view.cards[1] {
            return Err(Illegal::new("both seats hold the same card"));
        }
        let mut game = Self { cards: DECK, actions: ArrayVec::new() };
        for (turn, &action) in view.actions.iter().enumerate() {
            game.actions.push(game.check(turn % 2, action)?);
        }
        Ok(view.clone())
    }

    fn sample(view: &View, rng: &mut Rng) -> Self {
        let mut unseen: ArrayVec<Card, 3> =
            DECK.into_iter().filter(|&card| !view.cards.contains(&Some(card))).collect();
        unseen.shuffle(rng);
        let cards = [view.cards[0], view.cards[1], None].map(|seen| seen.or_else(|| unseen.pop()).unwrap());
        Self { cards, actions: view.actions.clone() }
    }
}

#[test]
fn the_page_on_adding_a_game_quotes_this_code() {
    let unindented = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let code = unindented(concat!(include_str!("mod.rs"), include_str!("audit.rs")));
    let page = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/adding-a-game.md"));
    let quotes: Vec<_> = page.split("```rust").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(!quotes.is_empty());
    for quote in quotes {
        assert!(code.contains(unindented(quote).trim()), "the page's code is out of date:{quote}");
    }
}
