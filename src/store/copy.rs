//! Moving a SQLite file's contents to PostgreSQL.

use futures_util::TryStreamExt;
use sha2::{Digest, Sha256};
use sqlx::{AssertSqlSafe, PgConnection, QueryBuilder, Row};

use super::{Backend, Error, Result, Store};

/// Every table but `seeks`, `inboxes` and `servers`, which describe running servers.
const TABLES: [&str; 23] = [
    "players",
    "acts",
    "decks",
    "deck_records",
    "recorded_decks",
    "games",
    "game_decks",
    "steps",
    "listings",
    "kept_games",
    "ratings",
    "rated_games",
    "beaten",
    "receipts",
    "challenges",
    "challenge_lists",
    "blocks",
    "tournaments",
    "entrants",
    "fixtures",
    "models",
    "model_files",
    "clock",
];

#[derive(Debug)]
enum Value {
    Int(Option<i64>),
    Bool(bool),
    Real(f64),
    Text(String),
    Bytes(Option<Vec<u8>>),
}

/// A row of either database as values. `$columns` has each column's name and its PostgreSQL type.
macro_rules! values {
    ($row:expr, $columns:expr) => {
        $columns
            .iter()
            .enumerate()
            .map(|(at, (_, kind))| match kind.as_str() {
                "bigint" => $row.try_get(at).map(Value::Int),
                "boolean" => $row.try_get(at).map(Value::Bool),
                "double precision" => $row.try_get(at).map(Value::Real),
                "text" => $row.try_get(at).map(Value::Text),
                _ => $row.try_get(at).map(Value::Bytes),
            })
            .collect::<sqlx::Result<Vec<Value>>>()
    };
}

/// Tells whether two tables hold the same rows, in whatever order.
#[derive(Default, PartialEq)]
struct Tally(u128);

impl Tally {
    fn add(&mut self, row: &[Value]) {
        let digest = row.iter().fold(Sha256::new(), |digest, value| match value {
            Value::Bytes(Some(bytes)) => digest.chain_update(bytes.len().to_le_bytes()).chain_update(bytes),
            other => digest.chain_update(format!("{other:?}")),
        });
        let half = digest.finalize()[..16].iter().fold(0, |sum, &byte| sum << 8 | u128::from(byte));
        self.0 = self.0.wrapping_add(half);
    }
}

impl Store {
    /// Copies everything into an empty PostgreSQL database and reads it back, all in one transaction.
    /// `progress` is told the table, the rows done and the rows in all. Gives the number of rows.
    pub async fn copy_to(&self, target: &Store, progress: impl Fn(&str, u64, u64)) -> Result<u64> {
        let (Backend::Sqlite(from), Backend::Postgres(to)) = (&self.backend, &target.backend) else {
            return Err(Error::Refused("a copy goes from a SQLite file to a postgres:// URL".to_owned()));
        };
        let mut total = 0;
        for table in TABLES {
            let count = sqlx::query_scalar::<_, i64>(AssertSqlSafe(format!("SELECT count(*) FROM {table}")));
            total += count.fetch_one(&from.read).await? as u64;
        }
        let begin = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL enable_seqscan = on;
                     SET LOCAL lock_timeout = 0; LOCK TABLE players, games, clock";
        let mut transaction = to.write.begin_with(begin).await?;
        let in_use = sqlx::query_scalar("SELECT EXISTS (SELECT FROM games) OR EXISTS (SELECT FROM players)");
        if in_use.fetch_one(&mut *transaction).await? {
            return Err(Error::Refused("the target has games or players already; copy into an empty one".to_owned()));
        }

        let mut done = 0;
        for table in TABLES {
            sqlx::query(AssertSqlSafe(format!("DELETE FROM {table}"))).execute(&mut *transaction).await?;
            let columns = columns_of(table, &mut transaction).await?;
            let names = columns.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ");
            let select = format!("SELECT {names} FROM {table}");

            let mut sent = Tally::default();
            // A model's file has megabytes.
            let rows_at_once = if table == "model_files" { 1 } else { 1000 };
            let mut chunks = sqlx::query(AssertSqlSafe(select.clone())).fetch(&from.read).try_chunks(rows_at_once);
            while let Some(rows) = chunks.try_next().await.map_err(|failure| failure.1)? {
                let rows = rows.iter().map(|row| values!(row, columns)).collect::<sqlx::Result<Vec<_>>>()?;
                rows.iter().for_each(|row| sent.add(row));
                insert(&format!("INSERT INTO {table} ({names}) "), &rows, &mut transaction).await?;
                done += rows.len() as u64;
                progress(table, done, total);
            }

            let mut arrived = Tally::default();
            let mut rows = sqlx::query(AssertSqlSafe(select)).fetch(&mut *transaction);
            while let Some(row) = rows.try_next().await? {
                arrived.add(&values!(row, columns)?);
            }
            if arrived != sent {
                return Err(Error::Refused(format!("the copy of {table} differs from the original; nothing was kept")));
            }
        }
        transaction.commit().await?;
        Ok(total)
    }
}

async fn columns_of(table: &str, connection: &mut PgConnection) -> Result<Vec<(String, String)>> {
    let sql = "SELECT attname::text, format_type(atttypid, NULL) FROM pg_attribute
               WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum";
    Ok(sqlx::query_as(sql).bind(table).fetch_all(connection).await?)
}

async fn insert(start: &str, rows: &[Vec<Value>], connection: &mut PgConnection) -> Result<()> {
    let mut sql = QueryBuilder::new(start);
    sql.push_values(rows, |mut row, values| {
        for value in values {
            match value {
                Value::Int(value) => row.push_bind(value),
                Value::Bool(value) => row.push_bind(value),
                Value::Real(value) => row.push_bind(value),
                Value::Text(value) => row.push_bind(value),
                Value::Bytes(value) => row.push_bind(value),
            };
        }
    });
    sql.build().execute(connection).await?;
    Ok(())
}
