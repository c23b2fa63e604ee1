//! Each limit is refused with `RESOURCE_EXHAUSTED`, and holds only against whoever reached it.

use std::io::Read;

use tonic::{Code, Request};

use crate::support::{pb::GameKind, *};

const EXHAUSTED: Code = Code::ResourceExhausted;

/// As a proxy on loopback passes on a caller's request.
fn from<T>(address: &str, message: T) -> Request<T> {
    let mut request = Request::new(message);
    request.metadata_mut().insert("x-forwarded-for", format!("203.0.113.9, {address}").parse().unwrap());
    request
}

#[tokio::test]
async fn one_greedy_address_is_slowed_while_others_and_loopback_are_not() {
    let server = Server::start(&["--max-calls-per-second", "5", "--trusted-proxy", "127.0.0.1"]);
    let games = server.games();
    let burst = async |address: &str| {
        let call = async |_| games.clone().list_game_kinds(from(address, pb::ListGameKindsRequest {})).await;
        futures_util::future::join_all((0..100).map(call)).await.into_iter().find(Result::is_err)
    };
    refused(burst("192.0.2.1").await.unwrap(), EXHAUSTED, "TOO_FAST");
    games.clone().list_game_kinds(from("192.0.2.2", pb::ListGameKindsRequest {})).await.unwrap();
    assert!(burst("127.0.0.1").await.is_none());
}

#[tokio::test]
async fn a_caller_that_is_no_trusted_proxy_cannot_choose_its_address() {
    let server = Server::start(&["--limit-loopback", "--max-registrations-per-hour", "2"]);
    let register = async |address: &str| {
        server
            .players()
            .register(from(address, pb::RegisterRequest { name: address.into(), ..Default::default() }))
            .await
    };
    register("192.0.2.1").await.unwrap();
    register("192.0.2.2").await.unwrap();
    assert!(refused(register("192.0.2.3").await, EXHAUSTED, "TOO_FAST").contains("try again in"));
}

#[tokio::test]
async fn unfinished_games_are_limited_for_a_player_and_an_address_even_in_parallel() {
    let server = Server::start(&["--limit-loopback", "--max-games-per-player", "1", "--max-games-per-address", "3"]);
    let key = server.register("Aoi").await.key;
    let request = pb::CreateGameRequest { request_id: "first".into(), ..game(GameKind::Algolike, &[]) };
    let own = server.create_as(&key, request.clone()).await.remove(0);
    refused(server.games().create_game(with_key(&key, game(GameKind::Algolike, &[]))).await, EXHAUSTED, "TOO_MANY");
    assert_eq!(server.create_as(&key, request).await[0].token, own.token, "a retry is no new game");

    let create = async |_| server.games().create_game(game(GameKind::Algolike, &[])).await;
    assert_eq!(futures_util::future::join_all((0..10).map(create)).await.iter().flatten().count(), 2);
    own.resign().await.unwrap();
    server.create_as(&key, game(GameKind::Algolike, &[])).await;
}

#[tokio::test]
async fn decks_are_limited_in_number_name_and_size() {
    let server = Server::start(&["--max-decks", "1"]);
    let key = server.register("Aoi").await.key;
    let create = async |name: &str, entries| {
        let cards = vec![pb::DeckEntry { name: "x".into(), count: 1 }; entries];
        let request = pb::CreateDeckRequest {
            name: name.into(),
            list: Some(pb::DeckList { cards, ..Default::default() }),
            ..Default::default()
        };
        server.decks().create_deck(with_key(&key, request)).await
    };
    refused(create(&"x".repeat(101), 0).await, EXHAUSTED, "TOO_LARGE");
    refused(create("huge", 50_000).await, EXHAUSTED, "TOO_LARGE");
    create("first", 0).await.unwrap();
    refused(create("second", 0).await, EXHAUSTED, "TOO_MANY");
}

#[tokio::test]
async fn streams_are_limited_and_a_closed_one_makes_room() {
    for options in [&["--max-streams", "2"][..], &["--limit-loopback", "--max-streams-per-address", "2"]] {
        let server = Server::start(options);
        let seat = server.create(game(GameKind::Algolike, &[])).await.remove(0);
        let (_first, second) = (seat.watch(None).await.unwrap(), seat.watch(None).await.unwrap());
        refused(seat.watch(None).await, EXHAUSTED, "TOO_MANY");
        drop(second);
        eventually("there was room", async || seat.watch(None).await.ok()).await;
    }
}

#[tokio::test]
async fn seats_on_a_stream_are_limited() {
    let server = Server::start(&["--max-play-seats", "1"]);
    let seats = server.create(game(GameKind::Algolike, &[])).await;
    let mut play = Play::open(server.games()).await.unwrap();
    play.attach(1, &seats[1].game_id, &seats[1].token);
    play.attach(0, &seats[0].game_id, &seats[0].token);
    let (0, pb::play_response::Response::Refusal(refusal)) = play.next().await.unwrap() else { panic!() };
    assert_eq!(Code::from(refusal.code), EXHAUSTED);
}

#[tokio::test]
async fn a_connection_too_many_is_told_so() {
    for options in [&["--max-connections", "1"][..], &["--limit-loopback", "--max-connections-per-address", "1"]] {
        let server = Server::start(options);
        let seat = server.create(game(GameKind::Algolike, &[])).await.remove(0);
        assert!(refused(seat.on(&server).try_view(false).await, EXHAUSTED, "TOO_MANY").contains("connections"));
        seat.view().await;
    }
}

#[tokio::test]
async fn an_idle_connection_is_closed_and_one_with_a_stream_is_not() {
    let server = Server::start(&["--idle-seconds", "1"]);
    let seat = server.create(game(GameKind::Algolike, &[])).await.remove(0);
    let mut watch = seat.watch(Some(0)).await.unwrap();
    let mut silent = std::net::TcpStream::connect(&server.address).unwrap();
    silent.set_read_timeout(Some(PATIENCE)).unwrap();
    assert_eq!(tokio::task::spawn_blocking(move || silent.read(&mut [0])).await.unwrap().unwrap(), 0);
    sleep_ms(500).await;
    assert_eq!(server.metric("connections"), 2.0, "the stream's, and this request's");
    seat.submit(1, 0).await.unwrap();
    assert!(watch.message().await.unwrap().is_some());
}

#[tokio::test]
async fn a_game_is_played_to_its_end_while_a_hundred_bots_wait_to_think() {
    let server = Server::start(&["--bot-threads", "1"]);
    let (greedy, modest) = (server.register("Aoi").await.key, server.register("Ren").await.key);
    for _ in 0..100 {
        server.create_as(&greedy, game(GameKind::Birdhead, &["search:sims=1000"; 4])).await;
    }
    let seat = server.create_as(&modest, game(GameKind::Algolike, &["me", "search:sims=5"])).await.remove(0);
    seat.finish().await;
    assert!(server.metric("bot_queue") >= 90.0);
}

#[tokio::test]
async fn games_from_the_lobby_count_against_their_address_too() {
    let server = Server::start(&["--limit-loopback", "--max-games-per-address", "1"]);
    let seek =
        pb::SeekRequest { kind: GameKind::Algolike.into(), fill_after: Some(Default::default()), ..Default::default() };
    server.seated(server.seek(&server.register("Aoi").await.key, seek.clone()).await).await;
    refused(server.games().seek(with_key(&server.register("Ren").await.key, seek)).await, EXHAUSTED, "TOO_MANY");
}
