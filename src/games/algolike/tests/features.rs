use super::{TO_THE_EMPTY_DECK, played};
use crate::{
    engine::Features,
    games::algolike::{Action, Algolike},
};

#[test]
fn the_features_and_actions_keep_their_released_sizes() {
    assert_eq!((Algolike::FEATURE_COUNT, Algolike::ACTION_COUNT), (149, 108));
}

#[test]
fn features_are_laid_out_as_documented() {
    let mut features = [0; Algolike::FEATURE_COUNT];
    played(&[(0, 1), (0, 0), (2, 7), (1, 1)]).features(0, &mut features);
    let (rows, counts) = features.split_at(144);
    let rows: Vec<Vec<_>> = rows.chunks(12).map(|row| (0..12).filter(|&number| row[number] == 1).collect()).collect();
    let seen: [&[usize]; 6] = [&[3, 8], &[0, 5], &[10], &[6, 11], &[1, 7], &[0, 1]];
    let candidates: [&[usize]; 6] = [&[2, 4], &[9], &[], &[2, 3, 4], &[7, 8, 9, 10], &[]];
    assert_eq!(rows, [seen, candidates].concat());
    assert_eq!(counts, [0, 4, 3, 2, 2]);
}

#[test]
fn action_ids_count_face_down_cards_only() {
    assert_eq!(played(&[(0, 1)]).action_id(1, Action { attacker: None, target: 2, guess: 7 }), 12 + 7);
    let staked = Action { attacker: Some(4), target: 1, guess: 2 };
    assert_eq!(played(&TO_THE_EMPTY_DECK).action_id(0, staked), 36 + 2);
}
