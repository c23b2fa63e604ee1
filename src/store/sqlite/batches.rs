//! The connection that commits games and steps. Every move waits for it, so it is rusqlite's, on the writer's own
//! thread: sqlx takes a round trip to another thread for each statement.

use std::path::Path;

use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior, ffi, params};

use super::{BUSY_TIMEOUT, WRITER_PRAGMAS};
use crate::store::{Error, Result, writer::Rows};

pub struct Batches(Connection);

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Refused(error.to_string()),
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl Batches {
    pub fn open(path: &Path) -> Result<Self> {
        let connection =
            Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        for (name, value) in WRITER_PRAGMAS {
            connection.pragma_update(None, name, value)?;
        }
        Ok(Self(connection))
    }

    /// Blocks until all of the rows are on disk. False, with none of them written, if one lost a race.
    pub fn commit(&mut self, rows: &Rows<'_>) -> Result<bool> {
        let transaction = self.0.transaction_with_behavior(TransactionBehavior::Immediate)?;
        match write(&transaction, rows) {
            Ok(true) => Ok(transaction.commit().map(|()| true)?),
            Err(error) if !is_unique_violation(&error) => Err(error.into()),
            _ => Ok(transaction.rollback().map(|()| false)?),
        }
    }
}

fn is_unique_violation(error: &rusqlite::Error) -> bool {
    let code = error.sqlite_error().map(|error| error.extended_code);
    matches!(code, Some(ffi::SQLITE_CONSTRAINT_PRIMARYKEY | ffi::SQLITE_CONSTRAINT_UNIQUE))
}

/// False if a seek has been claimed already.
fn write(transaction: &Transaction<'_>, rows: &Rows<'_>) -> rusqlite::Result<bool> {
    let keeper = |is_needed: bool| is_needed.then_some(rows.server_id);
    for claim in rows.claims() {
        let sql = "UPDATE seeks SET game_id = ? WHERE id = ? AND game_id IS NULL";
        if transaction.prepare_cached(sql)?.execute(claim)? != 1 {
            return Ok(false);
        }
    }
    let mut insert = transaction.prepare_cached("INSERT INTO steps (game_id, version, body) VALUES (?, ?, ?)")?;
    for &step in &rows.steps {
        insert.execute(step)?;
    }
    for &(id, new) in &rows.games {
        let sql = "INSERT INTO games (id, setup, secrets, owner, request, status, summary, changed, keeper, to_rate)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, FALSE)";
        let (status, summary, keeper) = (new.summary.status, &new.summary.body, keeper(new.summary.needs_keeper));
        let row = params![id, new.setup, new.secrets, new.owner, new.request, status, summary, rows.now_ms, keeper];
        transaction.prepare_cached(sql)?.execute(row)?;
    }
    for &(id, new) in &rows.changes {
        let sql = "UPDATE games SET status = ?, summary = ?, changed = ?, keeper = ?, to_rate = ? WHERE id = ?";
        let row = (new.status, &new.body, rows.now_ms, keeper(new.needs_keeper), new.to_rate, id);
        transaction.prepare_cached(sql)?.execute(row)?;
    }
    for &(id, list, summary) in &rows.listings {
        let sql = "INSERT INTO listings (game_id, list, status, kind) VALUES (?, ?, ?, ?)
                   ON CONFLICT (game_id, list) DO UPDATE SET status = excluded.status";
        transaction.prepare_cached(sql)?.execute((id, list, summary.status, summary.kind))?;
    }
    Ok(true)
}
