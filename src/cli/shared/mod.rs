//! What several subcommands use. A subcommand imports these modules, and never another subcommand.

pub mod arguments;
pub mod database;
pub mod deck_plan;
pub mod embedded;
pub mod entrants;
pub mod files;
pub mod interrupt;
pub mod kinds;
pub mod listing;
mod local;
pub mod program;
pub mod ratings;
pub mod replay;
pub mod runtime;
pub mod server;
pub mod signals;
pub mod summary;
pub mod training;
pub mod venue;

use std::fmt::Display;

pub use runtime::block_on;

/// JSON escapes only some of the characters that steer a terminal; this escapes the rest.
pub fn show_json(json: &impl Display) {
    crate::terminal::show(&crate::text::clean_json(&format!("{json:#}\n")));
}
