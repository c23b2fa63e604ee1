//! A player's inbox, kept open across any number of breaks.

use std::{convert::Infallible, time::Duration};

use tokio::{
    sync::{mpsc, watch},
    task::JoinSet,
};
use tonic::{Code, Streaming};

use super::{Client, Error, RETRY_PAUSE, error::is_broken_stream};
use crate::wire::pb::{self, challenge_service_client::ChallengeServiceClient, open_inbox_response::Item};

/// Three missed heartbeats.
const SILENCE: Duration = Duration::from_secs(30);
const PAUSE_AFTER_REFUSAL: Duration = Duration::from_secs(2);

pub enum News {
    /// All that is open follows, and then `ready`.
    Opened,
    Item(Box<Item>),
    /// It will be opened again.
    Broke(Error),
    /// Nothing follows.
    Failed(Error),
}

/// It is open until it is dropped.
pub struct Inbox {
    news: mpsc::Receiver<News>,
    request: watch::Sender<pb::OpenInboxRequest>,
    _relay: JoinSet<()>,
}

impl Inbox {
    pub fn open(client: &Client, request: pb::OpenInboxRequest) -> Self {
        let ((sender, news), (request, requests)) = (mpsc::channel(64), watch::channel(request));
        let mut relay = JoinSet::new();
        relay.spawn(Relay { client: client.clone(), requests, sender, stream: None, has_been_ready: false }.run());
        Self { news, request, _relay: relay }
    }

    /// A wait that is cancelled loses nothing.
    pub async fn recv(&mut self) -> Option<News> {
        self.news.recv().await
    }

    /// It keeps its games, and takes no more challenges.
    pub fn withdraw_offer(&self) {
        self.request.send_modify(|request| request.offer = None);
    }
}

struct Relay {
    client: Client,
    requests: watch::Receiver<pb::OpenInboxRequest>,
    sender: mpsc::Sender<News>,
    /// It is kept until the next is open, so that its games do not pass to another copy in between.
    stream: Option<Streaming<pb::OpenInboxResponse>>,
    has_been_ready: bool,
}

/// Why one opening ended.
enum End {
    Broke(Error),
    Refused(Error),
}

impl Relay {
    async fn run(mut self) {
        let mut requests = self.requests.clone();
        loop {
            let request = requests.borrow_and_update().clone();
            let Err(end) = tokio::select! {
                end = self.relay_one_opening(&request) => end,
                Ok(()) = requests.changed() => continue,
            };
            self.stream = None;
            self.client.connection.note_break();
            let (error, pause) = match end {
                End::Broke(error) => (error, RETRY_PAUSE),
                // The same request has been taken before, so the refusal is for a limit or a fault that may pass.
                End::Refused(error) if self.has_been_ready && error.code() != Code::Unauthenticated => {
                    (error, PAUSE_AFTER_REFUSAL)
                }
                End::Refused(error) => return self.tell(News::Failed(error)).await,
            };
            self.tell(News::Broke(error)).await;
            tokio::time::sleep(pause).await;
        }
    }

    async fn relay_one_opening(&mut self, request: &pb::OpenInboxRequest) -> Result<Infallible, End> {
        let open = |link| async { ChallengeServiceClient::new(link).open_inbox(request.clone()).await };
        let mut stream = self.client.call(open).await.map_err(End::Refused)?;
        let mut item = next(&self.client, &mut stream).await?;
        let stream = self.stream.insert(stream);
        self.sender.send(News::Opened).await.ok();
        loop {
            if let Some(item) = item {
                self.has_been_ready |= matches!(item, Item::Ready(_));
                self.sender.send(News::Item(Box::new(item))).await.ok();
            }
            item = next(&self.client, stream).await?;
        }
    }

    async fn tell(&mut self, news: News) {
        self.sender.send(news).await.ok();
    }
}

/// `None` is a heartbeat.
async fn next(client: &Client, stream: &mut Streaming<pb::OpenInboxResponse>) -> Result<Option<Item>, End> {
    match tokio::time::timeout(SILENCE, stream.message()).await {
        Ok(Ok(Some(message))) => Ok(message.item),
        Ok(Err(status)) if is_broken_stream(&status) => Err(End::Broke(client.error(&status))),
        Ok(Err(status)) => Err(End::Refused(client.error(&status))),
        Ok(Ok(None)) | Err(_) => Err(End::Broke(client.error(&tonic::Status::unavailable("the server fell silent")))),
    }
}
