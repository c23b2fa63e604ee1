//! Measures bots against each other. The result depends on the seed, and never on the number of threads.

mod in_order;
mod in_process;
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
pub use win_rate::{Estimate, WinRate};

use self::sequential::SequentialTest;
use crate::engine::{MAX_SEATS, Outcome, Seat};

/// Plays one thread's games.
pub trait Runner {
    fn play(&mut self, fixture: &Fixture<'_>) -> anyhow::Result<Played>;
}

pub struct Played {
    pub outcome: Outcome,
    /// By seat.
    pub thinking: [Thinking; MAX_SEATS],
    pub forfeits: Vec<Forfeit>,
}

/// A game that an outside bot lost by a fault.
#[derive(Clone, serde::Serialize)]
pub struct Forfeit {
    #[serde(rename = "bot")]
    pub contestant: usize,
    pub seat: Seat,
    pub reason: String,
    pub replay: PathBuf,
}

#[derive(Clone, Copy, Default)]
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

impl Contest {
    /// Plays on `threads` threads, each with a runner of its own. `on_game` is called once for each game that counts.
    pub fn run<T: Runner>(
        &self,
        threads: NonZeroUsize,
        new_runner: impl Fn() -> T + Sync,
        on_game: impl Fn(&Played) + Sync,
    ) -> anyhow::Result<Standings> {
        let mut standings = Standings::new(self.schedule.contestants());
        let mut test = self.sequential.then(|| SequentialTest::new(1.0 / self.schedule.contestants() as f64));
        let play = |runner: &mut T, number| runner.play(&self.schedule.fixture(number));
        in_order::run(self.games, threads, new_runner, play, |number, played| {
            let fixture = self.schedule.fixture(number);
            standings.count(fixture.seating, &played);
            on_game(&played);
            if fixture.ends_deal {
                let first_share = standings.end_deal();
                standings.verdict = test.as_mut().map(|test| test.observe(first_share));
            }
            match standings.verdict {
                Some(Verdict::Better | Verdict::Worse) => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        })?;
        standings.end_deal();
        standings.verdict = standings.verdict.or(test.map(|_| Verdict::Undecided));
        Ok(standings)
    }
}
