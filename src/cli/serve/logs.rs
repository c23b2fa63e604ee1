//! The server's log, on standard error.

use std::io::{self, IsTerminal, Write};

use parking_lot::Mutex;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

const HELD_BYTES: usize = 8 << 10;
static HELD: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Standard error. The hall's routine lines come thousands a second on a busy server, and wait for [`flush`].
struct Lines {
    may_wait: bool,
}

impl Write for Lines {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let is_full = {
            let mut held = HELD.lock();
            held.extend_from_slice(line);
            held.len() >= HELD_BYTES
        };
        if is_full || !self.may_wait {
            flush();
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl fmt::MakeWriter<'_> for Lines {
    type Writer = Self;

    fn make_writer(&self) -> Self {
        Self { may_wait: false }
    }

    fn make_writer_for(&self, line: &tracing::Metadata<'_>) -> Self {
        Self { may_wait: *line.level() >= tracing::Level::INFO && line.target().starts_with("cardhall::hall") }
    }
}

/// Called whenever a thread has nothing else to do. A log that cannot be written, as on a full disk, stops no game.
pub fn flush() {
    let mut held = HELD.lock();
    io::stderr().write_all(&held).ok();
    held.clear();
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
    pub fn start(&self) -> anyhow::Result<()> {
        // The libraries' debug lines show headers and frames, and so keys and tokens.
        let filter = Targets::new().with_target("cardhall", self.log).with_default(tracing::Level::ERROR);
        let lines = fmt::layer().with_writer(Lines { may_wait: false }).with_target(false);
        let lines = match self.log_format {
            Format::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
            Format::Json => lines.json().boxed(),
        };
        tracing::subscriber::set_global_default(tracing_subscriber::registry().with(lines).with(filter))?;
        std::panic::set_hook(Box::new(|panic| {
            // Only the place: a panic's message may show a position's cards.
            tracing::error!(at = panic.location().map(ToString::to_string), "a fault in the server was contained");
        }));
        Ok(())
    }
}
