use super::{DEAL, TO_THE_EMPTY_DECK, play, played};
use crate::{
    engine::{Audience, Game, Outcome, Seat, Seats, Viewer},
    games::algolike::{Action, Algolike, Attack, Card, Event, MAX_TURNS, Numbers},
};

/// A hand as a viewer sees it: face-down cards in brackets.
fn hand(game: &Algolike, seat: Seat, viewer: Viewer) -> String {
    let spell = |card: &Card| match (card.number, card.face_up) {
        (Some(number), true) => number.to_string(),
        (Some(number), false) => format!("[{number}]"),
        (None, _) => "[?]".to_owned(),
    };
    game.view(viewer).hands[seat].0.iter().map(spell).collect::<Vec<_>>().join(" ")
}

fn hands(game: &Algolike) -> [String; 2] {
    [0, 1].map(|seat| hand(game, seat, Viewer::Seat(seat)))
}

fn refusal(game: &Algolike, attacker: Option<u8>, target: u8, guess: u8) -> String {
    game.check(game.to_act().first().unwrap(), Action { attacker, target, guess }).unwrap_err().0
}

#[test]
fn each_seat_is_dealt_two_cards_face_down_and_in_order_and_seat_0_starts() {
    let game = played(&[]);
    assert_eq!(hands(&game), ["[3] [8]", "[2] [9]"]);
    assert_eq!(hand(&game, 1, Viewer::Seat(0)), "[?] [?]");
    assert_eq!(game.to_act(), Seats::only(0));
}

#[test]
fn only_the_attacker_sees_the_drawn_card() {
    let views = [Viewer::Seat(0), Viewer::Seat(1), Viewer::Spectator].map(|viewer| played(&[]).view(viewer));
    assert_eq!(views.each_ref().map(|view| view.drawn), [Some(5), None, None]);
    assert!(views.iter().all(|view| view.card_drawn && view.deck_count == 7));
}

#[test]
fn a_right_guess_turns_the_target_up_and_the_drawn_card_joins_face_down() {
    assert_eq!(hands(&played(&[(1, 9)])), ["[3] [5] [8]", "[2] 9"]);
}

#[test]
fn a_wrong_guess_turns_the_drawn_card_up_as_it_joins() {
    assert_eq!(hands(&played(&[(1, 2)])), ["[3] 5 [8]", "[2] [9]"]);
}

#[test]
fn the_turn_passes_after_a_right_guess_and_after_a_wrong_one() {
    assert_eq!([(1, 9), (1, 2)].map(|attack| played(&[attack]).to_act()), [Seats::only(1); 2]);
}

#[test]
fn a_guess_may_name_ones_own_card_or_one_that_is_face_up() {
    assert_eq!(hands(&played(&[(0, 3), (0, 5)])), ["[3] 5 [8]", "[2] 6 [9]"]);
}

#[test]
fn wrong_guesses_stay_with_their_card_when_it_moves_along() {
    let view = played(&[(1, 11), (0, 0), (2, 7), (1, 0), (2, 11)]).view(Viewer::Spectator);
    let missed: Vec<Vec<_>> = view.hands[1].0.iter().map(|card| card.missed.iter().collect()).collect();
    assert_eq!(missed, [vec![], vec![], vec![7, 11], vec![]]);
}

#[test]
fn a_seat_whose_cards_are_all_face_up_loses_at_once() {
    let game = played(&[(1, 9), (0, 0), (0, 2)]);
    assert_eq!((game.outcome(), game.to_act()), (Some(Outcome::won_by(0)), Seats::NONE));
    let view = game.view(Viewer::Seat(1));
    assert_eq!((view.card_drawn, view.drawn, view.deck_count), (false, None, 5));
}

#[test]
fn with_an_empty_deck_any_own_face_down_card_may_be_staked() {
    let mut legal = Vec::new();
    played(&TO_THE_EMPTY_DECK).legal_actions(0, &mut legal);
    let pairs: Vec<_> = legal.chunks(12).map(|guesses| (guesses[0].attacker, guesses[0].target)).collect();
    assert_eq!(pairs, [(Some(1), 1), (Some(1), 4), (Some(4), 1), (Some(4), 4)]);
}

#[test]
fn a_staked_card_stays_as_it_is_after_a_right_guess_and_the_opponent_sees_which_it_was() {
    let mut game = played(&TO_THE_EMPTY_DECK);
    play(&mut game, Action { attacker: Some(4), target: 1, guess: 2 });
    assert_eq!(hands(&game), ["0 [3] 5 7 [8] 10", "1 2 4 6 [9] 11"]);
    let attack = Attack { seat: 0, attacker: 4, drawn: false, target: 1, guess: 2, shown: None };
    assert_eq!(game.view(Viewer::Seat(1)).history.last(), Some(&attack));
}

#[test]
fn a_wrong_guess_turns_the_staked_card_up_and_staking_the_last_one_loses() {
    let mut game = played(&TO_THE_EMPTY_DECK);
    play(&mut game, Action { attacker: Some(4), target: 1, guess: 3 });
    assert_eq!(hands(&game)[0], "0 [3] 5 7 8 10");
    play(&mut game, Action { attacker: Some(1), target: 1, guess: 8 });
    play(&mut game, Action { attacker: Some(1), target: 4, guess: 3 });
    assert_eq!(game.outcome(), Some(Outcome::won_by(1)));
    assert_eq!(game.view(Viewer::Spectator).history.len(), MAX_TURNS);
}

#[test]
fn an_illegal_attack_says_what_may_be_done_instead() {
    let (early, late) = (played(&[(1, 2)]), played(&TO_THE_EMPTY_DECK));
    let wrong_target = "attack one of the opponent's face-down cards: target may be 0 or 2";
    assert_eq!(refusal(&early, None, 1, 5), wrong_target);
    assert_eq!(refusal(&early, None, 3, 5), wrong_target);
    assert_eq!(refusal(&early, None, 0, 12), "guess a number from 0 to 11");
    assert_eq!(refusal(&early, Some(0), 0, 3), "the card you drew is your attacker: leave attacker unset");
    for attacker in [None, Some(0), Some(6)] {
        let wrong_stake = "the deck is empty, so stake one of your own face-down cards: attacker may be 1 or 4";
        assert_eq!(refusal(&late, attacker, 1, 2), wrong_stake);
    }
}

#[test]
fn events_tell_a_seat_its_own_cards_and_everyone_the_attacks() {
    let mut events: Vec<(Audience, Event)> = Vec::new();
    Algolike::dealt_from(DEAL, &mut events).apply(0, Action { attacker: None, target: 1, guess: 2 }, &mut events);
    events.retain(|(audience, _)| audience.includes(Viewer::Seat(1)));
    assert_eq!(
        events.into_iter().map(|(_, event)| event).collect::<Vec<_>>(),
        [
            Event::Dealt { seat: 0, numbers: None },
            Event::Dealt { seat: 1, numbers: Some(Numbers::from_iter([2, 9])) },
            Event::Drew { seat: 0, number: None },
            Event::Attacked(Attack { seat: 0, attacker: 1, drawn: true, target: 1, guess: 2, shown: Some(5) }),
            Event::Drew { seat: 1, number: Some(6) },
        ]
    );
}
