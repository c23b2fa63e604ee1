//! Clocks.

use std::time::{Duration, SystemTime};

use tonic::Code;

use crate::support::{
    pb::{EndReason, GameKind, GameStatus},
    *,
};

fn clocked(kind: GameKind, seats: &[&str], per_decision_ms: u64, reserve_ms: u64) -> pb::CreateGameRequest {
    pb::CreateGameRequest { clock: clock(per_decision_ms, reserve_ms), ..game(kind, seats) }
}

fn ending(view: pb::View) -> (Vec<u32>, EndReason) {
    let result = view.result.unwrap();
    (result.places.clone(), result.reason())
}

fn reserve(view: &pb::View, seat: usize) -> Duration {
    view.seats[seat].reserve.unwrap().try_into().unwrap()
}

#[tokio::test]
async fn the_view_shows_the_deadline_and_only_time_beyond_each_decision_is_drawn_from_the_reserve() {
    let server = Server::start(&[]);
    let generous = server.create(clocked(GameKind::Algolike, &[], 600_000, 60_000)).await;
    let view = generous[0].view().await;
    let deadline = view.decision.unwrap().deadline;
    let left = SystemTime::try_from(deadline.unwrap()).unwrap().duration_since(SystemTime::now()).unwrap();
    assert!((600..=661).contains(&left.as_secs()), "{left:?}");
    assert_eq!((view.seats[0].deadline, view.seats[1].deadline), (deadline, None));

    let tight = server.create(clocked(GameKind::Algolike, &[], 1, 60_000)).await;
    sleep_ms(600).await;
    assert_eq!(reserve(&generous[0].submit(1, 0).await.unwrap(), 0), Duration::from_secs(60));
    let view = tight[0].submit(1, 0).await.unwrap();
    assert!(reserve(&view, 0) < Duration::from_millis(59_900) && reserve(&view, 1) == Duration::from_secs(60));
}

#[tokio::test]
async fn a_seat_that_runs_out_forfeits_with_nobody_connected_also_after_a_restart() {
    let mut server = Server::start(&[]);
    let key = server.register("Aoi").await.key;
    let seats = server.create_as(&key, clocked(GameKind::Algolike, &[], 500, 500)).await;
    server.restart();
    let mut games = server.games();
    let listed = async || {
        games.list_games(with_key(&key, pb::ListGamesRequest::default())).await.unwrap().get_mut().games[0]
            .result
            .take()
    };
    let result = eventually("the seat forfeited", listed).await;
    assert_eq!((result.reason(), result.places), (EndReason::TimedOut, vec![2, 1]));
    refused(seats[0].on(&server).submit(1, 0).await, Code::FailedPrecondition, "GAME_OVER");
}

#[tokio::test]
async fn a_clocked_game_survives_an_outage_longer_than_its_clock() {
    let mut server = Server::start(&[]);
    let seat = server.create(clocked(GameKind::Algolike, &[], 0, 2000)).await.remove(0);
    let before = seat.view().await.seats[0].deadline.unwrap();
    server.kill();
    sleep_ms(2500).await;
    server.restart();
    let seat = seat.on(&server);
    assert!(seat.view().await.seats[0].deadline.unwrap().seconds >= before.seconds + 2);
    assert_eq!(seat.submit(1, 0).await.unwrap().status(), GameStatus::Playing);
}

#[tokio::test]
async fn a_move_that_races_its_deadline_has_one_outcome() {
    let server = Server::start(&[]);
    let race = async |delay_ms| {
        let seats = server.create(clocked(GameKind::Algolike, &[], 300, 0)).await;
        sleep_ms(delay_ms).await;
        let landed = seats[0].submit(1, 0).await.is_ok();
        let end = seats[0].watch_to_end(None).await.pop().unwrap().view.unwrap();
        assert_eq!(seats[0].submit(1, 0).await.is_ok(), landed);
        // If the move landed, it is the other seat that then runs out.
        let expected = if landed { (2, vec![1, 2]) } else { (1, vec![2, 1]) };
        assert_eq!((end.version, ending(end).0), expected);
    };
    futures_util::future::join_all((200..340).step_by(5).map(race)).await;
}

#[tokio::test]
async fn no_clock_runs_before_the_game_starts_or_while_it_is_suspended() {
    let server = Server::start(&[]);
    let waiting = server.create(clocked(GameKind::Algolike, &["me", "invite"], 1500, 0)).await;
    let suspended = server.create(clocked(GameKind::Algolike, &["me", "random"], 1500, 0)).await.remove(0);
    assert_eq!(suspended.suspend().await.unwrap().seats[0].deadline, None);
    // Play time passes meanwhile, since another clock runs.
    let running = server.create(clocked(GameKind::Algolike, &[], 1800, 0)).await;
    assert_eq!(ending(running[1].finish().await).1, EndReason::TimedOut);

    waiting[1].join("").await.unwrap();
    waiting[0].submit(1, 0).await.unwrap();
    suspended.resume().await.unwrap();
    suspended.submit(1, 0).await.unwrap();
}

#[tokio::test]
async fn in_birdhead_a_seat_that_runs_out_comes_last_and_the_others_finish() {
    let server = Server::start(&[]);
    let seat = server.create(clocked(GameKind::Birdhead, &["random", "me", "random"], 50, 0)).await.remove(1);
    let end = seat.watch_to_end(None).await.pop().unwrap().view.unwrap();
    assert_eq!(end.seats[1].left(), EndReason::TimedOut);
    let (places, reason) = ending(end);
    assert_eq!((places[1], reason), (3, EndReason::Rules));
}

#[tokio::test]
async fn no_clock_runs_out_while_a_move_cannot_be_written() {
    let server = Server::start(&[]);
    let seat = server.create(clocked(GameKind::Algolike, &[], 2000, 0)).await.remove(0);
    server.database.locked(sleep_ms(3500)).await;
    assert_eq!(seat.submit(1, 0).await.unwrap().status(), GameStatus::Playing);
}
