//! The layout is documented in `docs/features/algolike.md`.

use super::{Action, Algolike, CARDS, DECK, MAX_FACE_DOWN, Numbers, opponent};
use crate::engine::{Features, Seat};

const ROW: usize = CARDS as usize;
const ROWS: usize = 6 + 2 * MAX_FACE_DOWN;
const COUNTS: usize = 5;

impl Features for Algolike {
    const FEATURES_VERSION: u32 = 1;
    const FEATURE_COUNT: usize = ROWS * ROW + COUNTS;
    const ACTION_COUNT: usize = MAX_FACE_DOWN * MAX_FACE_DOWN * ROW;

    fn features(&self, seat: Seat, out: &mut [u8]) {
        let other = opponent(seat);
        let drawn: Numbers = self.drawn().filter(|_| self.turn % 2 == seat).into_iter().collect();
        let named_by = |seat: Seat| {
            let attacks = self.history.iter().filter(|attack| Seat::from(attack.seat) == seat);
            attacks.map(|attack| attack.guess).collect()
        };
        let covered = Numbers::ALL - self.face_up;
        let rows = [
            self.face_down(seat),
            self.hands[seat] & self.face_up,
            drawn,
            self.hands[other] & self.face_up,
            named_by(seat),
            named_by(other),
        ];
        let rows = (rows.into_iter())
            .chain(self.candidates(other, covered - self.hands[seat] - drawn))
            .chain(self.candidates(seat, covered));
        for (row, numbers) in out.chunks_exact_mut(ROW).zip(rows) {
            numbers.iter().for_each(|number| row[usize::from(number)] = 1);
        }

        let undrawn = DECK.saturating_sub(self.turn + usize::from(self.drawn().is_some()));
        let counts = [seat, self.turn, undrawn, self.face_down(seat).len(), self.face_down(other).len()];
        out[ROWS * ROW..].copy_from_slice(&counts.map(|count| count as u8));
    }

    fn action_id(&self, seat: Seat, action: Action) -> usize {
        let rank = |seat, position| self.face_down_positions(seat).take_while(|&lower| lower < position).count();
        let stake = action.attacker.map_or(0, |position| rank(seat, position));
        (stake * MAX_FACE_DOWN + rank(opponent(seat), action.target)) * ROW + usize::from(action.guess)
    }
}

impl Algolike {
    /// For each of a seat's lowest face-down cards: which of `unseen` lie between its face-up neighbours and have not
    /// been tried on it. Its own number serves only to find those neighbours, which are public.
    fn candidates(&self, seat: Seat, unseen: Numbers) -> [Numbers; MAX_FACE_DOWN] {
        let face_up = self.hands[seat] & self.face_up;
        let mut rows = [Numbers::NONE; MAX_FACE_DOWN];
        for (row, number) in rows.iter_mut().zip(self.face_down(seat).iter()) {
            let above = (face_up & Numbers::below(number)).iter().last().map_or(Numbers::ALL, Numbers::above);
            let below = (face_up & Numbers::above(number)).at(0).map_or(Numbers::ALL, Numbers::below);
            *row = (unseen & above & below) - self.missed[usize::from(number)];
        }
        rows
    }
}
