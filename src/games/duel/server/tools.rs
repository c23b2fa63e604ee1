//! `DeckToolService`.

use tonic::Request;

use super::service::Decks;
use crate::{
    api::{Answer, answer, identify},
    wire::pb::{self, deck_tool_service_server::DeckToolService},
};

#[tonic::async_trait]
impl DeckToolService for Decks {
    async fn share_deck(&self, request: Request<pb::ShareDeckRequest>) -> Answer<pb::ShareDeckResponse> {
        let (caller, request) = identify(&self.players, request).await?;
        answer(pb::ShareDeckResponse { code: self.library.share_deck(&caller, &request).await? })
    }

    async fn get_deck_link(&self, request: Request<pb::GetDeckLinkRequest>) -> Answer<pb::GetDeckLinkResponse> {
        let (caller, request) = identify(&self.players, request).await?;
        answer(pb::GetDeckLinkResponse { code: self.library.link(&caller, &request.deck_id).await? })
    }

    async fn withdraw_deck_link(
        &self,
        request: Request<pb::WithdrawDeckLinkRequest>,
    ) -> Answer<pb::WithdrawDeckLinkResponse> {
        let (caller, request) = identify(&self.players, request).await?;
        self.library.withdraw_link(&caller, &request).await?;
        answer(pb::WithdrawDeckLinkResponse {})
    }

    async fn get_shared_deck(&self, request: Request<pb::GetSharedDeckRequest>) -> Answer<pb::GetSharedDeckResponse> {
        let (caller, request) = identify(&self.players, request).await?;
        answer(pb::GetSharedDeckResponse { deck: Some(self.library.shared_deck(&caller, &request.link).await?) })
    }

    async fn copy_shared_deck(
        &self,
        request: Request<pb::CopySharedDeckRequest>,
    ) -> Answer<pb::CopySharedDeckResponse> {
        let (caller, request) = identify(&self.players, request).await?;
        answer(pb::CopySharedDeckResponse { deck: Some(self.library.copy_shared_deck(&caller, &request).await?) })
    }

    async fn get_deck_record(&self, request: Request<pb::GetDeckRecordRequest>) -> Answer<pb::GetDeckRecordResponse> {
        let (caller, request) = identify(&self.players, request).await?;
        answer(self.library.record(&caller, &request.deck_id).await?)
    }

    async fn get_energy_curve(
        &self,
        request: Request<pb::GetEnergyCurveRequest>,
    ) -> Answer<pb::GetEnergyCurveResponse> {
        let (caller, request) = identify(&self.players, request).await?;
        answer(self.library.curve(&caller, request.deck).await?)
    }

    async fn deal_sample_hands(
        &self,
        request: Request<pb::DealSampleHandsRequest>,
    ) -> Answer<pb::DealSampleHandsResponse> {
        let (caller, request) = identify(&self.players, request).await?;
        answer(self.library.sample_hands(&caller, request).await?)
    }

    async fn test_deck(&self, request: Request<pb::TestDeckRequest>) -> Answer<pb::TestDeckResponse> {
        let (caller, request) = identify(&self.players, request).await?;
        answer(self.library.test_deck(&caller, request).await?)
    }
}
