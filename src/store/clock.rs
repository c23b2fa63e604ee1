//! Play time, which passes only while some server can write.

use std::{
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use super::{Backend, Result, Store};

/// A longer silence between two beats is an outage, and is charged to nobody.
pub const LONGEST_BEAT_MS: i64 = 1000;

#[derive(Clone, Copy, Default)]
pub struct Beat {
    pub play_ms: i64,
    /// Play time plus this is Unix time.
    pub paused_ms: i64,
}

impl Store {
    /// Moves play time on to now, by the database's own clock.
    pub async fn beat(&self) -> Result<Beat> {
        if self.refuses_steps.load(Ordering::Relaxed) {
            self.note_write(self.try_a_step().await)?;
            self.refuses_steps.store(false, Ordering::Relaxed);
        }
        let is_held = self.clocks_held_until.get().is_some_and(|&until| Instant::now() < until);
        let after_outage = self.had_outage.swap(false, Ordering::Relaxed) || is_held;
        self.note_write(match &self.backend {
            Backend::Postgres(postgres) => postgres.in_time(postgres.beat(after_outage)).await,
            Backend::Sqlite(sqlite) => sqlite.beat(after_outage).await,
        })
    }

    /// Counts this much more time as an outage. Only the first call has an effect.
    pub fn hold_clocks(&self, time: Duration) {
        self.clocks_held_until.set(Instant::now() + time).ok();
    }

    /// Stores a step that is larger than a page, for a game that does not exist, and takes it away again.
    async fn try_a_step(&self) -> Result<()> {
        let filler: Vec<u8> = rand::random_iter().take(16 << 10).collect();
        on_pool!(self, write, |pool| {
            let insert = sqlx::query("INSERT INTO steps VALUES (0, 0, $1) ON CONFLICT DO NOTHING");
            insert.bind(&filler).execute(pool).await?;
            sqlx::query("DELETE FROM steps WHERE game_id = 0").execute(pool).await?;
        })
    }

    /// The play time before which no wait in a rated game counts.
    pub async fn patience_from(&self) -> Result<i64> {
        on_pool!(self, read, |pool| sqlx::query_scalar("SELECT patience_from FROM clock").fetch_one(pool).await?)
    }

    /// The last beat, which takes no write.
    pub async fn last_beat(&self) -> Result<Beat> {
        let (play_ms, paused_ms) =
            on_pool!(self, read, |pool| sqlx::query_as("SELECT beat - paused, paused FROM clock")
                .fetch_one(pool)
                .await?)?;
        Ok(Beat { play_ms, paused_ms })
    }
}
