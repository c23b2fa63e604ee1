use rand::{RngExt, SeedableRng};

use super::{Network, Training, network::WEIGHT_COUNT};
use crate::{
    engine::Rng,
    games::birdhead::bots::tests::{try_bot, win_share},
};

fn trained(planned: u32, played: u32) -> Training {
    let mut training = Training::new(7, planned);
    (0..played).for_each(|_| training.play_game());
    training
}

fn refusal(text: &str) -> String {
    Training::from_json(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn training_lifts_the_win_share_against_greedy() {
    let (before, after) = (trained(2000, 0).evaluate().win_share, trained(2000, 2000).evaluate().win_share);
    assert!(before < 0.25 && after > 0.3, "from {before} to {after}");
}

#[test]
fn a_run_resumed_from_its_file_ends_with_the_same_weights() {
    let mut resumed = Training::from_json(trained(60, 25).to_json().as_bytes()).unwrap();
    (25..60).for_each(|_| resumed.play_game());
    assert!(resumed == trained(60, 60));
}

#[test]
fn a_weights_file_of_the_first_release_opens_and_plays() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1/weights.json");
    let share = win_share(&format!("sarsa:weights={path}"), "greedy", 4, 500);
    assert!(share > 0.4, "{share}");
}

#[test]
fn a_mismatched_or_damaged_file_is_refused_with_the_reason() {
    let good = trained(10, 1).to_json();
    for (old, new, reason) in [
        ("\"version\": 1", "\"version\": 2", "its format version is 2, and this build needs 1"),
        ("birdhead", "duel", "its game is \"duel\", and this build needs \"birdhead\""),
        ("\"inputs_version\": 1", "\"inputs_version\": 9", "its inputs version is 9, and this build needs 1"),
        ("\"hidden_units\": 32", "\"hidden_units\": 8", "its number of hidden units is 8, and this build needs 32"),
        ("\"seed\": 7", "\"seed\": 8", "it is damaged: its checksum does not match its contents"),
        ("cardhall-weights", "cardhall-deck", "it is not a Cardhall weights file"),
    ] {
        assert_eq!(refusal(&good.replace(old, new)), reason);
    }
    assert!(refusal(&good[..good.len() / 2]).starts_with("it is damaged: EOF"));
    assert_eq!(refusal(""), "it is not a Cardhall weights file");
    let missing = try_bot("sarsa:weights=no-such-file.json").err().unwrap().to_string();
    assert!(missing.starts_with("cannot use the weights in no-such-file.json: it cannot be read"), "{missing}");
}

#[test]
fn weights_that_are_not_numbers_are_refused_despite_a_good_checksum() {
    let training = Training { network: Network::from_weights(&vec![f32::NAN; WEIGHT_COUNT]).unwrap(), ..trained(1, 0) };
    assert_eq!(refusal(&training.to_json()), "it is damaged: a weight is not a number, or far too large");
}

#[test]
fn a_file_damaged_at_random_is_refused_or_means_the_same() {
    let (training, mut rng) = (trained(10, 1), Rng::seed_from_u64(1));
    let good = training.to_json().into_bytes();
    for _ in 0..400 {
        let mut bytes = good.clone();
        // Mostly in the few hundred bytes that are not weights.
        let part = [0..260, good.len() - 90..good.len(), 0..good.len()][rng.random_range(0..3)].clone();
        let at = rng.random_range(part);
        match rng.random_range(0..4) {
            0 => bytes[at] ^= 1 << rng.random_range(0..8),
            1 => bytes.insert(at, b"09-e.\"{[, "[rng.random_range(0..10)]),
            2 => drop(bytes.remove(at)),
            _ => bytes.truncate(at),
        }
        assert!(Training::from_json(&bytes).ok().is_none_or(|read| read == training), "damage at {at} went unseen");
    }
}
