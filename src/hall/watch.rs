//! Looking at a game: now, when it is one's turn, or step by step.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use tokio::time::{Instant, sleep, timeout_at};

use super::{HEARTBEAT, Hall, LegalActions, Live, live::State, referee::Referee};
use crate::{
    engine::{Seat, Viewer},
    wire::{Error, Log, Reason, Result, contain, pb},
};

pub const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// More spectators than this look now and then, and get several steps at once, instead of waking at each step.
const CROWD: usize = 32;
/// Each of a crowd adds this to the time between looks, so a game's crowd costs a fixed share of a core.
const PAUSE_PER_SPECTATOR: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
const STEPS_A_LOOK: usize = 100;

/// Which decision a seat was last shown. One that is asked again after a suspension, or after the database has
/// lost steps, counts as new.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct SeenDecision(u32, u32, u32);

/// The decision that a waiting seat is woken for. A built-in bot that acts at the same time goes first, so that
/// a seeded game repeats step for step; but not while the seat's clock runs.
fn due_decision(referee: &Referee, seat: Seat) -> Option<u32> {
    referee.open_decision(seat).filter(|_| referee.is_timed() || referee.bot_to_act().is_none())
}

impl SeenDecision {
    fn news(self, State { referee, reloads, .. }: &State, seat: Seat) -> Option<Self> {
        let open = due_decision(referee, seat).map(|id| Self(id, referee.resumptions, *reloads));
        open.filter(|&open| open != self).or(referee.is_finished().then_some(self))
    }
}

impl Hall {
    pub fn view(&self, game: &Live, viewer: Viewer, legal: LegalActions) -> Result<pb::View> {
        let state = game.state.lock();
        state.check_stored()?;
        self.view_of(game, &state.referee, viewer, legal)
    }

    fn view_of(&self, game: &Live, referee: &Referee, viewer: Viewer, legal: LegalActions) -> Result<pb::View> {
        let timing = referee.is_timed().then(|| (self.clock.paused_ms(), self.clock.patience));
        let mut view = contain(|| Ok(referee.view(game.id, viewer, legal, timing)))?;
        self.names.update_shown(&mut view.seats);
        Ok(view)
    }

    /// Waits until `found` gives something, or the hall closes.
    pub(super) async fn until<T>(&self, game: &Live, mut found: impl FnMut(&State) -> Option<T>) -> Result<T> {
        loop {
            let changed = game.changed.notified();
            if let Some(value) = found(&game.state.lock()) {
                return Ok(value);
            }
            self.check_open()?;
            changed.await;
        }
    }

    /// The view once this viewer must decide or the game is over, or as it is after the longest wait.
    pub async fn view_when_due(&self, game: &Live, viewer: Viewer, legal: LegalActions) -> Result<pb::View> {
        let is_due = |referee: &Referee| {
            referee.is_finished() || viewer.seat().is_some_and(|seat| due_decision(referee, seat).is_some())
        };
        let due = self.until(game, |state| {
            let shown = || self.view_of(game, &state.referee, viewer, legal);
            state.gone.clone().map(Err).or_else(|| is_due(&state.referee).then(shown))
        });
        match tokio::time::timeout(LONGEST_WAIT, due).await {
            Ok(Ok(view)) => view,
            _ => self.view(game, viewer, legal),
        }
    }

    /// Waits for a decision other than the one `seen`, or for the game's end.
    pub async fn until_new_decision(&self, game: &Live, seat: Seat, seen: SeenDecision) -> Result<()> {
        self.until(game, |state| (state.gone.is_some() || seen.news(state, seat).is_some()).then_some(())).await
    }

    /// The view of a decision other than the one `seen`, or of the game's end.
    pub fn new_decision(
        &self,
        game: &Live,
        seat: Seat,
        seen: &mut SeenDecision,
        legal: LegalActions,
    ) -> Result<Option<pb::View>> {
        let state = game.state.lock();
        state.check_stored()?;
        let Some(news) = seen.news(&state, seat) else { return Ok(None) };
        *seen = news;
        self.view_of(game, &state.referee, Viewer::Seat(seat), legal).map(Some)
    }

    pub fn watch(self: &Arc<Self>, game: Arc<Live>, request: &pb::WatchGameRequest) -> Result<Watcher> {
        let mut log = Log::new(game.viewer(&request.token)?);
        let after = request.after_version;
        let (referee, stamp) = contain(|| {
            let state = game.state.lock();
            let (latest, stamp) = (state.referee.version, state.history.stamp(after.unwrap_or(0)));
            if after.is_some() && request.after_stamp.is_some_and(|seen| stamp != Some(seen)) {
                return Err(Error::history_lost());
            }
            let referee = match after {
                None => state.history.start(Some(&mut log)),
                Some(after) if after == latest => Ok(state.referee.clone()),
                Some(after) if after < latest => state.history.referee_at(after),
                Some(after) => {
                    Err(Reason::BadRequest.because(format!("after_version is {after}, but the game is at {latest}")))
                }
            };
            Ok((referee?, stamp))
        })?;
        if log.viewer == Viewer::Spectator {
            game.spectators.fetch_add(1, Ordering::Relaxed);
        }
        let (owes_set_up, sends_stamps) = (after.is_none(), request.with_stamps);
        Ok(Watcher { hall: self.clone(), game, referee, stamp, log, owes_set_up, sends_stamps })
    }
}

/// Follows a game by replaying its stored steps on a table of its own. Nothing is queued for it, so one that is
/// not read holds no more than its table and delays nobody.
pub struct Watcher {
    hall: Arc<Hall>,
    game: Arc<Live>,
    referee: Referee,
    /// That of the latest step that it has taken.
    stamp: Option<u32>,
    log: Log,
    owes_set_up: bool,
    sends_stamps: bool,
}

impl Watcher {
    /// The next events with the view after them, or a heartbeat. `None` after the game's end.
    pub async fn next(&mut self, legal: LegalActions) -> Result<Option<pb::WatchGameResponse>> {
        if !std::mem::take(&mut self.owes_set_up) {
            if self.referee.is_finished() {
                return Ok(None);
            }
            match timeout_at(Instant::now() + HEARTBEAT, self.wait_for_steps()).await {
                Ok(steps) => self.take_steps(steps?)?,
                Err(_) => return Ok(Some(pb::WatchGameResponse::default())),
            }
        }
        let view = self.hall.view_of(&self.game, &self.referee, self.log.viewer, legal)?;
        Ok(Some(pb::WatchGameResponse {
            events: std::mem::take(&mut self.log.events),
            view: Some(view),
            stamp: self.stamp.filter(|_| self.sends_stamps),
        }))
    }

    fn is_lost(&self, state: &State) -> bool {
        state.gone.is_some() || (state.reloads > 0 && state.history.stamp(self.referee.version) != self.stamp)
    }

    /// Gives how many steps the next message may hold.
    async fn wait_for_steps(&self) -> Result<usize> {
        let crowd = || Some(self.game.spectators.load(Ordering::Relaxed)).filter(|&count| count > CROWD);
        let is_behind = |state: &State| state.referee.version > self.referee.version || self.is_lost(state);
        while let Some(count) = crowd().filter(|_| self.log.viewer == Viewer::Spectator) {
            let backlog = self.game.state.lock().referee.version.saturating_sub(self.referee.version);
            if (backlog as usize) < STEPS_A_LOOK {
                // Uneven, so that a crowd that arrived together does not look together.
                let pause = (PAUSE_PER_SPECTATOR * count as u32).min(LONGEST_PAUSE);
                sleep(pause.mul_f32(rand::random_range(0.5..1.0))).await;
            }
            if is_behind(&self.game.state.lock()) {
                return Ok(STEPS_A_LOOK);
            }
            self.hall.check_open()?;
        }
        self.hall.until(&self.game, |state| is_behind(state).then_some(1)).await
    }

    fn take_steps(&mut self, most: usize) -> Result<()> {
        let (steps, decks) = {
            let state = self.game.state.lock();
            if self.is_lost(&state) {
                return Err(Error::history_lost());
            }
            let history = &state.history;
            let steps: Vec<_> = history.steps_after(self.referee.version).take(most).collect();
            self.stamp = history.stamp(self.referee.version + steps.len() as u32);
            (steps, if self.referee.position.is_none() { history.decks.clone() } else { Default::default() })
        };
        contain(|| steps.iter().try_for_each(|step| self.referee.apply(step, &decks, Some(&mut self.log))))
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        if self.log.viewer == Viewer::Spectator {
            self.game.spectators.fetch_sub(1, Ordering::Relaxed);
        }
    }
}
