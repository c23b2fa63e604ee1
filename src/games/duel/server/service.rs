//! `DeckService`.

use std::sync::Arc;

use tonic::Request;

use super::{library::Library, pictures::Pictures};
use crate::{
    api::{Answer, anonymous, answer, identify},
    community::Players,
    engine::words::Language,
    games::duel::cards::DeckFormat,
    hall::Page,
    wire::{
        Reason,
        pb::{self, deck_service_server::DeckService},
    },
};

pub struct Decks {
    pub library: Library,
    pub players: Arc<Players>,
    pub pictures: Arc<Pictures>,
}

#[tonic::async_trait]
impl DeckService for Decks {
    async fn create_deck(&self, request: Request<pb::CreateDeckRequest>) -> Answer<pb::CreateDeckResponse> {
        let (caller, request) = identify(&self.players, request).await?;
        answer(pb::CreateDeckResponse { deck: Some(self.library.create_deck(&caller, request).await?) })
    }

    async fn get_deck(&self, request: Request<pb::GetDeckRequest>) -> Answer<pb::GetDeckResponse> {
        let (caller, request) = identify(&self.players, request).await?;
        answer(pb::GetDeckResponse { deck: Some(self.library.deck(&caller, &request.id).await?) })
    }

    async fn list_decks(&self, request: Request<pb::ListDecksRequest>) -> Answer<pb::ListDecksResponse> {
        let (caller, request) = identify(&self.players, request).await?;
        answer(self.library.list_decks(&caller, Page::new(request.page_size, Page::USUAL, &request.page_token)).await?)
    }

    async fn update_deck(&self, request: Request<pb::UpdateDeckRequest>) -> Answer<pb::UpdateDeckResponse> {
        let (caller, request) = identify(&self.players, request).await?;
        answer(pb::UpdateDeckResponse { deck: Some(self.library.update_deck(&caller, request).await?) })
    }

    async fn delete_deck(&self, request: Request<pb::DeleteDeckRequest>) -> Answer<pb::DeleteDeckResponse> {
        let (caller, request) = identify(&self.players, request).await?;
        self.library.delete_deck(&caller, &request.id).await?;
        answer(pb::DeleteDeckResponse {})
    }

    async fn parse_deck(&self, request: Request<pb::ParseDeckRequest>) -> Answer<pb::ParseDeckResponse> {
        answer(self.library.parse_deck(&anonymous(&request), request.into_inner().file).await?)
    }

    async fn check_deck(&self, request: Request<pb::CheckDeckRequest>) -> Answer<pb::CheckDeckResponse> {
        let problems = self.library.check_deck(&anonymous(&request), request.into_inner().list).await?;
        answer(pb::CheckDeckResponse { problems })
    }

    async fn list_cards(&self, request: Request<pb::ListCardsRequest>) -> Answer<pb::ListCardsResponse> {
        let request = request.into_inner();
        let page = Page::new(request.page_size, Page::LARGEST, &request.page_token);
        let numbered = (1_usize..).zip(self.library.cards.cards());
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
        let (caller, request) = identify(&self.players, request).await?;
        let format = match pb::DeckFormat::try_from(request.format) {
            Ok(pb::DeckFormat::Unspecified | pb::DeckFormat::Json) => DeckFormat::Json,
            Ok(pb::DeckFormat::Text) => DeckFormat::Text,
            Ok(pb::DeckFormat::Csv) => DeckFormat::Csv,
            _ => {
                Err(Reason::BadRequest.because("format must be DECK_FORMAT_JSON, DECK_FORMAT_TEXT or DECK_FORMAT_CSV"))?
            }
        };
        let language = match request.language.as_str() {
            "" => Language::Japanese,
            tag => Language::from_tag(tag).ok_or_else(|| Reason::BadRequest.because("`language` must be en or ja"))?,
        };
        let list = self.library.chosen_list(&caller, request.deck).await?;
        answer(pb::ExportDeckResponse { file: self.library.export_deck(&caller, list, format, language).await?.into() })
    }
}
