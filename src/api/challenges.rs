//! `ChallengeService`.

use tonic::Request;

use super::{
    answer::{Answer, Stream, answer},
    asked::Asked,
    caller::{identify, key, usage},
    inbox,
};
use crate::{
    community::{Community, invitation_of},
    wire::pb::{self, challenge_service_server::ChallengeService},
};

pub struct Challenges(pub Community);

#[tonic::async_trait]
impl ChallengeService for Challenges {
    type OpenInboxStream = Stream<pb::OpenInboxResponse>;

    async fn open_inbox(&self, request: Request<pb::OpenInboxRequest>) -> Answer<Self::OpenInboxStream> {
        let (asked, usage, key) = (Asked::of(&request), usage(&request).cloned(), key(&request)?.map(str::to_owned));
        let (caller, request) = identify(&self.0.players, request).await?;
        let opened = self.0.inboxes.open(&caller, key.as_deref(), &request).await?;
        let turns = request.with_turns.then(|| inbox::Turns { hall: self.0.hall.clone(), usage, asked });
        answer(inbox::serve(opened, turns))
    }

    async fn create_challenge(
        &self,
        request: Request<pb::CreateChallengeRequest>,
    ) -> Answer<pb::CreateChallengeResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        answer(self.0.challenges.create(&caller, &request).await?)
    }

    async fn rematch(&self, request: Request<pb::RematchRequest>) -> Answer<pb::RematchResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        answer(pb::RematchResponse { challenge: Some(self.0.challenges.rematch(&caller, &request).await?) })
    }

    async fn get_challenge(&self, request: Request<pb::GetChallengeRequest>) -> Answer<pb::GetChallengeResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        let challenge = match invitation_of(&request.challenge_id) {
            Some(tournament) => self.0.tournaments.get_invitation(&caller, tournament).await,
            None => self.0.challenges.get(&caller, &request).await,
        };
        answer(pb::GetChallengeResponse { challenge: Some(challenge?) })
    }

    async fn accept_challenge(
        &self,
        request: Request<pb::AcceptChallengeRequest>,
    ) -> Answer<pb::AcceptChallengeResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        let challenge = match invitation_of(&request.challenge_id) {
            Some(tournament) => self.0.tournaments.accept_invitation(&caller, tournament, request.deck.as_ref()).await,
            None => self.0.challenges.accept(&caller, &request).await,
        };
        answer(pb::AcceptChallengeResponse { challenge: Some(challenge?) })
    }

    async fn decline_challenge(
        &self,
        request: Request<pb::DeclineChallengeRequest>,
    ) -> Answer<pb::DeclineChallengeResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        let challenge = match invitation_of(&request.challenge_id) {
            Some(tournament) => self.0.tournaments.decline_invitation(&caller, tournament).await,
            None => self.0.challenges.decline(&caller, &request).await,
        };
        answer(pb::DeclineChallengeResponse { challenge: Some(challenge?) })
    }

    async fn withdraw_challenge(
        &self,
        request: Request<pb::WithdrawChallengeRequest>,
    ) -> Answer<pb::WithdrawChallengeResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        answer(pb::WithdrawChallengeResponse { challenge: Some(self.0.challenges.withdraw(&caller, &request).await?) })
    }

    async fn set_block(&self, request: Request<pb::SetBlockRequest>) -> Answer<pb::SetBlockResponse> {
        let (caller, request) = identify(&self.0.players, request).await?;
        self.0.challenges.set_block(&caller, &request).await?;
        answer(pb::SetBlockResponse {})
    }

    async fn list_blocks(&self, request: Request<pb::ListBlocksRequest>) -> Answer<pb::ListBlocksResponse> {
        let (caller, _) = identify(&self.0.players, request).await?;
        answer(pb::ListBlocksResponse { players: self.0.challenges.blocked(&caller).await? })
    }
}
