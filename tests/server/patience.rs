//! A rated game always counts: a seat that keeps it waiting forfeits.

use std::time::SystemTime;

use crate::support::{
    pb::{EndReason, GameKind, GameStatus},
    *,
};

/// The seats of a new rated game, in seat order.
async fn rated(server: &Server, kind: GameKind, clock: Option<pb::Clock>) -> Vec<Seat> {
    let request = pb::SeekRequest { kind: kind.into(), clock, ..Default::default() };
    let mut seeks = Vec::new();
    for _ in 0..2 {
        let key = server.register(&format!("{:x}", rand::random::<u64>())).await.key;
        seeks.push(server.seek(&key, request.clone()).await);
    }
    let mut seats = Vec::new();
    for seek in seeks {
        seats.push(server.seated(seek).await);
    }
    if seats[0].view().await.seat() == 1 {
        seats.reverse();
    }
    seats
}

async fn places_by_time(seat: &Seat) -> Vec<u32> {
    let result = seat.watch_to_end(None).await.pop().unwrap().view.unwrap().result.unwrap();
    assert_eq!(result.reason(), EndReason::TimedOut);
    result.places
}

fn seconds_left(seat: &pb::SeatInfo) -> Option<u64> {
    let deadline = SystemTime::try_from(seat.deadline?).unwrap();
    Some(deadline.duration_since(SystemTime::now()).unwrap_or_default().as_secs())
}

#[tokio::test]
async fn a_seat_that_walks_away_forfeits_whatever_its_clock_and_the_game_counts() {
    let mut server = Server::start(&["--rated-patience", "2s"]);
    let unrated = server.create(game(GameKind::Algolike, &[])).await;
    let games =
        [rated(&server, GameKind::Algolike, None).await, rated(&server, GameKind::Algolike, clock(3_600_000, 0)).await];
    server.restart();
    eventually("both counted", async || (server.database.count("rated_games") == 4).then_some(())).await;
    for seats in games {
        assert_eq!(places_by_time(&seats[1].on(&server)).await, [2, 1]);
    }
    let view = unrated[0].on(&server).view().await;
    assert_eq!((view.status(), view.seats[0].deadline), (GameStatus::Playing, None));

    // The stored games do not depend on the patience of the server that reads them.
    succeeds(&mut server.command(&["db", "check", "--db", &server.database.location]));
}

#[tokio::test]
async fn views_show_the_deadline_of_whoever_keeps_the_game_waiting() {
    let server = Server::start(&[]);
    let seats = rated(&server, GameKind::Algolike, None).await;
    let left = |view: &pb::View| {
        view.seats.iter().map(|seat| seconds_left(seat).map(|left| left.div_ceil(600))).collect::<Vec<_>>()
    };
    let view = seats[0].view().await;
    assert_eq!(view.decision.as_ref().unwrap().deadline, view.seats[0].deadline);
    let about_an_hour = |left: Option<u64>| left.is_some_and(|tens_of_minutes| (6..=7).contains(&tens_of_minutes));
    assert!(about_an_hour(left(&view)[0]) && left(&view)[1].is_none(), "{view:?}");

    seats[0].suspend().await.unwrap();
    assert!(left(&seats[1].suspend().await.unwrap()).into_iter().all(about_an_hour));
    let view = seats[0].resume().await.unwrap();
    assert!(left(&view)[0].is_none() && about_an_hour(left(&view)[1]), "{view:?}");
}

#[tokio::test]
async fn in_a_suspension_every_seat_that_has_not_resumed_forfeits() {
    let server = Server::start(&["--rated-patience", "4s"]);
    let suspended = async |resumers: &[usize]| {
        let seats = rated(&server, GameKind::Algolike, clock(3_600_000 + resumers.len() as u64, 0)).await;
        for seat in &seats {
            seat.suspend().await.unwrap();
        }
        for &seat in resumers {
            seats[seat].resume().await.unwrap();
        }
        places_by_time(&seats[0]).await
    };
    assert_eq!(tokio::join!(suspended(&[0]), suspended(&[])), (vec![1, 2], vec![1, 1]));
}

#[tokio::test]
async fn suspending_again_and_again_does_not_put_off_a_loss_to_a_bot() {
    let server = Server::start(&["--rated-patience", "2s"]);
    let request = pb::SeekRequest {
        kind: GameKind::Algolike.into(),
        fill_after: Some(Default::default()),
        fill_bot: "random".into(),
        ..Default::default()
    };
    let seat = server.seated(server.seek(&server.register("Aoi").await.key, request).await).await;
    let own = seat.wait().await.seat() as usize;
    let stalling = async || {
        seat.suspend().await.ok();
        sleep_ms(700).await;
        seat.resume().await.ok();
        seat.suspend().await.err().map(drop)
    };
    eventually("the seat forfeited", stalling).await;
    assert_eq!(places_by_time(&seat).await[own], 2);
}

#[tokio::test]
async fn a_rated_game_of_the_first_release_gets_the_whole_patience_after_the_upgrade() {
    let database = Database::sqlite();
    let mut server = Server::on(&database, &[]);
    let seats = rated(&server, GameKind::Algolike, None).await;
    server.kill();
    // As the first release left it, a day ago: schema 1, and no keeper for a game without a clock.
    let (current, database) = (database, Database::sqlite());
    std::fs::copy("tests/fixtures/v1/cardhall.db", &database.location).unwrap();
    database.execute(&format!(
        "ATTACH '{}' AS current; DELETE FROM games; DELETE FROM steps; DELETE FROM listings; DELETE FROM rated_games;
         INSERT INTO players SELECT id, name, name_key, bot, key_hash FROM current.players;
         INSERT INTO games SELECT id, setup, secrets, owner, request, status, summary, changed, NULL, to_rate
         FROM current.games;
         INSERT INTO listings SELECT game_id, list, status, kind FROM current.listings WHERE list = '*';
         INSERT INTO steps SELECT * FROM current.steps;
         UPDATE clock SET (beat, paused) = (SELECT beat, paused - 86400000 FROM current.clock)",
        current.location
    ));
    let mut server = Server::on(&database, &[]);
    assert!(seconds_left(&seats[0].on(&server).view().await.seats[0]).unwrap() > 3000);
    server.options = vec!["--rated-patience".into(), "1s".into()];
    server.restart();
    eventually("it counted", async || (database.count("rated_games") == 2).then_some(())).await;
}

#[test]
fn a_patience_without_a_unit_or_of_no_time_is_refused() {
    for patience in ["60", "0s", "soon"] {
        let error = Server::try_on(&Database::sqlite(), &["--rated-patience", patience]).err().unwrap();
        assert!(error.contains("--rated-patience"), "{error}");
    }
}
