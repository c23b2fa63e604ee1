//! One SQLite file, held by one server.

mod batches;
mod lock;

use std::{
    fs::{self, File, OpenOptions},
    io::{self, Read},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use batches::Batches;
use lock::ServerLock;
use sqlx::{
    ConnectOptions, Connection, SqlitePool,
    migrate::Migrator,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions},
};
use tokio::sync::{Mutex, MutexGuard};

use super::{Access, Beat, Dialect, Error, Result, clock::LONGEST_BEAT_MS, writer::Rows};

pub const SERVER_ID: i64 = 1;
const APPLICATION_ID: i64 = i32::from_be_bytes(*b"Card") as i64;
static MIGRATOR: Migrator = sqlx_macros::migrate!("migrations/sqlite");
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);
const LONGEST_QUEUE: Duration = Duration::from_secs(5);
/// A commit is on disk when it returns, and the log shrinks back to 8 MiB.
const WRITER_PRAGMAS: [(&str, &str); 3] =
    [("synchronous", "FULL"), ("fullfsync", "on"), ("journal_size_limit", "8388608")];

impl Dialect for sqlx::Sqlite {
    const BEGIN: &'static str = "BEGIN IMMEDIATE";
    const BEGIN_ALONE: &'static str = "BEGIN IMMEDIATE";
}

pub struct Sqlite {
    pub read: SqlitePool,
    /// For all but games and steps.
    write: SqlitePool,
    /// Held for any write, so that our writes queue in order instead of polling SQLite's lock. `None` once closed,
    /// or if the file is only read.
    batches: Mutex<Option<Batches>>,
    /// For a file that is read without locks: its path, and when it had last been written.
    at_rest: Option<(PathBuf, SystemTime)>,
    _server_lock: Option<ServerLock>,
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Refused(error.to_string())
    }
}

impl Sqlite {
    pub async fn open(path: &Path, access: Access) -> Result<Self> {
        if access == Access::Serve && !path.exists() {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            private_file().create(true).open(path)?;
        }
        // An absolute path is never taken for `:memory:` or a URI, and a link leads to the same lock.
        let path = fs::canonicalize(path)?;
        let options =
            SqliteConnectOptions::new().filename(&path).busy_timeout(BUSY_TIMEOUT).disable_statement_logging();
        // Without a log or a journal the file is whole, and reading it need not create either beside it.
        let has_journal = with_suffix(&path, "-journal").exists();
        let written = fs::metadata(&path)?.modified()?;
        let is_at_rest = !has_journal && !with_suffix(&path, "-wal").exists();
        // Only a connection that may write can undo the journal of a first start that was killed.
        let reading = options.clone().read_only(!has_journal).immutable(is_at_rest);
        let must_migrate = access.must_migrate(inspect(&path, &reading).await?, &MIGRATOR)?;
        let is_alone = matches!(access, Access::Serve | Access::Alone);
        let server_lock = if is_alone { Some(ServerLock::take(&path, access).await?) } else { None };
        #[cfg(unix)]
        if access == Access::Serve {
            use std::os::unix::fs::PermissionsExt;
            if let Err(error) = fs::set_permissions(&path, fs::Permissions::from_mode(0o600)) {
                tracing::warn!(%error, "cannot make the database readable by its owner alone");
            }
        }

        let pool = |connections| {
            SqlitePoolOptions::new()
                .max_connections(connections)
                .acquire_timeout(LONGEST_QUEUE)
                .test_before_acquire(false)
                .idle_timeout(None)
                .max_lifetime(None)
        };
        if matches!(access, Access::Read | Access::Alone) {
            let read = pool(4).connect_with(reading).await?;
            let at_rest = is_at_rest.then_some((path, written));
            return Ok(Self {
                write: read.clone(),
                read,
                batches: Mutex::new(None),
                at_rest,
                _server_lock: server_lock,
            });
        }
        let durable =
            WRITER_PRAGMAS.iter().fold(options.clone(), |options, &(name, value)| options.pragma(name, value));
        let write = pool(1)
            // On a full disk SQLite rolls back by itself, and sqlx then believes the transaction open for good.
            .after_release(|connection, _| Box::pin(async move { Ok(!connection.is_in_transaction()) }))
            .connect_with(durable.journal_mode(SqliteJournalMode::Wal))
            .await?;
        if must_migrate {
            MIGRATOR.run(&write).await?;
        }
        let read = pool(4).connect_with(options.pragma("cache_size", "-1000")).await?;
        // A reader that has read keeps the log's index mapped, so reads go on when the disk is full.
        sqlx::query("SELECT beat FROM clock").execute(&read).await?;
        Ok(Self {
            read,
            write,
            batches: Mutex::new(Some(Batches::open(&path)?)),
            at_rest: None,
            _server_lock: server_lock,
        })
    }

    /// The pool to write with, for as long as the guard is held.
    pub async fn turn_to_write(&self) -> Result<(&SqlitePool, MutexGuard<'_, impl Send>)> {
        let turn = tokio::time::timeout(LONGEST_QUEUE, self.batches.lock()).await;
        Ok((&self.write, turn.map_err(|_| Error::Failed("too many writes are waiting".to_owned()))?))
    }

    /// Blocks its thread while it writes.
    pub(super) async fn commit(&self, rows: &Rows<'_>) -> Result<bool> {
        self.batches.lock().await.as_mut().ok_or(sqlx::Error::PoolClosed)?.commit(rows)
    }

    pub async fn beat(&self, after_outage: bool) -> Result<Beat> {
        let beat = sqlx::query_as(
            "UPDATE clock
             SET beat = now, paused = paused + iif($1 OR now - beat NOT BETWEEN 0 AND $2, now - beat, 0)
             FROM (SELECT CAST(unixepoch('subsec') * 1000 AS INTEGER) AS now)
             RETURNING beat - paused, paused",
        );
        let (pool, _turn) = self.turn_to_write().await?;
        // `fetch_all` runs the statement to its end, where the commit happens and may fail.
        let rows = beat.bind(after_outage).bind(LONGEST_BEAT_MS).fetch_all(pool).await?;
        let &(play_ms, paused_ms) = rows.first().ok_or(sqlx::Error::RowNotFound)?;
        Ok(Beat { play_ms, paused_ms })
    }

    pub async fn back_up(&self, to: &Path) -> Result<()> {
        if to.exists() {
            return Err(Error::Refused(format!("{} exists already; name a new file", to.display())));
        }
        // Under another name until it is whole, so that a backup that was cut short is never trusted.
        let to = std::path::absolute(to)?;
        let folder = to.parent().unwrap_or(&to);
        let unwritable =
            |error: io::Error| Error::Refused(format!("cannot write in {}: {}", folder.display(), error.kind()));
        // SQLite may leave a journal beside the copy, so both go in a folder that is removed.
        let scratch = tempfile::Builder::new().suffix(".partial").tempdir_in(folder).map_err(unwritable)?;
        let partial = tempfile::NamedTempFile::new_in(scratch.path()).map_err(unwritable)?;
        let name = partial.path().to_str().ok_or_else(|| Error::Refused("the path is not UTF-8".to_owned()))?;
        let copied = sqlx::query("VACUUM INTO $1").bind(name).execute(&self.read).await;
        copied.map_err(|error| match Error::from(error) {
            Error::Failed(cause) => {
                Error::Failed(format!("{cause}; is the disk of {} full, or a file size limit set?", to.display()))
            }
            other => other,
        })?;
        self.check_undisturbed()?;
        partial.as_file().sync_all()?;
        partial.persist_noclobber(&to).map_err(|failure| failure.error)?;
        #[cfg(unix)]
        File::open(folder)?.sync_all()?;
        Ok(())
    }

    pub fn check_undisturbed(&self) -> Result<()> {
        match &self.at_rest {
            Some((path, written)) if fs::metadata(path)?.modified()? != *written => {
                Err(Error::Failed("a server started on the database while it was read; run this again".to_owned()))
            }
            _ => Ok(()),
        }
    }

    pub async fn integrity_problems(&self) -> Result<Vec<String>> {
        let lines: Vec<String> = sqlx::query_scalar("PRAGMA integrity_check").fetch_all(&self.read).await?;
        Ok(lines.into_iter().filter(|line| line != "ok").collect())
    }

    pub async fn close(&self) {
        self.batches.lock().await.take();
        self.read.close().await;
        self.write.close().await;
    }
}

/// Refuses, without writing, a file that is not ours. Gives its schema's version.
async fn inspect(path: &Path, options: &SqliteConnectOptions) -> Result<i64> {
    let mut header = Vec::new();
    File::open(path)?.take(16).read_to_end(&mut header)?;
    if header.is_empty() {
        return Ok(0);
    }
    if header != b"SQLite format 3\0" {
        return Err(Error::Refused("it is not a SQLite database".to_owned()));
    }
    let mut connection = options.connect().await?;
    let (id, tables): (i64, i64) = sqlx::query_as(
        "SELECT application_id, (SELECT count(*) FROM sqlite_schema WHERE tbl_name <> '_sqlx_migrations')
         FROM pragma_application_id",
    )
    .fetch_one(&mut connection)
    .await?;
    let stored = match (id, tables) {
        (APPLICATION_ID, _) => {
            sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations").fetch_one(&mut connection).await?
        }
        (0, 0) => 0,
        _ => return Err(Error::Refused("it is another program's database".to_owned())),
    };
    connection.close().await?;
    Ok(stored)
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
