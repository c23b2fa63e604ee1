//! Players' deck lists.

use super::{Dialect, Result, Store};

#[derive(sqlx::FromRow)]
pub struct DeckRow {
    pub id: String,
    pub name: String,
    pub list: Vec<u8>,
    pub revision: i64,
}

pub enum DeckSaved {
    Saved,
    NameTaken,
    TooMany,
    /// No deck has that id and the revision before.
    Unmatched,
}

impl Store {
    pub async fn add_deck(&self, player: &str, deck: &DeckRow, most: i64) -> Result<DeckSaved> {
        self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            let count = sqlx::query_scalar("SELECT count(*) FROM decks WHERE player_id = $1").bind(player);
            let count: i64 = count.fetch_one(&mut *transaction).await?;
            let saved = if count >= most {
                DeckSaved::TooMany
            } else {
                let sql = "INSERT INTO decks (player_id, id, name, list, revision) VALUES ($1, $2, $3, $4, $5)
                           ON CONFLICT DO NOTHING";
                let insert = sqlx::query(sql).bind(player).bind(&deck.id).bind(&deck.name).bind(&deck.list);
                let done = insert.bind(deck.revision).execute(&mut *transaction).await?;
                if done.rows_affected() == 1 { DeckSaved::Saved } else { DeckSaved::NameTaken }
            };
            transaction.commit().await?;
            saved
        }))
    }

    /// Replaces the deck if it is at the revision before `deck`'s.
    pub async fn update_deck(&self, player: &str, deck: &DeckRow) -> Result<DeckSaved> {
        let sql = "UPDATE decks SET name = $3, list = $4, revision = $5
                   WHERE player_id = $1 AND id = $2 AND revision = $5 - 1";
        self.note_write(on_pool!(self, write, |pool| {
            let update = sqlx::query(sql).bind(player).bind(&deck.id).bind(&deck.name).bind(&deck.list);
            match update.bind(deck.revision).execute(pool).await {
                Ok(done) if done.rows_affected() == 1 => DeckSaved::Saved,
                Ok(_) => DeckSaved::Unmatched,
                Err(sqlx::Error::Database(error)) if error.is_unique_violation() => DeckSaved::NameTaken,
                Err(error) => return Err(error.into()),
            }
        }))
    }

    /// False if there is no such deck.
    pub async fn delete_deck(&self, player: &str, id: &str) -> Result<bool> {
        let sql = "DELETE FROM decks WHERE player_id = $1 AND id = $2";
        self.note_write(on_pool!(self, write, |pool| {
            sqlx::query(sql).bind(player).bind(id).execute(pool).await?.rows_affected() == 1
        }))
    }

    pub async fn deck(&self, player: &str, id: &str) -> Result<Option<DeckRow>> {
        let sql = "SELECT id, name, list, revision FROM decks WHERE player_id = $1 AND id = $2";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(player).bind(id).fetch_optional(pool).await?)
    }

    pub async fn decks_after(&self, player: &str, id: &str, limit: i64) -> Result<Vec<DeckRow>> {
        let sql = "SELECT id, name, list, revision FROM decks WHERE player_id = $1 AND id > $2 ORDER BY id LIMIT $3";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(player).bind(id).bind(limit).fetch_all(pool).await?)
    }
}
