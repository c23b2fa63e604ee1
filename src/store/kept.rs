//! The games that players began as guests, and have kept under their keys.

use sqlx::AssertSqlSafe;

use super::{Dialect, ListedGame, Result, Store};

/// What a player has shown of a game. Each has a bit for each seat.
#[derive(Clone, Copy, Default, sqlx_macros::FromRow)]
pub struct Kept {
    pub tokens: i64,
    pub invites: i64,
}

#[derive(sqlx_macros::FromRow)]
pub struct KeptGame {
    #[sqlx(flatten)]
    pub game: ListedGame,
    #[sqlx(flatten)]
    pub kept: Kept,
}

impl Store {
    /// Each game has its id and its kind. False, with nothing changed, if the player would have more than `most` games.
    pub async fn keep_games(&self, player_id: &str, games: &[(i64, i32, Kept)], most: i64) -> Result<bool> {
        let keep = "INSERT INTO kept_games VALUES ($1, $2, $3, $4, $5) ON CONFLICT (player_id, game_id) DO UPDATE
                    SET tokens = kept_games.tokens | $4, invites = kept_games.invites | $5";
        self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            for &(id, kind, Kept { tokens, invites }) in games {
                let keep = sqlx::query(keep).bind(player_id).bind(id).bind(i64::from(kind));
                keep.bind(tokens).bind(invites).execute(&mut *transaction).await?;
            }
            let count = sqlx::query_scalar::<_, i64>("SELECT count(*) FROM kept_games WHERE player_id = $1");
            let has_room = count.bind(player_id).fetch_one(&mut *transaction).await? <= most;
            if has_room {
                transaction.commit().await?;
            }
            has_room
        }))
    }

    /// As [`Store::listed_games`]. It may read all of the player's kept games, whose number is limited.
    pub async fn kept_by(
        &self,
        player_id: &str,
        pairs: &[(i32, i32)],
        before: i64,
        limit: i64,
    ) -> Result<Vec<KeptGame>> {
        let wanted: Vec<_> = pairs.iter().map(|(status, kind)| format!("({status}, {kind})")).collect();
        let sql = format!(
            "SELECT id, secrets, owner, summary, tokens, invites FROM kept_games JOIN games ON id = game_id
             WHERE player_id = $1 AND game_id < $2 AND (status, kind) IN (VALUES {}) ORDER BY game_id DESC LIMIT $3",
            wanted.join(", ")
        );
        on_pool!(self, read, |pool| {
            sqlx::query_as(AssertSqlSafe(sql.as_str())).bind(player_id).bind(before).bind(limit).fetch_all(pool).await?
        })
    }
}
