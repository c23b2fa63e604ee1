//! What is secret, for the conformance suite: the other hands, apart from the suits that they are known to lack.

use cardhall::{
    conformance::{Audit, Suite},
    game::{Rng, Seat, Viewer, rand::RngExt},
};

use crate::{Action, Card, Cards, OhHell};

impl OhHell {
    fn played(&self) -> impl Iterator<Item = Card> {
        self.table.plays.iter().map(|&(_, card)| card)
    }

    fn held(&self) -> impl Iterator<Item = Card> {
        self.hands.into_iter().flat_map(Cards::iter)
    }

    fn undealt(&self) -> Cards {
        Cards::DECK.without(self.played().chain(self.held()).chain([self.table.trump]).collect())
    }

    fn has_shown_none_of_its_suit(&self, seat: Seat, card: Card) -> bool {
        let mut tricks = self.table.plays.chunks(self.table.seats()).filter(|trick| trick[0].1.suit == card.suit);
        tricks.any(|trick| trick.iter().any(|&(player, played)| player == seat && played.suit != card.suit))
    }
}

impl Audit for OhHell {
    /// Swaps cards between the other hands and the undealt cards.
    fn rearrange(&self, viewer: Viewer, rng: &mut Rng) -> Self {
        let piles = self.hands.into_iter().chain([self.undealt()]);
        let mut piles: Vec<Vec<Card>> = piles.map(|pile| pile.iter().collect()).collect();
        let hidden = piles.iter().enumerate().filter(|&(pile, _)| !viewer.is(pile));
        let places: Vec<_> = hidden.flat_map(|(pile, cards)| (0..cards.len()).map(move |at| (pile, at))).collect();
        for &(pile, at) in &places {
            let (other_pile, other_at) = places[rng.random_range(0..places.len())];
            let (card, other) = (piles[pile][at], piles[other_pile][other_at]);
            if !self.has_shown_none_of_its_suit(pile, other) && !self.has_shown_none_of_its_suit(other_pile, card) {
                (piles[pile][at], piles[other_pile][other_at]) = (other, card);
            }
        }
        Self { hands: std::array::from_fn(|seat| piles[seat].iter().copied().collect()), table: self.table.clone() }
    }

    /// A play shows its own card, which is the same in both positions, and nothing else.
    fn reveals_difference(&self, _: &Self, _: Seat, _: Action, _: Viewer) -> bool {
        false
    }

    fn all_cards(&self) -> Vec<u32> {
        let cards = self.played().chain(self.held()).chain([self.table.trump]).chain(self.undealt().iter());
        cards.map(|card| card.number() as u32).collect()
    }
}

#[test]
fn it_passes_the_suite() {
    Suite::new(crate::definition()).audit().transcript("tests/golden/oh-hell.txt").games(60).run();
}
