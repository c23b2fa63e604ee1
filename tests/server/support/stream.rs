use tokio::sync::mpsc;
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::{Status, Streaming, transport::Channel};

use super::pb::{self, game_service_client::GameServiceClient, play_request::Request, play_response::Response};

/// A `Play` stream.
pub struct Play {
    requests: mpsc::UnboundedSender<pb::PlayRequest>,
    pub responses: Streaming<pb::PlayResponse>,
}

impl Play {
    pub async fn open(mut games: GameServiceClient<Channel>) -> Result<Self, Status> {
        let (requests, outgoing) = mpsc::unbounded_channel();
        Ok(Self { requests, responses: games.play(UnboundedReceiverStream::new(outgoing)).await?.into_inner() })
    }

    pub fn attach(&self, tag: u64, game_id: &str, token: &str) {
        self.send(Some(Request::Attach(pb::PlayAttach { game_id: game_id.into(), token: token.into(), tag })));
    }

    pub fn answer(&self, tag: u64, decision_id: u32, index: u32, acknowledge: bool) {
        let choice = Some(pb::play_answer::Choice::Index(index));
        self.send(Some(Request::Answer(pb::PlayAnswer { tag, decision_id, choice, acknowledge })));
    }

    pub fn send(&self, request: Option<Request>) {
        self.requests.send(pb::PlayRequest { request }).ok();
    }

    /// The next message that is not a heartbeat.
    pub async fn next(&mut self) -> Result<(u64, Response), Status> {
        loop {
            let message = self.responses.message().await?.ok_or_else(|| Status::unavailable("the stream ended"))?;
            if let Some(response) = message.response {
                return Ok((message.tag, response));
            }
        }
    }
}
