//! `ProfileService`.

use std::sync::Arc;

use tonic::Request;

use super::answer::{Answer, answer};
use crate::{
    community,
    wire::pb::{self, profile_service_server::ProfileService},
};

pub struct Profiles(pub Arc<community::Profiles>);

#[tonic::async_trait]
impl ProfileService for Profiles {
    async fn list_bots(&self, request: Request<pb::ListBotsRequest>) -> Answer<pb::ListBotsResponse> {
        answer(self.0.bots(request.get_ref()).await?)
    }

    async fn get_profile(&self, request: Request<pb::GetProfileRequest>) -> Answer<pb::GetProfileResponse> {
        answer(pb::GetProfileResponse { profile: Some(self.0.get(request.get_ref()).await?) })
    }

    async fn list_player_games(
        &self,
        request: Request<pb::ListPlayerGamesRequest>,
    ) -> Answer<pb::ListPlayerGamesResponse> {
        answer(self.0.games(request.into_inner()).await?)
    }
}
