//! Between stored selections and the rules' filters and conditions.

use super::{
    format::{self, Cards, Selection},
    shapes::{List, WordOr},
};
use crate::games::duel::cards::ability::{Bounds, Condition, Filter, Side, Tally, Zone};

/// The side and the zone that a selection leaves out, by where it stands.
type Usual = (Side, Zone);
pub const IN_CONDITION: Usual = (Side::Own, Zone::F);
pub const IN_TARGET: Usual = (Side::Any, Zone::F);
pub const IN_RECOVER: Usual = (Side::Own, Zone::Graveyard);
pub const IN_SEARCH: Usual = (Side::Own, Zone::Deck);
const IN_PART: Usual = IN_TARGET;

/// A stored filter, at any depth.
pub trait Stored: Default + PartialEq {
    fn of(filter: &Filter, usual: Usual) -> Self;

    fn filter(self, usual: Usual) -> Filter;
}

/// Deeper than any filter may go.
impl Stored for () {
    fn of(_: &Filter, _: Usual) {}

    fn filter(self, _: Usual) -> Filter {
        Filter::default()
    }
}

impl<Part: Stored> Stored for Selection<Part> {
    fn of(filter: &Filter, (side, zone): Usual) -> Self {
        let bounds = |Bounds { at_least, at_most }| format::Bounds { at_least, at_most };
        let parts = |parts: &[Filter]| List(parts.iter().map(|part| Part::of(part, IN_PART)).collect());
        Self {
            side: unless(side, filter.side),
            zone: unless(zone, filter.zone),
            card_type: filter.card_type.map(Into::into),
            element: filter.element.map(Into::into),
            tag: filter.tag.clone(),
            class: filter.class.clone(),
            name: filter.name.clone(),
            skill: filter.skill.clone(),
            spun: filter.spun,
            power: bounds(filter.power),
            energy: bounds(filter.energy),
            other: filter.other,
            and: parts(&filter.all_of),
            or: parts(&filter.any_of),
            ..Self::default()
        }
    }

    fn filter(self, (side, zone): Usual) -> Filter {
        let bounds = |format::Bounds { at_least, at_most }| Bounds { at_least, at_most };
        let parts = |parts: Vec<Part>| parts.into_iter().map(|part| part.filter(IN_PART)).collect();
        Filter {
            side: self.side.map_or(side, Into::into),
            zone: self.zone.map_or(zone, Into::into),
            card_type: self.card_type.map(Into::into),
            element: self.element.map(Into::into),
            tag: self.tag,
            class: self.class,
            name: self.name,
            skill: self.skill,
            spun: self.spun,
            power: bounds(self.power),
            energy: bounds(self.energy),
            other: self.other,
            all_of: parts(self.and.0),
            any_of: parts(self.or.0),
        }
    }
}

impl Cards {
    pub fn counted(count: u8, filter: &Filter, usual: Usual) -> Self {
        Self { count: Some(WordOr::Other(count)), ..Self::of(filter, usual) }
    }

    pub fn number(&self) -> u8 {
        if let Some(WordOr::Other(count)) = self.count { count } else { 1 }
    }
}

impl<Part: Stored> From<&Tally> for Selection<Part> {
    fn from(Tally { filter, count }: &Tally) -> Self {
        Self { at_least: count.at_least, at_most: count.at_most, ..Self::of(filter, IN_CONDITION) }
    }
}

impl<Part: Stored> From<Selection<Part>> for Tally {
    fn from(cards: Selection<Part>) -> Self {
        Self { count: Bounds { at_least: cards.at_least, at_most: cards.at_most }, filter: cards.filter(IN_CONDITION) }
    }
}

impl From<&Condition> for Selection<Cards> {
    fn from(condition: &Condition) -> Self {
        match &condition.tallies[..] {
            [only] => only.into(),
            several if condition.one_is_enough => Self { or: List::of(several), ..Self::default() },
            several => Self { and: List::of(several), ..Self::default() },
        }
    }
}

/// A tally is stored with its bounds, so `and` or `or` without them joins tallies.
impl From<Selection<Cards>> for Condition {
    fn from(stored: Selection<Cards>) -> Self {
        match (stored.at_least.or(stored.at_most), stored.and.0.len(), stored.or.0.len()) {
            (None, 1.., _) => Self { tallies: stored.and.into_vec(), one_is_enough: false },
            (None, _, 1..) => Self { tallies: stored.or.into_vec(), one_is_enough: true },
            _ => Tally::from(stored).into(),
        }
    }
}

pub fn unless<T: PartialEq + Into<Word>, Word>(usual: T, value: T) -> Option<Word> {
    (value != usual).then(|| value.into())
}
