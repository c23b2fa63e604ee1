//! What each verb does, and the choices that it asks for.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::{Cause, Duel, Happening, Log, MAX_CARDS, Marks, Phase, Piece, Spot};
use crate::{
    engine::Seat,
    games::duel::cards::ability::{Effect, Keyword, Zone},
};

impl Duel {
    /// The effect that a card is being chosen for.
    pub fn effect(&self) -> Option<&Effect> {
        self.ability().1.steps().nth(self.resolving.step.into()).filter(|_| self.resolving.remaining > 0)
    }

    /// Cards still to choose for that effect, or energy still to pay.
    pub fn remaining(&self) -> u8 {
        self.resolving.remaining
    }

    pub fn is_picking_option(&self) -> bool {
        self.phase == Phase::Choose && self.resolving.remaining == 0
    }

    /// How much of an effect's count this card makes up.
    pub(super) fn counts_for(&self, effect: &Effect, spot: Spot) -> usize {
        if matches!(effect, Effect::Pay { .. }) { self.definition(self.piece(spot)).energy as usize } else { 1 }
    }

    /// Whether the effect that is being resolved has changed this card's power already.
    pub(super) fn is_chosen(&self, piece: &Piece) -> bool {
        self.effects_used > 0 && piece.changes >> (self.effects_used - 1) != 0
    }

    pub(super) fn may_decline(&self) -> bool {
        match self.phase {
            Phase::Retreat | Phase::XSkill | Phase::Guard | Phase::Destroyed | Phase::Confirm => true,
            Phase::Choose => matches!(self.effect(), Some(Effect::Search { .. })),
            _ => false,
        }
    }

    /// Does these of the ability's steps, until one asks for a choice or the game is over.
    pub(super) fn resolve(&mut self, steps: Range<usize>, events: &mut impl Log) {
        let card = self.definitions[usize::from(self.resolving.source.definition)].card.clone();
        let ability = &card.abilities[usize::from(self.resolving.index)];
        for (step, effect) in (0..).zip(ability.steps()).take(steps.end).skip(steps.start) {
            self.effects_used += 1;
            self.resolving.step = step;
            self.resolving.remaining = effect.count().unwrap_or(0);
            if !self.carry_out(effect, events) {
                return;
            }
        }
        if steps.end == ability.common_steps() && !ability.options.is_empty() {
            (self.resolving.step, self.resolving.remaining) = (steps.end as u8, 0);
            return self.ask(self.resolving.source.seat, Phase::Choose);
        }
        self.end_ability(events);
    }

    /// The steps after the one that is being resolved, as far as its option or its cost goes.
    pub(super) fn steps_to_come(&self) -> Range<usize> {
        let (ability, step) = (self.ability().1, usize::from(self.resolving.step));
        let option = ability.option_steps().find(|option| option.contains(&step));
        step + 1..option.map_or(ability.common_steps(), |option| option.end)
    }

    pub(super) fn resolve_rest(&mut self, events: &mut impl Log) {
        self.resolve(self.steps_to_come(), events);
    }

    pub(super) fn take_option(&mut self, option: u8, events: &mut impl Log) {
        let Some(steps) = self.ability().1.option_steps().nth(option.into()) else { return };
        events.public(self.actor, || Happening::OptionChosen(self.show_ability(&self.resolving), option));
        self.resolve(steps, events);
    }

    /// Does what remains of an effect. False if the ability cannot go on just now.
    fn carry_out(&mut self, effect: &Effect, events: &mut impl Log) -> bool {
        let source = self.resolving.source;
        match *effect {
            Effect::Draw { side, count } => {
                source.seats(side).take(1).for_each(|seat| self.draw(seat, count.into(), events));
            }
            Effect::Damage { side, count } => {
                for seat in source.seats(side) {
                    (0..count).for_each(|_| self.damage(seat, Cause::Effect, events));
                }
            }
            Effect::Mill { side, count } => source.seats(side).for_each(|seat| self.mill(seat, count.into(), events)),
            // Asked whether or not anything would be found, which is a secret.
            Effect::Search { .. } if self.resolving.remaining > 0 && self.player(source.seat).count(Zone::Deck) > 0 => {
                self.ask(source.seat, Phase::Choose);
                return false;
            }
            _ if effect.count().is_none() => self.act_on_all(effect, events),
            _ => return self.act_on_count(effect, events),
        }
        !self.is_over()
    }

    fn each_current_candidate(&self, effect: &Effect, visit: impl FnMut(Spot)) {
        let (source, ability) = self.ability();
        self.standing().each_candidate(source, ability, effect, visit);
    }

    /// The cards are settled first, and then taken in turn: the owner's, then the opponent's.
    fn act_on_all(&mut self, effect: &Effect, events: &mut impl Log) {
        let mut cards = ArrayVec::<(u8, u32), { 2 * MAX_CARDS }>::new();
        self.each_current_candidate(effect, |spot| cards.push((spot.seat() as u8, self.piece(spot).handle)));
        for &(seat, handle) in &cards {
            let spot = self.find(seat.into(), &[Zone::F, Zone::S], handle);
            if let Some(spot) = spot.filter(|&spot| self.would_change(effect, spot)) {
                self.act_on(effect, spot, events);
            }
        }
    }

    /// One card at a time. It is asked for unless everyone can see that there is no choice.
    fn act_on_count(&mut self, effect: &Effect, events: &mut impl Log) -> bool {
        while self.resolving.remaining > 0 {
            let (mut first, mut candidates) = (None, 0);
            self.each_current_candidate(effect, |spot| (first, candidates) = (first.or(Some(spot)), candidates + 1));
            let Some(first) = first else { break };
            let (chooser, choices) = match effect {
                Effect::Discard { .. } => (first.seat(), self.player(first.seat()).count(Zone::Hand)),
                Effect::Flip { .. } => (first.seat(), 1),
                _ => (self.resolving.source.seat, candidates),
            };
            if choices > 1 {
                self.ask(chooser, Phase::Choose);
                return false;
            }
            self.act_on_one(effect, first, events);
        }
        true
    }

    fn act_on_one(&mut self, effect: &Effect, spot: Spot, events: &mut impl Log) {
        self.resolving.remaining = self.resolving.remaining.saturating_sub(self.counts_for(effect, spot) as u8);
        self.act_on(effect, spot, events);
    }

    pub fn each_choice(&self, mut visit: impl FnMut(Spot)) {
        match self.effect() {
            Some(Effect::Search { filter, .. }) => {
                for (at, &(definition, _)) in self.unseen_cards(self.actor).iter().enumerate() {
                    if self.definitions[usize::from(definition)].is_found_by(filter) {
                        visit(Spot::new(self.actor, Zone::Deck, at));
                    }
                }
            }
            Some(effect) => self.each_current_candidate(effect, visit),
            None => {}
        }
    }

    pub(super) fn choose(&mut self, spot: Spot, events: &mut impl Log) {
        let card = self.definitions[usize::from(self.resolving.source.definition)].card.clone();
        let Some(effect) = card.abilities[usize::from(self.resolving.index)].steps().nth(self.resolving.step.into())
        else {
            return;
        };
        self.act_on_one(effect, spot, events);
        if self.carry_out(effect, events) {
            self.resolve_rest(events);
        }
    }

    fn act_on(&mut self, effect: &Effect, spot: Spot, events: &mut impl Log) {
        let seat = spot.seat();
        match *effect {
            Effect::Discard { .. } | Effect::Heal { .. } => self.displace(spot, Zone::Graveyard, events),
            Effect::Destroy(_) => {
                self.set_off_destroyed(spot);
                self.displace(spot, Zone::Graveyard, events);
            }
            Effect::Recover { .. } | Effect::Return(_) => self.displace(spot, Zone::Hand, events),
            Effect::Retreat(_) => self.displace(spot, Zone::S, events),
            Effect::Search { .. } => self.search(seat, spot.at(), events),
            Effect::Flip { .. } => {
                self.piece_mut(spot).unmark(Marks::FACE_DOWN | Marks::UNKNOWN);
                events.public(seat, || Happening::Flipped(self.show(spot)));
            }
            Effect::Power { amount, until, .. } => {
                let times = self.standing().times(self.resolving.source, effect);
                self.change_power(spot, amount * i32::from(times), until, events);
            }
            Effect::Grant { keyword, .. } => {
                match keyword {
                    Keyword::Guard => self.piece_mut(spot).mark(Marks::GRANTED_GUARD),
                    Keyword::Haste => self.piece_mut(spot).unmark(Marks::SICK),
                    Keyword::Unguardable => self.piece_mut(spot).mark(Marks::UNGUARDABLE),
                }
                events.public(seat, || Happening::Granted(self.show(spot), keyword));
            }
            Effect::Spin(_) => {
                self.piece_mut(spot).mark(Marks::SPUN);
                events.public(seat, || Happening::Spun(self.show(spot)));
            }
            Effect::Respin(_) => {
                self.piece_mut(spot).unmark(Marks::SPUN);
                events.public(seat, || Happening::Respun(self.show(spot)));
            }
            Effect::Pay { .. } => {
                self.piece_mut(spot).mark(Marks::SPUN);
                events.public(seat, || Happening::Paid(self.show(spot)));
            }
            Effect::Draw { .. } | Effect::Damage { .. } | Effect::Mill { .. } | Effect::Discount { .. } => {}
        }
    }

    /// A card that an effect moves is out of the attack.
    fn displace(&mut self, spot: Spot, to: Zone, events: &mut impl Log) {
        let handle = self.piece(spot).handle;
        for combatant in [&mut self.attack.attacker, &mut self.attack.target] {
            if *combatant == handle {
                *combatant = 0;
            }
        }
        self.send(spot, to, Cause::Effect, events);
    }

    /// Each card that its owner has not seen, with its number of copies, in order of id.
    pub(super) fn unseen_cards(&self, seat: Seat) -> ArrayVec<(u16, u8), MAX_CARDS> {
        let mut cards: ArrayVec<u16, MAX_CARDS> = self.player(seat).unseen().map(|piece| piece.definition).collect();
        cards.sort_unstable();
        cards.chunk_by(u16::eq).map(|copies| (copies[0], copies.len() as u8)).collect()
    }

    /// Looking through the deck alone would tell which cards lie unknown in the X zone. So those are searched and
    /// shuffled with it, and as many are dealt back.
    fn search(&mut self, seat: Seat, choice: usize, events: &mut impl Log) {
        let (wanted, _) = self.unseen_cards(seat)[choice];
        let player = &mut self.players[seat];
        let top = player.zone(Zone::Deck)[0].definition;
        if let Some(copy) = player.unseen_mut().find(|piece| piece.definition == wanted) {
            copy.definition = top;
        }
        player.zone_mut(Zone::Deck)[0].definition = wanted;
        self.send(Spot::new(seat, Zone::Deck, 0), Zone::Hand, Cause::Effect, events);

        let mut rest: ArrayVec<u16, MAX_CARDS> = self.player(seat).unseen().map(|piece| piece.definition).collect();
        self.dealer.shuffle(&mut rest);
        self.players[seat].unseen_mut().zip(&rest).for_each(|(piece, &definition)| piece.definition = definition);
        events.public(seat, || Happening::Shuffled);
    }
}
