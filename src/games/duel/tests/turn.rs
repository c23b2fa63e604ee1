use super::scene::*;
use crate::{
    engine::Viewer,
    games::duel::{Happening, Loss, Phase, cards::ability::Zone::*},
    wire::pb::duel_action::Action as Sent,
};

#[test]
fn preparation_draws_respins_and_cures_only_the_turn_players_cards() {
    let tired = || [fighter("wolf", 9, 1000).spun().sick()];
    let mut table = scene().own(F, tired()).their(F, tired()).their(S, [fighter("cub", 1, 0).spun()]).begin();
    table.act("end");
    assert_eq!([Hand, F, S].map(|zone| table.zone(1, zone)), ["top", "wolf", "first cub"]);
    assert_eq!(table.zone(0, F), "wolf*~");
    assert_eq!(table.log(), "End Start Preparation Drew Retreat Main");
}

#[test]
fn one_fighter_may_retreat_if_the_s_total_stays_at_most_ten() {
    let mut table = scene().their(F, [fighter("fits", 8, 0), fighter("huge", 9, 0), fighter("free", 0, 0)]).begin();
    assert_eq!(table.act("end").legal(), "retreat fits, retreat free, decline");
    let huge = table.card(1, "huge").handle;
    assert_eq!(table.send(Sent::Retreat(huge)).unwrap_err(), "huge would bring your S total to 11, over 10");
    assert_eq!(table.clone().act("decline").zone(1, S), "first");
    assert_eq!(table.act("retreat fits").asked(), (1, Phase::Main));
    assert_eq!(table.zone(1, S), "first fits");
}

#[test]
fn retreat_is_not_asked_when_no_card_fits() {
    assert_eq!(scene().their(F, [fighter("huge", 9, 0)]).begin().act("end").asked(), (1, Phase::Main));
}

#[test]
fn the_x_phase_is_asked_only_with_an_x_card_and_after_retreat() {
    let mut table = scene().their(X, [extra("hurt")]).their(F, [fighter("cub", 1, 0)]).begin();
    assert_eq!(table.act("end, decline").asked(), (1, Phase::XSkill));
    assert_eq!(table.act("decline, end").asked(), (0, Phase::Main));
}

#[test]
fn a_first_energy_without_an_x_skill_can_be_used_and_does_nothing() {
    let mut table = scene().their(X, [extra("hurt")]).begin();
    assert_eq!(table.act("end").legal(), "x-skill, decline");
    assert_eq!(table.clone().act("decline").view(1), table.act("x-skill").view(1));
    assert_eq!(table.log(), "XSkillUsed Main");
}

#[test]
fn the_main_phase_is_asked_even_when_ending_is_the_only_choice() {
    assert_eq!(scene().begin().act("end").legal(), "end");
}

#[test]
fn a_player_who_must_draw_from_an_empty_deck_loses() {
    let mut table = scene().their(Deck, [extra("only")]).begin();
    assert_eq!(table.act("end, end").winner(), None);
    assert_eq!(table.act("end").winner(), Some(0));
    assert_eq!(table.heard(Viewer::Spectator).last(), Some(&Happening::Lost(Loss::EmptyDeck)));
}

#[test]
fn the_sixth_x_card_loses_at_once_and_the_first_energy_follows_it() {
    let wolves = vec![fighter("wolf", 9, 1000); 3];
    let mut table = scene().own(F, wolves).their(X, vec![extra("x"); 4]).begin();
    assert_eq!(table.act("wolf attacks first").winner(), None);
    assert_eq!(table.act("wolf attacks first").winner(), Some(0));
    assert_eq!([X, S].map(|zone| table.zone(1, zone)), ["[x] [x] [x] [x] [?] [?] [first]", ""]);
    assert_eq!(table.heard(Viewer::Spectator).last(), Some(&Happening::Lost(Loss::Damage)));
}

#[test]
fn an_action_of_another_phase_is_told_what_is_asked() {
    let mut table = scene().begin();
    for sent in [Sent::Decline(()), Sent::Guard(1), Sent::Mulligan(true), Sent::ChooseCard("top".to_owned())] {
        assert!(table.send(sent).unwrap_err().starts_with("this is the main phase"));
    }
}
