//! The lobby's waiting list. The write that creates a game claims its seeks.

use super::{Backend, Result, Store};

#[derive(sqlx::FromRow)]
pub struct SeekRow {
    pub id: i64,
    pub server: i64,
    pub terms: Vec<u8>,
    pub seat: Vec<u8>,
    pub takes_bots: bool,
    pub game_id: Option<i64>,
}

impl Store {
    pub async fn add_seek(&self, seek: &SeekRow) -> Result<()> {
        let sql = "INSERT INTO seeks (id, server, terms, seat, takes_bots) VALUES ($1, $2, $3, $4, $5)";
        self.note_write(on_pool!(self, write, |pool| {
            let insert = sqlx::query(sql).bind(seek.id).bind(seek.server).bind(&seek.terms).bind(&seek.seat);
            insert.bind(seek.takes_bots).execute(pool).await?;
        }))
    }

    pub async fn remove_seek(&self, id: i64) -> Result<()> {
        self.note_write(on_pool!(self, write, |pool| {
            sqlx::query("DELETE FROM seeks WHERE id = $1").bind(id).execute(pool).await?;
        }))
    }

    /// The seeks on servers that are alive, the oldest first.
    pub async fn seeks(&self) -> Result<Vec<SeekRow>> {
        let sql = "SELECT id, server, terms, seat, takes_bots, game_id FROM seeks ORDER BY id";
        let mut seeks: Vec<SeekRow> = on_pool!(self, read, |pool| sqlx::query_as(sql).fetch_all(pool).await?)?;
        if let Backend::Postgres(postgres) = &self.backend {
            let alive = postgres.in_time(postgres.live_servers()).await?;
            seeks.retain(|seek| alive.contains(&seek.server));
        }
        Ok(seeks)
    }
}
