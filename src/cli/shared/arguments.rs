//! Flags that several subcommands take.

use std::{num::NonZeroUsize, thread, time::Duration};

use futures_util::future::LocalBoxFuture;

use crate::{client::Client, text::quoted, wire::pb};

/// Gives the deck that a flag such as `--deck` names.
pub type FindDeck = for<'a> fn(&'a Client, &'a str) -> LocalBoxFuture<'a, anyhow::Result<pb::DeckChoice>>;

#[derive(clap::Args)]
pub struct OptionArgs {
    /// Set one of the game's options; repeat it for others
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option: Vec<(String, i32)>,
}

impl OptionArgs {
    /// As a map by name, in which the last value of a name counts. The game checks them.
    pub fn values<Map: FromIterator<(String, i32)>>(&self) -> Map {
        self.option.iter().cloned().collect()
    }
}

fn option(text: &str) -> Result<(String, i32), String> {
    let (name, value) = (text.split_once('=').filter(|(name, _)| !name.trim().is_empty()))
        .ok_or("give a name and a whole number, as in rounds=3")?;
    let number = value.trim().parse().map_err(|error| format!("{} is not a whole number: {error}", quoted(value)))?;
    Ok((name.trim().to_owned(), number))
}

/// Reads a flag's number of seconds, such as 0.5.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0.001 to 86400")
}

/// As [`seconds`], where 0 is allowed.
pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| format!("{} is not a number of seconds", quoted(text)))
}

/// Reads `SECONDS[+RESERVE]`.
pub fn parse_clock(text: &str) -> Result<pb::Clock, String> {
    let (per_decision, reserve) = text.split_once('+').unwrap_or((text, "0"));
    let part = |text| parse_seconds(text).map(|time| time.try_into().ok());
    Ok(pb::Clock { per_decision: part(per_decision)?, reserve: part(reserve)? })
}

/// What `--threads` asks for: by default one for each core.
pub fn threads(chosen: Option<u16>) -> NonZeroUsize {
    let chosen = chosen.and_then(|threads| NonZeroUsize::new(threads.into()));
    chosen.or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
}

/// Reads a player's name, with or without `@`.
pub fn player_name(text: &str) -> Result<String, &'static str> {
    let name = text.trim().trim_start_matches('@');
    if name.is_empty() { Err("give a player's name") } else { Ok(name.to_owned()) }
}
