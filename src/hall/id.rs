use std::{
    fmt,
    sync::atomic::{AtomicI64, Ordering},
    time::Duration,
};

use crate::{
    store::unix_ms,
    wire::{Reason, Result},
};

const RANDOM_BITS: u32 = 20;

/// A game's id: the time of its creation, then bits that keep servers apart. It is no secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(pub i64);

impl GameId {
    /// Higher than any that this process has made.
    pub fn next() -> Self {
        static LAST: AtomicI64 = AtomicI64::new(0);
        let proposed = unix_ms() << RANDOM_BITS | rand::random_range(0..1 << RANDOM_BITS);
        LAST.fetch_max(proposed, Ordering::Relaxed);
        Self(LAST.fetch_add(1, Ordering::Relaxed))
    }

    /// Lower than the id of any game that is younger than `age`.
    pub fn aged(age: Duration) -> Self {
        Self((unix_ms() - age.as_millis() as i64) << RANDOM_BITS)
    }

    /// Higher than the id of any game that is created within `time`.
    pub fn after(time: Duration) -> Self {
        Self((unix_ms() + time.as_millis() as i64) << RANDOM_BITS)
    }

    pub fn created_ms(self) -> i64 {
        self.0 >> RANDOM_BITS
    }

    pub fn parse(text: &str) -> Result<Self> {
        if text.is_empty() {
            return Err(Reason::BadRequest.because("game_id is empty; pass the id that CreateGame or JoinGame gave"));
        }
        let mut bytes = [0; 8];
        hex::decode_to_slice(text, &mut bytes).map_err(|_| Self::unknown())?;
        Ok(Self(i64::from_be_bytes(bytes)))
    }

    pub fn unknown() -> super::Error {
        Reason::NoSuchGame.because("there is no such game; check its id")
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}
