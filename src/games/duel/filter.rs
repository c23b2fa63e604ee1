//! Which cards an ability means: filters, conditions and candidates.
//!
//! Whether an ability begins, and whether it asks, depends on public facts alone.

use super::{Definition, Duel, Marks, Source, Spot, Standing, opponent};
use crate::{
    engine::Seat,
    games::duel::cards::{
        CardType,
        ability::{Ability, Bounds, Condition, Effect, Filter, Moment, Side, Tally, Target, Zone},
    },
};

impl Source {
    /// The seats that `side` means to this card's owner, the owner first.
    pub fn seats(self, side: Side) -> impl Iterator<Item = Seat> {
        let own = (side != Side::Opponent).then_some(self.seat);
        own.into_iter().chain((side != Side::Own).then_some(opponent(self.seat)))
    }
}

/// Which power a filter reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    Current,
    /// For whatever would otherwise depend on its own result.
    Printed,
}

impl Definition {
    /// Whether it meets the keys of a filter that are printed on a card, apart from power.
    fn is_described_by(&self, filter: &Filter) -> bool {
        filter.card_type.is_none_or(|card_type| card_type == self.card_type)
            && filter.element.is_none_or(|element| element == self.element)
            && filter.energy.contains(self.energy)
            && filter.tag.as_ref().is_none_or(|tag| self.card.tags.contains(tag))
            && filter.class.as_ref().is_none_or(|class| *class == self.card.class)
            && filter.name.as_ref().is_none_or(|name| self.card.is_named(name))
            && filter.skill.as_ref().is_none_or(|skill| self.card.has_skill(skill))
    }

    pub(super) fn is_found_by(&self, filter: &Filter) -> bool {
        filter.is_met(|keys| self.is_described_by(keys) && keys.power.contains(self.power))
    }
}

impl Filter {
    /// Given whether a card meets the plain keys of a filter, or of a part of one.
    #[inline]
    fn is_met(&self, meets: impl Fn(&Self) -> bool) -> bool {
        meets(self) && self.all_of.iter().all(&meets) && (self.any_of.is_empty() || self.any_of.iter().any(&meets))
    }
}

impl Standing<'_> {
    pub(super) fn matches(&self, source: Source, reading: Reading, filter: &Filter, spot: Spot) -> bool {
        let piece = self.duel.piece(spot);
        let card = self.duel.definition(piece);
        let power = || if reading == Reading::Printed { card.power } else { self.remembered_power(spot) };
        spot.zone == filter.zone
            && source.seats(filter.side).any(|seat| seat == spot.seat())
            && filter.is_met(|keys| {
                !(keys.other && piece.handle == source.handle)
                    && card.is_described_by(keys)
                    && keys.spun.is_none_or(|spun| spun == piece.is(Marks::SPUN))
                    && (keys.power == Bounds::default() || keys.power.contains(power()))
            })
    }

    fn each_match(&self, source: Source, reading: Reading, filter: &Filter, mut visit: impl FnMut(Spot)) {
        for seat in source.seats(filter.side) {
            for (spot, _) in self.duel.spots(seat, filter.zone) {
                if self.matches(source, reading, filter, spot) {
                    visit(spot);
                }
            }
        }
    }

    fn count(&self, source: Source, reading: Reading, filter: &Filter) -> u16 {
        if filter.zone.hides_cards() {
            return source.seats(filter.side).map(|seat| self.duel.player(seat).count(filter.zone) as u16).sum();
        }
        let mut count = 0;
        self.each_match(source, reading, filter, |_| count += 1);
        count
    }

    /// How many times an effect's amount counts.
    pub fn times(&self, source: Source, effect: &Effect) -> u16 {
        effect.for_each().map_or(1, |filter| self.count(source, Reading::Printed, filter))
    }

    pub fn condition_holds(&self, source: Source, ability: &Ability) -> bool {
        let reading = if ability.when.is_standing() { Reading::Printed } else { Reading::Current };
        let holds = |tally: &Tally| tally.count.contains(self.count(source, reading, &tally.filter).into());
        ability.condition.as_ref().is_none_or(|Condition { tallies, one_is_enough }| {
            if *one_is_enough { tallies.iter().any(holds) } else { tallies.iter().all(holds) }
        })
    }

    /// Visits the cards that an effect could act on, in the order in which they are listed. A search has its own.
    pub fn each_candidate(&self, source: Source, ability: &Ability, effect: &Effect, mut visit: impl FnMut(Spot)) {
        if self.times(source, effect) == 0 {
            return;
        }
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
            (Effect::Pay { .. }, _) => {
                // A card that the cost spins or moves cannot pay as well.
                let is_spent = ability.cost.iter().any(|cost| cost.target() == Some(&Target::This));
                let element = self.duel.definitions[usize::from(source.definition)].element;
                for (at, _, energy) in self.duel.payers(source.seat, element) {
                    let spot = Spot::new(source.seat, Zone::S, at.into());
                    if energy > 0 && !(is_spent && self.duel.piece(spot).handle == source.handle) {
                        offer(spot);
                    }
                }
            }
            (Effect::Recover { filter, .. }, _) | (_, Some(Target::Chosen { filter, .. } | Target::All(filter))) => {
                self.each_match(source, Reading::Current, filter, offer);
            }
            (_, Some(Target::This)) if ability.when == Moment::Destroyed => {
                self.duel.find(source.seat, &[Zone::Graveyard, Zone::S], source.handle).into_iter().for_each(offer);
            }
            (_, Some(Target::That)) => {
                self.duel
                    .find(self.duel.turn_seat, &[Zone::F], self.duel.resolving.summoned)
                    .into_iter()
                    .for_each(offer);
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
            Effect::Grant { keyword, .. } => in_f_zone && !self.has_own(piece, *keyword),
            Effect::Spin(_) => !piece.is(Marks::SPUN),
            Effect::Respin(_) => piece.is(Marks::SPUN),
            Effect::Destroy(_) | Effect::Return(_) => self.definition(piece).card_type != CardType::FirstEnergy,
            Effect::Retreat(_) => in_f_zone && self.fits(spot.seat(), piece),
            _ => true,
        }
    }
}
