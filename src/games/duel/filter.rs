//! Which cards an ability means: filters, conditions and candidates.
//!
//! Whether an ability begins, and whether it asks, depends on public facts alone.

use super::{Definition, Duel, Marks, Source, Spot, Standing, opponent};
use crate::{
    engine::Seat,
    games::duel::cards::{
        CardType,
        ability::{Ability, Bounds, Effect, Filter, Keyword, Moment, Side, Target, Zone},
    },
};

impl Source {
    /// The seats that `side` means to this card's owner, the owner first.
    pub fn seats(self, side: Side) -> impl Iterator<Item = Seat> {
        let own = (side != Side::Opponent).then_some(self.seat);
        own.into_iter().chain((side != Side::Own).then_some(opponent(self.seat)))
    }
}

impl Definition {
    /// Whether it meets the keys of a filter that are printed on a card, apart from power.
    fn is_described_by(&self, filter: &Filter) -> bool {
        filter.card_type.is_none_or(|card_type| card_type == self.card_type)
            && filter.element.is_none_or(|element| element == self.element)
            && filter.energy.contains(self.energy)
            && filter.tag.as_ref().is_none_or(|tag| self.card.tags.contains(tag))
            && filter.class.as_ref().is_none_or(|class| *class == self.card.class)
    }

    pub(super) fn is_found_by(&self, filter: &Filter) -> bool {
        self.is_described_by(filter) && filter.power.contains(self.power)
    }
}

impl Standing<'_> {
    pub(super) fn matches(&self, source: Source, when: Moment, filter: &Filter, spot: Spot) -> bool {
        let piece = self.duel.piece(spot);
        let card = self.duel.definition(piece);
        // An `own_turn` ability reads printed power, or it would depend on its own result.
        let power = || if when == Moment::OwnTurn { card.power } else { self.remembered_power(spot) };
        spot.zone == filter.zone
            && source.seats(filter.side).any(|seat| seat == spot.seat())
            && !(filter.other && piece.handle == source.handle)
            && card.is_described_by(filter)
            && (filter.power == Bounds::default() || filter.power.contains(power()))
    }

    fn each_match(&self, source: Source, when: Moment, filter: &Filter, mut visit: impl FnMut(Spot)) {
        for seat in source.seats(filter.side) {
            for (spot, _) in self.duel.spots(seat, filter.zone) {
                if self.matches(source, when, filter, spot) {
                    visit(spot);
                }
            }
        }
    }

    pub fn condition_holds(&self, source: Source, ability: &Ability) -> bool {
        ability.condition.as_ref().is_none_or(|condition| {
            let (filter, mut count) = (&condition.filter, 0);
            if matches!(filter.zone, Zone::Hand | Zone::Deck | Zone::X) {
                count = source.seats(filter.side).map(|seat| self.duel.player(seat).count(filter.zone) as u32).sum();
            } else {
                self.each_match(source, ability.when, filter, |_| count += 1);
            }
            condition.count.contains(count)
        })
    }

    /// Visits the cards that an effect could act on, in the order in which they are listed. A search has its own.
    pub fn each_candidate(&self, source: Source, when: Moment, effect: &Effect, mut visit: impl FnMut(Spot)) {
        let mut offer = |spot| {
            if self.duel.would_change(effect, spot) {
                visit(spot);
            }
        };
        match (effect, effect.target()) {
            (Effect::Discard { side, .. }, _) => {
                for seat in source.seats(*side) {
                    self.duel
                        .player(seat)
                        .each_distinct_in_hand(|_| true, |at, _| offer(Spot::new(seat, Zone::Hand, at)));
                }
            }
            (Effect::Heal { .. } | Effect::Flip { .. }, _) => {
                self.duel.spots(source.seat, Zone::X).for_each(|(spot, _)| offer(spot));
            }
            (Effect::Recover { filter, .. }, _) | (_, Some(Target::Chosen { filter, .. } | Target::All(filter))) => {
                self.each_match(source, when, filter, offer);
            }
            (_, Some(Target::This)) => {
                self.duel.find(source.seat, &[Zone::F, Zone::S], source.handle).into_iter().for_each(offer);
            }
            (_, Some(Target::Foe)) => {
                let foe = if source.seat == self.duel.turn_seat {
                    self.duel.attack.target
                } else {
                    self.duel.attack.attacker
                };
                self.duel.find(opponent(source.seat), &[Zone::F], foe).into_iter().for_each(offer);
            }
            (_, None) => {}
        }
    }
}

impl Duel {
    pub(super) fn would_change(&self, effect: &Effect, spot: Spot) -> bool {
        let piece = self.piece(spot);
        let in_f_zone = spot.zone == Zone::F;
        match effect {
            Effect::Flip { .. } => piece.is(Marks::FACE_DOWN),
            Effect::Power { .. } => in_f_zone && !self.is_chosen(piece),
            Effect::Grant { keyword: Keyword::Guard, .. } => in_f_zone && !self.has_guard(piece),
            Effect::Grant { keyword: Keyword::Haste, .. } => in_f_zone && piece.is(Marks::SICK),
            Effect::Spin(_) => !piece.is(Marks::SPUN),
            Effect::Respin(_) => piece.is(Marks::SPUN),
            Effect::Destroy(_) | Effect::Return(_) => self.definition(piece).card_type != CardType::FirstEnergy,
            Effect::Retreat(_) => in_f_zone && self.fits(spot.seat(), piece),
            _ => true,
        }
    }
}
