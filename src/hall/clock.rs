//! Play time: the time that game clocks run on. It passes only while the database takes writes, so no outage is
//! charged to a player.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::time::Instant;

use super::referee::Patience;
use crate::{
    store::{Beat, Store},
    wire::Result,
};

/// How often play time is stored while a clock runs.
pub const BEAT: Duration = Duration::from_millis(250);

pub struct Clock {
    pub patience: Patience,
    store: Arc<Store>,
    /// The last beat, and when this server sent it.
    last: Mutex<(Beat, Option<Instant>)>,
    beating: tokio::sync::Mutex<()>,
}

impl Clock {
    pub async fn new(store: Arc<Store>, patience: Duration) -> Result<Self> {
        let patience = Patience { limit_ms: patience.as_millis() as u64, from_ms: store.patience_from().await? };
        // With a full disk there can be no beat, but games can still be read.
        let beat = match store.beat().await {
            Ok(beat) => beat,
            Err(_) => store.last_beat().await?,
        };
        Ok(Self { patience, store, last: Mutex::new((beat, None)), beating: tokio::sync::Mutex::new(()) })
    }

    /// Play time plus this is Unix time.
    pub fn paused_ms(&self) -> i64 {
        self.last.lock().0.paused_ms
    }

    /// Play time now. It reaches `deadline_ms` only if a stored beat has, as an estimate may include an outage.
    pub async fn now(&self, deadline_ms: Option<i64>) -> Result<i64> {
        let (beat, sent) = *self.last.lock();
        let estimate = sent.map(|sent| sent.elapsed()).filter(|age| *age < 2 * BEAT);
        match estimate.map(|age| beat.play_ms + age.as_millis() as i64) {
            Some(now) if deadline_ms.is_none_or(|due| now < due || due <= beat.play_ms) => Ok(now),
            _ => self.beat().await,
        }
    }

    /// Stores play time, and gives it. Callers that wait together share one write.
    pub async fn beat(&self) -> Result<i64> {
        let asked = Instant::now();
        let _alone = self.beating.lock().await;
        if let (beat, Some(sent)) = *self.last.lock()
            && sent >= asked
        {
            return Ok(beat.play_ms);
        }
        let sent = Instant::now();
        let beat = self.store.beat().await.inspect_err(|_| self.last.lock().1 = None)?;
        *self.last.lock() = (beat, Some(sent));
        Ok(beat.play_ms)
    }
}
