//! `SeatService`.

use tonic::Request;

use super::{
    answer::{Answer, answer},
    caller::identify,
};
use crate::{
    community::Community,
    wire::pb::{self, seat_service_server::SeatService},
};

pub struct Seats(pub Community);

#[tonic::async_trait]
impl SeatService for Seats {
    async fn check_games(&self, request: Request<pb::CheckGamesRequest>) -> Answer<pb::CheckGamesResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        answer(pb::CheckGamesResponse { games: self.0.hall.check_games(&caller, &request.games).await? })
    }

    async fn keep_games(&self, request: Request<pb::KeepGamesRequest>) -> Answer<pb::KeepGamesResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        answer(pb::KeepGamesResponse { kept: self.0.hall.keep_games(&caller, &request.games).await? })
    }

    async fn get_invite(&self, request: Request<pb::GetInviteRequest>) -> Answer<pb::GetInviteResponse> {
        answer(self.0.hall.invite(&request.get_ref().invite).await?)
    }
}
