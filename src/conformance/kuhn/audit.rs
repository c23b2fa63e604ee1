use rand::seq::{IndexedRandom, SliceRandom};

use super::{Action, Kuhn};
use crate::{
    conformance::{self, Audit},
    engine::{Rng, Seat, Setup, Viewer},
};

impl Audit for Kuhn {
    fn any_setup(_: &mut Rng) -> (Setup, ()) {
        (Setup::new::<Self>(2), ())
    }

    fn rearrange(&self, viewer: Viewer, rng: &mut Rng) -> Self {
        let mut twin = self.clone();
        let keeps_its_card = |twin: &Self, seat| twin.cards[seat] == self.cards[seat];
        loop {
            twin.cards.shuffle(rng);
            if (0..2).filter(|&seat| viewer.is(seat) || self.is_showdown()).all(|seat| keeps_its_card(&twin, seat)) {
                return twin;
            }
        }
    }

    fn all_cards(&self) -> Vec<u32> {
        self.cards.map(|card| card as u32).into()
    }

    fn any_action(&self, _: Seat, rng: &mut Rng) -> Action {
        *[Action::Check, Action::Bet, Action::Call, Action::Fold].choose(rng).unwrap()
    }

    fn reveals_difference(&self, other: &Self, seat: Seat, action: Action, _: Viewer) -> bool {
        let shows_down = action == Action::Call || (seat, action) == (1, Action::Check);
        shows_down && self.cards != other.cards
    }
}

conformance::suite!(Kuhn, games = 2000, unencoded);
