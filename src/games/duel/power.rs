//! Current power, and the abilities that hold throughout their owner's turn.

use std::cell::OnceCell;

use super::{Duel, MAX_CARDS, Source, Spot, action::bits, definition::GIVES_HASTE};
use crate::{
    engine::Seat,
    games::duel::cards::ability::{Ability, Effect, Keyword, Moment, Target, Until, Zone},
};

/// What one effect did to the power of the fighters that it reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Change {
    pub amount: i32,
    pub until: Until,
    /// The card that made it, and its owner.
    pub definition: u16,
    pub seat: u8,
}

impl Change {
    pub const NONE: Self = Self { amount: 0, until: Until::Turn, definition: 0, seat: 0 };
}

/// A position's `own_turn` abilities. It judges their conditions once, so keep one to ask about many cards.
pub struct Standing<'a> {
    pub(super) duel: &'a Duel,
    /// For each card of the turn player, a bit for each of its `own_turn` abilities whose condition holds.
    holding: OnceCell<[u8; MAX_CARDS]>,
    /// For each seat, the power of each card in its F zone.
    powers: [OnceCell<[u32; MAX_CARDS]>; 2],
}

impl Standing<'_> {
    /// [`Standing::power`], for filters: each of many abilities may ask it of each of many fighters.
    pub(super) fn remembered_power(&self, spot: Spot) -> u32 {
        if spot.zone != Zone::F {
            return self.power(spot);
        }
        let all = self.powers[spot.seat()].get_or_init(|| {
            let mut powers = [0; MAX_CARDS];
            self.duel.spots(spot.seat(), Zone::F).for_each(|(spot, _)| powers[spot.at()] = self.power(spot));
            powers
        });
        all[spot.at()]
    }

    /// Printed power with all changes, and at least 0. Only the F zone has changes.
    pub fn power(&self, spot: Spot) -> u32 {
        let piece = self.duel.piece(spot);
        let mut power = i64::from(self.duel.definition(piece).power);
        bits(piece.changes).for_each(|effect| power += i64::from(self.duel.changes[effect].amount));
        self.each_effect(spot, |_, effect| {
            if let Effect::Power { amount, .. } = effect {
                power += i64::from(*amount);
            }
        });
        power.clamp(0, u32::MAX.into()) as u32
    }

    /// Whether an `own_turn` ability frees it of sickness.
    #[inline]
    pub(super) fn has_haste(&self, spot: Spot) -> bool {
        self.duel.player(self.duel.turn_seat).moments & GIVES_HASTE != 0 && self.is_given_haste(spot)
    }

    fn is_given_haste(&self, spot: Spot) -> bool {
        let mut haste = false;
        self.each_effect(spot, |_, effect| haste |= matches!(effect, Effect::Grant { keyword: Keyword::Haste, .. }));
        haste
    }

    /// Visits each effect of an `own_turn` ability that reaches this card just now.
    pub(super) fn each_effect(&self, spot: Spot, mut visit: impl FnMut(Source, &Effect)) {
        if spot.zone != Zone::F {
            return;
        }
        self.each_ability(|holder, index, ability| {
            let source = self.duel.source(holder);
            for effect in &ability.effects {
                let reaches = match effect.target() {
                    Some(Target::This) => holder == spot,
                    Some(Target::All(filter)) => self.matches(source, ability.when, filter, spot),
                    _ => false,
                };
                if reaches && (ability.condition.is_none() || self.holds(holder, index)) {
                    visit(source, effect);
                }
            }
        });
    }

    #[inline]
    fn each_ability(&self, mut visit: impl FnMut(Spot, u8, &Ability)) {
        let duel = self.duel;
        duel.each_with_ability(duel.turn_seat, Moment::OwnTurn, |holder| {
            for (index, ability) in duel.definition(duel.piece(holder)).abilities(Moment::OwnTurn) {
                visit(holder, index, ability);
            }
        });
    }

    fn holds(&self, holder: Spot, index: u8) -> bool {
        let duel = self.duel;
        let place = |holder: Spot| duel.player(duel.turn_seat).start(holder.zone) + holder.at();
        let holding = self.holding.get_or_init(|| {
            let mut holding = [0; MAX_CARDS];
            self.each_ability(|holder, index, ability| {
                holding[place(holder)] |= u8::from(self.condition_holds(duel.source(holder), ability)) << index;
            });
            holding
        });
        holding[place(holder)] & 1 << index != 0
    }
}

impl Duel {
    #[inline]
    pub fn standing(&self) -> Standing<'_> {
        Standing { duel: self, holding: OnceCell::new(), powers: Default::default() }
    }

    /// [`Standing::power`], for one card.
    pub fn power(&self, spot: Spot) -> u32 {
        self.standing().power(spot)
    }

    /// Visits the cards whose abilities are working, and that have one at this moment.
    #[inline]
    pub(super) fn each_with_ability(&self, seat: Seat, moment: Moment, mut visit: impl FnMut(Spot)) {
        if self.player(seat).moments & 1 << moment as u8 == 0 {
            return;
        }
        for zone in [Zone::F, Zone::S] {
            for (spot, piece) in self.spots(seat, zone) {
                let card = self.definition(piece);
                if card.has(moment) && card.home() == zone {
                    visit(spot);
                }
            }
        }
    }

    pub(super) fn end_battle_changes(&mut self) {
        if self.effects_used == 0 {
            return;
        }
        for piece in self.players.iter_mut().flat_map(|player| player.zone_mut(Zone::F)) {
            for effect in bits(piece.changes).filter(|&effect| self.changes[effect].until == Until::Battle) {
                piece.changes &= !(1 << effect);
            }
        }
    }
}
