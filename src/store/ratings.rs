use std::ops::Range;

use sqlx::AssertSqlSafe;

use super::{Dialect, Result, Store, id_list, placeholders};

/// The columns of a [`StandingRow`].
const STANDING: &str =
    "mean, uncertainty, built_in_mean, built_in_uncertainty, built_in_wins, players_beaten, provisional";

#[derive(Clone, Copy)]
pub struct Rating {
    pub mean: f64,
    pub uncertainty: f64,
}

/// All that the ladder knows of a player in one kind of game.
#[derive(Clone, Copy)]
pub struct Standing {
    pub rating: Rating,
    /// From the games in which every opponent was a built-in bot.
    pub against_built_in: Rating,
    pub built_in_wins: i64,
    /// Different established players.
    pub players_beaten: i64,
    pub provisional: bool,
}

#[derive(sqlx_macros::FromRow)]
pub struct StandingRow {
    mean: f64,
    uncertainty: f64,
    built_in_mean: f64,
    built_in_uncertainty: f64,
    built_in_wins: i64,
    players_beaten: i64,
    provisional: bool,
}

impl<'r, R: sqlx::Row> sqlx::FromRow<'r, R> for Standing
where
    StandingRow: sqlx::FromRow<'r, R>,
{
    fn from_row(row: &'r R) -> sqlx::Result<Self> {
        let row = StandingRow::from_row(row)?;
        Ok(Self {
            rating: Rating { mean: row.mean, uncertainty: row.uncertainty },
            against_built_in: Rating { mean: row.built_in_mean, uncertainty: row.built_in_uncertainty },
            built_in_wins: row.built_in_wins,
            players_beaten: row.players_beaten,
            provisional: row.provisional,
        })
    }
}

/// A ladder is in rising order of these.
#[derive(Clone, PartialEq, PartialOrd, sqlx_macros::FromRow)]
pub struct LadderPlace {
    pub provisional: bool,
    /// The score, negated.
    pub order: f64,
    pub player_id: String,
}

impl LadderPlace {
    /// Above every established player, or above every provisional one.
    pub fn top(provisional: bool) -> Self {
        Self { provisional, order: f64::MIN, player_id: String::new() }
    }
}

#[derive(sqlx_macros::FromRow)]
pub struct LadderRow {
    #[sqlx(flatten)]
    pub place: LadderPlace,
    pub name: String,
    pub bot: bool,
    #[sqlx(flatten)]
    pub standing: Standing,
    pub games: i64,
}

#[derive(sqlx_macros::FromRow)]
pub struct PlayerRating {
    pub player_id: String,
    pub kind: i64,
    #[sqlx(flatten)]
    pub standing: Standing,
    pub games: i64,
}

#[derive(sqlx_macros::FromRow)]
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

    /// Counts a game, unless that has been done. `players` has each seat's player, if it has one, and the two functions
    /// get their standings by seat. `wins` gives the pairs of seats that go into `beaten`. `rate` gives a seat's
    /// standing after the game.
    pub async fn rate_game(
        &self,
        (game, kind): (i64, i64),
        players: &[Option<&str>],
        newcomer: Standing,
        wins: impl Fn(&[Standing]) -> Vec<(usize, usize)>,
        rate: impl Fn(usize, &[Standing]) -> Standing,
    ) -> Result<()> {
        let read = format!("SELECT {STANDING} FROM ratings WHERE kind = $1 AND player_id = $2");
        let save = format!(
            "INSERT INTO ratings (kind, player_id, {STANDING}, games, is_bot)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 1, EXISTS (SELECT 1 FROM players WHERE id = $2 AND bot))
             ON CONFLICT (kind, player_id)
             DO UPDATE SET ({STANDING}) = ($3, $4, $5, $6, $7, $8, $9), games = ratings.games + 1"
        );
        self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            let claim = sqlx::query("UPDATE games SET to_rate = FALSE WHERE id = $1 AND to_rate").bind(game);
            if claim.execute(&mut *transaction).await?.rows_affected() == 0 {
                return Ok(transaction.rollback().await?);
            }
            let mut standings = Vec::new();
            for player in players {
                let read = sqlx::query_as::<_, Standing>(AssertSqlSafe(read.as_str())).bind(kind).bind(player);
                standings.push(read.fetch_optional(&mut *transaction).await?.unwrap_or(newcomer));
            }
            for (winner, loser) in wins(&standings) {
                let note = sqlx::query("INSERT INTO beaten VALUES ($1, $2, $3) ON CONFLICT DO NOTHING").bind(kind);
                let noted = note.bind(players[winner]).bind(players[loser]).execute(&mut *transaction).await?;
                standings[winner].players_beaten += noted.rows_affected() as i64;
            }
            for (seat, player) in players.iter().enumerate() {
                let Some(player) = player else { continue };
                let standing = rate(seat, &standings);
                let (before, after, proven) = (standings[seat].rating, standing.rating, standing.against_built_in);
                let save = sqlx::query(AssertSqlSafe(save.as_str())).bind(kind).bind(player);
                let save = save.bind(after.mean).bind(after.uncertainty).bind(proven.mean).bind(proven.uncertainty);
                let save = save.bind(standing.built_in_wins).bind(standing.players_beaten).bind(standing.provisional);
                save.execute(&mut *transaction).await?;
                let note = sqlx::query("INSERT INTO rated_games VALUES ($1, $2, $3, $4, $5, $6, $7, $8)");
                let note = note.bind(player).bind(game).bind(kind).bind(seat as i64);
                let note = note.bind(before.mean).bind(before.uncertainty).bind(after.mean).bind(after.uncertainty);
                note.execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
        }))
    }

    /// The players who follow a place on a ladder and are as provisional as it is; only bots or only people if `bots`
    /// is given. Each half is one short walk of an index, however deep the page and however many share a score.
    pub async fn players_after(
        &self,
        kind: i64,
        bots: Option<bool>,
        above: &LadderPlace,
        limit: i64,
    ) -> Result<Vec<LadderRow>> {
        let apart = bots.map(|bots| format!("AND is_bot = {bots}")).unwrap_or_default();
        let listed = format!(
            "SELECT * FROM ratings WHERE kind = $1 {apart} AND provisional = {}
                 AND NOT (SELECT banned FROM players WHERE id = player_id)",
            above.provisional
        );
        // For a join, PostgreSQL would read all players: it plans before it knows the limit.
        let sql = format!(
            r#"SELECT player_id, (SELECT name FROM players WHERE id = player_id) AS name, is_bot AS bot, {STANDING},
                      games, 3 * uncertainty - mean AS "order" FROM (
                SELECT * FROM ({listed} AND 3 * uncertainty - mean = $2 AND player_id > $3
                               ORDER BY player_id LIMIT $4) AS tied
                UNION ALL
                SELECT * FROM ({listed} AND 3 * uncertainty - mean > $2
                               ORDER BY 3 * uncertainty - mean, player_id LIMIT $4) AS lower
            ) AS page ORDER BY "order", player_id LIMIT $4"#
        );
        on_pool!(self, read, |pool| {
            let query = sqlx::query_as(AssertSqlSafe(sql.as_str())).bind(kind).bind(above.order);
            query.bind(&above.player_id).bind(limit).fetch_all(pool).await?
        })
    }

    pub async fn ratings_of(&self, players: &[&str], kinds: &[i64]) -> Result<Vec<PlayerRating>> {
        let sql = format!(
            "SELECT player_id, kind, {STANDING}, games FROM ratings
             WHERE kind IN ({}) AND player_id IN ({}) ORDER BY kind",
            id_list(kinds),
            placeholders(players.len())
        );
        on_pool!(self, read, |pool| {
            let query = sqlx::query_as(AssertSqlSafe(sql.as_str()));
            players.iter().fold(query, |query, player| query.bind(player)).fetch_all(pool).await?
        })
    }

    /// A player's newest rated games with an id in that range; of any kind if `kind` is 0.
    pub async fn rated_games(&self, player: &str, kind: i64, ids: Range<i64>, limit: i64) -> Result<Vec<RatedGameRow>> {
        let sql = "SELECT game_id, summary, seat, mean_before, uncertainty_before, mean_after, uncertainty_after
                   FROM rated_games JOIN games ON id = game_id
                   WHERE player_id = $1 AND $2 IN (0, kind) AND game_id >= $3 AND game_id < $4
                   ORDER BY game_id DESC LIMIT $5";
        on_pool!(self, read, |pool| {
            sqlx::query_as(sql)
                .bind(player)
                .bind(kind)
                .bind(ids.start)
                .bind(ids.end)
                .bind(limit)
                .fetch_all(pool)
                .await?
        })
    }
}
