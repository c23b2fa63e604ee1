//! How many unfinished games a player and an address may have.

use std::{sync::Arc, time::Duration};

use super::{Caller, GameId, Limits, turns::Turns};
use crate::{
    store::{Receipt, Store},
    wire::{Cause, Reason, Result},
};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

pub struct Quota {
    store: Arc<Store>,
    per_player: u32,
    per_address: u32,
    turns: Turns,
}

impl Quota {
    pub(super) fn new(store: Arc<Store>, limits: &Limits) -> Self {
        Self { store, per_player: limits.games_per_player, per_address: limits.games_per_address, turns: Turns::new(1) }
    }

    /// Held from counting a caller's games until one more is stored, so that calls in parallel cannot slip past a limit.
    pub async fn turn(&self, caller: &Caller) -> Vec<impl Send + use<>> {
        let mut turns = Vec::new();
        for list in [&caller.address_list(), caller.player_id()] {
            if caller.address.is_some() && !list.is_empty() {
                turns.push(self.turns.take(list).await);
            }
        }
        turns
    }

    /// A seek counts as the game that it may become, unless it is an earlier try of the one with this receipt.
    pub async fn check_room(&self, caller: &Caller, seek: Option<&Receipt>) -> Result<()> {
        if caller.address.is_none() {
            return Ok(());
        }
        let Self { store, per_player, per_address, .. } = self;
        let but = seek.map_or(&[][..], |receipt| &receipt.request);
        if let Some(player) = &caller.player
            && store.games_and_seeks(&player.id, 0, but).await? >= i64::from(*per_player)
        {
            return Err(Reason::TooMany.because(format!(
                "a player may have {per_player} unfinished games and seeks; find the games with ListGames, and finish or resign some"
            )).caused_by(Cause::Games, per_player));
        }
        // Only a day's worth, since nobody can end a game whose tokens were thrown away.
        if store.games_and_seeks(&caller.address_list(), GameId::aged(DAY).0, but).await? >= i64::from(*per_address) {
            return Err(Reason::TooMany.because(format!(
                "an address may have {per_address} unfinished games and seeks from the last day; finish or resign some"
            )).caused_by(Cause::Games, per_address));
        }
        Ok(())
    }
}
