//! Which cards an ability means: filters and conditions.

use super::{CardType, Element};

/// One [`Tally`], or `{"and": [TALLY, TALLY]}` or `{"or": [TALLY, TALLY]}` with no other key.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    pub tallies: Vec<Tally>,
    /// They are joined by `or`.
    pub one_is_enough: bool,
}

/// A filter's keys with `at_least`, `at_most` or both: `{"zone": "x", "at_least": 3}`.
///
/// It holds if the number of matching cards is within the bounds; with neither, `at_least` is 1. `side` defaults to
/// `own`. In a zone that hides cards, the filter may have only `side` and `zone`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tally {
    pub filter: Filter,
    pub count: Bounds,
}

impl From<Tally> for Condition {
    fn from(tally: Tally) -> Self {
        Self { tallies: vec![tally], one_is_enough: false }
    }
}

/// Which cards are meant. A card matches if it meets every key that is present.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Filter {
    /// `any` by default, unless stated otherwise where the filter is used.
    pub side: Side,
    /// `f` by default.
    pub zone: Zone,
    /// `type`: `fighter`, `tactics` or `first_energy`, or any spelling of `card_type`.
    pub card_type: Option<CardType>,
    /// The card's own element: FENE matches only FENE.
    pub element: Option<Element>,
    /// One of the card's `tags`.
    pub tag: Option<String>,
    pub class: Option<String>,
    /// The card's `name` or `name_en`.
    pub name: Option<String>,
    /// One of the card's printed `skills`. `guard` and `ガード` are one skill.
    pub skill: Option<String>,
    /// Valid only in the zones `f` and `s`.
    pub spun: Option<bool>,
    /// Current power; in a standing ability and in `for_each`, printed power.
    pub power: Bounds,
    pub energy: Bounds,
    /// `"other": true` leaves out the card that has the ability.
    pub other: bool,
    /// `"and": [PART, PART]`: it matches each. A part is a filter without `side`, `zone`, `and` and `or`.
    pub all_of: Vec<Filter>,
    /// `"or": [PART, PART]`: it matches one at least.
    pub any_of: Vec<Filter>,
}

impl Filter {
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        self.all_of.iter().chain(&self.any_of)
    }

    /// Whether it asks for more than a side and a zone.
    pub fn looks_at_faces(&self) -> bool {
        *self != Self { side: self.side, zone: self.zone, ..Self::default() }
    }
}

/// `own`, `opponent` or `any`, as the ability's owner sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Side {
    Own,
    Opponent,
    #[default]
    Any,
}

/// `graveyard`, `x`, `s`, `f`, `hand` or `deck`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Zone {
    Graveyard,
    X,
    S,
    #[default]
    F,
    Hand,
    Deck,
}

impl Zone {
    /// An ability can count such a zone's cards, but cannot ask what they are.
    pub fn hides_cards(self) -> bool {
        matches!(self, Self::Hand | Self::Deck | Self::X)
    }
}

/// `{"at_least": 2, "at_most": 4}` with either or both, or a bare number for exactly that. Invalid if `at_least` is
/// above `at_most`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub at_least: Option<u32>,
    pub at_most: Option<u32>,
}

impl Bounds {
    pub fn contains(self, value: u32) -> bool {
        self.at_least.is_none_or(|least| value >= least) && self.at_most.is_none_or(|most| value <= most)
    }
}
