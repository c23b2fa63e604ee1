//! What was acknowledged is on disk, and a database that cannot be used is never harmed.

use std::time::Duration;

use tonic::Code;
use tonic_health::pb::{HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient};

use crate::support::{pb::GameKind, *};

async fn health_becomes(server: &Server, wanted: ServingStatus) {
    let mut health = HealthClient::new(server.channel());
    let has_changed = async || {
        (health.check(HealthCheckRequest::default()).await.unwrap().get_ref().status() == wanted).then_some(())
    };
    eventually("the health changed", has_changed).await;
}

#[tokio::test]
async fn a_kill_in_the_middle_of_a_game_loses_nothing() {
    let mut server = Server::start(&[]);
    for kind in KINDS {
        let mut seat =
            server.create(pb::CreateGameRequest { seed: Some(3), ..game(kind, &["random", "me"]) }).await.remove(1);
        for _ in 0..2 {
            let view = seat.wait().await;
            seat.submit(view.decision.as_ref().unwrap().id, any_index(&view)).await.unwrap();
            let before = seat.wait().await;
            server.restart();
            seat = seat.on(&server);
            assert_eq!(seat.view().await, before);
        }
        assert!(seat.finish().await.result.is_some());
    }
}

#[tokio::test]
async fn built_in_bots_carry_on_after_a_restart_with_nobody_connected() {
    let mut server = Server::start(&[]);
    let bots = pb::CreateGameRequest { spectators: true, ..game(GameKind::Birdhead, &["search:sims=20"; 4]) };
    server.create(bots).await;
    server.restart();
    let finished =
        pb::ListGamesRequest { spectate: true, statuses: vec![pb::GameStatus::Finished.into()], ..Default::default() };
    let mut games = server.games();
    eventually("the bots finished", async || {
        games.list_games(finished.clone()).await.unwrap().into_inner().games.pop()
    })
    .await;
}

#[tokio::test]
async fn a_game_that_was_dropped_from_memory_comes_back_the_same() {
    let server = Server::start(&["--cached-games", "0"]);
    let seats = server.create(game(GameKind::Duel, &[])).await;
    let before = seats[0].submit(1, 0).await.unwrap();
    sleep_ms(1100).await;
    eventually("the game was evicted", async || (server.metric("live_games") == 0.0).then_some(())).await;
    assert_eq!(seats[0].view().await, before);
}

#[tokio::test]
async fn a_client_that_hangs_up_in_the_middle_of_a_call_leaves_the_game_whole() {
    let mut server = Server::start(&[]);
    let seat = server.create(game(GameKind::Algolike, &[])).await.remove(0);
    let hang_up = tokio::time::timeout(Duration::from_millis(400), seat.submit(1, 0));
    assert!(server.database.locked(hang_up).await.is_err());
    let shown = seat.submit(1, 0).await.unwrap();
    server.restart();
    assert_eq!((shown.version, &shown), (1, &seat.on(&server).view().await));
}

#[tokio::test]
async fn while_the_database_is_locked_writes_are_refused_reads_go_on_and_nobody_is_shown_the_step() {
    let server = Server::start(&[]);
    let seats = server.create(game(GameKind::Algolike, &[])).await;
    let while_locked = async {
        refused(seats[0].submit(1, 0).await, Code::Unavailable, "DATABASE_UNAVAILABLE");
        assert_eq!(seats[1].view().await.version, 0);
        health_becomes(&server, ServingStatus::NotServing).await;
    };
    server.database.locked(while_locked).await;
    health_becomes(&server, ServingStatus::Serving).await;
    assert!(finish(&seats).await.result.is_some());
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn with_a_full_disk_no_clock_runs_out_and_play_resumes_by_itself() {
    let mut server = Server::on(&Database::sqlite(), &[]);
    let stored = server.create(game(GameKind::Duel, &[])).await.remove(0);
    server.restart();
    let seat =
        server.create(pb::CreateGameRequest { clock: clock(2000, 0), ..game(GameKind::Algolike, &[]) }).await.remove(0);
    server.set_disk_full(true);
    refused(seat.submit(1, 0).await, Code::Unavailable, "DATABASE_UNAVAILABLE");
    refused(server.games().create_game(game(GameKind::Algolike, &[])).await, Code::Unavailable, "DATABASE_UNAVAILABLE");
    health_becomes(&server, ServingStatus::NotServing).await;
    assert!(server.get("/healthz").contains(" 503 "));
    sleep_ms(2500).await;
    assert_eq!((seat.view().await.version, stored.on(&server).view().await.version), (0, 0));

    server.set_disk_full(false);
    health_becomes(&server, ServingStatus::Serving).await;
    assert_eq!(seat.submit(1, 0).await.unwrap().status(), pb::GameStatus::Playing);
}

#[tokio::test]
async fn a_damaged_game_fails_alone_and_db_check_names_it() {
    let mut server = Server::start(&[]);
    let damages = [
        "DELETE FROM steps WHERE game_id = ID AND version = 1",
        "DELETE FROM steps WHERE game_id = ID AND version > 1",
        "UPDATE steps SET body = (SELECT secrets FROM games WHERE id = ID) WHERE game_id = ID",
        "UPDATE games SET setup = summary WHERE id = ID",
    ];
    let mut games = Vec::new();
    for _ in 0..=damages.len() {
        let seats = server.create(game(GameKind::Algolike, &[])).await;
        games.push((finish(&seats).await, seats[0].clone()));
    }
    server.kill();
    for (damage, (_, seat)) in damages.iter().zip(&games) {
        server.database.execute(&damage.replace("ID", &i64::from_str_radix(&seat.game_id, 16).unwrap().to_string()));
    }
    server.restart();

    let report = fails(&mut server.command(&["db", "check", "--db", &server.database.location]));
    let (end, sound) = games.pop().unwrap();
    for (_, seat) in games {
        let sentence = refused(seat.on(&server).try_view(false).await, Code::DataLoss, "DAMAGED_DATA");
        assert!(sentence.contains(&seat.game_id) && report.contains(&sentence), "{sentence}\n{report}");
    }
    assert_eq!(sound.on(&server).view().await, end);
    assert!(report.contains("4 of 5 games are damaged"), "{report}");
}

#[test]
fn a_database_from_a_newer_release_is_refused_untouched() {
    let mut server = Server::start(&[]);
    server.kill();
    let database = &server.database;
    database.execute(
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
         SELECT 9999, 'future', success, checksum, 0 FROM _sqlx_migrations WHERE version = 1",
    );
    let before = std::fs::read(&database.location).ok();
    assert!(Server::try_on(database, &[]).err().unwrap().contains("a newer release of cardhall wrote it"));
    assert!(std::fs::read(&database.location).ok() == before);
}

#[test]
fn a_file_that_is_not_ours_is_refused_untouched() {
    let (text, foreign) = (Database::sqlite(), Database::sqlite());
    text.file("test.db", "my diary\n");
    foreign.execute("CREATE TABLE recipes (name TEXT)");
    for (database, why) in [(text, "it is not a SQLite database"), (foreign, "it is another program's database")] {
        let before = std::fs::read(&database.location).unwrap();
        assert!(Server::try_on(&database, &[]).err().unwrap().contains(why));
        assert!(std::fs::read(&database.location).unwrap() == before);
    }
}

#[tokio::test]
async fn a_second_server_on_the_same_file_is_refused() {
    let first = Server::on(&Database::sqlite(), &[]);
    assert!(Server::try_on(&first.database, &[]).err().unwrap().contains("another cardhall server is using it"));
    assert!(finish(&first.create(game(GameKind::Algolike, &[])).await).await.result.is_some());
}

#[cfg(unix)]
#[tokio::test]
async fn sigterm_answers_those_who_wait_and_tells_streams_to_resume() {
    let mut server = Server::start(&[]);
    let seats = server.create(game(GameKind::Algolike, &[])).await;
    let mut watch = seats[0].watch(Some(0)).await.unwrap();
    let mut play = Play::open(server.games()).await.unwrap();
    let mut seek =
        server.seek(&server.register("Aoi").await.key, pb::SeekRequest { kind: 1, ..Default::default() }).await;
    let stop = async {
        eventually("the call was waiting", async || (server.metric("streams") == 4.0).then_some(())).await;
        server.signal("TERM");
    };
    let (waited, ()) = tokio::join!(seats[1].try_view(true), stop);
    assert_eq!(waited.unwrap().decision, None);
    refused(watch.message().await, Code::Unavailable, "SHUTTING_DOWN");
    refused(play.next().await, Code::Unavailable, "SHUTTING_DOWN");
    refused(seek.message().await, Code::Unavailable, "SHUTTING_DOWN");
    assert!(eventually("the server exited", async || server.process.try_wait().unwrap()).await.success());
}
