//! Connections to PostgreSQL: their settings, which ones are refused, and when they are replaced.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use sqlx::{
    ConnectOptions, Connection, Executor, PgConnection, PgPool,
    postgres::{PgConnectOptions, PgPoolOptions, PgSslMode},
};
use tokio::{sync::watch, time::timeout};

use super::{PATIENCE, silent};
use crate::store::{Access, Error, Result};

// Whatever the database's defaults, a commit must be on disk, also the synchronous standby's, and a statement that
// follows a lock must see what the lock's last holder wrote.
const GUARANTEES: &str = "SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') IN ('off', 'local')";
// A paused server must not keep its locks, a write that was given up on must not wait on, and a plan made while the
// tables were empty must not scan them once they are full.
const SESSION: &str = "SET idle_in_transaction_session_timeout = 2000; SET enable_seqscan = off; SET jit = off;
    SET plan_cache_mode = force_generic_plan; SET lock_timeout = 3000";
const STANDBY: &str = "it is a standby, which takes no writes and may be behind; name the primary";
const STUCK: &str = "earlier statements have not ended; is its synchronous standby absent?";
const BETWEEN_RENEWALS: Duration = Duration::from_millis(250);

pub struct Connections {
    options: PgConnectOptions,
    access: Access,
    /// Connections that were made before this are closed instead of used.
    renewed: watch::Sender<Instant>,
    owes_renewal: AtomicBool,
}

impl Connections {
    pub fn new(url: &str, access: Access) -> Result<Self> {
        let options: PgConnectOptions = url.parse()?;
        let names_a_root = ["sslrootcert=", "ssl-root-cert=", "ssl-ca="].iter().any(|name| url.contains(name))
            || std::env::var_os("PGSSLROOTCERT").is_some();
        if names_a_root && !matches!(options.get_ssl_mode(), PgSslMode::VerifyCa | PgSslMode::VerifyFull) {
            tracing::warn!(
                "sslrootcert is ignored and the database's certificate is not checked; set sslmode=verify-full"
            );
        }
        // PgBouncer refuses `extra_float_digits`, and numbers travel in binary anyway.
        let options = options.disable_statement_logging().extra_float_digits(None::<i8>);
        Ok(Self { options, access, renewed: watch::Sender::new(Instant::now()), owes_renewal: false.into() })
    }

    /// The connection that migrates. Refuses a database that a server cannot work on.
    pub async fn first(&self) -> Result<PgConnection> {
        let mut connection = timeout(PATIENCE, self.options.connect()).await.map_err(|_| silent())??;
        connection.execute(GUARANTEES).await?;
        let (is_standby, encoding, is_new): (bool, String, bool) = sqlx::query_as(
            "SELECT pg_is_in_recovery(), current_setting('server_encoding'), to_regclass('games') IS NULL",
        )
        .fetch_one(&mut connection)
        .await?;
        if is_standby && self.access != Access::Read {
            return Err(Error::Refused(STANDBY.to_owned()));
        }
        // SQL_ASCII converts nothing, and so keeps any text.
        if !matches!(encoding.as_str(), "UTF8" | "SQL_ASCII") {
            let problem = format!(
                "the encoding {encoding} cannot hold every name; use a database made by \
                 `createdb --encoding UTF8 --locale C --template template0`"
            );
            if is_new {
                return Err(Error::Refused(problem));
            }
            tracing::warn!("{problem}");
        }
        Ok(connection)
    }

    /// `name` must be this pool's alone, among all the servers.
    pub fn pool(&self, name: &str, size: u32) -> PgPool {
        let name = format!("{:.36} {name}", self.options.get_application_name().unwrap_or("cardhall"));
        let (access, renewed, was_refused) = (self.access, self.renewed.subscribe(), Arc::new(AtomicBool::new(false)));
        PgPoolOptions::new()
            .max_connections(size)
            .acquire_timeout(Duration::from_secs(2))
            .test_before_acquire(false)
            .after_connect(move |connection, _| {
                let was_refused = was_refused.clone();
                Box::pin(async move {
                    let objection = prepare(connection, access, size).await?;
                    let is_news = !was_refused.swap(objection.is_some(), Ordering::Relaxed);
                    let Some(objection) = objection else { return Ok(()) };
                    if is_news {
                        tracing::error!("cannot use the database: {objection}");
                    }
                    Err(sqlx::Error::Protocol(objection.to_owned()))
                })
            })
            .before_acquire(move |_, connection| {
                let is_current = connection.age <= renewed.borrow().elapsed();
                Box::pin(async move { Ok(is_current) })
            })
            .after_release(|connection, _| {
                // The pool's own ping has no time limit, so a peer that has vanished would keep its place.
                Box::pin(async move {
                    timeout(PATIENCE / 5, connection.ping()).await.map_err(|_| sqlx::Error::PoolTimedOut)??;
                    Ok(!connection.is_in_transaction())
                })
            })
            .connect_lazy_with(self.options.clone().application_name(&name))
    }

    /// Replaces every connection, since the database's address may lead to another machine by now.
    pub fn renew(&self) {
        self.owes_renewal.store(true, Ordering::Relaxed);
        self.renew_if_owed();
    }

    /// A renewal that comes too soon after another waits for a later call of this.
    pub fn renew_if_owed(&self) {
        if self.owes_renewal.load(Ordering::Relaxed) && self.renewed.borrow().elapsed() >= BETWEEN_RENEWALS {
            self.owes_renewal.store(false, Ordering::Relaxed);
            self.renewed.send_replace(Instant::now());
        }
    }

    pub fn renewals(&self) -> watch::Receiver<Instant> {
        self.renewed.subscribe()
    }
}

/// Sets a new connection up, and gives the reason not to use it, if there is one.
///
/// A commit that waits for a standby outlives its connection. Ending it would show what the standby lacks, so such
/// statements keep their places in the pool instead.
async fn prepare(connection: &mut PgConnection, access: Access, size: u32) -> sqlx::Result<Option<&'static str>> {
    connection.execute(GUARANTEES).await?;
    connection.execute(SESSION).await?;
    let (is_standby, running): (bool, i64) = sqlx::query_as(
        "SELECT pg_is_in_recovery(), count(*) FROM pg_stat_get_activity(NULL)
         WHERE application_name = current_setting('application_name') AND state = 'active' AND pid <> pg_backend_pid()",
    )
    .fetch_one(connection)
    .await?;
    Ok(if is_standby && access != Access::Read { Some(STANDBY) } else { (running >= i64::from(size)).then_some(STUCK) })
}
