//! When abilities begin, and in what order.
//!
//! Only one is ever being resolved. One that is set off meanwhile waits.

use super::{Action, Duel, Happening, Log, Marks, Phase, Spot, Standing, opening::first_energy};
use crate::{
    engine::Seat,
    games::duel::cards::ability::{Ability, Effect, Moment, Zone},
};

/// No ability begins that would take a turn past this many effects. So every turn ends, and each draws a card.
pub(super) const EFFECTS_A_TURN: usize = 64;

/// The card that has an ability, wherever it has gone since.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Source {
    pub seat: Seat,
    pub(super) handle: u32,
    pub(super) definition: u16,
}

/// How far an ability has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Resolving {
    pub source: Source,
    /// Its place among the card's abilities.
    pub(super) index: u8,
    /// The effect's place among the cost, followed by what the ability does.
    pub(super) step: u8,
    /// Cards still to choose for that effect, or energy still to pay. 0 while an option is being picked.
    pub(super) remaining: u8,
    /// The handle of the fighter that set off an `other_summoned` ability.
    pub(super) summoned: u32,
}

impl Resolving {
    pub(super) fn of(source: Source, index: u8) -> Self {
        Self { source, index, ..Self::default() }
    }
}

/// Why an ability cannot begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hindrance {
    Condition,
    Cost,
    TurnLimit,
}

impl Standing<'_> {
    pub(super) fn check_ability(&self, source: Source, ability: &Ability) -> Result<(), Hindrance> {
        if usize::from(self.duel.effects_used) + ability.most_steps() > EFFECTS_A_TURN {
            Err(Hindrance::TurnLimit)
        } else if !self.condition_holds(source, ability) {
            Err(Hindrance::Condition)
        } else if !ability.cost.iter().all(|cost| self.can_pay(source, ability, cost)) {
            Err(Hindrance::Cost)
        } else {
            Ok(())
        }
    }

    fn can_pay(&self, source: Source, ability: &Ability, cost: &Effect) -> bool {
        let mut available = 0;
        match cost {
            Effect::Discard { .. } => available = self.duel.player(source.seat).count(Zone::Hand),
            Effect::Damage { .. } | Effect::Mill { .. } => available = self.duel.player(source.seat).count(Zone::Deck),
            _ => self.each_candidate(source, ability, cost, |spot| available += self.duel.counts_for(cost, spot)),
        }
        available >= cost.count().unwrap_or(0).into()
    }
}

impl Duel {
    pub fn source(&self, spot: Spot) -> Source {
        let piece = self.piece(spot);
        Source { seat: spot.seat(), handle: piece.handle, definition: piece.definition }
    }

    /// The ability that is being resolved, and the card that has it.
    pub fn ability(&self) -> (Source, &Ability) {
        let Resolving { source, index, .. } = self.resolving;
        (source, &self.definitions[usize::from(source.definition)].card.abilities[usize::from(index)])
    }

    /// Goes through a card's abilities at a moment in their written order, from the one at `first`. Then the game
    /// goes on from that moment.
    #[inline]
    pub(super) fn trigger(&mut self, source: Source, moment: Moment, first: u8, events: &mut impl Log) {
        let has_any = self.definitions[usize::from(source.definition)].has(moment);
        if has_any && let Some(index) = self.next_ability(source, moment, first) {
            return self.offer_ability(Resolving::of(source, index), events);
        }
        match moment {
            Moment::Attack => self.offer_guard(events),
            Moment::Guard => self.begin_battle(events),
            Moment::Battle => self.after_battle_abilities(source, events),
            _ => self.go_on(events),
        }
    }

    pub(super) fn offer_ability(&mut self, ability: Resolving, events: &mut impl Log) {
        self.resolving = ability;
        if self.ability().1.asks() { self.ask(ability.source.seat, Phase::Confirm) } else { self.begin_ability(events) }
    }

    /// A fighter that has left the F zone begins no more abilities.
    fn next_ability(&self, source: Source, moment: Moment, first: u8) -> Option<u8> {
        let card = &self.definitions[usize::from(source.definition)];
        if card.is_fighter() {
            self.find(source.seat, &[Zone::F], source.handle)?;
        }
        let mut later = card.abilities(moment).filter(|&(index, _)| index >= first);
        later.find(|(_, ability)| self.standing().check_ability(source, ability).is_ok()).map(|(index, _)| index)
    }

    pub(super) fn begin_ability(&mut self, events: &mut impl Log) {
        events.public(self.resolving.source.seat, || Happening::AbilityBegan(self.show_ability(&self.resolving)));
        self.resolve(0..self.ability().1.common_steps(), events);
    }

    pub(super) fn end_ability(&mut self, events: &mut impl Log) {
        let (source, ability) = self.ability();
        match ability.when {
            Moment::XSkill => self.main_phase(events),
            moment if moment == Moment::Main || moment.waits() => self.go_on(events),
            moment => self.trigger(source, moment, self.resolving.index + 1, events),
        }
    }

    /// The `main` abilities of a working card that have not been used this turn.
    pub(super) fn unused_abilities(&self, spot: Spot) -> impl Iterator<Item = (u8, &Ability)> {
        let piece = self.piece(spot);
        let card = self.definition(piece);
        card.abilities(Moment::Main)
            .filter(move |&(index, _)| card.home() == spot.zone && !piece.is(Marks::used(index)))
    }

    pub(super) fn list_main_abilities(&self, seat: Seat, out: &mut Vec<Action>) {
        let standing = self.standing();
        self.each_with_ability(seat, Moment::Main, |card| {
            for (index, ability) in self.unused_abilities(card) {
                if standing.check_ability(self.source(card), ability).is_ok() {
                    out.push(Action::Use { card, ability: index });
                }
            }
        });
    }

    pub(super) fn use_main_ability(&mut self, card: Spot, index: u8, events: &mut impl Log) {
        self.piece_mut(card).mark(Marks::used(index));
        self.resolving = Resolving::of(self.source(card), index);
        self.begin_ability(events);
    }

    pub fn x_skill(&self, seat: Seat) -> Option<(u8, &Ability)> {
        self.definition(self.piece(first_energy(seat))).abilities(Moment::XSkill).next()
    }

    /// A first energy that has no X-skill can still be used; that is announced and does nothing.
    pub(super) fn check_x_skill(&self, seat: Seat) -> Result<(), Hindrance> {
        self.x_skill(seat)
            .map_or(Ok(()), |(_, ability)| self.standing().check_ability(self.source(first_energy(seat)), ability))
    }

    pub(super) fn use_x_skill(&mut self, seat: Seat, events: &mut impl Log) {
        events.public(seat, || Happening::XSkillUsed(self.show(first_energy(seat))));
        let Some((index, _)) = self.x_skill(seat) else { return self.main_phase(events) };
        self.resolving = Resolving::of(self.source(first_energy(seat)), index);
        self.begin_ability(events);
    }
}
