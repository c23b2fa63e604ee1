//! A game's events, once each and in order, across any number of breaks.

use std::time::Duration;

use tokio::{sync::mpsc, task::JoinSet};

use super::{Error, RETRY_PAUSE, Seat, error::is_broken_stream};
use crate::wire::pb::{self, game_service_client::GameServiceClient};

/// Three missed heartbeats.
const SILENCE: Duration = Duration::from_secs(45);

/// Some events, and the game just after them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Update {
    /// What happened since the last update.
    pub events: Vec<pb::Event>,
    /// The game just after those events.
    pub view: pb::View,
    /// Set if the database has lost steps that were told. Forget the earlier updates: the game is told again from
    /// its set-up, and is stored up to this version.
    pub starts_over: Option<u32>,
}

/// A game that is followed in the background, until this is dropped. [`Seat::watch`] makes one.
#[derive(Debug)]
#[must_use]
pub struct Watch {
    updates: mpsc::Receiver<Result<Update, Error>>,
    _relay: JoinSet<()>,
}

impl Watch {
    pub(super) fn start(seat: Seat, after_version: Option<u32>) -> Self {
        let (sender, updates) = mpsc::channel(16);
        let request = pb::WatchGameRequest {
            game_id: seat.game_id().to_owned(),
            token: seat.token().to_owned(),
            after_version,
            after_stamp: None,
            with_stamps: true,
        };
        let mut relay = JoinSet::new();
        relay.spawn(Relay { seat, request, starts_over: None, sender }.run());
        Self { updates, _relay: relay }
    }

    /// The next update, or `None` after the game's result or an error. A wait that is cancelled loses nothing.
    pub async fn recv(&mut self) -> Option<Result<Update, Error>> {
        self.updates.recv().await
    }

    /// Whether every update that has arrived has been taken.
    pub fn is_empty(&self) -> bool {
        self.updates.is_empty()
    }
}

struct Relay {
    seat: Seat,
    /// Asks for what has not been relayed yet.
    request: pb::WatchGameRequest,
    starts_over: Option<u32>,
    sender: mpsc::Sender<Result<Update, Error>>,
}

impl Relay {
    async fn run(mut self) {
        if let Err(error) = self.relay_to_the_end().await {
            self.sender.send(Err(error)).await.ok();
        }
    }

    async fn relay_to_the_end(&mut self) -> Result<(), Error> {
        loop {
            match self.relay_one_stream().await {
                Ok(true) => return Ok(()),
                Ok(false) => tokio::time::sleep(RETRY_PAUSE).await,
                Err(error) if error.is_history_lost() => {
                    (self.request.after_version, self.request.after_stamp) = (None, None);
                    self.starts_over = Some(self.seat.view().await?.version);
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Whether there is nothing more to relay.
    async fn relay_one_stream(&mut self) -> Result<bool, Error> {
        let client = self.seat.client();
        let watch = |link| async { GameServiceClient::new(link).watch_game(self.request.clone()).await };
        let mut stream = client.call(watch).await?;
        loop {
            match tokio::time::timeout(SILENCE, stream.message()).await {
                Ok(Ok(Some(pb::WatchGameResponse { events, view: Some(view), stamp }))) => {
                    (self.request.after_version, self.request.after_stamp) = (Some(view.version), stamp);
                    let is_over = view.result.is_some();
                    let update = Update { events, view, starts_over: self.starts_over.take() };
                    if self.sender.send(Ok(update)).await.is_err() || is_over {
                        return Ok(true);
                    }
                }
                Ok(Ok(Some(_heartbeat))) => {}
                Ok(Err(status)) if !is_broken_stream(&status) => return Err(client.error(&status)),
                // The game may have been over before the version that was asked for.
                Ok(Ok(None)) => {
                    let view = self.seat.view().await?;
                    return Ok(view.result.is_some() && self.request.after_version >= Some(view.version));
                }
                Ok(Err(_)) | Err(_) => return Ok(false),
            }
        }
    }
}
