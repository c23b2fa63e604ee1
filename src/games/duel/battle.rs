//! Attacks, guards and battles.

use super::{Action, Cause, Duel, Happening, Log, Marks, Phase, Source, Spot, Standing, action::Places, opponent};
use crate::{
    engine::Seat,
    games::duel::cards::{
        CardType,
        ability::{Keyword, Moment, Zone},
    },
};

/// The handles of the two cards in an attack. One that an effect has moved is 0, as both are between attacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attack {
    pub attacker: u32,
    pub target: u32,
}

impl Standing<'_> {
    /// A respun fighter that is not sick. Nobody attacks on the game's first turn.
    #[inline]
    pub fn can_attack(&self, spot: Spot) -> bool {
        let piece = self.duel.piece(spot);
        let is_ready = (self.duel.turn > 1) & !piece.is(Marks::SPUN);
        is_ready & (!piece.is(Marks::SICK) | self.is_lent(spot, Keyword::Haste))
    }
}

impl Duel {
    /// [`Standing::can_attack`], for one card.
    #[inline]
    pub fn can_attack(&self, spot: Spot) -> bool {
        self.standing().can_attack(spot)
    }

    /// A spun card in the F zone, or any card in the S zone.
    pub(super) fn targets(&self, defender: Seat) -> impl Iterator<Item = Spot> {
        let spun = self.spots(defender, Zone::F).filter(|(_, piece)| piece.is(Marks::SPUN));
        spun.chain(self.spots(defender, Zone::S)).map(|(spot, _)| spot)
    }

    /// The places of the fighters that can attack.
    pub fn attackers(&self, seat: Seat) -> impl Iterator<Item = u8> {
        self.fighters(seat, |standing, spot| standing.can_attack(spot))
    }

    /// They are gathered first, since an iterator that held a [`Standing`] would be slow to move.
    #[inline]
    fn fighters(&self, seat: Seat, is_wanted: impl Fn(&Standing, Spot) -> bool) -> impl Iterator<Item = u8> {
        let standing = self.standing();
        let wanted = self.spots(seat, Zone::F).filter(|&(spot, _)| is_wanted(&standing, spot));
        wanted.map(|(spot, _)| spot.at()).collect::<Places>().places().map(|at| at as u8)
    }

    pub(super) fn list_attacks(&self, seat: Seat, out: &mut Vec<Action>) {
        for attacker in self.attackers(seat) {
            self.targets(opponent(seat)).for_each(|target| out.push(Action::Attack { attacker, target }));
        }
    }

    pub fn has_guard(&self, spot: Spot) -> bool {
        self.standing().has(spot, Keyword::Guard)
    }

    /// The places of the respun F fighters that can guard, sick or not.
    pub fn guards(&self, seat: Seat) -> impl Iterator<Item = u8> {
        self.fighters(seat, |standing, spot| !self.piece(spot).is(Marks::SPUN) && standing.has(spot, Keyword::Guard))
    }

    /// The attacker and its target, while neither has left its zone.
    pub fn combatants(&self) -> Option<(Spot, Spot)> {
        let attacker = self.find(self.turn_seat, &[Zone::F], self.attack.attacker)?;
        Some((attacker, self.find(opponent(self.turn_seat), &[Zone::S, Zone::F], self.attack.target)?))
    }

    pub(super) fn declare_attack(&mut self, seat: Seat, attacker: u8, target: Spot, events: &mut impl Log) {
        let attacker = Spot::new(seat, Zone::F, attacker.into());
        self.piece_mut(attacker).mark(Marks::SPUN);
        self.attack = Attack { attacker: self.piece(attacker).handle, target: self.piece(target).handle };
        events.public(seat, || Happening::Attacked { attacker: self.show(attacker), target: self.show(target) });
        self.trigger(self.source(attacker), Moment::Attack, 0, events);
    }

    pub(super) fn offer_guard(&mut self, events: &mut impl Log) {
        let defender = opponent(self.turn_seat);
        let is_guardable = |(attacker, _)| !self.standing().has(attacker, Keyword::Unguardable);
        if self.guards(defender).next().is_some() && self.combatants().is_some_and(is_guardable) {
            self.ask(defender, Phase::Guard);
        } else {
            self.begin_battle(events);
        }
    }

    /// The guard spins, and becomes the target.
    pub(super) fn guard(&mut self, seat: Seat, at: u8, events: &mut impl Log) {
        let guard = Spot::new(seat, Zone::F, at.into());
        self.piece_mut(guard).mark(Marks::SPUN);
        self.attack.target = self.piece(guard).handle;
        events.public(seat, || Happening::Guarded(self.show(guard)));
        self.trigger(self.source(guard), Moment::Guard, 0, events);
    }

    pub(super) fn begin_battle(&mut self, events: &mut impl Log) {
        let Some((attacker, target)) = self.combatants() else { return self.end_attack(events) };
        match self.definition(self.piece(target)).card_type {
            CardType::Fighter => return self.trigger(self.source(attacker), Moment::Battle, 0, events),
            CardType::Tactics => self.send(target, Zone::X, Cause::Attack, events),
            CardType::FirstEnergy => self.damage(target.seat(), Cause::Attack, events),
        }
        self.end_attack(events);
    }

    /// The attacker's `battle` abilities come first, then those of a target in the F zone, then the battle.
    pub(super) fn after_battle_abilities(&mut self, of: Source, events: &mut impl Log) {
        let Some((attacker, target)) = self.combatants() else { return self.end_attack(events) };
        if of.seat == self.turn_seat && target.zone == Zone::F {
            self.trigger(self.source(target), Moment::Battle, 0, events);
        } else {
            self.battle(attacker, target, events);
        }
    }

    /// The lower power is destroyed, and a tie destroys both fighters. But an S fighter never hurts the attacker,
    /// and goes to the X zone when it loses.
    fn battle(&mut self, attacker: Spot, target: Spot, events: &mut impl Log) {
        let (attack, defence) = (self.power(attacker), self.power(target));
        let attacker_lost = attack <= defence && target.zone == Zone::F;
        let target_lost = defence <= attack;
        self.piece_mut(attacker).mark(Marks::DESTROYED.when(attacker_lost));
        self.piece_mut(target).mark(Marks::DESTROYED.when(target_lost && target.zone == Zone::F));
        events.public(attacker.seat(), || {
            let (attacker, target) = (self.show(attacker), self.show(target));
            Happening::Battled { attacker, target, attacker_lost, target_lost }
        });
        if target.zone == Zone::F {
            let losers = [(attacker, attacker_lost), (target, target_lost)].into_iter().filter(|&(_, lost)| lost);
            losers.for_each(|(loser, _)| self.set_off_destroyed(loser));
            return self.settle_destroyed(events);
        }
        if target_lost {
            self.send(target, Zone::X, Cause::Attack, events);
        }
        self.end_attack(events);
    }

    pub(super) fn destroyed(&self, seat: Seat) -> Option<Spot> {
        self.spots(seat, Zone::F).find(|(_, piece)| piece.is(Marks::DESTROYED)).map(|(spot, _)| spot)
    }

    /// The turn player's first. One that fits in the S zone may retreat there; another goes to the graveyard unasked.
    fn settle_destroyed(&mut self, events: &mut impl Log) {
        for seat in [self.turn_seat, opponent(self.turn_seat)] {
            let Some(spot) = self.destroyed(seat) else { continue };
            if self.fits(seat, self.piece(spot)) {
                return self.ask(seat, Phase::Destroyed);
            }
            self.send(spot, Zone::Graveyard, Cause::Battle, events);
        }
        self.end_attack(events);
    }

    pub(super) fn remove_destroyed(&mut self, to: Zone, events: &mut impl Log) {
        if let Some(spot) = self.destroyed(self.actor) {
            self.send(spot, to, Cause::Battle, events);
        }
        self.settle_destroyed(events);
    }

    fn end_attack(&mut self, events: &mut impl Log) {
        if !self.is_over() {
            self.attack = Attack::default();
            self.end_battle_changes();
            self.go_on(events);
        }
    }
}
