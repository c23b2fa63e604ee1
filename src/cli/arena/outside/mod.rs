//! Games with outside bots, played over gRPC on a server within this process.
//!
//! The arena holds every seat's token. It hands some to programs, and plays the built-in bots' seats itself, so
//! those bots have no cap, may read files, and choose as they would without a server.

mod game;
mod program;

use std::{collections::HashMap, fs, path::PathBuf, time::Duration};

use anyhow::Context;
use futures_util::{FutureExt, future::join_all};
use tempfile::TempDir;
use tokio::runtime::Runtime;
use tokio_util::sync::CancellationToken;
use tonic::transport::{Channel, Endpoint};

use self::{game::LiveGame, program::Program};
use super::entrants::{Entrants, Player};
use crate::{
    api::Hosted,
    arena::{Fixture, Played, Runner, Terms},
    cli::shared::{
        embedded::{Embedded, OnFoul},
        replay::export,
        signals::stop_signal,
    },
    client::Client,
    engine::Rng,
    wire::{AnyBot, pb::game_service_client::GameServiceClient},
};

/// How long a program may take to end after its last game, such as to save what it has learnt.
const TIME_TO_END: Duration = Duration::from_secs(5);

/// The server, and the terms on which programs play there.
pub struct Venue {
    server: Embedded,
    address: String,
    channel: Channel,
    timeout: Duration,
    replays: PathBuf,
    /// Ctrl-C does not reach the programs, so the run winds up by itself, and takes them and its database with it.
    interrupt: CancellationToken,
    runtime: Runtime,
    _database_folder: TempDir,
}

impl Venue {
    pub fn open(hosted: &Hosted, timeout: Duration, replays: PathBuf) -> anyhow::Result<Self> {
        let runtime = Runtime::new()?;
        let folder = tempfile::Builder::new().prefix("cardhall-arena-").tempdir()?;
        let server = runtime.block_on(Embedded::start(&folder.path().join("arena.db"), hosted, OnFoul::Resign))?;
        let (interrupt, signal) = (CancellationToken::new(), runtime.block_on(async { stop_signal() })?);
        let cancel = interrupt.clone();
        runtime.spawn(signal.map(move |()| cancel.cancel()));
        let address = server.address().to_string();
        let channel = runtime.block_on(Endpoint::from_shared(format!("http://{address}"))?.connect())?;
        Ok(Self { server, address, channel, timeout, replays, interrupt, _database_folder: folder, runtime })
    }

    fn games(&self) -> GameServiceClient<Channel> {
        GameServiceClient::new(self.channel.clone()).max_decoding_message_size(usize::MAX)
    }

    /// Writes a finished game to a file of its own.
    async fn save_replay(&self, game_id: &str, token: &str) -> anyhow::Result<PathBuf> {
        let text = export(&Client::new(&self.address)?.seat(game_id, token), None).await?;
        let path = self.replays.join(format!("{game_id}.json"));
        fs::create_dir_all(&self.replays)
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write the replay {}", path.display()))?;
        Ok(path)
    }
}

/// Plays one thread's games, with its own processes.
pub struct OverGrpc<'a> {
    venue: &'a Venue,
    entrants: &'a Entrants,
    terms: &'a Terms,
    /// By entrant, and by which of its seats in one game: a process plays one seat at a time.
    programs: HashMap<(usize, usize), Program<'a>>,
}

impl<'a> OverGrpc<'a> {
    pub fn new(venue: &'a Venue, entrants: &'a Entrants, terms: &'a Terms) -> Self {
        Self { venue, entrants, terms, programs: HashMap::new() }
    }
}

impl Runner for OverGrpc<'_> {
    fn play(&mut self, fixture: &Fixture<'_>) -> anyhow::Result<Played> {
        let key = |seat: usize| {
            let entrant = fixture.seating[seat];
            (entrant, fixture.seating[..seat].iter().filter(|&&earlier| earlier == entrant).count())
        };
        let occupant = |(seat, &entrant): (usize, &usize)| match &self.entrants.players[entrant] {
            Player::BuiltIn(bot) => Occupant::BuiltIn(&**bot, fixture.bot_rng(seat)),
            Player::Program(command) => Occupant::Program(Box::new(
                self.programs.remove(&key(seat)).unwrap_or_else(|| Program::new(command, &self.venue.address)),
            )),
        };
        let mut occupants: Vec<_> = fixture.seating.iter().enumerate().map(occupant).collect();
        let game = async {
            let game = LiveGame::create(self.venue, self.terms, fixture).await?;
            game.play(fixture, &mut occupants).await
        };
        let played = self.venue.runtime.block_on(self.venue.interrupt.run_until_cancelled(game));
        for (seat, occupant) in occupants.into_iter().enumerate() {
            if let Occupant::Program(program) = occupant {
                self.programs.insert(key(seat), *program);
            }
        }
        played.context("the run was interrupted")?
    }
}

impl Drop for OverGrpc<'_> {
    fn drop(&mut self) {
        let time = if self.venue.interrupt.is_cancelled() { Duration::ZERO } else { TIME_TO_END };
        let dismissals = self.programs.drain().map(|(_, program)| program.dismiss(time));
        self.venue.runtime.block_on(join_all(dismissals));
    }
}

enum Occupant<'a> {
    BuiltIn(&'a dyn AnyBot, Rng),
    Program(Box<Program<'a>>),
}
