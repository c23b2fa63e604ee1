//! A tournament's games. Its director stores each before making it, in the transaction that counts the entrants' places.

use sqlx::AssertSqlSafe;

use super::{Dialect, Result, Store, comma_list, placeholders, unix_ms};

pub struct FixtureRow {
    pub number: i64,
    pub entrants: Vec<i64>,
    pub body: Vec<u8>,
    /// For a game that is about to be made: its id and its players. Listing it now takes their places.
    pub takes: Option<(i64, Vec<String>)>,
}

/// What a director has to store.
pub struct Progress<'a> {
    pub tournament: i64,
    /// It is stored only if this is still the tournament's revision, and this server its keeper.
    pub revision: i64,
    pub kind: i64,
    pub changed: Vec<FixtureRow>,
    pub standings: Option<Vec<u8>>,
    /// Finished games that are to be opened to spectators, and what is added to the set-up of each to say so.
    pub opened: (Vec<i64>, Vec<u8>),
    /// The players whose places are to be counted, and the list on which the tournament's caller has its games.
    pub counted: (Vec<&'a str>, &'a str),
}

/// What takes a player's places.
#[derive(sqlx_macros::FromRow)]
pub struct Load {
    pub list: String,
    /// 0 for open challenges.
    pub kind: i64,
    pub taken: i64,
    pub by_caller: i64,
}

const SAVE: &str =
    "INSERT INTO fixtures VALUES ($1, $2, $3, $4) ON CONFLICT (tournament_id, number) DO UPDATE SET body = $4";
const LIST_AS_OPEN: &str = "
    INSERT INTO listings (game_id, list, status, kind)
    SELECT game_id, CASE WHEN list LIKE '!%' THEN '*' ELSE '*' || list END, status, kind FROM listings
    WHERE game_id = $1 AND substr(list, 1, 1) NOT IN ('*', '@') ON CONFLICT DO NOTHING";

fn loads_sql(players: usize) -> String {
    let (lists, caller, now) = (placeholders(players), players + 1, players + 2);
    format!(
        "SELECT list, kind, count(*) AS taken,
                count((SELECT 1 FROM listings WHERE game_id = own.game_id AND list = ${caller})) AS by_caller
         FROM listings AS own WHERE list IN ({lists}) AND status IN (2, 3) GROUP BY list, kind
         UNION ALL SELECT list, 0, count(*), 0 FROM challenge_lists WHERE list IN ({lists}) AND ends > ${now} GROUP BY list"
    )
}

impl Store {
    /// `begin` is told the players' loads, and gives the fixtures to add. False, with nothing stored and `begin` not
    /// called, if the tournament has changed or has another keeper.
    pub async fn store_progress(
        &self,
        progress: &Progress<'_>,
        mut begin: impl FnMut(&[Load]) -> Vec<FixtureRow>,
    ) -> Result<bool> {
        let Progress { tournament, revision, kind, changed, standings, opened, counted: (players, caller) } = progress;
        let is_current = "SELECT EXISTS (SELECT 1 FROM tournaments WHERE id = $1 AND revision = $2 AND keeper = $3)";
        let stored = on_pool!(self, write, |pool| 'stored: {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            let is_current = sqlx::query_scalar::<_, bool>(is_current).bind(tournament).bind(revision);
            if !is_current.bind(self.server_id()).fetch_one(&mut *transaction).await? {
                transaction.rollback().await?;
                break 'stored false;
            }
            let loads = sqlx::query_as(AssertSqlSafe(loads_sql(players.len())));
            let loads = players.iter().fold(loads, |loads, player| loads.bind(player)).bind(caller).bind(unix_ms());
            let begun = begin(&loads.fetch_all(&mut *transaction).await?);
            for row in changed.iter().chain(&begun) {
                let save = sqlx::query(SAVE).bind(tournament).bind(row.number).bind(comma_list(&row.entrants));
                save.bind(&row.body).execute(&mut *transaction).await?;
            }
            let listed = begun.iter().flat_map(|row| &row.takes);
            let listed: Vec<_> =
                listed.flat_map(|(game, players)| players.iter().map(move |list| (game, list))).collect();
            for (game, list) in listed {
                let insert = sqlx::query("INSERT INTO listings (game_id, list, status, kind) VALUES ($1, $2, 2, $3)");
                insert.bind(game).bind(list).bind(kind).execute(&mut *transaction).await?;
            }
            for game in &opened.0 {
                let setup = sqlx::query_scalar::<_, Vec<u8>>("SELECT setup FROM games WHERE id = $1").bind(game);
                let setup = [setup.fetch_optional(&mut *transaction).await?.unwrap_or_default(), opened.1.clone()];
                let open = sqlx::query("UPDATE games SET setup = $2 WHERE id = $1").bind(game).bind(setup.concat());
                open.execute(&mut *transaction).await?;
                sqlx::query(LIST_AS_OPEN).bind(game).execute(&mut *transaction).await?;
            }
            if let Some(standings) = standings {
                let save = sqlx::query("UPDATE tournaments SET standings = $2 WHERE id = $1").bind(tournament);
                save.bind(standings).execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
            true
        });
        // It may have written nothing, so only a failure says anything of the database's health.
        stored.or_else(|error| self.note_write(Err(error)))
    }

    /// The next fixtures in which both of these entrants sit. `None` is anybody.
    pub async fn fixtures_after(
        &self,
        tournament: i64,
        number: i64,
        entrants: [Option<u32>; 2],
        limit: i64,
    ) -> Result<Vec<(i64, Vec<u8>)>> {
        let sql = "SELECT number, body FROM fixtures
                   WHERE tournament_id = $1 AND number > $2 AND entrants LIKE $3 AND entrants LIKE $4
                   ORDER BY number LIMIT $5";
        let [one, other] = entrants.map(|entrant| entrant.map_or("%".to_owned(), |entrant| format!("%,{entrant},%")));
        on_pool!(self, read, |pool| {
            sqlx::query_as(sql)
                .bind(tournament)
                .bind(number)
                .bind(&one)
                .bind(&other)
                .bind(limit)
                .fetch_all(pool)
                .await?
        })
    }
}
