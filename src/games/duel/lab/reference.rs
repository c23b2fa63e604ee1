//! The range of the shipped cards' prices, against which a card is an outlier.
//!
//! It is measured in each run, so it follows the cards, the rules and the judge. Each card has only a few games, since
//! the spread of many prices is known long before any one of them.

use super::change::Change;

/// The range reaches this many standard deviations from the mean.
const DEVIATIONS: f64 = 2.0;
/// The spread is overstated 19 times in 20, so that few games give a wide range, and not false outliers.
const Z_ONE_SIDED: f64 = 1.645;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Reference {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outlier {
    Strong,
    Weak,
}

impl Reference {
    /// From each card's change, and the variance that chance gives it.
    pub fn of(changes: &[(f64, f64)]) -> Self {
        let count = changes.len() as f64;
        let mean = changes.iter().map(|(change, _)| change).sum::<f64>() / count;
        let seen = changes.iter().map(|(change, _)| (change - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let chance = changes.iter().map(|(_, variance)| variance).sum::<f64>() / count;
        let real = (seen - chance).max(0.0);
        let error = (real + chance) * (2.0 / (count - 1.0)).sqrt();
        let reach = DEVIATIONS * (real + Z_ONE_SIDED * error).sqrt();
        Self { mean, low: mean - reach, high: mean + reach }
    }

    /// An outlier's whole interval lies outside the range.
    pub fn outlier(self, change: Change) -> Option<Outlier> {
        (change.low > self.high).then_some(Outlier::Strong).or((change.high < self.low).then_some(Outlier::Weak))
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::engine::Rng;

    #[test]
    fn chance_widens_the_range_a_little_and_seldom_narrows_it() {
        let mut rng = Rng::seed_from_u64(1);
        // Eighty cards at plus or minus 0.05, and as much again by chance.
        let mut reach = || {
            let mut luck = || 0.05 * ((0..12).map(|_| rng.random::<f64>()).sum::<f64>() - 6.0);
            let changes: Vec<_> = (0..80).map(|card| ([0.05, -0.05][card % 2] + luck(), 0.05 * 0.05)).collect();
            let Reference { mean, high, .. } = Reference::of(&changes);
            high - mean
        };
        let mut reaches: Vec<f64> = (0..200).map(|_| reach()).collect();
        reaches.sort_by(f64::total_cmp);
        assert!(reaches[20] > 0.1 && reaches[100] < 0.13, "{} {}", reaches[20], reaches[100]);
    }

    #[test]
    fn an_interval_that_touches_the_range_is_no_outlier() {
        let reference = Reference { mean: 0.0, low: -0.1, high: 0.1 };
        let outlier = |change: f64| reference.outlier(Change { change, low: change - 0.02, high: change + 0.02 });
        assert_eq!([-0.13, -0.11, 0.11, 0.13].map(outlier), [Some(Outlier::Weak), None, None, Some(Outlier::Strong)]);
    }
}
