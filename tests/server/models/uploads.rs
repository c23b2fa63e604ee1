use serde_json::Value;
use tonic::Code;

use super::*;

async fn play_against(server: &Server, name: &str) -> Seat {
    server.create(game(GameKind::Algolike, &["me", name])).await.remove(0)
}

async fn guesses_of(seat: &Seat) -> Vec<u32> {
    seat.finish().await;
    guesses_against(seat).await
}

#[tokio::test]
async fn a_game_keeps_its_model_through_a_replacement_a_removal_and_a_kill() {
    let mut server = Server::start(&[ALLOW]);
    let run = |server: &Server, line: &str| succeeds(&mut server.command(&line.split(' ').collect::<Vec<_>>()));
    server.database.file("high.onnx", Onnx::highest_id().bytes());
    server.database.file("low.onnx", Onnx::lowest_id().bytes());
    assert!(
        run(&server, "bot upload high.onnx --name net --game algolike --description Deep")
            .starts_with("@net now plays")
    );
    let listed: Value = serde_json::from_str(&run(&server, "bots --json")).unwrap();
    let listed = listed["bots"].as_array().unwrap().last().unwrap();
    assert_eq!(
        serde_json::json!([listed["name"], listed["online"], listed["games"], listed["description"]]).to_string(),
        r#"["net",true,["algolike"],"Deep"]"#
    );

    let first = play_against(&server, "@net").await;
    run(&server, "bot upload low.onnx --name net --game algolike");
    let second = play_against(&server, "@net").await;
    run(&server, "bot remove --name net");
    refused(
        server.guest().challenge(challenge(GameKind::Algolike, &["@net"])).await,
        Code::FailedPrecondition,
        "OFFLINE",
    );
    assert!(fails(&mut server.command(&["bot", "remove", "--name=net"])).contains("no such model"));

    // Any upload deletes the models that are unused and were retired a while ago.
    server.database.execute("UPDATE models SET retired = 1; UPDATE challenge_lists SET ends = 1");
    run(&server, "bot upload low.onnx --name other --game algolike");
    server.restart();
    assert_eq!((guesses_of(&first.on(&server)).await, guesses_of(&second.on(&server)).await), (vec![11], vec![0]));
    run(&server, "bot upload low.onnx --name third --game algolike");
    assert_eq!(server.database.count("model_files"), 2);
}

#[tokio::test]
async fn an_uploaded_bot_is_rated_and_plays_tournaments_with_its_author_away() {
    let server = Server::start(&[ALLOW]);
    server.database.file("my.onnx", Onnx::sensible().bytes());
    succeeds(&mut server.command(&["bot", "upload", "my.onnx", "--name=net", "--game=algolike"]));
    let rated = succeeds(&mut server.command(&[
        "bot",
        "rate",
        "--name=net",
        "--game=algolike",
        "--games=6",
        "--against=random",
    ]));
    assert!(rated.contains("of 6 games. Its rating is"), "{rated}");

    let aoi = server.party("Aoi").await;
    let asked = aoi
        .challenge(pb::CreateChallengeRequest { rated: true, ..challenge(GameKind::Algolike, &["@net"]) })
        .await
        .unwrap();
    let seat = aoi.seat_in(&asked).await;
    seat.finish().await;
    aoi.seat_in(&aoi.rematch(&seat, None).await.unwrap()).await.finish().await;
    eventually("all 8 games counted", async || (server.database.count("ratings WHERE games = 8") == 1).then_some(()))
        .await;

    let invited = aoi.organise(terms(GameKind::Algolike, 4), &["@net", "random", "classic"]).await.unwrap();
    let by_code = pb::CreateTournamentRequest {
        terms: Some(terms(GameKind::Algolike, 8)),
        players: vec!["random".into()],
        by_code: true,
        ..Default::default()
    };
    let by_code = aoi
        .tournaments()
        .create_tournament(with_key(&aoi.key, by_code))
        .await
        .unwrap()
        .into_inner()
        .tournament
        .unwrap();
    succeeds(&mut server.command(&["tournament", "enter", &by_code.code, "--bot=net"]));
    aoi.start(&by_code.id).await.unwrap();
    for id in [invited.id, by_code.id] {
        let standings = aoi.finished(&id).await.standings;
        let own = standings.iter().find(|row| row.name == "net").unwrap();
        assert_eq!((own.games, own.forfeits), (8, 0));
    }
}

#[tokio::test]
async fn an_uploaded_duel_bot_brings_its_deck() {
    let server = Server::start(&[ALLOW]);
    let (bot, deck) = (new_bot(&server, "net").await, server.deck_choice(5).await);
    let model = Onnx::scoring(504, 235, |id| id as f32);
    upload(&bot, pb::UploadModelRequest { kind: GameKind::Duel.into(), deck, ..upload_of(&model) }).await.unwrap();
    server.create(game(GameKind::Duel, &["me", "@net"])).await[0].finish().await;
    assert_eq!(server.database.count("recorded_decks WHERE json IN (SELECT deck FROM models)"), 1);
    refused(
        server.guest().challenge(challenge(GameKind::Algolike, &["@net"])).await,
        Code::FailedPrecondition,
        "OFFLINE",
    );
}

#[tokio::test]
async fn only_a_bots_own_key_changes_its_model_and_nobody_moves_for_it() {
    let mut server = Server::start(&[]);
    let (bot, aoi, request) =
        (new_bot(&server, "net").await, server.party("Aoi").await, upload_of(&Onnx::highest_id()));
    refused(upload(&bot, request.clone()).await, Code::PermissionDenied, "UPLOADS_CLOSED");
    server.options.push(ALLOW.into());
    server.restart();
    let (bot, aoi) = (bot.on(&server), aoi.on(&server));
    refused(upload(&server.guest(), request.clone()).await, Code::Unauthenticated, "KEY_NEEDED");
    refused(upload(&aoi, request.clone()).await, Code::InvalidArgument, "BAD_REQUEST");
    upload(&bot, request).await.unwrap();
    server.database.file("my.onnx", Onnx::lowest_id().bytes());
    assert!(
        fails(&mut server.command(&["bot", "upload", "my.onnx", "--name=net", "--game=algolike"])).contains("taken")
    );

    let asked = aoi.challenge(challenge(GameKind::Algolike, &["@net"])).await.unwrap();
    assert_eq!(asked.access.len(), 1);
    refused(bot.seat_in(&asked).await.submit(1, 0).await, Code::FailedPrecondition, "NOT_YOUR_TURN");
    bot.block("Aoi", true).await.unwrap();
    refused(aoi.challenge(challenge(GameKind::Algolike, &["@net"])).await, Code::FailedPrecondition, "NOT_ACCEPTED");

    for (act, models) in [("ban", 1), ("remove", 0)] {
        let mut admin = cardhall();
        succeeds(admin.args(["admin", act, "@net", "--db", &server.database.location]));
        assert!(server.guest().challenge(challenge(GameKind::Algolike, &["@net"])).await.is_err());
        assert_eq!(server.database.count("model_files"), models);
    }
}

#[tokio::test]
async fn a_retried_upload_or_removal_does_not_undo_a_later_one() {
    let server = Server::start(&[ALLOW]);
    let bot = new_bot(&server, "net").await;
    let first = pb::UploadModelRequest { request_id: "first".into(), ..upload_of(&Onnx::highest_id()) };
    let removal = pb::RemoveModelRequest { request_id: "second".into(), ..Default::default() };
    let remove =
        async || ModelServiceClient::new(server.channel()).remove_model(with_key(&bot.key, removal.clone())).await;
    upload(&bot, first.clone()).await.unwrap();
    remove().await.unwrap();
    upload(&bot, upload_of(&Onnx::lowest_id())).await.unwrap();
    upload(&bot, first.clone()).await.unwrap();
    remove().await.unwrap();
    assert_eq!(guesses_of(&play_against(&server, "@net").await).await, [0]);
    let other_file = pb::UploadModelRequest { file: Onnx::sensible().bytes(), ..first };
    refused(upload(&bot, other_file).await, Code::InvalidArgument, "REQUEST_ID_REUSED");
}

#[tokio::test]
async fn the_count_of_models_is_limited_and_one_at_the_limit_can_still_be_replaced() {
    for limit in ["--max-models=1", "--max-models-per-address=1"] {
        let server = Server::start(&[ALLOW, limit, "--limit-loopback", "--max-calls-per-second=100000"]);
        let (one, two, request) =
            (new_bot(&server, "one").await, new_bot(&server, "two").await, upload_of(&Onnx::sensible()));
        upload(&one, request.clone()).await.unwrap();
        refused(upload(&two, request.clone()).await, Code::ResourceExhausted, "TOO_MANY");
        upload(&one, request.clone()).await.unwrap();
        refused(upload(&one, request).await, Code::ResourceExhausted, "TOO_MANY");
        assert_eq!(server.database.count("models WHERE retired IS NULL"), 1);
    }
}
