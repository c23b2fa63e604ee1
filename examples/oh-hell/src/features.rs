//! The game as a learner sees it. Seats are counted from the learner's own.

use cardhall::game::{Features, Seat};

use crate::{Action, OhHell};

const CARDS: usize = 52;
/// Its cards played, then the card that it has on the trick; one more than its bid, its tricks, and 1 if it is there.
const A_SEAT: usize = 2 * CARDS + 3;

impl Features for OhHell {
    /// The hand, the turned card, the number of tricks, the own seat's number, and then each seat.
    const FEATURE_COUNT: usize = 2 * CARDS + 2 + 7 * A_SEAT;
    /// The cards, then the bids from 0 to 17.
    const ACTION_COUNT: usize = CARDS + 18;

    fn features(&self, own: Seat, out: &mut [u8]) {
        let table = &self.table;
        self.hands[own].iter().for_each(|card| out[card.number()] = 1);
        out[CARDS + table.trump.number()] = 1;
        out[2 * CARDS..][..2].copy_from_slice(&[table.tricks, own as u8]);
        let start = |seat: Seat| 2 * CARDS + 2 + (seat + table.seats() - own) % table.seats() * A_SEAT;
        table.plays.iter().for_each(|&(seat, card)| out[start(seat) + card.number()] = 1);
        table.trick().iter().for_each(|&(seat, card)| out[start(seat) + CARDS + card.number()] = 1);
        for seat in 0..table.seats() {
            let bid = table.bids.get(seat).map_or(0, |bid| bid + 1);
            out[start(seat) + 2 * CARDS..][..3].copy_from_slice(&[bid, table.taken[seat], 1]);
        }
    }

    fn action_id(&self, _: Seat, action: Action) -> usize {
        match action {
            Action::Play(card) => card.number(),
            Action::Bid(bid) => CARDS + usize::from(bid),
        }
    }
}
