//! `DeckService`.

use std::sync::Arc;

use tonic::Request;

use super::{
    Answer, answer,
    caller::{anonymous, identify},
    pages::Pictures,
};
use crate::{
    cards::{self, DeckFormat},
    hall::{Hall, Page, Reason},
    wire::pb::{self, deck_service_server::DeckService},
};

pub struct Decks {
    pub hall: Arc<Hall>,
    pub pictures: Arc<Pictures>,
}

#[tonic::async_trait]
impl DeckService for Decks {
    async fn create_deck(&self, request: Request<pb::CreateDeckRequest>) -> Answer<pb::CreateDeckResponse> {
        let (caller, request) = identify(&self.hall, request).await?;
        answer(pb::CreateDeckResponse { deck: Some(self.hall.create_deck(&caller, request).await?) })
    }

    async fn get_deck(&self, request: Request<pb::GetDeckRequest>) -> Answer<pb::GetDeckResponse> {
        let (caller, request) = identify(&self.hall, request).await?;
        answer(pb::GetDeckResponse { deck: Some(self.hall.deck(&caller, &request.id).await?) })
    }

    async fn list_decks(&self, request: Request<pb::ListDecksRequest>) -> Answer<pb::ListDecksResponse> {
        let (caller, request) = identify(&self.hall, request).await?;
        answer(self.hall.list_decks(&caller, Page::new(request.page_size, Page::USUAL, &request.page_token)).await?)
    }

    async fn update_deck(&self, request: Request<pb::UpdateDeckRequest>) -> Answer<pb::UpdateDeckResponse> {
        let (caller, request) = identify(&self.hall, request).await?;
        answer(pb::UpdateDeckResponse { deck: Some(self.hall.update_deck(&caller, request).await?) })
    }

    async fn delete_deck(&self, request: Request<pb::DeleteDeckRequest>) -> Answer<pb::DeleteDeckResponse> {
        let (caller, request) = identify(&self.hall, request).await?;
        self.hall.delete_deck(&caller, &request.id).await?;
        answer(pb::DeleteDeckResponse {})
    }

    async fn parse_deck(&self, request: Request<pb::ParseDeckRequest>) -> Answer<pb::ParseDeckResponse> {
        answer(self.hall.parse_deck(&anonymous(&request), request.into_inner().file).await?)
    }

    async fn check_deck(&self, request: Request<pb::CheckDeckRequest>) -> Answer<pb::CheckDeckResponse> {
        let problems = self.hall.check_deck(&anonymous(&request), request.into_inner().list).await?;
        answer(pb::CheckDeckResponse { problems })
    }

    async fn list_cards(&self, request: Request<pb::ListCardsRequest>) -> Answer<pb::ListCardsResponse> {
        let request = request.into_inner();
        let page = Page::new(request.page_size, Page::LARGEST, &request.page_token);
        let numbered = (1_usize..).zip(self.hall.cards.cards());
        let rest = numbered.skip(page.start()?.unwrap_or(0)).map(|(number, card)| (number, pb::Card::from(&**card)));
        let (cards, next_page_token) = page.fill(rest, |number| number.to_string());
        let pictured = cards.iter().filter(|card| self.pictures.has(&card.pictures_path));
        answer(pb::ListCardsResponse {
            pictured_ids: pictured.map(|card| card.id.clone()).collect(),
            cards,
            next_page_token,
        })
    }

    async fn export_deck(&self, request: Request<pb::ExportDeckRequest>) -> Answer<pb::ExportDeckResponse> {
        let (caller, request) = identify(&self.hall, request).await?;
        let format = match pb::DeckFormat::try_from(request.format) {
            Ok(pb::DeckFormat::Unspecified | pb::DeckFormat::Json) => DeckFormat::Json,
            Ok(pb::DeckFormat::Text) => DeckFormat::Text,
            Err(_) => Err(Reason::BadRequest.because("format must be DECK_FORMAT_JSON or DECK_FORMAT_TEXT"))?,
        };
        let choice = request.deck.and_then(|choice| choice.deck);
        let choice = choice.ok_or_else(|| Reason::BadRequest.because("`deck` is missing; give an id or a list"))?;
        let list = self.hall.chosen_list(&caller, &choice).await?;
        answer(pb::ExportDeckResponse { file: cards::export_deck(&list, format).into_bytes() })
    }
}
