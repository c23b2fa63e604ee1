//! Each rule of `rules.md`.

use cardhall::game::{Game, NoEvents, Rng, Sample, Seat, Seed, Setup, Viewer, rand::SeedableRng};
use oh_hell::{Action, Card, Cards, OhHell, Suit};

fn cards(names: &str) -> Vec<Card> {
    names.split(' ').map(|name| Cards::DECK.iter().find(|card| card.to_string() == name).unwrap()).collect()
}

/// Three seats with two cards each and spades as trumps, after these bids and plays.
fn played(bids: &[u8], plays: &str) -> OhHell {
    let hands = ["K♥ 3♣", "A♥ 4♦", "2♠ A♦"].map(|hand| cards(hand).into_iter().collect());
    let mut game = OhHell::dealt(&hands, cards("9♠")[0]);
    let plays = plays.split_whitespace().flat_map(cards).map(Action::Play);
    for action in bids.iter().copied().map(Action::Bid).chain(plays) {
        let seat = turn(&game);
        game.apply(seat, game.check(seat, action).unwrap(), &mut NoEvents);
    }
    game
}

fn turn(game: &OhHell) -> Seat {
    game.to_act().first().unwrap()
}

fn legal(game: &OhHell) -> String {
    let mut legal = Vec::new();
    game.legal_actions(turn(game), &mut legal);
    let name = |action: &Action| match action {
        Action::Bid(bid) => bid.to_string(),
        Action::Play(card) => card.to_string(),
    };
    legal.iter().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_seat_is_dealt_ten_cards_or_as_many_as_go_round() {
    for (seats, tricks) in [(3, 10), (4, 10), (5, 10), (6, 8), (7, 7)] {
        let game = OhHell::deal(&Setup::new::<OhHell>(seats), &Seed::from_number(1), &mut NoEvents);
        let hands: Vec<_> = (0..seats).map(|seat| game.view(Viewer::Seat(seat)).hand).collect();
        assert_eq!(hands.iter().map(Vec::len).collect::<Vec<_>>(), vec![tricks; seats]);
        assert!(!hands.concat().contains(&game.table.trump));
    }
}

#[test]
fn from_seat_0_on_each_seat_bids_from_none_to_all() {
    for (seat, game) in [played(&[], ""), played(&[1], "")].iter().enumerate() {
        assert_eq!((turn(game), &*legal(game)), (seat, "0 1 2"));
    }
}

#[test]
fn the_dealer_may_not_make_the_bids_add_up_to_the_tricks() {
    assert_eq!([[0, 0], [1, 0], [1, 1], [2, 1]].map(|bids| legal(&played(&bids, ""))), ["0 1", "0 2", "1 2", "0 1 2"]);
}

#[test]
fn seat_0_leads_any_card() {
    let game = played(&[0, 0, 0], "");
    assert_eq!((turn(&game), &*legal(&game)), (0, "3♣ K♥"));
}

#[test]
fn a_seat_must_follow_suit_if_it_can_and_otherwise_plays_any_card() {
    assert_eq!([legal(&played(&[0; 3], "K♥")), legal(&played(&[0; 3], "K♥ A♥"))], ["A♥", "A♦ 2♠"]);
}

#[test]
fn the_lowest_trump_beats_the_ace_of_the_suit_led() {
    assert_eq!(played(&[0; 3], "K♥ A♥ 2♠").table.taken, [0, 0, 1]);
}

#[test]
fn without_a_trump_the_highest_card_of_the_suit_led_takes_the_trick() {
    assert_eq!(played(&[0; 3], "K♥ A♥ A♦").table.taken, [0, 1, 0]);
    assert_eq!(played(&[0; 3], "3♣ A♥ A♦").table.taken, [1, 0, 0]);
}

#[test]
fn whoever_takes_a_trick_leads_the_next() {
    assert_eq!(["3♣ A♥ A♦", "K♥ A♥ A♦", "K♥ A♥ 2♠"].map(|plays| turn(&played(&[0; 3], plays))), [0, 1, 2]);
}

#[test]
fn a_trick_scores_one_and_an_exact_bid_ten_more() {
    let game = played(&[0, 1, 2], "K♥ A♥ A♦ 4♦ 2♠ 3♣");
    assert_eq!([0, 1, 2].map(|seat| game.table.score(seat)), [10, 11, 1]);
    assert_eq!(game.outcome().unwrap().places(), [2, 1, 3]);
}

#[test]
fn equal_scores_share_a_place() {
    assert_eq!(played(&[1, 1, 1], "K♥ A♥ A♦ 4♦ 2♠ 3♣").outcome().unwrap().places(), [3, 1, 1]);
}

#[test]
fn a_sample_gives_no_card_of_a_suit_to_a_seat_that_did_not_follow_it() {
    let (view, mut rng) = (played(&[0; 3], "K♥ A♥ A♦").view(Viewer::Seat(0)), Rng::seed_from_u64(1));
    let samples: Vec<_> = (0..100).map(|_| OhHell::sample(&view, &mut rng).unwrap()).collect();
    let may_hold_hearts =
        |seat: Seat| samples.iter().any(|sample| !sample.hands[seat].of_suit(Suit::Hearts).is_empty());
    assert_eq!([1, 2].map(may_hold_hearts), [true, false]);
}

#[test]
fn a_view_with_a_card_of_no_real_rank_is_refused() {
    for rank in [0, 1, 15, 18, 255] {
        let mut view = played(&[], "").view(Viewer::Seat(0));
        view.hand[0].rank = rank;
        assert!(OhHell::sample(&view, &mut Rng::seed_from_u64(1)).is_err(), "{rank}");
    }
}
