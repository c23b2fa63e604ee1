//! Puts the games and the rest together. It is the only file outside `games/` that names a game.

use std::sync::Arc;

#[cfg(feature = "server")]
pub use command_line::run;

use crate::{
    games::{
        algolike, birdhead,
        duel::{self, cards::CardList},
    },
    wire::{Definition, Json, Kind, Registry},
};

/// The whole product, with games of your own beside the three that are built in.
///
/// ```no_run
/// # use cardhall::game::{Definition, Game};
/// # fn main_of<MyGame: Game<View = u8, Action = u8, Event = u8>>() -> std::process::ExitCode {
/// cardhall::App::new().game(Definition::<MyGame>::new()).run()
/// # }
/// ```
#[derive(Default)]
#[must_use]
pub struct App {
    added: Vec<Kind>,
}

impl App {
    /// With the built-in games alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game. The first one added is the one that `play` takes when none is named.
    ///
    /// To change a game's rules, raise its [`RULES_VERSION`](crate::game::Game::RULES_VERSION) and add the old rules
    /// too, under the same name. New games get the newest rules, and a stored game those that it began with.
    pub fn game<G: crate::game::Game<View: Json, Action: Json, Event: Json>>(mut self, game: Definition<G>) -> Self {
        self.added.push(game.into_kind());
        self
    }

    fn with_cards(self, cards: &Arc<CardList>) -> anyhow::Result<&'static Registry> {
        let kinds = [duel::kind(cards), algolike::kind(), birdhead::kind()].into_iter().chain(self.added);
        Registry::new(kinds.collect()).map_err(anyhow::Error::msg)
    }

    #[cfg(any(test, feature = "python"))]
    pub(crate) fn into_registry(self, card_files: &[std::path::PathBuf]) -> anyhow::Result<&'static Registry> {
        self.with_cards(&CardList::with_files(card_files)?)
    }
}

#[cfg(test)]
pub fn built_in_games() -> &'static Registry {
    App::new().into_registry(&[]).unwrap()
}

#[cfg(feature = "server")]
mod command_line {
    use std::{ffi::OsString, process::ExitCode, sync::Arc};

    use clap::{CommandFactory, Parser};

    use crate::{
        App,
        api::Hosted,
        cli,
        games::{
            algolike, birdhead,
            duel::{self, server::DuelServices},
        },
        terminal::OpenScreen,
        wire::pb::GameKind,
    };

    /// Hosts card games with hidden information over gRPC.
    #[derive(Parser)]
    #[command(name = "cardhall", version)]
    enum Command {
        /// Run the server
        Serve(Box<Both<cli::serve::Args, duel::server::ServeArgs>>),
        /// Play a game in the terminal
        Play(Box<Both<cli::play::Args, duel::server::ArenaArgs>>),
        #[command(flatten)]
        Common(cli::Command),
        /// Measure bots or decks against each other
        Arena(Both<cli::arena::Args, duel::server::ArenaArgs>),
        /// Write a row for each decision of many games, for training
        Dataset(Both<cli::dataset::Args, duel::server::ArenaArgs>),
        /// Export, verify, show and review replays
        Replay(Both<cli::replay::Args, duel::server::ArenaArgs>),
        /// Keep a bot online for others to challenge, or upload one
        #[command(subcommand)]
        Bot(cli::bot::Command<duel::server::ArenaArgs>),
        /// Train a bot for any game that has features
        Train(cli::train::Args),
        #[command(flatten)]
        Duel(duel::commands::Command),
    }

    // A subcommand's options, with those that the duel adds.
    #[derive(clap::Args)]
    struct Both<Common: clap::Args, Duel: clap::Args> {
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        duel: Duel,
    }

    impl App {
        /// Runs the command that the process's arguments name, and gives the process's exit code.
        pub fn run(self) -> ExitCode {
            self.run_with(std::env::args_os())
        }

        /// The same with these arguments, the first of which is the program's name.
        pub fn run_with(self, arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
            cli::finish(self.obey(Command::parse_from(arguments)))
        }

        fn obey(self, command: Command) -> anyhow::Result<()> {
            let play = cli::PlaySettings {
                default_game: self.added.first().map_or("duel", |kind| kind.name),
                find_deck: duel::commands::find_deck,
                screens: Box::new(screen),
                added: cli::play::AddedCards::default(),
            };
            match command {
                Command::Serve(args) => {
                    let Both { common, duel } = *args;
                    cli::serve::run(common, || self.host(duel.load()?))
                }
                Command::Play(args) => {
                    let (files, duel) = (args.duel.cards.clone(), args.duel.load()?);
                    let added = cli::play::AddedCards { files, cards: duel.added_cards() };
                    cli::play::run(&args.common, &cli::PlaySettings { added, ..play }, &self.host(duel)?)
                }
                Command::Arena(args) => cli::arena::run(args.common, &self.host(args.duel.load()?)?),
                Command::Dataset(args) => cli::dataset::run(args.common, self.host(args.duel.load()?)?.registry),
                Command::Replay(args) => cli::replay::run(args.common, &self.host(args.duel.load()?)?),
                Command::Bot(command) => command.run(play.find_deck, |duel| self.host(duel.load()?)),
                Command::Common(command) => command.run(&self.host(DuelServices::default())?, &play, Command::command),
                Command::Train(args) => {
                    let own = [birdhead::train::SARSA, duel::commands::train::LEARNED];
                    cli::train::run(args, self.host(DuelServices::default())?.registry, &own)
                }
                Command::Duel(command) => command.run(&self.host(DuelServices::default())?),
            }
        }

        fn host(self, duel: DuelServices) -> anyhow::Result<Hosted> {
            let name = self.added.first().map_or("cardhall", |kind| kind.name);
            Ok(Hosted { name, registry: self.with_cards(&duel.cards)?, services: vec![Arc::new(duel)] })
        }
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

    /// Runs the command that the process's arguments name, with the built-in games.
    pub fn run() -> ExitCode {
        App::new().run()
    }
}
