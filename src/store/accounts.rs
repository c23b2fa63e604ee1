//! Players as the operator sees them.

use sqlx::AssertSqlSafe;

use super::{Name, Player, Result, Store};

#[derive(sqlx_macros::FromRow)]
pub struct Account {
    #[sqlx(flatten)]
    pub player: Player,
    pub banned: bool,
    pub removed: bool,
    pub online: bool,
    /// The stored ones that they play, played or created.
    pub games: i64,
}

const COLUMNS: &str =
    "id, name, bot, banned, removed, EXISTS (SELECT 1 FROM inboxes WHERE owner = players.id) AS online,
                       (SELECT count(*) FROM listings WHERE list = players.id) AS games";

impl Store {
    pub async fn account(&self, id: &str) -> Result<Option<Account>> {
        let sql = format!("SELECT {COLUMNS} FROM players WHERE id = $1");
        on_pool!(self, read, |pool| sqlx::query_as(AssertSqlSafe(sql.as_str())).bind(id).fetch_optional(pool).await?)
    }

    /// In the order of their names. A player who has been removed is found only by id.
    pub async fn accounts_like(&self, sought: &Name, only_banned: bool, limit: i64) -> Result<Vec<Account>> {
        let sql = format!(
            "SELECT {COLUMNS} FROM players WHERE (banned OR NOT $6) AND (id = $1 OR NOT removed AND (
                 $2 = '' OR replace(name_key, $2, '') <> name_key OR look_1 = $3 OR look_2 = $4 OR look_3 = $5))
             ORDER BY name_key LIMIT $7"
        );
        on_pool!(self, read, |pool| {
            let query = sqlx::query_as(AssertSqlSafe(sql.as_str())).bind(&sought.text).bind(&sought.key);
            let query = sought.looks.iter().fold(query, |query, look| query.bind(look));
            query.bind(only_banned).bind(limit).fetch_all(pool).await?
        })
    }
}
