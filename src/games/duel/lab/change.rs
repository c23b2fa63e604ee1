//! The difference in win share between two decks that had the same deals, with its interval.

use super::rounds::Round;

/// Two more rounds, one won by this many games and one lost by as many, keep a short run from looking certain.
const PADDING: f64 = 2.0;

/// In shares of all games: 0.03 is three more wins in a hundred.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Change {
    pub change: f64,
    pub low: f64,
    pub high: f64,
}

/// Sums over rounds. The games of one round share their decks, so the spread is measured between whole rounds.
#[derive(Clone, Copy, Default)]
pub struct Differences {
    rounds: f64,
    sum: f64,
    squares: f64,
}

impl Differences {
    pub fn add_round(&mut self, wins: u32, control_wins: u32) {
        let difference = f64::from(wins) - f64::from(control_wins);
        self.rounds += 1.0;
        self.sum += difference;
        self.squares += difference * difference;
    }

    fn spread(&self) -> f64 {
        self.squares - self.sum * self.sum / self.rounds
    }

    /// The interval reaches `z` standard errors each way.
    pub fn change(&self, z: f64) -> Change {
        let games = self.rounds * Round::games() as f64;
        let (change, reach) = (self.sum / games, z * (self.spread() + 2.0 * PADDING * PADDING).sqrt() / games);
        Change { change, low: (change - reach).max(-1.0), high: (change + reach).min(1.0) }
    }

    /// The change, and its variance with no padding. It takes two rounds or more.
    pub fn change_and_variance(&self) -> (f64, f64) {
        let games = self.rounds * Round::games() as f64;
        (self.sum / games, self.spread() * self.rounds / (self.rounds - 1.0) / (games * games))
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::{arena::Z_95, engine::Rng};

    /// In how many of 1,000 runs the interval holds the true change, where `round` gives both sides' wins in 8 games.
    fn coverage(truth: f64, rounds: usize, round: impl Fn(&mut Rng) -> (u32, u32)) -> f64 {
        let mut rng = Rng::seed_from_u64(1);
        let covers = |_: &u32| {
            let mut differences = Differences::default();
            (0..rounds).map(|_| round(&mut rng)).for_each(|(wins, control)| differences.add_round(wins, control));
            let Change { low, high, .. } = differences.change(Z_95);
            (low..=high).contains(&truth)
        };
        (0..1000).filter(covers).count() as f64 / 1000.0
    }

    fn wins(rng: &mut Rng, chance: f64) -> u32 {
        (0..8).map(|_| u32::from(rng.random_bool(chance))).sum()
    }

    #[test]
    fn the_interval_holds_the_truth_19_times_in_20_though_some_decks_suit_a_card_and_others_do_not() {
        let alike = coverage(0.05, 100, |rng| (wins(rng, 0.15), wins(rng, 0.1)));
        let by_deck = coverage(0.25, 100, |rng| (8 * u32::from(rng.random_bool(0.25)), 0));
        for found in [alike, by_deck] {
            assert!((0.925..0.975).contains(&found), "{:?}", [alike, by_deck]);
        }
    }

    #[test]
    fn a_short_run_or_a_rare_difference_does_not_look_certain() {
        for (rounds, chance) in [(1, 0.15), (3, 0.15), (10, 0.15), (50, 0.002)] {
            let found = coverage(chance, rounds, |rng| (wins(rng, chance), 0));
            assert!(found >= 0.95, "{found} in {rounds} rounds");
        }
    }
}
