use std::time::Duration;

use crate::scheduler::{self, Scheduler};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Simulation limits")]
pub struct SimLimits {
    /// The most games in a batch, and the most positions in one Fork request
    #[arg(long, env = "CARDHALL_SIM_BATCH_SIZE", value_name = "N", default_value_t = 16_384)]
    pub sim_batch_size: usize,
    /// The most Batch and Fork streams open at once; 0 turns them off
    #[arg(long, env = "CARDHALL_SIM_STREAMS", value_name = "N", default_value_t = 256)]
    pub sim_streams: usize,
    /// The most of those streams from one address, loopback aside
    #[arg(long, env = "CARDHALL_SIM_STREAMS_PER_ADDRESS", value_name = "N", default_value_t = 8)]
    pub sim_streams_per_address: usize,
    /// The most positions and batched games that all streams together may hold
    #[arg(long, env = "CARDHALL_SIM_POSITIONS", value_name = "N", default_value_t = 500_000)]
    pub sim_positions: u32,
    /// The most positions that one stream may hold
    #[arg(long, env = "CARDHALL_SIM_POSITIONS_PER_STREAM", value_name = "N", default_value_t = 50_000)]
    pub sim_positions_per_stream: usize,
    /// The longest that one simulation request may work, not counting its waits for a thread
    #[arg(long, env = "CARDHALL_SIM_WORK_MS", value_name = "MS", default_value_t = 30_000)]
    pub sim_work_ms: u64,
    /// The threads that simulations take turns on [default: one less than the cores, and at least 1]
    #[arg(long, env = "CARDHALL_SIM_THREADS", value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub sim_threads: Option<u16>,
}

impl SimLimits {
    pub(super) fn scheduler(&self) -> Scheduler {
        Scheduler::with_work_limit(scheduler::threads(self.sim_threads), Duration::from_millis(self.sim_work_ms))
    }
}
