//! A call whose answer was lost is sent again, and lands once.

use futures_util::future::join_all;
use tonic::{Code, Status};

use crate::support::{pb::GameKind, *};

const ID: &str = "4f0c1d5e-8a52-4a0b-9d1c-2b7e6f3a9c10";
const OTHER_ID: &str = "b3a7e2c4-61d9-4f85-8e30-7c5d1a9f2e46";

async fn register(server: &Server, name: &str, id: &str) -> Result<pb::RegisterResponse, Status> {
    let request = pb::RegisterRequest { name: name.into(), request_id: id.into(), ..Default::default() };
    Ok(server.players().register(request).await?.into_inner())
}

async fn name_of(server: &Server, key: &str) -> Result<String, Status> {
    Ok(server.players().get_player(with_key(key, pb::GetPlayerRequest {})).await?.into_inner().name)
}

fn seek(id: &str) -> pb::SeekRequest {
    pb::SeekRequest { kind: GameKind::Algolike.into(), request_id: id.into(), ..Default::default() }
}

#[tokio::test]
async fn a_retried_registration_gets_the_same_key_and_nobody_else_does() {
    let mut server = Server::start(&[]);
    let at_once = join_all([(); 4].map(|()| register(&server, "Aoi", ID))).await;
    server.restart();
    let first = register(&server, "Aoi", ID).await.unwrap();
    assert!(at_once.into_iter().all(|answer| answer.unwrap() == first));
    assert_eq!(name_of(&server, &first.key).await.unwrap(), "Aoi");

    refused(register(&server, "Aoi", OTHER_ID).await, Code::AlreadyExists, "NAME_TAKEN");
    refused(register(&server, "Aoi", "").await, Code::AlreadyExists, "NAME_TAKEN");
    refused(register(&server, "Ren", ID).await, Code::InvalidArgument, "REQUEST_ID_REUSED");
    refused(register(&server, "Ren", "1").await, Code::InvalidArgument, "BAD_REQUEST");
    assert_eq!(server.database.count("players"), 1);
    assert_eq!(server.database.count(&format!("receipts WHERE answer LIKE '%{}%'", first.key)), 0);
}

#[tokio::test]
async fn a_retried_key_replacement_gets_the_new_key_and_a_thief_of_the_old_one_does_not() {
    let server = Server::start(&[]);
    let (old, other) = (server.register("Aoi").await.key, server.register("Ren").await.key);
    let replace = async |key: &str, id: &str| {
        let request = with_key(key, pb::ReplaceKeyRequest { request_id: id.into() });
        Ok(server.players().replace_key(request).await?.into_inner().key)
    };
    let new = replace(&old, ID).await.unwrap();
    assert_eq!(replace(&old, ID).await.unwrap(), new);
    assert_eq!(name_of(&server, &new).await.unwrap(), "Aoi");
    for (key, id) in [(&*old, OTHER_ID), (&old, ""), ("made-up", ID)] {
        refused(replace(key, id).await, Code::Unauthenticated, "UNKNOWN_KEY");
    }
    refused(name_of(&server, &old).await, Code::Unauthenticated, "UNKNOWN_KEY");
    assert_eq!(name_of(&server, &replace(&other, ID).await.unwrap()).await.unwrap(), "Ren");
}

#[tokio::test]
async fn a_retried_deck_is_stored_once_and_a_retried_update_counts_once() {
    let server = Server::start(&["--max-decks", "1"]);
    let (key, list) = (server.register("Aoi").await.key, Some(server.deck_list(0).await));
    let create = async |name: &str, id: &str| {
        let request = pb::CreateDeckRequest { name: name.into(), list: list.clone(), request_id: id.into() };
        Ok::<_, Status>(server.decks().create_deck(with_key(&key, request)).await?.into_inner().deck.unwrap())
    };
    let deck = create("火", "1").await.unwrap();
    assert_eq!(create("火", "1").await.unwrap(), deck);
    refused(create("森", "1").await, Code::InvalidArgument, "REQUEST_ID_REUSED");

    let update = async |deck: pb::Deck, id: &str| {
        let request = pb::UpdateDeckRequest { deck: Some(deck), request_id: id.into() };
        Ok::<_, Status>(server.decks().update_deck(with_key(&key, request)).await?.into_inner().deck.unwrap())
    };
    let renamed = pb::Deck { name: "炎".into(), ..deck.clone() };
    let second = update(renamed.clone(), "1").await.unwrap();
    let third = update(pb::Deck { name: "灰".into(), ..second.clone() }, "2").await.unwrap();
    assert_eq!(update(renamed.clone(), "1").await.unwrap(), second);
    assert_eq!(create("火", "1").await.unwrap(), deck);
    refused(update(renamed, "3").await, Code::Aborted, "STALE_REVISION");

    let stored = server.decks().get_deck(with_key(&key, pb::GetDeckRequest { id: deck.id })).await.unwrap();
    assert_eq!((stored.into_inner().deck, server.database.count("decks")), (Some(third), 1));
}

#[tokio::test]
async fn a_retried_seek_takes_the_place_of_the_first_or_gets_its_seat() {
    let mut server = Server::start(&["--limit-loopback", "--max-games-per-player", "1"]);
    let aoi = server.register("Aoi").await.key;
    let _half_open = server.seek(&aoi, seek("1")).await;
    let retried = server.seek(&aoi, seek("1")).await;
    let _seated = server.seek(&server.register("Ren").await.key, seek("1")).await;
    let seat = server.seated(retried).await;
    let _waiting = server.seek(&server.register("Mio").await.key, seek("1")).await;

    server.restart();
    let again = server.seated(server.seek(&aoi, seek("1")).await).await;
    assert_eq!((again.game_id, again.token), (seat.game_id, seat.token));
    assert_eq!(server.database.count("games"), 1);
}

#[tokio::test]
async fn receipts_are_removed_after_a_day() {
    let mut server = Server::start(&[]);
    register(&server, "Aoi", ID).await.unwrap();
    server.database.execute("UPDATE receipts SET made = made - 86400001");
    register(&server, "Ren", OTHER_ID).await.unwrap();
    server.restart();
    eventually("the old one was removed", async || (server.database.count("receipts") == 1).then_some(())).await;
    register(&server, "Ren", OTHER_ID).await.unwrap();
}
