//! Measures bots against each other. The result depends on the seed, and never on the number of threads.

pub mod in_order;
mod in_process;
pub mod pauses;
mod schedule;
mod sequential;
mod standings;
pub mod tables;
#[cfg(test)]
mod tests;
mod win_rate;

use std::{num::NonZeroUsize, ops::ControlFlow, path::PathBuf, time::Duration};

#[cfg(test)]
pub use in_process::play;
pub use in_process::{InProcess, Terms};
pub use schedule::{DeckPlan, Fixture, Schedule};
pub use sequential::Verdict;
pub use standings::{Standing, Standings};
pub use win_rate::{Estimate, WinRate, Z_95};

use serde::{Deserialize, Serialize};

use self::sequential::SequentialTest;
use crate::{
    engine::{MAX_SEATS, Outcome, Seat},
    wire::pb,
};

/// Plays one thread's games.
pub trait Runner {
    fn play(&mut self, fixture: &Fixture<'_>) -> anyhow::Result<Played>;
}

pub struct Played {
    pub outcome: Outcome,
    /// By seat.
    pub thinking: [Thinking; MAX_SEATS],
    pub forfeits: Vec<Forfeit>,
    /// Empty unless the terms keep them.
    pub steps: Vec<pb::Step>,
}

/// A game that an outside bot lost by a fault.
#[derive(Clone, Serialize, Deserialize)]
pub struct Forfeit {
    #[serde(rename = "bot")]
    pub contestant: usize,
    pub seat: Seat,
    pub reason: String,
    pub replay: PathBuf,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Thinking {
    pub decisions: u64,
    pub time: Duration,
}

impl Thinking {
    pub fn add_decision(&mut self, time: Duration) {
        self.decisions += 1;
        self.time += time;
    }
}

pub struct Contest {
    pub schedule: Schedule,
    pub games: u64,
    /// Stops early, once the first contestant is shown to be better or worse than the others.
    pub sequential: bool,
}

/// How far a contest has come.
#[derive(Serialize, Deserialize)]
pub struct Progress {
    standings: Standings,
    test: Option<SequentialTest>,
}

impl Contest {
    pub fn begin(&self) -> Progress {
        let contestants = self.schedule.contestants();
        let test = self.sequential.then(|| SequentialTest::new(1.0 / contestants as f64));
        Progress { standings: Standings::new(contestants), test }
    }

    /// Plays the games that are left on `threads` threads, each with a runner of its own. `on_game` is called once for
    /// each game that counts, in order. After an error, `progress` has those before the first that was not played.
    pub fn go_on<T: Runner>(
        &self,
        Progress { standings, test }: &mut Progress,
        threads: NonZeroUsize,
        new_runner: impl Fn() -> T + Sync,
        mut on_game: impl FnMut(&Fixture<'_>, &Played) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let is_decided = |standings: &Standings| matches!(standings.verdict, Some(Verdict::Better | Verdict::Worse));
        if is_decided(standings) {
            return Ok(());
        }
        let play = |runner: &mut T, number| runner.play(&self.schedule.fixture(number));
        in_order::run(standings.games..self.games, threads, new_runner, play, |number, played| {
            let fixture = self.schedule.fixture(number);
            on_game(&fixture, &played)?;
            standings.count(fixture.seating, &played);
            if fixture.ends_deal {
                let first_share = standings.end_deal();
                standings.verdict = test.as_mut().map(|test| test.observe(first_share));
            }
            Ok(if is_decided(standings) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })
    }

    #[cfg(test)]
    fn run<T: Runner>(&self, threads: NonZeroUsize, new_runner: impl Fn() -> T + Sync) -> anyhow::Result<Standings> {
        let mut progress = self.begin();
        self.go_on(&mut progress, threads, new_runner, |_, _| Ok(())).map(|()| progress.standings())
    }
}

impl Progress {
    pub fn games(&self) -> u64 {
        self.standings.games
    }

    /// The last deal counts even if it is not finished.
    pub fn standings(&self) -> Standings {
        let mut standings = self.standings.clone();
        standings.end_deal();
        standings.verdict = standings.verdict.or(self.test.as_ref().map(|_| Verdict::Undecided));
        standings
    }

    /// It has the same contestants.
    pub fn fits(&self, other: &Self) -> bool {
        let sizes =
            |progress: &Self| progress.standings.contestants.iter().map(|one| one.ahead_of().len()).collect::<Vec<_>>();
        sizes(self) == sizes(other)
    }
}
