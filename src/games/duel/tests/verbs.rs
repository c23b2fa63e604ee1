//! A scenario for each verb.

use super::scene::*;
use crate::games::duel::{
    Marks, Phase,
    cards::{Element, ability::Zone::*},
};

/// Plays a tactics card that does this.
fn cast(scene: Scene, hand: &[&str], effects: &str) -> TestDuel {
    let spell = tactics("spell", 0, 0).able(&format!("{{when: 'activated', do: [{effects}]}}"));
    let mut table = scene.own(Hand, hand.iter().map(|name| extra(name)).chain([spell])).begin();
    table.act("play spell");
    table
}

fn pack() -> [Prop; 3] {
    [fighter("ant", 1, 1000), fighter("boar", 4, 4000).spun(), fighter("cat", 5, 5000).sick()]
}

#[test]
fn draw_takes_from_the_top_for_either_side() {
    let table = cast(scene(), &[], "{draw: 2}, {draw: 1, side: 'opponent'}");
    assert_eq!([0, 1].map(|seat| table.zone(seat, Hand)), ["next top", "top"]);
}

#[test]
fn drawing_past_the_deck_loses_and_nothing_more_is_done() {
    let table = cast(scene(), &[], "{draw: 4}, {damage: 1}");
    assert_eq!((table.winner(), table.count(1, X)), (Some(1), 0));
}

#[test]
fn discard_is_chosen_one_card_at_a_time() {
    let mut table = cast(scene(), &["a", "b", "b", "c"], "{discard: 2}");
    assert_eq!(table.legal(), "choose a, choose b, choose c");
    assert_eq!(table.view(1).prompt.unwrap().remaining, 2);
    assert_eq!(table.act("choose c, choose b").asked(), (0, Phase::Main));
    assert_eq!([Hand, Graveyard].map(|zone| table.zone(0, zone)), ["a b", "c b"]);
}

#[test]
fn the_opponent_chooses_what_they_discard_and_discards_no_more_than_they_hold() {
    let mut table = cast(scene().their(Hand, ["a", "b"].map(extra)), &[], "{discard: 3, side: 'opponent'}");
    assert_eq!(table.asked(), (1, Phase::Choose));
    assert_eq!(table.act("choose b").zone(1, Graveyard), "b a");
}

#[test]
fn damage_sends_the_top_of_the_deck_to_the_x_zone_while_there_is_one() {
    let table = cast(scene(), &[], "{damage: 5}, {damage: 1, side: 'own'}");
    assert_eq!([0, 1].map(|seat| table.zone(seat, X)), ["[?]", "[?] [?] [?]"]);
}

#[test]
fn damage_stops_at_the_sixth_card() {
    let table = cast(scene().their(X, vec![extra("x"); 5]), &[], "{damage: 3}, {draw: 1}");
    assert_eq!((table.winner(), table.count(1, Deck), table.count(0, Hand)), (Some(0), 2, 0));
}

#[test]
fn heal_sends_a_chosen_x_card_face_up_to_the_graveyard() {
    let mut table = cast(scene().own(X, [extra("known"), extra("secret").marked(Marks::UNKNOWN)]), &[], "{heal: 1}");
    assert_eq!(table.legal(), "choose known, choose ?");
    table.act("choose ?");
    assert_eq!([X, Graveyard].map(|zone| table.zone(0, zone)), ["[known]", "secret"]);
}

#[test]
fn recover_takes_from_ones_own_graveyard() {
    let scene = scene().own(Graveyard, [extra("a"), tactics("used", 1, 9), extra("b")]).their(Graveyard, [extra("c")]);
    let mut table = cast(scene, &[], "{recover: {type: 'fighter'}}");
    assert_eq!(table.legal(), "choose a, choose b");
    assert_eq!(table.act("choose b").zone(0, Hand), "b");
}

#[test]
fn search_shows_a_matching_card_takes_it_and_shuffles() {
    let deck = [extra("z").of(Element::Fire), extra("wet").of(Element::Aqua), extra("a").of(Element::Fire)];
    let mut table = cast(scene().own(Deck, deck), &[], "{search: {element: 'FIRE', count: 2}}");
    assert_eq!(table.legal(), "choose a, choose z, decline");
    assert_eq!(table.act("choose z").log(), "Moved Shuffled");
    assert_eq!(table.legal(), "choose a, decline");
    assert_eq!(table.act("decline").asked(), (0, Phase::Main));
    assert_eq!((table.zone(0, Hand), table.count(0, Deck)), ("z".to_owned(), 2));
}

#[test]
fn power_lasts_the_turn_is_at_least_0_and_shows_its_source() {
    let mut table = cast(scene().their(F, pack()), &[], "{power: -2000, target: {count: 2}}");
    assert_eq!(table.act("choose ant").legal(), "choose boar, choose cat");
    assert!(table.card(1, "ant").chosen);
    table.act("choose cat");
    assert_eq!(["ant", "boar", "cat"].map(|name| table.card(1, name).power), [0, 4000, 3000]);
    let [change] = &table.card(1, "cat").power_changes[..] else { panic!("one change") };
    assert_eq!((change.amount, change.source.id.as_str(), change.source_seat), (-2000, "spell", 0));
    assert_eq!(table.act("end").card(1, "cat").power, 5000);
}

#[test]
fn a_change_of_power_ends_when_the_fighter_leaves_the_f_zone() {
    let table = cast(scene().own(F, [fighter("ant", 1, 1000)]), &[], "{power: 500, target: {}}, {retreat: {}}");
    assert_eq!((table.zone(0, S), table.card(0, "ant").power), ("first spell ant".to_owned(), 1000));
}

#[test]
fn a_granted_guard_lasts_into_the_opponents_turn() {
    let scene = scene().own(F, [fighter("ant", 9, 1000)]).their(F, [fighter("boar", 9, 4000)]);
    let mut table = cast(scene, &[], "{grant: 'guard', target: {side: 'own'}}");
    assert_eq!(table.act("end, boar attacks first").legal(), "guard ant, decline");
}

#[test]
fn granted_haste_cures_sickness() {
    let table = cast(scene().own(F, pack()), &[], "{grant: 'haste', target: {}}");
    assert_eq!(table.zone(0, F), "ant boar* cat");
}

#[test]
fn spin_and_respin_offer_only_the_cards_that_they_would_change() {
    let mut table = cast(scene().their(F, pack()), &[], "{spin: {}}, {respin: {}}");
    assert_eq!(table.legal(), "choose ant, choose cat");
    assert_eq!(table.act("choose cat").legal(), "choose boar, choose cat");
    assert_eq!(table.act("choose boar").zone(1, F), "ant boar cat*~");
}

#[test]
fn destroy_goes_straight_to_the_graveyard_and_spares_the_first_energy() {
    let scene = scene().their(F, [fighter("ant", 1, 0)]).their(S, [tactics("coin", 1, 0)]);
    let table = cast(scene, &[], "{destroy: {}}, {destroy: {side: 'opponent', zone: 's', count: 'all'}}");
    assert_eq!([Graveyard, S].map(|zone| table.zone(1, zone)), ["ant coin", "first"]);
}

#[test]
fn return_sends_each_card_to_its_owners_hand() {
    let table = cast(scene().own(F, [extra("own")]).their(F, pack()), &[], "{return: {count: 'all'}}");
    assert_eq!([0, 1].map(|seat| table.zone(seat, Hand)), ["own", "ant boar cat"]);
}

#[test]
fn retreat_takes_each_fighter_that_still_fits_in_its_states() {
    let table = cast(scene().their(F, pack()), &[], "{retreat: {count: 'all'}}");
    assert_eq!([S, F].map(|zone| table.zone(1, zone)), ["first ant boar*", "cat~"]);
}

#[test]
fn a_filter_takes_the_cards_that_meet_every_key() {
    let beast = |name, energy, power| fighter(name, energy, power).with(|card| card.tags.push("beast".to_owned()));
    let knight = fighter("knight", 3, 3000).of(Element::Fire).with(|card| card.class = "warrior".to_owned());
    for (filter, spun) in [
        ("side: 'own'", "pup"),
        ("side: 'opponent'", "wolf knight"),
        ("zone: 's', type: 'tactics'", "spell"),
        ("zone: 's', other: true", "first first"),
        ("element: 'FIRE'", "knight"),
        ("element: 'FENE'", "pup wolf"),
        ("tag: 'beast'", "pup wolf"),
        ("class: 'warrior'", "knight"),
        ("power: {at_least: 2000}", "wolf knight"),
        ("energy: {at_most: 2}", "pup wolf"),
        ("tag: 'beast', power: 2000", "wolf"),
    ] {
        let scene = scene().own(F, [beast("pup", 1, 1000)]).their(F, [beast("wolf", 2, 2000), knight.clone()]);
        let table = cast(scene, &[], &format!("{{spin: {{{filter}, count: 'all'}}}}"));
        let field = [(0, F), (1, F), (0, S), (1, S)].map(|(seat, zone)| table.zone(seat, zone)).join(" ");
        let found: Vec<_> = field.split(' ').filter_map(|card| card.strip_suffix('*')).collect();
        assert_eq!(found.join(" "), spun, "{filter}");
    }
}

#[test]
fn a_filter_reads_current_power() {
    let effects = "{power: -3000, target: {count: 'all'}}, {destroy: {power: {at_most: 1000}, count: 'all'}}";
    assert_eq!(cast(scene().their(F, pack()), &[], effects).zone(1, Graveyard), "ant boar");
}
