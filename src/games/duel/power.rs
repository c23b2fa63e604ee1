//! Current power, and the changes that effects make to it.

use super::{Duel, Happening, Log, MAX_CARDS, Spot, Standing, action::bits, definition::Lends, standing::Lent};
use crate::games::duel::cards::ability::{Effect, Until, Zone};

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
        let mut power = i64::from(self.duel.definition(piece).power) + i64::from(self.duel.lasting_change(spot));
        bits(piece.changes).for_each(|effect| power += i64::from(self.duel.changes[effect].amount));
        self.each_lent_power(spot, |_, amount| power += i64::from(amount));
        power.clamp(0, u32::MAX.into()) as u32
    }

    /// Visits what each standing ability does to this card's power.
    #[inline]
    pub(super) fn each_lent_power(&self, spot: Spot, mut visit: impl FnMut(&Lent, i32)) {
        if !self.duel.may_lend(Lends::POWER) {
            return;
        }
        self.each_effect(spot, Lends::POWER, |lent| {
            if let (Effect::Power { amount, .. }, 1..) = (lent.effect, lent.times) {
                visit(&lent, amount * i32::from(lent.times));
            }
        });
    }
}

impl Duel {
    /// [`Standing::power`], for one card.
    pub fn power(&self, spot: Spot) -> u32 {
        self.standing().power(spot)
    }

    /// The sum of the changes that last while a fighter stays in the F zone.
    #[inline]
    pub(super) fn lasting_change(&self, spot: Spot) -> i32 {
        let lasting = self.player(spot.seat()).lasting.get(spot.at());
        lasting.filter(|_| spot.zone == Zone::F).copied().unwrap_or(0)
    }

    /// For the effect that is being resolved.
    pub(super) fn change_power(&mut self, spot: Spot, amount: i32, until: Until, events: &mut impl Log) {
        let (source, effect) = (self.resolving.source, usize::from(self.effects_used - 1));
        let mut change = Change { amount, until, definition: source.definition, seat: source.seat as u8 };
        if until == Until::Leaves {
            let lasting = &mut self.players[spot.seat()].lasting[spot.at()];
            *lasting = lasting.saturating_add(amount);
            // What remains only marks the fighter as chosen for this effect.
            change.amount = 0;
        }
        self.changes[effect] = change;
        self.piece_mut(spot).changes |= 1 << effect;
        events.public(spot.seat(), || Happening::PowerChanged { card: self.show(spot), amount, until });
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
