//! A game's events, once each and in order, across any number of breaks.

use std::{sync::Arc, time::Duration};

use tokio::sync::mpsc;

use super::venue::Venue;
use crate::{
    cli::client::is_passing,
    wire::pb::{self, game_service_client::GameServiceClient},
};

/// Three missed heartbeats.
const SILENCE: Duration = Duration::from_secs(45);

/// Some events, and the game just after them.
pub struct Update {
    pub events: Vec<pb::Event>,
    pub view: pb::View,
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
    loop {
        let watch = |link| async { GameServiceClient::new(link).watch_game(request.clone()).await };
        let mut stream = venue.try_call(watch).await?;
        loop {
            match tokio::time::timeout(SILENCE, stream.message()).await {
                Ok(Ok(Some(pb::WatchGameResponse { events, view: Some(view), .. }))) => {
                    request.after_version = Some(view.version);
                    let is_over = view.result.is_some();
                    if sender.send(Ok(Update { events, view })).await.is_err() || is_over {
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
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
}
