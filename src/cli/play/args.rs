//! What `play` is told, by the command line and by the program.

use std::time::Duration;

use super::added_cards::AddedCards;
use crate::{
    cli::shared::{
        arguments::{FindDeck, OptionArgs, parse_clock, parse_seconds},
        venue::VenueArgs,
    },
    terminal::{Screens, words::LanguageArgs},
    wire::pb,
};

/// What `play` needs to be told, since it knows no game.
pub struct Settings {
    /// The game that is played when none is named.
    pub default_game: &'static str,
    pub find_deck: FindDeck,
    /// The games' own tables, which `watch` draws too.
    pub screens: Box<Screens>,
    pub added: AddedCards,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("existing").args(["join", "resume"]).conflicts_with_all(
    ["against", "against_deck", "players", "invite", "seek", "clock", "spectators", "open_replay", "seed", "option", "rated"]
))]
pub struct Args {
    /// Any game that the server hosts [default: this program's main game]
    #[arg(conflicts_with = "join")]
    pub(super) kind: Option<String>,
    /// easy, normal, hard, any built-in bot, onnx:model=FILE, or @NAME to challenge a player; several, with commas, take
    /// a seat each [default: normal, or else random]
    #[arg(long, value_name = "BOT", value_delimiter = ',')]
    pub(super) against: Vec<String>,
    /// Make the challenge count on the ladder
    #[arg(long, conflicts_with_all = ["seat", "invite", "seed", "open_replay", "against_deck"])]
    pub(super) rated: bool,
    /// Your seat, counted from 0 [default: 0; drawn in a challenge]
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

impl Args {
    pub(super) fn opponents(&self) -> impl Iterator<Item = &str> + Clone {
        self.against.iter().map(|name| name.trim())
    }

    /// The opponents that are players, each with its `@`.
    pub(super) fn players_named(&self) -> impl Iterator<Item = &str> {
        self.opponents().filter(|name| name.starts_with('@'))
    }
}
