//! What a stream may take: memory, counted in positions, and time.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use crate::{
    bots::Trust,
    engine::pace,
    wire::{Reason, Registry, Result, Weight},
};

/// The memory that counts as one position: that of a duel of starter decks.
const POSITION_BYTES: usize = 2560;

/// What a stream holds.
#[derive(Clone, Copy, Default)]
pub(super) struct Load {
    pub games: usize,
    pub bytes: usize,
}

impl Load {
    /// `count` games of this weight, from the same set-up or view.
    pub fn of(weight: Weight, count: usize) -> Self {
        Self { games: count, bytes: count * weight.own + weight.shared }
    }

    fn positions(self) -> usize {
        self.games.max(self.bytes / POSITION_BYTES)
    }
}

impl std::ops::Add for Load {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { games: self.games + other.games, bytes: self.bytes + other.bytes }
    }
}

/// The same for every stream of a server.
pub struct Allowance {
    pub registry: &'static Registry,
    pub trust: Trust,
    /// The most games in a batch, and the most positions that one request may make or name.
    pub per_request: usize,
    pub per_stream: usize,
    /// The positions that all streams together may still make.
    pub unused: AtomicUsize,
    /// Those on which one batch may step.
    pub threads: usize,
    /// A batch remembers how each game has gone, so that it can be copied.
    pub keeps_moves: bool,
}

impl Allowance {
    /// A view takes far more memory than its position.
    const VIEWS_PER_REQUEST: usize = 1024;

    /// As they are sent. Most views take a few thousand, and one of a crowded duel can take a million.
    const VIEW_BYTES_PER_REQUEST: usize = 16 << 20;

    pub(super) fn check_count(&self, count: usize) -> Result<()> {
        at_most(self.per_request, count, "games or positions")
    }

    pub(super) fn check_views(count: usize) -> Result<()> {
        at_most(Self::VIEWS_PER_REQUEST, count, "views")
    }

    pub(super) fn check_view_bytes(bytes: usize) -> Result<()> {
        let limit = Self::VIEW_BYTES_PER_REQUEST;
        if bytes > limit {
            return Err(
                Reason::TooLarge.because(format!("one request may show {limit} bytes at most; name fewer positions"))
            );
        }
        Ok(())
    }
}

fn at_most(limit: usize, count: usize, what: &str) -> Result<()> {
    if count > limit {
        return Err(Reason::TooLarge.because(format!("one request may have {limit} {what} at most, not {count}")));
    }
    Ok(())
}

/// One stream's share of the positions, given back when it is dropped.
pub struct Room {
    allowance: Arc<Allowance>,
    held: usize,
}

impl Room {
    pub fn new(allowance: Arc<Allowance>) -> Self {
        Self { allowance, held: 0 }
    }

    pub(super) fn allowance(&self) -> &Arc<Allowance> {
        &self.allowance
    }

    pub(super) fn resize(&mut self, load: Load) -> Result<()> {
        let per_stream = self.allowance.per_stream;
        if load.positions() > per_stream {
            return Err(Reason::TooMany.because(format!(
                "a stream may hold {per_stream} positions at most, and a large one counts as several; free some first"
            )));
        }
        self.hold(load.positions())
    }

    /// Until the next `resize`, holds room for a request's working copies too. Only the server's limit counts them.
    pub(super) fn borrow(&mut self, copies: Load) -> Result<()> {
        /// So a stream can step a few positions however full the server is.
        const UNCOUNTED: usize = 256;
        self.hold(self.held + copies.positions().saturating_sub(UNCOUNTED))
    }

    fn hold(&mut self, wanted: usize) -> Result<()> {
        (self.allowance.unused)
            .fetch_update(Relaxed, Relaxed, |unused| (unused + self.held).checked_sub(wanted))
            .map_err(|_| Reason::TooMany.because("the server holds all the positions that it may; try again later"))?;
        self.held = wanted;
        Ok(())
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        self.allowance.unused.fetch_add(self.held, Relaxed);
    }
}

/// Spares cheap steps the cost of a pause each.
#[derive(Default)]
pub(super) struct Meter {
    steps: usize,
}

impl Meter {
    #[inline]
    pub fn quick_step(&mut self) -> Result<()> {
        self.steps = self.steps.wrapping_add(1);
        Ok(pace::pause_at(self.steps)?)
    }
}
