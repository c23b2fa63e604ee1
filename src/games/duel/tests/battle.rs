use super::scene::*;
use crate::{
    games::duel::{Phase, cards::ability::Zone::*},
    wire::pb::{self, duel_action::Action as Sent},
};

/// Too large to retreat.
fn big(name: &str, power: u32) -> Prop {
    fighter(name, 9, power)
}

fn with_wolf() -> Scene {
    scene().own(F, [big("wolf", 2000)])
}

#[test]
fn a_respun_fighter_that_is_not_sick_attacks_a_spun_f_card_or_any_s_card() {
    let attackers = [big("wolf", 0), big("tired", 0).spun(), big("new", 0).sick()];
    let scene = scene().own(F, attackers).their(F, [big("awake", 0), big("asleep", 0).spun()]);
    let mut table = scene.their(S, [tactics("coin", 1, 0).spun()]).begin();
    assert_eq!(table.legal(), "wolf attacks asleep, wolf attacks first, wolf attacks coin, end");
    for (attacker, target, reason) in [
        ("tired", "first", "tired is spun, so it cannot attack"),
        ("new", "first", "new is sick, so it cannot attack this turn"),
        ("wolf", "awake", "awake is respun, so it cannot be attacked"),
    ] {
        let (attacker, target) = (table.card(0, attacker).handle, table.card(1, target).handle);
        assert_eq!(table.send(Sent::Attack(pb::DuelAttack { attacker, target })).unwrap_err(), reason);
    }
    assert_eq!(table.act("wolf attacks coin").zone(0, F), "wolf* tired* new~");
}

#[test]
fn nobody_attacks_on_the_games_first_turn() {
    let mut table = with_wolf().begin();
    table.duel.turn = 1;
    assert_eq!(table.legal(), "end");
}

#[test]
fn the_lower_power_is_destroyed() {
    for (power, graveyards) in [(1500, ["", "boar"]), (2500, ["wolf", ""])] {
        let mut table = with_wolf().their(F, [big("boar", power).spun()]).begin();
        assert_eq!(table.act("wolf attacks boar").log(), "Attacked Battled Moved");
        assert_eq!([0, 1].map(|seat| table.zone(seat, Graveyard)), graveyards);
    }
}

#[test]
fn a_tie_destroys_both_fighters() {
    let mut table = with_wolf().their(F, [big("boar", 2000).spun()]).begin();
    table.act("wolf attacks boar");
    assert_eq!([0, 1].map(|seat| table.zone(seat, Graveyard)), ["wolf", "boar"]);
}

#[test]
fn a_destroyed_fighter_that_fits_may_retreat_in_its_states_the_turn_players_first() {
    let scene = scene().own(F, [fighter("wolf", 8, 2000)]).their(F, [fighter("boar", 1, 2000).spun().sick()]);
    let mut table = scene.begin();
    assert_eq!(table.act("wolf attacks boar").asked(), (0, Phase::Destroyed));
    assert_eq!(table.legal(), "retreat wolf, decline");
    assert!(table.card(1, "boar").destroyed);
    assert_eq!(table.act("decline").asked(), (1, Phase::Destroyed));
    assert_eq!(table.act("retreat boar").asked(), (0, Phase::Main));
    assert_eq!([table.zone(0, Graveyard), table.zone(1, S)], ["wolf", "first boar*~"]);
}

#[test]
fn an_s_fighter_goes_to_the_x_zone_unless_it_is_stronger_and_never_hurts_the_attacker() {
    for (power, x_zone) in [(1500, "[boar]"), (2000, "[boar]"), (2500, "")] {
        let mut table = with_wolf().their(S, [fighter("boar", 2, power).spun()]).begin();
        assert_eq!(table.act("wolf attacks boar").zone(1, X), x_zone);
        assert_eq!(table.zone(0, F), "wolf*");
    }
}

#[test]
fn an_s_tactics_card_goes_to_the_x_zone() {
    let mut table = scene().own(F, [big("gnat", 0)]).their(S, [tactics("coin", 3, 0)]).begin();
    assert_eq!(table.act("gnat attacks coin").zone(1, X), "[coin]");
    assert_eq!(table.duel.player(1).s_total, 2);
}

#[test]
fn an_attack_on_the_first_energy_sends_the_top_of_the_deck_to_the_x_zone() {
    let mut table = with_wolf().begin();
    table.act("wolf attacks first");
    assert_eq!([X, S, Deck].map(|zone| table.zone(1, zone)), ["[?]", "first", "next last"]);
}

#[test]
fn an_attack_on_the_first_energy_does_nothing_if_the_deck_is_empty() {
    let mut table = with_wolf().their(Deck, []).begin();
    assert_eq!(table.act("wolf attacks first").log(), "Attacked");
    assert_eq!(table.asked(), (0, Phase::Main));
}

#[test]
fn a_respun_guard_sick_or_not_may_spin_to_become_the_target() {
    let english = big("sentry", 0).with(|card| card.skills.push("guard".to_owned()));
    let field = [big("wall", 3000).guard().sick(), big("tired", 0).guard().spun(), big("plain", 0), english];
    let mut table = with_wolf().their(F, field).their(S, [fighter("stored", 1, 0).guard()]).begin();
    assert_eq!(table.act("wolf attacks first").legal(), "guard wall, guard sentry, decline");
    for (guard, reason) in [("tired", "tired is spun"), ("plain", "plain cannot guard")] {
        assert_eq!(table.send(Sent::Guard(table.card(1, guard).handle)).unwrap_err(), reason);
    }
    assert_eq!(table.clone().act("decline").zone(1, X), "[?]");
    assert_eq!(table.act("guard wall").log(), "Guarded Battled Moved");
    assert_eq!(
        [table.zone(0, Graveyard), table.zone(1, X), table.zone(1, F)],
        ["wolf", "", "wall*~ tired* plain sentry"]
    );
}
