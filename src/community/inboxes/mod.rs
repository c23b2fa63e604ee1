//! Inboxes. Each open one has a row, by which every server knows who is online and what they take.

mod presence;
mod reading;

use std::sync::Arc;

use presence::Presence;
pub use reading::Inbox;
use tokio::sync::Semaphore;

use super::{Challenges, Tournaments, challenges::guest_list, mailboxes::Mailboxes, offers::checked_offer};
use crate::{
    hall::{Caller, GameId, Hall, digest, request_digest},
    store::{InboxRow, InboxWrite, comma_list},
    wire::{Reason, Result, pb},
};

const MOST_INBOXES: i64 = 64;
const MOST_PLACES: u32 = 10_000;
const LONGEST_TOKEN: usize = 200;
/// So few inboxes read the database at once that other calls always find a connection.
const READERS: usize = 2;

pub struct Inboxes {
    hall: Arc<Hall>,
    challenges: Arc<Challenges>,
    tournaments: Arc<Tournaments>,
    mailboxes: Arc<Mailboxes>,
    presence: Presence,
    readers: Semaphore,
}

impl Inboxes {
    pub(super) fn new(
        hall: Arc<Hall>,
        challenges: Arc<Challenges>,
        tournaments: Arc<Tournaments>,
        mailboxes: Arc<Mailboxes>,
    ) -> Self {
        let presence = Presence::start(hall.store.clone());
        Self { hall, challenges, tournaments, mailboxes, presence, readers: Semaphore::new(READERS) }
    }

    /// The inbox ends when `key` is replaced.
    pub async fn open(
        self: &Arc<Self>,
        caller: &Caller,
        key: Option<&str>,
        request: &pb::OpenInboxRequest,
    ) -> Result<Inbox> {
        let row = self.row_of(caller, request)?;
        let key_hash = key.filter(|_| request.token.is_empty()).map(digest);
        // From here on it hears of every change, and its row is removed whatever happens.
        let inbox = Inbox::new(self.clone(), row.clone(), key_hash, request.with_results);
        self.hall.check_open()?;
        match self.presence.write(InboxWrite::Open { row, most: MOST_INBOXES }).await? {
            Some(_) => Ok(inbox),
            None => Err(Reason::TooMany.because(format!("a player may have {MOST_INBOXES} inboxes open; close some"))),
        }
    }

    fn row_of(&self, caller: &Caller, request: &pb::OpenInboxRequest) -> Result<InboxRow> {
        if request.token.len().max(request.inbox_id.len()) > LONGEST_TOKEN {
            return Err(Reason::TooLarge.because(format!("token and inbox_id may have {LONGEST_TOKEN} bytes at most")));
        }
        if request.places > MOST_PLACES {
            return Err(Reason::TooLarge.because(format!("an inbox may have {MOST_PLACES} places at most")));
        }
        let owner = match request.token.is_empty() {
            true => caller.signed_in()?.id.clone(),
            false if request.places > 0 => return Err(Reason::KeyNeeded.because("a bot needs a key, and no token")),
            false => guest_list(&request.token),
        };
        let registry = self.hall.registry;
        request.kinds.iter().try_for_each(|&kind| registry.kind(kind).map(drop))?;
        let kinds = registry.kinds().iter().map(|kind| kind.id);
        let kinds = kinds.filter(|kind| request.kinds.is_empty() || request.kinds.contains(kind));
        let stream = GameId::next().0;
        let id = request_digest(&owner, &request.inbox_id)?.and_then(|digest| digest.first_chunk().copied());
        Ok(InboxRow {
            id: id.map_or_else(|| rand::random_range(1..i64::MAX), i64::from_le_bytes),
            stream,
            owner,
            places: request.places.into(),
            kinds: comma_list(&kinds.map(i64::from).collect::<Vec<_>>()),
            offer: request.offer.as_ref().map(checked_offer).transpose()?,
        })
    }
}
