//! The arena's own server.

use std::{fs, path::PathBuf, time::Duration};

use anyhow::Context;
use futures_util::FutureExt;
use tempfile::TempDir;
use tokio::runtime::Runtime;
use tokio_util::sync::CancellationToken;
use tonic::transport::{Channel, Endpoint};

use crate::{
    api::Hosted,
    cli::shared::{
        embedded::{Embedded, OnFoul},
        replay::export,
        signals::stop_signal,
    },
    client::Client,
    wire::pb::game_service_client::GameServiceClient,
};

/// The server, and the terms on which programs play there.
pub struct Venue {
    pub server: Embedded,
    pub address: String,
    channel: Channel,
    pub timeout: Duration,
    replays: PathBuf,
    /// Ctrl-C does not reach the programs, so the run winds up by itself, and takes them and its database with it.
    pub interrupt: CancellationToken,
    pub runtime: Runtime,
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
