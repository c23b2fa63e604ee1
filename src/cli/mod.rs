//! The command line: one file or folder a subcommand.

mod account;
mod admin;
pub mod arena;
mod bench;
mod blocks;
pub mod bot;
mod bots;
pub mod dataset;
mod db;
mod games;
mod ladder;
pub mod play;
pub mod replay;
pub mod serve;
pub mod shared;
mod tournament;
pub mod train;
mod watch;

use std::process::ExitCode;

pub use play::Settings as PlaySettings;

use crate::{api::Hosted, terminal};

/// The subcommands that need nothing of any one game.
#[derive(clap::Subcommand)]
pub enum Command {
    /// List your games, or those open to spectators
    Games(games::Args),
    /// Follow a game in sentences
    Watch(watch::Args),
    /// Show the ratings
    Ladder(ladder::Args),
    /// List the built-in bots and those that are online
    Bots(bots::Args),
    /// Refuse a player's challenges, or take them again
    Blocks(blocks::Args),
    /// Change your name or your bot's, or keep a key that you were given
    Account(account::Args),
    /// Create, enter and follow tournaments
    Tournament(Box<tournament::Args>),
    /// Measure the speed of the rules or of the server
    Bench(bench::Args),
    /// Find, rename and ban players, reset their keys, and end games, in a server's database
    Admin(admin::Args),
    /// Back up, check, prune and copy a database
    Db(db::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    /// `whole` describes the whole command line, with the games' own subcommands.
    pub fn run(
        self,
        hosted: &Hosted,
        play: &PlaySettings,
        whole: impl FnOnce() -> clap::Command,
    ) -> anyhow::Result<()> {
        match self {
            Self::Games(args) => games::run(args, hosted),
            Self::Watch(args) => watch::run(args, &play.screens, hosted),
            Self::Ladder(args) => ladder::run(args, hosted),
            Self::Bots(args) => bots::run(args, hosted),
            Self::Blocks(args) => blocks::run(args),
            Self::Tournament(args) => tournament::run(&args, play.find_deck, &play.screens),
            Self::Bench(args) => bench::run(args, hosted),
            Self::Account(args) => account::run(args),
            Self::Admin(args) => admin::run(args, hosted),
            Self::Db(args) => db::run(args, hosted),
            Self::Completions { shell } => {
                clap_complete::generate(shell, &mut whole(), terminal::program_name(), &mut std::io::stdout());
                Ok(())
            }
        }
    }
}

/// Reports how a subcommand ended.
pub fn finish(done: anyhow::Result<()>) -> ExitCode {
    let Err(error) = done else { return ExitCode::SUCCESS };
    match error.downcast_ref().and_then(shared::server::advice) {
        Some(advice) => eprintln!("error: {error:#}; {advice}"),
        None => eprintln!("error: {error:#}"),
    }
    ExitCode::FAILURE
}
