//! What a card needs of the rest of its deck.

use crate::games::duel::{
    Definition, S_LIMIT,
    cards::{
        Card, CardType, Element, MAX_COPIES,
        ability::{Ability, Effect, Filter, Side, Zone},
    },
};

/// A card that costs more is seldom paid for without help.
const DEAR: u32 = 6;
const CHEAP: u32 = 4;
/// What a shipped first energy pays for alone.
const FIRST_ENERGY: u32 = 2;
const ENERGY_CARDS: usize = 16;
/// With more, a deck is so weak that no card changes it.
const FENE_CARDS: usize = 18;
const FITTING_CARDS: usize = 9;

pub enum Need<'a> {
    /// The fighter of this name, to rise from.
    Base(&'a str),
    /// Cards for an ability to count, find or help.
    Fitting(&'a Filter),
    /// Tactics cards that build up the S total.
    Energy,
    /// Cheap FENE cards, since nothing else pays for a FENE card.
    FeneEnergy,
}

impl<'a> Need<'a> {
    pub fn all_of(card: &'a Card) -> Vec<Self> {
        let rises = card.card_type == CardType::Fighter && !card.rising_from.is_empty();
        let base = rises.then_some(Self::Base(&card.rising_from));
        // A filter on both sides is meant for the opponent's cards if the card does harm.
        let is_own = |filter: &&Filter| filter.side == Side::Own || filter.side == Side::Any && !does_harm(card);
        let fitting = card.abilities.iter().flat_map(Ability::filters).filter(is_own).map(Self::Fitting);
        let energy = match (card.element(), card.cost()) {
            // No deck pays so much, unless an ability lowers it.
            (_, cost) if cost > S_LIMIT && card.abilities.is_empty() => None,
            (Element::Fene, cost) => (cost > FIRST_ENERGY).then_some(Self::FeneEnergy),
            (_, cost) => (cost > DEAR).then_some(Self::Energy),
        };
        base.into_iter().chain(fitting).chain(energy).collect()
    }

    /// How many cards of the deck should meet it.
    pub fn copies(&self) -> usize {
        match self {
            Self::Base(_) => MAX_COPIES as usize,
            Self::Fitting(_) => FITTING_CARDS,
            Self::Energy => ENERGY_CARDS,
            Self::FeneEnergy => FENE_CARDS,
        }
    }

    pub fn is_met_by(&self, card: &Definition) -> bool {
        match *self {
            Self::Base(name) => card.is_fighter() && card.card.name == name,
            Self::Fitting(filter) => (filter.zone != Zone::F || card.is_fighter()) && card.is_found_by(filter),
            Self::Energy => card.card_type == CardType::Tactics && card.energy >= 2 && card.cost <= CHEAP,
            Self::FeneEnergy => card.element == Element::Fene && card.energy > 0 && card.cost <= CHEAP,
        }
    }
}

fn does_harm(card: &Card) -> bool {
    card.abilities.iter().flat_map(|ability| &ability.effects).any(|effect| {
        matches!(effect, Effect::Destroy(_) | Effect::Return(_) | Effect::Spin(_) | Effect::Power { amount: ..0, .. })
    })
}
