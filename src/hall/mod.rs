//! Live games: seats, ordering, clocks, watchers, bot turns and matchmaking. Nothing here asks which game it is.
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
mod clock;
mod create;
mod decks;
mod error;
mod history;
mod id;
mod join;
mod keeper;
mod ladder;
mod limits;
mod listing;
mod live;
mod load;
mod lobby;
mod metrics;
mod paging;
mod players;
mod referee;
mod replay;
mod retry;
mod secrets;
mod shelf;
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

pub use bots::NamedBot;
pub use create::check_shape;
pub use decks::stored_list;
pub use error::{Error, Reason, Result};
pub use id::GameId;
pub use limits::{Caller, Limits, defaults};
pub use live::Live;
pub use load::{check_game, named_decks};
pub use paging::Page;
pub use replay::Replay;
pub use shelf::Shelf;
pub use watch::Sighting;

use crate::{
    cards::CardList,
    engine::Seat,
    scheduler::Scheduler,
    store::{Store, Writer},
};

/// How often a stream with nothing to say says so.
pub const HEARTBEAT: Duration = Duration::from_secs(10);

/// Is told the game, the seat and the reason.
pub type FoulHook = Arc<dyn Fn(&str, Seat, &str) + Send + Sync>;

#[derive(Clone, Default)]
pub struct Options {
    pub limits: Limits,
    pub named_bots: Vec<NamedBot>,
    /// Closes registration to all who do not know it.
    pub registration_secret: Option<String>,
    /// Makes an illegal action lose the game, as it does in the arena.
    pub on_foul: Option<FoulHook>,
}

pub struct Hall {
    pub cards: Arc<CardList>,
    pub bots: bots::Bots,
    options: Options,
    store: Arc<Store>,
    writer: Writer,
    cache: cache::Cache,
    shelf: shelf::Shelf,
    clock: clock::Clock,
    patience: referee::Patience,
    keeper: keeper::Keeper,
    lobby: lobby::Lobby,
    creations: turns::Turns,
    deck_readers: Scheduler,
    results_to_rate: tokio::sync::Notify,
    metrics: metrics::Metrics,
    closing: AtomicBool,
}

impl Hall {
    /// Starts the background work too, which takes up the stored games where they were.
    pub async fn open(store: Arc<Store>, cards: Arc<CardList>, options: Options) -> anyhow::Result<Arc<Self>> {
        let metrics = metrics::Metrics::default();
        let batches = metrics.commit_batches.clone();
        let bots = bots::Bots::new(&cards, &options, metrics.bot_queue.clone())?;
        let notices = store.enlist(cards.digest()).await?;
        let hall = Arc::new(Self {
            bots,
            writer: Writer::start(store.clone(), move |size| batches.observe(size as f64)),
            cache: cache::Cache::default(),
            shelf: shelf::Shelf::new(&cards),
            clock: clock::Clock::new(store.clone()).await?,
            patience: referee::Patience {
                limit_ms: options.limits.rated_patience.as_millis() as u64,
                from_ms: store.patience_from().await?,
            },
            keeper: keeper::Keeper::default(),
            lobby: lobby::Lobby::default(),
            deck_readers: Scheduler::new(1),
            creations: turns::Turns::new(1),
            results_to_rate: tokio::sync::Notify::new(),
            closing: AtomicBool::new(false),
            cards,
            options,
            store,
            metrics,
        });
        tokio::spawn(hall.clone().keep_time());
        tokio::spawn(hall.clone().keep_in_step());
        tokio::spawn(hall.clone().keep_rating());
        tokio::spawn(hall.clone().keep_matching());
        tokio::spawn(hall.clone().keep_evicting());
        tokio::spawn(retry::keep_removing_receipts(Arc::downgrade(&hall.store)));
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
        self.lobby.turn_away();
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
