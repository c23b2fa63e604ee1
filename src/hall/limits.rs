use std::{net::IpAddr, time::Duration};

use super::{GameId, Hall, Reason, Result};
use crate::scheduler::Share;
use crate::store::{Player, Receipt};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone, clap::Args)]
#[group(id = "hall-limits")]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Characters in a player's name
    #[arg(long, env = "CARDHALL_MAX_PLAYER_NAME", value_name = "N", default_value_t = 40)]
    pub max_player_name: usize,
    /// Characters in a deck's name
    #[arg(long, env = "CARDHALL_MAX_DECK_NAME", value_name = "N", default_value_t = 100)]
    pub max_deck_name: usize,
    /// Decks that a player may store
    #[arg(long, env = "CARDHALL_MAX_DECKS", value_name = "N", default_value_t = 500)]
    pub max_decks: u32,
    /// Unfinished games and open seeks of a player
    #[arg(long, env = "CARDHALL_MAX_GAMES_PER_PLAYER", value_name = "N", default_value_t = 1000)]
    pub max_games_per_player: u32,
    /// Open seeks of an address, and unfinished games that it has created in the last day
    #[arg(long, env = "CARDHALL_MAX_GAMES_PER_ADDRESS", value_name = "N", default_value_t = 5000)]
    pub max_games_per_address: u32,
    /// Simulations a decision that a request may ask of a built-in bot
    #[arg(long, env = "CARDHALL_MAX_BOT_SIMS", value_name = "N", default_value_t = 100_000)]
    pub max_bot_sims: u32,
    /// Threads on which built-in bots think [default: one less than the cores]
    #[arg(long, env = "CARDHALL_BOT_THREADS", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub bot_threads: Option<u16>,
    /// Idle games kept in memory; the others are read again when they are needed
    #[arg(long, env = "CARDHALL_CACHED_GAMES", value_name = "N", default_value_t = 20_000)]
    pub cached_games: usize,
    /// How long a seat may keep a rated game waiting before it forfeits, such as 30s, 10m or 2days
    #[arg(long, env = "CARDHALL_RATED_PATIENCE", value_name = "DURATION", default_value = "1h", value_parser = patience)]
    pub rated_patience: Duration,
}

fn patience(text: &str) -> std::result::Result<Duration, String> {
    let time = humantime::parse_duration(text).map_err(|error| error.to_string())?;
    let allowed = Duration::from_millis(1)..=365 * DAY;
    allowed.contains(&time).then_some(time).ok_or_else(|| "it must be from 1ms to 365days".to_owned())
}

impl Default for Limits {
    fn default() -> Self {
        defaults()
    }
}

/// Options as they are with no flag and no environment variable.
pub fn defaults<T: clap::Args>() -> T {
    let command = T::augment_args(clap::Command::new("defaults")).mut_args(|option| option.env(None));
    T::from_arg_matches(&command.get_matches_from(["defaults"])).expect("every option has a default")
}

/// Who is calling.
#[derive(Clone, Default)]
pub struct Caller {
    pub player: Option<Player>,
    /// `None` for a caller that is exempt from limits.
    pub address: Option<IpAddr>,
}

impl Caller {
    /// Empty without a key.
    pub fn player_id(&self) -> &str {
        self.player.as_ref().map_or("", |player| &player.id)
    }

    pub fn signed_in(&self) -> Result<&Player> {
        self.player.as_ref().ok_or_else(super::Error::key_needed)
    }

    /// Whose share of the threads its work draws on.
    pub(super) fn share(&self) -> Share {
        Share::new(self.address, self.player_id(), ())
    }

    /// The list that counts this address's games; empty for an exempt caller.
    pub(super) fn address_list(&self) -> String {
        self.address.map(|address| format!("@{address}")).unwrap_or_default()
    }
}

impl Hall {
    /// Held from counting a caller's games until one more is stored, so that calls in parallel cannot slip past a limit.
    pub(super) async fn turn_to_add_game(&self, caller: &Caller) -> Vec<impl Send + use<>> {
        let mut turns = Vec::new();
        for list in [&caller.address_list(), caller.player_id()] {
            if caller.address.is_some() && !list.is_empty() {
                turns.push(self.creations.take(list).await);
            }
        }
        turns
    }

    /// A seek counts as the game that it may become, unless it is an earlier try of the one with this receipt.
    pub(super) async fn check_room_for_game(&self, caller: &Caller, seek: Option<&Receipt>) -> Result<()> {
        let but = seek.map_or(&[][..], |receipt| &receipt.request);
        if caller.address.is_none() {
            return Ok(());
        }
        let Limits { max_games_per_player, max_games_per_address, .. } = self.options.limits;
        if let Some(player) = &caller.player
            && self.store.games_and_seeks(&player.id, 0, but).await? >= max_games_per_player.into()
        {
            return Err(Reason::TooMany.because(format!(
                "a player may have {max_games_per_player} unfinished games and seeks; find the games with ListGames, and finish or resign some"
            )));
        }
        // Only a day's worth, since nobody can end a game whose tokens were thrown away.
        if self.store.games_and_seeks(&caller.address_list(), GameId::aged(DAY).0, but).await?
            >= max_games_per_address.into()
        {
            return Err(Reason::TooMany.because(format!(
                "an address may have {max_games_per_address} unfinished games and seeks from the last day; finish or resign some"
            )));
        }
        Ok(())
    }
}
