//! Shuffling and dealing.

use super::{Cards, random_play::Roll};
use crate::engine::{Dealer, Rng};

/// Cards in a row, to be drawn from.
#[derive(Clone)]
pub struct Pile {
    cards: [Cards; 50],
    /// The cards before this place have been drawn.
    next: usize,
    len: usize,
}

impl Pile {
    #[inline(always)]
    pub fn highest_first(cards: Cards) -> Self {
        let (mut row, mut len) = ([Cards::NONE; 50], 0);
        for rank in (2..12).rev() {
            // Five of a kind is the same work every time; the next rank overwrites any too many.
            row[len..][..Cards::COPIES].fill(Cards::one(rank));
            len += cards.count(rank);
        }
        Self { cards: row, next: 0, len }
    }

    /// Draws up to ten cards at random from what is left of the first `reach`.
    #[inline(always)]
    pub fn draw(&mut self, count: usize, reach: usize, rng: &mut Rng) -> Cards {
        let (mut roll, mut drawn) = (Roll::new(rng), Cards::NONE);
        let mut left = &mut self.cards[self.next..reach];
        for _ in 0..count {
            let top = left[0];
            drawn += std::mem::replace(&mut left[roll.below(left.len())], top);
            left = &mut left[1..];
        }
        self.next += count;
        drawn
    }
}

/// Where a position's deals come from.
#[derive(Clone, Debug)]
pub enum Shuffler {
    /// A real game's, which must never change.
    Seeded(Dealer),
    /// An imagined game's, which need only be quick.
    Sampled(Rng),
}

impl Shuffler {
    /// Deals `count` cards of `deck` to each hand.
    pub fn deal(&mut self, deck: Cards, count: usize, hands: &mut [Cards]) {
        let mut pile = Pile::highest_first(deck);
        match self {
            Self::Seeded(dealer) => {
                dealer.shuffle(&mut pile.cards[..pile.len]);
                for (hand, cards) in hands.iter_mut().zip(pile.cards.chunks(count)) {
                    *hand = cards.iter().copied().sum();
                }
            }
            Self::Sampled(rng) => {
                for hand in hands {
                    *hand = pile.draw(count, pile.len, rng);
                }
            }
        }
    }
}
