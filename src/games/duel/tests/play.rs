use super::scene::*;
use crate::{
    games::duel::{
        Phase,
        cards::{Element::*, ability::Zone::*},
    },
    wire::pb::{self, duel_action::Action as Sent},
};

fn play(table: &mut TestDuel, card: &str, payers: &[&str]) -> Result<(), String> {
    let pay = payers.iter().map(|name| table.card(0, name).handle).collect();
    table.send(Sent::Play(pb::DuelPlay { card_id: card.to_owned(), pay, onto: 0 }))
}

fn adjust(table: &mut TestDuel, cards: &[&str]) -> Result<(), String> {
    let cards = cards.iter().map(|name| table.card(0, name).handle).collect();
    table.send(Sent::Adjust(pb::DuelAdjust { cards }))
}

fn mixed_energy() -> TestDuel {
    let payers = [tactics("fire", 2, 0).of(Fire), tactics("aqua", 3, 0).of(Aqua), tactics("spent", 3, 0).spun()];
    let hand = [fighter("imp", 2, 0).of(Fire), fighter("dragon", 5, 0).of(Fire), fighter("robot", 2, 0)];
    scene().own(S, payers.into_iter().chain([tactics("nil", 0, 0)])).own(Hand, hand).begin()
}

#[test]
fn respun_cards_of_the_cards_element_or_fene_pay() {
    assert_eq!(mixed_energy().legal(), "play imp +first, play imp +fire, play robot +first, end");
}

#[test]
fn a_fighter_enters_respun_and_sick() {
    let mut table = mixed_energy();
    assert_eq!(table.act("play imp +fire").zone(0, F), "imp~");
    assert_eq!(table.zone(0, S), "first fire* aqua spent* nil");
}

#[test]
fn any_covering_payment_is_accepted_and_its_excess_is_lost() {
    let mut table = mixed_energy();
    play(&mut table, "imp", &["nil", "fire", "first"]).unwrap();
    assert_eq!(table.zone(0, S), "first* fire* aqua spent* nil*");
    assert_eq!(table.legal(), "end");
}

#[test]
fn an_empty_payment_means_the_first_that_is_listed() {
    let mut table = mixed_energy();
    play(&mut table, "imp", &[]).unwrap();
    assert_eq!(table.view(0), mixed_energy().act("play imp +first").view(0));
}

#[test]
fn a_refused_play_says_why() {
    for (card, payers, reason) in [
        ("dragon", &["first", "fire"][..], "dragon costs 5 FIRE and the payment gives 4"),
        ("dragon", &[], "dragon costs 5 FIRE, which your respun S cards cannot pay"),
        ("imp", &["aqua"], "imp costs 2 FIRE, and aqua is neither of that element nor FENE"),
        ("imp", &["spent"], "spent is spun, so it cannot pay"),
        ("dragon", &["first", "first", "fire"], "the payment names handle 1 twice"),
        ("top", &[], "no card in your hand has the id \"top\""),
    ] {
        assert_eq!(play(&mut mixed_energy(), card, payers).unwrap_err(), reason);
    }
}

#[test]
fn copies_in_the_hand_are_listed_once() {
    assert_eq!(scene().own(Hand, vec![fighter("imp", 2, 0); 3]).begin().legal(), "play imp +first, end");
}

#[test]
fn a_whole_deck_of_energy_0_in_the_s_zone_lists_no_more_payments() {
    let dust = (0..195).map(|number| tactics(&format!("dust{number}"), 0, 0));
    let mut table = scene().own(S, dust.chain([tactics("coin", 1, 0)])).own(Hand, [fighter("imp", 3, 0)]).begin();
    assert_eq!(table.legal(), "play imp +first +coin, end");
    play(&mut table, "imp", &["first", "dust194", "coin"]).unwrap();
    assert!(table.zone(0, S).ends_with("dust193 dust194* coin*"));
}

#[test]
fn a_tactics_card_enters_respun_and_can_pay_at_once() {
    let mut table = scene().own(Hand, [tactics("spring", 3, 1), fighter("wolf", 3, 0)]).begin();
    assert_eq!(table.act("play spring").log(), "TacticsPlayed Activated");
    assert_eq!(table.legal(), "play wolf +spring, end");
}

fn overfull(x_cards: usize) -> TestDuel {
    let energy = [tactics("one", 1, 0), tactics("uno", 1, 0), tactics("five", 5, 0)];
    let spell = tactics("spell", 3, 0).able("{when: 'activated', do: [{draw: 1}]}");
    let mut table = scene().own(S, energy).own(X, vec![extra("x"); x_cards]).own(Hand, [spell]).begin();
    table.act("play spell");
    table
}

#[test]
fn adjusting_sends_the_fewest_cards_and_never_the_first_energy() {
    let mut table = overfull(0);
    assert_eq!(table.legal(), "adjust five, adjust spell");
    assert!(adjust(&mut table, &["one", "uno"]).unwrap_err().contains("fewest"));
    assert_eq!(adjust(&mut table, &["one"]).unwrap_err(), "without one your S total is 11, still over 10");
    assert_eq!(adjust(&mut table, &["first"]).unwrap_err(), "the first energy cannot be sent to the X zone");
    adjust(&mut table, &["five"]).unwrap();
    assert_eq!([S, X].map(|zone| table.zone(0, zone)), ["first one uno spell", "[five]"]);
}

#[test]
fn the_card_is_activated_after_the_adjustment_even_if_it_was_sent() {
    let mut table = overfull(0);
    assert_eq!(table.zone(0, Hand), "");
    assert_eq!(table.act("adjust spell").log(), "Moved Activated AbilityBegan Drew");
}

#[test]
fn adjusting_is_asked_even_when_only_one_set_is_possible() {
    assert_eq!(scene().own(Hand, [tactics("flood", 9, 0)]).begin().act("play flood").legal(), "adjust flood");
}

#[test]
fn an_s_total_of_exactly_ten_needs_no_adjusting() {
    assert_eq!(scene().own(Hand, [tactics("tide", 8, 0)]).begin().act("play tide").asked(), (0, Phase::Main));
}

#[test]
fn ones_own_adjustment_can_lose_the_game_before_the_card_is_activated() {
    let mut table = overfull(5);
    assert_eq!(table.act("adjust five").winner(), Some(1));
    assert_eq!(table.log(), "Moved Moved Lost");
}

#[test]
fn rising_costs_the_difference_in_energy_and_the_old_card_goes_to_the_graveyard() {
    let (hand, field) = ([fighter("stag", 5, 0).rising_from("fawn")], [fighter("fawn", 3, 0), fighter("cub", 4, 0)]);
    let mut table = scene().own(Hand, hand).own(F, field).own(S, [tactics("coin", 3, 0)]).begin();
    assert!(
        table.legal().starts_with("play stag +first +coin, play stag onto fawn +first, play stag onto fawn +coin, f")
    );
    let onto = table.card(0, "cub").handle;
    let refusal = table.send(Sent::Play(pb::DuelPlay { card_id: "stag".to_owned(), pay: vec![], onto }));
    assert_eq!(refusal.unwrap_err(), "stag does not rise from cub");
    assert_eq!(table.act("play stag onto fawn").log(), "Summoned Moved");
    assert_eq!([F, Graveyard].map(|zone| table.zone(0, zone)), ["cub stag", "fawn"]);
}

#[test]
fn a_view_tells_what_each_rise_costs_to_the_hands_owner_alone() {
    let stag = || fighter("stag", 5, 0).rising_from("fawn");
    let field = [fighter("fawn", 3, 0), fighter("cub", 4, 0)];
    let table = scene().own(Hand, [stag(), stag(), fighter("elk", 6, 0)]).own(F, field).begin();
    let rises = |viewer| {
        let view = table.view(viewer);
        view.sides[0].rises().iter().map(|&(card, onto, cost)| (card.id.clone(), onto, cost)).collect::<Vec<_>>()
    };
    assert_eq!(rises(0), [("stag".to_owned(), table.card(0, "fawn").handle, 2)]);
    assert_eq!(rises(1), []);
}

#[test]
fn rising_costs_at_least_0_and_takes_over_the_old_cards_states() {
    let hand = [fighter("moth", 3, 0).rising_from("grub").able("{when: 'summoned', do: [{draw: 1}]}")];
    let mut table = scene().own(Hand, hand).own(F, [fighter("grub", 4, 0).spun().sick()]).begin();
    assert_eq!(table.legal(), "play moth onto grub, end");
    assert_eq!(table.act("play moth").zone(0, F), "moth*~");
    assert_eq!(table.zone(0, Hand), "top");
}

#[test]
fn nothing_rises_from_the_s_zone_or_from_the_opponents_fighter() {
    let grub = || [fighter("grub", 4, 0).spun()];
    let scene = scene().own(Hand, [fighter("moth", 3, 0).rising_from("grub")]).own(S, grub()).their(F, grub());
    assert_eq!(scene.begin().legal(), "end");
}
