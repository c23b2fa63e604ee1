//! The lobby's waiting list. The write that creates a game claims its seeks.

use sqlx::AssertSqlSafe;

use super::{Dialect, Receipt, Result, Store, clock::LONGEST_BEAT_MS, id_list};

pub struct NewSeek<'a> {
    pub id: i64,
    pub terms: &'a [u8],
    pub player_id: &'a str,
    pub address: &'a str,
    pub seat: &'a [u8],
    pub takes_bots: bool,
    pub deck: &'a str,
    /// Its answer will be the game's id.
    pub receipt: Option<&'a Receipt>,
}

#[derive(sqlx_macros::FromRow)]
pub struct SeekRow {
    pub player_id: String,
    pub address: String,
    pub seat: Vec<u8>,
    pub deck: String,
}

impl Store {
    /// Takes the place of an earlier try of the same request. False if that has been seated.
    pub async fn add_seek(&self, seek: &NewSeek<'_>) -> Result<bool> {
        let (request, fingerprint) = seek.receipt.map(|receipt| (&receipt.request, &receipt.fingerprint)).unzip();
        let replace = "DELETE FROM seeks WHERE player_id = $1 AND game_id IS NULL AND request = $2";
        let insert =
            "INSERT INTO seeks (id, server, terms, player_id, address, seat, takes_bots, deck, request, fingerprint)
                      SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10
                      WHERE NOT EXISTS (SELECT 1 FROM receipts WHERE request = $9)";
        self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            if request.is_some() {
                sqlx::query(replace).bind(seek.player_id).bind(request).execute(&mut *transaction).await?;
            }
            let insert = sqlx::query(insert).bind(seek.id).bind(self.server_id()).bind(seek.terms).bind(seek.player_id);
            let insert = insert.bind(seek.address).bind(seek.seat).bind(seek.takes_bots).bind(seek.deck);
            let added = insert.bind(request).bind(fingerprint).execute(&mut *transaction).await?;
            transaction.commit().await?;
            added.rows_affected() == 1
        }))
    }

    pub async fn remove_seeks(&self, ids: &[i64]) -> Result<()> {
        let sql = format!("DELETE FROM seeks WHERE id IN ({})", id_list(ids));
        self.note_write(on_pool!(self, write, |pool| {
            sqlx::query(AssertSqlSafe(sql.as_str())).persistent(false).execute(pool).await?;
        }))
    }

    /// The ids of this server's seeks.
    pub async fn own_seeks(&self) -> Result<Vec<i64>> {
        let sql = "SELECT id FROM seeks WHERE server = $1";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(self.server_id()).fetch_all(pool).await?)
    }

    /// This server's seeks that have been seated, each with its game.
    pub async fn seated_seeks(&self) -> Result<Vec<(i64, i64)>> {
        let sql = "SELECT id, game_id FROM seeks WHERE server = $1 AND game_id > 0";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(self.server_id()).fetch_all(pool).await?)
    }

    /// The terms on which more than one player waits.
    pub async fn shared_terms(&self) -> Result<Vec<Vec<u8>>> {
        let sql = "SELECT terms FROM seeks WHERE game_id IS NULL GROUP BY terms HAVING min(player_id) < max(player_id)";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).fetch_all(pool).await?)
    }

    /// The players who have waited longest on these terms, on servers that are alive, each with their oldest seek.
    pub async fn waiting(&self, terms: &[u8], with_bots: bool, players: usize) -> Result<Vec<(i64, String)>> {
        let others = match self.is_shared() {
            true => {
                format!("OR server IN (SELECT id FROM servers, clock WHERE beat - paused - seen <= {LONGEST_BEAT_MS})")
            }
            false => String::new(),
        };
        let sql = format!(
            "SELECT min(id), player_id FROM seeks
             WHERE terms = $1 AND game_id IS NULL AND (takes_bots OR NOT $2) AND (server = $3 {others})
             GROUP BY player_id ORDER BY 1 LIMIT $4"
        );
        on_pool!(self, read, |pool| {
            let query = sqlx::query_as(AssertSqlSafe(sql.as_str())).bind(terms).bind(with_bots).bind(self.server_id());
            query.bind(players as i64).fetch_all(pool).await?
        })
    }

    /// The seek, while it waits.
    pub async fn open_seek(&self, id: i64) -> Result<Option<SeekRow>> {
        let sql = "SELECT player_id, address, seat, deck FROM seeks WHERE id = $1 AND game_id IS NULL";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(id).fetch_optional(pool).await?)
    }
}
