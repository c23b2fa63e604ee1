//! `LadderService`.

use std::sync::Arc;

use tonic::Request;

use super::answer::{Answer, answer};
use crate::{
    community,
    wire::pb::{self, ladder_service_server::LadderService},
};

pub struct Ladder(pub Arc<community::Ladder>);

#[tonic::async_trait]
impl LadderService for Ladder {
    async fn list_ratings(&self, request: Request<pb::ListRatingsRequest>) -> Answer<pb::ListRatingsResponse> {
        answer(self.0.ratings(request.get_ref()).await?)
    }

    async fn list_rated_games(
        &self,
        request: Request<pb::ListRatedGamesRequest>,
    ) -> Answer<pb::ListRatedGamesResponse> {
        answer(self.0.rated_games(request.get_ref()).await?)
    }
}
