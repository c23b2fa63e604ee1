//! Wakes those who wait on this server for news of a list. A mailbox holds only ids: its reader asks the database.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::{
    hall::GameId,
    store::{Change, Item, Listener},
};

/// A reader that falls further behind than this reads everything again instead.
const MOST_IDS: usize = 1000;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Subject {
    List(String),
    Challenge(i64),
}

/// What has to be read.
#[derive(Default)]
pub struct News {
    pub everything: bool,
    pub challenges: BTreeSet<i64>,
    pub games: BTreeSet<i64>,
    pub tournaments: BTreeSet<i64>,
}

#[derive(Default)]
struct Slot {
    news: Mutex<News>,
    arrived: Notify,
}

impl Slot {
    fn put(&self, item: Item) {
        let mut news = self.news.lock();
        match item {
            Item::Game(id) if news.games.len() < MOST_IDS => _ = news.games.insert(id),
            Item::Challenge(id) if news.challenges.len() < MOST_IDS => _ = news.challenges.insert(id),
            Item::Tournament(id) if news.tournaments.len() < MOST_IDS => _ = news.tournaments.insert(id),
            _ => news.everything = true,
        }
        self.arrived.notify_one();
    }
}

#[derive(Default)]
pub struct Mailboxes(Mutex<HashMap<Subject, Vec<Arc<Slot>>>>);

/// It gets news until it is dropped.
pub struct Mailbox {
    all: Arc<Mailboxes>,
    subject: Subject,
    slot: Arc<Slot>,
}

impl Mailboxes {
    pub fn for_list(self: &Arc<Self>, list: &str) -> Mailbox {
        self.add(Subject::List(list.to_owned()))
    }

    pub fn for_challenge(self: &Arc<Self>, id: GameId) -> Mailbox {
        self.add(Subject::Challenge(id.0))
    }

    fn add(self: &Arc<Self>, subject: Subject) -> Mailbox {
        let slot = Arc::<Slot>::default();
        self.0.lock().entry(subject.clone()).or_default().push(slot.clone());
        Mailbox { all: self.clone(), subject, slot }
    }
}

impl Listener for Mailboxes {
    fn changed(&self, change: &Change) {
        let all = self.0.lock();
        let challenge = if let Item::Challenge(id) = change.item { all.get(&Subject::Challenge(id)) } else { None };
        let list = all.get(&Subject::List(change.list.clone()));
        list.into_iter().chain(challenge).flatten().for_each(|slot| slot.put(change.item));
    }

    fn missed(&self) {
        self.0.lock().values().flatten().for_each(|slot| slot.put(Item::Inboxes));
    }
}

impl Mailbox {
    /// Returns at once if anything has arrived since it last did.
    pub async fn arrival(&self) {
        self.slot.arrived.notified().await;
    }

    pub fn empty_into(&self, unread: &mut News) {
        let News { everything, challenges, games, tournaments } = std::mem::take(&mut *self.slot.news.lock());
        unread.everything |= everything;
        unread.challenges.extend(challenges);
        unread.games.extend(games);
        unread.tournaments.extend(tournaments);
    }
}

impl Drop for Mailbox {
    fn drop(&mut self) {
        let mut all = self.all.0.lock();
        if let Some(slots) = all.get_mut(&self.subject) {
            slots.retain(|slot| !Arc::ptr_eq(slot, &self.slot));
            if slots.is_empty() {
                all.remove(&self.subject);
            }
        }
    }
}
