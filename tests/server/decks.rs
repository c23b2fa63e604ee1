//! `DeckService` and `PlayerService`.

use serde_json::json;
use tonic::Code;

use crate::support::{
    pb::{GameKind, deck_choice::Deck},
    *,
};

async fn starter_list(server: &Server) -> pb::DeckList {
    let request = pb::GetDeckRequest { id: "starter-fire".into() };
    server.decks().get_deck(request).await.unwrap().into_inner().deck.unwrap().list.unwrap()
}

async fn store(server: &Server, key: &str, name: &str, list: &pb::DeckList) -> Result<pb::Deck, tonic::Status> {
    let request = pb::CreateDeckRequest { name: name.into(), list: Some(list.clone()), ..Default::default() };
    Ok(server.decks().create_deck(with_key(key, request)).await?.into_inner().deck.unwrap())
}

fn duel_with(deck: Deck) -> pb::CreateGameRequest {
    let mut request = game(GameKind::Duel, &["me", "random"]);
    request.seats[0].deck = Some(pb::DeckChoice { deck: Some(deck) });
    request
}

#[tokio::test]
async fn an_illegal_deck_is_stored_as_a_draft_and_played_once_it_is_mended() {
    let server = Server::start(&[]);
    let (key, legal) = (server.register("Aoi").await.key, starter_list(&server).await);
    let draft = store(
        &server,
        &key,
        "'); DROP TABLE decks; --",
        &pb::DeckList { cards: legal.cards[..2].to_vec(), ..legal.clone() },
    )
    .await
    .unwrap();
    assert_eq!(draft.problems.len(), 1);
    let duel = duel_with(Deck::Id(draft.id.clone()));
    let sentence = refused(
        server.games().create_game(with_key(&key, duel.clone())).await,
        Code::FailedPrecondition,
        "ILLEGAL_DECK",
    );
    assert!(sentence.contains(&draft.problems[0].message));

    let update =
        pb::UpdateDeckRequest { deck: Some(pb::Deck { list: Some(legal), ..draft.clone() }), ..Default::default() };
    let mended = server.decks().update_deck(with_key(&key, update.clone())).await.unwrap().into_inner().deck.unwrap();
    assert_eq!((mended.revision, mended.problems.len(), mended.name), (draft.revision + 1, 0, draft.name));
    refused(server.decks().update_deck(with_key(&key, update)).await, Code::Aborted, "STALE_REVISION");
    assert!(server.create_as(&key, duel).await[0].finish().await.result.is_some());
}

#[tokio::test]
async fn decks_are_listed_after_the_starters_and_their_names_are_unique() {
    let server = Server::start(&[]);
    let (key, list) = (server.register("Aoi").await.key, starter_list(&server).await);
    let first = store(&server, &key, "森", &list).await.unwrap();
    let second = store(&server, &key, "火", &list).await.unwrap();
    refused(store(&server, &key, " 森 ", &list).await, Code::AlreadyExists, "NAME_TAKEN");
    let rename =
        pb::UpdateDeckRequest { deck: Some(pb::Deck { name: "森".into(), ..second.clone() }), ..Default::default() };
    refused(server.decks().update_deck(with_key(&key, rename)).await, Code::AlreadyExists, "NAME_TAKEN");
    let delete = pb::DeleteDeckRequest { id: "starter-fire".into() };
    refused(server.decks().delete_deck(with_key(&key, delete)).await, Code::PermissionDenied, "STARTER_DECK");

    for page_size in [1, 3, 4, 0] {
        let (mut request, mut decks) = (pb::ListDecksRequest { page_size, page_token: String::new() }, Vec::new());
        while {
            let page = server.decks().list_decks(with_key(&key, request.clone())).await.unwrap().into_inner();
            decks.extend(page.decks);
            request.page_token = page.next_page_token;
            !request.page_token.is_empty()
        } {}
        assert!(decks[..4].iter().all(|deck| deck.starter && deck.problems.is_empty()));
        assert!(decks.len() == 6 && decks[4..].contains(&first) && decks[4..].contains(&second));
    }
}

#[tokio::test]
async fn an_exported_deck_reads_back_equal() {
    let server = Server::start(&[]);
    let list = starter_list(&server).await;
    let export = async |format: pb::DeckFormat, language: &str| {
        let deck = Some(pb::DeckChoice { deck: Some(Deck::List(list.clone())) });
        server
            .decks()
            .export_deck(pb::ExportDeckRequest { deck, format: format.into(), language: language.into() })
            .await
    };
    for format in [pb::DeckFormat::Json, pb::DeckFormat::Text, pb::DeckFormat::Csv] {
        for language in ["", "ja", "en"] {
            let file = export(format, language).await.unwrap().into_inner().file;
            assert_eq!(String::from_utf8_lossy(&file).contains(&list.first_energy), language != "en");
            let parsed = server.decks().parse_deck(pb::ParseDeckRequest { file }).await.unwrap().into_inner();
            assert_eq!(parsed, pb::ParseDeckResponse { list: Some(list.clone()), ..Default::default() });
        }
    }
    refused(export(pb::DeckFormat::Csv, "fr").await, Code::InvalidArgument, "BAD_REQUEST");
    let picture = pb::ParseDeckRequest { file: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\xff\xfe".to_vec() };
    refused(server.decks().parse_deck(picture).await, Code::InvalidArgument, "UNREADABLE_FILE");
}

#[tokio::test]
async fn a_stored_game_keeps_its_cards_whatever_happens_to_the_card_list_and_the_deck() {
    let database = Database::new();
    let extra = json!([{"id": "X-1", "pictures_path": "x.png", "card_type": "fighter", "name": "Visitor", "energy": 1, "power": 4321}]);
    let mut server =
        Server::on(&database, &["--cards", database.file("extra.json", extra.to_string()).to_str().unwrap()]);
    let (key, mut list) = (server.register("Aoi").await.key, starter_list(&server).await);
    list.cards.push(pb::DeckEntry { name: "Visitor".into(), count: 3 });
    let deck = store(&server, &key, "guests", &list).await.unwrap();
    let seat = server.create_as(&key, duel_with(Deck::Id(deck.id.clone()))).await.remove(0);
    let before = seat.wait().await;
    assert!(format!("{before:?}").contains("X-1"));

    server.decks().delete_deck(with_key(&key, pb::DeleteDeckRequest { id: deck.id })).await.unwrap();
    server.options.clear();
    server.restart();
    assert_eq!(seat.on(&server).view().await, before);
    assert!(seat.on(&server).finish().await.result.is_some());
}

#[tokio::test]
async fn every_card_is_listed_once() {
    let server = Server::start(&[]);
    let (mut request, mut ids) = (pb::ListCardsRequest { page_size: 30, page_token: String::new() }, Vec::new());
    while ids.is_empty() || !request.page_token.is_empty() {
        let page = server.decks().list_cards(request.clone()).await.unwrap().into_inner();
        ids.extend(page.cards.into_iter().map(|card| card.id));
        request.page_token = page.next_page_token;
    }
    let whole = server.decks().list_cards(pb::ListCardsRequest::default()).await.unwrap().into_inner().cards;
    assert!(ids.len() >= 80 && whole.into_iter().map(|card| card.id).eq(ids));
}

#[tokio::test]
async fn a_players_name_is_text_and_nobody_passes_for_another() {
    let server = Server::start(&[]);
    server.register("Aoi <b>葵</b>").await;
    for (name, code, why) in [
        ("ａｏｉ <B>葵</B> ", Code::AlreadyExists, "NAME_TAKEN"),
        (" ", Code::InvalidArgument, "BAD_REQUEST"),
        ("Aoi\u{1b}[2J", Code::InvalidArgument, "BAD_REQUEST"),
        ("A\u{202e}oi", Code::InvalidArgument, "BAD_REQUEST"),
        ("A\0oi", Code::InvalidArgument, "BAD_REQUEST"),
        (&"葵".repeat(41), Code::ResourceExhausted, "TOO_LARGE"),
    ] {
        refused(
            server.players().register(pb::RegisterRequest { name: name.into(), ..Default::default() }).await,
            code,
            why,
        );
    }
}
