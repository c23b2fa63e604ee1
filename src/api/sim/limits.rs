use std::time::Duration;

use crate::scheduler::{self, Scheduler};

/// `docs/limits.md` explains each.
#[derive(Clone, Debug)]
pub struct SimLimits {
    pub sim_batch_size: usize,
    pub sim_streams: usize,
    pub sim_streams_per_address: usize,
    pub sim_positions: u32,
    pub sim_positions_per_stream: usize,
    pub sim_work_ms: u64,
    /// `None` is one less than the cores.
    pub sim_threads: Option<u16>,
}

impl Default for SimLimits {
    fn default() -> Self {
        Self {
            sim_batch_size: 16_384,
            sim_streams: 256,
            sim_streams_per_address: 8,
            sim_positions: 500_000,
            sim_positions_per_stream: 50_000,
            sim_work_ms: 30_000,
            sim_threads: None,
        }
    }
}

impl SimLimits {
    pub(super) fn scheduler(&self) -> Scheduler {
        Scheduler::with_work_limit(scheduler::threads(self.sim_threads), Duration::from_millis(self.sim_work_ms))
    }
}
