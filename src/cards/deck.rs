use std::sync::Arc;

use super::Card;

/// A legal deck, with the definitions of its cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck {
    pub first_energy: Arc<Card>,
    /// Each card once, with its number of copies.
    pub cards: Vec<(Arc<Card>, u8)>,
}
