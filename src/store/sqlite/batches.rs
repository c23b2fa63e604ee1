//! The connection that commits games and steps. Every move waits for it, so it is rusqlite's, on the writer's own
//! thread: sqlx takes a round trip to another thread for each statement.

use std::path::Path;

use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior, ffi, params};

use super::{BUSY_TIMEOUT, WRITER_PRAGMAS};
use crate::store::{
    Error, Result,
    deck_records::or_add_to_deck_record,
    writer::{CHANGE_CHALLENGE, CLAIM, END_CHALLENGE, Rows, SEEK_RECEIPT},
};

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
            Err(error) if !has_lost(&error) => Err(error.into()),
            _ => Ok(transaction.rollback().map(|()| false)?),
        }
    }
}

fn has_lost(error: &rusqlite::Error) -> bool {
    let code = error.sqlite_error().map(|error| error.extended_code);
    matches!(
        code,
        Some(ffi::SQLITE_CONSTRAINT_PRIMARYKEY | ffi::SQLITE_CONSTRAINT_UNIQUE | ffi::SQLITE_CONSTRAINT_NOTNULL)
    )
}

/// False if a seek has been claimed already, or a challenge has changed.
fn write(transaction: &Transaction<'_>, rows: &Rows<'_>) -> rusqlite::Result<bool> {
    let keeper = |due: Option<i64>| due.map(|_| rows.server_id);
    for (game, seek) in rows.claims() {
        if transaction.prepare_cached(CLAIM)?.execute((game, seek))? != 1 {
            return Ok(false);
        }
        transaction.prepare_cached(SEEK_RECEIPT)?.execute((seek, rows.now_ms))?;
    }
    for &(game, new) in &rows.challenges {
        let change = (&new.body, new.is_open, new.ends, game, new.id, new.revision);
        if transaction.prepare_cached(CHANGE_CHALLENGE)?.execute(change)? != 1 {
            return Ok(false);
        }
        transaction.prepare_cached(END_CHALLENGE)?.execute((new.ends, new.id))?;
    }
    let mut insert = transaction.prepare_cached(
        "INSERT INTO steps (game_id, version, body) VALUES (?1, ?2, CASE WHEN ?2 = 1
             THEN (SELECT ?3 FROM games WHERE id = ?1)
             ELSE (SELECT ?3 FROM steps WHERE game_id = ?1 AND version = ?2 - 1 AND body = ?4) END)",
    )?;
    for &(game, step) in &rows.steps {
        // With nothing to follow, the body is NULL, which the table refuses.
        insert.execute((game, step.version, &step.body, &step.previous))?;
    }
    for deck in rows.distinct_decks() {
        let sql = "INSERT INTO recorded_decks (digest, json) VALUES (?, ?) ON CONFLICT DO NOTHING";
        transaction.prepare_cached(sql)?.execute((deck.digest, &*deck.json))?;
    }
    for &(game, deck) in &rows.decks {
        let sql = "INSERT INTO game_decks (game_id, digest) VALUES (?, ?) ON CONFLICT DO NOTHING";
        transaction.prepare_cached(sql)?.execute((game, deck.digest))?;
    }
    for (key, new) in &rows.deck_results {
        let sql = concat!(
            "INSERT INTO deck_records SELECT player_id, id, ?, ?, ?, ?, ? FROM decks WHERE player_id = ? AND id = ?",
            or_add_to_deck_record!()
        );
        let row = (key.cards, key.against_players, new.wins, new.losses, new.draws, &key.player_id, &key.deck_id);
        transaction.prepare_cached(sql)?.execute(row)?;
    }
    for &(id, new) in &rows.games {
        let sql =
            "INSERT INTO games (id, setup, secrets, owner, request, status, summary, changed, keeper, due, to_rate)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, FALSE)";
        let (status, summary, due, now) = (new.summary.status, &new.summary.body, new.summary.due, rows.now_ms);
        let row = params![id, new.setup, new.secrets, new.owner, new.request, status, summary, now, keeper(due), due];
        transaction.prepare_cached(sql)?.execute(row)?;
    }
    for &(id, new) in &rows.changes {
        let sql =
            "UPDATE games SET status = ?, summary = ?, changed = ?, keeper = ?, due = ?, to_rate = ? WHERE id = ?";
        let row = (new.status, &new.body, rows.now_ms, keeper(new.due), new.due, new.to_rate, id);
        transaction.prepare_cached(sql)?.execute(row)?;
    }
    for &(id, list, summary) in &rows.listings {
        let sql = "INSERT INTO listings (game_id, list, status, kind) VALUES (?, ?, ?, ?)
                   ON CONFLICT (game_id, list) DO UPDATE SET status = excluded.status";
        transaction.prepare_cached(sql)?.execute((id, list, summary.status, summary.kind))?;
    }
    Ok(true)
}
