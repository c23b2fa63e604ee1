//! The calls to `DeckService`.

use anyhow::{Context, anyhow};
use tonic::Code;

use crate::{
    cards::{Card, CardList, fold},
    cli::client::{Client, request_id},
    text::quoted,
    wire::pb::{self, deck_service_client::DeckServiceClient},
};

/// Makes one call, as a future of `Result<Response, Status>`.
macro_rules! ask {
    ($client:expr, $method:ident, $request:expr) => {
        $client.try_call(|link| async { DeckServiceClient::new(link).$method($request.clone()).await })
    };
}

/// Makes one call, with its error as a sentence for the user.
macro_rules! call {
    ($client:expr, $method:ident, $request:expr) => {
        ask!($client, $method, $request).await.map_err(|status| $client.explain(&status))
    };
}

const NO_DECK: &str = "the server answered without a deck";

pub async fn parse(client: &Client, file: Vec<u8>) -> anyhow::Result<pb::ParseDeckResponse> {
    let request = pb::ParseDeckRequest { file };
    call!(client, parse_deck, request)
}

pub async fn create(client: &Client, name: String, list: Option<pb::DeckList>) -> anyhow::Result<pb::Deck> {
    let request = pb::CreateDeckRequest { name, list, request_id: request_id() };
    let created = client.try_write(|link| async { DeckServiceClient::new(link).create_deck(request.clone()).await });
    created.await.map_err(|status| client.explain(&status))?.deck.context(NO_DECK)
}

pub async fn update(client: &Client, deck: pb::Deck) -> anyhow::Result<pb::Deck> {
    let request = pb::UpdateDeckRequest { deck: Some(deck), request_id: request_id() };
    let updated = client.try_write(|link| async { DeckServiceClient::new(link).update_deck(request.clone()).await });
    updated.await.map_err(|status| client.explain(&status))?.deck.context(NO_DECK)
}

/// The deck has just been found, so if it is gone, an earlier try or another device has deleted it.
pub async fn delete(client: &Client, id: &str) -> anyhow::Result<()> {
    let request = pb::DeleteDeckRequest { id: id.to_owned() };
    match client.try_write(|link| async { DeckServiceClient::new(link).delete_deck(request.clone()).await }).await {
        Err(status) if status.code() != Code::NotFound => Err(client.explain(&status)),
        _ => Ok(()),
    }
}

pub async fn export(client: &Client, id: String, format: pb::DeckFormat) -> anyhow::Result<String> {
    let deck = Some(pb::DeckChoice { deck: Some(pb::deck_choice::Deck::Id(id)) });
    let request = pb::ExportDeckRequest { deck, format: format.into() };
    String::from_utf8(call!(client, export_deck, request)?.file).context("the server's file is not UTF-8")
}

pub async fn all_decks(client: &Client) -> anyhow::Result<Vec<pb::Deck>> {
    let (mut decks, mut request) = (Vec::new(), pb::ListDecksRequest::default());
    loop {
        let page = call!(client, list_decks, request)?;
        decks.extend(page.decks);
        if page.next_page_token.is_empty() {
            return Ok(decks);
        }
        request.page_token = page.next_page_token;
    }
}

pub async fn all_cards(client: &Client) -> anyhow::Result<CardList> {
    let (mut cards, mut request) = (Vec::new(), pb::ListCardsRequest { page_size: 200, ..Default::default() });
    loop {
        let page = call!(client, list_cards, request)?;
        for card in page.cards {
            cards.push(Card::try_from(card).map_err(|why| anyhow!("cannot read the server's cards: {why}"))?.into());
        }
        if page.next_page_token.is_empty() {
            return Ok(CardList::new(cards));
        }
        request.page_token = page.next_page_token;
    }
}

/// An id comes first, then the player's own decks, so that a deck named `fire` is not hidden by the starter.
pub async fn find(client: &Client, name: &str) -> anyhow::Result<pb::Deck> {
    let decks = all_decks(client).await?;
    let own = decks.iter().filter(|deck| !deck.starter);
    let exact = decks.iter().find(|deck| deck.id == name).or_else(|| own.clone().find(|deck| deck.name == name));
    let alike: Vec<&pb::Deck> = own.filter(|deck| fold(&deck.name) == fold(name)).collect();
    match (exact, &alike[..]) {
        (Some(deck), _) | (None, &[deck]) => return Ok(deck.clone()),
        (None, []) => {}
        (None, _) => return Err(anyhow!("several of your decks have a name like {}; give the id", quoted(name))),
    }
    let request = pb::GetDeckRequest { id: name.to_owned() };
    match ask!(client, get_deck, request).await {
        Ok(response) => response.deck.context(NO_DECK),
        Err(status) if status.code() == Code::NotFound => {
            Err(anyhow!("you have no deck {}; `cardhall deck list` shows the names and ids", quoted(name)))
        }
        Err(status) => Err(client.explain(&status)),
    }
}
