//! Puts the games and the rest together.

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::{cli, games::duel};

/// Hosts card games with hidden information over gRPC.
#[derive(Parser)]
#[command(name = "cardhall", version)]
enum Command {
    #[command(flatten)]
    Common(cli::Command),
    #[command(flatten)]
    Duel(duel::commands::Command),
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let play = cli::PlaySettings { default_game: "duel", find_deck: duel::commands::find_deck };
    cli::finish(match Command::parse() {
        Command::Common(command) => command.run(&play, Command::command),
        Command::Duel(command) => command.run(),
    })
}
