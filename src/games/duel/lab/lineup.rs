//! A deck with a place for each copy, so that one card can take the very place of another.

use std::sync::Arc;

use crate::{
    engine::{Seat, Setup},
    games::duel::{
        Decks, Duel,
        cards::{Card, Deck, ability::Zone},
    },
};

/// A seed's shuffle moves places, whatever they hold. So two lineups that differ in three places are dealt alike, but
/// for those three cards.
#[derive(Clone, Debug, PartialEq)]
pub struct Lineup {
    pub first_energy: Arc<Card>,
    pub cards: Vec<Arc<Card>>,
}

impl Lineup {
    /// In order of id, in which any other game has the deck before its shuffle.
    pub fn of(deck: &Deck) -> Self {
        let copies = |(card, count): &(Arc<Card>, u8)| std::iter::repeat_n(card.clone(), usize::from(*count));
        let mut cards: Vec<_> = deck.cards.iter().flat_map(copies).collect();
        cards.sort_by(|one, other| one.id.cmp(&other.id));
        Self { first_energy: deck.first_energy.clone(), cards }
    }

    /// A game in which this has `seat`, and `opponent` the other.
    pub fn against(&self, opponent: &Deck, seat: Seat) -> Setup {
        let mut by_id: Vec<usize> = (0..self.cards.len()).collect();
        by_id.sort_by_key(|&place| &self.cards[place].id);
        let copies = by_id.chunk_by(|&one, &next| self.cards[one].id == self.cards[next].id);
        let cards = copies.map(|places| (self.cards[places[0]].clone(), places.len() as u8)).collect();
        let own = Deck { first_energy: self.first_energy.clone(), cards };

        let mut decks = Decks::new(if seat == 0 { [&own, opponent] } else { [opponent, &own] });
        let pile = decks.players[seat].zone_mut(Zone::Deck);
        let sorted = pile.to_vec();
        by_id.into_iter().zip(sorted).for_each(|(place, piece)| pile[place] = piece);
        Setup::new::<Duel>(2).with_decks(Arc::new(decks))
    }
}
