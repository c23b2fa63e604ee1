//! A game with all that surrounds its table: joining, clocks, leaving and suspension.
//!
//! It is a pure function of the set-up and the steps, so a stored game always comes back the same.

mod deadlines;
mod standing;
mod view;

use std::{cmp::Reverse, sync::Arc};

use arrayvec::ArrayVec;

pub use deadlines::{Patience, is_timed};
pub use standing::Player;
pub use view::{LegalActions, duration, timestamp};

use super::history::GameDecks;
use crate::{
    engine::{MAX_SEATS, Outcome, Seat, Seed},
    wire::{
        Error, Kind, Log, Position, Reason, Result,
        pb::{self, EndReason, GameStatus, HallEventType, StepType},
    },
};

/// Each is a stored step, so there must be an end to them.
const MOST_SUSPENSIONS: u32 = 1000;

#[derive(Clone, Copy, Default)]
pub struct SeatState {
    /// How many decisions it has made.
    pub decided: u32,
    pub reserve_ms: u64,
    /// When its current decision began, moved on by any suspension since.
    asked_ms: u64,
    pub wants_suspension: bool,
    /// Why it left, and at which version.
    pub left: Option<(EndReason, u32)>,
}

#[derive(Clone)]
pub struct Referee {
    pub kind: &'static Kind,
    /// With those who have joined in their seats.
    pub setup: Arc<pb::GameSetup>,
    pub seats: ArrayVec<SeatState, MAX_SEATS>,
    pub position: Option<Box<dyn Position>>,
    pub status: GameStatus,
    pub version: u32,
    pub result: Option<(Outcome, EndReason)>,
    /// How often it has gone on after a suspension.
    pub resumptions: u32,
    suspension_requests: u32,
    /// When the latest suspension began, and how long those before it lasted, since the latest action.
    suspended_ms: u64,
    earlier_suspensions_ms: u64,
    /// The time of the latest step.
    now_ms: u64,
}

fn impossible(what: &str) -> Error {
    Reason::DamagedData.because(what)
}

fn tell(log: &mut Option<&mut Log>, what: HallEventType, seat: Option<Seat>, result: Option<pb::GameResult>) {
    if let Some(log) = log {
        let seat = seat.map(|seat| seat as u32);
        log.push(pb::event::Detail::Hall(pb::HallEvent { r#type: what.into(), seat, result }));
    }
}

impl Referee {
    pub fn start(
        kind: &'static Kind,
        setup: Arc<pb::GameSetup>,
        decks: &GameDecks,
        mut log: Option<&mut Log>,
    ) -> Result<Self> {
        if !kind.seats.contains(&setup.seats.len()) || setup.seed.len() != size_of::<Seed>() {
            return Err(impossible("its set-up is not one of this game"));
        }
        let seat = SeatState { reserve_ms: setup.reserve_ms, ..SeatState::default() };
        let mut referee = Self {
            kind,
            seats: setup.seats.iter().map(|_| seat).collect(),
            setup,
            position: None,
            status: GameStatus::Waiting,
            version: 0,
            result: None,
            resumptions: 0,
            suspension_requests: 0,
            suspended_ms: 0,
            earlier_suspensions_ms: 0,
            now_ms: 0,
        };
        referee.deal_if_full(decks, &mut log)?;
        Ok(referee)
    }

    /// Takes a step, or says why it cannot be taken. After an error the referee must be thrown away.
    pub fn apply(&mut self, step: &pb::Step, decks: &GameDecks, mut log: Option<&mut Log>) -> Result<()> {
        let seat = step.seat as Seat;
        let what = StepType::try_from(step.r#type).map_err(|_| impossible("a step is of an unknown type"))?;
        if seat >= self.seats.len() {
            return Err(impossible("a step names a seat that the game does not have"));
        }
        self.check_unfinished()?;
        self.version += 1;
        self.now_ms = self.now_ms.max(step.at_ms);
        if let Some(log) = &mut log {
            log.version = self.version;
        }
        match what {
            StepType::Unspecified => self.act(seat, step.action.as_ref(), &mut log),
            StepType::Join => self.join(seat, step.joiner.as_ref(), decks, &mut log),
            StepType::Cancel => self.cancel(&mut log),
            StepType::End => self.abandon(&mut log),
            StepType::Resign => self.resign(seat, &mut log),
            StepType::TimeOut => self.time_out(&step.overdue_seats, &mut log),
            StepType::Suspend => self.wish(seat, true, &mut log),
            StepType::Resume => self.wish(seat, false, &mut log),
        }
    }

    fn join(
        &mut self,
        seat: Seat,
        joiner: Option<&pb::SeatSetup>,
        decks: &GameDecks,
        log: &mut Option<&mut Log>,
    ) -> Result<()> {
        let joiner =
            joiner.filter(|_| self.setup.seats[seat].invited).ok_or_else(|| impossible("a seat was joined twice"))?;
        Arc::make_mut(&mut self.setup).seats[seat] = joiner.clone();
        tell(log, HallEventType::Joined, Some(seat), None);
        self.deal_if_full(decks, log)
    }

    fn deal_if_full(&mut self, decks: &GameDecks, log: &mut Option<&mut Log>) -> Result<()> {
        if self.setup.seats.iter().any(|seat| seat.invited) {
            return Ok(());
        }
        let dealt: Option<ArrayVec<_, MAX_SEATS>> =
            self.setup.seats.iter().filter(|_| self.kind.decks.is_some()).map(|seat| decks.get(&seat.deck)).collect();
        let dealt = dealt.ok_or_else(|| impossible("one of its decks is missing"))?;
        tell(log, HallEventType::Started, None, None);
        let setup = self.kind.setup(self.seats.len(), &self.setup.options, &dealt)?;
        self.position = Some((self.kind.deal)(&setup, &self.seed(), log.as_deref_mut()));
        self.status = GameStatus::Playing;
        self.seats.iter_mut().for_each(|seat| seat.asked_ms = self.now_ms);
        Ok(())
    }

    fn act(&mut self, seat: Seat, action: Option<&pb::Action>, log: &mut Option<&mut Log>) -> Result<()> {
        self.turn_of(seat)?;
        let (Some(position), Some(action)) = (&mut self.position, action) else {
            return Err(impossible("a step has no action"));
        };
        let were_acting = position.to_act();
        position.take(seat, action, log.as_deref_mut())?;
        let (acting, outcome) = (position.to_act(), position.outcome());

        if self.is_outside(seat) {
            let overtime = (self.now_ms - self.seats[seat].asked_ms).saturating_sub(self.setup.per_decision_ms);
            self.seats[seat].reserve_ms = self.seats[seat].reserve_ms.saturating_sub(overtime);
        }
        self.seats[seat].decided += 1;
        self.earlier_suspensions_ms = 0;
        for asked in acting.iter().filter(|&other| other == seat || !were_acting.contains(other)) {
            self.seats[asked].asked_ms = self.now_ms;
        }
        if outcome.is_some() {
            self.finish(outcome, EndReason::Rules, log);
        }
        Ok(())
    }

    fn cancel(&mut self, log: &mut Option<&mut Log>) -> Result<()> {
        if self.status != GameStatus::Waiting && !self.is_among_bots() {
            return Err(Reason::AlreadyStarted.because("the game has started; call Resign to leave it"));
        }
        self.abandon(log)
    }

    fn abandon(&mut self, log: &mut Option<&mut Log>) -> Result<()> {
        tell(log, HallEventType::Cancelled, None, None);
        self.finish(None, EndReason::Abandoned, log);
        Ok(())
    }

    fn resign(&mut self, seat: Seat, log: &mut Option<&mut Log>) -> Result<()> {
        self.check_seated(seat)?;
        self.seats[seat].left = Some((EndReason::Resigned, self.version));
        tell(log, HallEventType::Resigned, Some(seat), None);
        self.go_on_without_leavers(EndReason::Resigned, log);
        Ok(())
    }

    /// Seats that run out at the same moment leave together, and share their place.
    fn time_out(&mut self, overdue: &[u32], log: &mut Option<&mut Log>) -> Result<()> {
        let due = self.next_clock_deadline().filter(|&due| due <= self.now_ms);
        let forfeits = |&seat: &Seat| match overdue {
            [] => due.is_some() && self.clock_deadline(seat) == due,
            _ => overdue.contains(&(seat as u32)) && self.awaited_since(seat).is_some(),
        };
        let leavers: ArrayVec<_, MAX_SEATS> = (0..self.seats.len()).filter(forfeits).collect();
        if leavers.len() < overdue.len().max(1) {
            return Err(impossible("a seat was timed out before its deadline"));
        }
        for seat in leavers {
            self.seats[seat].left = Some((EndReason::TimedOut, self.version));
            self.seats[seat].reserve_ms = 0;
            tell(log, HallEventType::TimedOut, Some(seat), None);
        }
        self.go_on_without_leavers(EndReason::TimedOut, log);
        Ok(())
    }

    /// While two or more seats remain, the stand-in bot plays for those that have left.
    fn go_on_without_leavers(&mut self, reason: EndReason, log: &mut Option<&mut Log>) {
        if self.seats.iter().filter(|seat| seat.left.is_none()).count() < 2 {
            self.finish(None, reason, log);
        } else {
            self.follow_wishes(log);
        }
    }

    fn wish(&mut self, seat: Seat, suspension: bool, log: &mut Option<&mut Log>) -> Result<()> {
        self.check_seated(seat)?;
        self.suspension_requests += u32::from(suspension);
        if self.suspension_requests > MOST_SUSPENSIONS {
            return Err(Reason::TooMany.because(format!("a game takes {MOST_SUSPENSIONS} requests to suspend at most")));
        }
        self.seats[seat].wants_suspension = suspension;
        let asked = if suspension { HallEventType::AskedToSuspend } else { HallEventType::AskedToResume };
        tell(log, asked, Some(seat), None);
        self.follow_wishes(log);
        Ok(())
    }

    /// It takes every outside seat to stop a game, and every one to start it again: nobody's clock starts
    /// while they are away.
    fn follow_wishes(&mut self, log: &mut Option<&mut Log>) {
        let outside = || (0..self.seats.len()).filter(|&seat| self.is_outside(seat));
        let asking = outside().filter(|&seat| self.seats[seat].wants_suspension).count();
        if self.status == GameStatus::Playing && asking > 0 && asking == outside().count() {
            self.status = GameStatus::Suspended;
            self.suspended_ms = self.now_ms;
            tell(log, HallEventType::Suspended, None, None);
        } else if self.status == GameStatus::Suspended && asking == 0 {
            self.status = GameStatus::Playing;
            self.resumptions += 1;
            let lasted_ms = self.now_ms - self.suspended_ms;
            self.seats.iter_mut().for_each(|seat| seat.asked_ms += lasted_ms);
            self.earlier_suspensions_ms += lasted_ms;
            tell(log, HallEventType::Resumed, None, None);
        }
    }

    /// Whoever left comes after all who stayed, and the first to leave comes last.
    fn finish(&mut self, played_out: Option<Outcome>, reason: EndReason, log: &mut Option<&mut Log>) {
        let penalty = |(seat, state): (Seat, &SeatState)| match state.left {
            Some((_, version)) => (u8::MAX, Reverse(version)),
            None => (played_out.as_ref().map_or(0, |outcome| outcome.places()[seat]), Reverse(0)),
        };
        let penalties: ArrayVec<_, MAX_SEATS> = self.seats.iter().enumerate().map(penalty).collect();
        self.result = Some((Outcome::lowest_first(&penalties), reason));
        self.status = GameStatus::Finished;
        tell(log, HallEventType::Finished, None, self.game_result());
    }
}
