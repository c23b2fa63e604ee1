//! The arena's own server.

use std::{collections::HashSet, fs, path::PathBuf, time::Duration};

use anyhow::Context;
use parking_lot::Mutex;
use tempfile::TempDir;
use tokio::runtime::Runtime;
use tonic::transport::{Channel, Endpoint};

use crate::{
    api::Hosted,
    cli::shared::{
        embedded::{Embedded, OnFoul},
        replay::export,
    },
    client::Client,
    wire::pb::game_service_client::GameServiceClient,
};

#[derive(Clone, Copy)]
pub struct Timeouts {
    pub decision: Duration,
    /// For a process's first decision.
    pub startup: Duration,
}

/// The server, and the terms on which programs play there.
pub struct Venue {
    pub server: Embedded,
    pub address: String,
    channel: Channel,
    pub timeouts: Timeouts,
    replays: PathBuf,
    /// The entrants whose programs have made a move.
    proven: Mutex<HashSet<usize>>,
    pub runtime: Runtime,
    _database_folder: TempDir,
}

impl Venue {
    pub fn open(hosted: &Hosted, timeouts: Timeouts, replays: PathBuf) -> anyhow::Result<Self> {
        let runtime = Runtime::new()?;
        let folder = tempfile::Builder::new().prefix("cardhall-arena-").tempdir()?;
        let server = runtime.block_on(Embedded::start(&folder.path().join("arena.db"), hosted, OnFoul::Resign))?;
        let address = server.address().to_string();
        let channel = runtime.block_on(Endpoint::from_shared(format!("http://{address}"))?.connect())?;
        Ok(Self {
            server,
            address,
            channel,
            timeouts,
            replays,
            proven: Mutex::default(),
            _database_folder: folder,
            runtime,
        })
    }

    pub fn note_move(&self, entrant: usize) {
        self.proven.lock().insert(entrant);
    }

    pub fn has_moved(&self, entrant: usize) -> bool {
        self.proven.lock().contains(&entrant)
    }

    pub fn games(&self) -> GameServiceClient<Channel> {
        GameServiceClient::new(self.channel.clone()).max_decoding_message_size(usize::MAX)
    }

    /// Writes a finished game to a file of its own.
    pub async fn save_replay(&self, game_id: &str, token: &str) -> anyhow::Result<PathBuf> {
        let text = export(&Client::new(&self.address)?.seat(game_id, token), None).await?;
        let path = self.replays.join(format!("{game_id}.json"));
        fs::create_dir_all(&self.replays)
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write the replay {}", path.display()))?;
        Ok(path)
    }
}
