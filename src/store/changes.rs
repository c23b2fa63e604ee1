//! Telling inboxes what has been committed: on this server at once, and on the others by a notice.

use std::fmt;

use super::Store;

/// A notice holds 8,000 bytes.
const CHANGES_A_NOTICE: usize = 100;

#[derive(Clone, Copy)]
pub enum Item {
    Game(i64),
    Challenge(i64),
    Tournament(i64),
    /// One of the list's inboxes has gone, or its player's key has.
    Inboxes,
}

/// Something has changed on the list of a player, a guest or a tournament.
pub struct Change {
    pub list: String,
    pub item: Item,
}

pub trait Listener: Send + Sync {
    fn changed(&self, change: &Change);

    /// Changes may have been missed.
    fn missed(&self);
}

impl Change {
    /// `None` for a list that can have no inbox, such as an address's.
    pub(super) fn on(list: &str, item: Item) -> Option<Self> {
        (!list.starts_with(['*', '@', '>'])).then(|| Self { list: list.to_owned(), item })
    }

    pub(super) fn parse(word: &str) -> Option<Self> {
        let (item, list) = word.split_once(':')?;
        let item = match item.split_at_checked(1)? {
            ("g", id) => Item::Game(id.parse().ok()?),
            ("c", id) => Item::Challenge(id.parse().ok()?),
            ("t", id) => Item::Tournament(id.parse().ok()?),
            ("i", "") => Item::Inboxes,
            _ => return None,
        };
        Self::on(list, item)
    }

    /// The notices by which a server tells the others.
    pub(super) fn notices(changes: &[Self], server_id: i64) -> impl Iterator<Item = String> {
        let words = |changes: &[Self]| changes.iter().map(|change| format!(" {change}")).collect::<String>();
        changes.chunks(CHANGES_A_NOTICE).map(move |changes| format!("{server_id}{}", words(changes)))
    }
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.item {
            Item::Game(id) => write!(formatter, "g{id}:{}", self.list),
            Item::Challenge(id) => write!(formatter, "c{id}:{}", self.list),
            Item::Tournament(id) => write!(formatter, "t{id}:{}", self.list),
            Item::Inboxes => write!(formatter, "i:{}", self.list),
        }
    }
}

/// Inside `on_pool!`: has the other servers told of these changes when and if the transaction commits.
macro_rules! announce {
    ($store:expr, $transaction:ident, $changes:expr) => {
        if $store.is_shared() {
            for notice in $crate::store::Change::notices($changes, $store.server_id()).collect::<Vec<_>>() {
                let notify = sqlx::query("SELECT pg_notify($1, $2)").bind($crate::store::postgres::CHANNEL);
                notify.bind(notice).execute(&mut *$transaction).await?;
            }
        }
    };
}
pub(super) use announce;

impl Store {
    pub fn set_listener(&self, listener: std::sync::Arc<dyn Listener>) {
        self.listener.set(listener).ok();
    }

    /// Tells this server's listener.
    pub fn tell(&self, changes: &[Change]) {
        self.listener.get().inspect(|listener| changes.iter().for_each(|change| listener.changed(change)));
    }

    pub fn tell_missed(&self) {
        self.listener.get().inspect(|listener| listener.missed());
    }
}
