//! Shuffling and dealing.

use super::{Cards, Rank, random_play::Roll};
use crate::engine::{Dealer, Rng};

/// Cards in a row, to be drawn from.
#[derive(Clone)]
pub struct Pile {
    ranks: [Rank; 64],
    /// The cards before this place have been drawn.
    next: usize,
    len: usize,
}

impl Pile {
    #[inline]
    pub fn highest_first(cards: Cards) -> Self {
        let mut pile = Self { ranks: [0; 64], next: 0, len: 0 };
        for rank in (2..12).rev() {
            pile.ranks[pile.len..][..8].fill(rank);
            pile.len += cards.count(rank);
        }
        pile
    }

    /// Draws up to ten cards at random from what is left of the first `reach`.
    #[inline]
    pub fn draw(&mut self, count: usize, reach: usize, rng: &mut Rng) -> Cards {
        let (mut roll, mut drawn) = (Roll::new(rng), Cards::NONE);
        for next in self.next..self.next + count {
            let place = (next + roll.below(reach - next)) % 64;
            drawn += Cards::one(self.ranks[place]);
            self.ranks[place] = self.ranks[next % 64];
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
                dealer.shuffle(&mut pile.ranks[..pile.len]);
                for (hand, ranks) in hands.iter_mut().zip(pile.ranks.chunks(count)) {
                    *hand = ranks.iter().map(|&rank| Cards::one(rank)).sum();
                }
            }
            Self::Sampled(rng) => hands.fill_with(|| pile.draw(count, pile.len, rng)),
        }
    }
}
