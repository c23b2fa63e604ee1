//! A view as cards on a table, so that the terminal and the browser can draw a game that they have never heard of.
//!
//! ```
//! use cardhall::game::{Face, Layout};
//!
//! enum Action {
//!     Play(u8),
//! }
//!
//! let mut layout = Layout::new();
//! layout.pile(None, "Deck").hidden(40);
//! layout.hand(0, "Hand").cards([7, 9].map(|rank| Face::new(rank).suit("♥").action(Action::Play(rank))));
//! layout.hand(1, "Hand").hidden(2);
//! layout.counter(1, "Score", 12);
//! ```

use std::fmt::Display;

use super::{Game, Seat, words::Reader};

/// How a game lies on the table. It is made from a view, never from a position, so it cannot give away a card.
pub trait Arrange: Game {
    /// The table as the reader sees it. A game without [`Words`](crate::game::Words) writes its labels in place.
    fn layout(view: &Self::View, reader: &Reader) -> Layout<Self::Action>;
}

/// Zones of cards, and counters. Each belongs to a seat, or with `None` to the middle of the table, and they are
/// drawn in the order in which they were added. `A` is the game's action.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout<A> {
    pub(crate) zones: Vec<Zone<A>>,
    pub(crate) counters: Vec<Counter>,
}

impl<A> Default for Layout<A> {
    fn default() -> Self {
        Self { zones: Vec::new(), counters: Vec::new() }
    }
}

impl<A> Layout<A> {
    /// An empty table.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a zone of cards that are held in a hand.
    pub fn hand(&mut self, owner: impl Into<Option<Seat>>, label: impl Display) -> &mut Zone<A> {
        self.zone(owner.into(), label.to_string(), Shape::Hand)
    }

    /// Adds a zone of cards that lie side by side.
    pub fn row(&mut self, owner: impl Into<Option<Seat>>, label: impl Display) -> &mut Zone<A> {
        self.zone(owner.into(), label.to_string(), Shape::Row)
    }

    /// Adds a zone of cards that are stacked, with the last on top.
    pub fn pile(&mut self, owner: impl Into<Option<Seat>>, label: impl Display) -> &mut Zone<A> {
        self.zone(owner.into(), label.to_string(), Shape::Pile)
    }

    /// Adds a number or a word with its label, such as a score.
    pub fn counter(&mut self, owner: impl Into<Option<Seat>>, label: impl Display, value: impl Display) -> &mut Self {
        self.counters.push(Counter { owner: owner.into(), label: label.to_string(), value: value.to_string() });
        self
    }

    fn zone(&mut self, owner: Option<Seat>, label: String, shape: Shape) -> &mut Zone<A> {
        let at = self.zones.len();
        self.zones.push(Zone { owner, label, shape, faces: Vec::new(), hidden: 0 });
        &mut self.zones[at]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Counter {
    pub owner: Option<Seat>,
    pub label: String,
    pub value: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Row,
    Hand,
    Pile,
}

/// A place for cards, which [`Layout::hand`], [`Layout::row`] or [`Layout::pile`] has added.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone<A> {
    pub(crate) owner: Option<Seat>,
    pub(crate) label: String,
    pub(crate) shape: Shape,
    pub(crate) faces: Vec<Face<A>>,
    pub(crate) hidden: usize,
}

impl<A> Zone<A> {
    /// Adds a card.
    pub fn card(&mut self, face: Face<A>) -> &mut Self {
        self.cards([face])
    }

    /// Adds cards, in order.
    pub fn cards(&mut self, faces: impl IntoIterator<Item = Face<A>>) -> &mut Self {
        self.faces.extend(faces);
        self
    }

    /// Adds that many face-down cards, which the reader cannot tell apart.
    pub fn hidden(&mut self, count: usize) -> &mut Self {
        self.hidden = self.hidden.saturating_add(count);
        self
    }
}

/// One card as it is drawn, with the actions that it stands for.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Face<A> {
    pub(crate) name: String,
    pub(crate) suit: String,
    pub(crate) colour: Colour,
    pub(crate) caption: String,
    pub(crate) is_highlighted: bool,
    pub(crate) actions: Vec<A>,
}

impl<A> Face<A> {
    /// A card that shows a rank or a short name, such as "Q" or "Guard".
    pub fn new(name: impl Display) -> Self {
        Self {
            name: name.to_string(),
            suit: String::new(),
            colour: Colour::Black,
            caption: String::new(),
            is_highlighted: false,
            actions: Vec::new(),
        }
    }

    /// A face-down card that has a place of its own, and so can have a caption or be chosen.
    pub fn down() -> Self {
        Self::new("")
    }

    /// Gives it a symbol beside its name. "♥" and "♦" also make it red.
    pub fn suit(self, suit: impl Display) -> Self {
        let suit = suit.to_string();
        Self { colour: if suit == "♥" || suit == "♦" { Colour::Red } else { self.colour }, suit, ..self }
    }

    /// Sets the colour of its name and suit.
    pub fn colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    /// Puts a few words under it, such as who played it.
    pub fn caption(self, caption: impl Display) -> Self {
        Self { caption: caption.to_string(), ..self }
    }

    /// Draws attention to it, as to the card that is winning a trick.
    pub fn highlighted(self, is_highlighted: bool) -> Self {
        Self { is_highlighted, ..self }
    }

    /// Makes it stand for an action. It can be chosen only while that action is legal, so there is no need to check.
    pub fn action(self, action: A) -> Self {
        self.actions([action])
    }

    /// Makes it stand for several actions. A player who chooses it is asked which of the legal ones they mean.
    pub fn actions(mut self, actions: impl IntoIterator<Item = A>) -> Self {
        self.actions.extend(actions);
        self
    }
}

/// The colour of what is printed on a card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Colour {
    /// As clubs and spades are.
    #[default]
    Black,
    /// As hearts and diamonds are.
    Red,
    /// Green.
    Green,
    /// Blue.
    Blue,
    /// Yellow, dark enough to be read on white.
    Yellow,
    /// Purple.
    Purple,
}
