//! `Play`.

use tonic::Code;

use crate::support::{
    pb::{GameKind, play_response::Response},
    *,
};

async fn next_view(play: &mut Play) -> (u64, pb::View) {
    match play.next().await.unwrap() {
        (tag, Response::View(view)) => (tag, view),
        other => panic!("{other:?}"),
    }
}

async fn next_refusal(play: &mut Play) -> (u64, u32, Code, String) {
    match play.next().await.unwrap() {
        (tag, Response::Refusal(refusal)) => (tag, refusal.decision_id, refusal.code.into(), refusal.reason),
        other => panic!("{other:?}"),
    }
}

#[tokio::test]
async fn one_stream_plays_every_seat_of_many_games() {
    let server = Server::start(&[]);
    let mut play = Play::open(server.games()).await.unwrap();
    let mut seats = Vec::new();
    for kind in KINDS.repeat(2) {
        seats.extend(server.create(game(kind, &[])).await);
    }
    (0..).zip(&seats).for_each(|(tag, seat)| play.attach(tag, &seat.game_id, &seat.token));
    let mut asked = vec![0; seats.len()];
    let mut playing = seats.len();
    while playing > 0 {
        let (tag, view) = next_view(&mut play).await;
        assert_eq!(view.game_id, seats[tag as usize].game_id);
        let Some(decision) = &view.decision else {
            assert!(view.result.is_some());
            playing -= 1;
            continue;
        };
        asked[tag as usize] += 1;
        assert_eq!(decision.id, asked[tag as usize], "each decision is sent once");
        play.answer(tag, decision.id, any_index(&view), false);
    }
}

#[tokio::test]
async fn a_refusal_is_an_answer_on_the_stream_and_not_its_end() {
    let server = Server::start(&[]);
    let seat = server.create(game(GameKind::Algolike, &[])).await.remove(0);
    let mut play = Play::open(server.games()).await.unwrap();
    play.attach(7, &seat.game_id, "wrong");
    assert_eq!(next_refusal(&mut play).await, (7, 0, Code::PermissionDenied, "WRONG_TOKEN".into()));
    play.answer(7, 1, 0, false);
    assert_eq!(next_refusal(&mut play).await, (7, 1, Code::NotFound, "NOT_ATTACHED".into()));
    play.send(None);
    assert_eq!(next_refusal(&mut play).await, (0, 0, Code::InvalidArgument, "BAD_REQUEST".into()));

    play.attach(7, &seat.game_id, &seat.token);
    next_view(&mut play).await;
    play.answer(7, 1, 999, false);
    assert_eq!(next_refusal(&mut play).await, (7, 1, Code::InvalidArgument, "ILLEGAL_ACTION".into()));
    for _ in 0..2 {
        play.answer(7, 1, 0, true);
        assert_eq!(play.next().await.unwrap(), (7, Response::Stored(1)));
    }
    play.answer(7, 1, 1, true);
    assert_eq!(next_refusal(&mut play).await, (7, 1, Code::Aborted, "DECISION_SETTLED".into()));
    assert_eq!(seat.view().await.version, 1);
}

#[tokio::test]
async fn what_is_still_open_is_sent_again_after_a_break_and_after_a_suspension() {
    let mut server = Server::start(&[]);
    let seat = server.create(game(GameKind::Birdhead, &["me", "greedy"])).await.remove(0);
    let mut play = Play::open(server.games()).await.unwrap();
    play.attach(1, &seat.game_id, &seat.token);
    let before = next_view(&mut play).await;

    server.restart();
    let (seat, mut play) = (seat.on(&server), Play::open(server.games()).await.unwrap());
    play.attach(1, &seat.game_id, &seat.token);
    assert_eq!(next_view(&mut play).await, before);
    seat.suspend().await.unwrap();
    seat.resume().await.unwrap();
    assert_eq!(next_view(&mut play).await.1.decision, before.1.decision);
}

#[tokio::test]
async fn an_answer_that_crosses_the_games_end_is_judged_as_the_unary_call_would() {
    let server = Server::start(&[]);
    let seat = server.create(game(GameKind::Algolike, &[])).await.remove(0);
    seat.submit(1, 0).await.unwrap();
    seat.resign().await.unwrap();
    let mut play = Play::open(server.games()).await.unwrap();
    play.attach(1, &seat.game_id, &seat.token);
    assert!(next_view(&mut play).await.1.result.is_some());
    play.answer(1, 1, 0, true);
    assert_eq!(play.next().await.unwrap(), (1, Response::Stored(1)));
    play.answer(1, 2, 0, true);
    assert_eq!(next_refusal(&mut play).await, (1, 2, Code::FailedPrecondition, "GAME_OVER".into()));
}
