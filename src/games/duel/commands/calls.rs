//! The calls to `DeckService`.

use anyhow::{Context, anyhow};
use tonic::Code;

use crate::{
    client::{
        self, Client,
        pages::{PAGE, gather},
        request_id,
    },
    games::duel::cards::{Card, CardList, fold},
    terminal::program_name,
    text::quoted,
    wire::pb::{self, deck_service_client::DeckServiceClient},
};

macro_rules! call {
    ($client:expr, $method:ident, $request:expr) => {
        $client.call(|link| async { DeckServiceClient::new(link).$method($request.clone()).await }).await
    };
}

/// A call to `DeckToolService`.
macro_rules! tool {
    ($client:expr, $method:ident, $request:expr) => {{
        let tools = pb::deck_tool_service_client::DeckToolServiceClient::new;
        $client.call(|link| async { tools(link).$method($request.clone()).await }).await
    }};
}
pub(super) use tool;

pub const NO_DECK: &str = "the server answered without a deck";

pub async fn parse(client: &Client, file: Vec<u8>) -> anyhow::Result<pb::ParseDeckResponse> {
    let request = pb::ParseDeckRequest { file };
    Ok(call!(client, parse_deck, request)?)
}

pub async fn create(client: &Client, name: String, list: Option<pb::DeckList>) -> anyhow::Result<pb::Deck> {
    let request = pb::CreateDeckRequest { name, list, request_id: request_id() };
    call!(client, create_deck, request)?.deck.context(NO_DECK)
}

pub async fn update(client: &Client, deck: pb::Deck) -> anyhow::Result<pb::Deck> {
    let request = pb::UpdateDeckRequest { deck: Some(deck), request_id: request_id() };
    call!(client, update_deck, request)?.deck.context(NO_DECK)
}

/// The deck has just been found, so if it is gone, an earlier try or another device has deleted it.
pub async fn delete(client: &Client, id: &str) -> anyhow::Result<()> {
    let request = pb::DeleteDeckRequest { id: id.to_owned() };
    match call!(client, delete_deck, request) {
        Err(error) if error.code() != Code::NotFound => Err(error.into()),
        _ => Ok(()),
    }
}

pub async fn export(client: &Client, id: String, format: pb::DeckFormat, language: String) -> anyhow::Result<String> {
    let deck = Some(pb::DeckChoice { deck: Some(pb::deck_choice::Deck::Id(id)) });
    let request = pb::ExportDeckRequest { deck, format: format.into(), language };
    String::from_utf8(call!(client, export_deck, request)?.file).context("the server's file is not UTF-8")
}

pub async fn all_decks(client: &Client) -> Result<Vec<pb::Deck>, client::Error> {
    gather(usize::MAX, async |page_token| {
        let request = pb::ListDecksRequest { page_size: PAGE, page_token };
        call!(client, list_decks, request).map(|page| (page.decks, page.next_page_token))
    })
    .await
}

pub async fn all_cards(client: &Client) -> anyhow::Result<CardList> {
    let read = |card| Ok(Card::try_from(card).map_err(|why| anyhow!("cannot read the server's cards: {why}"))?.into());
    Ok(CardList::new(client::pages::cards(client).await?.into_iter().map(read).collect::<anyhow::Result<_>>()?))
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
    match call!(client, get_deck, request) {
        Err(error) if error.code() == Code::NotFound => {
            Err(anyhow!("you have no deck {}; `{} deck list` shows the names and ids", quoted(name), program_name()))
        }
        answer => answer?.deck.context(NO_DECK),
    }
}
