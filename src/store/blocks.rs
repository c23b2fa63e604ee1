//! Whose challenges a player refuses.

use super::{Player, Result, Store};

impl Store {
    /// False if the player has blocked `most` others already.
    pub async fn block(&self, player: &str, other: &str, most: i64) -> Result<bool> {
        let sql = "INSERT INTO blocks SELECT $1, $2
                   WHERE (SELECT count(*) FROM blocks WHERE player_id = $1 AND blocked_id <> $2) < $3
                   ON CONFLICT (player_id, blocked_id) DO UPDATE SET blocked_id = $2";
        self.note_write(on_pool!(self, write, |pool| {
            sqlx::query(sql).bind(player).bind(other).bind(most).execute(pool).await?.rows_affected() == 1
        }))
    }

    pub async fn unblock(&self, player: &str, other: &str) -> Result<()> {
        let sql = "DELETE FROM blocks WHERE player_id = $1 AND blocked_id = $2";
        self.note_write(on_pool!(self, write, |pool| {
            sqlx::query(sql).bind(player).bind(other).execute(pool).await?;
        }))
    }

    pub async fn has_blocked(&self, player: &str, other: &str) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM blocks WHERE player_id = $1 AND blocked_id = $2)";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(player).bind(other).fetch_one(pool).await?)
    }

    pub async fn blocked_by(&self, player: &str) -> Result<Vec<Player>> {
        let sql = "SELECT id, name, bot FROM blocks CROSS JOIN players
                   WHERE player_id = $1 AND id = blocked_id ORDER BY name_key";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(player).fetch_all(pool).await?)
    }
}
