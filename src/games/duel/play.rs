//! Playing a card: summoning, rising, tactics and adjustment.

use super::{
    Action, Cause, Definition, Duel, Happening, Log, Marks, Payment, Phase, Piece, Played, S_LIMIT, Source, Spot,
    payment::Purse,
};
use crate::{
    engine::Seat,
    games::duel::cards::{
        Element,
        ability::{Moment, Zone},
    },
};

impl Definition {
    pub(super) fn pays_for(&self, element: Element) -> bool {
        (self.element == element) | (self.element == Element::Fene)
    }

    /// What it takes to summon this fighter onto `base` rather than for `cost`, if it rises from it.
    pub fn rising_cost(&self, cost: u32, base: &Self) -> Option<u32> {
        (self.rises && base.card.name == self.card.rising_from).then(|| cost.saturating_sub(base.energy))
    }
}

/// A way to play a card, but for its payment.
#[derive(Clone, Copy)]
pub(super) struct Play {
    pub card: u8,
    onto: Option<u8>,
    pub cost: u32,
    pub element: Element,
}

impl Play {
    pub fn paid_with(self, pay: Payment) -> Action {
        Action::Play { card: self.card, onto: self.onto, pay }
    }
}

impl Duel {
    /// The S cards, each with the energy that it could give for a card of this element.
    #[inline]
    pub(super) fn payers(&self, seat: Seat, element: Element) -> impl Iterator<Item = (u8, u16, u32)> {
        self.spots(seat, Zone::S).map(move |(spot, piece)| {
            let card = self.definition(piece);
            (spot.at, piece.definition, u32::from(!piece.is(Marks::SPUN) & card.pays_for(element)) * card.energy)
        })
    }

    /// The listed payment at this place.
    #[inline]
    pub(super) fn listed_payment(&self, seat: Seat, element: Element, cost: u32, at: usize) -> Option<Payment> {
        let mut purse = Purse::default();
        purse.fill(self.payers(seat, element));
        purse.payments(cost, at).next()
    }

    /// Visits each play that can be paid for, with the cards that could pay.
    #[inline]
    pub(super) fn each_play(&self, seat: Seat, mut visit: impl FnMut(Play, &Purse)) {
        let player = self.player(seat);
        let energy = |piece: &Piece| u32::from(!piece.is(Marks::SPUN)) * self.definition(piece).energy;
        let respun: u32 = player.zone(Zone::S).iter().map(energy).sum();
        // Most hands are of one element, so the purse is kept until another is needed.
        let (mut purse, mut purse_element) = (Purse::default(), None);
        let mut offer = |play: Play| {
            if purse_element.replace(play.element) != Some(play.element) {
                purse.fill(self.payers(seat, play.element));
            }
            if purse.can_pay(play.cost) {
                visit(play, &purse);
            }
        };
        let may_be_played = |piece: &Piece| {
            let card = self.definition(piece);
            (card.cost <= respun) | card.rises | card.has(Moment::InHand)
        };
        player.each_distinct_in_hand(may_be_played, |at, piece| {
            let card = self.definition(piece);
            let discounted = || self.standing().cost(Spot::new(seat, Zone::Hand, at));
            let cost = if card.has(Moment::InHand) { discounted() } else { card.cost };
            let play = Play { card: at as u8, onto: None, cost, element: card.element };
            if cost <= respun {
                offer(play);
            }
            for (spot, base) in self.spots(seat, Zone::F).take(if card.rises { usize::MAX } else { 0 }) {
                if let Some(cost) = card.rising_cost(cost, self.definition(base)) {
                    offer(Play { onto: Some(spot.at), cost, ..play });
                }
            }
        });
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
            self.set_off_other_summoned(Spot::new(seat, Zone::F, self.player(seat).count(Zone::F) - 1));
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
