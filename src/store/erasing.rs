//! Erasing what is stored of a player who has been removed.

use super::{Dialect, Result, Store};
use crate::engine::MAX_SEATS;

/// The parts of a game that hold a name or an address.
#[derive(Clone, sqlx_macros::FromRow)]
pub struct PersonalParts {
    pub owner: String,
    pub setup: Vec<u8>,
    pub secrets: Vec<u8>,
    pub summary: Vec<u8>,
    /// Each one's version and body. The joins are among these.
    #[sqlx(skip)]
    pub first_steps: Vec<(i64, Vec<u8>)>,
}

const BELONGINGS: [&str; 10] = [
    "DELETE FROM kept_games WHERE player_id = $1",
    "DELETE FROM model_files WHERE id IN (SELECT id FROM models WHERE player_id = $1)",
    "DELETE FROM models WHERE player_id = $1",
    "UPDATE tournaments SET address = '@' || organiser WHERE organiser = $1",
    "DELETE FROM decks WHERE player_id = $1",
    "DELETE FROM deck_records WHERE player_id = $1",
    "DELETE FROM blocks WHERE player_id = $1 OR blocked_id = $1",
    "DELETE FROM seeks WHERE player_id = $1",
    "DELETE FROM challenges WHERE id IN (SELECT challenge_id FROM challenge_lists WHERE list = $1)",
    "DELETE FROM challenge_lists WHERE challenge_id IN (SELECT challenge_id FROM challenge_lists WHERE list = $1)",
];

impl Store {
    pub async fn erase_belongings(&self, player_id: &str) -> Result<()> {
        on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            for sql in BELONGINGS {
                sqlx::query(sql).bind(player_id).execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
        })
    }

    pub async fn tournaments_of(&self, organiser: &str) -> Result<Vec<i64>> {
        let sql = "SELECT id FROM tournaments WHERE organiser = $1";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(organiser).fetch_all(pool).await?)
    }

    pub async fn all_games_on(&self, list: &str) -> Result<Vec<i64>> {
        let sql = "SELECT game_id FROM listings WHERE list = $1 ORDER BY game_id";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(list).fetch_all(pool).await?)
    }

    /// Stores what `erase` does to each game. One whose secrets lose their address leaves that address's list.
    pub async fn erase_from_games(&self, games: &[i64], erase: impl Fn(&mut PersonalParts)) -> Result<()> {
        // A summary that a server has written meanwhile lacks the name already.
        let update =
            "UPDATE games SET setup = $2, secrets = $3, summary = CASE WHEN summary = $4 THEN $5 ELSE summary END
                      WHERE id = $1";
        on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            for &id in games {
                let read = sqlx::query_as::<_, PersonalParts>(
                    "SELECT owner, setup, secrets, summary FROM games WHERE id = $1",
                );
                let Some(mut old) = read.bind(id).fetch_optional(&mut *transaction).await? else { continue };
                let steps = sqlx::query_as("SELECT version, body FROM steps WHERE game_id = $1 AND version <= $2");
                old.first_steps = steps.bind(id).bind(MAX_SEATS as i64).fetch_all(&mut *transaction).await?;
                let mut new = old.clone();
                erase(&mut new);

                let update = sqlx::query(update).bind(id).bind(&new.setup).bind(&new.secrets);
                update.bind(&old.summary).bind(&new.summary).execute(&mut *transaction).await?;
                for (version, body) in new.first_steps.iter().filter(|step| !old.first_steps.contains(step)) {
                    let update = sqlx::query("UPDATE steps SET body = $3 WHERE game_id = $1 AND version = $2");
                    update.bind(id).bind(version).bind(body).execute(&mut *transaction).await?;
                }
                if new.secrets != old.secrets {
                    let unlist = sqlx::query("DELETE FROM listings WHERE game_id = $1 AND list LIKE '@%'");
                    unlist.bind(id).execute(&mut *transaction).await?;
                }
            }
            transaction.commit().await?;
        })
    }
}
