//! The one way in which a game changes: a step is judged on a copy, stored, and only then shown.

use std::{
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
    time::{Duration, Instant},
};

use super::{
    Hall, Live, deck_records::deck_results, decks::Brought, history::encode_step, live::State, referee::Referee,
};
use crate::{
    engine::Seat,
    store::{NewStep, Write},
    wire::{
        Result, contain,
        pb::{self, StepType},
    },
};

/// A game's row says when it was last played, to within this.
const TOUCH: Duration = Duration::from_secs(60);

/// A step that has been judged, and the game after it.
struct Planned {
    what: StepType,
    row: NewStep,
    next: Referee,
    reloads: u32,
}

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
        self.advance_with(game, None, judge)
    }

    /// As [`Hall::advance`], with the deck that a joining seat brings.
    pub(super) fn advance_with<Judge>(
        self: &Arc<Self>,
        game: &Arc<Live>,
        deck: Option<Brought>,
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
                    let mut state = game.state.lock();
                    state.check_stored()?;
                    let forfeit = is_overdue.then(|| state.referee.forfeit(now_ms, hall.clock.patience)).flatten();
                    let wanted = if forfeit.is_some() { forfeit } else { judge(&state)? };
                    let plan =
                        |wanted| hall.plan_step(&game, &mut state, pb::Step { at_ms: now_ms, ..wanted }, deck.as_ref());
                    wanted.map(plan).transpose()
                });
                match planned {
                    Ok(Some(planned @ Planned { what, .. })) => match hall.store_step(&game, planned).await? {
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
            if !referee.is_timed() || referee.is_finished() {
                return Ok((0, false));
            }
            (referee.setup.start_ms, referee.next_deadline(self.clock.patience))
        };
        let now_ms = Box::pin(self.clock.now(due_ms.map(|due| start_ms + due as i64))).await?;
        let now_ms = (now_ms - start_ms).max(0) as u64;
        Ok((now_ms, due_ms.is_some_and(|due| due <= now_ms)))
    }

    fn plan_step(&self, game: &Live, state: &mut State, step: pb::Step, deck: Option<&Brought>) -> Result<Planned> {
        let what = step.r#type();
        let deck = deck.filter(|_| what == StepType::Join);
        if let Some(Brought { deck, recorded, .. }) = deck {
            state.history.decks.add(&recorded.digest, deck.clone());
        }
        let mut next = state.referee.clone();
        next.apply(&step, &state.history.decks, None)?;
        self.names.update_setup(&mut next.setup);

        let due = next.due();
        let takes_over = due.is_some() && self.store.is_shared();
        let summary = if what != StepType::Unspecified || next.is_finished() {
            let mut summary = game.summary(&next);
            // A removed player's address is still in memory, and must not be stored again.
            summary.lists.retain(|list| *list != game.secrets.address || !self.names.is_removed(&game.owner));
            Some(summary)
        } else if due != state.referee.due() || takes_over || state.touched.is_none_or(|at| at.elapsed() > TOUCH) {
            Some(Live::unlisted_summary(&next))
        } else {
            None
        };
        let row = NewStep {
            version: next.version,
            body: encode_step(&step),
            previous: state.history.latest().to_vec(),
            summary: summary.map(Box::new),
            deck: deck.map(|deck| deck.recorded.clone()),
            deck_results: deck_results(&next, &state.history.decks),
        };
        Ok(Planned { what, row, next, reloads: state.reloads })
    }

    /// False if another server has stored that version first, or the step before it is no longer stored.
    async fn store_step(self: &Arc<Self>, game: &Arc<Live>, planned: Planned) -> Result<bool> {
        let Planned { row, next, reloads, .. } = planned;
        let (version, body, touches) = (row.version, row.body.clone(), row.summary.is_some());
        if !self.writer.write(game.id.0, Write::Step(row)).await? {
            return Ok(false);
        }
        game_log!(DEBUG, game.id, version, "step stored");
        if let Some((outcome, reason)) = &next.result {
            game_log!(INFO, game.id, places = ?outcome.places(), ?reason, "game finished");
            if next.setup.rated {
                self.rated_game_ended.notify_one();
            }
        }
        let mut state = game.state.lock();
        if state.reloads != reloads {
            self.keeper.check_all_soon();
            return Ok(true);
        }
        // A reader may have caught up with it already, and gone further.
        if state.referee.version < version {
            state.history.push(&body);
            state.referee = next;
        }
        if touches {
            state.touched = Some(Instant::now());
        }
        if state.referee.version == version {
            self.schedule(game, &mut state, true);
        }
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
