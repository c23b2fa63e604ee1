use std::collections::HashSet;

use super::*;

fn contest(contestants: usize, games: u64, seed: u64) -> Contest {
    Contest { schedule: Schedule::rotations(contestants, seed), games, sequential: false }
}

fn usual(game: &str) -> Terms {
    Terms::usual(crate::app::built_in_games().named(game).unwrap())
}

fn estimates(standings: &Standings) -> Vec<Estimate> {
    standings.contestants.iter().map(Standing::estimate).collect()
}

/// A table at which the seats always finish with these penalties.
struct Rigged(&'static [u8]);

impl Runner for Rigged {
    fn play(&mut self, fixture: &Fixture<'_>) -> anyhow::Result<Played> {
        anyhow::ensure!(fixture.seed != Schedule::rotations(2, 1).fixture(500).seed, "the table broke");
        Ok(Played {
            outcome: Outcome::lowest_first(self.0),
            thinking: Default::default(),
            forfeits: Vec::new(),
            steps: Vec::new(),
        })
    }
}

#[test]
fn classic_beats_random_in_about_96_percent_of_algolike_games() {
    let share = estimates(&play(&usual("algolike"), &["classic", "random"], &contest(2, 10_000, 1), 2))[0].win_share;
    assert!((0.94..0.98).contains(&share), "{share}");
}

#[test]
fn greedy_wins_about_69_percent_of_birdhead_games_against_three_random() {
    let names = ["greedy", "random", "random", "random"];
    let share = estimates(&play(&usual("birdhead"), &names, &contest(4, 10_000, 1), 2))[0].win_share;
    assert!((0.67..0.71).contains(&share), "{share}");
}

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_threads() {
    let run = |seed, threads| estimates(&play(&usual("birdhead"), &["random"; 3], &contest(3, 1000, seed), threads));
    assert_eq!(run(7, 1), run(7, 5));
    assert_ne!(run(7, 1), run(8, 1));
}

#[test]
fn a_sequential_test_stops_at_the_same_game_on_any_number_of_threads() {
    let contest = Contest { sequential: true, ..contest(2, 1_000_000, 3) };
    let [alone, together] = [1, 5].map(|threads| play(&usual("algolike"), &["classic", "exact"], &contest, threads));
    assert_eq!((alone.verdict, alone.games), (together.verdict, together.games));
    assert_eq!(alone.verdict, Some(Verdict::Worse));
    assert!(alone.games < 300, "{}", alone.games);
}

#[test]
fn each_deal_is_played_in_every_rotation() {
    let schedule = Schedule::rotations(3, 9);
    let fixtures = [3, 4, 5, 6].map(|number| schedule.fixture(number));
    assert_eq!(fixtures.each_ref().map(|fixture| fixture.seating), [[0, 1, 2], [2, 0, 1], [1, 2, 0], [0, 1, 2]]);
    assert_eq!(fixtures.each_ref().map(|fixture| fixture.seed == fixtures[0].seed), [true, true, true, false]);
}

#[test]
fn neighbouring_seeds_share_no_deal() {
    let deals = |seed| (0..1000).map(move |deal| Schedule::rotations(2, seed).fixture(2 * deal).seed);
    assert_eq!((0..4).flat_map(deals).collect::<HashSet<_>>().len(), 4000);
}

#[test]
fn a_pair_shares_any_number_of_seats_evenly() {
    for penalties in [&[0, 1][..], &[0, 1, 1], &[1, 1, 0, 1]] {
        let schedule = Schedule::pairing([0, 2], 3, penalties.len(), 1);
        let standings =
            Contest { schedule, games: 12, sequential: false }.run(NonZeroUsize::MIN, || Rigged(penalties)).unwrap();
        assert_eq!([0, 2].map(|at| standings.contestants[at].estimate().win_share), [0.5, 0.5]);
    }
}

#[test]
fn a_shared_first_place_is_split_and_an_unfinished_deal_counts() {
    let standings = contest(3, 1, 1).run(NonZeroUsize::MIN, || Rigged(&[0, 5, 0])).unwrap();
    assert_eq!(estimates(&standings).iter().map(|estimate| estimate.win_share).collect::<Vec<_>>(), [0.5, 0.0, 0.5]);
    assert_eq!(standings.contestants[0].ahead_of(), [None, Some(1.0), Some(0.5)]);
}

#[test]
fn an_error_at_one_table_stops_them_all() {
    let endless = contest(2, u64::MAX / 2, 1).run(4.try_into().unwrap(), || Rigged(&[0, 1]));
    assert_eq!(endless.err().unwrap().to_string(), "the table broke");
}
