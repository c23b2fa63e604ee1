//! Filters and conditions in words.

use super::Writer;
use crate::{
    games::duel::cards::{
        CardType,
        ability::{Bounds, Condition, Filter, Tally, Zone},
        card::is_guard,
    },
    say,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantity {
    Number(u8),
    All,
    /// The singular with no number, as in "for each fighter".
    Each,
    /// The plural with no number.
    Some,
}

impl Writer<'_> {
    pub(super) fn condition(self, condition: &Condition) -> String {
        let tally = |Tally { filter, count }: &Tally| {
            let (cards, zone) = (|quantity| self.cards(filter, quantity), format!("{:?}", filter.zone));
            match (count.at_least, count.at_most) {
                (Some(1), None) => say!(self, "text-there-is", cards = cards(Quantity::Each), zone = zone),
                (_, Some(0)) => say!(self, "text-there-is-no", cards = cards(Quantity::Each), zone = zone),
                (Some(least), None) => say!(self, "text-there-are", cards = cards(Quantity::Some), least = least),
                _ => say!(self, "text-number-of", cards = cards(Quantity::Some), bounds = self.bounds(*count)),
            }
        };
        self.join(if condition.one_is_enough { "either" } else { "both" }, condition.tallies.iter().map(tally))
    }

    pub(super) fn cards(self, filter: &Filter, quantity: Quantity) -> String {
        let place = say!(self, "text-place", side = format!("{:?}", filter.side), zone = self.zone(filter.zone));
        let implied = (filter.zone == Zone::F).then_some(CardType::Fighter);
        let cards = self.kind(filter, implied, !matches!(quantity, Quantity::Number(1) | Quantity::Each), &place);
        match quantity {
            Quantity::Number(count) => {
                say!(self, "text-number", count = count, cards = cards, zone = format!("{:?}", filter.zone))
            }
            Quantity::All => say!(self, "text-all", cards = cards),
            Quantity::Each | Quantity::Some => cards,
        }
    }

    fn zone(self, zone: Zone) -> String {
        say!(self, "text-zone", zone = format!("{zone:?}"))
    }

    pub(super) fn kind(self, filter: &Filter, implied: Option<CardType>, is_plural: bool, place: &str) -> String {
        let kind = filter.card_type.or(implied).map_or("Card".to_owned(), |kind| format!("{kind:?}"));
        let noun = if is_plural { say!(self, "text-nouns", kind = kind) } else { say!(self, "text-noun", kind = kind) };
        let adjectives = [
            filter.other.then(|| say!(self, "text-other")),
            filter.spun.map(|spun| say!(self, "text-spun", spun = spun.to_string())),
            filter.element.map(|element| say!(self, "text-element", element = element.word())),
        ];
        let bounds = |bounds| (bounds != Bounds::default()).then(|| self.bounds(bounds));
        let skill = |skill: &String| match is_guard(skill) {
            true => say!(self, "text-with-guard"),
            false => say!(self, "text-skill", skill = skill),
        };
        let qualifiers = [
            filter.name.as_ref().map(|name| say!(self, "text-name", name = name)),
            filter.class.as_ref().map(|class| say!(self, "text-class", class = class)),
            filter.tag.as_ref().map(|tag| say!(self, "text-tag", tag = tag)),
            filter.skill.as_ref().map(skill),
            bounds(filter.power)
                .map(|bounds| say!(self, "text-with-power", bounds = bounds, printed = self.reads_printed_power)),
            bounds(filter.energy).map(|bounds| say!(self, "text-with-energy", bounds = bounds)),
        ];
        let parts = |(by, parts): (&str, &Vec<Filter>)| {
            let kinds = self.join(by, parts.iter().map(|part| self.kind(part, implied, true, "")));
            (!parts.is_empty()).then(|| say!(self, "text-parts", parts = kinds))
        };
        let parts = [("also-being", &filter.all_of), ("or", &filter.any_of)].into_iter().filter_map(parts);
        say!(
            self,
            "text-cards",
            adjectives = self.join("word", adjectives.into_iter().flatten()),
            noun = noun,
            place = place,
            qualifiers = self.join("qualifier", qualifiers.into_iter().flatten()),
            parts = self.join("word", parts),
        )
    }

    fn bounds(self, bounds: Bounds) -> String {
        match (bounds.at_least.unwrap_or(0), bounds.at_most) {
            (least, None) => say!(self, "text-at-least", least = least),
            (least, Some(most)) if least == most => most.to_string(),
            (0, Some(most)) => say!(self, "text-at-most", most = most),
            (least, Some(most)) => say!(self, "text-between", least = least, most = most),
        }
    }
}
