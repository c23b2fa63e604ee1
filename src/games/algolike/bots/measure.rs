//! How far a bot can be exploited: exactly on a smaller deck, and with most of the luck taken out on the whole one.
//!
//! The ignored tests print the figures of `docs/bots/algolike.md`.

use std::ops::Range;

use rand::{
    SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};

use super::{
    exact::Exact,
    exploiter::{best_shot, judge, response::Response},
    odds::LAST_DRAW,
    plan::Planner,
    reading::{Holding, Reading, Shot},
    sly::Sly,
    solver::{ROUNDS, Solver},
};
use crate::{
    bots::Bot,
    engine::{Game, NoEvents, Rng, Seat, Viewer},
    games::algolike::{Action, Algolike, Attack, CARDS, DEALT, opponent},
};

/// A game with only the lowest `cards` numbers: the others are drawn first, and shown by guesses that tell nothing.
fn deal(cards: u8, rng: &mut Rng) -> Algolike {
    let mut deck: Vec<_> = (0..cards).collect();
    deck.shuffle(rng);
    deck.splice(2 * DEALT..2 * DEALT, (cards..CARDS).rev());
    let mut game = Algolike::dealt_from(deck.try_into().unwrap(), &mut NoEvents);
    for _ in cards..CARDS {
        shoot(&mut game, Shot { target: 0, guess: CARDS - 1 });
    }
    game
}

fn shoot(game: &mut Algolike, Shot { target, guess }: Shot) -> Attack {
    game.apply(game.to_act().first().unwrap(), Action { attacker: None, target, guess }, &mut NoEvents);
    *game.view(Viewer::Spectator).history.last().unwrap()
}

fn opening(cards: u8, reader: Seat) -> Reading {
    let history = deal(cards, &mut Rng::seed_from_u64(0)).view(Viewer::Spectator).history;
    history.iter().fold(Reading::opening(reader), |reading, &attack| reading.after(attack, |_| 1.0))
}

fn solver(cards: u8) -> Solver {
    Solver::new(0.0, ROUNDS, opening(cards, 0))
}

/// With the options of the level `best`.
fn best(cards: u8) -> Solver {
    Solver::new(0.75, 16, opening(cards, 0))
}

/// The share that a response wins from the opening, when it searches up to `horizon`.
fn share_from(opening: &Reading, victim: &dyn Planner, horizon: usize) -> f64 {
    let hands: Vec<_> = opening.ranges[opponent(opening.reader)].iter().map(|&(hand, _)| hand).collect();
    let beside = opening.ranges[opening.reader].iter().filter(|&&(hand, _)| (hand & hands[0]).is_empty());
    let deals = hands.len() * beside.count();
    Response { victim, horizon }.wins(opening, &hands).into_iter().map(f64::from).sum::<f64>() / deals as f64
}

/// The share that an exact best response wins, over both seats.
fn exploitability(cards: u8, victim: &dyn Planner) -> f64 {
    (0..2).map(|seat| share_from(&opening(cards, seat), victim, LAST_DRAW)).sum::<f64>() / 2.0
}

/// Plays `exploiter` against a victim that reads from `reading`. Gives whether it won, and the sum of its surprises:
/// by how much each of its searches exceeded the judge's value of the position.
///
/// A search is the mean of the judge's next value, or of the result. So the judge's value of the opening plus the
/// surprises has the same mean as the result, however wrong the judge is, and varies much less.
fn attack(mut game: Algolike, mut reading: Reading, victim: &dyn Planner, rng: &mut Rng) -> (bool, f64) {
    let mut surprise = 0.0;
    while reading.is_open() {
        let holding = Holding::of(&game.view(Viewer::Seat(reading.attacker()))).unwrap();
        let shot = if reading.attacker() == reading.reader {
            let shots: Vec<_> = victim.plan(&reading).shots(holding).collect();
            shots.choose_weighted(rng, |&(_, chance)| chance).unwrap().0
        } else {
            let (shot, wins) = best_shot(victim, &reading, holding).unwrap();
            let total = reading.tally(reading.defences(holding.cards())).total;
            surprise += f64::from((wins - judge::wins(&reading, &[holding])[0]) / total);
            shot
        };
        reading = victim.follow(&reading, shoot(&mut game, shot));
    }
    let mut legal = Vec::new();
    while let Some(seat) = game.to_act().first() {
        game.legal_actions(seat, &mut legal);
        game.apply(seat, legal[Exact.choose(&game.view(Viewer::Seat(seat)), &legal, rng)], &mut NoEvents);
    }
    (game.outcome().unwrap().win_share(reading.reader) == 0.0, surprise)
}

/// The share that `exploiter` wins over these deals, each played from both seats: as counted, and with less luck.
fn attack_shares(cards: u8, victim: &dyn Planner, deals: Range<u64>) -> [Share; 2] {
    let openings = [0, 1].map(|seat| opening(cards, seat));
    let judged = openings.each_ref().map(|opening| share_from(opening, victim, 0));
    let (mut counted, mut steadied) = (Vec::new(), Vec::new());
    for number in deals {
        let mut rng = Rng::seed_from_u64((SEED << 32) + number);
        let game = deal(cards, &mut rng);
        let games = openings.clone().map(|opening| attack(game.clone(), opening, victim, &mut rng));
        counted.push(games.iter().map(|&(won, _)| f64::from(won)).sum::<f64>() / 2.0);
        steadied.push((0..2).map(|seat| judged[seat] + games[seat].1).sum::<f64>() / 2.0);
    }
    [Share::of(&counted), Share::of(&steadied)]
}

const SEED: u64 = 2101;

/// A mean, and the reach of its 95% interval.
#[derive(Debug)]
struct Share {
    mean: f64,
    reach: f64,
}

impl Share {
    fn of(samples: &[f64]) -> Self {
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let variance = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
        Self { mean, reach: 1.96 * (variance / count).sqrt() }
    }

    fn holds(&self, share: f64) -> bool {
        (self.mean - share).abs() < self.reach
    }
}

#[test]
fn on_eight_cards_an_exact_best_response_wins_under_52_percent_against_solver() {
    let share = exploitability(8, &solver(8));
    assert!((0.5..0.52).contains(&share), "{share}");
}

#[test]
fn on_eight_cards_the_exploiter_wins_in_play_what_the_best_response_was_worked_out_to_win() {
    let worked_out = exploitability(8, &Exact);
    let [counted, steadied] = attack_shares(8, &Exact, 0..1000);
    assert!(counted.holds(worked_out) && !counted.holds(0.5), "{counted:?} against {worked_out}");
    assert!(steadied.holds(worked_out) && steadied.reach < counted.reach / 2.0, "{steadied:?} against {worked_out}");
}

#[test]
#[ignore = "prints figures"]
fn best_response_on_eight_cards() {
    let (sly, solver, best) = (Sly::new(0.0), solver(8), best(8));
    let victims: [(_, &dyn Planner); 4] = [("exact", &Exact), ("sly", &sly), ("solver", &solver), ("best", &best)];
    for (name, victim) in victims {
        println!("against {name}: {:.4}", exploitability(8, victim));
    }
}

fn print_attack(name: &str, victim: &dyn Planner, deals: Range<u64>) {
    let games = 2 * (deals.end - deals.start);
    let [counted, steadied] = attack_shares(CARDS, victim, deals);
    println!("{games} games against {name}: counted {counted:.4?}, steadied {steadied:.4?}");
}

#[test]
#[ignore = "prints figures"]
fn exploiter_against_solver() {
    print_attack("solver", &solver(CARDS), 10_000..20_000);
}

#[test]
#[ignore = "prints figures"]
fn exploiter_against_best() {
    print_attack("best", &best(CARDS), 0..75);
}

#[test]
#[ignore = "prints figures"]
fn exploiter_against_the_others() {
    print_attack("exact", &Exact, 0..150);
    print_attack("sly", &Sly::new(0.0), 0..150);
    print_attack("sly:trust=0.75", &Sly::new(0.75), 0..150);
}
