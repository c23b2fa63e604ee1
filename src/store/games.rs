//! Reading games. `writer.rs` writes them.

use sqlx::AssertSqlSafe;

use super::{Result, Store, id_list};

#[derive(sqlx_macros::FromRow)]
pub struct GameRow {
    pub setup: Vec<u8>,
    pub secrets: Vec<u8>,
    pub owner: String,
    pub summary: Vec<u8>,
    pub keeper: Option<i64>,
}

#[derive(sqlx_macros::FromRow)]
pub struct ListedGame {
    pub id: i64,
    pub secrets: Vec<u8>,
    pub owner: String,
    pub summary: Vec<u8>,
}

#[derive(sqlx_macros::FromRow)]
pub struct VersionedGame {
    #[sqlx(flatten)]
    pub game: ListedGame,
    pub version: i64,
}

/// `GAME_STATUS_FINISHED`; the statuses below it are the unfinished ones.
pub(super) const FINISHED: i64 = 4;
/// The `due` of a game that an earlier release stored, until it has been read.
pub const DUE_UNKNOWN: i64 = -1;

impl Store {
    pub async fn game(&self, id: i64) -> Result<Option<GameRow>> {
        let sql = "SELECT setup, secrets, owner, summary, keeper FROM games WHERE id = $1";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(id).fetch_optional(pool).await?)
    }

    /// `ids` must not be empty.
    pub async fn versioned_games(&self, ids: &[i64]) -> Result<Vec<VersionedGame>> {
        let sql = format!(
            "SELECT id, secrets, owner, summary, coalesce((SELECT max(version) FROM steps WHERE game_id = id), 0) AS version
             FROM games WHERE id IN ({})",
            id_list(ids)
        );
        on_pool!(self, read, |pool| sqlx::query_as(AssertSqlSafe(sql.as_str()))
            .persistent(false)
            .fetch_all(pool)
            .await?)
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

    /// As [`Store::steps_after`], but first the step of that version itself. Version 0 is the game's row, with no body.
    pub async fn steps_from(&self, game: i64, version: u32) -> Result<Vec<(i64, Vec<u8>)>> {
        let sql = "SELECT version, body FROM steps WHERE game_id = $1 AND version >= $2
                   UNION ALL SELECT 0, substr(setup, 1, 0) FROM games WHERE id = $1 AND $2 = 0 ORDER BY 1";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(game).bind(i64::from(version)).fetch_all(pool).await?)
    }

    /// The games whose bots and clocks this server runs, the newest first, each with when it is due.
    pub async fn kept_games(&self) -> Result<Vec<(i64, i64)>> {
        let sql = "SELECT id, coalesce(due, -1) FROM games WHERE keeper = $1 ORDER BY id DESC";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(self.server_id()).fetch_all(pool).await?)
    }

    /// Replaces [`DUE_UNKNOWN`], unless a step has done so.
    pub async fn set_unknown_due(&self, id: i64, due: Option<i64>) -> Result<()> {
        let sql = "UPDATE games SET due = $2, keeper = CASE WHEN $2 IS NOT NULL THEN keeper END
                   WHERE id = $1 AND coalesce(due, -1) = -1 AND keeper IS NOT NULL";
        self.note_write(on_pool!(self, write, |pool| {
            sqlx::query(sql).bind(id).bind(due).execute(pool).await?;
        }))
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

    /// A player's or an address's unfinished games with an id above `after_id`, and their seeks, each of which may
    /// become one. A seek of the request `but` is left out.
    pub async fn games_and_seeks(&self, list: &str, after_id: i64, but: &[u8]) -> Result<i64> {
        let sql = "SELECT (SELECT count(*) FROM listings WHERE list = $1 AND status < $2 AND game_id > $3)
                        + (SELECT count(*) FROM seeks WHERE player_id = $1 AND game_id IS NULL AND request IS DISTINCT FROM $4)
                        + (SELECT count(*) FROM seeks WHERE address = $1 AND game_id IS NULL AND request IS DISTINCT FROM $4)";
        on_pool!(self, read, |pool| {
            sqlx::query_scalar(sql).bind(list).bind(FINISHED).bind(after_id).bind(but).fetch_one(pool).await?
        })
    }

    pub async fn unfinished_games(&self, list: &str) -> Result<Vec<i64>> {
        let sql = "SELECT game_id FROM listings WHERE list = $1 AND status < $2";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(list).bind(FINISHED).fetch_all(pool).await?)
    }

    pub async fn recorded_deck(&self, digest: &[u8]) -> Result<Option<String>> {
        let sql = "SELECT json FROM recorded_decks WHERE digest = $1";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(digest).fetch_optional(pool).await?)
    }
}
