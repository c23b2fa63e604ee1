use arrayvec::ArrayVec;

use super::{MAX_SEATS, Seat};

/// How a game ended: a place for each seat. 1 is best, and seats that tie share a place (1, 2, 2, 4).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    places: ArrayVec<u8, MAX_SEATS>,
}

impl Outcome {
    /// The outcome of a game for two.
    pub fn won_by(winner: Seat) -> Self {
        Self::lowest_first(&[winner != 0, winner != 1])
    }

    /// Places the seats by their penalties, given by seat.
    pub fn lowest_first<T: Ord>(penalties: &[T]) -> Self {
        let place = |own: &T| 1 + penalties.iter().filter(|&other| other < own).count() as u8;
        let mut places = ArrayVec::from(std::array::from_fn(|seat| penalties.get(seat).map_or(0, place)));
        places.truncate(penalties.len());
        Self { places }
    }

    /// Places the seats by their scores, given by seat.
    pub fn highest_first<T: Ord>(scores: &[T]) -> Self {
        Self::lowest_first(&scores.iter().map(std::cmp::Reverse).collect::<ArrayVec<_, MAX_SEATS>>())
    }

    /// By seat.
    pub fn places(&self) -> &[u8] {
        &self.places
    }

    /// 1 for the only winner, split evenly among seats that share first place, and 0 for the others.
    pub fn win_share(&self, seat: Seat) -> f32 {
        if self.places[seat] == 1 { 1.0 / self.places.iter().filter(|&&place| place == 1).count() as f32 } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_penalties_share_a_place() {
        assert_eq!(Outcome::lowest_first(&[3, 9, 9, 22]).places(), [1, 2, 2, 4]);
    }

    #[test]
    fn a_shared_first_place_is_split() {
        let outcome = Outcome::lowest_first(&[0, 5, 0]);
        assert_eq!([0, 1, 2].map(|seat| outcome.win_share(seat)), [0.5, 0.0, 0.5]);
    }
}
