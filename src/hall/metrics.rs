use prometheus_client::{
    metrics::{
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

use super::Hall;

pub struct Metrics {
    pub live_games: Gauge,
    pub commit_batches: Histogram,
    pub bot_queue: Gauge,
    pub servers_with_other_cards: Gauge,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            live_games: Gauge::default(),
            commit_batches: Histogram::new(exponential_buckets(1.0, 2.0, 11)),
            bot_queue: Gauge::default(),
            servers_with_other_cards: Gauge::default(),
        }
    }
}

impl Hall {
    pub fn register_metrics(&self, registry: &mut Registry) {
        let metrics = &self.metrics;
        registry.register("live_games", "Games in memory", metrics.live_games.clone());
        registry.register("commit_batch_size", "Writes in one commit", metrics.commit_batches.clone());
        registry.register("bot_queue", "Built-in bots that think or wait for a thread", metrics.bot_queue.clone());
        registry.register(
            "servers_with_other_cards",
            "Servers on this database whose card list differs from this one's",
            metrics.servers_with_other_cards.clone(),
        );
    }
}
