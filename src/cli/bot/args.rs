//! The flags of `bot run`.

use std::time::Duration;

use crate::{
    cli::shared::{
        arguments::{parse_clock, player_name, seconds},
        server::ServerArgs,
    },
    client::ServeOptions,
    wire::pb,
};

#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("bot").args(["built_in", "command"]).required(true),
    mut_arg("player", |player| player.hide(true))
)]
pub struct Args {
    /// The bot's name, which is registered on first use; others challenge it as @NAME
    #[arg(long, value_parser = player_name)]
    pub(super) name: String,
    /// Play as this built-in bot, such as greedy or search:sims=1000
    #[arg(long, value_name = "BOT")]
    pub(super) built_in: Option<String>,
    /// The games that it plays, with commas [default: all; for a built-in bot, all that have it]
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    pub(super) game: Vec<String>,
    /// Its duel deck: a starter deck, one of its stored decks, or a deck file [default: a starter deck]
    #[arg(long)]
    pub(super) deck: Option<String>,
    /// The games that it plays at once
    #[arg(long, value_name = "N", default_value_t = ServeOptions::AT_ONCE)]
    at_once: u32,
    /// Take only rated games
    #[arg(long, conflicts_with = "unrated")]
    rated: bool,
    /// Take only unrated games
    #[arg(long, conflicts_with = "seek")]
    unrated: bool,
    /// Take no clock that gives less than this
    #[arg(long, value_name = "SECONDS[+RESERVE]", value_parser = parse_clock)]
    shortest_clock: Option<pb::Clock>,
    /// Take only games with a clock that gives no more than this
    #[arg(long, value_name = "SECONDS[+RESERVE]", value_parser = parse_clock)]
    longest_clock: Option<pb::Clock>,
    /// Take challenges only from these players, with commas
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = player_name)]
    only_from: Vec<String>,
    /// A line for those who look for an opponent
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    description: String,
    /// Wait in the lobby for a rated game while it has none to play
    #[arg(long)]
    seek: bool,
    /// Enter the tournament with this code or link
    #[arg(long, value_name = "CODE")]
    tournament: Option<String>,
    /// The seconds that the program has for a decision, its start-up included
    #[arg(long, value_name = "S", default_value = "30", value_parser = seconds, conflicts_with = "built_in")]
    pub(super) timeout: Duration,
    /// The program and its arguments; it is given seats as in the arena
    #[arg(last = true)]
    pub(super) command: Vec<String>,
    #[command(flatten, next_help_heading = "Server")]
    pub(super) server: ServerArgs,
}

impl Args {
    /// All but the deck, which takes a server to find.
    pub(super) fn options(&self) -> ServeOptions {
        let mut options = ServeOptions::default()
            .games(&self.game)
            .at_once(self.at_once)
            .description(&self.description)
            .seek(self.seek);
        if self.rated || self.unrated {
            options = options.rated(self.rated);
        }
        if let Some(clock) = self.shortest_clock {
            options = options.shortest_clock(clock);
        }
        if let Some(clock) = self.longest_clock {
            options = options.longest_clock(clock);
        }
        if let Some(code) = &self.tournament {
            options = options.tournament(code);
        }
        if !self.only_from.is_empty() {
            let names: Vec<_> = self.only_from.iter().map(|name| name.to_lowercase()).collect();
            options = options.accept(move |challenge| match names.contains(&challenge.challenger.to_lowercase()) {
                true => Ok(()),
                false => Err("This bot plays only with players whom its owner has named.".to_owned()),
            });
        }
        options
    }
}
