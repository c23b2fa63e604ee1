use std::time::Duration;

use tonic::{Status, Streaming, transport::Channel};

use super::{
    Server,
    pb::{
        self, GameKind, game_service_client::GameServiceClient, seat_access::Access, seat_spec::Occupant,
        submit_action_request::Choice,
    },
    with_key,
};

pub const KINDS: [GameKind; 3] = [GameKind::Duel, GameKind::Algolike, GameKind::Birdhead];

/// A request for a game. Each seat is `me`, `invite` or a bot's name.
pub fn game(kind: GameKind, seats: &[&str]) -> pb::CreateGameRequest {
    let occupant = |name: &str| match name {
        "me" => None,
        "invite" => Some(Occupant::Invite(true)),
        bot => Some(Occupant::Bot(bot.to_owned())),
    };
    let seats = seats.iter().map(|name| pb::SeatSpec { occupant: occupant(name), deck: None }).collect();
    pb::CreateGameRequest { kind: kind.into(), seats, ..Default::default() }
}

pub fn clock(per_decision_ms: u64, reserve_ms: u64) -> Option<pb::Clock> {
    let duration = |ms| Duration::from_millis(ms).try_into().ok();
    Some(pb::Clock { per_decision: duration(per_decision_ms), reserve: duration(reserve_ms) })
}

/// A seat's token, or an invite, with a connection. An empty token is a spectator.
#[derive(Clone)]
pub struct Seat {
    pub games: GameServiceClient<Channel>,
    pub game_id: String,
    pub token: String,
}

impl Server {
    /// Gives every seat, in seat order.
    pub async fn create(&self, request: pb::CreateGameRequest) -> Vec<Seat> {
        self.create_as("", request).await
    }

    /// Returns once the player is seeking.
    pub async fn seek(&self, key: &str, request: pb::SeekRequest) -> Streaming<pb::SeekResponse> {
        let mut seek = self.games().seek(with_key(key, request)).await.unwrap().into_inner();
        assert_eq!(seek.message().await.unwrap(), Some(pb::SeekResponse::default()));
        seek
    }

    pub async fn seated(&self, mut seek: Streaming<pb::SeekResponse>) -> Seat {
        loop {
            let pb::SeekResponse { game_id, token, .. } = seek.message().await.unwrap().unwrap();
            if !game_id.is_empty() {
                assert_eq!(seek.message().await.unwrap(), None);
                return Seat { games: self.games(), game_id, token };
            }
        }
    }

    pub async fn create_as(&self, key: &str, request: pb::CreateGameRequest) -> Vec<Seat> {
        let mut games = self.games();
        let created = games.create_game(with_key(key, request)).await.unwrap().into_inner();
        let seat = |access: pb::SeatAccess| Seat {
            games: games.clone(),
            game_id: created.game_id.clone(),
            token: access.access.map(|(Access::Token(secret) | Access::Invite(secret))| secret).unwrap_or_default(),
        };
        created.seats.iter().cloned().map(seat).collect()
    }
}

/// The request of a call that takes a game's id and a token, from a seat.
macro_rules! seat_call {
    ($name:ident, $call:ident, $request:ident) => {
        pub async fn $name(&self) -> Result<pb::View, Status> {
            let request = pb::$request { game_id: self.game_id.clone(), token: self.token.clone() };
            Ok(self.games.clone().$call(request).await?.into_inner().view.unwrap())
        }
    };
}

impl Seat {
    seat_call!(resign, resign, ResignRequest);
    seat_call!(cancel, cancel_game, CancelGameRequest);
    seat_call!(suspend, suspend_game, SuspendGameRequest);
    seat_call!(resume, resume_game, ResumeGameRequest);

    pub fn with_token(&self, token: &str) -> Self {
        Self { token: token.to_owned(), ..self.clone() }
    }

    /// The same seat over a new connection.
    pub fn on(&self, server: &Server) -> Self {
        Self { games: server.games(), ..self.clone() }
    }

    /// Uses the invite that this holds.
    pub async fn join(&self, key: &str) -> Result<Self, Status> {
        let request = pb::JoinGameRequest { invite: self.token.clone(), ..Default::default() };
        Ok(self.with_token(&self.games.clone().join_game(with_key(key, request)).await?.into_inner().token))
    }

    pub async fn try_view(&self, wait: bool) -> Result<pb::View, Status> {
        let request = pb::GetViewRequest { game_id: self.game_id.clone(), token: self.token.clone(), wait };
        Ok(self.games.clone().get_view(request).await?.into_inner().view.unwrap())
    }

    pub async fn view(&self) -> pb::View {
        self.try_view(false).await.unwrap()
    }

    /// The view once this seat must decide or the game is over.
    pub async fn wait(&self) -> pb::View {
        self.try_view(true).await.unwrap()
    }

    pub async fn answer(&self, decision_id: u32, choice: Choice, wait: bool) -> Result<pb::View, Status> {
        let (game_id, token) = (self.game_id.clone(), self.token.clone());
        let request = pb::SubmitActionRequest { game_id, token, decision_id, choice: Some(choice), wait };
        Ok(self.games.clone().submit_action(request).await?.into_inner().view.unwrap())
    }

    pub async fn submit(&self, decision_id: u32, index: u32) -> Result<pb::View, Status> {
        self.answer(decision_id, Choice::Index(index), false).await
    }

    /// Plays until the game is over.
    pub async fn finish(&self) -> pb::View {
        let mut view = self.wait().await;
        while view.result.is_none() {
            view = match &view.decision {
                Some(decision) => self.answer(decision.id, Choice::Index(any_index(&view)), true).await.unwrap(),
                None => self.wait().await,
            };
        }
        view
    }

    pub async fn watch(&self, after_version: Option<u32>) -> Result<Streaming<pb::WatchGameResponse>, Status> {
        let request = pb::WatchGameRequest {
            game_id: self.game_id.clone(),
            token: self.token.clone(),
            after_version,
            ..Default::default()
        };
        Ok(self.games.clone().watch_game(request).await?.into_inner())
    }

    pub async fn replay(&self, seat: Option<u32>) -> Result<pb::GetReplayResponse, Status> {
        let (game_id, token) = (self.game_id.clone(), self.token.clone());
        let mut request = pb::GetReplayRequest { game_id, token, seat, page_size: 40, page_token: String::new() };
        let mut whole = pb::GetReplayResponse::default();
        loop {
            let page = self.games.clone().get_replay(request.clone()).await?.into_inner();
            whole.steps.extend(page.steps);
            whole.record = whole.record.or(page.record);
            if page.next_page_token.is_empty() {
                return Ok(whole);
            }
            request.page_token = page.next_page_token;
        }
    }

    /// Every message of a watch, to the game's end, without the heartbeats.
    pub async fn watch_to_end(&self, after_version: Option<u32>) -> Vec<pb::WatchGameResponse> {
        let (mut stream, mut messages) = (self.watch(after_version).await.unwrap(), Vec::new());
        while let Some(message) = stream.message().await.unwrap() {
            messages.extend(message.view.is_some().then_some(message));
        }
        messages
    }
}

/// A choice that looks random, but is the same for the same decision.
pub fn any_index(view: &pb::View) -> u32 {
    let decision = view.decision.as_ref().unwrap();
    ((decision.id * 4 + view.seat()).wrapping_mul(2_654_435_761) >> 12) % decision.legal_actions.len() as u32
}

/// Plays all these seats of a game to its end.
pub async fn finish(seats: &[Seat]) -> pb::View {
    futures_util::future::join_all(seats.iter().map(Seat::finish)).await.remove(0)
}
