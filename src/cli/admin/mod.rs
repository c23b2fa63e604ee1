//! `cardhall admin`.

mod report;

use std::time::Duration;

use anyhow::ensure;
use report::Report;

use super::shared::{
    arguments::parse_seconds,
    block_on,
    database::{DEFAULT_DATABASE, open, show_database_warnings},
};
use crate::{
    api::Hosted,
    community::{self, Operator},
    hall::GameId,
    store::{Access, Location, Store},
    text::quoted,
};

#[derive(clap::Args)]
#[command(after_help = "A PLAYER is a name, with or without @, or an id. Every command is safe while serving.")]
pub struct Args {
    /// A SQLite file or a postgres:// URL
    #[arg(long, env = "CARDHALL_DB", value_name = "PATH", default_value = DEFAULT_DATABASE)]
    #[arg(global = true, hide_env_values = true)]
    db: Location,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
    /// How long to wait for a server to do its part
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_seconds, global = true)]
    wait: Duration,
    /// Characters in a new name
    #[arg(long, env = "CARDHALL_MAX_PLAYER_NAME", value_name = "N", global = true)]
    #[arg(default_value_t = community::Options::default().longest_name)]
    max_player_name: usize,
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// List the players, or find some
    #[command(visible_alias = "find")]
    Players {
        /// Part of a name, a name that looks like it, or an id
        text: Option<String>,
        /// Only those who are banned
        #[arg(long)]
        banned: bool,
        /// The most players to list
        #[arg(long, value_name = "N", default_value_t = 1000)]
        limit: u32,
    },
    /// Give a player another name, in their stored games too
    Rename { player: String, name: String },
    /// Replace a player's key, and print the new one
    ResetKey { player: String },
    /// Refuse a player's key, end their streams, forfeit their games, and take them off the ladder
    Ban {
        player: String,
        /// A note for the log of acts
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// Let a banned player back
    Unban { player: String },
    /// Erase a player's name, key, decks, blocks and addresses for good, and forfeit their games
    Remove { player: String },
    /// Take a player's rated games off the ladder for good, and give opponents back what they won or lost
    Void { player: String },
    /// End a game with no winner
    End { game: String },
    /// List what has been done, newest first
    Log {
        /// Only what was done to this player
        player: Option<String>,
        /// The most acts to list
        #[arg(long, value_name = "N", default_value_t = 50)]
        limit: u32,
    },
}

pub fn run(args: Args, hosted: &Hosted) -> anyhow::Result<()> {
    show_database_warnings();
    block_on(async {
        let store = open(&args.db, Access::Visit).await?;
        let work = async {
            let operator = Operator::open(store.clone(), hosted.registry, args.max_player_name, args.wait).await?;
            work(&operator, &store, args.task).await
        };
        let done = work.await.map(|report| report.show(args.json));
        store.close().await;
        done
    })
}

async fn work(operator: &Operator, store: &Store, task: Task) -> anyhow::Result<Report> {
    let any = async |who: &str| anyhow::Ok(operator.account(who).await?.player.id);
    let present = async |who: &str| {
        let account = operator.account(who).await?;
        ensure!(!account.removed, "the player {} has been removed", quoted(who));
        Ok(account.player.id)
    };
    let (id, is_done, what) = match task {
        Task::Players { text, banned, limit } => {
            let found = operator.find(&text.unwrap_or_default(), banned, i64::from(limit) + 1).await?;
            return Ok(Report::of_players(found, limit as usize));
        }
        Task::Log { player, limit } => {
            let id = if let Some(player) = player { any(&player).await? } else { String::new() };
            return Ok(Report::of_log(&store.latest_acts(&id, limit.into()).await?));
        }
        Task::End { game } => {
            let game = GameId::parse(&game)?;
            return Ok(Report::of_end(game, operator.end(game).await?));
        }
        Task::ResetKey { player } => {
            let id = present(&player).await?;
            let (key, is_done) = operator.reset_key(&id).await?;
            return Ok(Report::of_key(&operator.account_of(&id).await?, &key, is_done));
        }
        Task::Void { player } => {
            let id = any(&player).await?;
            let games = operator.void(&id).await?;
            return Ok(Report::of_void(&operator.account_of(&id).await?, games));
        }
        Task::Rename { player, name } => {
            let id = present(&player).await?;
            (id.clone(), operator.rename(&id, &name).await?, "is the new name")
        }
        Task::Ban { player, reason } => {
            let id = present(&player).await?;
            (id.clone(), operator.ban(&id, &reason.unwrap_or_default()).await?, "is banned")
        }
        Task::Unban { player } => {
            let id = present(&player).await?;
            (id.clone(), operator.unban(&id).await?, "is not banned")
        }
        Task::Remove { player } => {
            let id = any(&player).await?;
            (id.clone(), operator.remove(&id).await?, "now stands for this player")
        }
    };
    Ok(Report::of_act(&operator.account_of(&id).await?, what, is_done))
}
