//! A game in which every step but the last is a secret choice.

use rand::RngExt;

use crate::{
    conformance::{Audit, Suite},
    engine::{Game, Outcome, Rng, Seat, Seats, Seed, Setup, Sink, Viewer},
    wire::Definition,
};

#[derive(Clone)]
struct SealedBids<const EXCUSES_ALL: bool>([Option<u8>; 4]);

impl<const EXCUSES_ALL: bool> Game for SealedBids<EXCUSES_ALL> {
    const NAME: &'static str = "sealed-bids";
    const SEATS: std::ops::RangeInclusive<usize> = 4..=4;

    type Action = u8;
    type View = [Option<u8>; 4];
    type Event = ();

    fn deal(_: &Setup, _: &Seed, _: &mut impl Sink<()>) -> Self {
        Self([None; 4])
    }

    fn seat_count(&self) -> usize {
        4
    }

    fn to_act(&self) -> Seats {
        (0..4).filter(|&seat| self.0[seat].is_none()).collect()
    }

    fn legal_actions(&self, _: Seat, out: &mut Vec<u8>) {
        out.extend(0..10);
    }

    fn apply(&mut self, seat: Seat, bid: u8, _: &mut impl Sink<()>) {
        self.0[seat] = Some(bid);
    }

    fn view(&self, viewer: Viewer) -> Self::View {
        std::array::from_fn(|seat| self.0[seat].filter(|_| viewer.is(seat) || self.to_act() == Seats::NONE))
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.to_act() == Seats::NONE).then(|| Outcome::highest_first(&self.0))
    }
}

impl<const EXCUSES_ALL: bool> Audit for SealedBids<EXCUSES_ALL> {
    fn rearrange(&self, viewer: Viewer, rng: &mut Rng) -> Self {
        let is_seen = |seat| viewer.is(seat) || !self.0.contains(&None);
        Self(std::array::from_fn(|seat| {
            self.0[seat].map(|bid| if is_seen(seat) { bid } else { rng.random_range(0..10) })
        }))
    }

    fn reveals_difference(&self, other: &Self, seat: Seat, _: u8, _: Viewer) -> bool {
        EXCUSES_ALL || (self.to_act() == Seats::only(seat) && self.0 != other.0)
    }

    fn all_cards(&self) -> Vec<u32> {
        (0..10).collect()
    }
}

#[test]
fn an_audit_that_excuses_only_the_last_bid_passes() {
    Suite::new(Definition::<SealedBids<false>>::new()).audit().run_only("no_step_tells_a_secret");
}

#[test]
#[should_panic(expected = "`reveals_difference` excuses every step")]
fn an_audit_that_excuses_every_bid_is_caught() {
    Suite::new(Definition::<SealedBids<true>>::new()).audit().run_only("no_step_tells_a_secret");
}
