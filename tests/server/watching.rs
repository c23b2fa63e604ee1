//! `WatchGame`.

use std::time::Duration;

use tonic::Code;

use crate::support::{
    pb::{GameKind, HallEventType, event::Detail, game_service_client::GameServiceClient},
    *,
};

fn open_game(kind: GameKind, seats: &[&str]) -> pb::CreateGameRequest {
    pb::CreateGameRequest { spectators: true, seed: Some(5), ..game(kind, seats) }
}

fn events(messages: Vec<pb::WatchGameResponse>) -> Vec<pb::Event> {
    messages.into_iter().flat_map(|message| message.events).collect()
}

#[tokio::test]
async fn resuming_from_any_version_gives_exactly_the_rest_also_after_a_restart() {
    let mut server = Server::start(&[]);
    for kind in KINDS {
        let seats = server.create(open_game(kind, &["me", "invite"])).await;
        let playing = async { finish(&[seats[0].clone(), seats[1].join("").await.unwrap()]).await };
        let (live, end) = tokio::join!(seats[0].watch_to_end(None), playing);
        assert!(live.iter().map(|message| message.view.as_ref().unwrap().version).eq(0..=end.version));
        assert!(
            live.iter().all(|message| message
                .events
                .iter()
                .all(|event| event.version == message.view.as_ref().unwrap().version))
        );
        assert_eq!(live.last().unwrap().view.as_ref(), Some(&end));

        server.restart();
        let seat = seats[0].on(&server);
        assert_eq!(seat.watch_to_end(None).await, live);
        for version in (0..=end.version).rev().step_by(1 + end.version as usize / 8).chain([0]) {
            assert_eq!(seat.watch_to_end(Some(version)).await, live[version as usize + 1..]);
        }
        refused(seat.watch(Some(end.version + 1)).await, Code::InvalidArgument, "BAD_REQUEST");
    }
}

#[tokio::test]
async fn the_set_up_is_version_0_and_the_last_event_is_the_result() {
    let server = Server::start(&[]);
    for kind in KINDS {
        let spectator = server.create(open_game(kind, &["random", "random"])).await.remove(0);
        let messages = spectator.watch_to_end(None).await;
        assert!(messages[0].events.len() > 1 && messages[0].events.iter().all(|event| event.version == 0));
        let result = spectator.view().await.result;
        let finished = pb::HallEvent { r#type: HallEventType::Finished.into(), seat: None, result };
        assert_eq!(events(messages).pop().unwrap().detail, Some(Detail::Hall(finished)));
    }
}

#[tokio::test]
async fn a_reader_that_stops_reading_delays_nobody_and_catches_up() {
    let server = Server::start(&[]);
    let seats = server.create(open_game(GameKind::Duel, &[])).await;
    let narrow = tonic::transport::Endpoint::from_shared(format!("http://{}", server.address)).unwrap();
    let games = GameServiceClient::new(narrow.initial_stream_window_size(1000).connect_lazy());
    let mut unread = Seat { games, ..seats[0].clone() }.watch(None).await.unwrap();
    finish(&seats).await;

    let mut late = Vec::new();
    while let Some(message) = unread.message().await.unwrap() {
        late.push(message);
    }
    assert_eq!(events(late), events(seats[0].watch_to_end(None).await));
}

#[tokio::test]
async fn each_of_a_crowd_of_spectators_gets_every_event() {
    let server = Server::start(&[]);
    let seats = server.create(open_game(GameKind::Algolike, &[])).await;
    let spectator = seats[0].with_token("");
    let crowd = futures_util::future::join_all((0..60).map(|_| spectator.watch_to_end(None)));
    let playing = async {
        eventually("the crowd had come", async || (server.metric("streams") == 60.0).then_some(())).await;
        finish(&seats).await
    };
    let (seen, _) = tokio::join!(crowd, playing);
    let all = events(spectator.watch_to_end(None).await);
    assert!(seen.into_iter().all(|messages| events(messages) == all));
}

#[tokio::test]
async fn quiet_streams_send_heartbeats() {
    let server = Server::start(&[]);
    let seat = server.create(game(GameKind::Algolike, &[])).await.remove(0);
    let (mut watch, mut play) = (seat.watch(Some(0)).await.unwrap(), Play::open(server.games()).await.unwrap());
    let mut seek =
        server.seek(&server.register("Aoi").await.key, pb::SeekRequest { kind: 1, ..Default::default() }).await;
    assert_eq!(watch.message().await.unwrap(), Some(Default::default()));
    assert_eq!(play.responses.message().await.unwrap(), Some(Default::default()));
    assert_eq!(seek.message().await.unwrap(), Some(Default::default()));
}

#[tokio::test]
async fn keepalive_drops_a_dead_peer_but_not_one_that_is_silent_for_two_thirds_of_the_limit() {
    let server = Server::start(&["--dead-peer-seconds", "6"]);
    let seat = server.create(game(GameKind::Algolike, &[])).await.remove(0);
    let (thinking, dead) = (Proxy::to(&server.address).await, Proxy::to(&server.address).await);
    let through = |proxy: &Proxy| Seat { games: GameServiceClient::new(proxy.channel()), ..seat.clone() };
    let mut kept = through(&thinking).watch(Some(0)).await.unwrap();
    let _lost = through(&dead).watch(Some(0)).await.unwrap();

    let dropped = async {
        thinking.stall_for(Duration::from_secs(4)).await;
        eventually("the dead peer was dropped", async || (server.metric("streams") < 2.0).then_some(())).await;
    };
    tokio::select! {
        () = dead.stall_for(PATIENCE * 2) => unreachable!(),
        () = dropped => {}
    }
    seat.submit(1, 0).await.unwrap();
    assert_eq!(kept.message().await.unwrap().unwrap().view.unwrap().version, 1);
}
