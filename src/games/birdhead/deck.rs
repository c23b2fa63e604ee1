//! Shuffling and dealing.

use super::{Cards, random_play::Roll};
use crate::engine::{Dealer, Rng};

/// More than a deck has. Any place modulo this is in bounds, which spares each draw its checks.
const ROOM: usize = 64;

/// Cards in a row, to be drawn from.
#[derive(Clone)]
pub struct Pile {
    cards: [Cards; ROOM],
    /// The cards before this place have been drawn.
    next: usize,
    len: usize,
}

impl Pile {
    #[inline(always)]
    pub fn highest_first(cards: Cards) -> Self {
        let (mut row, mut len) = ([Cards::NONE; ROOM], 0);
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
        for place in self.next..self.next + count {
            let top = self.cards[place % ROOM];
            drawn += std::mem::replace(&mut self.cards[(place + roll.below(reach - place)) % ROOM], top);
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
