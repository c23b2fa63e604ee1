//! `PlayerService`.

use std::sync::Arc;

use tonic::Request;

use super::{
    answer::{Answer, answer},
    caller::{identify, key, usage},
};
use crate::{
    community,
    wire::{
        Error,
        pb::{self, player_service_server::PlayerService},
    },
};

pub struct Players(pub Arc<community::Players>);

#[tonic::async_trait]
impl PlayerService for Players {
    async fn register(&self, request: Request<pb::RegisterRequest>) -> Answer<pb::RegisterResponse> {
        // Refused tries count too, which keeps the operator's secret from being guessed.
        usage(&request).map(|usage| usage.count_registration()).transpose()?;
        answer(self.0.register(request.get_ref()).await?)
    }

    async fn get_player(&self, request: Request<pb::GetPlayerRequest>) -> Answer<pb::GetPlayerResponse> {
        let (caller, _) = identify(&self.0, request).await?;
        let player = caller.signed_in()?.clone();
        answer(pb::GetPlayerResponse { player_id: player.id, name: player.name, bot: player.bot })
    }

    async fn replace_key(&self, request: Request<pb::ReplaceKeyRequest>) -> Answer<pb::ReplaceKeyResponse> {
        let old = key(&request)?.ok_or_else(Error::key_needed)?;
        answer(pb::ReplaceKeyResponse { key: self.0.replace_key(old, request.get_ref()).await? })
    }
}
