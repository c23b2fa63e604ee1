//! Several servers on one PostgreSQL. These tests need `CARDHALL_TEST_POSTGRES`, and so run only when asked for.

use serde_json::json;
use tonic::Code;

use crate::support::{pb::GameKind, *};

fn postgres() -> Database {
    Database::postgres(&std::env::var("CARDHALL_TEST_POSTGRES").expect("CARDHALL_TEST_POSTGRES names a server"))
}

/// They start together on an empty database, so they race to migrate it.
fn two_servers() -> [Server; 2] {
    let database = postgres();
    std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| Server::on(&database, &[]))).map(|start| start.join().unwrap())
    })
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn seats_and_watchers_of_one_game_may_sit_on_different_servers() {
    let [one, other] = two_servers();
    for kind in KINDS {
        let seats = one.create(game(kind, &["me", "invite"])).await;
        let host_elsewhere = seats[0].on(&other);
        let playing = async { finish(&[seats[0].clone(), seats[1].on(&other).join("").await.unwrap()]).await };
        let (here, there, end) = tokio::join!(seats[0].watch_to_end(None), host_elsewhere.watch_to_end(None), playing);
        assert_eq!(here, there);
        assert_eq!(here.len() as u32, end.version + 1);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn no_server_shows_an_older_view_than_another_has_acknowledged() {
    let servers = two_servers();
    let seats = servers[0].create(game(GameKind::Birdhead, &[])).await;
    let seats = servers.each_ref().map(|server| seats.iter().map(|seat| seat.on(server)).collect::<Vec<_>>());
    for version in 0..30 {
        let (here, there) = (&seats[version % 2], &seats[1 - version % 2]);
        let acting = here[0].view().await.seats.iter().position(|seat| seat.to_act).unwrap();
        let id = here[acting].view().await.decision.unwrap().id;
        // The other server's copy is behind by a step when this arrives.
        let acknowledged = there[acting].submit(id, 0).await.unwrap();
        assert_eq!(here[acting].view().await, acknowledged);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_key_on_game_and_version_settles_a_race_between_servers() {
    let [one, other] = two_servers();
    let race = async |_| {
        let seat = one.create(game(GameKind::Algolike, &[])).await.remove(0);
        let rival = seat.on(&other);
        rival.view().await;
        let (here, there) = tokio::join!(seat.submit(1, 0), rival.submit(1, 1));
        refused(if here.is_ok() { there } else { there.and(here) }, Code::Aborted, "DECISION_SETTLED");
        assert_eq!(seat.view().await, rival.view().await);
    };
    futures_util::future::join_all((0..30).map(race)).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn two_joins_at_once_on_two_servers_keep_both_decks() {
    let servers = two_servers();
    let race = async |round: usize| {
        let invites = servers[0].create(game(GameKind::Duel, &["invite", "invite"])).await;
        let join = async |seat: usize| {
            let deck = servers[seat].deck_choice(1 + 2 * round + seat).await;
            let request = pb::JoinGameRequest { invite: invites[seat].token.clone(), deck, ..Default::default() };
            let token = servers[seat].games().join_game(request).await.unwrap().into_inner().token;
            invites[seat].on(&servers[seat]).with_token(&token)
        };
        for seat in <[Seat; 2]>::from(tokio::join!(join(0), join(1))) {
            assert_eq!(seat.view().await.status(), pb::GameStatus::Playing);
            seat.watch(None).await.unwrap().message().await.unwrap();
        }
    };
    for rounds in Vec::from_iter(0..80).chunks(8) {
        futures_util::future::join_all(rounds.iter().copied().map(race)).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_server_never_builds_on_a_step_that_another_has_replaced() {
    let [one, other] = two_servers();
    let seats = one.create(game(GameKind::Birdhead, &[])).await;
    let acting = async |server: &Server| {
        let view = seats[0].on(server).view().await;
        seats[view.seats.iter().position(|seat| seat.to_act).unwrap()].on(server)
    };
    let first = acting(&one).await;
    first.submit(1, 0).await.unwrap();
    let second = acting(&one).await;
    one.database.execute("DELETE FROM steps");
    let replaced = first.on(&other).submit(1, 1).await.unwrap();

    refused(second.submit(1, 0).await, Code::Aborted, "HISTORY_LOST");
    assert_eq!(first.view().await, replaced);
    let end = finish(&seats).await;
    assert_eq!(seats[0].on(&other).view().await, end);
    succeeds(&mut one.command(&["db", "check", "--db", &one.database.location]));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_waiter_catches_up_from_the_table_after_a_missed_notice() {
    let [one, other] = two_servers();
    let seats = one.create(game(GameKind::Algolike, &[])).await;
    let mut watch = seats[1].on(&other).watch(Some(0)).await.unwrap();
    other.signal("STOP");
    one.database.execute(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'",
    );
    eventually("the move landed", async || seats[0].submit(1, 0).await.ok()).await;
    other.signal("CONT");
    assert_eq!(watch.message().await.unwrap().unwrap().view.unwrap().version, 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn bots_and_deadlines_are_taken_over_when_their_server_dies_or_stalls() {
    for signal in ["KILL", "STOP"] {
        let [one, other] = two_servers();
        let with_bot = one.create(game(GameKind::Duel, &["me", "random"])).await[0].on(&other);
        let clocked =
            one.create(pb::CreateGameRequest { clock: clock(1000, 0), ..game(GameKind::Algolike, &[]) }).await[1]
                .on(&other);
        one.signal(signal);
        let (played, timed) = tokio::join!(with_bot.finish(), clocked.finish());
        assert_eq!(
            [played, timed].map(|view| view.result.unwrap().reason()),
            [pb::EndReason::Rules, pb::EndReason::TimedOut]
        );
        eventually("it said so", async || other.log().contains("taking over").then_some(())).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn seekers_on_different_servers_meet() {
    let [one, other] = two_servers();
    let seek = pb::SeekRequest { kind: GameKind::Duel.into(), ..Default::default() };
    let here = one.seek(&other.register("Aoi").await.key, seek.clone()).await;
    let there = other.seek(&one.register("Ren").await.key, seek).await;
    let seats = [one.seated(here).await, other.seated(there).await];
    assert_eq!(seats[0].game_id, seats[1].game_id);
    assert!(finish(&seats).await.rated);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn servers_that_disagree_on_the_card_list_say_so() {
    let one = Server::on(&postgres(), &[]);
    one.database
        .file("extra.json", json!([{"id": "X-1", "pictures_path": "x.png", "card_type": "fighter"}]).to_string());
    let other = Server::on(&one.database, &["--cards", "extra.json"]);
    for server in [&one, &other] {
        eventually("it said so", async || server.log().contains("different card list").then_some(())).await;
        assert_eq!(server.metric("servers_with_other_cards"), 1.0);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_command_line_fails_over_to_the_next_address() {
    let [mut one, other] = two_servers();
    let both = format!("{},{}", one.address, other.address);
    one.kill();
    assert!(succeeds(&mut other.command(&["deck", "list", "--server", &both])).contains("starter-fire"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn games_in_progress_go_on_with_the_same_tokens_after_a_copy_from_sqlite() {
    let mut old = Server::on(&Database::sqlite(), &[]);
    let key = old.register("Aoi").await.key;
    let mut seats = Vec::new();
    for kind in KINDS {
        let seat = old.create_as(&key, game(kind, &["me", "random"])).await.remove(0);
        seat.submit(seat.wait().await.decision.unwrap().id, 0).await.unwrap();
        seats.push((seat.wait().await, seat));
    }
    let target = postgres();
    let mut copy = old.command(&["db", "copy", "test.db", &target.location]);
    assert!(fails(&mut copy).contains("another cardhall server is using it"));
    old.kill();
    assert!(succeeds(&mut copy).contains("read each back equal"));
    assert!(fails(&mut copy).contains("copy into an empty one"));

    let new = Server::on(&target, &[]);
    assert_eq!(
        new.games().list_games(with_key(&key, pb::ListGamesRequest::default())).await.unwrap().into_inner().games.len(),
        3
    );
    for (before, seat) in seats {
        assert_eq!(seat.on(&new).view().await, before);
        assert!(seat.on(&new).finish().await.result.is_some());
    }
}
