//! `DeckToolService`, and the subcommands of `cardhall deck` that call it.

mod commands;
mod links;
mod records;
mod study;

use tonic::{Status, transport::Channel};

use crate::support::{
    pb::{GameKind, deck_choice::Deck, deck_tool_service_client::DeckToolServiceClient},
    *,
};

fn by_id(id: &str) -> Option<pb::DeckChoice> {
    Some(pb::DeckChoice { deck: Some(Deck::Id(id.to_owned())) })
}

fn by_list(list: &pb::DeckList) -> Option<pb::DeckChoice> {
    Some(pb::DeckChoice { deck: Some(Deck::List(list.clone())) })
}

fn list_of(cards: &[(&str, u32)]) -> pb::DeckList {
    let cards = cards.iter().map(|&(name, count)| pb::DeckEntry { name: name.to_owned(), count }).collect();
    pb::DeckList { cards, first_energy: String::new() }
}

/// The first seat is the caller's, with this deck.
fn duel(deck: Option<pb::DeckChoice>, opponent: &str) -> pb::CreateGameRequest {
    let mut request = game(GameKind::Duel, &["me", opponent]);
    request.seats[0].deck = deck;
    request
}

fn admin(server: &Server, act: &str, name: &str) {
    succeeds(cardhall().args(["admin", "--db", &server.database.location, act, name]));
}

impl Party {
    fn tools(&self) -> DeckToolServiceClient<Channel> {
        DeckToolServiceClient::new(self.channel.clone())
    }

    fn library(&self) -> pb::deck_service_client::DeckServiceClient<Channel> {
        pb::deck_service_client::DeckServiceClient::new(self.channel.clone())
    }

    async fn starter(&self, element: &str) -> pb::DeckList {
        let request = pb::GetDeckRequest { id: format!("starter-{element}") };
        self.library().get_deck(request).await.unwrap().into_inner().deck.unwrap().list.unwrap()
    }

    async fn store(&self, name: &str, list: pb::DeckList) -> pb::Deck {
        let request = pb::CreateDeckRequest { name: name.into(), list: Some(list), ..Default::default() };
        self.library().create_deck(with_key(&self.key, request)).await.unwrap().into_inner().deck.unwrap()
    }

    /// Stores the fire starter's list as "Burn".
    async fn store_burn(&self) -> pb::Deck {
        self.store("Burn", self.starter("fire").await).await
    }

    async fn edit(&self, deck: &pb::Deck, list: pb::DeckList) -> pb::Deck {
        let deck = Some(pb::Deck { list: Some(list), ..deck.clone() });
        let request = with_key(&self.key, pb::UpdateDeckRequest { deck, ..Default::default() });
        self.library().update_deck(request).await.unwrap().into_inner().deck.unwrap()
    }

    async fn delete(&self, deck: &pb::Deck) {
        self.library().delete_deck(with_key(&self.key, pb::DeleteDeckRequest { id: deck.id.clone() })).await.unwrap();
    }

    async fn share(&self, id: &str, request_id: &str) -> Result<String, Status> {
        let request = pb::ShareDeckRequest { deck_id: id.into(), request_id: request_id.into() };
        Ok(self.tools().share_deck(with_key(&self.key, request)).await?.into_inner().code)
    }
}
