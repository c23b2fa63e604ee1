//! The database goes back in time, as when a standby that lags is promoted.

use tonic::{Code, Status, Streaming};

use crate::support::{
    pb::{GameKind, play_response::Response},
    *,
};

/// Takes the first legal action of whoever must act.
async fn step(seats: &[Seat]) -> Result<pb::View, Status> {
    let acting = &seats[seats[0].view().await.seats.iter().position(|seat| seat.to_act).unwrap()];
    acting.submit(acting.view().await.decision.unwrap().id, 0).await
}

async fn game_at_version_3(server: &Server) -> Vec<Seat> {
    let seats = server.create(game(GameKind::Birdhead, &[])).await;
    for _ in 0..3 {
        step(&seats).await.unwrap();
    }
    seats
}

/// The seat that must act, and its decision, as they are before the loss.
async fn open_decision(seats: &[Seat]) -> (&Seat, u32) {
    let acting = &seats[seats[0].view().await.seats.iter().position(|seat| seat.to_act).unwrap()];
    (acting, acting.view().await.decision.unwrap().id)
}

async fn watch(seat: &Seat, after: Option<(u32, Option<u32>)>) -> Result<Streaming<pb::WatchGameResponse>, Status> {
    let request = pb::WatchGameRequest {
        game_id: seat.game_id.clone(),
        token: seat.token.clone(),
        after_version: after.map(|(version, _)| version),
        after_stamp: after.and_then(|(_, stamp)| stamp),
        with_stamps: true,
    };
    Ok(seat.games.clone().watch_game(request).await?.into_inner())
}

#[tokio::test]
async fn no_move_is_acknowledged_on_top_of_a_lost_step_and_the_game_goes_on_from_what_is_stored() {
    let mut server = Server::start(&[]);
    let seats = game_at_version_3(&server).await;
    let (acting, decision) = open_decision(&seats).await;
    server.database.execute("DELETE FROM steps WHERE version = 3");

    refused(acting.submit(decision, 0).await, Code::Aborted, "HISTORY_LOST");
    assert_eq!(seats[0].view().await.version, 2);
    let end = finish(&seats).await;
    server.restart();
    assert_eq!(seats[0].on(&server).view().await, end);
    succeeds(&mut server.command(&["db", "check", "--db", &server.database.location]));
}

#[tokio::test]
async fn a_game_whose_row_is_gone_takes_no_step_and_is_unknown() {
    let server = Server::start(&[]);
    let seats = server.create(game(GameKind::Algolike, &[])).await;
    let mut watching = watch(&seats[1], Some((0, None))).await.unwrap();
    server.database.execute("DELETE FROM games");
    refused(seats[0].submit(1, 0).await, Code::NotFound, "NO_SUCH_GAME");
    refused(watching.message().await, Code::Aborted, "HISTORY_LOST");
    refused(seats[0].try_view(false).await, Code::NotFound, "NO_SUCH_GAME");
    assert_eq!(server.database.count("steps"), 0);
}

#[tokio::test]
async fn a_watch_on_lost_history_is_aborted_and_one_before_it_goes_on() {
    let server = Server::start(&[]);
    let seats = game_at_version_3(&server).await;
    let (acting, decision) = open_decision(&seats).await;
    let mut watching = watch(&seats[0], None).await.unwrap();
    let mut stamps = Vec::new();
    for _ in 0..=3 {
        stamps.push(watching.message().await.unwrap().unwrap().stamp);
    }
    server.database.execute("DELETE FROM steps WHERE version = 3");
    acting.submit(decision, 0).await.unwrap_err();

    refused(watching.message().await, Code::Aborted, "HISTORY_LOST");
    refused(watch(&seats[0], Some((3, stamps[3]))).await, Code::Aborted, "HISTORY_LOST");
    // Also once the game has another step of that version.
    step(&seats).await.unwrap();
    refused(watch(&seats[0], Some((3, stamps[3]))).await, Code::Aborted, "HISTORY_LOST");
    let next = watch(&seats[0], Some((2, stamps[2]))).await.unwrap().message().await.unwrap().unwrap();
    assert_eq!(next.view.unwrap().version, 3);
}

#[tokio::test]
async fn a_play_stream_is_asked_again_for_a_decision_that_was_lost() {
    let server = Server::start(&[]);
    let seats = server.create(game(GameKind::Algolike, &[])).await;
    let mut play = Play::open(server.games()).await.unwrap();
    play.attach(0, &seats[0].game_id, &seats[0].token);
    let (_, first) = play.next().await.unwrap();
    step(&seats).await.unwrap();
    let (acting, decision) = open_decision(&seats).await;
    server.database.execute("DELETE FROM steps");
    acting.submit(decision, 0).await.unwrap_err();
    loop {
        match play.next().await.unwrap().1 {
            Response::View(view) if view.version == 1 => {}
            again => break assert_eq!(again, first),
        }
    }
}

#[tokio::test]
async fn a_built_in_bot_plays_on_from_what_is_stored() {
    let server = Server::start(&[]);
    let seat = server.create(game(GameKind::Birdhead, &["me", "random", "random"])).await.remove(0);
    let mut view = seat.wait().await;
    while view.version < 4 {
        view = seat.answer(view.decision.unwrap().id, pb::submit_action_request::Choice::Index(0), true).await.unwrap();
    }
    server.database.execute(&format!("DELETE FROM steps WHERE version = {}", view.version));
    refused(seat.submit(view.decision.unwrap().id, 0).await, Code::Aborted, "HISTORY_LOST");
    assert_eq!(seat.finish().await.result.unwrap().reason(), pb::EndReason::Rules);
}

#[tokio::test]
async fn a_new_duel_stores_its_deck_again_if_the_database_has_lost_it() {
    let mut server = Server::start(&[]);
    let mut duel = game(GameKind::Duel, &["me", "me"]);
    duel.seats[0].deck = server.deck_choice(1).await;
    server.create(duel.clone()).await;
    server.database.execute("DELETE FROM games; DELETE FROM game_decks; DELETE FROM recorded_decks");
    let seat = server.create(duel).await.remove(0);
    server.restart();
    assert_eq!(seat.on(&server).view().await.status(), pb::GameStatus::Playing);
}
