//! The one writer of games. It commits everything that waits in one transaction, which keeps a synchronous
//! commit cheap.

use std::sync::Arc;

use sqlx::QueryBuilder;
use tokio::sync::{mpsc, oneshot};

use super::{Backend, Dialect, Error, Result, Store, unix_ms};

const WRITES_A_COMMIT: usize = 1024;
const ROWS_A_STATEMENT: usize = 64;
/// Room for each of the statements below at the sizes that it usually has.
pub const STATEMENTS_CACHED: usize = 3 * ROWS_A_STATEMENT;

/// What follows from a game's steps, and is kept beside them for lists and background work.
pub struct Summary {
    pub kind: i64,
    pub status: i64,
    pub body: Vec<u8>,
    pub lists: Vec<String>,
    /// The game has bots or clocks to run, and the server that writes this will run them.
    pub needs_keeper: bool,
    pub to_rate: bool,
}

pub struct NewGame {
    pub setup: Vec<u8>,
    pub secrets: Vec<u8>,
    pub owner: String,
    pub request: Option<Vec<u8>>,
    pub summary: Summary,
    /// The seeks that it seats, which must all still be open.
    pub seeks: Vec<i64>,
}

pub enum Write {
    Game(Box<NewGame>),
    /// With the summary, if the step changes it.
    Step {
        version: u32,
        body: Vec<u8>,
        summary: Option<Box<Summary>>,
    },
}

struct Waiting {
    game: i64,
    write: Write,
    done: oneshot::Sender<Result<bool>>,
}

pub struct Writer(mpsc::UnboundedSender<Waiting>);

impl Writer {
    /// `on_commit` is told the size of each batch.
    pub fn start(store: Arc<Store>, on_commit: impl Fn(usize) + Send + 'static) -> Self {
        let (sender, mut queue) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, WRITES_A_COMMIT).await > 0 {
                on_commit(batch.len());
                store.settle(std::mem::take(&mut batch)).await;
            }
        });
        Self(sender)
    }

    /// True once the write is on disk. False if it lost a race for its id, version, request or seeks.
    pub async fn write(&self, game: i64, write: Write) -> Result<bool> {
        let (done, outcome) = oneshot::channel();
        self.0.send(Waiting { game, write, done }).ok();
        outcome.await.unwrap_or_else(|_| Err(Error::Failed("the server is stopping".to_owned())))
    }
}

/// Writes a batch inside `$transaction`. Leaves the enclosing block with `Ok(false)` if any write loses its race.
macro_rules! write_batch {
    ($db:ty, $transaction:ident, $batch:expr, $server_id:expr) => {{
        let now = unix_ms();
        let keeper = |summary: &Summary| summary.needs_keeper.then_some($server_id);
        let (mut games, mut steps, mut changes, mut listings) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for Waiting { game, write, .. } in $batch {
            let summary = match write {
                Write::Game(new) => {
                    games.push((*game, new));
                    Some(&new.summary)
                }
                Write::Step { version, body, summary } => {
                    steps.push((*game, i64::from(*version), body.as_slice()));
                    changes.extend(summary.as_deref().map(|summary| (*game, summary)));
                    summary.as_deref()
                }
            };
            listings.extend(
                summary.iter().flat_map(|&summary| summary.lists.iter().map(move |list| (*game, list, summary))),
            );
        }

        let mut missing = games.len() + steps.len();
        for rows in games.chunks(ROWS_A_STATEMENT) {
            let mut sql = QueryBuilder::<$db>::new(
                "INSERT INTO games (id, setup, secrets, owner, request, status, summary, changed, keeper, to_rate) ",
            );
            sql.push_values(rows, |mut row, (id, new)| {
                row.push_bind(id).push_bind(&new.setup).push_bind(&new.secrets).push_bind(&new.owner);
                row.push_bind(&new.request).push_bind(new.summary.status).push_bind(&new.summary.body);
                row.push_bind(now).push_bind(keeper(&new.summary)).push_bind(new.summary.to_rate);
            });
            let done = sql.push(" ON CONFLICT DO NOTHING").build().execute(&mut *$transaction).await?;
            missing -= done.rows_affected() as usize;
        }
        for (id, new) in &games {
            for seek in &new.seeks {
                let claim = sqlx::query("UPDATE seeks SET game_id = $1 WHERE id = $2 AND game_id IS NULL");
                missing += 1 - claim.bind(id).bind(seek).execute(&mut *$transaction).await?.rows_affected() as usize;
            }
        }
        for rows in steps.chunks(ROWS_A_STATEMENT) {
            let mut sql = QueryBuilder::<$db>::new("INSERT INTO steps (game_id, version, body) ");
            sql.push_values(rows, |mut row, &(id, version, body)| {
                row.push_bind(id).push_bind(version).push_bind(body);
            });
            let done = sql.push(" ON CONFLICT DO NOTHING").build().execute(&mut *$transaction).await?;
            missing -= done.rows_affected() as usize;
        }
        if missing > 0 {
            $transaction.rollback().await?;
            return Ok(false);
        }

        for rows in changes.chunks(ROWS_A_STATEMENT) {
            let mut sql = QueryBuilder::<$db>::new(
                "UPDATE games SET status = column2, summary = column3, changed = column4, keeper = column5,
                     to_rate = column6 FROM (",
            );
            sql.push_values(rows, |mut row, (id, summary)| {
                row.push_bind(id).push_bind(summary.status).push_bind(&summary.body).push_bind(now);
                row.push_bind(keeper(summary)).push_bind(summary.to_rate);
            });
            sql.push(") AS new WHERE id = column1").build().execute(&mut *$transaction).await?;
        }
        for rows in listings.chunks(ROWS_A_STATEMENT) {
            let mut sql = QueryBuilder::<$db>::new("INSERT INTO listings (game_id, list, status, kind) ");
            sql.push_values(rows, |mut row, &(id, list, summary)| {
                row.push_bind(id).push_bind(list).push_bind(summary.status).push_bind(summary.kind);
            });
            sql.push(" ON CONFLICT (game_id, list) DO UPDATE SET status = excluded.status");
            sql.build().execute(&mut *$transaction).await?;
        }
    }};
}

impl Store {
    /// Answers every write of a batch. One that loses a race is found by halving, and fails alone.
    async fn settle(&self, mut batch: Vec<Waiting>) {
        // Two servers that lock in the same order cannot deadlock.
        batch.sort_by_key(|waiting| waiting.game);
        let mut parts = vec![batch];
        while let Some(mut part) = parts.pop() {
            let outcome = self.note_write(self.commit(&part).await);
            if matches!(outcome, Ok(false)) && part.len() > 1 {
                let later = part.split_off(part.len() / 2);
                parts.extend([later, part]);
                continue;
            }
            for waiting in part {
                waiting.done.send(outcome.clone()).ok();
            }
        }
    }

    async fn commit(&self, batch: &[Waiting]) -> Result<bool> {
        match &self.backend {
            Backend::Sqlite(sqlite) => {
                let mut transaction = sqlite.write.begin_with(sqlx::Sqlite::BEGIN).await?;
                write_batch!(sqlx::Sqlite, transaction, batch, self.server_id());
                transaction.commit().await?;
                Ok(true)
            }
            Backend::Postgres(postgres) => {
                let stepped = |waiting: &Waiting| match waiting.write {
                    Write::Step { version, .. } => Some((waiting.game, version)),
                    Write::Game(_) => None,
                };
                let work = async {
                    let mut transaction = postgres.write.begin_with(sqlx::Postgres::BEGIN).await?;
                    write_batch!(sqlx::Postgres, transaction, batch, self.server_id());
                    postgres.announce(&mut transaction, &batch.iter().filter_map(stepped).collect::<Vec<_>>()).await?;
                    transaction.commit().await?;
                    Ok(true)
                };
                postgres.in_time(work).await
            }
        }
    }
}
