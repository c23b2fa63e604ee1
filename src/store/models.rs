//! Uploaded models.

use sqlx::AssertSqlSafe;

use super::{Dialect, Receipt, Result, Store, placeholders, receipts::commit_with_receipt, unix_ms};

/// A call that has read a model's id has stored its challenge or game by then.
const GRACE_MS: i64 = 10_000;

/// Without its file.
#[derive(Clone, sqlx_macros::FromRow)]
pub struct ModelRow {
    pub id: i64,
    pub player_id: String,
    pub kind: i64,
    pub description: String,
    pub deck: String,
    pub stored_deck: String,
}

pub struct NewModel<'a> {
    pub row: ModelRow,
    pub file: &'a [u8],
    pub address: &'a str,
    /// The models in all, and those from its address. A replacement may go on to twice as many.
    pub most: [i64; 2],
}

/// What becomes of the models that a write replaces or removes.
#[derive(Clone, Copy)]
pub struct Retiring<'a> {
    pub last_game: i64,
    pub receipt: Option<&'a Receipt>,
}

const RETIRE: &str = "UPDATE models SET retired = $3, last_game = $4
                      WHERE player_id = $1 AND $2 IN (0, kind) AND retired IS NULL";
const IS_UNUSED: &str = "retired < $1
    AND NOT EXISTS (SELECT 1 FROM listings WHERE list = player_id AND status IN (1, 2, 3) AND game_id <= last_game)
    AND NOT EXISTS (SELECT 1 FROM challenge_lists WHERE list = player_id AND ends > $1 AND challenge_id <= last_game)";

impl Store {
    /// False if there is no room, or another try of the same request has come first.
    pub async fn add_model(&self, new: &NewModel<'_>, retiring: Retiring<'_>) -> Result<bool> {
        let insert = "INSERT INTO models (id, player_id, kind, address, description, deck, stored_deck)
                      SELECT $1, $2, $3, $4, $5, $6, $9 WHERE (SELECT count(*) FROM models) < $7
                         AND ($4 = '' OR (SELECT count(*) FROM models WHERE address = $4) < $8)";
        let ModelRow { id, player_id, kind, description, deck, stored_deck } = &new.row;
        self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            let retire = sqlx::query(RETIRE).bind(player_id).bind(kind).bind(unix_ms()).bind(retiring.last_game);
            let room = if retire.execute(&mut *transaction).await?.rows_affected() > 0 { 2 } else { 1 };
            let insert = sqlx::query(insert).bind(id).bind(player_id).bind(kind).bind(new.address).bind(description);
            let insert = insert.bind(deck).bind(room * new.most[0]).bind(room * new.most[1]).bind(stored_deck);
            let is_added = insert.execute(&mut *transaction).await?.rows_affected() == 1;
            if is_added {
                let insert = sqlx::query("INSERT INTO model_files VALUES ($1, $2)").bind(id).bind(new.file);
                insert.execute(&mut *transaction).await?;
            }
            commit_with_receipt!(transaction, is_added, retiring.receipt)
        }))
    }

    /// Of every kind if `kind` is 0. False if there is none, or another try of the same request has come first.
    pub async fn retire_models(&self, player_id: &str, kind: i64, retiring: Retiring<'_>) -> Result<bool> {
        self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            let retire = sqlx::query(RETIRE).bind(player_id).bind(kind).bind(unix_ms()).bind(retiring.last_game);
            let is_done = retire.execute(&mut *transaction).await?.rows_affected() > 0;
            commit_with_receipt!(transaction, is_done, retiring.receipt)
        }))
    }

    /// Those that these players play by now. A banned player has none.
    pub async fn models_of(&self, players: &[&str]) -> Result<Vec<ModelRow>> {
        let sql = format!(
            "SELECT id, player_id, kind, description, deck, stored_deck FROM models
             WHERE player_id IN ({}) AND retired IS NULL
                AND NOT EXISTS (SELECT 1 FROM players WHERE players.id = player_id AND banned) ORDER BY id DESC",
            placeholders(players.len())
        );
        on_pool!(self, read, |pool| {
            let query = sqlx::query_as(AssertSqlSafe(sql.as_str()));
            players.iter().fold(query, |query, player| query.bind(player)).fetch_all(pool).await?
        })
    }

    pub async fn model_file(&self, id: i64) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT file FROM model_files WHERE id = $1";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(id).fetch_optional(pool).await?)
    }

    /// Deletes the retired models that no unfinished game or open challenge may name.
    pub async fn delete_unused_models(&self) -> Result<()> {
        let (find, before) = (format!("SELECT id FROM models WHERE {IS_UNUSED}"), unix_ms() - GRACE_MS);
        let unused: Vec<i64> = on_pool!(self, read, |pool| {
            sqlx::query_scalar(AssertSqlSafe(find.as_str())).bind(before).fetch_all(pool).await?
        })?;
        for id in unused {
            on_pool!(self, write, |pool| {
                // The file first: a row that is left is found again.
                for sql in ["DELETE FROM model_files WHERE id = $1", "DELETE FROM models WHERE id = $1"] {
                    sqlx::query(sql).bind(id).execute(pool).await?;
                }
            })?;
        }
        Ok(())
    }
}
