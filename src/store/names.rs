//! Giving players their names. Each write runs alone, so of two names that pass for each other only one lands.

use super::{
    Dialect, Receipt, Result, Store,
    acts::{LOG, RENAME},
    receipts::commit_with_receipt,
    unix_ms,
};

pub struct Name {
    pub text: String,
    /// What it is looked up by.
    pub key: String,
    /// It passes for a name that has one of these in the same place.
    pub looks: [i64; 3],
}

/// A player's own request to be renamed.
#[derive(Clone, Copy)]
pub struct OwnRename<'a> {
    pub receipt: Option<&'a Receipt>,
    /// It is refused if they have made `most` since this time, in Unix milliseconds.
    pub since_ms: i64,
    pub most: i64,
}

pub enum Renamed {
    /// With the act's id, unless the player had that name already.
    Yes(Option<i64>),
    Taken,
    TooOften,
    /// The player has been removed, or another try of the request came first.
    Unmatched,
}

/// Binds a player's id as `$1`, and a [`Name`] as `$2` to `$6`.
macro_rules! bind_name {
    ($query:expr, $id:expr, $name:expr) => {
        $query
            .bind($id)
            .bind(&$name.text)
            .bind(&$name.key)
            .bind($name.looks[0])
            .bind($name.looks[1])
            .bind($name.looks[2])
    };
}

const IS_TAKEN: &str = "SELECT EXISTS (
    SELECT 1 FROM players WHERE id <> $1 AND (name_key = $3 OR look_1 = $4 OR look_2 = $5 OR look_3 = $6))";

impl Store {
    /// False if the name is taken.
    pub async fn add_player(
        &self,
        id: &str,
        name: &Name,
        bot: bool,
        key_hash: &[u8],
        receipt: Option<&Receipt>,
    ) -> Result<bool> {
        let sql = "INSERT INTO players (id, name, name_key, look_1, look_2, look_3, bot, key_hash)
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING";
        self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            let is_taken: bool =
                bind_name!(sqlx::query_scalar(IS_TAKEN), id, name).fetch_one(&mut *transaction).await?;
            let insert = bind_name!(sqlx::query(sql), id, name).bind(bot).bind(key_hash);
            let is_added = !is_taken && insert.execute(&mut *transaction).await?.rows_affected() == 1;
            commit_with_receipt!(transaction, is_added, receipt)
        }))
    }

    /// Without `own` it is the operator's act.
    pub async fn rename(&self, id: &str, name: &Name, own: Option<OwnRename<'_>>) -> Result<Renamed> {
        let read = "SELECT name, (SELECT count(*) FROM acts WHERE player_id = $1 AND made > $2 AND by_player)
                    FROM players WHERE id = $1 AND NOT removed";
        let update = "UPDATE players SET name = $2, name_key = $3, look_1 = $4, look_2 = $5, look_3 = $6 WHERE id = $1";
        let OwnRename { receipt, since_ms, most } =
            own.unwrap_or(OwnRename { receipt: None, since_ms: 0, most: i64::MAX });
        self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            let present: Option<(String, i64)> =
                sqlx::query_as(read).bind(id).bind(since_ms).fetch_optional(&mut *transaction).await?;
            let is_taken: bool =
                bind_name!(sqlx::query_scalar(IS_TAKEN), id, name).fetch_one(&mut *transaction).await?;
            let renamed = match present {
                None => Renamed::Unmatched,
                Some((old, _)) if old == name.text => Renamed::Yes(None),
                Some(_) if is_taken => Renamed::Taken,
                Some((_, count)) if count >= most => Renamed::TooOften,
                Some((old, _)) => {
                    bind_name!(sqlx::query(update), id, name).execute(&mut *transaction).await?;
                    let log = sqlx::query_scalar(LOG).bind(unix_ms()).bind(RENAME).bind(own.is_some()).bind(id);
                    let log = log.bind(None::<i64>).bind(format!("was {old}"));
                    Renamed::Yes(Some(log.fetch_one(&mut *transaction).await?))
                }
            };
            let is_done = matches!(renamed, Renamed::Yes(_));
            if commit_with_receipt!(transaction, is_done, receipt) == is_done { renamed } else { Renamed::Unmatched }
        }))
    }

    /// The ids and names of some players whom an earlier release stored, without their looks.
    pub async fn names_without_looks(&self) -> Result<Vec<(String, String)>> {
        let sql = "SELECT id, name FROM players WHERE look_1 IS NULL LIMIT 500";
        on_pool!(self, read, |pool| sqlx::query_as(sql).fetch_all(pool).await?)
    }

    pub async fn add_looks(&self, names: &[(String, Name)]) -> Result<()> {
        let sql = "UPDATE players SET look_1 = $4, look_2 = $5, look_3 = $6 WHERE id = $1 AND name = $2";
        self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            for (id, name) in names {
                bind_name!(sqlx::query(sql), id, name).execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
        }))
    }
}
