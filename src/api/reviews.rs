//! `ReviewService`.

use tonic::Request;

use super::{
    answer::{Answer, answer},
    asked::Asked,
    caller::identify,
};
use crate::{
    community::Community,
    wire::pb::{self, review_service_server::ReviewService},
};

pub struct Reviews(pub Community);

#[tonic::async_trait]
impl ReviewService for Reviews {
    async fn review_game(&self, request: Request<pb::ReviewGameRequest>) -> Answer<pb::ReviewGameResponse> {
        let (Community { hall, players, .. }, Asked { language, .. }) = (&self.0, Asked::of(&request));
        let (caller, request) = identify(players, request).await?;
        answer(hall.review(&caller, &*hall.game(&request.game_id).await?, &request, language).await?)
    }
}
