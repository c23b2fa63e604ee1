//! The ways to a seat: a new game, an invite, and the lobby.

use std::fmt;

use tonic::Streaming;

use super::{Client, Error, RETRY_PAUSE, Seat, error::is_transient, request_id};
use crate::{
    text::{clean, quoted},
    wire::pb::{
        self, game_service_client::GameServiceClient, player_service_client::PlayerServiceClient, seat_access::Access,
        seat_spec::Occupant,
    },
};

impl pb::SeatSpec {
    /// A seat that the game's creator plays.
    pub fn caller() -> Self {
        Self::default()
    }

    /// A seat for one of the server's bots, such as `random` or `search:sims=200`. `@NAME` challenges that player.
    pub fn bot(name: &str) -> Self {
        Self { occupant: Some(Occupant::Bot(name.to_owned())), ..Self::default() }
    }

    /// A seat for whoever is given its invite.
    pub fn invite() -> Self {
        Self { occupant: Some(Occupant::Invite(true)), ..Self::default() }
    }
}

/// A game that [`Client::create`] has made.
#[non_exhaustive]
pub struct Created {
    /// The game's id.
    pub game_id: String,
    /// The caller's seats, in seat order.
    pub seats: Vec<Seat>,
    /// The invites to pass on, in seat order. [`Client::join`] trades one for its seat.
    pub invites: Vec<String>,
    /// In a game of built-in bots alone: the token with which `CancelGame` stops it.
    pub cancel_token: String,
}

/// Without tokens and invites.
impl fmt::Debug for Created {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Created").field("game_id", &self.game_id).finish_non_exhaustive()
    }
}

impl Client {
    /// Registers a player. Keep the answer's `key`, and pass it to [`Client::with_key`].
    pub async fn register(&self, mut request: pb::RegisterRequest) -> Result<pb::RegisterResponse, Error> {
        fill_in(&mut request.request_id);
        self.call(|link| async { PlayerServiceClient::new(link).register(request.clone()).await }).await
    }

    /// The games that the server hosts, with their seat counts, options and bots.
    pub async fn game_kinds(&self) -> Result<Vec<pb::GameKindInfo>, Error> {
        let list = |link| async { GameServiceClient::new(link).list_game_kinds(pb::ListGameKindsRequest {}).await };
        let kinds = self.call(list).await?.kinds;
        self.connection.kind_numbers.lock().extend(kinds.iter().map(|info| (info.name.clone(), info.kind)));
        Ok(kinds)
    }

    /// The hosted game of that name, in any letter case.
    pub async fn game_kind(&self, name: &str) -> Result<pb::GameKindInfo, Error> {
        let kinds = self.game_kinds().await?;
        kinds.iter().find(|info| info.name.eq_ignore_ascii_case(name)).cloned().ok_or_else(|| {
            let names: Vec<String> = kinds.iter().map(|info| clean(&info.name)).collect();
            Error::bad_request(format!("there is no game {}; choose from {}", quoted(name), names.join(", ")))
        })
    }

    pub(super) async fn kind_number(&self, name: &str) -> Result<i32, Error> {
        let known = self.connection.kind_numbers.lock().get(name).copied();
        match known {
            Some(kind) => Ok(kind),
            None => Ok(self.game_kind(name).await?.kind),
        }
    }

    /// Creates one game of that name. It fills in the request's `kind`, and its `request_id` if that is empty.
    pub async fn create(&self, game: &str, mut request: pb::CreateGameRequest) -> Result<Created, Error> {
        request.kind = self.kind_number(game).await?;
        fill_in(&mut request.request_id);
        let pb::CreateGameResponse { game_id, seats: access, cancel_token } =
            self.call(|link| async { GameServiceClient::new(link).create_game(request.clone()).await }).await?;
        let (mut seats, mut invites) = (Vec::new(), Vec::new());
        for access in access.into_iter().filter_map(|seat| seat.access) {
            match access {
                Access::Token(token) => seats.push(self.seat(&game_id, &token)),
                Access::Invite(invite) => invites.push(invite),
            }
        }
        Ok(Created { game_id, seats, invites, cancel_token })
    }

    /// Takes the seat that an invite stands for, with a deck if the game uses one.
    pub async fn join(&self, invite: &str, deck: Option<pb::DeckChoice>) -> Result<Seat, Error> {
        let request = pb::JoinGameRequest { invite: invite.trim().to_owned(), deck, request_id: request_id() };
        let joined = self.call(|link| async { GameServiceClient::new(link).join_game(request.clone()).await }).await?;
        Ok(self.seat(&joined.game_id, &joined.token))
    }

    /// Enters the lobby for a game of that name, which needs a key. It fills in the request as [`Client::create`] does.
    pub async fn seek(&self, game: &str, mut request: pb::SeekRequest) -> Result<Seeking, Error> {
        request.kind = self.kind_number(game).await?;
        fill_in(&mut request.request_id);
        Ok(Seeking { answers: self.enter_lobby(&request).await?, client: self.clone(), request })
    }

    async fn enter_lobby(&self, request: &pb::SeekRequest) -> Result<Streaming<pb::SeekResponse>, Error> {
        self.call(|link| async { GameServiceClient::new(link).seek(request.clone()).await }).await
    }
}

pub(super) fn fill_in(id: &mut String) {
    if id.is_empty() {
        *id = request_id();
    }
}

/// A place in the lobby. Dropping it stops the search.
#[must_use]
pub struct Seeking {
    client: Client,
    request: pb::SeekRequest,
    answers: Streaming<pb::SeekResponse>,
}

impl Seeking {
    /// Waits for opponents, and enters the lobby again after a break.
    pub async fn seat(mut self) -> Result<Seat, Error> {
        loop {
            match self.answers.message().await {
                Ok(Some(heartbeat)) if heartbeat.game_id.is_empty() => {}
                Ok(Some(seated)) => return Ok(self.client.seat(&seated.game_id, &seated.token)),
                Err(status) if !is_transient(&status) => return Err(self.client.error(&status)),
                Ok(None) | Err(_) => {
                    tokio::time::sleep(RETRY_PAUSE).await;
                    self.answers = self.client.enter_lobby(&self.request).await?;
                }
            }
        }
    }
}
