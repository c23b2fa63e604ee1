//! Standing abilities, which hold while their conditions do.

use std::cell::OnceCell;

use super::{Duel, MAX_CARDS, Marks, Piece, Source, Spot, definition::Lends, filter::Reading, opponent};
use crate::{
    engine::Seat,
    games::duel::cards::ability::{Ability, Effect, Keyword, MAX_ABILITIES, Moment, Target, Zone},
};

/// A number for each of the abilities of each of a seat's cards.
type ByAbility = [[u16; MAX_ABILITIES]; MAX_CARDS];

/// A position's standing abilities. It judges their conditions once, so keep one to ask about many cards.
pub struct Standing<'a> {
    pub(super) duel: &'a Duel,
    /// For each seat's cards, a bit for each standing ability whose condition holds.
    holding: [OnceCell<[u8; MAX_CARDS]>; 2],
    /// For each seat, how many cards the `for_each` of a standing ability finds.
    found: [OnceCell<ByAbility>; 2],
    /// For each seat, the power of each card in its F zone.
    pub(super) powers: [OnceCell<[u32; MAX_CARDS]>; 2],
}

/// An effect of a standing ability that reaches a fighter.
pub(super) struct Lent<'a> {
    pub source: Source,
    pub when: Moment,
    pub effect: &'a Effect,
    /// What its `for_each` finds, or 1.
    pub times: u16,
}

impl Standing<'_> {
    /// Whether a fighter has the keyword: by its skills, by an effect, or from a standing ability.
    #[inline]
    pub fn has(&self, spot: Spot, keyword: Keyword) -> bool {
        self.duel.has_own(self.duel.piece(spot), keyword) || self.is_lent(spot, keyword)
    }

    /// Whether a standing ability gives it the keyword.
    #[inline]
    pub(super) fn is_lent(&self, spot: Spot, keyword: Keyword) -> bool {
        self.duel.may_lend(Lends::keyword(keyword)) && self.is_granted(spot, keyword)
    }

    fn is_granted(&self, spot: Spot, keyword: Keyword) -> bool {
        let mut is_granted = false;
        self.each_effect(spot, Lends::keyword(keyword), |_| is_granted = true);
        is_granted
    }

    /// Visits each effect of a standing ability that lends this to the card just now.
    pub(super) fn each_effect(&self, spot: Spot, lends: Lends, mut visit: impl FnMut(Lent)) {
        if spot.zone != Zone::F {
            return;
        }
        let turn_seat = self.duel.turn_seat;
        for (seat, bit) in [(turn_seat, lends.in_own_turn()), (opponent(turn_seat), lends.in_opponent_turn())] {
            self.each_ability(seat, bit, |holder, index, ability| {
                let source = self.duel.source(holder);
                for effect in ability.effects.iter().filter(|effect| Lends::of(effect) == Some(lends)) {
                    let reaches = match effect.target() {
                        Some(Target::This) => holder == spot,
                        Some(Target::All(filter)) => self.matches(source, Reading::Printed, filter, spot),
                        _ => false,
                    };
                    if reaches && (ability.condition.is_none() || self.holds(holder, index)) {
                        let times = if effect.for_each().is_some() { self.found(holder, index) } else { 1 };
                        visit(Lent { source, when: ability.when, effect, times });
                    }
                }
            });
        }
    }

    /// The standing abilities that suit this turn, of those F and S cards of a seat whose `moments` have any of `bits`.
    #[inline]
    fn each_ability(&self, seat: Seat, bits: u32, mut visit: impl FnMut(Spot, u8, &Ability)) {
        let duel = self.duel;
        let this_turn = if seat == duel.turn_seat { Moment::OwnTurn } else { Moment::OpponentTurn };
        duel.each_working(seat, bits, |holder| {
            for (index, ability) in (0..).zip(&duel.definition(duel.piece(holder)).card.abilities) {
                if ability.when == this_turn || ability.when == Moment::Always {
                    visit(holder, index, ability);
                }
            }
        });
    }

    fn place(&self, holder: Spot) -> usize {
        self.duel.player(holder.seat()).start(holder.zone) + holder.at()
    }

    fn holds(&self, holder: Spot, index: u8) -> bool {
        let holding = self.holding[holder.seat()].get_or_init(|| {
            let mut holding = [0; MAX_CARDS];
            self.each_ability(holder.seat(), Lends::ANY, |holder, index, ability| {
                let holds = self.condition_holds(self.duel.source(holder), ability);
                holding[self.place(holder)] |= u8::from(holds) << index;
            });
            holding
        });
        holding[self.place(holder)] & 1 << index != 0
    }

    fn found(&self, holder: Spot, index: u8) -> u16 {
        let found = self.found[holder.seat()].get_or_init(|| {
            let mut found = [[0; MAX_ABILITIES]; MAX_CARDS];
            self.each_ability(holder.seat(), Lends::ANY, |holder, index, ability| {
                if let Some(effect) = ability.effects.iter().find(|effect| effect.for_each().is_some()) {
                    found[self.place(holder)][usize::from(index)] = self.times(self.duel.source(holder), effect);
                }
            });
            found
        });
        found[self.place(holder)][usize::from(index)]
    }

    /// How much less than its printed cost a card in the hand takes, by rising too.
    ///
    /// Nothing in the set-up, where it would tell of the opponent's first energy.
    #[inline]
    pub fn discount(&self, held: Spot) -> u32 {
        let card = self.duel.definition(self.duel.piece(held));
        if !card.has(Moment::InHand) || held.zone != Zone::Hand || self.duel.turn == 0 {
            return 0;
        }
        let source = self.duel.source(held);
        let holding = card.abilities(Moment::InHand).filter(|(_, ability)| self.condition_holds(source, ability));
        let less = |effect: &Effect| u32::from(effect.count().unwrap_or(0)) * u32::from(self.times(source, effect));
        holding.flat_map(|(_, ability)| &ability.effects).map(less).sum::<u32>().min(card.cost)
    }

    /// What it takes to play a card from the hand just now.
    #[inline]
    pub fn cost(&self, held: Spot) -> u32 {
        self.duel.definition(self.duel.piece(held)).cost - self.discount(held)
    }
}

impl Duel {
    #[inline]
    pub fn standing(&self) -> Standing<'_> {
        // Made from constants, the empty cells would be filled with zeros, which takes longer than a step.
        Standing { duel: self, holding: Default::default(), found: Default::default(), powers: Default::default() }
    }

    /// Whether it has the keyword whatever the standing abilities are.
    #[inline]
    pub(super) fn has_own(&self, piece: &Piece, keyword: Keyword) -> bool {
        match keyword {
            Keyword::Guard => self.definition(piece).guard || piece.is(Marks::GRANTED_GUARD),
            Keyword::Haste => !piece.is(Marks::SICK),
            Keyword::Unguardable => piece.is(Marks::UNGUARDABLE),
        }
    }

    /// False if no standing ability lends this in this turn. It saves looking.
    #[inline]
    pub(super) fn may_lend(&self, lends: Lends) -> bool {
        let (own, other) = (self.player(self.turn_seat), self.player(opponent(self.turn_seat)));
        (own.moments & lends.in_own_turn()) | (other.moments & lends.in_opponent_turn()) != 0
    }

    /// Visits the cards whose abilities are working, and that have one at this moment.
    #[inline]
    pub(super) fn each_with_ability(&self, seat: Seat, moment: Moment, visit: impl FnMut(Spot)) {
        self.each_working(seat, 1 << moment as u8, visit);
    }

    #[inline]
    fn each_working(&self, seat: Seat, bits: u32, mut visit: impl FnMut(Spot)) {
        if self.player(seat).moments & bits == 0 {
            return;
        }
        for zone in [Zone::F, Zone::S] {
            for (spot, piece) in self.spots(seat, zone) {
                let card = self.definition(piece);
                if card.moments & bits != 0 && card.home() == zone {
                    visit(spot);
                }
            }
        }
    }
}
