//! The one writer of games. It commits everything that waits in one transaction, which keeps a synchronous
//! commit cheap.

use std::{
    collections::BTreeMap,
    sync::{Arc, atomic::Ordering},
};

use tokio::sync::{mpsc, oneshot};

use super::{Backend, Change, DeckRecordKey, Error, Item, Result, Results, Store, unix_ms};

const WRITES_A_COMMIT: usize = 1024;

/// What follows from a game's steps, and is kept beside them for lists and background work.
pub struct Summary {
    pub kind: i64,
    pub status: i64,
    pub body: Vec<u8>,
    /// Empty if they, and its status, are as they were.
    pub lists: Vec<String>,
    /// When its bots or clocks must next be looked at, in play time. The server that writes this will do so.
    pub due: Option<i64>,
    pub to_rate: bool,
}

/// A deck with its cards' definitions. It is stored with each game that names it, unless it is there already.
#[derive(Clone)]
pub struct RecordedDeck {
    pub digest: [u8; 32],
    pub json: Arc<str>,
}

pub struct NewGame {
    pub setup: Vec<u8>,
    pub secrets: Vec<u8>,
    pub owner: String,
    pub request: Option<Vec<u8>>,
    pub summary: Summary,
    /// The seeks that it seats, which must all still be open.
    pub seeks: Vec<i64>,
    /// The challenge that it settles.
    pub challenge: Option<ChallengeChange>,
    pub decks: Vec<RecordedDeck>,
}

pub struct ChallengeChange {
    pub id: i64,
    /// The revision that it was made from, which must still be the stored one.
    pub revision: i64,
    pub body: Vec<u8>,
    pub is_open: bool,
    pub ends: i64,
    /// The players and guests in it.
    pub lists: Vec<String>,
}

pub struct NewStep {
    pub version: u32,
    pub body: Vec<u8>,
    /// The body of the step before, which must be the stored one. For the first step the game must be stored.
    pub previous: Vec<u8>,
    /// If the step changes it.
    pub summary: Option<Box<Summary>>,
    /// The deck of a seat that joins.
    pub deck: Option<RecordedDeck>,
    /// What the step that ends a game adds to the records of those stored decks that still exist.
    pub deck_results: Vec<(DeckRecordKey, Results)>,
}

pub enum Write {
    Game(Box<NewGame>),
    Step(NewStep),
    Challenge(Box<ChallengeChange>),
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

    /// True once the write is on disk. False if it lost a race for its id, version, revision, request or seeks, or if
    /// what it follows is not stored. `game` is the game's id, or a challenge's.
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

/// Seats the seek `$2` in the game `$1`, if it is still open.
pub(super) const CLAIM: &str = "UPDATE seeks SET game_id = $1 WHERE id = $2 AND game_id IS NULL";
/// Makes the receipt of the seek `$1`, which has been claimed, at the time `$2`.
pub(super) const SEEK_RECEIPT: &str = "
    INSERT INTO receipts SELECT request, fingerprint, CAST(game_id AS TEXT), made FROM (
        SELECT * FROM seeks WHERE id = $1 AND request IS NOT NULL) AS seek, (SELECT $2 AS made) AS time
    WHERE TRUE ON CONFLICT DO NOTHING";

/// A challenge that ends without a game makes way for another rematch.
pub(super) const CHANGE_CHALLENGE: &str = "
    UPDATE challenges SET body = $1, is_open = $2, ends = $3, game_id = $4, revision = revision + 1,
                          rematch_of = CASE WHEN $2 OR $4 IS NOT NULL THEN rematch_of END
    WHERE id = $5 AND revision = $6";
pub(super) const END_CHALLENGE: &str = "UPDATE challenge_lists SET ends = $1 WHERE challenge_id = $2";

/// A batch, table by table.
#[derive(Default)]
pub(super) struct Rows<'a> {
    pub games: Vec<(i64, &'a NewGame)>,
    pub steps: Vec<(i64, &'a NewStep)>,
    /// In the order of their digests, so that two servers lock them in the same order.
    pub decks: Vec<(i64, &'a RecordedDeck)>,
    /// Each row once, and in order for the same reason.
    pub deck_results: BTreeMap<&'a DeckRecordKey, Results>,
    pub changes: Vec<(i64, &'a Summary)>,
    pub listings: Vec<(i64, &'a str, &'a Summary)>,
    /// Each with the game that it starts.
    pub challenges: Vec<(Option<i64>, &'a ChallengeChange)>,
    /// What inboxes are told after the commit.
    pub announced: Vec<Change>,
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
                    rows.decks.extend(new.decks.iter().map(|deck| (game, deck)));
                    rows.challenges.extend(new.challenge.iter().map(|change| (Some(game), change)));
                    Some(&new.summary)
                }
                Write::Challenge(change) => {
                    rows.challenges.push((None, change));
                    None
                }
                Write::Step(step) => {
                    rows.steps.push((game, step));
                    rows.decks.extend(step.deck.iter().map(|deck| (game, deck)));
                    for (key, results) in &step.deck_results {
                        *rows.deck_results.entry(key).or_default() += *results;
                    }
                    rows.changes.extend(step.summary.as_deref().map(|summary| (game, summary)));
                    step.summary.as_deref()
                }
            };
            if let Some(summary) = summary {
                rows.listings.extend(summary.lists.iter().map(|list| (game, list.as_str(), summary)));
            }
        }
        rows.announced.extend(rows.listings.iter().filter_map(|&(game, list, _)| Change::on(list, Item::Game(game))));
        for (_, change) in &rows.challenges {
            rows.announced.extend(change.lists.iter().filter_map(|list| Change::on(list, Item::Challenge(change.id))));
        }
        rows.decks.sort_by_key(|(_, deck)| deck.digest);
        rows
    }

    /// Each of the batch's decks once.
    pub fn distinct_decks(&self) -> impl Iterator<Item = &RecordedDeck> {
        self.decks.chunk_by(|(_, one), (_, next)| one.digest == next.digest).map(|same| same[0].1)
    }

    /// Each seek that a new game seats, after that game's id.
    pub fn claims(&self) -> impl Iterator<Item = (i64, i64)> {
        self.games.iter().flat_map(|&(game, new)| new.seeks.iter().map(move |&seek| (game, seek)))
    }
}

impl Store {
    /// Answers every write of a batch. One that loses a race or has a bad value is found by halving, and fails alone.
    async fn settle(&self, mut batch: Vec<Waiting>) {
        // Two servers that lock in the same order cannot deadlock.
        batch.sort_by_key(|waiting| waiting.game);
        let mut parts = vec![batch];
        while let Some(mut part) = parts.pop() {
            let outcome = self.note_write(self.commit(&part).await);
            let is_one_writes_fault = matches!(outcome, Ok(false) | Err(Error::BadValue(_)));
            self.refuses_steps.store(outcome.is_err() && !is_one_writes_fault, Ordering::Relaxed);
            if is_one_writes_fault && part.len() > 1 {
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
        let has_won = match &self.backend {
            Backend::Sqlite(sqlite) => sqlite.commit(&rows).await?,
            Backend::Postgres(postgres) => postgres.in_time(postgres.commit(&rows)).await?,
        };
        if has_won {
            self.tell(&rows.announced);
        }
        Ok(has_won)
    }
}
