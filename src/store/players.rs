use super::{Dialect, Receipt, Result, Store, receipts::commit_with_receipt};

#[derive(Clone, sqlx::FromRow)]
pub struct Player {
    pub id: String,
    pub name: String,
    pub bot: bool,
}

impl Store {
    /// False if the name is taken.
    pub async fn add_player(
        &self,
        player: &Player,
        name_key: &str,
        key_hash: &[u8],
        receipt: Option<&Receipt>,
    ) -> Result<bool> {
        let sql = "INSERT INTO players (id, name, name_key, bot, key_hash) VALUES ($1, $2, $3, $4, $5)
                   ON CONFLICT DO NOTHING";
        self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN).await?;
            let insert = sqlx::query(sql).bind(&player.id).bind(&player.name).bind(name_key).bind(player.bot);
            let added = insert.bind(key_hash).execute(&mut *transaction).await?;
            commit_with_receipt!(transaction, added.rows_affected() == 1, receipt)
        }))
    }

    pub async fn player_of_key(&self, key_hash: &[u8]) -> Result<Option<Player>> {
        let sql = "SELECT id, name, bot FROM players WHERE key_hash = $1";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(key_hash).fetch_optional(pool).await?)
    }

    /// False if the old key is no longer anyone's.
    pub async fn replace_key(&self, old_hash: &[u8], new_hash: &[u8], receipt: Option<&Receipt>) -> Result<bool> {
        let sql = "UPDATE players SET key_hash = $2 WHERE key_hash = $1";
        self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN).await?;
            let replaced = sqlx::query(sql).bind(old_hash).bind(new_hash).execute(&mut *transaction).await?;
            commit_with_receipt!(transaction, replaced.rows_affected() == 1, receipt)
        }))
    }
}
