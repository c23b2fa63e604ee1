//! What may be assumed about an opponent's deck, and how the cards seen so far sharpen it.

use std::{collections::HashMap, sync::Arc};

use arrayvec::ArrayVec;
use rand::{RngExt, seq::IndexedRandom};

use super::Definition;
use crate::{
    engine::Rng,
    games::duel::cards::{Card, CardList, CardType, Element, MAX_COPIES},
};

/// Both seats' candidates must fit in a game's table of definitions.
const MAX_CANDIDATES: usize = 30_000;

/// How likely a card is to fill a hidden place, against 1 for a card that nothing speaks for.
mod weight {
    /// For a card of the only element that has been seen; mixed elements share it.
    pub const ELEMENT: usize = 60;
    /// For FENE, which any deck can pay with.
    pub const FENE: usize = 15;
    /// Decks hold several copies of most of their cards.
    pub const SEEN: usize = 100;
}

/// The cards that a deck may hold. All priors of one card list share their tables.
#[derive(Clone)]
pub struct Prior(Arc<Tables>);

struct Tables {
    /// In order of id, as `candidates` are.
    cards: Vec<Arc<Card>>,
    candidates: Vec<Arc<Card>>,
    /// The candidates, once for each seat.
    definitions: Arc<[Definition]>,
}

impl Tables {
    fn new(list: &CardList) -> Self {
        let mut cards = list.cards().to_vec();
        cards.sort_unstable_by(|one, other| one.id.cmp(&other.id));
        let mut candidates: Vec<_> = cards.iter().take(MAX_CANDIDATES).cloned().collect();
        for (id, card_type) in [("", CardType::Fighter), (" ", CardType::FirstEnergy)] {
            if !candidates.iter().any(|card| card.card_type == card_type && card.is_legal()) {
                candidates.push(Arc::new(Card { id: id.to_owned(), card_type, ..Card::default() }));
            }
        }
        candidates.sort_by(|one, other| one.id.cmp(&other.id));
        candidates.dedup_by(|one, other| one.id == other.id);
        let definitions = candidates.iter().chain(&candidates).map(Definition::new).collect();
        Self { cards, candidates, definitions }
    }
}

/// It knows no cards.
impl Default for Prior {
    fn default() -> Self {
        Self::new(&CardList::default())
    }
}

impl Prior {
    pub fn new(list: &CardList) -> Self {
        Self(list.derived(Tables::new))
    }

    pub fn card(&self, id: &str) -> Option<&Arc<Card>> {
        find(&self.0.cards, id)
    }

    /// The cards to fill hidden places with. Blank ones stand in for a type that the list lacks.
    pub(super) fn candidates(&self) -> &[Arc<Card>] {
        &self.0.candidates
    }

    /// The table that serves any game of candidates alone, if these cards are such.
    pub(super) fn definitions_for<'a>(
        &self,
        mut cards: impl Iterator<Item = &'a Arc<Card>>,
    ) -> Option<Arc<[Definition]>> {
        let is_candidate =
            |card: &Arc<Card>| find(self.candidates(), &card.id).is_some_and(|own| Arc::ptr_eq(own, card));
        cards.all(is_candidate).then(|| self.0.definitions.clone())
    }

    pub(super) fn owns(&self, definitions: &Arc<[Definition]>) -> bool {
        Arc::ptr_eq(&self.0.definitions, definitions)
    }
}

fn find<'a>(cards: &'a [Arc<Card>], id: &str) -> Option<&'a Arc<Card>> {
    cards.binary_search_by(|card| card.id.as_str().cmp(id)).ok().map(|at| &cards[at])
}

/// A model of one hidden deck.
pub(super) struct DeckModel {
    /// The place of this seat's first card among the game's definitions.
    first: u16,
    /// Each card as many times as its weight.
    tickets: Vec<u16>,
    first_energies: Vec<u16>,
    /// For each card, the first card of its name.
    names: Vec<u16>,
    /// By first card of a name: how many more copies a legal deck could hold.
    room: Vec<u8>,
}

impl DeckModel {
    /// `cards` are this seat's definitions, which begin at `first`; `seen` has a place in them for each copy seen.
    pub fn new(first: u16, cards: &[&Card], seen: &[usize]) -> Self {
        let mut by_name = HashMap::with_capacity(cards.len());
        let name = |(at, card): (u16, &&Card)| {
            if card.name.is_empty() { at } else { *by_name.entry(cards[usize::from(at)].name.as_str()).or_insert(at) }
        };
        let names: Vec<u16> = (0..).zip(cards).map(name).collect();

        let mut room = vec![MAX_COPIES as u8; cards.len()];
        let mut elements = [0; Element::Fene as usize + 1];
        for &at in seen {
            let room = &mut room[usize::from(names[at])];
            *room = room.saturating_sub(1);
            elements[cards[at].element() as usize] += usize::from(cards[at].element() != Element::Fene);
        }
        let coloured = elements.iter().sum::<usize>().max(1);

        let (mut tickets, mut first_energies) = (Vec::new(), Vec::new());
        for (at, card) in cards.iter().enumerate() {
            if card.card_type == CardType::FirstEnergy {
                first_energies.extend(card.is_legal().then_some(at as u16));
                continue;
            }
            let weight = match card.element() {
                _ if room[usize::from(names[at])] == 0 => 0,
                _ if seen.contains(&at) => weight::SEEN,
                _ if seen.is_empty() => 0,
                Element::Fene => weight::FENE,
                element => weight::ELEMENT * elements[element as usize] / coloured,
            };
            tickets.extend(std::iter::repeat_n(at as u16, 1 + weight));
        }
        Self { first, tickets, first_energies, names, room }
    }

    pub fn first_energy(&self, rng: &mut Rng) -> u16 {
        self.first + self.first_energies.choose(rng).copied().unwrap_or(0)
    }

    /// At most 3 of a name, unless the card list is too short to allow that.
    pub fn draw<const N: usize>(&self, count: usize, rng: &mut Rng) -> ArrayVec<u16, N> {
        let mut room = self.room.clone();
        let mut draw_one = || {
            let has_room = |card: &u16| room[usize::from(self.names[usize::from(*card)])] > 0;
            let mut ticket = || self.tickets[rng.random_range(0..self.tickets.len())];
            let card = (0..32).map(|_| ticket()).find(has_room);
            let card = card.or_else(|| self.tickets.iter().copied().find(has_room)).unwrap_or_else(ticket);
            let room = &mut room[usize::from(self.names[usize::from(card)])];
            *room = room.saturating_sub(1);
            self.first + card
        };
        (0..count).map(|_| draw_one()).collect()
    }
}
