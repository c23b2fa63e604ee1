use std::collections::HashMap;

use tokio::task::JoinSet;
use tonic::{Status, transport::Channel};

use super::{
    Party, any_index, clock, eventually,
    pb::{self, GameKind, open_inbox_response::Item, tournament_service_client::TournamentServiceClient},
    with_key,
};

/// A round robin with a minute for each decision.
pub fn terms(kind: GameKind, games: u32) -> pb::TournamentTerms {
    pb::TournamentTerms { kind: kind.into(), games, clock: clock(60_000, 0), ..Default::default() }
}

/// A call that names a tournament, and answers with it.
macro_rules! tournament_call {
    ($name:ident, $call:ident, $request:ident $(, $field:ident: $kind:ty)?) => {
        pub async fn $name(&self, tournament: &str $(, $field: $kind)?) -> Result<pb::Tournament, Status> {
            let request = with_key(&self.key, pb::$request { tournament: tournament.into() $(, $field: $field.into())? });
            Ok(self.tournaments().$call(request).await?.into_inner().tournament.unwrap())
        }
    };
}

impl Party {
    tournament_call!(tournament, get_tournament, GetTournamentRequest);
    tournament_call!(enter, enter_tournament, EnterTournamentRequest, deck: Option<pb::DeckChoice>);
    tournament_call!(take_out, withdraw_entrant, WithdrawEntrantRequest, name: &str);
    tournament_call!(start, start_tournament, StartTournamentRequest);
    tournament_call!(cancel, cancel_tournament, CancelTournamentRequest);

    pub fn tournaments(&self) -> TournamentServiceClient<Channel> {
        TournamentServiceClient::new(self.channel.clone())
    }

    pub async fn organise(&self, terms: pb::TournamentTerms, players: &[&str]) -> Result<pb::Tournament, Status> {
        let players = players.iter().map(ToString::to_string).collect();
        let request = pb::CreateTournamentRequest { terms: Some(terms), players, ..Default::default() };
        Ok(self.tournaments().create_tournament(with_key(&self.key, request)).await?.into_inner().tournament.unwrap())
    }

    pub async fn finished(&self, id: &str) -> pb::Tournament {
        let is_finished = |tournament: &pb::Tournament| tournament.status() == pb::TournamentStatus::Finished;
        eventually("the tournament finished", async || self.tournament(id).await.ok().filter(is_finished)).await
    }

    pub async fn tournament_games(&self, id: &str, entrants: &[u32]) -> Vec<pb::TournamentGame> {
        let (tournament, entrants, mut games) = (id.to_owned(), entrants.to_vec(), Vec::new());
        let mut request =
            pb::ListTournamentGamesRequest { tournament, entrants, page_size: 10, page_token: String::new() };
        loop {
            let page = self.tournaments().list_tournament_games(request.clone()).await.unwrap().into_inner();
            games.extend(page.games);
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                return games;
            }
        }
    }

    /// A whole bot, until its inbox breaks or the answer is dropped. It is online when this returns.
    pub async fn go_online(&self, request: pb::OpenInboxRequest) -> JoinSet<()> {
        let request = pb::OpenInboxRequest { with_turns: true, ..request };
        let (own, mut inbox) = (self.clone(), self.inbox(request).await);
        JoinSet::from_iter([async move {
            let (mut opening, mut seats) = (std::mem::take(&mut inbox.opening).into_iter(), HashMap::new());
            while let Ok(item) = if let Some(item) = opening.next() { Ok(item) } else { inbox.next().await } {
                match item {
                    Item::Challenge(asked) if asked.to_answer => _ = own.accept(&asked, None).await,
                    Item::Game(game) => seats.extend(
                        game.access
                            .iter()
                            .map(|access| ((game.game_id.clone(), access.seat), own.seat(&game.game_id, access))),
                    ),
                    Item::Turn(view) => {
                        let seat = seats[&(view.game_id.clone(), view.seat())].clone();
                        tokio::spawn(
                            async move { seat.submit(view.decision.as_ref().unwrap().id, any_index(&view)).await },
                        );
                    }
                    _ => {}
                }
            }
        }])
    }
}
