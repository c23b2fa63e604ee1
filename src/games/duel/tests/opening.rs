use super::scene::*;
use crate::{
    engine::{Game, NoEvents, Seats, Viewer},
    games::duel::{Action, Happening, Phase, Throw, cards::ability::Zone::*},
};

fn dealt(seed: u64) -> TestDuel {
    TestDuel::dealt(&deck(first_energy(2), []), seed)
}

#[test]
fn each_player_draws_five_behind_a_face_down_first_energy() {
    let table = dealt(1);
    for seat in 0..2 {
        assert_eq!((table.count(seat, Hand), table.count(seat, Deck)), (5, 37));
        assert_eq!(table.zone(seat, S), "[first]");
        assert_eq!(table.view(1 - seat).sides[seat].s_zone[0].card, None);
    }
    let placed = "DeckBuilt Shuffled DeckBuilt Shuffled FirstEnergyPlaced FirstEnergyPlaced";
    assert_eq!(table.log(), format!("{placed}{}", " Drew".repeat(10)));
}

#[test]
fn the_order_of_a_deck_list_does_not_change_the_deal() {
    let mut reversed = deck(first_energy(2), []);
    reversed.cards.reverse();
    assert_eq!(TestDuel::dealt(&reversed, 1).view(0), dealt(1).view(0));
}

#[test]
fn seat_0_mulligans_up_to_twice_and_then_seat_1_does() {
    let mut table = dealt(1);
    let hand = table.zone(0, Hand);
    assert_eq!(table.act("mulligan").asked(), (0, Phase::Mulligan));
    assert_ne!(table.zone(0, Hand), hand);
    assert_eq!((table.count(0, Hand), table.count(0, Deck)), (5, 37));
    assert_eq!(table.act("mulligan").asked(), (1, Phase::Mulligan));
    assert_eq!(table.act("keep").asked().1, Phase::Janken);
}

#[test]
fn a_second_mulligan_gives_the_opponent_a_card_once_both_are_done() {
    let hands = |script| [0, 1].map(|seat| dealt(1).act(script).count(seat, Hand));
    assert_eq!(hands("mulligan, mulligan"), [5, 5]);
    assert_eq!(hands("mulligan, keep, mulligan, keep"), [5, 5]);
    assert_eq!(hands("mulligan, mulligan, keep"), [5, 6]);
    assert_eq!(hands("keep, mulligan, mulligan"), [6, 5]);
    assert_eq!(hands("mulligan, mulligan, mulligan, mulligan"), [6, 6]);
}

#[test]
fn both_throw_at_once_and_neither_sees_the_others_throw() {
    let mut table = dealt(1);
    assert_eq!(table.act("keep, keep").duel.to_act(), Seats::only(0).with(1));
    table.duel.apply(1, Action::Throw(Throw::Rock), &mut NoEvents);
    assert_eq!(table.duel.to_act(), Seats::only(0));
    assert_eq!([0, 1].map(|seat| table.view(seat).sides[1].thrown), [None, Some(Throw::Rock)]);
    assert_eq!(table.act("paper").heard(Viewer::Seat(1)).next(), Some(&Happening::Threw(None)));
}

#[test]
fn rock_beats_scissors_beats_paper_beats_rock() {
    for (winner, loser) in [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")] {
        assert_eq!(dealt(1).act("keep, keep").act(winner).act(loser).asked(), (0, Phase::Order));
        assert_eq!(dealt(1).act("keep, keep").act(loser).act(winner).asked(), (1, Phase::Order));
    }
}

#[test]
fn a_tie_is_thrown_again_and_a_coin_settles_the_tenth() {
    let winners = (0..40).map(|seed| {
        let mut table = dealt(seed);
        table.act("keep, keep");
        for _ in 0..9 {
            assert_eq!(table.act("rock, rock").asked().1, Phase::Janken);
        }
        assert_eq!(table.act("rock, rock").asked().1, Phase::Order);
        table.asked().0
    });
    assert!((10..=30).contains(&winners.sum::<usize>()));
}

#[test]
fn the_winner_chooses_the_order_and_both_first_energies_open() {
    for (choice, first) in [("go first", 0), ("go second", 1)] {
        let mut table = dealt(1);
        assert_eq!(table.act("keep, keep, paper, rock").act(choice).asked(), (first, Phase::Main));
        assert_eq!([0, 1].map(|seat| table.zone(seat, S)), ["first", "first"]);
        assert_eq!(table.log(), "ChoseFirst FirstEnergyOpened FirstEnergyOpened Start Preparation Retreat Main");
    }
}

#[test]
fn nobody_draws_on_the_games_first_turn() {
    let mut table = dealt(1);
    assert_eq!(table.act("keep, keep, paper, rock, go first").count(0, Hand), 5);
    assert_eq!(table.act("end").count(1, Hand), 6);
}
