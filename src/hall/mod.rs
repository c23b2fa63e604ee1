//! Live games: seats, ordering, clocks, watchers and bot turns. Nothing here asks which game it is.
//!
//! A game changes in one place, [`Hall::advance`]: a step is judged, stored, and only then shown.

/// Logs a line inside its game's span. The span is made only when a line is, which keeps it off the hot path.
macro_rules! game_log {
    ($level:ident, $game:expr, $($line:tt)+) => {
        if tracing::enabled!(tracing::Level::$level) {
            tracing::error_span!("game", game_id = %$game).in_scope(|| tracing::event!(tracing::Level::$level, $($line)+));
        }
    };
}

mod act;
mod advance;
mod bots;
mod cache;
mod caller;
mod clock;
mod create;
mod deck_records;
mod decks;
mod erase;
mod held;
mod history;
mod id;
mod join;
mod keeper;
mod limits;
mod listing;
mod live;
mod load;
mod metrics;
mod models;
mod names;
mod paging;
mod quota;
mod referee;
mod replay;
mod review;
mod secrets;
#[cfg(test)]
mod tests;
mod turns;
mod watch;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

pub use advance::ToTheEnd;
pub use bots::NamedBot;
pub use caller::Caller;
pub use create::{Plan, bare_setup, millis, seat_of_bot, seat_of_caller, starter_draw};
pub use deck_records::digest_of_cards;
pub use decks::{Brought, DeckStore, no_such_deck, saved_id, saved_list};
pub use erase::erase_player;
pub use id::GameId;
pub use limits::Limits;
pub use listing::{finished_pairs, read_summary, summary_for};
pub use live::Live;
pub use load::{Archive, named_decks};
pub use names::REMOVED_NAME;
pub use paging::Page;
pub use referee::{LegalActions, duration, timestamp};
pub use replay::Replay;
pub use secrets::{digest, fingerprint, id_reused, random_bytes, request_digest, stored_token};
pub use turns::Turns;
pub use watch::{LONGEST_WAIT, SeenDecision};

use crate::{
    bots::model::ModelLimits,
    engine::Seat,
    store::{self, Store, Writer},
    wire::{Error, Reason, Registry, Result},
};

impl From<store::Error> for Error {
    fn from(error: store::Error) -> Self {
        match error {
            store::Error::Failed(cause) => {
                tracing::debug!(cause, "the database failed");
                Reason::DatabaseUnavailable.because("the database cannot be used just now; send the same request again")
            }
            store::Error::BadValue(cause) => {
                Reason::BadRequest.because(format!("the database cannot hold a value of this request: {cause}"))
            }
            store::Error::Refused(cause) => Reason::DamagedData.because(format!("the database is damaged: {cause}")),
        }
    }
}

/// How often a stream with nothing to say says so.
pub const HEARTBEAT: Duration = Duration::from_secs(10);

/// Is told the game, the seat and the reason.
pub type FoulHook = Arc<dyn Fn(&str, Seat, &str) + Send + Sync>;

#[derive(Clone, Default)]
pub struct Options {
    pub limits: Limits,
    pub named_bots: Vec<NamedBot>,
    /// What an uploaded model may take. `None` allows no uploads.
    pub uploads: Option<ModelLimits>,
    /// Makes an illegal action lose the game, as it does in the arena.
    pub on_foul: Option<FoulHook>,
}

pub struct Hall {
    pub registry: &'static Registry,
    pub store: Arc<Store>,
    pub bots: bots::Bots,
    pub models: models::Models,
    pub decks: DeckStore,
    pub names: names::Names,
    pub quota: quota::Quota,
    pub rated_game_ended: tokio::sync::Notify,
    pub writer: Writer,
    on_foul: Option<FoulHook>,
    cache: cache::Cache,
    clock: clock::Clock,
    keeper: keeper::Keeper,
    metrics: metrics::Metrics,
    closing: AtomicBool,
}

impl Hall {
    /// Starts the background work too, which takes up the stored games where they were.
    pub async fn open(store: Arc<Store>, registry: &'static Registry, options: Options) -> anyhow::Result<Arc<Self>> {
        let metrics = metrics::Metrics::default();
        let batches = metrics.commit_batches.clone();
        let bots = bots::Bots::new(registry, &options, metrics.bot_queue.clone())?;
        let cards = registry.kinds().iter().find_map(|kind| Some(kind.decks.as_ref()?.digest()));
        let notices = store.enlist(cards.unwrap_or_default()).await?;
        let hall = Arc::new(Self {
            registry,
            bots,
            models: models::Models::new(options.uploads),
            decks: DeckStore::new(store.clone(), registry),
            names: names::Names::default(),
            quota: quota::Quota::new(store.clone(), &options.limits),
            rated_game_ended: tokio::sync::Notify::new(),
            on_foul: options.on_foul,
            writer: Writer::start(store.clone(), move |size| batches.observe(size as f64)),
            cache: cache::Cache::default(),
            clock: clock::Clock::new(store.clone(), options.limits.rated_patience).await?,
            keeper: keeper::Keeper::default(),
            closing: AtomicBool::new(false),
            store,
            metrics,
        });
        tokio::spawn(hall.clone().keep_time());
        tokio::spawn(hall.clone().keep_in_step());
        tokio::spawn(hall.clone().keep_evicting(options.limits.cached_games));
        if hall.store.is_shared() {
            tokio::spawn(hall.clone().keep_listening(notices));
            tokio::spawn(hall.clone().keep_adopting());
        }
        Ok(hall)
    }

    /// Stops the background work, and sends everyone who waits away to resume later.
    pub fn close(&self) {
        self.closing.store(true, Ordering::SeqCst);
        for game in self.cache.held() {
            game.changed.notify_waiters();
        }
    }

    /// Has a finished game read again, since its row has been changed.
    pub fn forget(&self, id: GameId) {
        self.cache.remove(id);
    }

    /// Whether the database takes writes.
    pub fn database_is_well(&self) -> tokio::sync::watch::Receiver<bool> {
        self.store.health()
    }

    pub fn is_closing(&self) -> bool {
        self.closing.load(Ordering::SeqCst)
    }

    pub fn check_open(&self) -> Result<()> {
        if self.is_closing() { Err(Error::shutting_down()) } else { Ok(()) }
    }
}
