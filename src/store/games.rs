//! Reading games, and removing old ones. `writer.rs` writes them.

use sqlx::AssertSqlSafe;

use super::{Dialect, Result, Store};

#[derive(sqlx::FromRow)]
pub struct GameRow {
    pub setup: Vec<u8>,
    pub secrets: Vec<u8>,
    pub owner: String,
    pub summary: Vec<u8>,
    pub keeper: Option<i64>,
}

#[derive(sqlx::FromRow)]
pub struct ListedGame {
    pub id: i64,
    pub secrets: Vec<u8>,
    pub owner: String,
    pub summary: Vec<u8>,
}

/// `GAME_STATUS_FINISHED`; the statuses below it are the unfinished ones.
const FINISHED: i64 = 4;

impl Store {
    pub async fn game(&self, id: i64) -> Result<Option<GameRow>> {
        let sql = "SELECT setup, secrets, owner, summary, keeper FROM games WHERE id = $1";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(id).fetch_optional(pool).await?)
    }

    pub async fn game_of_request(&self, request: &[u8]) -> Result<Option<i64>> {
        let sql = "SELECT id FROM games WHERE request = $1";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(request).fetch_optional(pool).await?)
    }

    /// Each later step's version and body, in order.
    pub async fn steps_after(&self, game: i64, version: u32) -> Result<Vec<(i64, Vec<u8>)>> {
        let sql = "SELECT version, body FROM steps WHERE game_id = $1 AND version > $2 ORDER BY version";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(game).bind(i64::from(version)).fetch_all(pool).await?)
    }

    /// The games whose bots and clocks this server runs, the newest first.
    pub async fn kept_games(&self) -> Result<Vec<i64>> {
        let sql = "SELECT id FROM games WHERE keeper = $1 ORDER BY id DESC";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(self.server_id()).fetch_all(pool).await?)
    }

    pub async fn game_ids_after(&self, id: i64, limit: i64) -> Result<Vec<i64>> {
        let sql = "SELECT id FROM games WHERE id > $1 ORDER BY id LIMIT $2";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(id).bind(limit).fetch_all(pool).await?)
    }

    /// The newest games of a list that have an id below `before`. Each pair of a status and a kind is one short
    /// walk of the index, however long the list is.
    pub async fn listed_games(
        &self,
        list: &str,
        pairs: &[(i32, i32)],
        before: i64,
        limit: i64,
    ) -> Result<Vec<ListedGame>> {
        let walk = |(status, kind): &(i32, i32)| {
            format!(
                "SELECT * FROM (SELECT game_id FROM listings
                     WHERE list = $1 AND status = {status} AND kind = {kind} AND game_id < $2
                     ORDER BY game_id DESC LIMIT $3) AS walk"
            )
        };
        let walks = pairs.iter().map(walk).collect::<Vec<_>>().join(" UNION ALL ");
        let sql = format!(
            "SELECT id, secrets, owner, summary FROM games
             WHERE id IN (SELECT game_id FROM ({walks} ORDER BY game_id DESC LIMIT $3) AS newest) ORDER BY id DESC"
        );
        on_pool!(self, read, |pool| {
            sqlx::query_as(AssertSqlSafe(sql.as_str())).bind(list).bind(before).bind(limit).fetch_all(pool).await?
        })
    }

    pub async fn unfinished_games(&self, list: &str, after_id: i64) -> Result<i64> {
        let sql = "SELECT count(*) FROM listings WHERE list = $1 AND status < $2 AND game_id > $3";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql)
            .bind(list)
            .bind(FINISHED)
            .bind(after_id)
            .fetch_one(pool)
            .await?)
    }

    pub async fn recorded_deck(&self, digest: &[u8]) -> Result<Option<String>> {
        let sql = "SELECT json FROM recorded_decks WHERE digest = $1";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(digest).fetch_optional(pool).await?)
    }

    pub async fn record_deck(&self, digest: &[u8], json: &str) -> Result<()> {
        let sql = "INSERT INTO recorded_decks (digest, json) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.note_write(on_pool!(self, write, |pool| {
            sqlx::query(sql).bind(digest).bind(json).execute(pool).await?;
        }))
    }

    /// The next games that ended before `before_ms`, and are not waiting to be rated.
    pub async fn finished_games(&self, before_ms: i64, after_id: i64, limit: i64) -> Result<Vec<i64>> {
        let sql = "SELECT id FROM games WHERE id > $1 AND status = $2 AND changed < $3 AND NOT to_rate
                   ORDER BY id LIMIT $4";
        on_pool!(self, read, |pool| {
            sqlx::query_scalar(sql).bind(after_id).bind(FINISHED).bind(before_ms).bind(limit).fetch_all(pool).await?
        })
    }

    /// Removes games whole. The ratings that they led to stay.
    pub async fn delete_games(&self, ids: &[i64]) -> Result<()> {
        let ids = ids.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
        on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN).await?;
            for (table, key) in
                [("steps", "game_id"), ("listings", "game_id"), ("rated_games", "game_id"), ("games", "id")]
            {
                let delete = sqlx::query(AssertSqlSafe(format!("DELETE FROM {table} WHERE {key} IN ({ids})")));
                delete.persistent(false).execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
        })
    }
}
