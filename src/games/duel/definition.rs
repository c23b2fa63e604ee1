//! The cards of one game, in the form that the rules read.

use std::sync::Arc;

use super::{Piece, Player};
use crate::games::duel::cards::{
    Card, CardType, Deck, Element,
    ability::{Ability, Effect, Keyword, Moment, Until, Zone},
};

/// What a standing ability gives to fighters. It has two bits after those of the moments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Lends(u8);

impl Lends {
    pub const POWER: Self = Self(0);
    /// The bits of all, in both turns.
    pub const ANY: u32 = 0xff << 16;

    pub fn of(effect: &Effect) -> Option<Self> {
        match *effect {
            Effect::Power { .. } => Some(Self::POWER),
            Effect::Grant { keyword, .. } => Some(Self::keyword(keyword)),
            _ => None,
        }
    }

    pub const fn keyword(keyword: Keyword) -> Self {
        Self(1 + keyword as u8)
    }

    pub const fn in_own_turn(self) -> u32 {
        1 << 16 << self.0
    }

    pub const fn in_opponent_turn(self) -> u32 {
        1 << 20 << self.0
    }
}

/// The next bit: it makes a change of power that lasts while a fighter stays.
pub(super) const LASTS: u32 = 1 << 24;
/// The last bit: it has an ability that waits when it is set off.
pub(super) const WAITS: u32 = 1 << 25;

/// A card, with what the rules ask at every step worked out once.
#[derive(Clone, Debug)]
pub struct Definition {
    pub card: Arc<Card>,
    pub power: u32,
    pub energy: u32,
    pub cost: u32,
    pub element: Element,
    pub card_type: CardType,
    pub guard: bool,
    pub rises: bool,
    /// A bit for each moment at which it has an ability, and those of [`Lends`], [`LASTS`] and [`WAITS`].
    pub(super) moments: u32,
}

impl Definition {
    pub(super) fn new(card: &Arc<Card>) -> Self {
        Self {
            card: card.clone(),
            power: card.power(),
            energy: card.energy(),
            cost: card.cost(),
            element: card.element(),
            card_type: card.card_type,
            guard: card.can_guard(),
            rises: card.card_type == CardType::Fighter && !card.rising_from.is_empty(),
            moments: card.abilities.iter().fold(0, |moments, ability| moments | moment_bits(ability)),
        }
    }

    pub fn is_fighter(&self) -> bool {
        self.card_type == CardType::Fighter
    }

    pub fn has(&self, moment: Moment) -> bool {
        self.moments & 1 << moment as u8 != 0
    }

    /// Its abilities at this moment, with their places among all that it has.
    pub fn abilities(&self, moment: Moment) -> impl Iterator<Item = (u8, &Ability)> {
        let abilities = if self.has(moment) { &self.card.abilities[..] } else { &[] };
        (0..).zip(abilities).filter(move |(_, ability)| ability.when == moment)
    }

    /// The zone that it is played to, and where its abilities work.
    pub fn home(&self) -> Zone {
        if self.is_fighter() { Zone::F } else { Zone::S }
    }
}

fn moment_bits(ability: &Ability) -> u32 {
    let lent = |lends: Lends| match ability.when {
        Moment::OwnTurn => lends.in_own_turn(),
        Moment::OpponentTurn => lends.in_opponent_turn(),
        Moment::Always => lends.in_own_turn() | lends.in_opponent_turn(),
        _ => 0,
    };
    let bits = |effect: &Effect| match *effect {
        Effect::Power { until: Until::Leaves, .. } if !ability.when.is_standing() => LASTS,
        _ => Lends::of(effect).map_or(0, lent),
    };
    let moment = 1 << ability.when as u8 | if ability.when.waits() { WAITS } else { 0 };
    ability.effects.iter().fold(moment, |all, effect| all | bits(effect))
}

/// Two decks, not yet shuffled.
pub struct Decks {
    /// Each seat's cards are in order of id, so that comparing two places here compares the ids.
    pub(super) definitions: Arc<[Definition]>,
    pub(super) players: [Player; 2],
}

impl Decks {
    pub fn new(decks: [&Deck; 2]) -> Self {
        let mut definitions = Vec::with_capacity(decks.iter().map(|deck| deck.cards.len() + 1).sum());
        let mut define = |card| {
            definitions.push(Definition::new(card));
            Piece::new(definitions.len() as u16 - 1)
        };
        let players = decks.map(|deck| {
            let mut by_id: Vec<_> = deck.cards.iter().collect();
            by_id.sort_unstable_by_key(|(card, _)| &card.id);
            let mut pieces = vec![define(&deck.first_energy)];
            for (card, copies) in by_id {
                pieces.extend(std::iter::repeat_n(define(card), usize::from(*copies)));
            }
            let sizes = [0, 0, 1, 0, 0, pieces.len() - 1];
            Player::new(pieces, sizes)
        });
        Self { definitions: definitions.into(), players }
    }
}

#[cfg(test)]
pub fn two_decks(decks: [&Deck; 2]) -> crate::engine::Setup {
    crate::engine::Setup::new::<super::Duel>(2).with_decks(Arc::new(Decks::new(decks)))
}
