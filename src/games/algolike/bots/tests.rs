use std::collections::BTreeSet;

use rand::SeedableRng;

use super::{
    classic::Classic,
    exact::Exact,
    plan::Planner,
    reading::{Holding, Reading, Shot},
    sly::Sly,
    solver::{ROUNDS, Solver},
};
use crate::{
    arena::{Contest, Schedule, Terms, play},
    bots::{Bot, SharedBot, Trust},
    engine::{Game, Infer, NoEvents, Rng, Seed, Setup, Viewer, pace},
    games::algolike::{
        Action, Algolike, Numbers,
        tests::{TO_THE_EMPTY_DECK, played},
    },
};

fn bot(spec: &str) -> SharedBot<Algolike> {
    super::roster().build(spec, Trust::Operator).unwrap()
}

fn choice(bot: &dyn Bot<Algolike>, game: &Algolike, rng: &mut Rng) -> Action {
    let (seat, mut legal) = (game.to_act().first().unwrap(), Vec::new());
    game.legal_actions(seat, &mut legal);
    legal[bot.choose(&game.view(Viewer::Seat(seat)), &legal, rng)]
}

/// Each target and guess that a bot comes up with in this position.
fn shots(bot: &dyn Bot<Algolike>, game: &Algolike) -> Vec<(u8, u8)> {
    let mut rng = Rng::seed_from_u64(1);
    let actions = (0..200).map(|_| choice(bot, game, &mut rng));
    BTreeSet::from_iter(actions.map(|action| (action.target, action.guess))).into_iter().collect()
}

fn win_share(specs: [&str; 2], games: u64) -> f64 {
    let terms = Terms::usual(crate::app::built_in_games().named("algolike").unwrap());
    let contest = Contest { schedule: Schedule::rotations(2, 1), games, sequential: false };
    let standings = play(&terms, &specs, &contest, 1);
    standings.contestants[0].estimate().win_share
}

/// The positions of a random game in which a seat must act.
fn random_game(seed: u64) -> Vec<Algolike> {
    let mut rng = Rng::seed_from_u64(seed);
    let next = |game: &Algolike| {
        let (mut game, seat) = (game.clone(), game.to_act().first()?);
        game.apply(seat, game.random_action(seat, &mut rng, &mut Vec::new()), &mut NoEvents);
        game.outcome().is_none().then_some(game)
    };
    std::iter::successors(
        Some(Algolike::deal(&Setup::new::<Algolike>(2), &Seed::from_number(seed), &mut NoEvents)),
        next,
    )
    .collect()
}

#[test]
fn classic_attacks_the_card_with_the_fewest_candidates_and_forgets_wrong_guesses() {
    assert_eq!(shots(&Classic, &played(&[(0, 1), (0, 0), (2, 7), (1, 1)])), [(2, 7), (2, 9)]);
}

#[test]
fn classic_attacks_the_lowest_card_on_a_tie() {
    assert_eq!(shots(&Classic, &played(&[])), [0, 1, 2, 4, 6, 7, 9, 10, 11].map(|guess| (0, guess)));
}

#[test]
fn classic_stakes_its_lowest_face_down_card() {
    assert_eq!(choice(&Classic, &played(&TO_THE_EMPTY_DECK), &mut Rng::seed_from_u64(1)).attacker, Some(1));
}

#[test]
fn exact_counts_the_order_and_the_wrong_guesses() {
    assert_eq!(shots(&Exact, &played(&[])), [(0, 0), (1, 11)]);
    assert_eq!(shots(&Exact, &played(&[(0, 1), (0, 0), (2, 7), (1, 1)])), [(2, 9)]);
}

#[test]
fn exact_beats_classic_in_76_percent_of_games() {
    let share = win_share(["exact", "classic"], 40_000);
    assert!(share >= 0.76, "{share}");
}

#[test]
fn a_table_holds_the_hands_that_fit_the_view_and_the_plan_of_exact_is_what_it_plays() {
    for game in (0..20).flat_map(random_game) {
        let public = game.view(Viewer::Spectator);
        let Some(reading) = Exact.reading(&public, 0) else { continue };
        for (hand, range) in public.hands.iter().zip(&reading.ranges) {
            let mut fillings = BTreeSet::new();
            hand.for_each_filling(public.unseen(), &mut |filling| assert!(fillings.insert(filling)));
            assert_eq!(range.iter().map(|&(hand, _)| hand).collect::<BTreeSet<_>>(), fillings);
        }
        assert_eq!(reading.face_down(), public.hands[reading.attacker()].face_down_positions().count());

        let holding = Holding::of(&game.view(Viewer::Seat(reading.attacker()))).unwrap();
        let planned: Vec<_> = Exact.plan(&reading).shots(holding).map(|(shot, _)| (shot.target, shot.guess)).collect();
        assert_eq!(planned, shots(&Exact, &game));
    }
}

/// The chance that seat 0 holds the 0, to a reader in `seat`, after seat 0 has missed with a 1 at the lowest card.
fn suspicion_of_the_0(reader: &dyn Planner, seat: usize) -> f32 {
    let reading = reader.reading(&played(&[(0, 1)]).view(Viewer::Spectator), seat).unwrap();
    let tally = reading.tally(reading.ranges[0].iter().copied());
    tally.of(Shot { target: 0, guess: 0 }) / tally.total
}

#[test]
fn sly_reads_a_guess_that_skips_a_number() {
    assert_eq!(suspicion_of_the_0(&Exact, 1), 0.2, "to exact, it is one of the five numbers below the 5");
    assert!(suspicion_of_the_0(&Sly::new(1.0), 1) > 0.6);
}

#[test]
fn sly_bluffs_so_that_its_own_guess_tells_little() {
    let sly = Sly::new(0.0);
    assert_eq!(suspicion_of_the_0(&Exact, 0), 1.0);
    assert!(suspicion_of_the_0(&sly, 0) < 0.35);

    let holding = Holding { hand: Numbers::from_iter([0, 11]), drawn: 5 };
    let plan = sly.plan(&Reading::opening(0));
    let bluffs = plan.shots(holding).filter(|(shot, _)| holding.hand.contains(shot.guess));
    assert!(bluffs.map(|(_, chance)| chance).sum::<f32>() > 0.0, "it never names a card of its own");
}

#[test]
fn the_plans_that_sly_keeps_change_no_choice() {
    let seasoned = Sly::new(0.5);
    for (seed, game) in (0..).zip(random_game(3)) {
        let [kept, fresh] = [&seasoned, &Sly::new(0.5)].map(|sly| choice(sly, &game, &mut Rng::seed_from_u64(seed)));
        assert_eq!(kept, fresh);
    }
}

#[test]
fn solver_believes_a_guess_that_skips_a_number_only_as_far_as_it_trusts() {
    let [wary, trusting] = [0.0, 0.9].map(|trust| Solver::new(trust, 10, Reading::opening(0)));
    assert!(suspicion_of_the_0(&wary, 1) < 0.5);
    assert!(suspicion_of_the_0(&trusting, 1) > 0.6);
}

#[test]
fn solver_bluffs_so_that_its_own_guess_tells_little() {
    let suspicion = suspicion_of_the_0(&Solver::new(0.0, ROUNDS, Reading::opening(0)), 0);
    assert!(suspicion < 0.4, "{suspicion}");
}

#[test]
fn neither_the_turns_that_solver_keeps_nor_a_cancelled_decision_change_a_choice() {
    let (seasoned, games) = (bot("solver:trust=0.5:rounds=3"), random_game(3));
    let cancel = || Err(pace::Stop::Cancelled);
    pace::paced(cancel, || choice(&*seasoned, &games[2], &mut Rng::seed_from_u64(1)));
    for game in &games[..5] {
        let fresh = bot("solver:trust=0.5:rounds=3");
        assert_eq!(shots(&*seasoned, game), shots(&*fresh, game));
    }
}

#[test]
fn a_trusting_sly_beats_exact() {
    let share = win_share(["sly:trust=0.75", "exact"], 400);
    assert!(share > 0.53, "{share}");
}

#[test]
fn counter_exploits_exact() {
    let share = win_share(["counter:of=exact", "exact"], 200);
    assert!(share > 0.55, "{share}");
}

#[test]
fn every_bot_takes_over_a_strangers_game_with_or_without_its_history() {
    let solvers = ["best:rounds=3", "solver:trust=1:rounds=1"];
    let others = ["search:sims=300", "sly", "sly:trust=0.75", "counter:of=exact", "exploiter:of=exact"];
    let bots: Vec<_> = solvers.into_iter().chain(others).map(bot).collect();
    let mut rng = Rng::seed_from_u64(1);
    for game in (0..3).flat_map(random_game) {
        let seat = game.to_act().first().unwrap();
        let mut view = game.view(Viewer::Seat(seat));
        view.history.clear();
        let forked = Algolike::sample(&Algolike::belief(&view, &()).unwrap(), &mut rng);
        for (bot, game) in bots.iter().flat_map(|bot| [(bot, &game), (bot, &forked)]) {
            let mut next = game.clone();
            next.apply(seat, choice(bot.as_ref(), game, &mut rng), &mut NoEvents);
            let hit = next.view(Viewer::Spectator).history.last().unwrap().is_hit();
            assert!(hit || view.deck_count > 0, "a miss with every card known");
        }
    }
}
