//! Taking a player's results off the ladder.

use super::{Dialect, Rating, Result, Store};

const GAMES_A_COMMIT: i64 = 100;

/// A result is deleted as it is given back, so it is given back once.
const TAKE_RESULTS: &str = "
    DELETE FROM rated_games WHERE game_id IN (SELECT game_id FROM rated_games WHERE player_id = $1 LIMIT $2)
    RETURNING player_id, kind, mean_before, uncertainty_before, mean_after, uncertainty_after";
/// For when no result is left. `db prune` removes results and leaves what they led to.
const FORGET: [&str; 3] = [
    "UPDATE ratings SET players_beaten = players_beaten - 1
     WHERE (kind, player_id) IN (SELECT kind, player_id FROM beaten WHERE loser_id = $1)",
    "DELETE FROM beaten WHERE player_id = $1 OR loser_id = $1",
    "DELETE FROM ratings WHERE player_id = $1",
];

impl Store {
    /// Voids some of a player's rated games for all who played them, and gives how many. With none left it removes the
    /// player's ratings. `give_back` gets a rating as it is now, and as it was before and after a game.
    pub async fn void_some(
        &self,
        player_id: &str,
        give_back: impl Fn(Rating, Rating, Rating) -> Rating,
    ) -> Result<usize> {
        on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            let take = sqlx::query_as(TAKE_RESULTS).bind(player_id).bind(GAMES_A_COMMIT);
            let results: Vec<(String, i64, f64, f64, f64, f64)> = take.fetch_all(&mut *transaction).await?;
            let rating = |mean, uncertainty| Rating { mean, uncertainty };
            for &(ref player, kind, mean_before, uncertainty_before, mean_after, uncertainty_after) in &results {
                let read = sqlx::query_as("SELECT mean, uncertainty FROM ratings WHERE kind = $1 AND player_id = $2");
                let now = read.bind(kind).bind(player).fetch_optional(&mut *transaction).await?;
                let Some((mean, uncertainty)) = now else { continue };
                let (before, after) = (rating(mean_before, uncertainty_before), rating(mean_after, uncertainty_after));
                let Rating { mean, uncertainty } = give_back(rating(mean, uncertainty), before, after);
                for sql in [
                    "UPDATE ratings SET mean = $3, uncertainty = $4, games = games - 1
                     WHERE kind = $1 AND player_id = $2",
                    "DELETE FROM ratings WHERE kind = $1 AND player_id = $2 AND games = 0",
                ] {
                    sqlx::query(sql)
                        .bind(kind)
                        .bind(player)
                        .bind(mean)
                        .bind(uncertainty)
                        .execute(&mut *transaction)
                        .await?;
                }
            }
            for sql in FORGET.into_iter().filter(|_| results.is_empty()) {
                sqlx::query(sql).bind(player_id).execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
            results.iter().filter(|(player, ..)| player == player_id).count()
        })
    }
}
