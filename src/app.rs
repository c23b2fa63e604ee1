//! Puts the games and the rest together.

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::{
    cli,
    games::{algolike, birdhead, duel},
    terminal::OpenScreen,
    wire::pb::GameKind,
};

/// Hosts card games with hidden information over gRPC.
#[derive(Parser)]
#[command(name = "cardhall", version)]
enum Command {
    #[command(flatten)]
    Common(cli::Command),
    #[command(flatten)]
    Duel(duel::commands::Command),
}

/// The terminal's own table for that kind of game, if it has one.
fn screen(kind: i32) -> Option<OpenScreen> {
    match GameKind::try_from(kind).ok()? {
        GameKind::Duel => Some(duel::terminal::open),
        GameKind::Algolike => Some(algolike::terminal::open),
        GameKind::Birdhead => Some(birdhead::terminal::open),
        GameKind::Unspecified => None,
    }
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let play =
        cli::PlaySettings { default_game: "duel", find_deck: duel::commands::find_deck, screens: Box::new(screen) };
    cli::finish(match Command::parse() {
        Command::Common(command) => command.run(&play, Command::command),
        Command::Duel(command) => command.run(),
    })
}
