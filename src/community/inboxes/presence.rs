//! The one writer of the inboxes' rows. It commits what waits together, since after a restart all open at once.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};

use crate::{
    store::{InboxWrite, Store},
    wire::{Error, Result},
};

/// Moves wait while a batch is written, so it is short.
const WRITES_A_COMMIT: usize = 32;
const RETRY: Duration = Duration::from_millis(250);

type Done = oneshot::Sender<Result<Option<i64>>>;

pub struct Presence(mpsc::UnboundedSender<(InboxWrite, Option<Done>)>);

impl Presence {
    pub fn start(store: Arc<Store>) -> Self {
        let (sender, queue) = mpsc::unbounded_channel();
        let presence = Self(sender);
        // On a shared database, the servers that live close the inboxes of one that has died.
        if !store.is_shared() {
            presence.write_some_time(InboxWrite::CloseAll);
        }
        tokio::spawn(keep_writing(store, queue));
        presence
    }

    /// Gives the write's inbox.
    pub async fn write(&self, write: InboxWrite) -> Result<Option<i64>> {
        let (done, outcome) = oneshot::channel();
        self.0.send((write, Some(done))).ok();
        outcome.await.map_err(|_| Error::shutting_down())?
    }

    /// It is tried until it lands, and lands before any later write.
    pub fn write_some_time(&self, write: InboxWrite) {
        self.0.send((write, None)).ok();
    }
}

async fn keep_writing(store: Arc<Store>, mut queue: mpsc::UnboundedReceiver<(InboxWrite, Option<Done>)>) {
    let mut batch = Vec::new();
    loop {
        let patience = if batch.is_empty() { Duration::MAX } else { RETRY };
        if timeout(patience, queue.recv_many(&mut batch, WRITES_A_COMMIT)).await == Ok(0) {
            return;
        }
        // The writer of games locks their rows in this order too, so the two cannot deadlock.
        batch.sort_by_key(|(write, _)| match write {
            InboxWrite::Assign { owner, game } => Some((*game, owner.clone())),
            _ => None,
        });
        let (writes, waiting): (Vec<_>, Vec<_>) = std::mem::take(&mut batch).into_iter().unzip();
        let outcome = store.write_inboxes(&writes).await;
        for (at, (write, done)) in writes.into_iter().zip(waiting).enumerate() {
            match (done, &outcome) {
                (Some(done), Ok(inboxes)) => _ = done.send(Ok(inboxes[at])),
                (Some(done), Err(error)) => _ = done.send(Err(error.clone().into())),
                (None, Ok(_)) => {}
                (None, Err(_)) => batch.push((write, None)),
            }
        }
    }
}
