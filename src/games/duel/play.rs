//! Playing a card: summoning, rising, tactics and adjustment.

use super::{
    Action, Cause, Definition, Duel, Happening, Log, Marks, Payment, Phase, Played, S_LIMIT, Source, Spot,
    payment::Purse,
};
use crate::{
    cards::{
        Element,
        ability::{Moment, Zone},
    },
    engine::Seat,
};

impl Definition {
    pub(super) fn pays_for(&self, element: Element) -> bool {
        self.element == element || self.element == Element::Fene
    }

    /// What it costs to summon this fighter onto `base`, if it rises from it.
    pub fn rising_cost(&self, base: &Self) -> Option<u32> {
        (self.rises && base.card.name == self.card.rising_from).then(|| self.energy.saturating_sub(base.energy))
    }
}

impl Duel {
    pub(super) fn purse(&self, seat: Seat, element: Element) -> Purse {
        let mut purse = Purse::default();
        for (spot, piece) in self.spots(seat, Zone::S) {
            let card = self.definition(piece);
            if !piece.is(Marks::SPUN) && card.pays_for(element) {
                purse.add(spot.at, piece.definition, card.energy);
            }
        }
        purse
    }

    /// The respun energy that could pay for a card of each element.
    fn means(&self, seat: Seat) -> impl Fn(Element) -> u32 {
        let mut energy = [0; Element::Fene as usize + 1];
        for piece in self.player(seat).zone(Zone::S).iter().filter(|piece| !piece.is(Marks::SPUN)) {
            let card = self.definition(piece);
            energy[card.element as usize] += card.energy;
        }
        let fene = std::mem::take(&mut energy[Element::Fene as usize]);
        move |element| energy[element as usize] + fene
    }

    pub(super) fn list_plays(&self, seat: Seat, out: &mut Vec<Action>) {
        let means = self.means(seat);
        for (at, piece) in self.player(seat).distinct_hand() {
            let card = self.definition(piece);
            let mut list = |cost, onto| {
                if cost <= means(card.element) {
                    let play = |pay| out.push(Action::Play { card: at as u8, onto, pay });
                    self.purse(seat, card.element).payments(cost, play);
                }
            };
            list(card.cost, None);
            if card.rises {
                for (spot, base) in self.spots(seat, Zone::F) {
                    if let Some(cost) = card.rising_cost(self.definition(base)) {
                        list(cost, Some(spot.at));
                    }
                }
            }
        }
    }

    pub(super) fn play(&mut self, seat: Seat, card: u8, onto: Option<u8>, pay: Payment, events: &mut impl Log) {
        let s_zone = self.players[seat].zone_mut(Zone::S);
        pay.places().for_each(|at| s_zone[at].mark(Marks::SPUN));

        let held = Spot::new(seat, Zone::Hand, card.into());
        let base = onto.map(|at| Spot::new(seat, Zone::F, at.into()));
        let played = |duel: &Self, spot| Played {
            card: duel.show(spot),
            pay: pay.places().map(|at| duel.player(seat).zone(Zone::S)[at].handle).collect(),
            onto: base.map(|base| duel.show(base)),
        };
        if self.definition(self.piece(held)).is_fighter() {
            // A fighter enters respun and sick, or takes over the states of the one that it rises from.
            let marks = base.map_or(Marks::SICK, |base| self.piece(base).marks & (Marks::SPUN | Marks::SICK));
            let spot = self.relocate(held, Zone::F, marks);
            let source = self.source(spot);
            events.public(seat, || Happening::Summoned(played(self, spot)));
            if let Some(base) = base {
                self.send(base, Zone::Graveyard, Cause::Rising, events);
            }
            self.trigger(source, Moment::Summoned, 0, events);
        } else {
            let spot = self.relocate(held, Zone::S, Marks::NONE);
            events.public(seat, || Happening::TacticsPlayed(played(self, spot)));
            if self.player(seat).s_total > S_LIMIT {
                self.ask(seat, Phase::Adjust);
            } else {
                self.activate(self.source(spot), events);
            }
        }
    }

    /// The S cards that would each bring the total back within its limit. The card just played always would, so the
    /// fewest possible is one. The first energy cannot be sent.
    pub(super) fn adjustments(&self, seat: Seat) -> impl Iterator<Item = u8> {
        let excess = self.player(seat).s_total.saturating_sub(S_LIMIT);
        let others = self.spots(seat, Zone::S).skip(1);
        others.filter(move |(_, piece)| self.definition(piece).energy >= excess).map(|(spot, _)| spot.at)
    }

    pub(super) fn adjust(&mut self, seat: Seat, at: u8, events: &mut impl Log) {
        let played = self.source(Spot::new(seat, Zone::S, self.player(seat).count(Zone::S) - 1));
        self.send(Spot::new(seat, Zone::S, at.into()), Zone::X, Cause::Adjustment, events);
        if !self.is_over() {
            self.activate(played, events);
        }
    }

    /// Also when the adjustment has sent the card itself away.
    fn activate(&mut self, source: Source, events: &mut impl Log) {
        if let Some(spot) = self.find(source.seat, &[Zone::S, Zone::X], source.handle) {
            events.public(source.seat, || Happening::Activated(self.show(spot)));
        }
        self.trigger(source, Moment::Activated, 0, events);
    }
}
