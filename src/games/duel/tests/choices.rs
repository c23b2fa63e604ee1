//! A scenario for each ruling on options, on costs in energy, and on milling.

use super::scene::*;
use crate::{
    games::duel::{
        Phase,
        cards::{Element, ability::Zone::*},
    },
    wire::pb::duel_action::Action as Sent,
};

fn mage(ability: &str) -> [Prop; 1] {
    [fighter("mage", 9, 0).of(Element::Fire).able(&format!("{{when: 'main', {ability}}}")).spun()]
}

#[test]
fn only_the_chosen_option_is_done_and_it_is_chosen_after_the_cost() {
    let ability = "cost: {mill: 1}, one_of: [[{draw: 1}, {power: 500}], {damage: 1}, {mill: 1}]";
    for (option, log) in [(0, "Drew PowerChanged"), (1, "Moved"), (2, "Moved")] {
        let mut table = scene().own(F, mage(ability)).begin();
        assert_eq!(table.act("use mage").legal(), "option 0, option 1, option 2");
        assert_eq!(table.zone(0, Graveyard), "top");
        assert_eq!(table.act(&format!("option {option}")).log(), format!("OptionChosen {log}"));
        assert_eq!((table.count(1, X), table.asked()), (usize::from(option == 1), (0, Phase::Main)));
    }
}

#[test]
fn an_option_that_ends_with_a_choice_does_not_run_on_into_the_next() {
    let mut table = scene().own(F, mage("one_of: [{destroy: {}}, {draw: 1}]")).their(F, [extra("ox")]).begin();
    assert_eq!(table.act("use mage, option 0, choose ox").log(), "Moved");
}

#[test]
fn an_option_must_be_one_of_the_abilitys() {
    let mut table = scene().own(F, mage("one_of: [{draw: 1}, {damage: 1}]")).begin();
    assert!(table.send(Sent::Option(0)).unwrap_err().contains("main phase"));
    table.act("use mage");
    for wrong in [Sent::Option(2), Sent::Option(256), Sent::Decline(()), Sent::Choose(1)] {
        assert_eq!(table.send(wrong), Err("an ability waits: pick one of its options".to_owned()));
    }
}

#[test]
fn an_ability_is_paid_for_as_its_card_would_be_one_s_card_at_a_time() {
    let energy = [("ember", Element::Fire), ("spark", Element::Fire), ("drop", Element::Aqua)];
    let energy = energy.map(|(name, element)| tactics(name, 1, 0).of(element));
    let with_cost =
        |cost| scene().own(F, mage(&format!("cost: {{pay: {cost}}}, do: {{draw: 1}}"))).own(S, energy.clone());
    assert_eq!(with_cost(5).begin().legal(), "end");
    let mut table = with_cost(2).begin();
    assert_eq!(table.act("use mage").legal(), "choose first, choose ember, choose spark");
    assert_eq!(table.act("choose ember, choose first").log(), "Paid Drew");
    assert_eq!(table.zone(0, S), "first* ember* spark drop");
}

#[test]
fn a_card_that_its_cost_spins_cannot_pay_for_it_too() {
    let well = |cost| [tactics("well", 3, 0).able(&format!("{{when: 'main', cost: [{cost}], do: {{draw: 1}}}}"))];
    assert_eq!(scene().own(S, well("{pay: 3}")).begin().legal(), "use well 0, end");
    assert_eq!(scene().own(S, well("{pay: 3}, {spin: 'this'}")).begin().legal(), "end");
    let mut table = scene().own(S, well("{pay: 2}, {spin: 'this'}")).begin();
    assert_eq!(table.act("use well").log(), "AbilityBegan Paid Spun Drew");
}

#[test]
fn milling_shows_the_cards_takes_as_many_as_there_are_and_loses_no_game() {
    let mut table = scene().own(F, mage("do: [{mill: 2}, {mill: 5, side: 'opponent'}]")).begin();
    table.act("use mage");
    assert_eq!([0, 1].map(|seat| table.zone(seat, Graveyard)), ["top next", "top next last"]);
    assert_eq!((table.winner(), table.act("end").winner()), (None, Some(0)));
}

#[test]
fn a_cost_mills_in_full_or_cannot_be_paid() {
    assert_eq!(scene().own(F, mage("cost: {mill: 4}, do: {damage: 1}")).begin().legal(), "end");
}
