//! Throw-away games for training and search: batches that step together, and positions forked from a view.

mod allowance;
mod batch;
mod fork;
mod held;
pub mod review;
mod seating;
mod seen;
mod slot;

pub use allowance::{Allowance, Room};
pub use batch::BatchSession;
pub use fork::ForkSession;
use rand::SeedableRng;
pub use seen::observe;
#[cfg(feature = "python")]
pub use slot::GameSoFar;

use crate::{
    engine::{Outcome, Rng, Seed},
    wire::{Error, Kind, Reason, Result, pb},
};

/// The sizes of a game's features and actions.
pub fn space(kind: &Kind) -> Result<pb::GetSpaceResponse> {
    let space = kind.features()?;
    Ok(pb::GetSpaceResponse {
        features_version: space.version,
        feature_count: space.feature_count as u32,
        action_count: space.action_count as u32,
        usual_seats: kind.usual_seats as u32,
    })
}

fn malformed(why: impl Into<String>) -> Error {
    Reason::BadRequest.because(why)
}

fn generator(seed: Option<u64>) -> Rng {
    seed.map_or_else(|| Rng::from_seed(Seed::from_os().0), Rng::seed_from_u64)
}

/// By seat: the seats placed behind less those ahead, as a share of the other seats.
pub fn rewards(outcome: &Outcome) -> impl Iterator<Item = f32> {
    let places = outcome.places();
    places.iter().map(move |own| {
        let lead: i32 = places.iter().map(|other| other.cmp(own) as i32).sum();
        lead as f32 / (places.len() - 1) as f32
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rewards_follow_the_places_and_sum_to_zero() {
        assert_eq!(rewards(&Outcome::won_by(1)).collect::<Vec<_>>(), [-1.0, 1.0]);
        assert_eq!(rewards(&Outcome::lowest_first(&[3, 9, 9, 22])).collect::<Vec<_>>(), [1.0, 0.0, 0.0, -1.0]);
    }
}
