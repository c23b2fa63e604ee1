//! The links by which players share decks. A link is a column of its deck, so it ends with the deck.

use super::{DeckRow, Dialect, Receipt, Result, Store, receipts::commit_with_receipt};

impl Store {
    /// Gives a deck this code unless it has one; an empty code withdraws its link. The answer, which the receipt keeps
    /// too, is the code that it then has. `None` if there is no such deck, or another try of the request came first.
    pub async fn set_deck_link(
        &self,
        player: &str,
        id: &str,
        code: &str,
        receipt: Option<Receipt>,
    ) -> Result<Option<String>> {
        let sql = "UPDATE decks SET link = CASE WHEN link = '' OR $3 = '' THEN $3 ELSE link END
                   WHERE player_id = $1 AND id = $2 RETURNING link";
        self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN).await?;
            let update = sqlx::query_scalar::<_, String>(sql).bind(player).bind(id).bind(code);
            let link = update.fetch_all(&mut *transaction).await?.pop();
            let receipt = receipt.clone().zip(link.clone()).map(|(receipt, answer)| Receipt { answer, ..receipt });
            if commit_with_receipt!(transaction, link.is_some(), &receipt) { link } else { None }
        }))
    }

    /// Empty if the deck is not shared, and `None` if there is no such deck.
    pub async fn deck_link(&self, player: &str, id: &str) -> Result<Option<String>> {
        let sql = "SELECT link FROM decks WHERE player_id = $1 AND id = $2";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(player).bind(id).fetch_optional(pool).await?)
    }

    /// A banned player's links lead nowhere.
    pub async fn linked_deck(&self, code: &str) -> Result<Option<DeckRow>> {
        let sql = "SELECT id, name, list, revision FROM decks WHERE link = $1 AND link <> ''
                   AND NOT EXISTS (SELECT 1 FROM players WHERE players.id = player_id AND banned)";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(code).fetch_optional(pool).await?)
    }
}
