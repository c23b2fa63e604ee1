//! The server's log, on standard error.

use std::io::IsTerminal;

use tracing_subscriber::{filter::Targets, fmt, prelude::*};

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
        // Reporting that the log cannot be written, as on a full disk, would panic.
        let lines = fmt::layer().with_writer(std::io::stderr).with_target(false).log_internal_errors(false);
        let lines = match self.log_format {
            Format::Text => lines.with_ansi(std::io::stderr().is_terminal()).boxed(),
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
