//! The one writer of games. It commits everything that waits in one transaction, which keeps a synchronous
//! commit cheap.

use std::sync::{Arc, atomic::Ordering};

use tokio::sync::{mpsc, oneshot};

use super::{Backend, Error, Result, Store, unix_ms};

const WRITES_A_COMMIT: usize = 1024;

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
        let (sender, arrivals) = mpsc::unbounded_channel();
        let (bursts, mut queue) = mpsc::unbounded_channel();
        let runtime = tokio::runtime::Handle::current();
        runtime.spawn(gather(arrivals, bursts));
        let blocks = matches!(store.backend, Backend::Sqlite(_));
        let writing = async move {
            let mut waiting = Vec::new();
            while queue.recv_many(&mut waiting, usize::MAX).await > 0 {
                let mut writes = waiting.drain(..).flatten().peekable();
                while writes.peek().is_some() {
                    let batch: Vec<_> = writes.by_ref().take(WRITES_A_COMMIT).collect();
                    on_commit(batch.len());
                    store.settle(batch).await;
                }
            }
        };
        if blocks {
            std::thread::spawn(move || runtime.block_on(writing));
        } else {
            runtime.spawn(writing);
        }
        Self(sender)
    }

    /// True once the write is on disk. False if it lost a race for its id, version, request or seeks.
    pub async fn write(&self, game: i64, write: Write) -> Result<bool> {
        let (done, outcome) = oneshot::channel();
        self.0.send(Waiting { game, write, done }).ok();
        outcome.await.unwrap_or_else(|_| Err(Error::Failed("the server is stopping".to_owned())))
    }
}

/// Passes writes on once every task that was ready to run has had its turn. An idle writer would otherwise spend a
/// whole commit on the first write of a burst.
async fn gather(mut arrivals: mpsc::UnboundedReceiver<Waiting>, bursts: mpsc::UnboundedSender<Vec<Waiting>>) {
    while let Some(first) = arrivals.recv().await {
        tokio::task::yield_now().await;
        let others = std::iter::from_fn(|| arrivals.try_recv().ok());
        bursts.send(std::iter::once(first).chain(others).collect()).ok();
    }
}

/// A batch, table by table.
#[derive(Default)]
pub(super) struct Rows<'a> {
    pub games: Vec<(i64, &'a NewGame)>,
    /// Game, version and body.
    pub steps: Vec<(i64, i64, &'a [u8])>,
    pub changes: Vec<(i64, &'a Summary)>,
    pub listings: Vec<(i64, &'a str, &'a Summary)>,
    pub now_ms: i64,
    pub server_id: i64,
}

impl<'a> Rows<'a> {
    fn of(batch: &'a [Waiting], server_id: i64) -> Self {
        let mut rows = Self { now_ms: unix_ms(), server_id, ..Self::default() };
        for &Waiting { game, ref write, .. } in batch {
            let summary = match write {
                Write::Game(new) => {
                    rows.games.push((game, new));
                    Some(&new.summary)
                }
                Write::Step { version, body, summary } => {
                    rows.steps.push((game, (*version).into(), body));
                    rows.changes.extend(summary.as_deref().map(|summary| (game, summary)));
                    summary.as_deref()
                }
            };
            if let Some(summary) = summary {
                rows.listings.extend(summary.lists.iter().map(|list| (game, list.as_str(), summary)));
            }
        }
        rows
    }

    /// Each seek that a new game seats, after that game's id.
    pub fn claims(&self) -> impl Iterator<Item = (i64, i64)> {
        self.games.iter().flat_map(|&(game, new)| new.seeks.iter().map(move |&seek| (game, seek)))
    }
}

impl Store {
    /// Answers every write of a batch. One that loses a race is found by halving, and fails alone.
    async fn settle(&self, mut batch: Vec<Waiting>) {
        // Two servers that lock in the same order cannot deadlock.
        batch.sort_by_key(|waiting| waiting.game);
        let mut parts = vec![batch];
        while let Some(mut part) = parts.pop() {
            let outcome = self.note_write(self.commit(&part).await);
            self.refuses_steps.store(outcome.is_err(), Ordering::Relaxed);
            if matches!(outcome, Ok(false)) && part.len() > 1 {
                let later = part.split_off(part.len() / 2);
                parts.extend([later, part]);
                continue;
            }
            // One task wakes them all, which is cheaper there than from the writer's thread.
            tokio::spawn(async move {
                for waiting in part {
                    waiting.done.send(outcome.clone()).ok();
                }
            });
        }
    }

    async fn commit(&self, batch: &[Waiting]) -> Result<bool> {
        let rows = Rows::of(batch, self.server_id());
        match &self.backend {
            Backend::Sqlite(sqlite) => sqlite.commit(&rows).await,
            Backend::Postgres(postgres) => postgres.in_time(postgres.commit(&rows)).await,
        }
    }
}
