//! The options that fill the limits of the hall and of the community.

use std::time::Duration;

use crate::{bots::model::ModelLimits, community, hall};

#[derive(clap::Args)]
#[group(id = "hall-limits")]
#[command(next_help_heading = "Limits")]
pub struct HallLimits {
    /// Characters in a player's name
    #[arg(long, env = "CARDHALL_MAX_PLAYER_NAME", value_name = "N", default_value_t = community::Options::default().longest_name)]
    max_player_name: usize,
    /// Open challenges that a player has sent
    #[arg(long, env = "CARDHALL_MAX_CHALLENGES_PER_PLAYER", value_name = "N")]
    #[arg(default_value_t = community::Options::default().challenges_per_player)]
    max_challenges_per_player: u32,
    /// Open challenges that an address has sent
    #[arg(long, env = "CARDHALL_MAX_CHALLENGES_PER_ADDRESS", value_name = "N")]
    #[arg(default_value_t = community::Options::default().challenges_per_address)]
    max_challenges_per_address: u32,
    /// Unfinished tournaments that a player, or an address, has created
    #[arg(long, env = "CARDHALL_MAX_TOURNAMENTS", value_name = "N")]
    #[arg(default_value_t = community::Options::default().tournaments_per_caller)]
    max_tournaments: u32,
    /// Unfinished games and open seeks of a player
    #[arg(long, env = "CARDHALL_MAX_GAMES_PER_PLAYER", value_name = "N", default_value_t = usual().games_per_player)]
    max_games_per_player: u32,
    /// Open seeks of an address, and unfinished games that it has created in the last day
    #[arg(long, env = "CARDHALL_MAX_GAMES_PER_ADDRESS", value_name = "N", default_value_t = usual().games_per_address)]
    max_games_per_address: u32,
    /// Simulations a decision that a request may ask of a built-in bot
    #[arg(long, env = "CARDHALL_MAX_BOT_SIMS", value_name = "N", default_value_t = usual().bot_simulations)]
    max_bot_sims: u32,
    /// Uploaded models in all
    #[arg(long, env = "CARDHALL_MAX_MODELS", value_name = "N", default_value_t = community::Options::default().models)]
    max_models: u32,
    /// Uploaded models from one address
    #[arg(long, env = "CARDHALL_MAX_MODELS_PER_ADDRESS", value_name = "N")]
    #[arg(default_value_t = community::Options::default().models_per_address)]
    max_models_per_address: u32,
    /// The size of an uploaded model
    #[arg(long, env = "CARDHALL_MAX_MODEL_BYTES", value_name = "N", default_value_t = ModelLimits::USUAL.file_bytes)]
    max_model_bytes: usize,
    /// The numbers that an uploaded model makes in one decision
    #[arg(long, env = "CARDHALL_MAX_MODEL_VALUES", value_name = "N", default_value_t = ModelLimits::USUAL.values)]
    max_model_values: u64,
    /// The multiplications and other steps that an uploaded model takes for one decision
    #[arg(long, env = "CARDHALL_MAX_MODEL_WORK", value_name = "N", default_value_t = ModelLimits::USUAL.work)]
    max_model_work: u64,
    /// Threads on which built-in bots think [default: one less than the cores]
    #[arg(long, env = "CARDHALL_BOT_THREADS", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    bot_threads: Option<u16>,
    /// Idle games kept in memory; the others are read again when they are needed
    #[arg(long, env = "CARDHALL_CACHED_GAMES", value_name = "N", default_value_t = usual().cached_games)]
    cached_games: usize,
    /// How long a seat may keep a rated game, or an online bot, waiting before it forfeits, such as 30s, 10m or 2days
    #[arg(long, env = "CARDHALL_RATED_PATIENCE", value_name = "DURATION", value_parser = patience)]
    #[arg(default_value_t = usual().rated_patience.into())]
    rated_patience: humantime::Duration,
}

fn usual() -> hall::Limits {
    hall::Limits::default()
}

fn patience(text: &str) -> Result<humantime::Duration, String> {
    let time = humantime::parse_duration(text).map_err(|error| error.to_string())?;
    let allowed = Duration::from_millis(1)..=Duration::from_hours(365 * 24);
    allowed.contains(&time).then_some(time.into()).ok_or_else(|| "it must be from 1ms to 365days".to_owned())
}

impl HallLimits {
    pub fn of_community(&self, registration_secret: Option<String>) -> community::Options {
        community::Options {
            longest_name: self.max_player_name,
            registration_secret,
            challenges_per_player: self.max_challenges_per_player,
            challenges_per_address: self.max_challenges_per_address,
            tournaments_per_caller: self.max_tournaments,
            models: self.max_models,
            models_per_address: self.max_models_per_address,
        }
    }

    /// A stored model is read under the limits for a file of one's own, so these go no higher.
    pub fn of_models(&self) -> ModelLimits {
        let ModelLimits { file_bytes, values, .. } = ModelLimits::OWN;
        ModelLimits {
            file_bytes: self.max_model_bytes.min(file_bytes),
            values: self.max_model_values.min(values),
            work: self.max_model_work,
        }
    }

    pub fn of_hall(&self) -> hall::Limits {
        hall::Limits {
            games_per_player: self.max_games_per_player,
            games_per_address: self.max_games_per_address,
            bot_simulations: self.max_bot_sims,
            bot_threads: self.bot_threads,
            cached_games: self.cached_games,
            rated_patience: self.rated_patience.into(),
        }
    }
}
