//! What `play` is told, by the command line and by the program.

use std::time::Duration;

use futures_util::future::LocalBoxFuture;

use crate::{
    cli::shared::{arguments::OptionArgs, venue::VenueArgs},
    client::Client,
    terminal::{Screens, words::LanguageArgs},
    wire::pb,
};

/// What `play` needs to be told, since it knows no game.
pub struct Settings {
    /// The game that is played when none is named.
    pub default_game: &'static str,
    /// Gives the deck that `--deck` or `--against-deck` names.
    pub find_deck: for<'a> fn(&'a Client, &'a str) -> LocalBoxFuture<'a, anyhow::Result<pb::DeckChoice>>,
    /// The games' own tables, which `watch` draws too.
    pub screens: Box<Screens>,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("existing").args(["join", "resume"]).conflicts_with_all(
    ["against", "against_deck", "players", "invite", "seek", "clock", "spectators", "open_replay", "seed", "option"]
))]
pub struct Args {
    /// Any game that the server hosts [default: this program's main game]
    #[arg(conflicts_with = "join")]
    pub(super) kind: Option<String>,
    /// easy, normal, hard or any built-in bot; repeat it to seat different ones [default: normal, or else random]
    #[arg(long, value_name = "BOT")]
    pub(super) against: Vec<String>,
    /// Your seat, counted from 0 [default: 0]
    #[arg(long, value_name = "N", conflicts_with_all = ["join", "seek"])]
    pub(super) seat: Option<u32>,
    /// Your duel deck: a starter deck, one of your stored decks, or a deck file
    #[arg(long, conflicts_with = "resume")]
    pub(super) deck: Option<String>,
    /// The bot's duel deck
    #[arg(long, value_name = "DECK", conflicts_with = "seek")]
    pub(super) against_deck: Option<String>,
    /// The number of seats, where the game has a choice
    #[arg(long, value_name = "N")]
    pub(super) players: Option<u32>,
    #[command(flatten)]
    pub(super) options: OptionArgs,
    /// Keep a seat for a friend, and print the command that they run; repeat it for more friends
    #[arg(long, action = clap::ArgAction::Count)]
    pub(super) invite: u8,
    /// Take the seat that a friend has kept for you
    #[arg(long, value_name = "INVITE", allow_hyphen_values = true)]
    pub(super) join: Option<String>,
    /// Go on with a game [default: your newest unfinished one]
    #[arg(long, value_name = "GAME")]
    pub(super) resume: Option<Option<String>>,
    /// Wait in the lobby for a rated game; with --against, that bot fills the table after 10 seconds
    #[arg(long, conflicts_with_all = ["invite", "seed", "spectators", "open_replay"])]
    pub(super) seek: bool,
    /// Seconds for each decision, and a reserve for the whole game, as in 30+300
    #[arg(long, value_name = "SECONDS[+RESERVE]", value_parser = parse_clock)]
    pub(super) clock: Option<pb::Clock>,
    /// Let anyone watch the public side of the game
    #[arg(long)]
    pub(super) spectators: bool,
    /// Let the finished game's replay show every hidden card, so that it can be verified
    #[arg(long)]
    pub(super) open_replay: bool,
    /// Make the deals and the bots repeatable
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// The pause after each play [default: 0.7 on a terminal, 0 through a pipe]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub(super) pace: Option<Duration>,
    #[command(flatten)]
    pub(super) language: LanguageArgs,
    #[command(flatten, next_help_heading = "Server")]
    pub(super) venue: VenueArgs,
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| format!("{} is not a number of seconds", crate::text::quoted(text)))
}

fn parse_clock(text: &str) -> Result<pb::Clock, String> {
    let (per_decision, reserve) = text.split_once('+').unwrap_or((text, "0"));
    let part = |text| parse_seconds(text).map(|time| time.try_into().ok());
    Ok(pb::Clock { per_decision: part(per_decision)?, reserve: part(reserve)? })
}
