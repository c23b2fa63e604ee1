//! What a stream may take: memory, counted in positions, and time.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::SimError;
use crate::bots::Context;

/// Long work calls this often, so that it can be made to wait its turn, or be stopped.
pub trait Pace {
    fn pause(&mut self) -> Result<(), SimError>;
}

/// The same for every stream of a server.
pub struct Allowance {
    pub context: Context,
    /// The most games in a batch, and the most positions that one request may make or name.
    pub per_request: usize,
    pub per_stream: usize,
    /// The positions that all streams together may still make.
    pub unused: AtomicUsize,
}

impl Allowance {
    /// A view takes far more memory than its position.
    const VIEWS_PER_REQUEST: usize = 1024;

    pub(super) fn check_count(&self, count: usize) -> Result<(), SimError> {
        at_most(self.per_request, count, "games or positions")
    }

    pub(super) fn check_views(count: usize) -> Result<(), SimError> {
        at_most(Self::VIEWS_PER_REQUEST, count, "views")
    }
}

fn at_most(limit: usize, count: usize, what: &str) -> Result<(), SimError> {
    if count > limit {
        return Err(SimError::TooLarge(format!("one request may have {limit} {what} at most, not {count}")));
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

    pub(super) fn allowance(&self) -> &Allowance {
        &self.allowance
    }

    pub(super) fn resize(&mut self, wanted: usize) -> Result<(), SimError> {
        let Allowance { per_stream, unused, .. } = &*self.allowance;
        if wanted > *per_stream {
            return Err(SimError::TooMany(format!(
                "a stream may hold {per_stream} positions at most; free some first"
            )));
        }
        unused
            .fetch_update(Relaxed, Relaxed, |unused| (unused + self.held).checked_sub(wanted))
            .map_err(|_| SimError::TooMany("the server holds all the positions that it may; try again later".into()))?;
        self.held = wanted;
        Ok(())
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        self.allowance.unused.fetch_add(self.held, Relaxed);
    }
}

/// Spares cheap steps the cost of a [`Pace::pause`] each.
pub(super) struct Meter<'a> {
    pace: &'a mut dyn Pace,
    steps: u8,
}

impl<'a> Meter<'a> {
    pub fn new(pace: &'a mut dyn Pace) -> Self {
        Self { pace, steps: 0 }
    }

    #[inline]
    pub fn quick_step(&mut self) -> Result<(), SimError> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps == 0 { self.pace.pause() } else { Ok(()) }
    }

    pub fn slow_step(&mut self) -> Result<(), SimError> {
        self.pace.pause()
    }
}
