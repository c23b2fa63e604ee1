use std::sync::Arc;

use super::Card;

/// Every card that a server knows.
#[derive(Debug, Default)]
pub struct CardList {
    cards: Vec<Arc<Card>>,
}

impl CardList {
    /// A list of cards whose ids differ.
    pub fn new(cards: Vec<Arc<Card>>) -> Self {
        Self { cards }
    }

    pub fn cards(&self) -> &[Arc<Card>] {
        &self.cards
    }

    pub fn by_id(&self, id: &str) -> Option<&Arc<Card>> {
        self.cards.iter().find(|card| card.id == id)
    }
}
