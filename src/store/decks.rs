//! Players' deck lists.

use super::{Dialect, Receipt, Result, Store, receipts::commit_with_receipt};

#[derive(sqlx_macros::FromRow)]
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
    /// No deck has that id and the revision before, or another try of the request came first.
    Unmatched,
}

impl Store {
    pub async fn add_deck(
        &self,
        player: &str,
        deck: &DeckRow,
        most: i64,
        receipt: Option<&Receipt>,
    ) -> Result<DeckSaved> {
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
            let is_saved = matches!(saved, DeckSaved::Saved);
            if commit_with_receipt!(transaction, is_saved, receipt) == is_saved { saved } else { DeckSaved::Unmatched }
        }))
    }

    /// Replaces the deck if it is at the revision before `deck`'s.
    pub async fn update_deck(&self, player: &str, deck: &DeckRow, receipt: Option<&Receipt>) -> Result<DeckSaved> {
        let sql = "UPDATE decks SET name = $3, list = $4, revision = $5
                   WHERE player_id = $1 AND id = $2 AND revision = $5 - 1";
        self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN).await?;
            let update = sqlx::query(sql).bind(player).bind(&deck.id).bind(&deck.name).bind(&deck.list);
            let (is_updated, otherwise) = match update.bind(deck.revision).execute(&mut *transaction).await {
                Ok(done) => (done.rows_affected() == 1, DeckSaved::Unmatched),
                Err(sqlx::Error::Database(error)) if error.is_unique_violation() => (false, DeckSaved::NameTaken),
                Err(error) => return Err(error.into()),
            };
            if commit_with_receipt!(transaction, is_updated, receipt) { DeckSaved::Saved } else { otherwise }
        }))
    }

    /// With its record. False if there is no such deck.
    pub async fn delete_deck(&self, player: &str, id: &str) -> Result<bool> {
        self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN).await?;
            let deck = sqlx::query("DELETE FROM decks WHERE player_id = $1 AND id = $2").bind(player).bind(id);
            let is_deleted = deck.execute(&mut *transaction).await?.rows_affected() == 1;
            let record = sqlx::query("DELETE FROM deck_records WHERE player_id = $1 AND deck_id = $2");
            record.bind(player).bind(id).execute(&mut *transaction).await?;
            transaction.commit().await?;
            is_deleted
        }))
    }

    pub async fn deck_names(&self, player: &str) -> Result<Vec<String>> {
        let sql = "SELECT name FROM decks WHERE player_id = $1";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(player).fetch_all(pool).await?)
    }

    /// The id of the player's oldest deck that has this list. The lengths spare SQLite reading the others.
    pub async fn deck_with_list(&self, player: &str, list: &[u8]) -> Result<Option<String>> {
        let sql = "SELECT id FROM decks WHERE player_id = $1 AND length(list) = $2 AND list = $3 ORDER BY id LIMIT 1";
        on_pool!(self, read, |pool| {
            sqlx::query_scalar(sql).bind(player).bind(list.len() as i64).bind(list).fetch_optional(pool).await?
        })
    }

    pub async fn deck(&self, player: &str, id: &str) -> Result<Option<DeckRow>> {
        let sql = "SELECT id, name, list, revision FROM decks WHERE player_id = $1 AND id = $2";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(player).bind(id).fetch_optional(pool).await?)
    }

    /// The next decks of all players, each after its player's id.
    pub async fn all_decks_after(&self, player: &str, id: &str, limit: i64) -> Result<Vec<(String, DeckRow)>> {
        let sql = "SELECT player_id, id, name, list, revision FROM decks WHERE (player_id, id) > ($1, $2)
                   ORDER BY player_id, id LIMIT $3";
        let rows: Vec<_> =
            on_pool!(self, read, |pool| sqlx::query_as(sql).bind(player).bind(id).bind(limit).fetch_all(pool).await?)?;
        Ok(rows
            .into_iter()
            .map(|(player, id, name, list, revision)| (player, DeckRow { id, name, list, revision }))
            .collect())
    }

    pub async fn decks_after(&self, player: &str, id: &str, limit: i64) -> Result<Vec<DeckRow>> {
        let sql = "SELECT id, name, list, revision FROM decks WHERE player_id = $1 AND id > $2 ORDER BY id LIMIT $3";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(player).bind(id).bind(limit).fetch_all(pool).await?)
    }
}
