//! The command line: one file or folder a subcommand.

mod arena;
mod bench;
mod cards;
pub mod client;
mod db;
mod deck;
mod games;
mod ladder;
pub mod play;
mod replay;
mod serve;
mod train;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::terminal;

/// Hosts card games with hidden information over gRPC.
#[derive(Parser)]
#[command(name = "cardhall", version)]
enum Command {
    /// Run the server
    Serve(Box<serve::Args>),
    /// Play a game in the terminal
    Play(play::Args),
    /// Import, list, show, check, export and delete decks
    Deck(deck::Args),
    /// Check card files and search the cards
    Cards(cards::Args),
    /// List your games, or those open to spectators
    Games(games::Args),
    /// Follow a game in sentences
    Watch(watch::Args),
    /// Export and verify replays
    Replay(replay::Args),
    /// Show the ratings
    Ladder(ladder::Args),
    /// Measure bots or decks against each other
    Arena(arena::Args),
    /// Train a bot's weights
    Train(train::Args),
    /// Measure the speed of the rules or of the server
    Bench(bench::Args),
    /// Back up, check, prune and copy a database
    Db(db::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let done = match Command::parse() {
        Command::Serve(args) => serve::run(*args),
        Command::Play(args) => play::run(args),
        Command::Deck(args) => deck::run(args),
        Command::Cards(args) => cards::run(args),
        Command::Games(args) => games::run(args),
        Command::Watch(args) => watch::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Ladder(args) => ladder::run(args),
        Command::Arena(args) => arena::run(args),
        Command::Train(args) => train::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Db(args) => db::run(args),
        Command::Completions { shell } => {
            clap_complete::generate(shell, &mut Command::command(), "cardhall", &mut std::io::stdout());
            Ok(())
        }
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Runs a subcommand's asynchronous part on this thread.
fn block_on<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(work)
}
