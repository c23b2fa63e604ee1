use std::collections::BTreeMap;

use rand::SeedableRng;

use super::played;
use crate::{
    engine::{Game, Infer, Rng, Viewer},
    games::algolike::{Algolike, Numbers, View},
};

/// Seat 0 holds 0 3 5 8, has drawn 10, and has named 1 and then 7 at the two face-down cards of seat 1's `? 6 ? 11`.
fn fifth_turn() -> View {
    played(&[(0, 1), (0, 0), (2, 7), (1, 1)]).view(Viewer::Seat(0))
}

fn refusal(view: &View) -> String {
    Algolike::belief(view, &()).err().expect("the view is refused").0
}

#[test]
fn samples_are_even_over_the_deals_that_fit_the_order_and_the_wrong_guesses() {
    let belief = Algolike::belief(&fifth_turn(), &()).unwrap();
    let mut rng = Rng::seed_from_u64(1);
    let mut counts = BTreeMap::new();
    for _ in 0..12_000 {
        let game = Algolike::sample(&belief, &mut rng);
        *counts.entry((game.face_down(1), game.deck[4..].to_vec())).or_insert(0) += 1;
    }
    // Of the unseen 1, 2, 4, 7 and 9, that leaves two hands, each with six orders of the deck.
    let hands = [[2, 9], [4, 9]].map(Numbers::from_iter);
    assert!(counts.keys().all(|(hand, deck)| hands.contains(hand) && deck[0] == 10), "{counts:?}");
    assert_eq!(counts.len(), 12);
    assert!(counts.values().all(|count| (900..1100).contains(count)), "{counts:?}");
}

#[test]
fn a_view_whose_wrong_guesses_leave_no_number_is_refused() {
    let mut view = fifth_turn();
    view.hands[1].0[2].missed = Numbers::from_iter([7, 9]);
    assert_eq!(refusal(&view), "no deal fits the order, the numbers and the wrong guesses of this view");
}

#[test]
fn a_view_with_a_card_too_few_is_refused() {
    let mut view = fifth_turn();
    view.hands[1].0.remove(0);
    assert_eq!(refusal(&view), "no game has 4 cards face up with hands of these sizes");
}

#[test]
fn a_view_that_shows_the_opponents_secret_is_refused() {
    let mut view = fifth_turn();
    view.hands[1].0[0].number = Some(2);
    assert_eq!(refusal(&view), "no game shows this seat these numbers, this drawn card and this deck count");
}

#[test]
fn a_history_may_lack_its_start_but_must_lead_to_the_hands() {
    let mut view = fifth_turn();
    view.history.remove(0);
    assert!(Algolike::belief(&view, &()).is_ok());
    view.history[1].guess = 4;
    assert_eq!(refusal(&view), "the attacks in the history do not lead to these hands");
}
