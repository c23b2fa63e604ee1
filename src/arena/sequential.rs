//! A test that may be looked at after every deal.
//!
//! Imagined gamblers bet, deal by deal, that a contestant wins more than its fair share, or less. If it is really
//! as good as the others their bets are fair, and by Ville's inequality their mean wealth ever grows twentyfold in
//! at most one run of twenty, however long the run is.

const WEALTH_THAT_DECIDES: f64 = 20.0;
/// The parts of their wealth that the gamblers risk. Bold ones find a wide gap soon, careful ones a narrow gap.
const STAKES: [f64; 6] = [0.8, 0.4, 0.2, 0.1, 0.04, 0.015];

/// What is shown of the first contestant, beside the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Better,
    Worse,
    Undecided,
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct SequentialTest {
    fair_share: f64,
    backers: [f64; STAKES.len()],
    doubters: [f64; STAKES.len()],
}

impl SequentialTest {
    pub fn new(fair_share: f64) -> Self {
        Self { fair_share, backers: [1.0; STAKES.len()], doubters: [1.0; STAKES.len()] }
    }

    /// Takes the contestant's share of the wins in one whole deal.
    pub fn observe(&mut self, share: f64) -> Verdict {
        let surplus = share - self.fair_share;
        for (at, stake) in STAKES.iter().enumerate() {
            self.backers[at] *= 1.0 + stake * surplus / self.fair_share;
            self.doubters[at] *= 1.0 - stake * surplus / (1.0 - self.fair_share);
        }
        let [backers, doubters] = [self.backers, self.doubters].map(|wealths| wealths.iter().sum::<f64>());
        if (backers + doubters) / ((2 * STAKES.len()) as f64) < WEALTH_THAT_DECIDES {
            Verdict::Undecided
        } else if backers > doubters {
            Verdict::Better
        } else {
            Verdict::Worse
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::engine::Rng;

    /// The verdicts of 400 runs of up to 2,000 deals, for a contestant that wins each game with that chance.
    fn verdicts(chance: f64, seats: usize) -> Vec<Verdict> {
        let mut rng = Rng::seed_from_u64(1);
        let mut run = || {
            let mut test = SequentialTest::new(1.0 / seats as f64);
            let mut deal = || (0..seats).filter(|_| rng.random_bool(chance)).count() as f64 / seats as f64;
            (0..2000).map(|_| test.observe(deal())).find(|&verdict| verdict != Verdict::Undecided)
        };
        (0..400).filter_map(|_| run()).collect()
    }

    #[test]
    fn equals_are_told_apart_in_at_most_one_run_of_twenty() {
        assert!(verdicts(0.5, 2).len() <= 20);
        assert!(verdicts(0.25, 4).len() <= 20);
    }

    #[test]
    fn a_gap_of_five_points_is_found_and_in_the_right_direction() {
        for (chance, seats, truth) in [(0.55, 2, Verdict::Better), (0.20, 4, Verdict::Worse)] {
            let right = verdicts(chance, seats).into_iter().filter(|&verdict| verdict == truth).count();
            assert!(right >= 390, "{right} of 400");
        }
    }
}
