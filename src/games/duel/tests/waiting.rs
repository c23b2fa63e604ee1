//! A scenario for each ruling on abilities that are set off, and on their order and bounds.

use super::scene::*;
use crate::{
    engine::Viewer,
    games::duel::{Happening, Phase, cards::ability::Zone::*},
};

const DRAW_WHEN_DESTROYED: &str = "{when: 'destroyed', do: {draw: 1}}";

fn spell(effects: &str) -> [Prop; 1] {
    [tactics("spell", 0, 0).able(&format!("{{when: 'activated', do: [{effects}]}}"))]
}

fn imp() -> [Prop; 1] {
    [fighter("imp", 0, 1000)]
}

/// The cards whose abilities began in the last action.
fn began(table: &TestDuel) -> String {
    let card = |what: &Happening| if let Happening::AbilityBegan(it) = what { Some(it.card.id.clone()) } else { None };
    table.heard(Viewer::Spectator).filter_map(card).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_fighter_that_loses_a_battle_is_destroyed_whether_or_not_it_retreats() {
    for (answer, graveyard) in [("retreat", ""), ("decline", "moth")] {
        let moth = fighter("moth", 1, 500).able(DRAW_WHEN_DESTROYED).spun();
        let mut table = scene().own(F, imp()).their(F, [moth]).begin();
        assert_eq!(table.act("imp attacks moth").count(1, Hand), 0);
        assert_eq!([table.act(answer).zone(1, Hand), table.zone(1, Graveyard)], ["top", graveyard]);
        assert_eq!(table.asked(), (0, Phase::Main));
    }
}

#[test]
fn only_a_battle_or_a_destroy_in_the_zone_where_a_card_works_destroys_it() {
    let moth = || fighter("moth", 1, 500).able(DRAW_WHEN_DESTROYED);
    let trap = || tactics("trap", 1, 0).able(DRAW_WHEN_DESTROYED);
    for (zone, card, script, effect, is_destroyed) in [
        (F, moth(), "play spell", "{destroy: {side: 'opponent'}}", true),
        (S, trap(), "play spell", "{destroy: {side: 'opponent', zone: 's'}}", true),
        (S, moth(), "play spell", "{destroy: {side: 'opponent', zone: 's'}}", false),
        (F, moth(), "play spell", "{retreat: {side: 'opponent'}}", false),
        (S, trap(), "imp attacks trap", "{draw: 1}", false),
        (Hand, moth(), "play spell", "{discard: 1, side: 'opponent'}", false),
    ] {
        let mut table = scene().own(F, imp()).own(Hand, spell(effect)).their(zone, [card]).begin();
        assert_eq!(table.act(script).count(1, Hand), usize::from(is_destroyed), "{effect} in {zone:?}");
    }
}

#[test]
fn a_destroyed_card_can_return_itself_from_the_graveyard_or_the_s_zone() {
    for answer in ["retreat", "decline"] {
        let phoenix = fighter("phoenix", 1, 500).able("{when: 'destroyed', do: {return: 'this'}}").spun();
        let mut table = scene().own(F, imp()).their(F, [phoenix]).begin();
        table.act("imp attacks phoenix").act(answer);
        assert_eq!([Hand, S, Graveyard].map(|zone| table.zone(1, zone)), ["phoenix", "first", ""]);
    }
}

#[test]
fn an_ability_that_is_set_off_waits_until_the_one_being_resolved_is_finished() {
    let moth = fighter("moth", 1, 500).able(DRAW_WHEN_DESTROYED);
    let mut table = scene().own(Hand, spell("{destroy: {}}, {damage: 1}")).their(F, [moth]).begin();
    assert_eq!(table.act("play spell").log(), "TacticsPlayed Activated AbilityBegan Moved Moved AbilityBegan Drew");
}

#[test]
fn waiting_abilities_go_first_come_first_resolved() {
    let bomb = fighter("bomb", 1, 0).able("{when: 'destroyed', do: {destroy: {name: 'late'}}}");
    let moth = |name, power| fighter(name, 1, power).able(DRAW_WHEN_DESTROYED);
    let scene = scene().own(F, [moth("late", 9000), bomb]).their(F, [moth("early", 0)]);
    let mut table = scene.own(Hand, spell("{destroy: {power: 0, count: 'all'}}")).begin();
    assert_eq!(began(table.act("play spell")), "spell bomb early late");
}

#[test]
fn a_summons_is_answered_after_the_fighters_own_abilities_by_the_turn_players_f_then_s_then_the_opponents_cards() {
    let answer = "{when: 'other_summoned', card: {side: 'any'}, do: {mill: 1}}";
    let newcomer = fighter("imp", 0, 0).able("{when: 'summoned', do: {draw: 1}}").able(answer);
    let scene = scene().own(S, [tactics("banner", 0, 0).able(answer)]).their(F, [extra("spy").able(answer)]);
    let mut table = scene.own(F, ["old", "young"].map(|name| extra(name).able(answer))).own(Hand, [newcomer]).begin();
    assert_eq!(began(table.act("play imp")), "imp old young banner spy");
}

#[test]
fn only_ones_own_fighters_that_fit_the_filter_set_off_other_summoned() {
    let chief =
        || extra("chief").able("{when: 'other_summoned', card: {power: 1000}, do: {power: 500, target: 'that'}}");
    let hand = [fighter("imp", 0, 1000), fighter("ox", 0, 2000)];
    let mut table = scene().own(F, [chief()]).their(F, [chief()]).own(Hand, hand).begin();
    table.act("play imp, play ox");
    assert_eq!(["imp", "ox"].map(|name| table.card(0, name).power), [1500, 2000]);
}

#[test]
fn a_change_that_lasts_while_the_fighter_stays_adds_up_over_turns_and_ends_when_it_leaves() {
    let chief = fighter("chief", 1, 1000).able("{when: 'other_summoned', do: {power: 500, until: 'leaves'}}");
    let mut table = scene().own(F, [fighter("scout", 1, 0), chief]).own(Hand, [imp(), imp()].concat()).begin();
    table.act("play imp, end, end, retreat scout, play imp");
    assert_eq!(["chief", "imp"].map(|name| table.card(0, name).power), [2000, 1000]);
    table.act("end, end, retreat chief");
    assert_eq!(["chief", "imp"].map(|name| table.card(0, name).power), [1000, 1000]);
}

#[test]
fn a_waiting_ability_is_passed_over_if_its_card_has_left() {
    let chief = extra("chief").able("{when: 'other_summoned', do: {draw: 1}}");
    let traitor = fighter("traitor", 0, 0).able("{when: 'summoned', do: {destroy: {other: true}}}");
    assert_eq!(began(scene().own(F, [chief]).own(Hand, [traitor]).begin().act("play traitor")), "traitor");
}

#[test]
fn turn_start_comes_after_the_draw_and_the_respin_and_only_in_its_owners_turn() {
    let monk = || extra("monk").able("{when: 'turn_start', if: {zone: 'hand'}, do: {spin: 'this'}}");
    let mut table = scene().own(F, [monk()]).their(F, [monk().spun()]).begin();
    assert_eq!(table.act("end").log(), "End Start Preparation Drew AbilityBegan Spun Retreat Main");
    assert_eq!([0, 1].map(|seat| table.zone(seat, F)), ["monk", "monk*"]);
}

#[test]
fn turn_end_comes_before_the_turns_changes_end_and_can_ask() {
    let ability =
        "{when: 'main', do: {power: 500}}, {when: 'turn_end', if: {power: 500}, optional: true, do: {draw: 1}}";
    let mut table = scene().own(F, [extra("owl").able(ability)]).begin();
    assert_eq!(table.act("use owl, end").asked(), (0, Phase::Confirm));
    assert_eq!(table.act("accept").asked(), (1, Phase::Main));
    assert_eq!((table.count(0, Hand), table.card(0, "owl").power), (1, 0));
}

#[test]
fn guard_abilities_come_after_the_guard_and_before_battle_abilities() {
    let wall = fighter("wall", 9, 1000).guard().able("{when: 'guard', do: {power: 2000, until: 'battle'}}");
    let wolf = fighter("wolf", 9, 1500).able("{when: 'battle', do: {power: 1000}}");
    let mut table = scene().own(F, [wolf]).their(F, [wall]).begin();
    assert_eq!(began(table.act("wolf attacks first, guard wall")), "wall wolf");
    assert_eq!((table.zone(0, Graveyard).as_str(), table.card(1, "wall").power), ("wolf", 1000));
}

#[test]
fn a_guard_ability_that_moves_the_attacker_ends_the_attack() {
    let wall = fighter("wall", 9, 0).guard().able("{when: 'guard', do: {return: 'foe'}}");
    let mut table = scene().own(F, imp()).their(F, [wall]).begin();
    assert_eq!(table.act("imp attacks first, guard wall").log(), "Guarded AbilityBegan Moved");
}

#[test]
fn a_game_that_is_lost_resolves_no_waiting_ability() {
    let bomb = extra("bomb").able("{when: 'destroyed', do: {damage: 6}}");
    let scene = scene().own(F, [bomb.clone()]).their(F, [bomb]).their(X, vec![extra("x"); 5]);
    let mut table = scene.own(Hand, spell("{destroy: {count: 'all'}}")).begin();
    assert_eq!(began(table.act("play spell")), "spell bomb");
    assert_eq!((table.winner(), table.count(0, X)), (Some(0), 0));
}

#[test]
fn a_chain_of_abilities_stops_when_the_turn_has_had_64_effects() {
    let domino = extra("domino").able("{when: 'destroyed', do: {destroy: {}}}");
    let mut table = scene().own(F, vec![domino; 150]).own(Hand, spell("{destroy: {}}")).begin();
    table.act("play spell");
    while table.asked().1 == Phase::Choose {
        table.act("choose domino");
    }
    assert_eq!((table.asked(), table.count(0, Graveyard)), ((0, Phase::Main), 64));
}

#[test]
fn a_card_that_comes_back_for_ever_does_not_make_a_turn_last_for_ever() {
    let ghost = fighter("ghost", 0, 0)
        .able("{when: 'summoned', do: {destroy: 'this'}}, {when: 'destroyed', do: {return: 'this'}}");
    let (mut table, mut plays) = (scene().own(Hand, [ghost]).begin(), 0);
    while table.legal().starts_with("play ghost") {
        table.act("play ghost");
        plays += 1;
    }
    assert_eq!((plays, table.zone(0, F).as_str()), (33, "ghost~"));
}

#[test]
fn at_most_64_abilities_wait() {
    let nag = extra("nag").able("{when: 'turn_end', optional: true, do: {draw: 1}}");
    let (mut table, mut asked) = (scene().own(F, vec![nag; 150]).begin(), 0);
    table.act("end");
    while table.asked().1 == Phase::Confirm {
        table.act("decline");
        asked += 1;
    }
    assert_eq!((asked, table.asked()), (64, (1, Phase::Main)));
}
