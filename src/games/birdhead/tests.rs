use std::collections::{HashMap, HashSet};

use rand::SeedableRng;

use super::*;
use crate::engine::{Features, Infer, NoEvents};

crate::conformance::built_in::tests!(crate::games::birdhead::audit::suite());

fn cards(text: &str) -> Cards {
    Cards::from_ranks(&text.split_whitespace().map(|rank| rank.parse().unwrap()).collect::<Vec<_>>()).unwrap()
}

fn legal(hand: &str, to_match: &str) -> Vec<String> {
    let mut plays = Vec::new();
    plays::list(cards(hand), cards(to_match), &mut plays);
    plays.iter().map(Cards::to_string).collect()
}

fn refusal(hand: &str, to_match: &str, play: &str) -> String {
    plays::check(cards(hand), cards(to_match), cards(play)).unwrap_err().0
}

/// A round's start, with seat 0 to lead.
fn dealt(hands: &[&str]) -> Birdhead {
    let table = PublicState::new(hands.len(), 0);
    let hands = std::array::from_fn(|seat| cards(hands.get(seat).unwrap_or(&"")));
    Birdhead { table, hands, shuffler: Shuffler::Seeded(Dealer::new(&Seed::from_number(1))) }
}

fn play(game: &mut Birdhead, plays: &[&str]) {
    for text in plays {
        let seat = game.table.turn();
        game.apply(seat, game.check(seat, cards(text)).unwrap(), &mut NoEvents);
    }
}

/// The game after a round that ends with these last cards.
fn scored(kept: &[&str], last_cards: &[&str], final_winner: Seat) -> Birdhead {
    let mut game = dealt(last_cards);
    game.table = PublicState::at_start_of_round(1, &kept.iter().copied().map(cards).collect::<Vec<_>>(), None, 0);
    game.finish_round(final_winner, &mut NoEvents);
    game
}

/// Every position of some random games, at every size of table.
fn positions(games: u64) -> Vec<Birdhead> {
    let (mut rng, mut positions) = (Rng::seed_from_u64(games), Vec::new());
    for number in 0..games {
        let mut game =
            Birdhead::deal(&Setup::new::<Birdhead>(2 + number as usize % 3), &Seed::from_number(number), &mut NoEvents);
        while let Some(seat) = game.to_act().first() {
            positions.push(game.clone());
            game.apply(seat, game.random_action(seat, &mut rng, &mut Vec::new()), &mut NoEvents);
        }
    }
    positions
}

/// In the order of their action ids.
fn every_play() -> Vec<Cards> {
    let up_to = |highest: Cards| (2..=highest.highest_rank()).map(Cards::one);
    let ones = up_to(cards("11"));
    let twos = ones.clone().flat_map(|high| up_to(high).map(move |low| high + low));
    let threes = twos.clone().flat_map(|two| up_to(two.lowest_card()).map(move |low| two + low));
    ones.chain(twos).chain(threes).collect()
}

#[test]
fn a_lead_is_one_two_or_three_cards_of_one_rank() {
    assert_eq!(legal("2 5 5 9 9 9 9", ""), ["2", "5", "9", "5 5", "9 9", "9 9 9"]);
    assert_eq!(refusal("2 5 5 9", "", "2 5"), "a lead is of one rank, and 2 5 is not");
    assert_eq!(refusal("2 9 9 9 9", "", "9 9 9 9"), "a play is one, two or three cards, not 4");
}

#[test]
fn the_leader_must_keep_a_card() {
    assert_eq!(legal("7 7 7", ""), ["7", "7 7"]);
    assert_eq!(refusal("7 7", "", "7 7"), "you must keep one card for the end of the round");
}

#[test]
fn a_follower_matches_or_discards_exactly_its_lowest_cards() {
    assert_eq!(legal("2 3 3 9 9 10", "9 9 9"), ["2 3 3", "9 9 10"]);
    for wrong in ["3 3 9", "9 10"] {
        assert_eq!(refusal("2 3 3 9 9 10", "9 9 9", wrong), "against 9 9 9 you may play 9 9 10 or 2 3 3");
    }
}

#[test]
fn a_match_goes_card_by_card_and_not_by_the_sum() {
    assert_eq!(legal("2 6 7", "5 8"), ["2 6"]);
    assert_eq!(legal("2 4 6 7 8", "5 8"), ["2 4", "6 8", "7 8"]);
}

#[test]
fn a_refusal_names_a_missing_card_and_sums_up_a_long_list() {
    assert_eq!(refusal("2 5 9", "4 4", "5 5"), "you do not hold 5 5; your hand is 2 5 9");
    assert_eq!(
        refusal("2 3 4 5 6 7 8", "3 3", "2 8"),
        "against 3 3 you may play as many cards, each at least as high, or your lowest: 2 3"
    );
}

#[test]
fn a_tie_goes_to_the_later_seat_which_leads_next() {
    let mut game = dealt(&["2 2 2 3 3 3 4 4 4 9", "2 2 3 3 4 4 5 5 5 9", "5 5 6 6 6 7 7 7 8 10"]);
    play(&mut game, &["9", "9", "5"]);
    assert_eq!(game.to_act(), Seats::only(1));
}

#[test]
fn lowest_cards_that_match_count_as_a_match() {
    let mut game = dealt(&["2 2 2 3 3 3 4 4 4 9", "5 5 6 6 6 7 7 7 8 10"]);
    play(&mut game, &["4 4", "5 5"]);
    assert!(!game.table.tricks()[0].plays[1].discard);
    assert_eq!((game.table.turn(), game.table.lowest_possible(1)), (1, 2));
}

#[test]
fn everyone_with_the_highest_last_card_keeps_it_out_of_the_deck() {
    let game = scored(&["", "4", "", ""], &["7", "7", "6", "2"], 0);
    assert_eq!(game.table.minus_points(), [7, 11, 0, 0]);
    assert_eq!(game.table.last_cards(), [7, 7, 6, 2]);
    assert_eq!((game.table.deck(), game.table.round()), (Cards::FULL_DECK - cards("4 7 7"), 2));
}

#[test]
fn the_seat_after_the_last_loser_leads_counting_from_the_final_tricks_winner() {
    let leader = |final_winner| scored(&[""; 4], &["3", "8", "2", "8"], final_winner).table.turn();
    assert_eq!([0, 1, 2, 3].map(leader), [0, 0, 2, 2]);
}

#[test]
fn a_short_deck_is_dealt_as_far_as_it_goes_round_evenly() {
    let hand_sizes =
        |last_kept| scored(&["2 2 2 2 2", "3 3 3", "4", last_kept], &["5", "4", "4", "4"], 0).hands.map(Cards::len);
    assert_eq!((hand_sizes(""), hand_sizes("6")), ([10; 4], [9; 4]));
}

#[test]
fn the_game_ends_at_22_points_and_equal_totals_share_a_place() {
    let kept = ["11", "5", "5", "3"];
    assert_eq!(scored(&kept, &["10", "2", "2", "2"], 0).outcome(), None);
    assert_eq!(scored(&kept, &["11", "2", "2", "2"], 0).outcome().unwrap().places(), [4, 2, 2, 1]);
}

#[test]
fn any_seat_may_lead_the_first_round() {
    let leader =
        |seed| Birdhead::deal(&Setup::new::<Birdhead>(4), &Seed::from_number(seed), &mut NoEvents).table.turn();
    assert_eq!((0..40).map(leader).collect::<HashSet<_>>().len(), 4);
}

/// The rule book, on sorted lists, as a check on the packed counts.
#[test]
fn the_listed_plays_are_those_of_a_plain_reading_of_the_rules() {
    let ranks = |cards: Cards| cards.ranks().collect::<Vec<_>>();
    let mut every_play: Vec<_> = every_play().into_iter().map(ranks).collect();
    every_play.sort_by_key(|play| (play.len(), play.clone()));
    for game in positions(30) {
        let (held, to_match) = (game.hands[game.table.turn()], game.table.to_match());
        let (hand, top) = (ranks(held), ranks(to_match));
        let copies = |cards: &[Rank], rank| cards.iter().filter(|&&card| card == rank).count();
        let is_legal = |play: &&Vec<Rank>| {
            let leads = top.is_empty() && play.len() < hand.len() && copies(play, play[0]) == play.len();
            let follows =
                play.len() == top.len() && (hand.starts_with(play) || play.iter().zip(&top).all(|(a, b)| a >= b));
            (leads || follows) && play.iter().all(|&rank| copies(play, rank) <= copies(&hand, rank))
        };
        let mut listed = Vec::new();
        plays::list(held, to_match, &mut listed);
        assert_eq!(listed.last(), Some(&plays::highest(held, to_match)));
        let expected: Vec<_> = every_play.iter().filter(is_legal).cloned().collect();
        assert_eq!(listed.into_iter().map(ranks).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_random_play_is_uniform_for_every_kind_of_decision() {
    let (mut rng, wide, narrow) = (Rng::seed_from_u64(1), "2 3 4 5 6 7 8 9 10 11", "2 3 3 5 5 5 8 9 9 11");
    for (hand, to_match) in [wide, narrow, "4 4 4"]
        .into_iter()
        .flat_map(|hand| ["", "2", "6", "2 2", "4 4", "3 9", "11 11", "3 4 5"].map(|to_match| (hand, to_match)))
    {
        let (legal, mut counts) = (legal(hand, to_match), HashMap::new());
        for _ in 0..600 * legal.len() {
            *counts.entry(random_play::pick(cards(hand), cards(to_match), &mut rng, &mut Vec::new())).or_insert(0) += 1;
        }
        let is_fair = |play: &String| (500..700).contains(counts.get(&cards(play)).unwrap_or(&0));
        assert!(counts.len() == legal.len() && legal.iter().all(is_fair), "{hand} against {to_match}: {counts:?}");
    }
}

#[test]
fn a_sample_respects_cards_played_and_kept_and_what_discards_prove() {
    let mut rng = Rng::seed_from_u64(1);
    for game in positions(30) {
        let sample = Birdhead::sample(&Birdhead::belief(&game.view(Viewer::Seat(0)), &()).unwrap(), &mut rng);
        let places = [&sample.hands, game.table.plays(), game.table.kept()].concat();
        assert!(Cards::FULL_DECK.contains(places.into_iter().sum()));
        for seat in 0..game.seat_count() {
            assert!(sample.hands[seat].ranks().all(|rank| rank >= game.highest_discard(seat)));
        }
    }
}

#[test]
fn every_deal_that_fits_a_view_is_as_likely_as_any_other() {
    let mut game = dealt(&["2 2 2 2 3 3 3 3 4 11", "4 4 4 5 5 5 6 6 6 11", "7 7 7 8 8 8 9 9 9 10"]);
    play(&mut game, &["11", "11", "7"]);
    let (belief, mut rng) = (Birdhead::belief(&game.view(Viewer::Seat(0)), &()).unwrap(), Rng::seed_from_u64(1));
    let tens =
        (0..20_000).map(|_| Birdhead::sample(&belief, &mut rng).hands.map(|hand| hand.count(10) as f64 / 20_000.0));
    let (free, bound) = tens.fold((0.0, 0.0), |sums, tens| (sums.0 + tens[1], sums.1 + tens[2]));
    // Seat 2 holds 9 of the 22 unseen cards from 7 up. Seat 1 holds 9 of the 29 that are then left.
    assert!((bound - 5.0 * 9.0 / 22.0).abs() < 0.03, "{bound}");
    assert!((free - 5.0 * 13.0 / 22.0 * 9.0 / 29.0).abs() < 0.03, "{free}");
}

#[test]
fn action_ids_number_every_play_in_the_documented_order() {
    let game = dealt(&["", ""]);
    let ids: Vec<_> = every_play().into_iter().map(|play| game.action_id(0, play)).collect();
    assert_eq!(ids, (0..Birdhead::ACTION_COUNT).collect::<Vec<_>>());
}

#[test]
fn the_features_and_actions_keep_their_released_sizes() {
    assert_eq!((Birdhead::FEATURE_COUNT, Birdhead::ACTION_COUNT), (44, 285));
}

#[test]
fn features_have_the_documented_layout() {
    let mut game = dealt(&["2 2 2 3 3 3 4 4 9 9", "4 4 5 5 5 6 6 6 7 7", "5 5 6 6 7 7 7 8 10 11"]);
    play(&mut game, &["9 9", "4 4"]);
    let mut features = [0; Birdhead::FEATURE_COUNT];
    game.features(2, &mut features);
    assert_eq!(features[..20], [0, 0, 0, 2, 2, 3, 1, 0, 1, 1, 5, 5, 3, 3, 3, 2, 4, 3, 4, 4]);
    assert_eq!(features[20..], [9, 9, 0, 3, 10, 0, 2, 0, 0, 8, 0, 2, 1, 1, 8, 0, 4, 0, 0, 0, 0, 0, 0, 0]);
}
