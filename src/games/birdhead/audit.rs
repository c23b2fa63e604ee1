use rand::{RngExt, seq::SliceRandom};

use super::{Birdhead, Cards, Shuffler};
use crate::{
    conformance::{Audit, Suite, built_in},
    engine::{Dealer, Game, NoEvents, Rng, Seat, Seed, Viewer},
};

impl Birdhead {
    fn undealt(&self) -> Cards {
        let held = self.hands.into_iter().sum();
        assert!(self.table.face_down().contains(held), "a hand holds a card that is elsewhere");
        self.table.face_down() - held
    }

    /// Of those that everyone saw the seat discard in this round; 0 if none.
    pub(super) fn highest_discard(&self, seat: Seat) -> u8 {
        let plays = self.table.tricks().into_iter().flat_map(|trick| trick.plays);
        let discards = plays.filter(|play| play.seat == seat && play.discard);
        discards.flat_map(|play| play.cards.ranks()).max().unwrap_or(0)
    }
}

pub fn suite() -> Suite<Birdhead> {
    built_in::suite(200, built_in::plain_cases(super::kind())).transcript("tests/golden/birdhead.txt")
}

impl Audit for Birdhead {
    fn rearrange(&self, viewer: Viewer, rng: &mut Rng) -> Self {
        let mut twin = Self { shuffler: Shuffler::Seeded(Dealer::new(&Seed::from_rng(rng))), ..self.clone() };
        let mut hidden: Vec<Seat> = (0..self.seat_count()).filter(|&seat| !viewer.is(seat)).collect();
        hidden.shuffle(rng);
        // Each hand in turn goes back among the undealt cards, and is drawn anew.
        for seat in hidden {
            let pool = twin.undealt() + twin.hands[seat];
            let floor = self.highest_discard(seat);
            let possible = pool.each().filter(|card| card.highest_rank() >= floor).collect();
            twin.hands[seat] = draw(possible, self.hands[seat].len(), rng);
        }
        twin
    }

    fn all_cards(&self) -> Vec<u32> {
        for seat in 0..self.seat_count() {
            assert_eq!(self.hands[seat].len(), self.table.hand_count(seat));
        }
        let undealt = [self.undealt()];
        let places = [&self.hands, self.table.plays(), self.table.kept(), &undealt];
        places.concat().into_iter().flat_map(Cards::ranks).map(u32::from).collect()
    }

    fn any_action(&self, seat: Seat, rng: &mut Rng) -> Option<Cards> {
        let source = if rng.random_bool(0.8) { self.hands[seat] } else { Cards::FULL_DECK };
        Some(draw(source.each().collect(), rng.random_range(0..=4), rng))
    }

    /// Only the end of a round shows anything hidden: the last cards, and the viewer's next hand.
    fn reveals_difference(&self, _: &Self, seat: Seat, action: Cards, _: Viewer) -> bool {
        let mut after = self.clone();
        after.apply(seat, action, &mut NoEvents);
        after.table.kept() != self.table.kept()
    }
}

fn draw(mut cards: Vec<Cards>, count: usize, rng: &mut Rng) -> Cards {
    cards.shuffle(rng);
    cards.into_iter().take(count).sum()
}
