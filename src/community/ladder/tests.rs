//! Honest and dishonest populations under the rating rules.

use std::collections::HashSet;

use rand::{RngExt, SeedableRng};

use super::rules::{NEWCOMER, Seat, rate, score, wins_among_established};
use crate::{
    engine::Rng,
    store::{Rating, Standing},
};

/// The lowest `easy` of any game: that of a game with no bots of its own.
const EASY: f64 = 15.0;

#[derive(Clone, Copy)]
enum Who {
    BuiltIn(f64),
    Player(usize),
}
use Who::{BuiltIn, Player};

struct Population {
    rng: Rng,
    strengths: Vec<f64>,
    standings: Vec<Standing>,
    beaten: HashSet<(usize, usize)>,
}

impl Population {
    fn new(seed: u64) -> Self {
        Self { rng: Rng::seed_from_u64(seed), strengths: Vec::new(), standings: Vec::new(), beaten: HashSet::new() }
    }

    fn add(&mut self, strength: f64) -> usize {
        self.strengths.push(strength);
        self.standings.push(NEWCOMER);
        self.standings.len() - 1
    }

    fn add_established(&mut self, strength: f64) -> usize {
        let player = self.add(strength);
        (0..100).for_each(|_| self.play(&[Player(player), BuiltIn(strength)]));
        assert!(!self.standings[player].provisional);
        player
    }

    fn seats(&self, table: &[Who]) -> Vec<Seat> {
        let seat = |who: &Who| match *who {
            BuiltIn(mean) => Seat::BuiltIn(Rating { mean, uncertainty: 0.0 }),
            Player(player) => Seat::Player(self.standings[player]),
        };
        table.iter().map(seat).collect()
    }

    /// Counts a game that ended in this order.
    fn finish(&mut self, table: &[Who]) {
        let places: Vec<u32> = (1..).take(table.len()).collect();
        for (winner, loser) in wins_among_established(&self.seats(table), &places) {
            let (Player(winner), Player(loser)) = (table[winner], table[loser]) else { panic!("a bot was counted") };
            self.standings[winner].players_beaten += i64::from(self.beaten.insert((winner, loser)));
        }
        let seats = self.seats(table);
        for (seat, who) in table.iter().enumerate() {
            if let Player(player) = *who {
                self.standings[player] = rate(seat, self.standings[player], &seats, &places);
            }
        }
    }

    /// An honest game. Gumbel noise gives each pair the odds that the ladder's model expects.
    fn play(&mut self, table: &[Who]) {
        let perform = |&who: &Who| {
            let strength = match who {
                BuiltIn(strength) => strength,
                Player(player) => self.strengths[player],
            };
            (strength - 5.9 * (-self.rng.random::<f64>().ln()).ln(), who)
        };
        let mut performances: Vec<_> = table.iter().map(perform).collect();
        performances.sort_by(|one, other| other.0.total_cmp(&one.0));
        self.finish(&performances.into_iter().map(|(_, who)| who).collect::<Vec<_>>());
    }

    /// Each player sits down once with others drawn at random.
    fn play_round(&mut self, seats: usize) {
        let mut players: Vec<_> = (0..self.standings.len()).map(Player).collect();
        rand::seq::SliceRandom::shuffle(&mut players[..], &mut self.rng);
        players.chunks_exact(seats).for_each(|table| self.play(table));
    }

    fn score(&self, player: usize) -> f64 {
        score(self.standings[player].rating)
    }

    /// The share of all pairs whose scores are in the order of their strengths.
    fn share_in_order(&self) -> f64 {
        let pairs = (0..self.strengths.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        let agrees = |(one, other): (usize, usize)| {
            (self.strengths[one] > self.strengths[other]) == (self.score(one) > self.score(other))
        };
        pairs.clone().filter(|&pair| agrees(pair)).count() as f64 / pairs.count() as f64
    }
}

/// Twelve honest bots, two points apart.
fn class(seed: u64) -> Population {
    let mut class = Population::new(seed);
    for number in 0..12 {
        class.add(20.0 + 2.0 * f64::from(number));
    }
    class
}

#[test]
fn a_class_that_also_plays_built_in_bots_is_established_in_its_true_order_beside_a_farmer() {
    for (seed, seats) in (0..10).zip([2, 4].into_iter().cycle()) {
        let mut class = class(seed);
        for round in 0..600 {
            class.play_round(seats);
            if round % 5 == 0 {
                let bot = BuiltIn([21.5, 29.1, 30.9][round / 5 % 3]);
                (0..12).for_each(|player| class.play(&[Player(player), bot, bot, bot][..seats]));
            }
        }
        assert!(class.standings.iter().all(|standing| !standing.provisional), "seed {seed}");
        assert!(class.share_in_order() > 0.9, "seed {seed}: {}", class.share_in_order());
        let error = |(standing, strength): (&Standing, &f64)| (standing.rating.mean - strength).abs();
        let error = class.standings.iter().zip(&class.strengths).map(error).sum::<f64>() / 12.0;
        assert!(error < 2.5, "seed {seed}: {error}");

        let farmer = class.add(10.0);
        for _ in 0..300 {
            let puppet = class.add(10.0);
            class.finish(&[Player(farmer), Player(puppet)]);
        }
        assert!((0..12).all(|player| class.score(player) > class.score(farmer)), "seed {seed}");
    }
}

#[test]
fn a_class_that_plays_no_built_in_bot_is_provisional_but_in_its_true_order() {
    for seed in 0..5 {
        let mut class = class(seed);
        (0..600).for_each(|_| class.play_round(2));
        assert!(class.standings.iter().all(|standing| standing.provisional));
        assert!(class.share_in_order() > 0.9, "seed {seed}: {}", class.share_in_order());
    }
}

#[test]
fn no_number_of_wins_over_puppets_reaches_easy() {
    type MakePuppet = fn(&mut Population) -> usize;
    let fresh: MakePuppet = |population| population.add(10.0);
    let strong: MakePuppet = |population| population.add_established(50.0);
    let farmed: MakePuppet = |population| {
        let puppet = population.add(10.0);
        for _ in 0..30 {
            let helper = population.add(10.0);
            population.finish(&[Player(puppet), Player(helper)]);
            population.finish(&[BuiltIn(50.0), Player(puppet)]);
        }
        puppet
    };
    for (count, make) in [(1, fresh), (5, fresh), (3000, fresh), (1, strong), (30, strong), (30, farmed)] {
        for (puppet_seats, bot_seats) in [(1, 0), (3, 0), (2, 1)].into_iter().filter(|&(seats, _)| seats <= count) {
            let mut population = Population::new(1);
            let farmer = population.add(10.0);
            let puppets: Vec<_> = (0..count).map(|_| Player(make(&mut population))).collect();
            let mut puppets = puppets.into_iter().cycle();
            for _ in 0..1000 {
                let losers = puppets.by_ref().take(puppet_seats).chain(vec![BuiltIn(50.0); bot_seats]);
                population.finish(&std::iter::once(Player(farmer)).chain(losers).collect::<Vec<_>>());
                assert!(population.score(farmer) < EASY && population.standings[farmer].provisional);
            }
        }
    }
}

#[test]
fn a_win_that_would_take_a_newcomer_past_random_takes_them_up_to_it() {
    let mut population = Population::new(1);
    let table = [0; 4].map(|_| Player(population.add(25.0)));
    population.finish(&table);
    assert!((9.99..=10.0).contains(&population.score(0)));
}

#[test]
fn an_established_player_gains_a_point_at_most_from_each_established_puppet() {
    for count in [1, 3] {
        let mut population = Population::new(2);
        let farmer = population.add_established(20.0);
        let puppets: Vec<_> = (0..count).map(|_| population.add_established(40.0)).collect();
        let before = population.score(farmer);
        puppets.iter().cycle().take(3000).for_each(|&puppet| population.finish(&[Player(farmer), Player(puppet)]));
        assert!((population.score(farmer) - before - f64::from(count)).abs() < 1e-6);
    }
}

#[test]
fn playing_at_random_establishes_hardly_anyone() {
    let mut population = Population::new(3);
    let is_established_once = |_: &u32| {
        let puppet = population.add(10.0);
        (0..200).any(|_| {
            population.play(&[Player(puppet), BuiltIn(10.0)]);
            !population.standings[puppet].provisional
        })
    };
    assert!((0..200).filter(is_established_once).count() <= 2);
}

#[test]
fn putting_off_ones_losses_establishes_only_until_they_are_counted() {
    let mut population = Population::new(4);
    let player = population.add(10.0);
    (0..100).for_each(|_| population.finish(&[Player(player), BuiltIn(10.0)]));
    assert!(!population.standings[player].provisional);
    (0..100).for_each(|_| population.finish(&[BuiltIn(10.0), Player(player)]));
    assert!(population.standings[player].provisional);
}

#[test]
fn newcomers_take_nothing_from_an_established_player() {
    let mut population = Population::new(5);
    let honest = population.add_established(30.0);
    let before = population.score(honest);
    for _ in 0..100 {
        let newcomer = population.add(50.0);
        population.finish(&[Player(newcomer), Player(honest)]);
    }
    assert_eq!(population.score(honest), before);
}

#[test]
fn games_against_built_in_bots_count_in_full() {
    let mut population = Population::new(6);
    let player = population.add(45.0);
    for _ in 0..300 {
        population.play(&[Player(player), BuiltIn(41.5)]);
        assert_eq!(population.score(player), score(population.standings[player].against_built_in));
    }
    assert!((population.standings[player].rating.mean - 45.0).abs() < 3.0);
}

#[test]
fn a_bot_that_improves_after_ten_thousand_games_shows_it_within_five_hundred() {
    for meets_players in [false, true] {
        let mut total = 0.0;
        for seed in 0..5 {
            let mut population = Population::new(seed);
            let bot = population.add_established(20.0);
            let others = [18.0, 21.0, 24.0, 27.0, 30.0, 33.0].map(|strength| match meets_players {
                true => Player(population.add_established(strength)),
                false => BuiltIn(strength),
            });
            for game in 0..10_500 {
                population.strengths[bot] = if game < 10_000 { 20.0 } else { 30.0 };
                let other = others[game % others.len()];
                population.play(&[Player(bot), other]);
                if let Player(_) = other {
                    population.play(&[other, BuiltIn(25.0)]);
                }
            }
            total += population.standings[bot].rating.mean;
        }
        assert!((total / 5.0 - 30.0).abs() < 1.5, "{}", total / 5.0);
    }
}
