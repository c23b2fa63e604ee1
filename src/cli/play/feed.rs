//! A game's events, once each and in order, across any number of breaks.

use std::{sync::Arc, time::Duration};

use tokio::sync::mpsc;

use super::venue::{RETRY, Venue};
use crate::{
    cli::client::{is_history_lost, is_passing},
    wire::pb::{self, game_service_client::GameServiceClient},
};

/// Three missed heartbeats.
const SILENCE: Duration = Duration::from_secs(45);

/// Some events, and the game just after them.
pub struct Update {
    pub events: Vec<pb::Event>,
    pub view: pb::View,
    /// The database has lost steps that were told. The game is told again from its set-up, and now ends at this
    /// version.
    pub starts_over: Option<u32>,
}

/// Follows a game in the background, until its result or an error.
pub fn follow(venue: Arc<Venue>, request: pb::WatchGameRequest) -> mpsc::Receiver<anyhow::Result<Update>> {
    let (sender, receiver) = mpsc::channel(16);
    tokio::spawn(async move {
        if let Err(status) = relay(&venue, request, &sender).await {
            sender.send(Err(venue.explain(&status))).await.ok();
        }
    });
    receiver
}

async fn relay(
    venue: &Venue,
    mut request: pb::WatchGameRequest,
    sender: &mpsc::Sender<anyhow::Result<Update>>,
) -> Result<(), tonic::Status> {
    request.with_stamps = true;
    let mut starts_over = None;
    loop {
        match relay_until_lost(venue, &mut request, starts_over, sender).await {
            Err(status) if is_history_lost(&status) => (request.after_version, request.after_stamp) = (None, None),
            ended => return ended,
        }
        let look = pb::GetViewRequest { game_id: request.game_id.clone(), token: request.token.clone(), wait: false };
        let stored = venue.try_call(|link| async { GameServiceClient::new(link).get_view(look.clone()).await }).await?;
        starts_over = stored.view.map(|view| view.version);
    }
}

async fn relay_until_lost(
    venue: &Venue,
    request: &mut pb::WatchGameRequest,
    mut starts_over: Option<u32>,
    sender: &mpsc::Sender<anyhow::Result<Update>>,
) -> Result<(), tonic::Status> {
    loop {
        let watch = |link| async { GameServiceClient::new(link).watch_game(request.clone()).await };
        let mut stream = venue.try_call(watch).await?;
        loop {
            match tokio::time::timeout(SILENCE, stream.message()).await {
                Ok(Ok(Some(pb::WatchGameResponse { events, view: Some(view), stamp }))) => {
                    (request.after_version, request.after_stamp) = (Some(view.version), stamp);
                    let is_over = view.result.is_some();
                    let update = Update { events, view, starts_over: starts_over.take() };
                    if sender.send(Ok(update)).await.is_err() || is_over {
                        return Ok(());
                    }
                }
                Ok(Ok(Some(_heartbeat))) => {}
                // A connection that is cut in the middle of a message shows as INTERNAL.
                Ok(Err(status)) if !is_passing(&status) && status.code() != tonic::Code::Internal => {
                    return Err(status);
                }
                Ok(Ok(None) | Err(_)) | Err(_) => break,
            }
        }
        tokio::time::sleep(RETRY).await;
    }
}
