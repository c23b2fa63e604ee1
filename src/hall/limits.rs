use std::time::Duration;

/// `docs/limits.md` explains each.
#[derive(Clone)]
pub struct Limits {
    pub games_per_player: u32,
    pub games_per_address: u32,
    pub bot_simulations: u32,
    /// `None` is one less than the cores.
    pub bot_threads: Option<u16>,
    pub cached_games: usize,
    pub rated_patience: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            games_per_player: 1000,
            games_per_address: 5000,
            bot_simulations: 100_000,
            bot_threads: None,
            cached_games: 20_000,
            rated_patience: Duration::from_secs(60 * 60),
        }
    }
}
