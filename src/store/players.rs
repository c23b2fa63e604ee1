use std::collections::HashMap;

use sqlx::AssertSqlSafe;

use super::{
    Change, Dialect, Item, Receipt, Result, Store, changes::announce, placeholders, receipts::commit_with_receipt,
};

#[derive(Clone, sqlx_macros::FromRow)]
pub struct Player {
    pub id: String,
    pub name: String,
    pub bot: bool,
}

impl Store {
    /// With whether they are banned.
    pub async fn player_of_key(&self, key_hash: &[u8]) -> Result<Option<(Player, bool)>> {
        let sql = "SELECT id, name, bot, banned FROM players WHERE key_hash = $1";
        let row = on_pool!(self, read, |pool| sqlx::query_as(sql).bind(key_hash).fetch_optional(pool).await?)?;
        Ok(row.map(|(id, name, bot, banned)| (Player { id, name, bot }, banned)))
    }

    pub async fn player_named(&self, name_key: &str) -> Result<Option<Player>> {
        let sql = "SELECT id, name, bot FROM players WHERE name_key = $1";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(name_key).fetch_optional(pool).await?)
    }

    pub async fn player(&self, id: &str) -> Result<Option<Player>> {
        let sql = "SELECT id, name, bot FROM players WHERE id = $1";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(id).fetch_optional(pool).await?)
    }

    /// By id.
    pub async fn players(&self, ids: &[&str]) -> Result<HashMap<String, Player>> {
        let sql = format!("SELECT id, name, bot FROM players WHERE id IN ({})", placeholders(ids.len()));
        let players: Vec<Player> = on_pool!(self, read, |pool| {
            let query = sqlx::query_as(AssertSqlSafe(sql.as_str()));
            ids.iter().fold(query, |query, id| query.bind(id)).fetch_all(pool).await?
        })?;
        Ok(players.into_iter().map(|player| (player.id.clone(), player)).collect())
    }

    /// False if the old key is no longer anyone's, or is banned. The inboxes that it opened are told, and end.
    pub async fn replace_key(&self, old_hash: &[u8], new_hash: &[u8], receipt: Option<&Receipt>) -> Result<bool> {
        let sql = "UPDATE players SET key_hash = $2 WHERE key_hash = $1 AND NOT banned RETURNING id";
        let mut changes = Vec::new();
        let replaced = self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN).await?;
            let replace = sqlx::query_scalar(sql).bind(old_hash).bind(new_hash);
            let players: Vec<String> = replace.fetch_all(&mut *transaction).await?;
            changes.extend(players.iter().filter_map(|player| Change::on(player, Item::Inboxes)));
            announce!(self, transaction, &changes);
            commit_with_receipt!(transaction, !players.is_empty(), receipt)
        }));
        self.tell(&changes);
        replaced
    }
}
