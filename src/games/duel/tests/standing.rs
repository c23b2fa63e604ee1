//! A scenario for each ruling on standing abilities, discounts, counting and filters.

use super::scene::*;
use crate::{
    games::duel::{
        Phase,
        cards::{Element, ability::Zone::*},
    },
    wire::pb::{self, duel_action::Action as Sent},
};

fn big(name: &str, abilities: &str) -> Prop {
    fighter(name, 9, 1000).able(abilities)
}

fn wall() -> [Prop; 1] {
    [fighter("wall", 9, 5000).guard()]
}

#[test]
fn always_holds_in_both_turns_and_opponent_turn_in_the_opponents() {
    for (when, powers) in [("own_turn", [1500, 1000]), ("opponent_turn", [1000, 1500]), ("always", [1500, 1500])] {
        let mut table = scene().own(F, [big("ox", &format!("{{when: '{when}', do: {{power: 500}}}}"))]).begin();
        assert_eq!([table.card(0, "ox").power, table.act("end").card(0, "ox").power], powers, "{when}");
    }
}

#[test]
fn a_standing_ability_lends_guard_only_while_it_holds() {
    let banner =
        tactics("banner", 0, 0).able("{when: 'always', do: {grant: 'guard', target: {count: 'all', side: 'own'}}}");
    let scene = scene().own(F, vec![fighter("wolf", 9, 2000); 2]).their(F, [extra("ox")]).their(S, [banner]);
    let mut table = scene.begin();
    assert_eq!(table.act("wolf attacks banner").legal(), "guard ox, decline");
    assert_eq!(table.act("decline, wolf attacks first").asked(), (0, Phase::Main));
}

#[test]
fn an_attack_that_cannot_be_guarded_is_not_offered_to_guards() {
    for when in ["always", "attack"] {
        let ninja = big("ninja", &format!("{{when: '{when}', do: {{grant: 'unguardable'}}}}"));
        let mut table = scene().own(F, [ninja]).their(F, wall()).begin();
        assert_eq!((table.act("ninja attacks first").asked(), table.count(1, X)), ((0, Phase::Main), 1), "{when}");
    }
}

#[test]
fn a_granted_unguardable_ends_with_the_turn() {
    let mut table =
        scene().own(F, [big("ninja", "{when: 'main', do: {grant: 'unguardable'}}")]).their(F, wall()).begin();
    assert!(table.act("use ninja").card(0, "ninja").unguardable);
    assert_eq!(table.act("end, end, ninja attacks first").asked(), (1, Phase::Guard));
}

#[test]
fn a_standing_for_each_counts_afresh_and_any_other_counts_once() {
    for (when, power) in [("always", 2500), ("main", 2000)] {
        let chief = big("chief", &format!("{{when: '{when}', do: {{power: 500, for_each: {{other: true}}}}}}"));
        let scene = scene().own(F, [chief, extra("a"), extra("b")]).their(F, [extra("c")]);
        let mut table = scene.own(Hand, [fighter("imp", 0, 0)]).begin();
        table.act(if when == "main" { "use chief, play imp" } else { "play imp" });
        assert_eq!(table.card(0, "chief").power, power, "{when}");
    }
}

#[test]
fn for_each_reads_printed_power_so_that_it_cannot_feed_itself() {
    let ox = || big("ox", "{when: 'always', do: {power: 1000, for_each: {power: {at_most: 1000}}}}");
    assert_eq!(scene().own(F, [ox(), ox()]).begin().card(0, "ox").power, 3000);
}

#[test]
fn a_for_each_that_finds_nothing_asks_for_no_card() {
    let mage = big("mage", "{when: 'main', do: {power: 500, target: {}, for_each: {zone: 'graveyard'}}}");
    let mut table = scene().own(F, [mage, extra("ox")]).begin();
    assert_eq!((table.act("use mage").log().as_str(), table.asked()), ("AbilityBegan", (0, Phase::Main)));
}

#[test]
fn a_card_costs_less_while_its_condition_holds_and_still_gives_its_printed_energy() {
    let giant = || [fighter("giant", 3, 3000).able("{when: 'in_hand', if: {zone: 'x'}, do: {discount: 1}}")];
    assert_eq!(scene().own(Hand, giant()).begin().legal(), "end");
    let mut table = scene().own(Hand, giant()).own(X, [extra("x")]).begin();
    assert_eq!(table.view(0).sides[0].hand[0].cost(), 2);
    table.send(Sent::Play(pb::DuelPlay { card_id: "giant".to_owned(), ..Default::default() })).unwrap();
    assert_eq!(table.act("end, end, retreat giant").duel.player(0).s_total, 5);
}

#[test]
fn a_discount_applies_to_rising_and_never_takes_a_cost_under_0() {
    let king = fighter("king", 5, 0).rising_from("imp").able("{when: 'in_hand', do: {discount: 2, for_each: {}}}");
    let legal = |fighters| {
        let table = scene().own(Hand, [king.clone()]).own(F, vec![fighter("imp", 1, 0).spun(); fighters]).begin();
        table.legal().split(", ").take(2).collect::<Vec<_>>().join(", ")
    };
    assert_eq!([legal(1), legal(3)], ["play king onto imp +first, end", "play king, play king onto imp"]);
}

#[test]
fn a_discount_tells_nothing_of_the_opponents_first_energy_before_it_opens() {
    let spy = |at| {
        fighter(&format!("spy{at}"), 3, 0)
            .able("{when: 'in_hand', if: {side: 'opponent', zone: 's', energy: 2}, do: {discount: 1}}")
    };
    let mut table = TestDuel::dealt(&deck(first_energy(2), (0..14).map(spy)), 1);
    let cost = |table: &TestDuel| table.view(0).sides[0].hand[0].cost();
    assert_eq!([cost(&table), cost(table.act("keep, keep, paper, rock, go first"))], [3, 2]);
}

#[test]
fn filters_find_cards_by_name_skill_and_spin_and_join_by_and_and_or() {
    let tagged = |card: Prop, tags: &[&str]| card.with(|card| card.tags = tags.iter().map(|&tag| tag.into()).collect());
    let cat = tagged(extra("猫"), &["beast", "pet"]).with(|card| card.name_en = "Cat".into());
    let bat = tagged(extra("bat"), &["beast"]).with(|card| card.skills = vec!["flying".into()]).spun();
    let fighters = [cat, bat, extra("wall").guard().of(Element::Aqua)];
    for (keys, found) in [
        ("name: '猫'", "猫"),
        ("name: 'Cat'", "猫"),
        ("skill: 'flying'", "bat"),
        ("skill: 'guard'", "wall"),
        ("spun: true", "bat"),
        ("spun: false", "猫 wall"),
        ("and: [{tag: 'beast'}, {tag: 'pet'}]", "猫"),
        ("or: [{tag: 'pet'}, {element: 'AQUA'}]", "猫 wall"),
        ("spun: false, or: [{tag: 'beast'}, {skill: 'flying'}]", "猫"),
    ] {
        let spell =
            tactics("spell", 0, 0).able(&format!("{{when: 'activated', do: {{destroy: {{count: 'all', {keys}}}}}}}"));
        let mut table = scene().own(Hand, [spell]).their(F, fighters.clone()).begin();
        assert_eq!(table.act("play spell").zone(1, Graveyard), found, "{keys}");
    }
}

#[test]
fn and_and_or_alone_in_a_condition_join_conditions() {
    let (holds, fails) = ("{zone: 'deck', at_least: 3}", "{zone: 'x'}");
    for (join, parts, draws) in
        [("and", [holds, holds], 1), ("and", [holds, fails], 0), ("or", [fails, holds], 1), ("or", [fails, fails], 0)]
    {
        let ability = format!("{{when: 'summoned', if: {{{join}: [{}]}}, do: {{draw: 1}}}}", parts.join(", "));
        let mut table = scene().own(Hand, [fighter("imp", 0, 0).able(&ability)]).begin();
        assert_eq!(table.act("play imp").count(0, Hand), draws, "{ability}");
    }
}
