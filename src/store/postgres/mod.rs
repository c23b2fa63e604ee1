//! One PostgreSQL database, shared by several servers: who is alive, and telling each other of steps.

mod batches;
mod connections;

use std::{
    sync::OnceLock,
    time::{Duration, Instant},
};

use connections::Connections;
use sqlx::{
    Connection, Executor, PgPool,
    migrate::Migrator,
    postgres::{PgConnectOptions, PgListener, PgPoolOptions},
};
use tokio::{
    sync::{mpsc::UnboundedSender, watch},
    time::timeout,
};

use super::{Access, Beat, Change, Dialect, Error, Notice, Result, clock::LONGEST_BEAT_MS};

static MIGRATOR: Migrator = sqlx_macros::migrate!("migrations/postgres");
/// A notice is the sender's id, then the game of each step or each [`Change`], with spaces between.
pub(super) const CHANNEL: &str = "cardhall";
/// A server that has not beaten for this long, in play time, loses its games.
const DEAD_AFTER_MS: i64 = 2500;
/// A database that says nothing for this long counts as down.
const PATIENCE: Duration = Duration::from_secs(5);

impl Dialect for sqlx::Postgres {
    const BEGIN: &'static str = "BEGIN";
    const BEGIN_ALONE: &'static str = "BEGIN; SELECT pg_advisory_xact_lock(1130459748)";
}

pub struct Postgres {
    pub read: PgPool,
    /// Apart from `read`, so that a flood of reads never holds up a commit or a beat.
    pub write: PgPool,
    pub server_id: i64,
    connections: Connections,
    /// Set once this is a server rather than a command that visits.
    enlisted: OnceLock<([u8; 32], UnboundedSender<Notice>)>,
}

/// The URL without its password.
pub fn describe(url: &str) -> String {
    url.parse::<PgConnectOptions>().map_or_else(
        |_| "the PostgreSQL URL".to_owned(),
        |options| {
            format!("postgres://{}:{}/{}", options.get_host(), options.get_port(), options.get_database().unwrap_or(""))
        },
    )
}

impl Postgres {
    pub async fn open(url: &str, access: Access) -> Result<Self> {
        let connections = Connections::new(url, access)?;
        let mut connection = connections.first().await?;
        if access == Access::Serve {
            // The migrator holds an advisory lock, so servers that start together migrate once.
            MIGRATOR.run_direct(None, &mut connection, false).await?;
        } else {
            let stored =
                sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations, clock").fetch_one(&mut connection);
            let stored = stored.await.map_err(|_| Error::Refused("it is not a cardhall database".to_owned()))?;
            access.must_migrate(stored, &MIGRATOR)?;
        }
        connection.close().await?;

        let server_id = rand::random_range(2..i64::MAX);
        Ok(Self {
            read: connections.pool(&format!("read {server_id:x}"), 5),
            write: connections.pool(&format!("write {server_id:x}"), 4),
            server_id,
            connections,
            enlisted: OnceLock::new(),
        })
    }

    /// Gives up on a database that does not answer. What `work` wrote may then have been committed or not.
    pub async fn in_time<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        if self.enlisted.get().is_none() {
            return work.await;
        }
        self.connections.renew_if_owed();
        let done = timeout(PATIENCE, work).await.unwrap_or_else(|_| Err(silent()));
        if done.as_ref().is_err_and(Error::is_read_only) {
            self.connections.renew();
        }
        done
    }

    /// Writes that work again may be reaching another machine, which the readers and the listener must follow.
    pub fn note_recovery(&self) {
        self.connections.renew();
    }

    /// Has this server read everything again.
    pub fn lose_track(&self) {
        if let Some((_, notices)) = self.enlisted.get() {
            notices.send(Notice::Missed).ok();
        }
    }

    pub async fn enlist(&self, cards: [u8; 32], notices: UnboundedSender<Notice>) -> Result<()> {
        let listener = listen(&self.read).await?;
        self.enlisted.set((cards, notices.clone())).ok();
        self.beat(true).await?;
        tokio::spawn(relay(self.read.clone(), listener, self.connections.renewals(), self.server_id, notices));
        Ok(())
    }

    pub async fn beat(&self, after_outage: bool) -> Result<Beat> {
        let enlisted = self.enlisted.get();
        let (at, paused, seen_before): (i64, i64, Option<i64>) = sqlx::query_as(
            "WITH ticked AS (
                 UPDATE clock SET (beat, paused) = (
                     SELECT now, paused + CASE WHEN $1 OR now - beat NOT BETWEEN 0 AND $2 THEN now - beat ELSE 0 END
                     FROM (SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint AS now OFFSET 0) AS time)
                 RETURNING beat, paused
             ), only_while_steps_can_be_written AS (
                 DELETE FROM steps USING games WHERE FALSE
             ), alive AS (
                 INSERT INTO servers SELECT $3, beat - paused, $4 FROM ticked
                 ON CONFLICT (id) DO UPDATE SET seen = excluded.seen
             )
             SELECT beat, paused, (SELECT seen FROM servers WHERE id = $3) FROM ticked",
        )
        .bind(after_outage)
        .bind(LONGEST_BEAT_MS)
        .bind(self.server_id)
        .bind(enlisted.map_or([0; 32], |(cards, _)| *cards))
        .fetch_one(&self.write)
        .await?;
        let beat = Beat { play_ms: at - paused, paused_ms: paused };
        if seen_before.is_none_or(|seen| beat.play_ms - seen >= DEAD_AFTER_MS) {
            self.lose_track();
        }
        Ok(beat)
    }

    /// A dead server's row stays for a day, in case a write of its own arrives after its games were taken.
    pub async fn adopt_orphans(&self) -> Result<Vec<(i64, i64)>> {
        Ok(sqlx::query_as(
            "WITH dead AS (
                 SELECT id, beat - paused - seen AS silent FROM servers, clock
                 WHERE beat - paused - seen > $2 AND id <> $1
             ), unseated AS (
                 DELETE FROM seeks WHERE server IN (SELECT id FROM dead)
             ), offline AS (
                 DELETE FROM inboxes WHERE server = ANY (ARRAY(SELECT id FROM dead))
                 RETURNING CASE WHEN places > 0 THEN pg_notify($3, '0 i:' || owner)::text END
             ), forgotten AS (
                 DELETE FROM servers WHERE id IN (SELECT id FROM dead WHERE silent > 86400000 AND id <> 1)
                     AND NOT EXISTS (SELECT FROM games WHERE keeper = servers.id)
             )
             UPDATE games SET keeper = $1 WHERE id = ANY (ARRAY(
                 SELECT id FROM games WHERE keeper = ANY (ARRAY(SELECT id FROM dead)) LIMIT 10000 FOR UPDATE SKIP LOCKED
             ))
             RETURNING id, coalesce(due, -1)",
        )
        .bind(self.server_id)
        .bind(DEAD_AFTER_MS)
        .bind(CHANNEL)
        .fetch_all(&self.write)
        .await?)
    }

    /// `kinds` is a comma list of those that this server hosts.
    pub async fn adopt_tournaments(&self, kinds: &str) -> Result<()> {
        let adopt = sqlx::query(
            "UPDATE tournaments SET keeper = $1
             WHERE keeper IS NOT NULL AND keeper <> $1 AND $3 LIKE '%,' || kind || ',%'
               AND keeper NOT IN (SELECT id FROM servers, clock WHERE beat - paused - seen <= $2)",
        );
        Ok(adopt.bind(self.server_id).bind(DEAD_AFTER_MS).bind(kinds).execute(&self.write).await.map(drop)?)
    }

    pub async fn servers_with_other_cards(&self) -> Result<i64> {
        Ok(sqlx::query_scalar(
            "SELECT count(*) FROM servers, clock
             WHERE beat - paused - seen <= $2 AND cards <> (SELECT cards FROM servers WHERE id = $1)",
        )
        .bind(self.server_id)
        .bind(DEAD_AFTER_MS)
        .fetch_one(&self.read)
        .await?)
    }

    /// Hands this server's games to the others at once.
    pub async fn close(&self) {
        if self.enlisted.get().is_some() {
            let retire = sqlx::query("UPDATE servers SET seen = seen - 2 * $2 WHERE id = $1");
            retire.bind(self.server_id).bind(DEAD_AFTER_MS).execute(&self.write).await.ok();
        }
        self.write.close().await;
        self.read.close().await;
    }
}

fn silent() -> Error {
    Error::Failed("the database does not answer".to_owned())
}

async fn listen(pool: &PgPool) -> Result<PgListener> {
    // With a pool of its own, a listener whose peer has vanished holds nobody else's place.
    let own = PgPoolOptions::new().max_connections(1).idle_timeout(None).max_lifetime(None);
    let mut listener = PgListener::connect_with(&own.connect_lazy_with((*pool.connect_options()).clone())).await?;
    listener.eager_reconnect(false);
    listener.listen(CHANNEL).await?;
    Ok(listener)
}

/// Passes the other servers' notices on, and listens anew whenever the connection is lost or is to be renewed.
async fn relay(
    pool: PgPool,
    mut listener: PgListener,
    mut renewals: watch::Receiver<Instant>,
    own_id: i64,
    notices: UnboundedSender<Notice>,
) {
    loop {
        while let Some(payload) = tokio::select! {
            payload = next_payload(&mut listener) => payload,
            _ = renewals.changed() => None,
        } {
            let mut words = payload.split(' ');
            if words.next().and_then(|sender| sender.parse().ok()) == Some(own_id) {
                continue;
            }
            for word in words {
                let step = word.parse().ok().map(|game| Notice::Step { game });
                step.or_else(|| Change::parse(word).map(Notice::Change)).map(|notice| notices.send(notice));
            }
        }
        listener = loop {
            if pool.is_closed() {
                return;
            }
            match timeout(PATIENCE, listen(&pool)).await {
                Ok(Ok(listener)) => break listener,
                _ => tokio::time::sleep(Duration::from_millis(200)).await,
            }
        };
        notices.send(Notice::Missed).ok();
    }
}

/// `None` when the connection is lost. A quiet one is asked, since a dead peer is quiet too.
async fn next_payload(listener: &mut PgListener) -> Option<String> {
    loop {
        match timeout(PATIENCE, listener.try_recv()).await {
            Ok(received) => return Some(received.ok()??.payload().to_owned()),
            Err(_) => timeout(PATIENCE, listener.execute("SELECT 1")).await.ok()?.ok()?,
        };
    }
}
