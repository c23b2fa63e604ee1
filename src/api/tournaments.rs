//! `TournamentService`.

use tonic::Request;

use super::{
    answer::{Answer, answer},
    caller::identify,
};
use crate::{
    community::Community,
    wire::pb::{self, tournament_service_server::TournamentService},
};

pub struct Tournaments(pub Community);

#[tonic::async_trait]
impl TournamentService for Tournaments {
    async fn create_tournament(
        &self,
        request: Request<pb::CreateTournamentRequest>,
    ) -> Answer<pb::CreateTournamentResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        answer(pb::CreateTournamentResponse { tournament: Some(self.0.tournaments.create(&caller, &request).await?) })
    }

    async fn get_tournament(&self, request: Request<pb::GetTournamentRequest>) -> Answer<pb::GetTournamentResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        answer(pb::GetTournamentResponse {
            tournament: Some(self.0.tournaments.get(&caller, &request.tournament).await?),
        })
    }

    async fn list_tournaments(
        &self,
        request: Request<pb::ListTournamentsRequest>,
    ) -> Answer<pb::ListTournamentsResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        answer(self.0.tournaments.list(&caller, &request).await?)
    }

    async fn list_tournament_games(
        &self,
        request: Request<pb::ListTournamentGamesRequest>,
    ) -> Answer<pb::ListTournamentGamesResponse> {
        answer(self.0.tournaments.games(request.get_ref()).await?)
    }

    async fn enter_tournament(
        &self,
        request: Request<pb::EnterTournamentRequest>,
    ) -> Answer<pb::EnterTournamentResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        answer(pb::EnterTournamentResponse { tournament: Some(self.0.tournaments.enter(&caller, &request).await?) })
    }

    async fn withdraw_entrant(
        &self,
        request: Request<pb::WithdrawEntrantRequest>,
    ) -> Answer<pb::WithdrawEntrantResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        answer(pb::WithdrawEntrantResponse { tournament: Some(self.0.tournaments.withdraw(&caller, &request).await?) })
    }

    async fn start_tournament(
        &self,
        request: Request<pb::StartTournamentRequest>,
    ) -> Answer<pb::StartTournamentResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        answer(pb::StartTournamentResponse {
            tournament: Some(self.0.tournaments.start(&caller, &request.tournament).await?),
        })
    }

    async fn cancel_tournament(
        &self,
        request: Request<pb::CancelTournamentRequest>,
    ) -> Answer<pb::CancelTournamentResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        answer(pb::CancelTournamentResponse {
            tournament: Some(self.0.tournaments.cancel(&caller, &request.tournament).await?),
        })
    }
}
