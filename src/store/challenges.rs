//! Adding and reading challenges. `writer.rs` changes them, so that the last answer and its game are one commit.

use super::{Change, Dialect, Item, Result, Store, changes::announce, comma_list, unix_ms};

pub struct NewChallenge {
    pub id: i64,
    pub request: Option<Vec<u8>>,
    pub rematch_of: Option<i64>,
    pub body: Vec<u8>,
    pub ends: i64,
    /// The players and guests in it.
    pub lists: Vec<String>,
    /// The sender's player id and address, as lists' names.
    pub senders: Vec<String>,
    pub bounds: Vec<Bound>,
}

/// A challenge is added only while a list has fewer than `most` open challenges and games in play.
#[derive(Clone, Default)]
pub struct Bound {
    pub list: String,
    pub most: i64,
    /// Unless empty, only what this sender has on the list counts.
    pub sender: String,
    /// Only games of these kinds count.
    pub kinds: Vec<i64>,
    /// The games that these inboxes play do not count.
    pub other_inboxes: Vec<i64>,
}

impl Bound {
    pub fn on_sent(sender: &str, most: i64) -> Self {
        Self { list: sent_list(sender), most, ..Self::default() }
    }
}

pub enum Added {
    Yes,
    /// Its id, its request or its game's rematch is there already.
    Duplicate,
    /// The position of the first bound that it would pass.
    Over(usize),
}

#[derive(sqlx_macros::FromRow)]
pub struct ChallengeRow {
    pub revision: i64,
    pub body: Vec<u8>,
    pub ends: i64,
    pub game_id: Option<i64>,
    /// Those of its game.
    pub secrets: Option<Vec<u8>>,
}

fn sent_list(sender: &str) -> String {
    format!(">{sender}")
}

const COUNT: &str = "
    SELECT (SELECT count(*) FROM challenge_lists AS own WHERE list = $1 AND ends > $2 AND ($3 = '' OR EXISTS (
                SELECT 1 FROM challenge_lists WHERE challenge_id = own.challenge_id AND list = '>' || $3)))
         + (SELECT count(*) FROM listings AS own WHERE list = $1 AND status IN (2, 3) AND $4 LIKE '%,' || kind || ',%'
                AND $5 NOT LIKE '%,' || coalesce(inbox, 0) || ',%'
                AND ($3 = '' OR EXISTS (SELECT 1 FROM listings WHERE game_id = own.game_id AND list = $3)))";

impl Store {
    pub async fn add_challenge(&self, new: &NewChallenge) -> Result<Added> {
        let insert = "INSERT INTO challenges (id, request, rematch_of, revision, body, is_open, ends)
                      VALUES ($1, $2, $3, 0, $4, TRUE, $5) ON CONFLICT DO NOTHING";
        let changes: Vec<_> = new.lists.iter().filter_map(|list| Change::on(list, Item::Challenge(new.id))).collect();
        let sent: Vec<_> = new.senders.iter().map(|sender| sent_list(sender)).collect();
        let added = self.note_write(on_pool!(self, write, |pool| 'added: {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            for (at, bound) in new.bounds.iter().enumerate() {
                let count = sqlx::query_scalar::<_, i64>(COUNT).bind(&bound.list).bind(unix_ms()).bind(&bound.sender);
                let count = count.bind(comma_list(&bound.kinds)).bind(comma_list(&bound.other_inboxes));
                if count.fetch_one(&mut *transaction).await? >= bound.most {
                    transaction.rollback().await?;
                    break 'added Added::Over(at);
                }
            }
            let insert = sqlx::query(insert).bind(new.id).bind(&new.request).bind(new.rematch_of).bind(&new.body);
            if insert.bind(new.ends).execute(&mut *transaction).await?.rows_affected() == 0 {
                transaction.rollback().await?;
                break 'added Added::Duplicate;
            }
            for list in new.lists.iter().chain(&sent) {
                let insert = sqlx::query("INSERT INTO challenge_lists VALUES ($1, $2, $3)");
                insert.bind(new.id).bind(list).bind(new.ends).execute(&mut *transaction).await?;
            }
            announce!(self, transaction, &changes);
            transaction.commit().await?;
            Added::Yes
        }))?;
        if matches!(added, Added::Yes) {
            self.tell(&changes);
        }
        Ok(added)
    }

    pub async fn challenge(&self, id: i64) -> Result<Option<ChallengeRow>> {
        let sql = "SELECT revision, body, ends, game_id, (SELECT secrets FROM games WHERE id = game_id) AS secrets
                   FROM challenges WHERE id = $1";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(id).fetch_optional(pool).await?)
    }

    pub async fn challenge_of_request(&self, request: &[u8]) -> Result<Option<i64>> {
        let sql = "SELECT id FROM challenges WHERE request = $1";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(request).fetch_optional(pool).await?)
    }

    /// The game's rematch that is open or has started.
    pub async fn rematch_of(&self, game: i64) -> Result<Option<i64>> {
        let sql = "SELECT id FROM challenges WHERE rematch_of = $1";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(game).fetch_optional(pool).await?)
    }

    /// A list's open challenges, and the latest `recent` of those that have ended since `since_ms`.
    pub async fn challenges_on(&self, list: &str, since_ms: i64, recent: i64) -> Result<Vec<i64>> {
        let sql = "SELECT challenge_id FROM challenge_lists WHERE list = $1 AND ends > $2
                   UNION ALL SELECT * FROM (SELECT challenge_id FROM challenge_lists
                       WHERE list = $1 AND ends BETWEEN $3 AND $2 ORDER BY ends DESC LIMIT $4) AS recent";
        on_pool!(self, read, |pool| {
            sqlx::query_scalar(sql).bind(list).bind(unix_ms()).bind(since_ms).bind(recent).fetch_all(pool).await?
        })
    }

    /// Some of those whose time is up, but which nobody has looked at since.
    pub async fn overdue_challenges(&self) -> Result<Vec<i64>> {
        let sql = "SELECT id FROM challenges WHERE is_open = TRUE AND ends <= $1 LIMIT 200";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(unix_ms()).fetch_all(pool).await?)
    }

    /// Removes some of those that ended before `before_ms`, and tells whether there were any.
    pub async fn remove_challenges(&self, before_ms: i64) -> Result<bool> {
        let sql = "DELETE FROM challenges WHERE id IN (
                       SELECT id FROM challenges WHERE is_open IN (TRUE, FALSE) AND ends < $1 LIMIT 200) RETURNING id";
        on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN).await?;
            let ids: Vec<i64> = sqlx::query_scalar(sql).bind(before_ms).fetch_all(&mut *transaction).await?;
            for id in &ids {
                let delete = sqlx::query("DELETE FROM challenge_lists WHERE challenge_id = $1");
                delete.bind(id).execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
            !ids.is_empty()
        })
    }
}
