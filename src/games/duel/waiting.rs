//! Abilities that have been set off, and wait until what is going on is over.

use std::mem::take;

use arrayvec::ArrayVec;

use super::{
    Definition, Duel, EFFECTS_A_TURN, Log, Phase, Resolving, Spot, TurnPhase, definition::WAITS, filter::Reading,
    opponent,
};
use crate::games::duel::cards::ability::{Ability, Filter, Moment};

/// First come, first resolved. It holds as many as could begin in a turn, and any more are passed over.
///
/// A step must not allocate, so a game has this room from its deal, unless none of its cards can wait.
#[derive(Clone, Debug, Default)]
pub(super) struct Waiting(Option<Box<ArrayVec<Resolving, EFFECTS_A_TURN>>>);

impl Waiting {
    pub fn for_cards(cards: &[Definition]) -> Self {
        Self(cards.iter().any(|card| card.moments & WAITS != 0).then(Box::default))
    }

    #[inline]
    pub fn all(&self) -> &[Resolving] {
        self.0.as_deref().map_or(&[], |queue| queue)
    }

    pub fn push(&mut self, ability: Resolving) {
        if let Some(queue) = self.0.as_mut().filter(|queue| !queue.is_full()) {
            queue.push(ability);
        }
    }

    fn pop(&mut self) -> Option<Resolving> {
        self.0.as_mut()?.pop_at(0)
    }

    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(|queue| queue.clear());
    }

    pub fn bytes(&self) -> usize {
        self.0.as_deref().map_or(0, size_of_val)
    }
}

impl Duel {
    fn add_waiting(&self, waiting: &mut Waiting, holder: Spot, summoned: u32, is_set_off: impl Fn(&Ability) -> bool) {
        let abilities = (0..).zip(&self.definition(self.piece(holder)).card.abilities);
        for (index, _) in abilities.filter(|(_, ability)| is_set_off(ability)) {
            waiting.push(Resolving { summoned, ..Resolving::of(self.source(holder), index) });
        }
    }

    /// For a card that is about to leave. A fighter in the S zone has no abilities.
    #[inline]
    pub(super) fn set_off_destroyed(&mut self, spot: Spot) {
        let card = self.definition(self.piece(spot));
        if card.has(Moment::Destroyed) && card.home() == spot.zone {
            let mut waiting = take(&mut self.waiting);
            self.add_waiting(&mut waiting, spot, 0, |ability| ability.when == Moment::Destroyed);
            self.waiting = waiting;
        }
    }

    /// For the fighter that has just been summoned: the turn player's cards first.
    #[inline]
    pub(super) fn set_off_other_summoned(&mut self, newcomer: Spot) {
        if self.players.iter().all(|player| player.moments & 1 << Moment::OtherSummoned as u8 == 0) {
            return;
        }
        let (mut waiting, standing) = (take(&mut self.waiting), self.standing());
        for seat in [self.turn_seat, opponent(self.turn_seat)] {
            self.each_with_ability(seat, Moment::OtherSummoned, |holder| {
                let fits = |filter: &Filter| standing.matches(self.source(holder), Reading::Current, filter, newcomer);
                let answers = |ability: &Ability| holder != newcomer && ability.newcomer.iter().any(fits);
                self.add_waiting(&mut waiting, holder, self.piece(newcomer).handle, answers);
            });
        }
        self.waiting = waiting;
    }

    /// Resolves the turn player's abilities at a moment of this phase, and then the phase goes on.
    #[inline]
    pub(super) fn interrupt(&mut self, phase: TurnPhase, moment: Moment, events: &mut impl Log) {
        let mut waiting = take(&mut self.waiting);
        self.each_with_ability(self.turn_seat, moment, |holder| {
            self.add_waiting(&mut waiting, holder, 0, |ability| ability.when == moment);
        });
        (self.waiting, self.interrupted) = (waiting, Some(phase));
        self.go_on(events);
    }

    /// Resolves the waiting abilities, and then the turn goes on.
    pub(super) fn go_on(&mut self, events: &mut impl Log) {
        while let Some(next) = self.waiting.pop() {
            if self.can_begin(next) {
                return self.offer_ability(next, events);
            }
        }
        match self.interrupted.take() {
            Some(TurnPhase::End) => self.pass_turn(events),
            Some(_) => self.retreat_phase(events),
            None => self.ask(self.turn_seat, Phase::Main),
        }
    }

    /// A card that has left its zone begins only its `destroyed` abilities.
    fn can_begin(&self, Resolving { source, index, .. }: Resolving) -> bool {
        let card = &self.definitions[usize::from(source.definition)];
        let ability = &card.card.abilities[usize::from(index)];
        (ability.when == Moment::Destroyed || self.find(source.seat, &[card.home()], source.handle).is_some())
            && self.standing().check_ability(source, ability).is_ok()
    }
}
