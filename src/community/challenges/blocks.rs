//! Refusing one player's challenges.

use super::Challenges;
use crate::{
    hall::{Caller, GameId},
    store::unix_ms,
    wire::{Cause, Reason, Result, pb},
};

const MOST_BLOCKED: i64 = 1000;

impl Challenges {
    pub async fn set_block(&self, caller: &Caller, request: &pb::SetBlockRequest) -> Result<()> {
        let (store, own) = (&self.hall.store, &caller.signed_in()?.id);
        let other = self.players.named(&request.name).await?.id;
        if other == *own {
            return Err(Reason::BadRequest.because("you cannot block yourself"));
        }
        if !request.blocked {
            return Ok(store.unblock(own, &other).await?);
        }
        if !store.block(own, &other, MOST_BLOCKED).await? {
            let refusal = Reason::TooMany.because(format!("a player may block {MOST_BLOCKED} others; unblock some"));
            return Err(refusal.caused_by(Cause::Blocks, MOST_BLOCKED));
        }
        for id in store.challenges_on(own, unix_ms(), 0).await?.into_iter().map(GameId) {
            if self.current(id).await?.record.challenger == other
                && let Err(error) = self.decline_as(id, own, "").await
                && error.reason != Reason::ChallengeOver
            {
                return Err(error);
            }
        }
        Ok(())
    }

    pub async fn blocked(&self, caller: &Caller) -> Result<Vec<pb::BlockedPlayer>> {
        let players = self.hall.store.blocked_by(&caller.signed_in()?.id).await?;
        Ok(players.into_iter().map(|player| pb::BlockedPlayer { player_id: player.id, name: player.name }).collect())
    }
}
