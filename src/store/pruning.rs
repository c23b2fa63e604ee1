//! Removing old games, and the recorded decks that no game names.

use sqlx::AssertSqlSafe;

use super::{Dialect, Result, Store, games::FINISHED, id_list};

impl Store {
    /// The next games, finished or else unfinished, that last changed before `before_ms` and wait for no rating.
    pub async fn old_games(&self, finished: bool, before_ms: i64, after_id: i64, limit: i64) -> Result<Vec<i64>> {
        let sql = "SELECT id FROM games WHERE id > $1 AND (status = $2) = $3 AND changed < $4 AND NOT to_rate
                   ORDER BY id LIMIT $5";
        on_pool!(self, read, |pool| {
            let query = sqlx::query_scalar(sql).bind(after_id).bind(FINISHED).bind(finished);
            query.bind(before_ms).bind(limit).fetch_all(pool).await?
        })
    }

    /// Removes whole those games that have still not changed, and gives how many. The ratings that they led to stay.
    pub async fn delete_games(&self, ids: &[i64], before_ms: i64) -> Result<usize> {
        let sql = format!("DELETE FROM games WHERE id IN ({}) AND changed < $1 RETURNING id", id_list(ids));
        on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN).await?;
            let delete = sqlx::query_scalar(AssertSqlSafe(sql.as_str())).persistent(false).bind(before_ms);
            let ids: Vec<i64> = delete.fetch_all(&mut *transaction).await?;
            for table in
                ["steps", "listings", "kept_games", "rated_games", "game_decks"].iter().filter(|_| !ids.is_empty())
            {
                let delete = format!("DELETE FROM {table} WHERE game_id IN ({})", id_list(&ids));
                sqlx::query(AssertSqlSafe(delete)).persistent(false).execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
            ids.len()
        })
    }

    /// The digests of the recorded decks that `game_decks` does not name.
    pub async fn unlisted_decks(&self) -> Result<Vec<Vec<u8>>> {
        let sql = "SELECT digest FROM recorded_decks
                   WHERE NOT EXISTS (SELECT 1 FROM game_decks WHERE digest = recorded_decks.digest)";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).fetch_all(pool).await?)
    }

    /// Removes those of the recorded decks that `game_decks` still does not name, and gives how many.
    pub async fn delete_unlisted_decks(&self, digests: &[Vec<u8>]) -> Result<u64> {
        let sql = "DELETE FROM recorded_decks
                   WHERE digest = $1 AND NOT EXISTS (SELECT 1 FROM game_decks WHERE digest = $1)";
        on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN).await?;
            if self.is_shared() {
                // Waits for the games that are being stored, which may count on a deck that is there already.
                sqlx::query("LOCK recorded_decks IN EXCLUSIVE MODE").execute(&mut *transaction).await?;
            }
            let mut removed = 0;
            for digest in digests {
                removed += sqlx::query(sql).bind(digest).execute(&mut *transaction).await?.rows_affected();
            }
            transaction.commit().await?;
            removed
        })
    }

    /// The next games, each with its set-up.
    pub async fn setups_after(&self, id: i64, limit: i64) -> Result<Vec<(i64, Vec<u8>)>> {
        let sql = "SELECT id, setup FROM games WHERE id > $1 ORDER BY id LIMIT $2";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(id).bind(limit).fetch_all(pool).await?)
    }
}
