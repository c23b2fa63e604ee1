//! Resigning, cancelling and suspending.

use tonic::Code;

use crate::support::{
    pb::{EndReason, GameKind, GameStatus},
    *,
};

fn ended(places: &[u32], reason: EndReason) -> Option<pb::GameResult> {
    Some(pb::GameResult { places: places.to_vec(), reason: reason.into() })
}

#[tokio::test]
async fn a_seat_can_resign_out_of_turn_and_retry_it() {
    let server = Server::start(&[]);
    for kind in KINDS {
        let seats = server.create(game(kind, &["me", "me"])).await;
        let end = seats[1].resign().await.unwrap();
        assert_eq!(end.result, ended(&[1, 2], EndReason::Resigned));
        assert_eq!(seats[1].resign().await.unwrap(), end);
        refused(seats[0].resign().await, Code::FailedPrecondition, "GAME_OVER");
    }
}

#[tokio::test]
async fn a_waiting_game_is_cancelled_by_a_token_an_unused_invite_or_resigning() {
    let server = Server::start(&[]);
    for way in 0..3 {
        let seats = server.create(game(GameKind::Duel, &["me", "invite"])).await;
        let cancel = async || if way == 2 { seats[0].resign().await } else { seats[way].cancel().await }.unwrap();
        assert_eq!((cancel().await.result, cancel().await.version), (ended(&[1, 1], EndReason::Abandoned), 1));
        refused(seats[1].join("").await.map(drop), Code::FailedPrecondition, "GAME_OVER");
    }
    let seats = server.create(game(GameKind::Duel, &["me", "invite"])).await;
    seats[1].join("").await.unwrap();
    refused(seats[0].cancel().await, Code::FailedPrecondition, "ALREADY_STARTED");
    refused(seats[1].cancel().await, Code::PermissionDenied, "WRONG_TOKEN");
}

#[tokio::test]
async fn in_birdhead_greedy_plays_for_whoever_resigns_and_the_first_to_leave_comes_last() {
    let server = Server::start(&[]);
    let seeded = |seats| pb::CreateGameRequest { seed: Some(4), ..game(GameKind::Birdhead, seats) };
    let seats = server.create(seeded(&[])).await;
    seats[3].resign().await.unwrap();
    assert_eq!(seats[1].resign().await.unwrap().status(), GameStatus::Playing);
    refused(seats[1].submit(99, 0).await, Code::FailedPrecondition, "SEAT_LEFT");
    let end = finish(&seats).await;
    let places = &end.result.as_ref().unwrap().places;
    assert_eq!((places[1], places[3]), (3, 4));

    let with_greedy = server.create(seeded(&["me", "greedy", "me", "greedy"])).await;
    assert_eq!(finish(&[with_greedy[0].clone(), with_greedy[2].clone()]).await.table, end.table);
}

#[tokio::test]
async fn the_last_seat_that_stays_wins() {
    let server = Server::start(&[]);
    let seats = server.create(game(GameKind::Birdhead, &["me"; 3])).await;
    seats[0].resign().await.unwrap();
    assert_eq!(seats[2].resign().await.unwrap().result, ended(&[3, 1, 2], EndReason::Resigned));
}

#[tokio::test]
async fn a_game_stops_when_every_outside_seat_has_asked_and_goes_on_when_all_are_back() {
    let mut server = Server::start(&[]);
    let seats = server.create(game(GameKind::Birdhead, &["me", "me", "search:sims=30"])).await;
    let asked = seats[0].suspend().await.unwrap();
    assert_eq!((asked.status(), asked.seats[0].wants_suspension), (GameStatus::Playing, true));
    let stopped = seats[1].suspend().await.unwrap();
    assert_eq!((stopped.status(), &stopped.decision), (GameStatus::Suspended, &None));
    refused(seats[0].submit(1, 0).await, Code::FailedPrecondition, "SUSPENDED");

    server.restart();
    let seats = [seats[0].on(&server), seats[1].on(&server)];
    sleep_ms(200).await;
    assert_eq!(seats[1].suspend().await.unwrap(), stopped);
    assert_eq!(seats[0].resume().await.unwrap().status(), GameStatus::Suspended);
    assert_eq!(seats[1].resume().await.unwrap().status(), GameStatus::Playing);
    assert_eq!(finish(&seats).await.result.unwrap().reason(), EndReason::Rules);
}

#[tokio::test]
async fn a_suspended_game_can_be_resigned() {
    let server = Server::start(&[]);
    let seat = server.create(game(GameKind::Birdhead, &["me", "random", "random"])).await.remove(0);
    seat.suspend().await.unwrap();
    seat.resign().await.unwrap();
    assert_eq!(seat.finish().await.result.unwrap().places[0], 3);
}

#[tokio::test]
async fn a_resume_can_be_taken_back_so_that_no_clock_starts_in_ones_absence() {
    let server = Server::start(&[]);
    let seats = server.create(pb::CreateGameRequest { clock: clock(60_000, 0), ..game(GameKind::Algolike, &[]) }).await;
    for seat in &seats {
        seat.suspend().await.unwrap();
    }
    seats[0].resume().await.unwrap();
    seats[0].suspend().await.unwrap();
    let view = seats[1].resume().await.unwrap();
    assert_eq!((view.status(), view.seats[0].deadline), (pb::GameStatus::Suspended, None));
    assert_eq!(seats[0].resume().await.unwrap().status(), pb::GameStatus::Playing);
}

#[tokio::test]
async fn a_game_of_bots_alone_is_stopped_by_its_creator_and_nobody_else() {
    let server = Server::start(&[]);
    let (own, other) = (server.register("Aoi").await.key, server.register("Ren").await.key);
    let slow = game(GameKind::Duel, &["search:sims=100000"; 2]);
    let create = async || server.games().create_game(with_key(&own, slow.clone())).await.unwrap().into_inner();
    let cancel = async |game: &pb::CreateGameResponse, key: &str, token: &str| {
        let request = pb::CancelGameRequest { game_id: game.game_id.clone(), token: token.into() };
        Ok(server
            .games()
            .cancel_game(with_key(key, request))
            .await?
            .into_inner()
            .view
            .unwrap()
            .result
            .unwrap()
            .reason())
    };
    let (first, second) = (create().await, create().await);
    refused(cancel(&first, &other, "").await, Code::PermissionDenied, "WRONG_TOKEN");
    refused(cancel(&first, "", "").await, Code::PermissionDenied, "WRONG_TOKEN");
    refused(cancel(&first, "", &second.cancel_token).await, Code::PermissionDenied, "WRONG_TOKEN");
    for _retry in 0..2 {
        assert_eq!(cancel(&first, "", &first.cancel_token).await.unwrap(), pb::EndReason::Abandoned);
        assert_eq!(cancel(&second, &own, "").await.unwrap(), pb::EndReason::Abandoned);
    }
    eventually("the bots stopped thinking", async || (server.metric("bot_queue") == 0.0).then_some(())).await;

    let peeker = Seat { games: server.games(), game_id: first.game_id, token: first.cancel_token };
    refused(peeker.try_view(false).await, Code::PermissionDenied, "WRONG_TOKEN");
}
