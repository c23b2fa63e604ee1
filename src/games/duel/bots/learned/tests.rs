use std::{cell::Cell, rc::Rc, sync::Arc};

use rand::SeedableRng;

use super::{
    Learned, SHIPPED, Training, WeightsError,
    inputs::Inputs,
    model::{Evaluator, Model, finish_gradient},
    player::{Player, is_quiet},
};
use crate::{
    bots::{BotError, Trust},
    conformance::Audit,
    engine::{
        Game, NoEvents, Rng, Seat, Seed, Viewer,
        pace::{self, Stop},
    },
    games::duel::{
        Duel, Phase, Prior,
        audit::any_setup,
        bots::{
            greedy, roster,
            tests::{fox_or_bear, pick, wins},
        },
        cards::{Card, CardList, Deck, ability::Zone::*},
        generated,
        tests::scene::*,
        two_decks,
    },
};

/// Visits each decision of a game of random moves.
fn each_decision(mut duel: Duel, rng: &mut Rng, mut visit: impl FnMut(&Duel, Seat, &mut Rng)) {
    while let Some(seat) = duel.to_act().first() {
        visit(&duel, seat, rng);
        duel.apply(seat, duel.random_action(seat, rng, &mut Vec::new()), &mut NoEvents);
    }
}

fn chance(model: &Model, duel: &Duel, seat: Seat) -> f32 {
    Evaluator::new(model, duel).chance(&Inputs::of(duel, seat))
}

/// The wins of the model alone against `greedy`, with generated decks that change sides.
fn wins_on_new_cards(model: &Model, games: usize) -> usize {
    let (decks, mut rng, mut legal) = (generated::decks(7, games), Rng::seed_from_u64(1), Vec::new());
    let is_won = |&game: &usize| {
        let (own, setup) = (game % 2, two_decks([&decks[game / 2 * 2], &decks[game / 2 * 2 + 1]]));
        let start = Duel::deal(&setup, &Seed::from_number(game as u64 / 2), &mut NoEvents);
        let (mut duel, mut player) = (start.clone(), Player::new(Evaluator::new(model, &start), rng.clone()));
        while let Some(seat) = duel.to_act().first() {
            duel.list(seat, 1, &mut legal);
            let greedy = legal[greedy::choose(&duel, seat, &legal, &mut rng)];
            duel.apply(seat, if seat == own { player.choose(&duel, seat) } else { greedy }, &mut NoEvents);
        }
        duel.outcome().unwrap().places()[own] == 1
    };
    (0..games).filter(is_won).count()
}

fn trained(games: u32, threads: usize) -> Training {
    let mut training = Training::new(3, games);
    while !training.is_finished() {
        training.play_batch(threads.try_into().unwrap()).unwrap();
    }
    training
}

#[test]
fn the_shipped_weights_beat_greedy_on_generated_cards_and_untrained_ones_do_not() {
    assert!(wins_on_new_cards(&SHIPPED, 64) >= 44);
    assert!(wins_on_new_cards(&Training::new(1, 1).model, 16) <= 7);
}

#[test]
fn learned_beats_greedy_with_the_starter_decks_on_the_smallest_budget() {
    assert!(wins("learned:sims=1", "greedy", 64) >= 46);
}

#[test]
fn learned_finds_a_win_that_takes_an_ability_and_then_an_attack() {
    assert_eq!(pick("learned:sims=500", &fox_or_bear()), "play fox +first");
}

#[test]
fn renaming_cards_changes_no_evaluation() {
    // These names put the cards in another order too.
    let rename = |name: &str| name.chars().rev().collect::<String>();
    let renamed = |card: &Arc<Card>| {
        let (id, name, rising_from) = (rename(&card.id), rename(&card.name), rename(&card.rising_from));
        Arc::new(Card { id, name, rising_from, ..Card::clone(card) })
    };
    let (mut rng, mut spread) = (Rng::seed_from_u64(1), (1.0, 0.0));
    for decks in generated::decks(2, 8).chunks(2) {
        let start = Duel::deal(&two_decks([&decks[0], &decks[1]]), &Seed::from_rng(&mut rng), &mut NoEvents);
        let mut definitions = start.definitions.to_vec();
        definitions.iter_mut().for_each(|definition| definition.card = renamed(&definition.card));
        definitions.reverse();
        each_decision(start, &mut rng, |duel, seat, _| {
            let mut twin = Duel { definitions: definitions.clone().into(), ..duel.clone() };
            for player in &mut twin.players {
                player
                    .pieces
                    .iter_mut()
                    .for_each(|piece| piece.definition = definitions.len() as u16 - 1 - piece.definition);
                player.sort_hand();
            }
            if is_quiet(duel) {
                let chance = [duel, &twin].map(|duel| chance(&SHIPPED, duel, seat));
                assert!((chance[0] - chance[1]).abs() < 1e-4, "{chance:?}");
                spread = (chance[0].min(spread.0), chance[0].max(spread.1));
            }
        });
    }
    assert!(spread.0 < 0.2 && spread.1 > 0.8, "{spread:?}");
}

#[test]
fn a_card_in_the_hand_is_valued_by_what_it_does() {
    let holding = |ability| {
        let scene = scene().own(Hand, [tactics("new", 1, 2).able(ability)]).their(F, [fighter("boar", 3, 3500)]);
        let full_deck = || vec![extra("plain"); 30];
        chance(&SHIPPED, &scene.own(Deck, full_deck()).their(Deck, full_deck()).begin().duel, 0)
    };
    let useless = holding("{when: 'activated', do: {mill: 1}}");
    assert!(holding("{when: 'activated', do: {destroy: {side: 'opponent'}}}") > useless + 0.02);
    assert!(holding("{when: 'activated', do: {draw: 2}}") > useless + 0.02);
}

/// With the conformance suite's tables, which have senseless cards and decks of 200.
#[test]
fn learned_decides_in_every_position_and_its_network_reads_nothing_hidden() {
    let (mut rng, mut legal) = (Rng::seed_from_u64(1), Vec::new());
    for _ in 0..12 {
        let (setup, list) = any_setup(&mut rng);
        let bot = Learned { model: None, prior: Prior::new(&list), budget: 40, turns: 2 };
        each_decision(Duel::deal(&setup, &Seed::from_rng(&mut rng), &mut NoEvents), &mut rng, |duel, seat, rng| {
            duel.legal_actions(seat, &mut legal);
            assert!(legal.contains(&bot.think(&duel.view(Viewer::Seat(seat)), &legal, rng).unwrap()));
            for viewer in (0..2).filter(|_| is_quiet(duel)) {
                let twin = duel.rearrange(Viewer::Seat(viewer), rng);
                assert_eq!(chance(&SHIPPED, duel, viewer), chance(&SHIPPED, &twin, viewer));
            }
        });
    }
}

fn crowd() -> TestDuel {
    let fighters = |side: &str| (0..150).map(|at| fighter(&format!("{side}{at}"), 1, 100 * at)).collect::<Vec<_>>();
    scene().own(F, fighters("a")).their(F, fighters("b").into_iter().map(Prop::spun)).begin()
}

/// How often it pauses, which it does at every few positions, if it is told to stop from `stop_at` on.
fn pauses(spec: &str, table: &TestDuel, stop_at: u32) -> u32 {
    let count = Rc::new(Cell::new(0));
    let counter = count.clone();
    let hook = move || if counter.replace(counter.get() + 1) < stop_at { Ok(()) } else { Err(Stop::Cancelled) };
    pace::paced(hook, || pick(spec, table));
    count.get()
}

#[test]
fn its_work_is_bounded_on_a_table_with_twenty_thousand_attacks() {
    let table = crowd();
    assert_eq!(table.asked(), (0, Phase::Main));
    // Most of these are `greedy`'s, which pauses at every 32nd attack.
    assert!((700..3000).contains(&pauses("learned:sims=2000", &table, u32::MAX)));
}

#[test]
fn it_stops_when_it_is_told_to_whatever_its_budget() {
    assert_eq!(pauses("learned:sims=4000000000:turns=20", &crowd(), 1000), 1001);
}

#[test]
fn a_request_can_name_no_weights_and_no_budget_over_the_cap() {
    let build =
        |spec| roster(Prior::new(&CardList::shipped())).build(spec, Trust::Request { most_simulations: 100 }).err();
    assert_eq!(build("best"), None);
    assert!(matches!(build("best:sims=101"), Some(BotError::OverLimit(_))));
    assert!(
        build("learned:weights=data/weights/duel.bin").unwrap().to_string().contains("a request cannot set weights")
    );
}

#[test]
fn the_gradient_is_the_slope_that_nudging_a_weight_shows() {
    let deck: &Deck = &generated::decks(1, 1)[0];
    let (mut positions, mut gradient) = (Vec::new(), SHIPPED.zero_gradient());
    each_decision(TestDuel::dealt(deck, 1).duel, &mut Rng::seed_from_u64(1), |duel, _, _| {
        positions.extend(is_quiet(duel).then(|| duel.clone()));
    });
    let duel = &positions[10];
    Evaluator::new(&SHIPPED, duel).learn(&[&Inputs::of(duel, 0)], |_, _| 1.0, &mut gradient);
    finish_gradient(&mut gradient);
    for (part, slopes) in gradient.iter().enumerate() {
        let steep: Vec<_> = slopes.iter().enumerate().filter(|(_, slope)| slope.abs() > 0.02).collect();
        for &(at, slope) in steep.iter().step_by(steep.len() / 8) {
            let loss = |nudge| {
                let mut model = Model::clone(&SHIPPED);
                model.change(|parts| parts[part].weights_mut()[at] += nudge);
                -chance(&model, duel, 0).ln()
            };
            let seen = (loss(1e-3) - loss(-1e-3)) / 2e-3;
            assert!((seen - slope).abs() < 0.005, "part {part}, weight {at}: {seen}, not {slope}");
        }
    }
}

#[test]
fn a_run_gives_the_same_file_on_any_threads_and_after_a_break() {
    let mut broken = Training::new(3, 35);
    broken.play_batch(3.try_into().unwrap()).unwrap();
    let mut resumed = Training::from_bytes(&broken.to_bytes()).unwrap();
    resumed.play_batch(2.try_into().unwrap()).unwrap();
    assert!(resumed.to_bytes() == trained(35, 1).to_bytes());
    assert!(resumed.model.parts()[2].weights() != broken.model.parts()[2].weights());
}

#[test]
fn a_file_that_is_cut_changed_or_foreign_is_refused() {
    let mut training = Training::new(1, 0);
    let (good, read) = (training.to_bytes(), |bytes: &[u8]| Training::from_bytes(bytes).err());
    assert!(read(&good).is_none());
    let mut changed = good.clone();
    changed[5000] ^= 1;
    training.model.change(|parts| parts[0].weights_mut()[0] = f32::NAN);
    for damaged in [&good[..good.len() - 1], &good[..30], &changed, &[&good[..], b"\n"].concat(), &training.to_bytes()]
    {
        assert!(matches!(read(damaged), Some(WeightsError::Damaged)));
    }
    for foreign in [&b""[..], b"{\"weights\": []}"] {
        assert!(matches!(read(foreign), Some(WeightsError::Foreign)));
    }
}
