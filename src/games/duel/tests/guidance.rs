//! Why a card cannot be used, what an action would lead to, and the log's word on both.

use std::{collections::BTreeMap, sync::Arc};

use rand::{SeedableRng, seq::IndexedRandom};

use super::scene::{Scene, TestDuel, extra, fighter, first_energy, scene, tactics};
use crate::{
    conformance::built_in::{self, reason},
    engine::{Game, NoEvents, Rng, Seat, Seed},
    games::duel::{
        Action, Duel, Phase, Spot,
        audit::any_setup,
        cards::{
            CardList,
            Element::{Aqua, Fire},
            ability::Zone::{Deck, F, Hand, S, X},
        },
        kind, opponent,
    },
    wire::{
        Kind,
        pb::{self, Risk},
    },
};

impl TestDuel {
    /// A server whose card list has the cards of this scene.
    fn kind(&self) -> Kind {
        let cards: BTreeMap<_, _> = self.duel.definitions.iter().map(|it| (&it.card.id, it.card.clone())).collect();
        kind(&Arc::new(CardList::new(cards.into_values().collect())))
    }

    fn said(&self, seat: Seat) -> pb::ViewWords {
        built_in::words(&self.kind(), &self.duel, seat)
    }

    /// The reason that the seat to act is given for the card of that name.
    fn why(&self, name: &str) -> String {
        let reasons = self.said(self.asked().0).reasons;
        let found = reasons.into_iter().find(|reason| reason.names.iter().any(|named| named.ends_with(name)));
        found.map(|reason| reason.text).unwrap_or_default()
    }

    /// The forecast of the first legal action that begins with these words.
    fn forecast(&self, action: &str) -> (String, Risk) {
        let at = self.legal().split(", ").position(|legal| legal.starts_with(action)).unwrap() as u32;
        let found = self.said(self.asked().0).forecasts.into_iter().find(|forecast| forecast.actions.contains(&at));
        found.map(|forecast| (forecast.text.clone(), forecast.risk())).unwrap_or_default()
    }

    fn told(&self, seat: Seat) -> String {
        built_in::log(&self.kind(), &self.duel, &self.events, seat)
    }
}

fn hurt(scene: Scene, damage: usize) -> Scene {
    scene.own(X, vec![extra("wound"); damage])
}

#[test]
fn a_card_of_the_main_phase_says_what_stands_in_its_way() {
    let mut game = scene()
        .own(S, [tactics("ember", 3, 0).of(Fire).spun()])
        .own(Hand, [fighter("whale", 9, 9000), fighter("wolf", 5, 3000).rising_from("cub"), fighter("ant", 1, 1)])
        .own(F, [fighter("cub", 2, 1000).sick(), fighter("monk", 1, 1).spun().able("{when: 'main', do: [{draw: 1}]}")])
        .their(F, [fighter("crab", 1, 1000), fighter("eel", 1, 1000).spun()])
        .begin();
    assert_eq!(game.why("whale"), "Costs 9; you have 2 ready.");
    assert_eq!(game.why("wolf"), "Costs 5, or 3 by rising; you have 2 ready.");
    assert_eq!(game.why("cub"), "Just arrived: it can attack next turn.");
    assert_eq!(game.why("crab"), "Only spun fighters can be attacked.");
    assert_eq!(game.why("eel"), "You have no fighter that can attack it now.");
    assert_eq!([game.why("ant"), game.why("monk")], ["", ""]);
    let spun_and_used = "Spun: it is ready again in your next turn. Its ability has been used this turn.";
    assert_eq!(game.act("use monk").why("monk"), spun_and_used);
    assert_eq!(game.said(1).reasons[0].text, "It is not your turn.");
}

#[test]
fn energy_of_another_element_is_named_as_the_reason() {
    let game = scene()
        .own(S, [tactics("ember", 3, 0).of(Fire)])
        .own(Hand, [fighter("otter", 3, 1).of(Aqua), fighter("newt", 2, 1).of(Aqua)])
        .begin();
    assert_eq!(game.why("otter"), "Needs AQUA or FENE energy. Costs 3; you have 2 of that ready.");
    let ember = format!("table:{}", game.card(0, "ember").handle);
    assert_eq!(reason(&game.said(0), "pay:AQUA", &ember), Some("Only AQUA or FENE energy pays for that card."));
}

#[test]
fn an_option_is_labelled_by_what_it_does_and_one_that_can_do_nothing_says_so() {
    let mage = extra("mage").able("{when: 'main', cost: {pay: 1}, one_of: [{heal: 1}, {draw: 1}]}");
    let mut game = scene().own(F, [mage]).begin();
    assert_eq!(game.forecast("use mage").0, "");
    assert!(game.act("use mage").told(0).ends_with("You paid with first."));
    assert_eq!(game.said(0).labels, ["(1) put 1 of your X cards into your graveyard", "(2) draw 1 card"]);
    assert_eq!([0, 1].map(|at| game.forecast(&format!("option {at}")).0), ["Its effect can do nothing now.", ""]);
    assert_eq!(game.act("option 1").told(0), "You chose (2) draw 1 card.\nYou drew top.");
}

#[test]
fn the_log_gives_the_text_of_the_one_ability_that_began() {
    let owl = extra("owl").able("{when: 'always', do: {power: 500}}, {when: 'main', do: {draw: 1}}");
    let told = scene().own(F, [owl]).begin().act("use owl").told(0);
    assert_eq!(told, "Your owl used its ability.\n  Main, once a turn: draw 1 card.\nYou drew top.");
}

#[test]
fn a_forecast_is_not_sure_of_what_a_milled_card_will_be() {
    let digger = extra("digger").able("{when: 'main', cost: {mill: 1}, do: {recover: {type: 'tactics'}}}");
    let game = scene().own(F, [digger]).own(Deck, [extra("bone"), tactics("gem", 0, 0)]).begin();
    assert_eq!(game.forecast("use digger").0, "");
}

#[test]
fn a_game_whose_cards_have_changed_in_the_list_gets_no_reason_that_may_be_wrong() {
    let with_cost = |cost| scene().own(Hand, [fighter("whale", cost, 1)]).begin();
    assert_eq!(built_in::words(&with_cost(8).kind(), &with_cost(9).duel, 0).reasons, []);
}

#[test]
fn a_tactics_card_over_the_limit_warns_of_the_damage_and_of_the_loss() {
    let full = || scene().own(S, [tactics("vault", 8, 0)]).own(Hand, [tactics("coin", 1, 0)]);
    let overflow = "Your S total goes over 10, so an S card goes to your X zone. You take 1 damage";
    assert_eq!(hurt(full(), 2).begin().forecast("play"), (format!("{overflow} (3 of 6)."), Risk::Harm));
    let mut game = hurt(full(), 5).begin();
    assert_eq!(game.forecast("play"), (format!("{overflow} (6 of 6). You lose the game!"), Risk::Loss));
    assert!(game.act("play, adjust coin").told(0).starts_with("You took 1 damage: your coin went from the S zone"));
}

#[test]
fn an_attack_shows_its_unguarded_result_and_the_defender_sees_both_answers() {
    let mut game = scene()
        .own(F, [fighter("boar", 2, 2000).able("{when: 'attack', do: [{power: 1000, until: 'battle'}]}")])
        .their(F, [fighter("wall", 1, 500).guard(), fighter("ox", 1, 4000).spun()])
        .their(X, vec![extra("wound"); 5])
        .begin();
    let beaten = "It may be guarded. If not: 3000 against 4000: boar is destroyed.";
    assert_eq!(game.forecast("boar attacks ox"), (beaten.to_owned(), Risk::Harm));
    let winning = "It may be guarded. If not: Guest#2 takes 1 damage (6 of 6). You win the game!";
    assert_eq!(game.forecast("boar attacks first"), (winning.to_owned(), Risk::Unspecified));
    game.act("boar attacks first");
    assert_eq!(game.forecast("guard").0, "3000 against 500: wall is destroyed.");
    assert_eq!(game.forecast("decline"), ("You take 1 damage (6 of 6). You lose the game!".to_owned(), Risk::Loss));
    assert!(game.act("decline").told(1).starts_with("You took 1 damage: the top card"));
}

#[test]
fn a_result_that_an_optional_ability_could_change_says_so() {
    let ox = fighter("ox", 1, 1500).spun().able("{when: 'battle', optional: true, do: [{power: 1000}]}");
    let game = scene().own(F, [fighter("boar", 2, 2000)]).their(F, [ox]).begin();
    let unsure = "2000 against 1500: ox is destroyed. Nobody can guard. An ability may change this.";
    assert_eq!(game.forecast("boar attacks ox").0, unsure);
}

#[test]
fn a_cost_for_an_effect_that_can_do_nothing_is_flagged_and_then_logged() {
    let destroy = "do: [{destroy: {side: 'opponent'}}]";
    let table = |foes: usize| {
        let maker = fighter("maker", 1, 1).able(&format!("{{when: 'main', cost: [{{discard: 1}}], {destroy}}}"));
        let monk = fighter("monk", 1, 1).able(&format!("{{when: 'main', cost: [{{spin: 'this'}}], {destroy}}}"));
        let blast = tactics("blast", 1, 1).able(&format!("{{when: 'activated', {destroy}}}"));
        scene().own(F, [maker, monk]).own(Hand, [blast, extra("spare")]).their(F, vec![extra("foe"); foes]).begin()
    };
    for action in ["play blast", "use maker", "use monk"] {
        for foes in 0..3 {
            let mut game = table(foes);
            assert_eq!(game.forecast(action).0.contains("can do nothing"), foes == 0, "{action} against {foes}");
            game.act(action);
            for seat in 0..2 {
                assert_eq!(game.told(seat).ends_with("The effect did nothing."), foes == 0, "{action} against {foes}");
            }
        }
    }
}

#[test]
fn only_a_question_that_everyone_knows_to_have_one_answer_is_a_formality() {
    let x_phase = |damage| {
        let first = first_energy(2).with(|card| card.id = "skilled".into());
        let first = first.able("{when: 'x_skill', cost: [{flip: 2}], do: [{draw: 1}]}");
        hurt(scene().own(S, [first]), damage).begin().act("end, end").said(0).formality
    };
    assert_eq!([x_phase(1), x_phase(2)], [true, false]);

    let hunt = tactics("hunt", 1, 0).able("{when: 'activated', do: [{search: {tag: 'dragon'}}]}");
    let mut game = scene().own(Hand, [hunt]).begin();
    assert!(game.forecast("play").0.contains("can do nothing"));
    for (action, only_answer) in [("play", "decline"), ("decline", "end")] {
        assert_eq!(game.act(action).legal(), only_answer);
        assert!(!game.said(0).formality && !game.told(1).contains("nothing"));
    }
}

#[test]
fn a_crowded_table_has_every_reason_but_few_forecasts() {
    let game = scene()
        .own(F, vec![fighter("ant", 0, 1); 20])
        .own(Deck, [])
        .their(F, vec![fighter("bee", 0, 1); 150])
        .their(S, vec![tactics("dust", 0, 0); 20])
        .begin();
    let words = game.said(0);
    assert_eq!(words.reasons.iter().map(|reason| reason.cards.len()).collect::<Vec<_>>(), [1, 150]);
    assert_eq!((words.labels.len(), words.forecasts.len()), (421, 2));
}

/// Visits the positions of some random games, with the seat that must act and its legal actions.
fn each_position(games: u64, mut visit: impl FnMut(&Kind, &Duel, Seat, &[Action], &mut Rng)) {
    for seed in 0..games {
        let mut rng = Rng::seed_from_u64(seed);
        let (setup, list) = any_setup(&mut rng);
        let (kind, mut legal) = (kind(&list), Vec::new());
        let mut duel = Duel::deal(&setup, &Seed::from_number(seed), &mut NoEvents);
        for _ in 0..150 {
            let Some(seat) = duel.to_act().first() else { break };
            duel.legal_actions(seat, &mut legal);
            visit(&kind, &duel, seat, &legal, &mut rng);
            duel.apply(seat, *legal.choose(&mut rng).unwrap(), &mut NoEvents);
        }
    }
}

/// Whether the action names the card, or would still be legal with the card added to its payment.
fn uses(duel: &Duel, seat: Seat, action: Action, spot: Spot) -> bool {
    let is_own = |zone, at: u8| spot == Spot::new(seat, zone, at.into());
    match action {
        Action::Play { card, onto, pay } if spot.seat() == seat && spot.zone == S => {
            duel.check(seat, Action::Play { card, onto, pay: pay.places().chain([spot.at()]).collect() }).is_ok()
        }
        Action::Play { card, .. } => is_own(Hand, card),
        Action::Retreat(at) | Action::Guard(at) => is_own(F, at),
        Action::XSkill => is_own(S, 0),
        Action::Adjust(at) => is_own(S, at),
        Action::Attack { attacker, target } => is_own(F, attacker) || spot == target,
        Action::Use { card, .. } | Action::Choose(card) => spot == card,
        _ => false,
    }
}

#[test]
fn a_card_has_a_reason_exactly_when_no_legal_action_uses_it() {
    each_position(40, |kind, duel, actor, legal, _| {
        for reader in 0..2 {
            let words = built_in::words(kind, duel, reader);
            let zones = [(reader, Hand), (0, F), (0, S), (1, F), (1, S)];
            let mut cards: Vec<_> = (zones.into_iter().flat_map(|(seat, zone)| duel.spots(seat, zone)))
                .map(|(spot, piece)| match spot.zone {
                    Hand => (format!("hand:{}", duel.definition(piece).card.id), spot),
                    _ => (format!("table:{}", piece.handle), spot),
                })
                .collect();
            cards.dedup_by_key(|(card, _)| card.clone());
            for (card, spot) in cards {
                let is_used = reader == actor && legal.iter().any(|&action| uses(duel, actor, action, spot));
                assert_eq!(reason(&words, "", &card).is_none(), is_used, "{spot:?} in {:?}: {legal:?}", duel.phase());
            }
        }
    });
}

#[test]
fn an_action_loses_the_game_when_its_forecast_is_sure_of_that_and_never_unwarned_at_once() {
    let mut losses = 0;
    each_position(60, |kind, duel, seat, legal, rng| {
        let words = built_in::words(kind, duel, seat);
        for (at, &action) in (0..).zip(legal).take(if duel.turn() == 0 { 0 } else { 20 }) {
            let forecast = words.forecasts.iter().find(|forecast| forecast.actions.contains(&at));
            let is_warned = forecast.is_some_and(|forecast| forecast.risk() == Risk::Loss);
            let has_lost = |duel: &Duel| duel.outcome().is_some_and(|end| end.places()[opponent(seat)] == 1);
            let (mut after, mut answers) = (duel.clone(), Vec::new());
            after.apply(seat, action, &mut NoEvents);
            assert!(is_warned || !has_lost(&after), "{action:?} loses, with {forecast:?}");
            if is_warned && forecast.is_some_and(|forecast| !forecast.text.contains(" may ")) {
                while matches!(after.phase(), Phase::Adjust | Phase::Confirm | Phase::Choose) {
                    let asked = after.to_act().first().unwrap();
                    after.apply(asked, after.random_action(asked, rng, &mut answers), &mut NoEvents);
                }
                assert!(has_lost(&after), "{action:?} does not lose, with {forecast:?}");
                losses += 1;
            }
        }
    });
    assert!(losses > 20, "{losses}");
}
