//! What requests with an id did. A receipt is stored in the transaction of the write that it stands for.

use super::{Result, Store, unix_ms};

const KEPT_MS: i64 = 24 * 60 * 60 * 1000;

#[derive(Clone, sqlx_macros::FromRow)]
pub struct Receipt {
    pub request: Vec<u8>,
    pub fingerprint: Vec<u8>,
    pub answer: String,
}

/// Ends a transaction, inside `on_pool!`: commits it with its receipt if `$is_done`. Gives false, with nothing
/// written, if it is not done or another try of the same request has come first.
macro_rules! commit_with_receipt {
    ($transaction:ident, $is_done:expr, $receipt:expr) => {{
        let mut is_done = $is_done;
        if is_done && let Some(receipt) = $receipt {
            let insert = sqlx::query("INSERT INTO receipts VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING");
            let insert = insert.bind(&receipt.request).bind(&receipt.fingerprint).bind(&receipt.answer);
            is_done = insert.bind($crate::store::unix_ms()).execute(&mut *$transaction).await?.rows_affected() == 1;
        }
        if is_done { $transaction.commit().await } else { $transaction.rollback().await }?;
        is_done
    }};
}
pub(super) use commit_with_receipt;

impl Store {
    pub async fn receipt(&self, request: &[u8]) -> Result<Option<Receipt>> {
        let sql = "SELECT request, fingerprint, answer FROM receipts WHERE request = $1";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(request).fetch_optional(pool).await?)
    }

    /// Removes some of those that are more than a day old, and tells whether there were any.
    pub async fn remove_old_receipts(&self) -> Result<bool> {
        let sql = "DELETE FROM receipts WHERE request IN (SELECT request FROM receipts WHERE made < $1 LIMIT 1000)";
        on_pool!(self, write, |pool| sqlx::query(sql).bind(unix_ms() - KEPT_MS).execute(pool).await?.rows_affected()
            > 0)
    }
}
