//! Time in which this process was stopped, as by Ctrl-Z. It is charged to no bot.
//!
//! A stopped process is told nothing, so a thread looks at the clock often, and takes a gap for a pause.

use std::{
    ops::Range,
    sync::OnceLock,
    thread,
    time::{Duration, Instant},
};

use parking_lot::Mutex;

const LOOK: Duration = Duration::from_millis(25);
const SHORTEST_PAUSE: Duration = Duration::from_millis(250);

struct Record {
    last_look: Instant,
    pauses: Vec<Range<Instant>>,
}

static RECORD: OnceLock<Mutex<Record>> = OnceLock::new();

/// Until this is called, all time counts.
pub fn watch() {
    if RECORD.set(Mutex::new(Record { last_look: Instant::now(), pauses: Vec::new() })).is_ok() {
        thread::spawn(|| {
            loop {
                paused_since(Instant::now());
                thread::sleep(LOOK);
            }
        });
    }
}

pub fn paused_since(start: Instant) -> Duration {
    let Some(mut record) = RECORD.get().map(Mutex::lock) else { return Duration::ZERO };
    let now = Instant::now();
    let last_look = std::mem::replace(&mut record.last_look, now);
    if now - last_look >= SHORTEST_PAUSE {
        record.pauses.push(last_look..now);
    }
    let later = record.pauses.iter().rev().take_while(|pause| pause.end > start);
    later.map(|pause| pause.end - pause.start.max(start)).sum()
}

pub fn awake_since(start: Instant) -> Duration {
    match start.elapsed() {
        // Too short to hold most of a pause, and the lock would cost a quick bot more than its decision.
        elapsed if elapsed < SHORTEST_PAUSE - LOOK * 2 => elapsed,
        elapsed => elapsed.saturating_sub(paused_since(start)),
    }
}
