//! Ctrl-C, for a command that works on threads and must wind up by itself.

use std::{
    sync::atomic::{AtomicBool, Ordering::SeqCst},
    thread,
    time::Duration,
};

use tokio::sync::Notify;

use super::signals::stop_signal;
use crate::engine::pace::{self, Stop};

static HAS_COME: AtomicBool = AtomicBool::new(false);
static COMES: Notify = Notify::const_new();

#[derive(Debug, thiserror::Error)]
#[error("the run was interrupted")]
pub struct Interrupted;

/// From now on, only a second SIGINT or SIGTERM ends the process.
pub fn catch() -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let signal = runtime.block_on(async { stop_signal() })?;
    thread::spawn(move || {
        runtime.block_on(signal);
        HAS_COME.store(true, SeqCst);
        COMES.notify_waiters();
        // A launcher, such as `cargo run` or `timeout`, may pass on the signal that its whole group has had.
        thread::sleep(Duration::from_secs(1));
        if let Ok(second) = runtime.block_on(async { stop_signal() }) {
            runtime.block_on(second);
            std::process::exit(1);
        }
    });
    Ok(())
}

pub fn check() -> Result<(), Interrupted> {
    if HAS_COME.load(SeqCst) { Err(Interrupted) } else { Ok(()) }
}

pub async fn wait() -> Interrupted {
    let comes = COMES.notified();
    if check().is_ok() {
        comes.await;
    }
    Interrupted
}

/// Stops a bot in the middle of its decision. It then chooses just anything, so the work's result is thrown away.
pub fn unless<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    let done = pace::paced(|| check().map_err(|_| Stop::Cancelled), work);
    check()?;
    done
}
