//! The cards that a generated deck may take.

use std::{collections::HashSet, sync::Arc};

use crate::games::duel::cards::{Card, CardType, Element};

pub fn is_first_energy(card: &Card) -> bool {
    card.card_type == CardType::FirstEnergy
}

/// A FENE first energy.
pub fn pays_for_all(card: &Card) -> bool {
    is_first_energy(card) && card.element() == Element::Fene
}

/// The first card of each name, since reprints count together.
pub fn one_of_each_name<'a>(cards: impl IntoIterator<Item = &'a Arc<Card>>) -> Vec<Arc<Card>> {
    let mut names = HashSet::new();
    cards.into_iter().filter(|card| names.insert(card.copies_key())).cloned().collect()
}
