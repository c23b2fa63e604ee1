//! The log of acts. Each is one transaction with its row, and servers learn of it by reading the log.

use sqlx::AssertSqlSafe;

use super::{Dialect, Result, Store};

/// What the operator can do, other than rename.
#[derive(Clone, Copy)]
pub enum Order<'a> {
    /// With the new key's hash.
    ResetKey(&'a [u8]),
    Ban,
    Unban,
    /// With the name to show instead, and a hash that is no key's.
    Remove(&'a str, &'a [u8]),
    Void,
    End(i64),
}

#[derive(sqlx_macros::FromRow)]
pub struct Act {
    pub id: i64,
    pub made: i64,
    pub kind: String,
    pub by_player: bool,
    pub player_id: String,
    /// The player's name now.
    pub name: Option<String>,
    pub game_id: Option<i64>,
    pub note: String,
    pub pending: bool,
}

pub(super) const RENAME: &str = "rename";
const BAN: &str = "ban";
const REMOVE: &str = "remove";

impl Act {
    pub fn changes_name(&self) -> bool {
        [RENAME, REMOVE].contains(&&*self.kind)
    }

    pub fn shuts_out(&self) -> bool {
        [BAN, REMOVE].contains(&&*self.kind)
    }
}

/// In a transaction that runs alone, so that a reader of the log never finds a gap that is filled later.
pub(super) const LOG: &str = "
    INSERT INTO acts (id, made, kind, by_player, player_id, game_id, note, pending)
    SELECT coalesce(max(id), 0) + 1, $1, $2, $3, $4, $5, $6, NOT $3 FROM acts RETURNING id";
const READ: &str = "
    SELECT id, made, kind, by_player, player_id, game_id, note, pending,
           (SELECT name FROM players WHERE players.id = player_id) AS name FROM acts";
const END_SEEKS: &str = "DELETE FROM seeks WHERE player_id = $1 AND game_id IS NULL";
const END_INBOXES: &str = "DELETE FROM inboxes WHERE owner = $1";

impl Order<'_> {
    /// Its name in the log, and its statements, in which `$1` is the player, `$2` a key's hash and `$3` a name.
    fn parts(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::ResetKey(_) => ("reset-key", &["UPDATE players SET key_hash = $2 WHERE id = $1", END_SEEKS]),
            Self::Ban => (BAN, &["UPDATE players SET banned = TRUE WHERE id = $1", END_SEEKS, END_INBOXES]),
            Self::Unban => (
                "unban",
                &[
                    "UPDATE players SET banned = removed WHERE id = $1",
                    "UPDATE acts SET pending = FALSE WHERE player_id = $1 AND kind = 'ban'",
                ],
            ),
            Self::Remove(..) => (
                REMOVE,
                &[
                    // No name begins with a space, so none finds this row.
                    "UPDATE players SET name = $3, name_key = ' ' || id, look_1 = 0, look_2 = 0, look_3 = 0,
                                        key_hash = $2, banned = TRUE, removed = TRUE WHERE id = $1",
                    "UPDATE acts SET note = '' WHERE player_id = $1",
                    END_SEEKS,
                    END_INBOXES,
                ],
            ),
            Self::Void => (
                "void",
                &["UPDATE games SET to_rate = FALSE
                   WHERE to_rate AND EXISTS (SELECT 1 FROM listings WHERE game_id = games.id AND list = $1)"],
            ),
            Self::End(_) => ("end", &[]),
        }
    }
}

impl Store {
    /// Gives the act's id.
    pub async fn act(&self, order: Order<'_>, player_id: &str, note: &str) -> Result<i64> {
        let (kind, statements) = order.parts();
        let (key_hash, name, game) = match order {
            Order::ResetKey(key_hash) => (key_hash, "", None),
            Order::Remove(name, key_hash) => (key_hash, name, None),
            Order::End(game) => (&[][..], "", Some(game)),
            Order::Ban | Order::Unban | Order::Void => (&[][..], "", None),
        };
        on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            for &sql in statements {
                sqlx::query(sql).bind(player_id).bind(key_hash).bind(name).execute(&mut *transaction).await?;
            }
            let log = sqlx::query_scalar(LOG).bind(super::unix_ms()).bind(kind).bind(false).bind(player_id);
            let id = log.bind(game).bind(note).fetch_one(&mut *transaction).await?;
            transaction.commit().await?;
            id
        })
    }

    /// The act of that id, and those after it.
    pub async fn acts_from(&self, id: i64, limit: i64) -> Result<Vec<Act>> {
        self.acts("WHERE id >= $1 ORDER BY id LIMIT $2", id, limit, "").await
    }

    pub async fn pending_acts(&self, limit: i64) -> Result<Vec<Act>> {
        self.acts("WHERE pending AND id > $1 ORDER BY id LIMIT $2", 0, limit, "").await
    }

    /// The newest first. Those on all players and games if `player_id` is empty.
    pub async fn latest_acts(&self, player_id: &str, limit: i64) -> Result<Vec<Act>> {
        self.acts("WHERE id > $1 AND $3 IN ('', player_id) ORDER BY id DESC LIMIT $2", 0, limit, player_id).await
    }

    async fn acts(&self, which: &str, id: i64, limit: i64, player_id: &str) -> Result<Vec<Act>> {
        let sql = format!("{READ} {which}");
        on_pool!(self, read, |pool| {
            sqlx::query_as(AssertSqlSafe(sql.as_str())).bind(id).bind(limit).bind(player_id).fetch_all(pool).await?
        })
    }

    pub async fn mark_done(&self, act: i64) -> Result<()> {
        on_pool!(self, write, |pool| {
            sqlx::query("UPDATE acts SET pending = FALSE WHERE id = $1").bind(act).execute(pool).await?;
        })
    }

    /// Takes away the player's seeks that wait. Their servers then find them gone.
    pub async fn end_seeks(&self, player_id: &str) -> Result<()> {
        on_pool!(self, write, |pool| {
            sqlx::query(END_SEEKS).bind(player_id).execute(pool).await?;
        })
    }
}
