//! The game for learners. `docs/features/birdhead.md` gives the layout.

use super::{Birdhead, Cards, MOST_SEATS};
use crate::engine::{Features, Seat};

const RANKS: usize = 10;
const HAND: usize = 0;
const UNSEEN: usize = HAND + RANKS;
const TO_MATCH: usize = UNSEEN + RANKS;
const SEAT_COUNT: usize = TO_MATCH + 3;
const SIDES: usize = SEAT_COUNT + 1;
const SIDE: usize = 5;

impl Features for Birdhead {
    const FEATURES_VERSION: u32 = 1;
    const FEATURE_COUNT: usize = SIDES + MOST_SEATS * SIDE;
    const ACTION_COUNT: usize = 10 + 55 + 220;

    fn features(&self, seat: Seat, out: &mut [u8]) {
        let (table, hand) = (&self.table, self.hands[seat]);
        let unseen = table.face_down() - hand;
        for (index, rank) in Cards::RANKS.enumerate() {
            out[HAND + index] = hand.count(rank) as u8;
            out[UNSEEN + index] = unseen.count(rank) as u8;
        }
        for (byte, rank) in out[TO_MATCH..].iter_mut().zip(table.to_match().ranks()) {
            *byte = rank;
        }
        out[SEAT_COUNT] = table.seats() as u8;
        for other in 0..table.seats() {
            out[SIDES + table.places_after(seat, other) * SIDE..][..SIDE].copy_from_slice(&[
                table.hand_count(other) as u8,
                table.minus_points()[other],
                table.lowest_possible(other),
                (other == table.leader()).into(),
                (other == table.winner()).into(),
            ]);
        }
    }

    /// Single cards, then twos, then threes; each in order of the highest card, then of the next.
    fn action_id(&self, _: Seat, play: Cards) -> usize {
        let shorter_plays = [0, 0, 10, 10 + 55][play.len()];
        let lower_plays = play.ranks().enumerate().map(|(place, rank)| {
            let lower = usize::from(rank - 2);
            [lower, lower * (lower + 1) / 2, lower * (lower + 1) * (lower + 2) / 6][place]
        });
        shorter_plays + lower_plays.sum::<usize>()
    }
}
