//! Looking at a game: now, when it is one's turn, or step by step.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use tokio::time::{Instant, sleep, timeout_at};

use super::{HEARTBEAT, Hall, Live, Reason, Result, error::contain, referee::Referee};
use crate::{
    engine::{Seat, Viewer},
    wire::{pb, table::Log},
};

const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// More spectators than this look now and then, and get several steps at once, instead of waking at each step.
const CROWD: usize = 32;
/// Each of a crowd adds this to the time between looks, so a game's crowd costs a fixed share of a core.
const PAUSE_PER_SPECTATOR: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
const STEPS_A_LOOK: usize = 100;

/// Which decision a seat was last shown. One that is asked again after a suspension counts as new.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Sighting(u32, u32);

/// The decision that a waiting seat is woken for. A built-in bot that acts at the same time goes first, so that
/// a seeded game repeats step for step; but not while the seat's clock runs.
fn due_decision(referee: &Referee, seat: Seat) -> Option<u32> {
    referee.open_decision(seat).filter(|_| referee.has_clock() || referee.bot_to_act().is_none())
}

impl Sighting {
    fn news(self, referee: &Referee, seat: Seat) -> Option<Self> {
        let open = due_decision(referee, seat).map(|id| Self(id, referee.resumptions));
        open.filter(|&open| open != self).or(referee.is_finished().then_some(self))
    }
}

impl Hall {
    pub fn view(&self, game: &Live, viewer: Viewer) -> Result<pb::View> {
        self.view_of(game, &game.state.lock().referee, viewer)
    }

    fn view_of(&self, game: &Live, referee: &Referee, viewer: Viewer) -> Result<pb::View> {
        contain(|| Ok(referee.view(game.id, viewer, referee.has_clock().then(|| self.clock.paused_ms()))))
    }

    /// Waits until `found` gives something, or the hall closes.
    async fn until<T>(&self, game: &Live, mut found: impl FnMut(&Referee) -> Option<T>) -> Result<T> {
        loop {
            let changed = game.changed.notified();
            if let Some(value) = found(&game.state.lock().referee) {
                return Ok(value);
            }
            self.check_open()?;
            changed.await;
        }
    }

    /// The view once this viewer must decide or the game is over, or as it is after the longest wait.
    pub async fn view_when_due(&self, game: &Live, viewer: Viewer) -> Result<pb::View> {
        let is_due = |referee: &Referee| {
            referee.is_finished() || viewer.seat().is_some_and(|seat| due_decision(referee, seat).is_some())
        };
        let due = self.until(game, |referee| is_due(referee).then(|| self.view_of(game, referee, viewer)));
        match tokio::time::timeout(LONGEST_WAIT, due).await {
            Ok(Ok(view)) => view,
            _ => self.view(game, viewer),
        }
    }

    /// Waits for a decision other than the one `seen`, or for the game's end.
    pub async fn until_new_decision(&self, game: &Live, seat: Seat, seen: Sighting) -> Result<()> {
        self.until(game, |referee| seen.news(referee, seat).map(drop)).await
    }

    /// The view of a decision other than the one `seen`, or of the game's end.
    pub fn new_decision(&self, game: &Live, seat: Seat, seen: &mut Sighting) -> Result<Option<pb::View>> {
        let referee = &game.state.lock().referee;
        let Some(news) = seen.news(referee, seat) else { return Ok(None) };
        *seen = news;
        self.view_of(game, referee, Viewer::Seat(seat)).map(Some)
    }

    pub fn watch(self: &Arc<Self>, game: Arc<Live>, viewer: Viewer, after: Option<u32>) -> Result<Watcher> {
        let mut log = Log::new(viewer);
        let referee = contain(|| {
            let state = game.state.lock();
            let latest = state.referee.version;
            match after {
                None => Referee::start(state.history.setup.clone(), &state.history.decks, Some(&mut log)),
                Some(after) if after == latest => Ok(state.referee.clone()),
                Some(after) if after < latest => state.history.referee_at(after),
                Some(after) => {
                    Err(Reason::BadRequest.because(format!("after_version is {after}, but the game is at {latest}")))
                }
            }
        })?;
        if viewer == Viewer::Spectator {
            game.spectators.fetch_add(1, Ordering::Relaxed);
        }
        Ok(Watcher { hall: self.clone(), game, referee, log, owes_set_up: after.is_none() })
    }
}

/// Follows a game by replaying its stored steps on a table of its own. Nothing is queued for it, so one that is
/// not read holds no more than its table and delays nobody.
pub struct Watcher {
    hall: Arc<Hall>,
    game: Arc<Live>,
    referee: Referee,
    log: Log,
    owes_set_up: bool,
}

impl Watcher {
    /// The next events with the view after them, or a heartbeat. `None` after the game's end.
    pub async fn next(&mut self) -> Result<Option<pb::WatchGameResponse>> {
        if !std::mem::take(&mut self.owes_set_up) {
            if self.referee.is_finished() {
                return Ok(None);
            }
            match timeout_at(Instant::now() + HEARTBEAT, self.wait_for_steps()).await {
                Ok(steps) => self.take_steps(steps?)?,
                Err(_) => return Ok(Some(pb::WatchGameResponse::default())),
            }
        }
        let view = self.hall.view_of(&self.game, &self.referee, self.log.viewer)?;
        Ok(Some(pb::WatchGameResponse { events: std::mem::take(&mut self.log.events), view: Some(view), stamp: None }))
    }

    /// Gives how many steps the next message may hold.
    async fn wait_for_steps(&self) -> Result<usize> {
        let crowd = || Some(self.game.spectators.load(Ordering::Relaxed)).filter(|&count| count > CROWD);
        let is_behind = |referee: &Referee| referee.version > self.referee.version;
        while let Some(count) = crowd().filter(|_| self.log.viewer == Viewer::Spectator) {
            let backlog = self.game.state.lock().referee.version - self.referee.version;
            if (backlog as usize) < STEPS_A_LOOK {
                // Uneven, so that a crowd that arrived together does not look together.
                let pause = (PAUSE_PER_SPECTATOR * count as u32).min(LONGEST_PAUSE);
                sleep(pause.mul_f32(rand::random_range(0.5..1.0))).await;
            }
            if is_behind(&self.game.state.lock().referee) {
                return Ok(STEPS_A_LOOK);
            }
            self.hall.check_open()?;
        }
        self.hall.until(&self.game, |referee| is_behind(referee).then_some(1)).await
    }

    fn take_steps(&mut self, most: usize) -> Result<()> {
        let (steps, decks) = {
            let history = &self.game.state.lock().history;
            let steps: Vec<_> = history.steps_after(self.referee.version).take(most).collect();
            (steps, if self.referee.table.is_none() { history.decks.clone() } else { Default::default() })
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
