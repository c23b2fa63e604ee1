//! A share of wins with its 95% interval.
//!
//! The games of one deal are not independent, so the spread is measured between whole deals. It says how many
//! independent games the run is worth, and Wilson's interval for that many follows.

use std::ops::AddAssign;

pub const Z_95: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Estimate {
    pub win_share: f64,
    pub low: f64,
    pub high: f64,
}

/// Sums over deals.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub struct WinRate {
    deals: f64,
    games: f64,
    wins: f64,
    games_squared: f64,
    wins_squared: f64,
    wins_by_games: f64,
}

impl WinRate {
    pub fn of_deal(wins: f64, games: f64) -> Self {
        Self {
            deals: 1.0,
            games,
            wins,
            games_squared: games * games,
            wins_squared: wins * wins,
            wins_by_games: wins * games,
        }
    }

    pub fn wins(&self) -> f64 {
        self.wins
    }

    pub fn games(&self) -> f64 {
        self.games
    }

    pub fn estimate(&self) -> Estimate {
        if self.games == 0.0 {
            return Estimate { win_share: 0.0, low: 0.0, high: 1.0 };
        }
        let (share, games) = (self.wins / self.games, self.worth_in_games());
        let pull = Z_95 * Z_95 / games;
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        Estimate { win_share: share, low: (centre - reach).clamp(0.0, share), high: (centre + reach).clamp(share, 1.0) }
    }

    fn worth_in_games(&self) -> f64 {
        // One more deal won outright and one lost keep a short or one-sided run from looking certain.
        let per_deal = self.games / self.deals;
        let mut padded = *self;
        padded += Self::of_deal(per_deal, per_deal);
        padded += Self::of_deal(0.0, per_deal);

        let share = padded.wins / padded.games;
        let spread = padded.wins_squared - 2.0 * share * padded.wins_by_games + share * share * padded.games_squared;
        share * (1.0 - share) * padded.games * self.games / spread
    }
}

impl AddAssign for WinRate {
    fn add_assign(&mut self, other: Self) {
        self.deals += other.deals;
        self.games += other.games;
        self.wins += other.wins;
        self.games_squared += other.games_squared;
        self.wins_squared += other.wins_squared;
        self.wins_by_games += other.wins_by_games;
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::engine::Rng;

    /// In how many of 2,000 runs the interval holds the true share, where `deal` gives the wins in two games.
    fn coverage(truth: f64, deals: usize, deal: impl Fn(&mut Rng) -> u8) -> f64 {
        let mut rng = Rng::seed_from_u64(1);
        let covers = |_: &u32| {
            let mut rate = WinRate::default();
            (0..deals).for_each(|_| rate += WinRate::of_deal(deal(&mut rng).into(), 2.0));
            (rate.estimate().low..=rate.estimate().high).contains(&truth)
        };
        (0..2000).filter(covers).count() as f64 / 2000.0
    }

    #[test]
    fn the_interval_holds_the_truth_19_times_in_20_however_the_games_of_a_deal_are_linked() {
        let independent = coverage(0.7, 200, |rng| u8::from(rng.random_bool(0.7)) + u8::from(rng.random_bool(0.7)));
        let same_winner = coverage(0.7, 200, |rng| 2 * u8::from(rng.random_bool(0.7)));
        let mostly_split = coverage(0.6, 200, |rng| 1 + u8::from(rng.random_bool(0.2)));
        for found in [independent, same_winner, mostly_split] {
            assert!((0.935..0.975).contains(&found), "{:?}", [independent, same_winner, mostly_split]);
        }
    }

    #[test]
    fn winning_every_game_of_a_short_run_proves_little() {
        let mut rate = WinRate::default();
        (0..5).for_each(|_| rate += WinRate::of_deal(2.0, 2.0));
        let Estimate { win_share, low, high } = rate.estimate();
        assert_eq!((win_share, (low * 100.0).round(), high), (1.0, 57.0, 1.0));
    }
}
