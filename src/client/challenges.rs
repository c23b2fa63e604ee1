//! Challenging players by name, and rematches.

use std::fmt;

use super::{Client, Error, Seat, games::fill_in, request_id};
use crate::{
    text::clean,
    wire::pb::{
        self, ChallengeStatus, challenge_service_client::ChallengeServiceClient,
        model_service_client::ModelServiceClient,
    },
};

impl pb::Opponent {
    /// `@NAME` for a player, or a built-in bot's name.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }
}

impl Client {
    /// Challenges players to a game of that name. It fills in the request as [`Client::create`] does.
    ///
    /// It fails at once if an opponent is `OFFLINE`, has `NO_PLACE`, or has `NOT_ACCEPTED` such terms.
    pub async fn challenge(&self, game: &str, mut request: pb::CreateChallengeRequest) -> Result<Challenging, Error> {
        request.kind = self.kind_number(game).await?;
        fill_in(&mut request.request_id);
        let create = |link| async { ChallengeServiceClient::new(link).create_challenge(request.clone()).await };
        let pb::CreateChallengeResponse { challenge, token } = self.call(create).await?;
        Ok(Challenging { client: self.clone(), id: challenge.unwrap_or_default().id, token })
    }

    /// Gives this client's bot a model, by which the server then takes its challenges.
    pub(crate) async fn upload_model(&self, request: pb::UploadModelRequest) -> Result<(), Error> {
        let request = pb::UploadModelRequest { request_id: request_id(), ..request };
        self.call(|link| async { ModelServiceClient::new(link).upload_model(request.clone()).await }).await.map(drop)
    }
}

impl Seat {
    /// Asks the others in this finished game for another on the same terms, or accepts if one of them has asked.
    /// With no `deck`, this seat keeps the one that it had.
    pub async fn rematch(&self, deck: Option<pb::DeckChoice>) -> Result<Challenging, Error> {
        let (client, game_id, token) = (self.client(), self.game_id().to_owned(), self.token().to_owned());
        let request = pb::RematchRequest { game_id, token, deck, request_id: request_id() };
        let asked = client.call(|link| async { ChallengeServiceClient::new(link).rematch(request.clone()).await });
        let id = asked.await?.challenge.unwrap_or_default().id;
        Ok(Challenging { client: client.clone(), id, token: request.token })
    }
}

/// A challenge that the caller has made. It stays open until it is answered, is withdrawn, or expires.
#[derive(Clone)]
#[must_use]
pub struct Challenging {
    client: Client,
    id: String,
    /// By which the server knows a guest.
    token: String,
}

impl Challenging {
    /// Waits until all have accepted, and gives the caller's seat. If no game comes of it, the reason is `DECLINED`.
    pub async fn seat(&self) -> Result<Seat, Error> {
        let challenge = self.answer().await?;
        self.seat_in(&challenge).ok_or_else(|| {
            Error::declined(match (challenge.status(), challenge.decline_reason.as_str()) {
                (ChallengeStatus::Declined, "") => "the challenge was declined".to_owned(),
                (ChallengeStatus::Declined, reason) => format!("the challenge was declined: {}", clean(reason)),
                (ChallengeStatus::Withdrawn, _) => "the challenge was withdrawn".to_owned(),
                _ => "the challenge expired with no answer".to_owned(),
            })
        })
    }

    /// Waits until the challenge is no longer open, and gives it.
    pub async fn answer(&self) -> Result<pb::Challenge, Error> {
        let request = pb::GetChallengeRequest { challenge_id: self.id.clone(), token: self.token.clone(), wait: true };
        loop {
            let get = |link| async { ChallengeServiceClient::new(link).get_challenge(request.clone()).await };
            let challenge = self.client.call(get).await?.challenge.unwrap_or_default();
            if challenge.status() != ChallengeStatus::Open {
                return Ok(challenge);
            }
        }
    }

    /// Takes the challenge back. If its game has started meanwhile, this gives the caller's seat, to play or resign.
    pub async fn withdraw(&self) -> Result<Option<Seat>, Error> {
        let request = pb::WithdrawChallengeRequest { challenge_id: self.id.clone(), token: self.token.clone() };
        let withdraw = |link| async { ChallengeServiceClient::new(link).withdraw_challenge(request.clone()).await };
        match self.client.call(withdraw).await {
            Ok(_) => Ok(None),
            Err(error) if error.reason() == "CHALLENGE_OVER" => Ok(self.seat_in(&self.answer().await?)),
            Err(error) => Err(error),
        }
    }

    pub(crate) fn seat_in(&self, challenge: &pb::Challenge) -> Option<Seat> {
        Some(self.client.seat(&challenge.game_id, challenge.access.iter().find_map(pb::SeatAccess::token)?))
    }
}

/// Without the token.
impl fmt::Debug for Challenging {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Challenging").field("id", &self.id).finish_non_exhaustive()
    }
}
