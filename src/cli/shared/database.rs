//! Opening the database that a command names.

use std::{io, sync::Arc};

use anyhow::Context;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

use crate::store::{Access, Location, Store};

pub const DEFAULT_DATABASE: &str = "cardhall.db";
/// How many rows a command reads at a time when it goes through a whole table.
pub const ROWS_AT_ONCE: i64 = 500;

pub async fn open(location: &Location, access: Access) -> anyhow::Result<Arc<Store>> {
    Store::open(location, access).await.with_context(|| format!("cannot use the database {location}"))
}

/// For a command that opens the database without serving it.
pub fn show_database_warnings() {
    let lines = fmt::layer().with_writer(io::stderr).with_target(false).without_time().with_ansi(false);
    let filter = Targets::new().with_target("cardhall::store", tracing::Level::WARN);
    tracing::subscriber::set_global_default(tracing_subscriber::registry().with(lines).with(filter)).ok();
}
