//! Throw-away games for training and search: batches that step together, and positions forked from a view.

mod allowance;
mod batch;
mod error;
mod fork;
mod held;
mod sight;
mod table;

pub use allowance::{Allowance, Room};
pub use batch::BatchSession;
pub use error::SimError;
pub use fork::ForkSession;
use rand::SeedableRng;
pub use sight::observe;

use crate::{
    engine::{Outcome, Rng, Seed},
    wire::{
        Wire,
        kinds::{self, ForGame},
        pb,
    },
};

/// The sizes of a game's features and actions.
pub fn space(kind: i32) -> Result<pb::GetSpaceResponse, SimError> {
    struct Space;
    impl ForGame for Space {
        type Output = pb::GetSpaceResponse;

        fn call<G: Wire>(self) -> Self::Output {
            pb::GetSpaceResponse {
                features_version: G::FEATURES_VERSION,
                feature_count: G::FEATURE_COUNT as u32,
                action_count: G::ACTION_COUNT as u32,
                usual_seats: G::USUAL_SEATS as u32,
            }
        }
    }
    for_kind(kind, Space)
}

fn for_kind<F: ForGame>(kind: i32, work: F) -> Result<F::Output, SimError> {
    let done = pb::GameKind::try_from(kind).ok().and_then(|kind| kinds::for_game(kind, work));
    done.ok_or_else(|| SimError::Malformed("name a kind of game that this server hosts".into()))
}

fn generator(seed: Option<u64>) -> Rng {
    seed.map_or_else(|| Rng::from_seed(Seed::from_os().0), Rng::seed_from_u64)
}

/// By seat: the seats placed behind less those ahead, as a share of the other seats.
fn rewards(outcome: &Outcome) -> impl Iterator<Item = f32> {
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
