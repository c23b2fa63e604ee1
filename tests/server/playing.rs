//! Creating, joining and playing, and each way to be refused.

use tonic::Code;

use crate::support::{
    pb::{GameKind, GameStatus, submit_action_request::Choice},
    *,
};

#[tokio::test]
async fn every_game_is_played_to_its_end_in_every_seat_against_bots() {
    let server = Server::start(&[]);
    for info in server.games().list_game_kinds(pb::ListGameKindsRequest {}).await.unwrap().into_inner().kinds {
        for count in info.min_seats..=info.max_seats {
            for own in 0..count {
                let names: Vec<_> = (0..count).map(|seat| if seat == own { "me" } else { "random" }).collect();
                let end = server.create(game(info.kind(), &names)).await[own as usize].finish().await;
                assert_eq!((end.status(), end.seat, &end.decision), (GameStatus::Finished, Some(own), &None));
                let result = end.result.unwrap();
                assert_eq!((result.places.len() as u32, result.reason()), (count, pb::EndReason::Rules));
            }
        }
    }
}

#[tokio::test]
async fn no_seats_means_the_usual_number_all_the_callers() {
    let server = Server::start(&[]);
    for (kind, usual) in KINDS.into_iter().zip([2, 2, 4]) {
        let seats = server.create(game(kind, &[])).await;
        assert_eq!((seats.len(), seats[0].view().await.version), (usual, 0));
        assert!(finish(&seats).await.result.is_some());
    }
}

#[tokio::test]
async fn a_seed_makes_the_deal_and_the_bots_repeatable_and_every_view_says_so() {
    let server = Server::start(&[]);
    for kind in KINDS {
        let mut ends = Vec::new();
        for seed in [7, 7, 8] {
            let seats =
                server.create(pb::CreateGameRequest { seed: Some(seed), ..game(kind, &["me", "random"]) }).await;
            let end = seats[0].finish().await;
            assert!(end.seeded);
            ends.push((end.table, end.result));
        }
        assert_eq!(ends[0], ends[1]);
        assert_ne!(ends[0], ends[2]);
    }
}

#[tokio::test]
async fn an_invite_is_traded_once_and_the_game_starts_when_none_is_left() {
    let server = Server::start(&[]);
    let seats = server.create(game(GameKind::Birdhead, &["me", "invite", "invite"])).await;
    let waiting = seats[0].view().await;
    assert_eq!((waiting.status(), waiting.table, waiting.seats[1].invited), (GameStatus::Waiting, None, true));
    refused(seats[0].submit(1, 0).await, Code::FailedPrecondition, "NOT_STARTED");
    refused(seats[1].try_view(false).await, Code::PermissionDenied, "WRONG_TOKEN");

    let second = seats[1].join(&server.register("Aoi").await.key).await.unwrap();
    refused(seats[1].join("").await.map(drop), Code::NotFound, "NO_SUCH_INVITE");
    assert_eq!(second.view().await.status(), GameStatus::Waiting);
    let third = seats[2].join("").await.unwrap();
    let end = finish(&[seats[0].clone(), second, third]).await;
    assert_eq!((end.seats[1].name.as_str(), end.seats[1].invited), ("Aoi", false));
}

#[tokio::test]
async fn the_same_answer_lands_once_however_far_the_game_has_moved_on() {
    let server = Server::start(&[]);
    for kind in KINDS {
        let seat =
            server.create(pb::CreateGameRequest { seed: Some(1), ..game(kind, &["me", "random"]) }).await.remove(0);
        let decision = seat.wait().await.decision.unwrap();
        seat.submit(decision.id, 1).await.unwrap();
        let end = seat.finish().await;
        let same = Choice::Action(decision.legal_actions[1].clone());
        assert_eq!(seat.submit(decision.id, 1).await.unwrap(), end);
        assert_eq!(seat.answer(decision.id, same, false).await.unwrap(), end);
        refused(seat.submit(decision.id, 0).await, Code::Aborted, "DECISION_SETTLED");
        refused(seat.submit(decision.id, 9999).await, Code::Aborted, "DECISION_SETTLED");
        refused(seat.submit(9999, 0).await, Code::FailedPrecondition, "GAME_OVER");
    }
}

#[tokio::test]
async fn of_two_clients_that_race_with_different_answers_exactly_one_wins() {
    let server = Server::start(&[]);
    for _ in 0..20 {
        let seat = server.create(game(GameKind::Algolike, &[])).await.remove(0);
        let rival = seat.on(&server);
        let (one, other) = tokio::join!(seat.submit(1, 0), rival.submit(1, 1));
        let loser = if one.is_ok() { other } else { other.and(one) };
        refused(loser, Code::Aborted, "DECISION_SETTLED");
        assert_eq!(seat.view().await.version, 1);
    }
}

#[tokio::test]
async fn seats_that_act_at_the_same_time_do_not_outdate_each_other() {
    let server = Server::start(&[]);
    let seats = server.create(game(GameKind::Duel, &[])).await;
    let duel = |action| {
        Choice::Action(pb::Action { action: Some(pb::action::Action::Duel(pb::DuelAction { action: Some(action) })) })
    };
    for seat in &seats {
        seat.answer(1, duel(pb::duel_action::Action::Mulligan(false)), false).await.unwrap();
    }
    let throw = |throw: pb::Janken| duel(pb::duel_action::Action::Janken(throw.into()));
    let (rock, paper) = tokio::join!(
        seats[0].answer(2, throw(pb::Janken::Rock), false),
        seats[1].answer(2, throw(pb::Janken::Paper), false)
    );
    assert!(rock.is_ok() && paper.is_ok());
    assert_eq!(seats[1].view().await.decision.unwrap().id, 3);
}

#[tokio::test]
async fn a_refused_action_says_why_and_changes_nothing() {
    let server = Server::start(&[]);
    let seats = server.create(game(GameKind::Algolike, &[])).await;
    let before = seats[0].view().await;
    let attack = pb::action::Action::Algolike(pb::AlgolikeAction { attacker: None, target: 0, guess: 12 });
    let of_another_game = pb::action::Action::Birdhead(pb::BirdheadAction { cards: vec![2] });
    for action in [Some(attack), Some(of_another_game), None] {
        let answer = seats[0].answer(1, Choice::Action(pb::Action { action }), false).await;
        assert!(!refused(answer, Code::InvalidArgument, "ILLEGAL_ACTION").is_empty());
    }
    let sentence = refused(seats[0].submit(1, 24).await, Code::InvalidArgument, "ILLEGAL_ACTION");
    assert_eq!(sentence, "there is no action 24; choose an index from 0 to 23");
    refused(seats[0].submit(0, 0).await, Code::InvalidArgument, "BAD_REQUEST");
    refused(seats[0].submit(2, 0).await, Code::FailedPrecondition, "NOT_YOUR_TURN");
    refused(seats[1].submit(1, 0).await, Code::FailedPrecondition, "NOT_YOUR_TURN");
    refused(seats[0].with_token("").submit(1, 0).await, Code::PermissionDenied, "WRONG_TOKEN");
    assert_eq!(seats[0].view().await, before);
}

#[tokio::test]
async fn a_malformed_request_for_a_game_is_refused_with_its_cause() {
    let server = Server::start(&[]);
    let algolike = |seats| game(GameKind::Algolike, seats);
    let with_deck = |kind, deck| {
        let mut request = game(kind, &["me", "random"]);
        request.seats[0].deck = Some(pb::DeckChoice { deck: Some(deck) });
        request
    };
    let id = |id: &str| pb::deck_choice::Deck::Id(id.to_owned());
    let backwards = pb::Clock { per_decision: Some(prost_types::Duration { seconds: -1, nanos: 0 }), reserve: None };
    for (request, code, why) in [
        (game(GameKind::Unspecified, &[]), Code::InvalidArgument, "BAD_REQUEST"),
        (pb::CreateGameRequest { kind: 99, ..algolike(&[]) }, Code::InvalidArgument, "BAD_REQUEST"),
        (algolike(&["me"]), Code::InvalidArgument, "BAD_REQUEST"),
        (game(GameKind::Birdhead, &["me"; 5]), Code::InvalidArgument, "BAD_REQUEST"),
        (algolike(&["me", "nobody"]), Code::InvalidArgument, "UNKNOWN_BOT"),
        (algolike(&["me", "search:sims=\u{1b}[2J:sims=1"]), Code::InvalidArgument, "UNKNOWN_BOT"),
        (algolike(&["me", ""]), Code::InvalidArgument, "UNKNOWN_BOT"),
        (algolike(&["me", "search:depth=3"]), Code::InvalidArgument, "UNKNOWN_BOT"),
        (algolike(&["me", "search:sims=100001"]), Code::ResourceExhausted, "TOO_LARGE"),
        (game(GameKind::Birdhead, &["me", "sarsa:weights=test.db"]), Code::InvalidArgument, "UNKNOWN_BOT"),
        (pb::CreateGameRequest { clock: clock(0, 0), ..algolike(&[]) }, Code::InvalidArgument, "BAD_REQUEST"),
        (pb::CreateGameRequest { clock: Some(backwards), ..algolike(&[]) }, Code::InvalidArgument, "BAD_REQUEST"),
        (pb::CreateGameRequest { clock: clock(1 << 60, 0), ..algolike(&[]) }, Code::ResourceExhausted, "TOO_LARGE"),
        (pb::CreateGameRequest { request_id: "1".into(), ..algolike(&[]) }, Code::InvalidArgument, "BAD_REQUEST"),
        (with_deck(GameKind::Algolike, id("starter-fire")), Code::InvalidArgument, "BAD_REQUEST"),
        (with_deck(GameKind::Duel, id("no such deck")), Code::NotFound, "NO_SUCH_DECK"),
        (
            with_deck(GameKind::Duel, pb::deck_choice::Deck::List(Default::default())),
            Code::FailedPrecondition,
            "ILLEGAL_DECK",
        ),
    ] {
        refused(server.games().create_game(request).await, code, why);
    }
}

#[tokio::test]
async fn an_unknown_game_or_invite_is_not_found() {
    let server = Server::start(&[]);
    let seats = server.create(game(GameKind::Algolike, &["me", "invite"])).await;
    for game_id in ["nonsense", "0000000000000001", "ffffffffffffffff", "'; DROP TABLE games; --\0"] {
        let lost = Seat { game_id: game_id.to_owned(), ..seats[0].clone() };
        refused(lost.try_view(false).await, Code::NotFound, "NO_SUCH_GAME");
    }
    for invite in ["", "nonsense", &format!("{}-{}", seats[0].game_id, seats[0].token)] {
        refused(seats[0].with_token(invite).join("").await.map(drop), Code::NotFound, "NO_SUCH_INVITE");
    }
}

#[tokio::test]
async fn a_create_or_join_whose_answer_was_lost_gives_the_same_game_and_tokens() {
    let mut server = Server::start(&[]);
    let request =
        pb::CreateGameRequest { request_id: "a3c1e5d0-create-1".into(), ..game(GameKind::Duel, &["me", "invite"]) };
    let (one, other) = tokio::join!(server.create(request.clone()), server.create(request.clone()));
    assert_eq!((&one[0].game_id, &one[0].token), (&other[0].game_id, &other[0].token));
    let join = |id: &str| pb::JoinGameRequest { invite: one[1].token.clone(), deck: None, request_id: id.into() };
    let joined = server.games().join_game(join("b7f2c9e4-join-001")).await.unwrap().into_inner();

    server.restart();
    let again = server.create(request.clone()).await;
    assert_eq!((&again[0].token, &again[1].token), (&one[0].token, &one[1].token));
    assert_eq!(server.games().join_game(join("b7f2c9e4-join-001")).await.unwrap().into_inner(), joined);
    refused(server.games().join_game(join("b7f2c9e4-join-002")).await, Code::NotFound, "NO_SUCH_INVITE");
    let changed = pb::CreateGameRequest { spectators: true, ..request.clone() };
    refused(server.games().create_game(changed).await, Code::InvalidArgument, "REQUEST_ID_REUSED");
    let of_a_player = server.create_as(&server.register("Aoi").await.key, request).await;
    assert_ne!(of_a_player[0].game_id, one[0].game_id);
}

#[tokio::test]
async fn a_hint_is_given_only_against_built_in_bots() {
    let server = Server::start(&["--max-bot-sims", "20"]);
    let hint = async |seat: &Seat| {
        server.games().get_hint(pb::GetHintRequest { game_id: seat.game_id.clone(), token: seat.token.clone() }).await
    };
    let seat = server.create(game(GameKind::Algolike, &["me", "random"])).await.remove(0);
    let (decision, given) = (seat.wait().await.decision.unwrap(), hint(&seat).await.unwrap().into_inner());
    assert_eq!(
        (given.decision_id, given.action.as_ref()),
        (decision.id, decision.legal_actions.get(given.index as usize))
    );

    let seats = server.create(game(GameKind::Algolike, &["me", "invite"])).await;
    seats[1].join("").await.unwrap();
    refused(hint(&seats[0]).await, Code::FailedPrecondition, "NO_HINTS");
}

#[tokio::test]
async fn the_operator_offers_a_bot_by_name_and_its_games_outlive_the_offer() {
    let mut server = Server::start(&["--bot", "house=search:sims=5"]);
    let kinds = server.games().list_game_kinds(pb::ListGameKindsRequest {}).await.unwrap().into_inner().kinds;
    assert!(
        kinds
            .iter()
            .all(|kind| ["random", "best", "house"].iter().all(|name| kind.bots.iter().any(|bot| bot.name == *name)))
    );
    let seat = server.create(game(GameKind::Algolike, &["me", "house"])).await.remove(0);
    server.options.clear();
    server.restart();
    assert!(seat.on(&server).finish().await.result.is_some());
}
