use rand::SeedableRng;

use super::greedy;
use crate::{
    bots::{SharedBot, Trust},
    engine::{Game, NoEvents, Rng, Seed, Viewer},
    games::duel::{
        Duel,
        audit::any_setup,
        cards::{CardList, ability::Zone::*},
        tests::scene::*,
        two_decks,
    },
};

fn bot(spec: &str) -> SharedBot<Duel> {
    super::roster(crate::games::duel::Prior::new(&CardList::shipped())).build(spec, Trust::Operator).unwrap()
}

pub fn pick(spec: &str, table: &TestDuel) -> String {
    table.pick(|view, legal| bot(spec).choose(view, legal, &mut Rng::seed_from_u64(1)))
}

/// Over every pairing of starter decks, in both seats.
pub fn wins(spec: &str, against: &str, games: usize) -> usize {
    let (list, bots) = (CardList::shipped(), [bot(spec), bot(against)]);
    let (mut rng, mut legal) = (Rng::seed_from_u64(1), Vec::new());
    let is_won = |&game: &usize| {
        let (own, decks) = (game % 2, [game / 2 % 4, game / 8 % 4].map(|at| &*list.starters()[at].deck));
        let mut duel = Duel::deal(&two_decks(decks), &Seed::from_rng(&mut rng), &mut NoEvents);
        while let Some(seat) = duel.to_act().first() {
            duel.legal_actions(seat, &mut legal);
            let choice = bots[seat ^ own].choose(&duel.view(Viewer::Seat(seat)), &legal, &mut rng);
            duel.apply(seat, legal[choice], &mut NoEvents);
        }
        duel.outcome().unwrap().places()[own] == 1
    };
    (0..games).filter(is_won).count()
}

#[test]
fn greedy_summons_its_strongest_fighter() {
    let hand = [fighter("ant", 1, 500), fighter("boar", 2, 2500), fighter("cat", 2, 2000)];
    assert_eq!(pick("greedy", &scene().own(Hand, hand).begin()), "play boar +first");
}

#[test]
fn greedy_builds_energy_for_a_card_that_it_cannot_pay_for() {
    let mut table = scene().their(F, [fighter("boar", 2, 2500), fighter("cat", 2, 1500)]).begin();
    assert_eq!(pick("greedy", table.act("end")), "retreat cat");
}

#[test]
fn greedy_takes_only_winning_attacks() {
    let facing = |foe| scene().own(F, [fighter("wolf", 2, 2000)]).their(F, [foe]).begin();
    assert_eq!(pick("greedy", &facing(fighter("cat", 2, 1500).spun())), "wolf attacks cat");
    assert_eq!(pick("greedy", &facing(fighter("bear", 3, 3000).spun())), "wolf attacks first");
    assert_eq!(pick("greedy", &facing(fighter("wall", 3, 3000).guard())), "end");
}

#[test]
fn greedy_guards_with_a_weaker_fighter_only_when_the_damage_costs_more() {
    for (x_cards, answer) in [(0, "decline"), (5, "guard wall")] {
        let scene = scene().own(F, [fighter("bear", 5, 5000)]).their(F, [fighter("wall", 3, 3000).guard()]);
        let mut table = scene.their(X, vec![extra("x"); x_cards]).begin();
        assert_eq!(pick("greedy", table.act("bear attacks first")), answer);
    }
}

#[test]
fn greedy_aims_an_ability_at_the_opponents_best_fighter() {
    let own = fighter("mage", 9, 9000).able("{when: 'main', do: [{destroy: {}}]}");
    let mut table = scene().own(F, [own]).their(F, [fighter("ant", 1, 500), fighter("boar", 2, 2500)]).begin();
    assert_eq!(pick("greedy", &table), "use mage 0");
    assert_eq!(pick("greedy", table.act("use mage")), "choose boar");
}

/// Rollouts give it a full position, so it must choose there as it does from the view.
#[test]
fn greedy_reads_nothing_hidden() {
    let (mut rng, mut legal, from_view) = (Rng::seed_from_u64(1), Vec::new(), bot("greedy"));
    for _ in 0..100 {
        let mut duel = Duel::deal(&any_setup(&mut rng).0, &Seed::from_rng(&mut rng), &mut NoEvents);
        while let Some(seat) = duel.to_act().first() {
            duel.legal_actions(seat, &mut legal);
            let choice = from_view.choose(&duel.view(Viewer::Seat(seat)), &legal, &mut rng.clone());
            assert_eq!(greedy::choose(&duel, seat, &legal, &mut rng), choice);
            duel.apply(seat, legal[choice], &mut NoEvents);
        }
    }
}

#[test]
fn greedy_beats_random_nine_times_in_ten() {
    assert!(wins("greedy", "random", 320) >= 288);
}

/// The fox costs all the energy that the stronger bear would, and only the fox can attack at once.
pub fn fox_or_bear() -> TestDuel {
    let fox = fighter("fox", 2, 500).able("{when: 'own_turn', do: [{grant: 'haste'}]}");
    let scene = scene().own(Hand, [fighter("bear", 2, 3000), fox]).own(X, vec![extra("x"); 5]);
    scene.their(X, vec![extra("x"); 5]).their(F, [extra("wolf")]).begin()
}

#[test]
fn search_finds_a_win_that_greedy_misses() {
    let table = fox_or_bear();
    assert_eq!(pick("greedy", &table), "play bear +first");
    assert_eq!(pick("search:sims=200", &table), "play fox +first");
}

#[test]
fn search_beats_greedy_even_on_a_small_budget() {
    assert!(wins("search:sims=60", "greedy", 64) >= 40);
}

#[test]
fn greedy_plays_a_card_for_each_kind_of_ability_that_works_later() {
    for ability in [
        "{when: 'destroyed', do: {draw: 1}}",
        "{when: 'turn_start', do: {draw: 1}}",
        "{when: 'turn_end', do: {damage: 1}}",
        "{when: 'always', do: {power: 500, target: {side: 'own', count: 'all'}, for_each: {}}}",
        "{when: 'opponent_turn', do: {grant: 'guard', target: {side: 'own', count: 'all'}}}",
        "{when: 'other_summoned', do: {power: 500, target: 'that', until: 'leaves'}}",
        "{when: 'activated', do: {mill: 2, side: 'opponent'}}",
    ] {
        assert_eq!(
            pick("greedy", &scene().own(Hand, [tactics("charm", 0, 1).able(ability)]).begin()),
            "play charm +first"
        );
    }
    let curse = tactics("curse", 0, 1).able("{when: 'turn_end', do: {damage: 1, side: 'own'}}");
    assert_eq!(pick("greedy", &scene().own(Hand, [curse]).begin()), "end");
}

#[test]
fn greedy_plays_a_card_that_a_discount_brings_within_reach() {
    let giant = fighter("giant", 4, 4000).able("{when: 'in_hand', do: {discount: 2}}");
    assert_eq!(pick("greedy", &scene().own(Hand, [fighter("cat", 2, 2000), giant]).begin()), "play giant +first");
}

#[test]
fn greedy_pays_for_an_ability_with_the_card_that_wastes_least_and_takes_the_better_option() {
    let mage = extra("mage").able("{when: 'main', cost: {pay: 1}, one_of: [{draw: 1}, {destroy: {side: 'opponent'}}]}");
    for (foes, option) in [(0, "option 0"), (1, "option 1")] {
        let scene = scene().own(F, [mage.clone()]).own(S, [tactics("coin", 1, 0)]);
        let mut table = scene.their(F, vec![fighter("boar", 2, 2500); foes]).begin();
        for step in ["use mage 0", "choose coin", option] {
            assert_eq!(pick("greedy", &table), step);
            table.act(step);
        }
    }
}

#[test]
fn greedy_makes_its_attacker_unguardable_and_then_attacks_past_a_stronger_guard() {
    let ninja = fighter("ninja", 2, 1000).able("{when: 'main', do: {grant: 'unguardable'}}");
    let mut table = scene().own(F, [ninja]).their(F, [fighter("wall", 3, 3000).guard()]).begin();
    assert_eq!(pick("greedy", &table), "use ninja 0");
    assert_eq!(pick("greedy", table.act("use ninja")), "ninja attacks first");
}

#[test]
fn greedy_accepts_what_a_guard_or_a_summons_offers() {
    let offer = |when| format!("{{when: '{when}', optional: true, do: {{power: 500, until: 'leaves'}}}}");
    let scene = scene().own(F, [fighter("chief", 2, 1000).able(&offer("other_summoned"))]);
    let wall = fighter("wall", 3, 1000).guard().able(&offer("guard"));
    let mut table = scene.own(Hand, [fighter("imp", 0, 0)]).their(F, [wall]).begin();
    assert_eq!(pick("greedy", table.act("play imp")), "accept");
    assert_eq!(pick("greedy", table.act("accept, chief attacks first, guard wall")), "accept");
}
