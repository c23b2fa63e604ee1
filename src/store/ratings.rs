use sqlx::AssertSqlSafe;

use super::{Dialect, Result, Store, id_list, placeholders};

#[derive(Clone, Copy, sqlx::FromRow)]
pub struct Rating {
    pub mean: f64,
    pub uncertainty: f64,
}

pub struct RatingChange {
    pub before: Rating,
    pub after: Rating,
}

#[derive(sqlx::FromRow)]
pub struct LadderRow {
    pub player_id: String,
    pub name: String,
    pub bot: bool,
    #[sqlx(flatten)]
    pub rating: Rating,
    pub games: i64,
    /// The score, negated, so that the ladder is in rising order of this and the player's id.
    pub order: f64,
}

#[derive(sqlx::FromRow)]
pub struct PlayerRating {
    pub player_id: String,
    pub kind: i64,
    #[sqlx(flatten)]
    pub rating: Rating,
    pub games: i64,
}

#[derive(sqlx::FromRow)]
pub struct RatedGameRow {
    pub game_id: i64,
    pub summary: Vec<u8>,
    pub seat: i64,
    pub mean_before: f64,
    pub uncertainty_before: f64,
    pub mean_after: f64,
    pub uncertainty_after: f64,
}

impl Store {
    /// The id and summary of finished games that have not been counted, in the order of their ends.
    pub async fn games_to_rate(&self) -> Result<Vec<(i64, Vec<u8>)>> {
        let sql = "SELECT id, summary FROM games WHERE to_rate ORDER BY changed LIMIT 100";
        on_pool!(self, read, |pool| sqlx::query_as(sql).fetch_all(pool).await?)
    }

    /// Counts a game, unless that has been done. `players` has each seat's player, if it has one; `rate` gets
    /// their ratings so far, and gives each seat's change.
    pub async fn rate_game(
        &self,
        game: i64,
        kind: i64,
        players: &[Option<&str>],
        rate: impl Fn(&[Option<Rating>]) -> Vec<RatingChange>,
    ) -> Result<()> {
        self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            let claim = sqlx::query("UPDATE games SET to_rate = FALSE WHERE id = $1 AND to_rate").bind(game);
            if claim.execute(&mut *transaction).await?.rows_affected() == 0 {
                return Ok(transaction.rollback().await?);
            }
            let mut ratings = Vec::new();
            for player in players {
                let read = sqlx::query_as("SELECT mean, uncertainty FROM ratings WHERE kind = $1 AND player_id = $2");
                ratings.push(read.bind(kind).bind(player).fetch_optional(&mut *transaction).await?);
            }
            for (seat, (player, RatingChange { before, after })) in players.iter().zip(rate(&ratings)).enumerate() {
                let Some(player) = player else { continue };
                let save = sqlx::query(
                    "INSERT INTO ratings (kind, player_id, mean, uncertainty, games) VALUES ($1, $2, $3, $4, 1)
                     ON CONFLICT (kind, player_id) DO UPDATE SET mean = $3, uncertainty = $4, games = ratings.games + 1",
                );
                save.bind(kind).bind(player).bind(after.mean).bind(after.uncertainty).execute(&mut *transaction).await?;
                let note = sqlx::query("INSERT INTO rated_games VALUES ($1, $2, $3, $4, $5, $6, $7, $8)");
                let note = note.bind(player).bind(game).bind(kind).bind(seat as i64);
                let note = note.bind(before.mean).bind(before.uncertainty).bind(after.mean).bind(after.uncertainty);
                note.execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
        }))
    }

    /// The players who follow that `order` and id on a ladder. Each half is one short walk of the index, however
    /// deep the page and however many share a score.
    pub async fn players_after(&self, kind: i64, order: f64, id: &str, limit: i64) -> Result<Vec<LadderRow>> {
        let sql = r#"
            SELECT player_id, name, bot, mean, uncertainty, games, 3 * uncertainty - mean AS "order" FROM (
                SELECT * FROM (SELECT * FROM ratings WHERE kind = $1 AND 3 * uncertainty - mean = $2 AND player_id > $3
                               ORDER BY player_id LIMIT $4) AS tied
                UNION ALL
                SELECT * FROM (SELECT * FROM ratings WHERE kind = $1 AND 3 * uncertainty - mean > $2
                               ORDER BY 3 * uncertainty - mean, player_id LIMIT $4) AS lower
            ) AS page CROSS JOIN players WHERE id = player_id ORDER BY "order", player_id LIMIT $4"#;
        on_pool!(self, read, |pool| {
            sqlx::query_as(sql).bind(kind).bind(order).bind(id).bind(limit).fetch_all(pool).await?
        })
    }

    pub async fn ratings_of(&self, players: &[&str], kinds: &[i64]) -> Result<Vec<PlayerRating>> {
        let sql = format!(
            "SELECT player_id, kind, mean, uncertainty, games FROM ratings
             WHERE kind IN ({}) AND player_id IN ({}) ORDER BY kind",
            id_list(kinds),
            placeholders(players.len())
        );
        on_pool!(self, read, |pool| {
            let query = sqlx::query_as(AssertSqlSafe(sql.as_str()));
            players.iter().fold(query, |query, player| query.bind(player)).fetch_all(pool).await?
        })
    }

    /// A player's newest rated games with an id below `before`; of any kind if `kind` is 0.
    pub async fn rated_games(&self, player: &str, kind: i64, before: i64, limit: i64) -> Result<Vec<RatedGameRow>> {
        let sql = "SELECT game_id, summary, seat, mean_before, uncertainty_before, mean_after, uncertainty_after
                   FROM rated_games JOIN games ON id = game_id
                   WHERE player_id = $1 AND $2 IN (0, kind) AND game_id < $3 ORDER BY game_id DESC LIMIT $4";
        on_pool!(self, read, |pool| {
            sqlx::query_as(sql).bind(player).bind(kind).bind(before).bind(limit).fetch_all(pool).await?
        })
    }
}
