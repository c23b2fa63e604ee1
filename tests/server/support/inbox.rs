use tonic::{Status, Streaming, transport::Channel};

use super::{
    PATIENCE, Seat, Server,
    pb::{
        self, GameKind, challenge_service_client::ChallengeServiceClient, open_inbox_response::Item,
        profile_service_client::ProfileServiceClient, seat_access::Access,
    },
    with_key,
};

/// The inbox of a bot that takes any challenge.
pub fn bot(places: u32) -> pb::OpenInboxRequest {
    pb::OpenInboxRequest { offer: Some(pb::Offer::default()), places, ..Default::default() }
}

pub fn person() -> pb::OpenInboxRequest {
    bot(0)
}

/// Each opponent is `@NAME` or a built-in bot.
pub fn challenge(kind: GameKind, opponents: &[&str]) -> pb::CreateChallengeRequest {
    let opponents = opponents.iter().map(|&name| pb::Opponent { name: name.to_owned(), deck: None }).collect();
    pb::CreateChallengeRequest { kind: kind.into(), opponents, ..Default::default() }
}

pub fn token_of(access: &pb::SeatAccess) -> String {
    let Some(Access::Token(token)) = &access.access else { panic!("{access:?} is no token") };
    token.clone()
}

/// A player, or a guest with or without a token.
#[derive(Clone)]
pub struct Party {
    pub channel: Channel,
    pub player_id: String,
    pub key: String,
    pub token: String,
}

impl Server {
    pub fn guest(&self) -> Party {
        Party { channel: self.channel(), player_id: String::new(), key: String::new(), token: String::new() }
    }

    pub async fn party(&self, name: &str) -> Party {
        let pb::RegisterResponse { player_id, key } = self.register(name).await;
        Party { player_id, key, ..self.guest() }
    }

    pub fn profiles(&self) -> ProfileServiceClient<Channel> {
        ProfileServiceClient::new(self.channel())
    }
}

/// A call about one challenge.
macro_rules! challenge_call {
    ($name:ident, $call:ident, $request:ident $(, $field:ident: $kind:ty)?) => {
        pub async fn $name(&self, challenge: &pb::Challenge $(, $field: $kind)?) -> Result<pb::Challenge, Status> {
            let (challenge_id, token) = (challenge.id.clone(), self.token.clone());
            let request = with_key(&self.key, pb::$request { challenge_id, token $(, $field: $field.into())? });
            Ok(self.calls().$call(request).await?.into_inner().challenge.unwrap())
        }
    };
}

impl Party {
    challenge_call!(get, get_challenge, GetChallengeRequest, wait: bool);
    challenge_call!(accept, accept_challenge, AcceptChallengeRequest, deck: Option<pb::DeckChoice>);
    challenge_call!(decline, decline_challenge, DeclineChallengeRequest, reason: &str);
    challenge_call!(withdraw, withdraw_challenge, WithdrawChallengeRequest);

    pub fn calls(&self) -> ChallengeServiceClient<Channel> {
        ChallengeServiceClient::new(self.channel.clone())
    }

    pub fn on(&self, server: &Server) -> Self {
        Self { channel: server.channel(), ..self.clone() }
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self { token: token.to_owned(), ..self.clone() }
    }

    pub async fn challenge(&self, request: pb::CreateChallengeRequest) -> Result<pb::Challenge, Status> {
        Ok(self.calls().create_challenge(with_key(&self.key, request)).await?.into_inner().challenge.unwrap())
    }

    pub async fn rematch(&self, seat: &Seat, deck: Option<pb::DeckChoice>) -> Result<pb::Challenge, Status> {
        let (game_id, token) = (seat.game_id.clone(), seat.token.clone());
        let request = with_key(&self.key, pb::RematchRequest { game_id, token, deck, ..Default::default() });
        Ok(self.calls().rematch(request).await?.into_inner().challenge.unwrap())
    }

    pub async fn rename(&self, name: &str, request_id: &str) -> Result<String, Status> {
        let request = with_key(&self.key, pb::RenameRequest { name: name.into(), request_id: request_id.into() });
        let mut accounts = pb::account_service_client::AccountServiceClient::new(self.channel.clone());
        Ok(accounts.rename(request).await?.into_inner().name)
    }

    pub async fn block(&self, name: &str, blocked: bool) -> Result<(), Status> {
        self.calls().set_block(with_key(&self.key, pb::SetBlockRequest { name: name.into(), blocked })).await.map(drop)
    }

    pub fn seat(&self, game_id: &str, access: &pb::SeatAccess) -> Seat {
        let games = pb::game_service_client::GameServiceClient::new(self.channel.clone());
        Seat { games, game_id: game_id.to_owned(), token: token_of(access) }
    }

    /// Its first seat in the game of a challenge, once that has started.
    pub async fn seat_in(&self, challenge: &pb::Challenge) -> Seat {
        let started = self.get(challenge, true).await.unwrap();
        self.seat(&started.game_id, &started.access[0])
    }

    /// Returns once it is online.
    pub async fn try_inbox(&self, request: pb::OpenInboxRequest) -> Result<Inbox, Status> {
        let request = with_key(&self.key, pb::OpenInboxRequest { token: self.token.clone(), ..request });
        let mut inbox = Inbox { stream: self.calls().open_inbox(request).await?.into_inner(), opening: Vec::new() };
        loop {
            match inbox.next().await? {
                Item::Ready(_) => return Ok(inbox),
                item => inbox.opening.push(item),
            }
        }
    }

    pub async fn inbox(&self, request: pb::OpenInboxRequest) -> Inbox {
        self.try_inbox(request).await.unwrap()
    }
}

#[derive(Debug)]
pub struct Inbox {
    stream: Streaming<pb::OpenInboxResponse>,
    /// What came before `ready`.
    pub opening: Vec<Item>,
}

impl Inbox {
    /// The next message that is not a heartbeat.
    pub async fn next(&mut self) -> Result<Item, Status> {
        loop {
            let message = self.stream.message().await?.ok_or_else(|| Status::unavailable("the stream ended"))?;
            if let Some(item) = message.item {
                return Ok(item);
            }
        }
    }

    /// Skips items until `wanted` takes one.
    pub async fn until<T>(&mut self, wanted: impl Fn(Item) -> Option<T>) -> T {
        let reading = async {
            loop {
                if let Some(found) = wanted(self.next().await.unwrap()) {
                    return found;
                }
            }
        };
        tokio::time::timeout(PATIENCE, reading).await.expect("the inbox sends it")
    }

    pub async fn challenge(&mut self, status: pb::ChallengeStatus) -> pb::Challenge {
        self.until(|item| {
            if let Item::Challenge(sent) = item { Some(sent).filter(|sent| sent.status() == status) } else { None }
        })
        .await
    }

    pub async fn game(&mut self) -> pb::GameSummary {
        self.until(|item| if let Item::Game(game) = item { Some(game) } else { None }).await
    }

    pub async fn end(&mut self) -> Result<(), Status> {
        loop {
            self.next().await?;
        }
    }

    /// The ids of the games with which it opened.
    pub fn games(&self) -> Vec<&str> {
        self.opening
            .iter()
            .filter_map(|item| if let Item::Game(game) = item { Some(&*game.game_id) } else { None })
            .collect()
    }
}
