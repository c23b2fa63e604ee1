//! The server's log, on standard error. A thread of its own writes it, so a reader that stalls holds up no call.

use std::{
    io::{self, IsTerminal, Write},
    sync::Arc,
    time::Duration,
};

use parking_lot::{Condvar, Mutex};
use prometheus_client::metrics::counter::Counter;
use tracing_subscriber::{
    filter::{LevelFilter, Targets},
    fmt,
    prelude::*,
};

/// Lines that find this much waiting are dropped.
const WAITING_BYTES: usize = 1 << 20;
/// A busy server's lines come thousands a second, and share a write.
const BETWEEN_WRITES: Duration = Duration::from_millis(2);
const LONGEST_FLUSH: Duration = Duration::from_millis(500);

#[derive(Default)]
struct Queue {
    lines: Vec<u8>,
    is_writing: bool,
}

#[derive(Default)]
pub struct Log {
    queue: Mutex<Queue>,
    changed: Condvar,
    pub dropped: Counter,
}

/// Each write is one whole line.
impl Write for &Log {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut queue = self.queue.lock();
        if queue.lines.len() < WAITING_BYTES {
            queue.lines.extend_from_slice(line);
            self.changed.notify_all();
        } else {
            self.dropped.inc();
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Log {
    /// Waits a moment for the lines so far to be written.
    pub fn wait_until_written(&self) {
        let is_behind = |queue: &mut Queue| queue.is_writing || !queue.lines.is_empty();
        self.changed.wait_while_for(&mut self.queue.lock(), is_behind, LONGEST_FLUSH);
    }

    fn keep_writing(&self) {
        let mut reported = 0;
        loop {
            let lines = {
                let mut queue = self.queue.lock();
                self.changed.wait_while(&mut queue, |queue| queue.lines.is_empty());
                queue.is_writing = true;
                std::mem::take(&mut queue.lines)
            };
            let dropped = self.dropped.get();
            if io::stderr().write_all(&lines).is_err() {
                self.dropped.inc_by(lines.split_inclusive(|&byte| byte == b'\n').count() as u64);
            } else if dropped > reported && self.queue.lock().lines.len() < WAITING_BYTES {
                tracing::warn!(lines = dropped - reported, "standard error took no more, and lines were dropped");
                reported = dropped;
            }
            self.queue.lock().is_writing = false;
            self.changed.notify_all();
            std::thread::sleep(BETWEEN_WRITES);
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(clap::Args)]
#[group(id = "logs")]
pub struct Args {
    /// How much to log: error, warn, info or debug
    #[arg(long, env = "CARDHALL_LOG", value_name = "LEVEL", default_value = "info")]
    log: tracing::Level,
    /// Lines of text, or one JSON object a line
    #[arg(long, env = "CARDHALL_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: Format,
}

impl Args {
    pub fn start(&self) -> anyhow::Result<Arc<Log>> {
        let log = Arc::new(Log::default());
        let writer = log.clone();
        std::thread::Builder::new().name("log".to_owned()).spawn(move || writer.keep_writing())?;
        // The libraries' debug lines show headers and frames, and so keys and tokens.
        let filter = Targets::new().with_target("cardhall", self.log).with_default(tracing::Level::ERROR);
        // The pool would repeat, at every attempt, why the store has refused a connection.
        let filter = filter.with_target("sqlx_core::pool", LevelFilter::OFF);
        let lines = fmt::layer().with_writer(log.clone()).with_target(false);
        let lines = match self.log_format {
            Format::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
            Format::Json => lines.json().boxed(),
        };
        tracing::subscriber::set_global_default(tracing_subscriber::registry().with(lines).with(filter))?;
        std::panic::set_hook(Box::new(|panic| {
            // Only the place: a panic's message may show a position's cards.
            tracing::error!(at = panic.location().map(ToString::to_string), "a fault in the server was contained");
        }));
        Ok(log)
    }
}
