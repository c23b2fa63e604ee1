//! A scenario for each moment, and for each ruling on abilities.

use super::scene::*;
use crate::{
    games::duel::{Marks, Phase, cards::ability::Zone::*},
    wire::pb::{self, duel_action::Action as Sent},
};

/// Too large to retreat.
fn big(name: &str, power: u32, ability: &str) -> Prop {
    fighter(name, 9, power).able(ability)
}

fn summon(scene: Scene, abilities: &str) -> TestDuel {
    let mut table = scene.own(Hand, [fighter("imp", 0, 1000).able(abilities)]).begin();
    table.act("play imp");
    table
}

fn use_ability(table: &mut TestDuel, name: &str) -> Result<(), String> {
    table.send(Sent::UseAbility(pb::DuelUse { card: table.card(0, name).handle, ability: 0 }))
}

#[test]
fn summoned_abilities_go_in_their_written_order() {
    let table = summon(scene(), "{when: 'summoned', do: [{draw: 1}]}, {when: 'summoned', do: [{discard: 1}]}");
    assert_eq!(table.log(), "Summoned AbilityBegan Drew AbilityBegan Moved");
}

#[test]
fn an_optional_ability_is_asked_and_the_next_follows_either_way() {
    let abilities = "{when: 'summoned', optional: true, do: [{draw: 1}]}, {when: 'summoned', do: [{damage: 1}]}";
    for (answer, hand) in [("accept", "top"), ("decline", "")] {
        let mut table = summon(scene(), abilities);
        assert_eq!(table.legal(), "accept, decline");
        assert_eq!([table.act(answer).zone(0, Hand), table.zone(1, X)], [hand, "[?]"]);
    }
}

#[test]
fn an_ability_whose_condition_fails_is_passed_over() {
    for (condition, draws) in [
        ("{zone: 'x', at_least: 2}", 1),
        ("{zone: 'x', at_least: 3}", 0),
        ("{zone: 'hand', side: 'opponent', at_most: 0}", 1),
        ("{power: 1000}", 1),
        ("{other: true}", 0),
    ] {
        let ability = format!("{{when: 'summoned', if: {condition}, do: [{{draw: 1}}]}}");
        assert_eq!(summon(scene().own(X, vec![extra("x"); 2]), &ability).count(0, Hand), draws, "{condition}");
    }
}

#[test]
fn an_ability_with_a_cost_is_asked_only_if_the_cost_can_be_paid_in_full() {
    let ability = "{when: 'summoned', cost: [{destroy: {other: true, count: 2}}], do: [{draw: 1}]}";
    assert_eq!(summon(scene().own(F, [extra("a")]), ability).asked(), (0, Phase::Main));
    let mut table = summon(scene().own(F, ["a", "b"].map(extra)), ability);
    assert_eq!(table.act("accept, choose b").zone(0, Graveyard), "b a");
    assert_eq!(table.zone(0, Hand), "top");
}

#[test]
fn an_ability_is_finished_but_no_other_begins_once_its_fighter_has_left() {
    let table =
        summon(scene(), "{when: 'summoned', do: [{destroy: 'this'}, {draw: 1}]}, {when: 'summoned', do: [{draw: 1}]}");
    assert_eq!([Graveyard, Hand].map(|zone| table.zone(0, zone)), ["imp", "top"]);
}

#[test]
fn an_attack_ability_comes_before_the_guard() {
    let wolf = big("wolf", 2000, "{when: 'attack', do: [{spin: {side: 'opponent'}}]}");
    let mut table = scene().own(F, [wolf]).their(F, [fighter("wall", 9, 9000).guard()]).begin();
    assert_eq!(table.act("wolf attacks first").log(), "Attacked AbilityBegan Spun Moved");
}

#[test]
fn an_attack_ends_when_an_effect_moves_the_attacker_or_its_target() {
    for effect in ["{return: 'this'}", "{retreat: {side: 'opponent'}}"] {
        let wolf = big("wolf", 2000, &format!("{{when: 'attack', do: [{effect}]}}"));
        let mut table = scene().own(F, [wolf]).their(F, [fighter("ant", 1, 0).spun(), extra("wall").guard()]).begin();
        assert_eq!(table.act("wolf attacks ant").log(), "Attacked AbilityBegan Moved");
        assert_eq!(table.asked(), (0, Phase::Main));
    }
}

#[test]
fn battle_abilities_go_attacker_first_and_decide_the_battle() {
    let wolf = big("wolf", 2000, "{when: 'battle', optional: true, do: [{power: 2000, until: 'battle'}]}");
    let boar = big("boar", 3000, "{when: 'battle', optional: true, do: [{power: -500, target: 'foe'}]}");
    let mut table = scene().own(F, [wolf]).their(F, [boar.guard()]).begin();
    assert_eq!(table.act("wolf attacks first, guard boar").asked(), (0, Phase::Confirm));
    assert_eq!(table.act("accept").asked(), (1, Phase::Confirm));
    assert_eq!(table.card(0, "wolf").power, 4000);
    assert_eq!(table.act("accept").zone(1, Graveyard), "boar");
    // The change for the battle has ended, and the one for the turn has not.
    assert_eq!(table.card(0, "wolf").power, 1500);
}

#[test]
fn in_the_s_zone_only_a_fighter_is_battled_and_its_own_abilities_sleep() {
    let ability = "{when: 'battle', do: [{power: 2000}]}";
    let energy = [fighter("boar", 3, 3000).able(ability), tactics("coin", 1, 0)];
    let table = scene().own(F, [big("wolf", 2000, ability)]).their(S, energy).begin();
    assert_eq!(table.clone().act("wolf attacks boar").log(), "Attacked AbilityBegan PowerChanged Battled Moved");
    assert_eq!(table.clone().act("wolf attacks coin").log(), "Attacked Moved");
}

#[test]
fn a_main_ability_can_be_used_once_a_turn_even_when_spun_and_sick() {
    let mut table = scene().own(F, [big("sage", 0, "{when: 'main', do: [{draw: 1}]}").spun().sick()]).begin();
    assert_eq!(table.card(0, "sage").usable_abilities, [0]);
    assert_eq!(table.act("use sage 0").legal(), "end");
    assert_eq!(use_ability(&mut table, "sage").unwrap_err(), "ability 0 of sage has been used this turn");
    assert_eq!(table.act("end").legal(), "end");
    assert!(table.act("end").legal().starts_with("use sage 0"));
}

#[test]
fn main_abilities_work_in_the_s_zone_except_a_fighters() {
    let ability = "{when: 'main', cost: [{spin: 'this'}], do: [{draw: 1}]}";
    let energy = [first_energy(2).spun(), tactics("well", 1, 0), fighter("sage", 1, 0)].map(|card| card.able(ability));
    let mut table = scene().own(S, energy).begin();
    assert_eq!(table.legal(), "use well 0, end");
    assert_eq!(use_ability(&mut table, "first").unwrap_err(), "the cost of ability 0 of first cannot be paid");
    assert_eq!(use_ability(&mut table, "sage").unwrap_err(), "a fighter's abilities work only in the F zone");
    assert_eq!(table.act("use well").zone(0, S), "first* well* sage");
}

#[test]
fn an_own_turn_ability_holds_in_the_owners_turn_while_its_condition_does() {
    let ability = "{when: 'own_turn', if: {zone: 'hand'}, do: [{power: 500, target: {side: 'own', count: 'all'}}]}";
    let scene = scene().own(S, [tactics("flag", 1, 0).able(ability)]).own(F, [fighter("wolf", 9, 2000)]);
    let mut table = scene.own(Hand, [fighter("pup", 0, 0)]).begin();
    assert_eq!(table.card(0, "wolf").power, 2500);
    assert_eq!(table.card(0, "wolf").power_changes[0].source.id, "flag");
    assert_eq!(table.clone().act("end").card(0, "wolf").power, 2000);
    assert_eq!(table.act("play pup").card(0, "wolf").power, 2000);
}

#[test]
fn an_own_turn_ability_reads_printed_power() {
    let ability = "{when: 'own_turn', do: [{power: 5000, target: {power: {at_most: 1000}, count: 'all'}}]}";
    assert_eq!(scene().own(F, [big("ant", 1000, ability)]).begin().card(0, "ant").power, 6000);
}

#[test]
fn standing_haste_lets_a_sick_fighter_attack_only_while_it_holds() {
    let drum = big("drum", 0, "{when: 'own_turn', do: [{grant: 'haste', target: {other: true, count: 'all'}}]}");
    let drum = drum.able("{when: 'main', do: [{destroy: 'this'}]}").sick();
    let mut table = scene().own(F, [drum, extra("wolf").sick()]).begin();
    assert_eq!(table.legal(), "use drum 1, wolf attacks first, end");
    assert!(table.card(0, "wolf").haste);
    assert_eq!(table.act("use drum").legal(), "end");
}

#[test]
fn an_x_skill_turns_the_oldest_face_down_x_cards_face_up() {
    let energy = [first_energy(2).able("{when: 'x_skill', cost: [{flip: 2}], do: [{damage: 1}]}")];
    let x_zone = [extra("a").marked(Marks::UNKNOWN), extra("b"), extra("c")];
    let mut table = scene().their(S, energy).their(X, x_zone).begin();
    assert_eq!(table.act("end, x-skill").log(), "XSkillUsed AbilityBegan Flipped Flipped Moved Main");
    assert_eq!([table.zone(1, X), table.zone(0, X)], ["a b [c]", "[?]"]);
    assert_eq!(table.act("end, decline, end").legal(), "decline");
    assert_eq!(table.send(Sent::XSkill(pb::DuelXSkill {})).unwrap_err(), "the cost of your X-skill cannot be paid");
}

#[test]
fn a_card_that_returns_itself_for_free_cannot_loop() {
    let mut table = summon(scene(), "{when: 'summoned', do: [{return: 'this'}]}");
    let plays = (2..100).find(|_| table.act("play imp").count(0, Hand) == 0);
    assert_eq!((plays, table.legal()), (Some(65), "end".to_owned()));
    assert_eq!(table.act("end").view(0).effects_used, 0);
}
