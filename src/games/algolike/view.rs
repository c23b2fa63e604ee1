use std::array;

use arrayvec::ArrayVec;

use super::{Algolike, DECK, History, MAX_HAND, Numbers};
use crate::engine::{Game, Seat, Viewer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub viewer: Viewer,
    pub hands: [Hand; 2],
    /// Not counting the card drawn for this turn.
    pub deck_count: usize,
    /// The seat to act holds a drawn card.
    pub card_drawn: bool,
    /// That card, for the seat that drew it.
    pub drawn: Option<u8>,
    pub history: History,
}

/// Lowest first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hand(pub ArrayVec<Card, MAX_HAND>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card {
    /// Absent for another seat's face-down card.
    pub number: Option<u8>,
    pub face_up: bool,
    /// The wrong guesses made at it.
    pub missed: Numbers,
}

impl View {
    pub(super) fn of(game: &Algolike, viewer: Viewer) -> Self {
        let card = |seat, number| {
            let face_up = game.face_up.contains(number);
            let missed = game.missed[usize::from(number)];
            Card { number: (face_up || viewer.is(seat)).then_some(number), face_up, missed }
        };
        let card_drawn = game.drawn().is_some();
        Self {
            viewer,
            hands: array::from_fn(|seat| Hand(game.hands[seat].iter().map(|number| card(seat, number)).collect())),
            deck_count: DECK.saturating_sub(game.turn + usize::from(card_drawn)),
            card_drawn,
            drawn: game.drawn().filter(|_| game.to_act().first() == viewer.seat()),
            history: game.history.clone(),
        }
    }

    /// The turns played. Each has turned one card face up.
    pub fn turn(&self) -> usize {
        self.hands.iter().flat_map(|hand| &hand.0).filter(|card| card.face_up).count()
    }

    /// The seat that is to attack, unless the game is over.
    pub fn attacking_seat(&self) -> Seat {
        self.turn() % 2
    }

    /// The numbers that the viewer cannot see anywhere.
    pub fn unseen(&self) -> Numbers {
        Numbers::ALL - self.hands[0].seen() - self.hands[1].seen() - self.drawn.into_iter().collect()
    }
}

impl Hand {
    /// The numbers that the viewer can see.
    pub fn seen(&self) -> Numbers {
        self.0.iter().filter_map(|card| card.number).collect()
    }

    pub fn face_down_positions(&self) -> impl Iterator<Item = u8> {
        (0..).zip(&self.0).filter(|(_, card)| !card.face_up).map(|(position, _)| position)
    }

    /// The numbers that lie between the nearest face-up cards on either side of a position.
    pub fn between_face_up(&self, position: u8) -> Numbers {
        let face_up = |card: &Card| card.number.filter(|_| card.face_up);
        let (lower, higher) = self.0.split_at(position.into());
        lower.iter().rev().find_map(face_up).map_or(Numbers::ALL, Numbers::above)
            & higher.iter().find_map(face_up).map_or(Numbers::ALL, Numbers::below)
    }

    /// Visits every hand that this one may be, given the order, the cards seen and the wrong guesses, when its other
    /// cards come from `unseen`.
    pub fn for_each_filling(&self, unseen: Numbers, visit: &mut impl FnMut(Numbers)) {
        fn fill(cards: &[Card], unseen: Numbers, room: Numbers, hand: Numbers, visit: &mut impl FnMut(Numbers)) {
            let Some((card, higher)) = cards.split_first() else { return visit(hand) };
            let numbers = card.number.map_or(unseen, |number| Numbers::NONE.with(number));
            for number in ((numbers & room) - card.missed).iter() {
                fill(higher, unseen, Numbers::above(number), hand.with(number), visit);
            }
        }
        fill(&self.0, unseen, Numbers::ALL, Numbers::NONE, visit);
    }
}
