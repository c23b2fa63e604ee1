//! Trading an invite for its seat.

use std::sync::Arc;

use super::{
    Caller, Hall, LegalActions, Live,
    advance::step,
    create::{seat_of_caller, starter_draw},
    decks::Brought,
    live::State,
    secrets::{game_of_invite, request_digest},
};
use crate::{
    engine::{Seat, Viewer},
    wire::{
        Reason, Result,
        pb::{self, InviteStatus},
    },
};

impl Hall {
    async fn invited_seat(self: &Arc<Self>, invite: &str) -> Result<(Arc<Live>, Seat)> {
        let invite = invite.trim();
        let unknown = || Reason::NoSuchInvite.because("there is no such invite; check that you have all of it");
        let game = match self.fresh(game_of_invite(invite).ok_or_else(unknown)?).await {
            Err(error) if error.reason == Reason::NoSuchGame => return Err(unknown()),
            found => found?,
        };
        let seat = game.secrets.seat_of_invite(invite).ok_or_else(unknown)?;
        Ok((game, seat))
    }

    pub async fn invite(self: &Arc<Self>, invite: &str) -> Result<pb::GetInviteResponse> {
        let (game, seat) = self.invited_seat(invite).await?;
        let view = self.view(&game, Viewer::Spectator, LegalActions::Counted)?;
        let status = match view.table {
            None if view.result.is_some() => InviteStatus::Cancelled,
            None if view.seats[seat].invited => InviteStatus::Open,
            _ => InviteStatus::Used,
        };
        let view = (status == InviteStatus::Open).then_some(view);
        Ok(pb::GetInviteResponse { status: status.into(), game_id: game.id.to_string(), seat: seat as u32, view })
    }

    pub async fn join(self: &Arc<Self>, caller: Caller, request: pb::JoinGameRequest) -> Result<pb::JoinGameResponse> {
        let retry_key = request_digest(caller.player_id(), &request.request_id)?.unwrap_or_default();
        let (game, seat) = self.invited_seat(&request.invite).await?;
        let (kind, seed, is_open) = {
            let state = game.state.lock();
            (state.referee.kind, state.referee.seed(), may_join(&state, seat, &retry_key)?)
        };
        if is_open {
            let _turn = self.quota.turn(&caller).await;
            self.quota.check_room(&caller, None).await?;
            let deck = self.decks.bring(kind, &caller, request.deck.as_ref(), || starter_draw(&seed, seat)).await?;
            let joiner = Some(Brought::seat(deck.as_ref(), seat_of_caller(&caller)));
            let join = pb::Step { joiner, request: retry_key, ..step(pb::StepType::Join, seat) };
            self.advance_with(
                &game,
                deck,
                move |state| Ok(may_join(state, seat, &join.request)?.then(|| join.clone())),
            )
            .await?;
        }
        Ok(pb::JoinGameResponse { game_id: game.id.to_string(), seat: seat as u32, token: game.secrets.token(seat) })
    }
}

/// False for a retry of the request that took the seat.
fn may_join(state: &State, seat: Seat, retry_key: &[u8]) -> Result<bool> {
    if state.referee.setup.seats[seat].invited {
        return state.referee.check_unfinished().map(|()| true);
    }
    let took_it = |step: pb::Step| step.seat as Seat == seat && step.joiner.is_some() && step.request == retry_key;
    if !retry_key.is_empty() && state.history.steps_after(0).take(state.referee.seats.len()).any(took_it) {
        return Ok(false);
    }
    Err(Reason::NoSuchInvite.because("that invite has been used; ask for a new game"))
}
