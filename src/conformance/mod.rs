//! The suite that every game must pass. `docs/adding-a-game.md` says what each check means.
//!
//! `CARDHALL_SUITE_SCALE=10` plays ten times the games. `CARDHALL_WRITE_GOLDEN=1` rewrites the transcripts.

mod audit;
mod form;
mod kuhn;
mod mutate;
mod planted;
pub mod revelations;
pub mod rules;
pub mod sampling;
pub mod secrets;
mod sight;
pub mod strangers;
pub mod transcript;
mod walk;

pub use audit::Audit;
pub use form::{Protobuf, Unencoded};

/// Joins a game to the suite: `conformance::suite!(Duel, games = 1000);`.
///
/// A game that has no form on the wire yet adds `, unencoded`.
macro_rules! suite {
    ($game:ty, games = $games:expr) => {
        $crate::conformance::suite!(@tests $game, $games, Protobuf, {
            #[test]
            fn views_and_actions_survive_the_wire() {
                $crate::conformance::strangers::check_round_trips::<$game>($games / 4);
            }

            #[test]
            fn a_damaged_action_is_judged_without_a_panic_or_a_leak() {
                $crate::conformance::strangers::check_damaged_actions::<$game>($games / 4);
            }

            #[test]
            fn a_damaged_view_is_refused_or_can_be_played_to_an_end() {
                $crate::conformance::strangers::check_damaged_views::<$game>($games / 8);
            }
        });
    };
    ($game:ty, games = $games:expr, unencoded) => {
        $crate::conformance::suite!(@tests $game, $games, Unencoded, {});
    };
    (@tests $game:ty, $games:expr, $form:ident, { $($more:item)* }) => {
        mod conformance_suite {
            use super::*;
            use $crate::conformance::{$form, revelations, rules, sampling, secrets, transcript};

            #[test]
            fn exactly_the_listed_actions_are_legal() {
                rules::check_legality::<$game>($games);
            }

            #[test]
            fn every_game_ends_with_all_its_cards() {
                rules::check_endings::<$game>($games);
            }

            #[test]
            fn the_same_seed_and_actions_give_the_same_game() {
                rules::check_repeatability::<$game>($games / 4);
            }

            #[test]
            fn a_random_action_is_any_legal_one() {
                rules::check_random_actions::<$game>($games / 4);
            }

            #[test]
            fn a_step_allocates_nothing() {
                rules::check_allocations::<$game>($games);
            }

            #[test]
            fn the_deal_tells_no_secret() {
                revelations::check_deals::<$game, $form>($games);
            }

            #[test]
            fn a_revealing_step_tells_no_more_than_the_view_shows() {
                revelations::check_revealing_steps::<$game, $form>($games / 4);
            }

            #[test]
            fn no_step_tells_a_secret() {
                secrets::check_steps::<$game, $form>($games);
            }

            #[test]
            fn a_sample_gives_the_same_view_and_plays_to_an_end() {
                sampling::check_samples::<$game, $form>($games / 8);
            }

            #[test]
            fn the_golden_transcript_is_unchanged() {
                transcript::check::<$game, $form>();
            }

            $($more)*
        }
    };
}

pub(crate) use suite;
