//! The calls about a tournament that both `serve` and the command line make.

use super::{Client, Error};
use crate::wire::pb::{self, tournament_service_client::TournamentServiceClient};

impl Client {
    /// By its id, its code, or a link to it.
    pub(crate) async fn tournament(&self, reference: &str) -> Result<pb::Tournament, Error> {
        let request = pb::GetTournamentRequest { tournament: reference.to_owned() };
        let get = |link| async { TournamentServiceClient::new(link).get_tournament(request.clone()).await };
        Ok(self.call(get).await?.tournament.unwrap_or_default())
    }

    pub(crate) async fn enter_tournament(
        &self,
        reference: &str,
        deck: Option<pb::DeckChoice>,
    ) -> Result<pb::Tournament, Error> {
        let request = pb::EnterTournamentRequest { tournament: reference.to_owned(), deck };
        let enter = |link| async { TournamentServiceClient::new(link).enter_tournament(request.clone()).await };
        Ok(self.call(enter).await?.tournament.unwrap_or_default())
    }
}
