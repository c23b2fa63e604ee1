//! Finds the best of many in few games. After each heat a third stay in, and the next heat is twice as long.

use std::{cmp::Reverse, ops::Range};

use super::rounds::{Lab, Round, Stage};

/// The first heat has this fraction of the rounds that a figure has.
const FIRST_HEAT: u64 = 16;

pub struct Race {
    pub stage: Stage,
    pub finalists: usize,
}

struct Heat {
    rounds: Range<u64>,
    runners: usize,
    staying: usize,
}

impl Race {
    fn heats(&self, lab: &Lab, mut runners: usize) -> Vec<Heat> {
        let (mut heats, mut start, mut length) = (Vec::new(), 0, lab.rounds().div_ceil(FIRST_HEAT));
        while runners > self.finalists {
            let staying = runners.div_ceil(3).max(self.finalists);
            heats.push(Heat { rounds: start..start + length, runners, staying });
            (runners, start, length) = (staying, start + length, lab.rounds().min(2 * length));
        }
        heats
    }

    /// How often [`Race::run`] asks for a score.
    pub fn scores(&self, lab: &Lab, runners: usize) -> u64 {
        self.heats(lab, runners).iter().map(|heat| heat.runners as u64 * (heat.rounds.end - heat.rounds.start)).sum()
    }

    /// Gives the finalists. The runners of a heat all have the same rounds.
    pub fn run<Runner: Sync>(
        &self,
        lab: &Lab,
        mut runners: Vec<Runner>,
        score: impl Fn(&Runner, Round) -> anyhow::Result<u32> + Sync,
    ) -> anyhow::Result<Vec<Runner>> {
        let mut totals = vec![0; runners.len()];
        for Heat { rounds, staying, .. } in self.heats(lab, runners.len()) {
            lab.each_round(&runners, (self.stage, rounds), &score, |runner, score| totals[runner] += score)?;
            let mut ranked: Vec<_> = runners.into_iter().zip(totals).collect();
            ranked.sort_by_key(|&(_, total)| Reverse(total));
            ranked.truncate(staying);
            (runners, totals) = ranked.into_iter().unzip();
        }
        Ok(runners)
    }
}
