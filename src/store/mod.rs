//! SQL, and nothing but SQL. The same statements run on SQLite and PostgreSQL, except in the files of those names.

/// Runs `$body`, which may use `?`, with the `read` or `write` pool of whichever database is open.
/// Inside it, `Db` is that database's type.
macro_rules! on_pool {
    ($store:expr, $role:ident, |$pool:ident| $body:expr) => {
        match &$store.backend {
            $crate::store::Backend::Sqlite(sqlite) => on_pool!(@$role sqlite, |$pool| $body).await,
            $crate::store::Backend::Postgres(postgres) => {
                postgres.in_time(on_pool!(@as sqlx::Postgres, &postgres.$role, |$pool| $body)).await
            }
        }
    };
    (@read $sqlite:ident, |$pool:ident| $body:expr) => {
        on_pool!(@as sqlx::Sqlite, &$sqlite.read, |$pool| $body)
    };
    (@write $sqlite:ident, |$pool:ident| $body:expr) => {
        async {
            let (pool, _turn) = $sqlite.turn_to_write().await?;
            on_pool!(@as sqlx::Sqlite, pool, |$pool| $body).await
        }
    };
    (@as $db:ty, $source:expr, |$pool:ident| $body:expr) => {
        async {
            type Db = $db;
            let $pool: &sqlx::Pool<Db> = $source;
            Ok::<_, $crate::store::Error>($body)
        }
    };
}

mod accounts;
mod acts;
mod blocks;
mod challenges;
mod changes;
mod clock;
mod copy;
mod deck_links;
mod deck_records;
mod decks;
mod erasing;
mod fixtures;
mod games;
mod inboxes;
mod kept;
mod models;
mod names;
mod players;
mod postgres;
mod pruning;
mod ratings;
mod receipts;
mod seeks;
mod sqlite;
mod tournaments;
mod voiding;
mod writer;

use std::{
    fmt,
    path::PathBuf,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
};

pub use accounts::Account;
pub use acts::{Act, Order};
pub use challenges::{Added, Bound, NewChallenge};
pub use changes::{Change, Item, Listener};
pub use clock::Beat;
pub use deck_records::{DeckRecordKey, Results};
pub use decks::{DeckRow, DeckSaved};
pub use erasing::PersonalParts;
pub use fixtures::{FixtureRow, Load, Progress};
pub use games::{DUE_UNKNOWN, GameRow, ListedGame, VersionedGame};
pub use inboxes::{InboxRow, InboxWrite};
pub use kept::Kept;
pub use models::{ModelRow, NewModel, Retiring};
pub use names::{Name, OwnRename, Renamed};
pub use players::Player;
pub use ratings::{LadderPlace, Rating, Standing};
pub use receipts::Receipt;
pub use seeks::NewSeek;
use tokio::sync::{mpsc, watch};
pub use tournaments::{EntrantRow, NewTournament, TournamentRow, tournament_list};
pub use writer::{ChallengeChange, NewGame, NewStep, RecordedDeck, Summary, Write, Writer};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The database failed just now; the same call may work later.
    #[error("{0}")]
    Failed(String),
    /// Trying again will not help. The database has been left as it was.
    #[error("{0}")]
    Refused(String),
    /// The database is well, but cannot take one of the statement's values.
    #[error("{0}")]
    BadValue(String),
}

/// The codes with which SQLite and PostgreSQL report damaged pages.
const CORRUPT: [&str; 5] = ["11", "26", "779", "XX001", "XX002"];
/// PostgreSQL's code for a write to a standby, or to a primary that has been made read-only.
const READ_ONLY_CODE: &str = "25006";
const READ_ONLY: &str = "the database is read-only";

/// SQLite's "too big" and "mismatch", and PostgreSQL's classes of data exceptions and exceeded limits.
fn is_bad_value(code: &str) -> bool {
    matches!(code.as_bytes(), b"18" | b"20" | [b'2', b'2', _, _, _] | [b'5', b'4', _, _, _])
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        // The database's message alone: its details may quote a row.
        let cause = error.as_database_error();
        let message = cause.map_or_else(|| error.to_string(), |cause| cause.message().to_owned());
        let code = cause.and_then(|cause| cause.code()).unwrap_or_default();
        if CORRUPT.contains(&&*code) || matches!(error, sqlx::Error::ColumnDecode { .. }) {
            Self::Refused(message)
        } else if is_bad_value(&code) {
            Self::BadValue(message)
        } else if code == READ_ONLY_CODE {
            Self::Failed(READ_ONLY.to_owned())
        } else {
            Self::Failed(message)
        }
    }
}

impl From<sqlx::migrate::MigrateError> for Error {
    fn from(error: sqlx::migrate::MigrateError) -> Self {
        match error {
            sqlx::migrate::MigrateError::VersionMissing(version) => Self::newer(version),
            other => Self::Refused(format!("cannot migrate it: {other}")),
        }
    }
}

impl Error {
    fn is_read_only(&self) -> bool {
        matches!(self, Self::Failed(message) if message == READ_ONLY)
    }

    fn newer(version: i64) -> Self {
        Self::Refused(format!("a newer release of cardhall wrote it (schema {version}); upgrade to open it"))
    }
}

/// Where a database is: a file's path, or a `postgres://` URL.
#[derive(Clone)]
pub enum Location {
    File(PathBuf),
    Postgres(String),
}

impl std::str::FromStr for Location {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let is_url = text.starts_with("postgres://") || text.starts_with("postgresql://");
        Ok(if is_url { Self::Postgres(text.to_owned()) } else { Self::File(text.into()) })
    }
}

// A URL may hold a password.
impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(formatter),
            Self::Postgres(url) => postgres::describe(url).fmt(formatter),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Creates and migrates it. No second server may hold a SQLite file.
    Serve,
    /// It must exist, and a server may be running on it.
    Visit,
    /// It is only read, and no server may be running on a SQLite file.
    Alone,
    /// It is only read, so it may be read-only or an older release's. A server may be running on it.
    Read,
}

impl Access {
    /// Only a server migrates: a backup or a check must leave the way back open.
    fn must_migrate(self, stored: i64, migrator: &sqlx::migrate::Migrator) -> Result<bool> {
        match stored.cmp(&migrator.iter().map(|migration| migration.version).max().unwrap_or(0)) {
            std::cmp::Ordering::Greater => Err(Error::newer(stored)),
            std::cmp::Ordering::Less if self == Self::Serve => Ok(true),
            std::cmp::Ordering::Less if stored == 0 => Err(Error::Refused("it is empty".to_owned())),
            std::cmp::Ordering::Less if self != Self::Read => {
                Err(Error::Refused("an older release wrote it; `cardhall serve` migrates it on start".to_owned()))
            }
            _ => Ok(false),
        }
    }
}

/// What another server has done.
pub enum Notice {
    Step {
        game: i64,
    },
    Change(Change),
    /// Notices may have been lost, or this server's games taken over: read everything again.
    Missed,
}

enum Backend {
    Sqlite(Box<sqlite::Sqlite>),
    Postgres(Box<postgres::Postgres>),
}

/// What the shared statements must say differently.
trait Dialect: sqlx::Database {
    /// Begins a transaction that will write.
    const BEGIN: &'static str;
    /// Begins one that runs while no other of its kind does.
    const BEGIN_ALONE: &'static str;
}

pub struct Store {
    backend: Backend,
    healthy: watch::Sender<bool>,
    /// A write has failed since the last beat, or there has been no beat yet.
    had_outage: AtomicBool,
    /// Play time stands still until then.
    clocks_held_until: OnceLock<std::time::Instant>,
    /// The last batch of steps failed. A beat needs less room, so it proves nothing until a step fits again.
    refuses_steps: AtomicBool,
    listener: OnceLock<Arc<dyn Listener>>,
}

impl Store {
    pub async fn open(location: &Location, access: Access) -> Result<Arc<Self>> {
        let backend = match location {
            Location::File(path) => Backend::Sqlite(sqlite::Sqlite::open(path, access).await?.into()),
            Location::Postgres(url) => Backend::Postgres(postgres::Postgres::open(url, access).await?.into()),
        };
        Ok(Arc::new(Self {
            backend,
            healthy: watch::Sender::new(true),
            had_outage: AtomicBool::new(true),
            clocks_held_until: OnceLock::new(),
            refuses_steps: AtomicBool::new(false),
            listener: OnceLock::new(),
        }))
    }

    /// Other servers may write to it, so what is in memory may be behind.
    pub fn is_shared(&self) -> bool {
        matches!(self.backend, Backend::Postgres(_))
    }

    /// Names this server as a game's keeper or a seeker's host.
    pub fn server_id(&self) -> i64 {
        match &self.backend {
            Backend::Sqlite(_) => sqlite::SERVER_ID,
            Backend::Postgres(postgres) => postgres.server_id,
        }
    }

    /// Whether the last write worked.
    pub fn health(&self) -> watch::Receiver<bool> {
        self.healthy.subscribe()
    }

    /// Takes this server's place among those that share the database, and gives what the others do from now on.
    pub async fn enlist(&self, cards: [u8; 32]) -> Result<mpsc::UnboundedReceiver<Notice>> {
        let (notices, receiver) = mpsc::unbounded_channel();
        if let Backend::Postgres(postgres) = &self.backend {
            postgres.enlist(cards, notices).await?;
        }
        Ok(receiver)
    }

    /// Becomes the keeper of the games of servers that have died, and gives them as [`Store::kept_games`] does.
    pub async fn adopt_orphans(&self) -> Result<Vec<(i64, i64)>> {
        match &self.backend {
            Backend::Sqlite(_) => Ok(Vec::new()),
            Backend::Postgres(postgres) => {
                postgres.in_time(postgres.adopt_orphans()).await.inspect_err(|_| postgres.lose_track())
            }
        }
    }

    /// How many live servers have another card list than this one.
    pub async fn servers_with_other_cards(&self) -> Result<i64> {
        match &self.backend {
            Backend::Sqlite(_) => Ok(0),
            Backend::Postgres(postgres) => postgres.in_time(postgres.servers_with_other_cards()).await,
        }
    }

    /// Writes a consistent copy to a new file.
    pub async fn back_up(&self, to: &std::path::Path) -> Result<()> {
        match &self.backend {
            Backend::Sqlite(sqlite) => sqlite.back_up(to).await,
            Backend::Postgres(_) => Err(Error::Refused("back up PostgreSQL with pg_dump".to_owned())),
        }
    }

    /// Fails if a SQLite file that was opened with no server on it has been written since.
    pub fn check_undisturbed(&self) -> Result<()> {
        match &self.backend {
            Backend::Sqlite(sqlite) => sqlite.check_undisturbed(),
            Backend::Postgres(_) => Ok(()),
        }
    }

    /// What the database's own check of its pages and indexes finds.
    pub async fn integrity_problems(&self) -> Result<Vec<String>> {
        match &self.backend {
            Backend::Sqlite(sqlite) => sqlite.integrity_problems().await,
            Backend::Postgres(_) => Ok(Vec::new()),
        }
    }

    pub async fn close(&self) {
        match &self.backend {
            Backend::Sqlite(sqlite) => sqlite.close().await,
            Backend::Postgres(postgres) => postgres.close().await,
        }
    }

    /// Every write's result passes through here, and sets the health.
    fn note_write<T>(&self, result: Result<T>) -> Result<T> {
        if matches!(result, Err(Error::BadValue(_))) {
            return result;
        }
        if result.is_err() {
            self.had_outage.store(true, Ordering::Relaxed);
            if let Backend::Postgres(postgres) = &self.backend {
                postgres.lose_track();
            }
        }
        if self.healthy.send_if_modified(|healthy| std::mem::replace(healthy, result.is_ok()) != result.is_ok()) {
            if let (Ok(_), Backend::Postgres(postgres)) = (&result, &self.backend) {
                postgres.note_recovery();
            }
            match &result {
                Ok(_) => tracing::info!("the database takes writes again"),
                Err(error) => tracing::error!(%error, "the database takes no writes"),
            }
        }
        result
    }
}

/// For `IN (...)`.
fn id_list(ids: &[i64]) -> String {
    ids.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

/// For `IN (...)`, with a value to bind for each.
fn placeholders(count: usize) -> String {
    match count {
        0 => "NULL".to_owned(),
        _ => (1..=count).map(|number| format!("${number}")).collect::<Vec<_>>().join(", "),
    }
}

/// Numbers as one value, in which `LIKE '%,' || number || ',%'` finds one.
pub fn comma_list(numbers: &[i64]) -> String {
    numbers.iter().map(|number| format!(",{number}")).collect::<String>() + ","
}

/// Rests for as long as a write took, so that a running server gets the write lock at least half of the time.
pub async fn gently<T>(write: impl Future<Output = T>) -> T {
    let began = std::time::Instant::now();
    let done = write.await;
    tokio::time::sleep(began.elapsed()).await;
    done
}

pub fn unix_ms() -> i64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as i64)
}
