//! When a seat forfeits: by its clock, or by keeping others waiting for too long. All times are on a step's scale.

use super::{Referee, SeatState};
use crate::{
    engine::Seat,
    wire::pb::{self, GameStatus, StepType},
};

/// How long a server lets a seat keep a game waiting that must end. It is the operator's to change, so it is no part
/// of a game's set-up: the step that ends such a wait names the seats.
#[derive(Clone, Copy)]
pub struct Patience {
    pub limit_ms: u64,
    /// The play time before which no wait counts.
    pub from_ms: i64,
}

/// A rated game must be counted, and an online bot must get its place back.
fn must_end(setup: &pb::GameSetup) -> bool {
    setup.rated || setup.takes_place
}

/// The game's steps carry the time.
pub fn is_timed(setup: &pb::GameSetup) -> bool {
    setup.per_decision_ms > 0 || setup.reserve_ms > 0 || must_end(setup)
}

impl Referee {
    pub fn has_clock(&self) -> bool {
        self.setup.per_decision_ms > 0 || self.setup.reserve_ms > 0
    }

    pub fn is_timed(&self) -> bool {
        is_timed(&self.setup)
    }

    /// When this seat's clock runs out.
    pub(super) fn clock_deadline(&self, seat: Seat) -> Option<u64> {
        self.open_decision(seat).and_then(|_| self.end_of_time(seat))
    }

    /// What the clock of a seat that is to decide stands at.
    pub(super) fn time_left_in_suspension(&self, seat: Seat) -> Option<u64> {
        let is_asked = self.status == GameStatus::Suspended && self.position.as_ref()?.to_act().contains(seat);
        is_asked.then(|| Some(self.end_of_time(seat)?.saturating_sub(self.suspended_ms)))?
    }

    fn end_of_time(&self, seat: Seat) -> Option<u64> {
        let SeatState { asked_ms, reserve_ms, .. } = self.seats[seat];
        self.has_clock().then(|| asked_ms.saturating_add(self.setup.per_decision_ms).saturating_add(reserve_ms))
    }

    /// Since when this seat has kept a game waiting that must end, for its decision or to resume. Suspensions with
    /// no action between them count as one, so that suspending again and again gains nothing.
    pub(super) fn awaited_since(&self, seat: Seat) -> Option<u64> {
        match self.status {
            _ if !must_end(&self.setup) => None,
            GameStatus::Suspended => (self.is_outside(seat) && self.seats[seat].wants_suspension)
                .then(|| self.suspended_ms.saturating_sub(self.earlier_suspensions_ms)),
            _ => self.open_decision(seat).map(|_| self.seats[seat].asked_ms),
        }
    }

    fn patience_deadline(&self, seat: Seat, patience: Patience) -> Option<u64> {
        let earliest = patience.from_ms.saturating_sub(self.setup.start_ms).max(0) as u64;
        self.awaited_since(seat).map(|since| since.max(earliest).saturating_add(patience.limit_ms))
    }

    /// When this seat forfeits.
    pub fn deadline(&self, seat: Seat, patience: Patience) -> Option<u64> {
        [self.clock_deadline(seat), self.patience_deadline(seat, patience)].into_iter().flatten().min()
    }

    pub fn next_deadline(&self, patience: Patience) -> Option<u64> {
        (0..self.seats.len()).filter_map(|seat| self.deadline(seat, patience)).min()
    }

    /// The step by which seats forfeit, if the next deadline has passed.
    pub fn forfeit(&self, now_ms: u64, patience: Patience) -> Option<pb::Step> {
        let due = self.next_deadline(patience).filter(|&due| due <= now_ms)?;
        let seats = || 0..self.seats.len();
        let is_by_clock = seats().any(|seat| self.clock_deadline(seat) == Some(due));
        let overdue = seats().filter(|&seat| !is_by_clock && self.patience_deadline(seat, patience) == Some(due));
        let overdue_seats = overdue.map(|seat| seat as u32).collect();
        Some(pb::Step { r#type: StepType::TimeOut.into(), overdue_seats, ..Default::default() })
    }

    /// When its keeper must next look at it, in play time; 0 is at once. `None` if nothing can happen in it while
    /// nobody calls. A game that must end is always due, since the patience may have changed.
    pub fn due(&self) -> Option<i64> {
        if self.bot_to_act().is_some() || (must_end(&self.setup) && !self.is_finished()) {
            return Some(0);
        }
        self.next_clock_deadline().map(|due| self.setup.start_ms.saturating_add_unsigned(due).max(0))
    }

    pub(super) fn next_clock_deadline(&self) -> Option<u64> {
        (0..self.seats.len()).filter_map(|seat| self.clock_deadline(seat)).min()
    }
}
