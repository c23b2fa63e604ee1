//! The one way in which a game changes: a step is judged on a copy, stored, and only then shown.

use std::{
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
};

use prost::Message;

use super::{Hall, Live, Result, error::contain, live::State, referee::Referee};
use crate::{
    engine::Seat,
    store::Write,
    wire::pb::{self, StepType},
};

pub fn step(what: StepType, seat: Seat) -> pb::Step {
    pb::Step { r#type: what.into(), seat: seat as u32, ..Default::default() }
}

impl Hall {
    /// Takes the step that `judge` gives for the game's latest position, if it gives one. A seat whose time has
    /// run out forfeits first, so a move that races its deadline has one outcome.
    ///
    /// `judge` is asked again whenever the position turns out to have changed.
    pub(super) fn advance<Judge>(
        self: &Arc<Self>,
        game: &Arc<Live>,
        judge: Judge,
    ) -> impl Future<Output = Result<()>> + use<Judge>
    where
        Judge: Fn(&State) -> Result<Option<pb::Step>> + Send + Sync + 'static,
    {
        let (hall, game) = (self.clone(), game.clone());
        ToTheEnd(Some(Box::pin(async move {
            let _alone = game.writing.lock().await;
            let mut is_fresh = !hall.store.is_shared();
            loop {
                let (now_ms, is_overdue) = hall.time_of(&game).await?;
                let planned = contain(|| {
                    let state = game.state.lock();
                    let has_run_out = is_overdue && state.referee.next_deadline().is_some_and(|due| due <= now_ms);
                    let wanted = if has_run_out { Some(step(StepType::TimeOut, 0)) } else { judge(&state)? };
                    let Some(wanted) = wanted else { return Ok(None) };
                    let step = pb::Step { at_ms: now_ms, ..wanted };
                    let mut next = state.referee.clone();
                    next.apply(&step, &state.history.decks, None)?;
                    Ok(Some((step.r#type(), step.encode_to_vec(), next)))
                });
                match planned {
                    Ok(Some((what, body, next))) => match hall.store_step(&game, what, body, next).await? {
                        true if what == StepType::TimeOut => continue,
                        true => return Ok(()),
                        false => {}
                    },
                    refused_or_done if is_fresh => return refused_or_done.map(drop),
                    _ => {}
                }
                Box::pin(hall.catch_up(&game)).await?;
                is_fresh = true;
            }
        })))
    }

    /// The time on a game's clock, and whether a stored beat has passed its deadline.
    async fn time_of(&self, game: &Live) -> Result<(u64, bool)> {
        let (start_ms, due_ms) = {
            let referee = &game.state.lock().referee;
            if !referee.has_clock() || referee.is_finished() {
                return Ok((0, false));
            }
            (referee.setup.start_ms, referee.next_deadline())
        };
        let now_ms = Box::pin(self.clock.now(due_ms.map(|due| start_ms + due as i64))).await?;
        let now_ms = (now_ms - start_ms).max(0) as u64;
        Ok((now_ms, due_ms.is_some_and(|due| due <= now_ms)))
    }

    /// False if another server has stored that version first.
    async fn store_step(
        self: &Arc<Self>,
        game: &Arc<Live>,
        what: StepType,
        body: Vec<u8>,
        next: Referee,
    ) -> Result<bool> {
        let version = next.version;
        let changes_summary = what != StepType::Unspecified || next.is_finished();
        let summary = changes_summary.then(|| Box::new(game.summary(&next)));
        if !self.writer.write(game.id.0, Write::Step { version, body: body.clone(), summary }).await? {
            return Ok(false);
        }
        game_log!(DEBUG, game.id, version, "step stored");
        if let Some((outcome, reason)) = &next.result {
            game_log!(INFO, game.id, places = ?outcome.places(), ?reason, "game finished");
            if next.setup.rated {
                self.results_to_rate.notify_one();
            }
        }
        let mut state = game.state.lock();
        // A reader may have caught up with it already.
        if state.referee.version < version {
            state.history.push(&body);
            state.referee = next;
        }
        let is_kept = state.is_kept || changes_summary;
        self.tend(game, &mut state, is_kept);
        drop(state);
        game.changed.notify_waiters();
        Ok(true)
    }
}

/// Work that goes on by itself if its caller hangs up, so that memory never falls behind a write that was sent.
pub struct ToTheEnd<T: Send + 'static>(pub Option<Pin<Box<dyn Future<Output = T> + Send>>>);

impl<T: Send> Future for ToTheEnd<T> {
    type Output = T;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        let mut work = self.0.take().expect("a future is not polled after its end");
        let progress = work.as_mut().poll(context);
        if progress.is_pending() {
            self.0 = Some(work);
        }
        progress
    }
}

impl<T: Send> Drop for ToTheEnd<T> {
    fn drop(&mut self) {
        if let Some(work) = self.0.take()
            && let Ok(runtime) = tokio::runtime::Handle::try_current()
        {
            runtime.spawn(work);
        }
    }
}
