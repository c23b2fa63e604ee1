//! Current power, and the abilities that hold throughout their owner's turn.

use super::{Duel, Source, Spot, action::bits, definition::GIVES_HASTE};
use crate::{
    cards::ability::{Effect, Keyword, Moment, Target, Until, Zone},
    engine::Seat,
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

impl Duel {
    /// Printed power with all changes, and at least 0. Only the F zone has changes.
    pub fn power(&self, spot: Spot) -> u32 {
        let piece = self.piece(spot);
        let mut power = i64::from(self.definition(piece).power);
        bits(piece.changes).for_each(|effect| power += i64::from(self.changes[effect].amount));
        self.standing_effects(spot, |_, effect| {
            if let Effect::Power { amount, .. } = effect {
                power += i64::from(*amount);
            }
        });
        power.clamp(0, u32::MAX.into()) as u32
    }

    /// Whether an `own_turn` ability frees it of sickness.
    #[inline]
    pub(super) fn has_haste(&self, spot: Spot) -> bool {
        self.player(self.turn_seat).moments & GIVES_HASTE != 0 && self.is_given_haste(spot)
    }

    fn is_given_haste(&self, spot: Spot) -> bool {
        let mut haste = false;
        self.standing_effects(spot, |_, effect| {
            haste |= matches!(effect, Effect::Grant { keyword: Keyword::Haste, .. });
        });
        haste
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

    /// Visits each effect of an `own_turn` ability that reaches this card just now.
    pub(super) fn standing_effects(&self, spot: Spot, mut visit: impl FnMut(Source, &Effect)) {
        if spot.zone != Zone::F {
            return;
        }
        self.each_with_ability(self.turn_seat, Moment::OwnTurn, |holder| {
            let source = self.source(holder);
            for (_, ability) in self.definition(self.piece(holder)).abilities(Moment::OwnTurn) {
                for effect in &ability.effects {
                    let reaches = match effect.target() {
                        Some(Target::This) => holder == spot,
                        Some(Target::All(filter)) => self.matches(source, ability.when, filter, spot),
                        _ => false,
                    };
                    if reaches && self.condition_holds(source, ability) {
                        visit(source, effect);
                    }
                }
            }
        });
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
