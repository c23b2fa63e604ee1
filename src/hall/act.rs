//! What a seat can do. Each call is safe to retry: what has been done already succeeds and changes nothing.

use std::sync::Arc;

use super::{Caller, GameId, Hall, Live, advance::step, live::State};
use crate::{
    engine::Seat,
    wire::{
        Choice, Error, Reason, Result,
        pb::{self, EndReason, GameStatus, StepType},
    },
};

impl Hall {
    /// Returns once the action is on disk.
    pub async fn submit(self: &Arc<Self>, game: &Arc<Live>, seat: Seat, decision: u32, choice: Choice) -> Result<()> {
        let reloads = game.state.lock().reloads;
        let judge = move |state: &State| {
            // The answer was chosen for a position that is no longer the game's.
            if state.reloads != reloads {
                return Err(Error::history_lost());
            }
            judge_answer(state, seat, decision, &choice)
        };
        let taken = self.advance(game, judge).await;
        if let (Err(error), Some(on_foul)) = (&taken, &self.on_foul)
            && error.reason == Reason::IllegalAction
        {
            on_foul(&game.id.to_string(), seat, &error.message);
            self.resign(game, seat).await?;
        }
        taken
    }

    pub async fn resign(self: &Arc<Self>, game: &Arc<Live>, seat: Seat) -> Result<()> {
        self.advance(game, move |state| {
            Ok(match (state.referee.status, state.referee.seats[seat].left) {
                (GameStatus::Waiting, _) => Some(step(StepType::Cancel, seat)),
                (_, Some((EndReason::Resigned, _))) => None,
                _ if was_cancelled(state) => None,
                _ => Some(step(StepType::Resign, seat)),
            })
        })
        .await
    }

    /// `secret` is a seat's token or an unused invite, since the creator of a game may hold nothing else. A game of
    /// bots alone has neither, and takes its cancel token or its creator's key.
    pub async fn cancel(self: &Arc<Self>, game: &Arc<Live>, caller: &Caller, secret: &str) -> Result<()> {
        let is_unused = |seat: &Seat| game.state.lock().referee.setup.seats[*seat].invited;
        let is_creator = game.secrets.is_cancel_token(secret)
            || caller.player.as_ref().is_some_and(|player| player.id == game.owner);
        let seat = match game.secrets.seat_of_invite(secret).filter(is_unused) {
            Some(seat) => seat,
            None if is_creator && game.state.lock().referee.is_among_bots() => 0,
            None => game.seat(secret)?,
        };
        self.advance(game, move |state| Ok((!was_cancelled(state)).then(|| step(StepType::Cancel, seat)))).await
    }

    /// Ends a game with no winner, unless it is over. It does not count on the ladder.
    pub async fn end(self: &Arc<Self>, game: &Arc<Live>) -> Result<()> {
        self.advance(game, |state| Ok((!state.referee.is_finished()).then(|| step(StepType::End, 0)))).await
    }

    /// Resigns every seat that a player still has, or cancels the game if it has not started.
    pub async fn forfeit(self: &Arc<Self>, id: GameId, player_id: &str) -> Result<()> {
        let game = self.fresh(id).await?;
        let setup = game.state.lock().referee.setup.clone();
        for seat in (0..setup.seats.len()).filter(|&seat| setup.seats[seat].player_id == player_id) {
            match self.resign(&game, seat).await {
                Err(error) if matches!(error.reason, Reason::GameOver | Reason::SeatLeft) => {}
                resigned => resigned?,
            }
        }
        Ok(())
    }

    pub async fn ask_for_suspension(self: &Arc<Self>, game: &Arc<Live>, seat: Seat, wanted: bool) -> Result<()> {
        self.advance(game, move |state| {
            state.referee.check_seated(seat)?;
            if wanted && state.referee.setup.tournament != 0 {
                return Err(Reason::InTournament.because("a tournament's game cannot be suspended: others wait for it"));
            }
            let what = if wanted { StepType::Suspend } else { StepType::Resume };
            Ok((state.referee.seats[seat].wants_suspension != wanted).then(|| step(what, seat)))
        })
        .await
    }
}

fn was_cancelled(state: &State) -> bool {
    matches!(state.referee.result, Some((_, EndReason::Abandoned)))
}

fn judge_answer(state: &State, seat: Seat, decision: u32, choice: &Choice) -> Result<Option<pb::Step>> {
    if state.referee.is_played_here(seat) {
        return Err(Reason::NotYourTurn.because("the server plays this seat, by its bot's uploaded model"));
    }
    let open = state.referee.seats[seat].decided + 1;
    if (1..open).contains(&decision) {
        return check_same_answer(state, seat, decision, choice).map(|()| None);
    }
    state.referee.check_seated(seat)?;
    let table = state.referee.turn_of(seat)?;
    if decision == 0 {
        return Err(Reason::BadRequest.because(format!("decision_id is missing; this seat's open decision is {open}")));
    }
    if decision > open {
        return Err(Reason::NotYourTurn.because(format!("decision {decision} has not been asked; answer {open} first")));
    }
    Ok(Some(pb::Step { action: Some(table.resolve(seat, choice)?), ..step(StepType::Unspecified, seat) }))
}

/// Judges a retry in the position in which the decision was made, so an index and an action mean what they did.
fn check_same_answer(state: &State, seat: Seat, decision: u32, choice: &Choice) -> Result<()> {
    let is_own_action = |step: &pb::Step| step.seat as Seat == seat && step.action.is_some();
    let settled =
        (0..).zip(state.history.steps_after(0)).filter(|(_, step)| is_own_action(step)).nth(decision as usize - 1);
    if let Some((version, step)) = settled
        && state.history.referee_at(version)?.turn_of(seat)?.resolve(seat, choice).ok() == step.action
    {
        return Ok(());
    }
    Err(Reason::DecisionSettled.because(format!("decision {decision} was settled with another answer; call GetView")))
}
