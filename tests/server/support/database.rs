use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection};
use tempfile::TempDir;

/// An empty database, and a folder for whatever else a test writes.
#[derive(Clone)]
pub struct Database {
    pub location: String,
    folder: Arc<TempDir>,
}

impl Database {
    /// On PostgreSQL if `CARDHALL_TEST_POSTGRES` names a server, and otherwise a SQLite file.
    pub fn new() -> Self {
        std::env::var("CARDHALL_TEST_POSTGRES").map_or_else(|_| Self::sqlite(), |server| Self::postgres(&server))
    }

    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { location: folder.path().join("test.db").display().to_string(), folder: Arc::new(folder) }
    }

    /// `server` is a URL without a database.
    pub fn postgres(server: &str) -> Self {
        let name = format!("cardhall_test_{:x}", rand::random::<u64>());
        let on = |database: &str| Self { location: format!("{server}/{database}"), ..Self::sqlite() };
        on("postgres").execute(&format!("CREATE DATABASE {name}"));
        on(&name)
    }

    pub fn is_postgres(&self) -> bool {
        self.location.starts_with("postgres")
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Writes a file into the test's folder.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder().join(name);
        std::fs::write(&path, content).unwrap();
        path
    }

    /// Holds the lock that every write needs, as another process might, until `meanwhile` is done.
    pub async fn locked<T>(&self, meanwhile: impl Future<Output = T>) -> T {
        if self.is_postgres() {
            let mut connection = PgConnection::connect(&self.location).await.unwrap();
            sqlx::raw_sql("BEGIN; LOCK steps IN EXCLUSIVE MODE").execute(&mut connection).await.unwrap();
            let outcome = meanwhile.await;
            connection.close().await.unwrap();
            outcome
        } else {
            let mut connection = SqliteConnection::connect(&self.location).await.unwrap();
            while sqlx::raw_sql("PRAGMA busy_timeout = 0; BEGIN IMMEDIATE").execute(&mut connection).await.is_err() {}
            let outcome = meanwhile.await;
            connection.close().await.unwrap();
            outcome
        }
    }

    /// Runs SQL behind the server's back.
    pub fn execute(&self, sql: &str) {
        let run = async {
            let sql = sqlx::raw_sql(AssertSqlSafe(sql));
            if self.is_postgres() {
                sql.execute(&mut PgConnection::connect(&self.location).await.unwrap()).await.unwrap();
            } else {
                let mut connection = SqliteConnection::connect(&format!("{}?mode=rwc", self.location)).await.unwrap();
                sql.execute(&mut connection).await.unwrap();
                connection.close().await.unwrap();
            }
        };
        block_on(run);
    }

    /// `SELECT count(*) FROM` this.
    pub fn count(&self, rows: &str) -> i64 {
        let sql = AssertSqlSafe(format!("SELECT count(*) FROM {rows}"));
        block_on(async {
            if self.is_postgres() {
                sqlx::query_scalar(sql).fetch_one(&mut PgConnection::connect(&self.location).await.unwrap()).await
            } else {
                sqlx::query_scalar(sql).fetch_one(&mut SqliteConnection::connect(&self.location).await.unwrap()).await
            }
        })
        .unwrap()
    }
}

/// On a thread of its own, so that tests with and without a runtime can call it.
fn block_on<T: Send>(work: impl Future<Output = T> + Send) -> T {
    let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    std::thread::scope(|scope| scope.spawn(|| runtime().block_on(work)).join().unwrap())
}
