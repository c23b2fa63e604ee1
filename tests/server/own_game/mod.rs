//! A game that a program has added, with none of the optional parts.

mod program;

use program::Release::*;
use serde_json::{Value, json};
use tonic::Code;

use crate::support::{pb::submit_action_request::Choice, *};

async fn info(server: &Server) -> pb::GameKindInfo {
    server.games().list_game_kinds(pb::ListGameKindsRequest {}).await.unwrap().into_inner().kinds.pop().unwrap()
}

async fn raise(server: &Server, seats: &[&str], most: Option<i32>) -> pb::CreateGameRequest {
    let options = most.map(|most| ("most".to_owned(), most)).into_iter().collect();
    pb::CreateGameRequest {
        kind: info(server).await.kind,
        options,
        open_replay: true,
        ..game(pb::GameKind::Duel, seats)
    }
}

fn card(view: &pb::View) -> u64 {
    let Some(pb::view::Table::Json(json)) = &view.table else { panic!("{view:?}") };
    serde_json::from_str::<Value>(json).unwrap()["card"].as_u64().unwrap()
}

fn in_json(json: &str) -> Choice {
    Choice::Action(pb::Action { action: Some(pb::action::Action::Json(json.to_owned())) })
}

#[tokio::test]
async fn it_is_listed_after_the_built_in_games_with_its_options_and_schemas() {
    let info = info(&First.serve(&Database::new())).await;
    assert_eq!((&*info.name, &*info.title, info.kind), ("raise", "raise", 835_388_002));
    assert_eq!((info.min_seats, info.max_seats, info.has_sample, info.has_features), (2, 8, false, false));
    assert_eq!(info.bots.iter().map(|bot| &bot.name).collect::<Vec<_>>(), ["random", "meek"]);
    let range = pb::GameOptionRange { seats: 8, min: 1, max: 9, default: 2 };
    assert_eq!((&*info.options[0].name, info.options[0].ranges.last()), ("most", Some(&range)));
    assert_eq!(serde_json::from_str::<Value>(&info.action_schema).unwrap()["required"], json!(["by"]));
}

#[tokio::test]
async fn its_own_bot_stays_online_though_it_has_no_sample() {
    use crate::online_bots::{Running, challenge, guest, play_out};
    let database = Database::new();
    let server = First.serve(&database);
    let run = format!("bot run --name shy --built-in meek --server {}", server.address);
    let bot = Running::spawn(&mut First.command(&database, &run));
    bot.logs("online for raise\n", 1).await;
    play_out(&challenge(&guest(&server), "raise", "@shy").await.unwrap()).await;
}

#[tokio::test]
async fn eight_seats_play_it_in_json_and_its_replay_verifies() {
    let database = Database::new();
    let server = First.serve(&database);
    let seats =
        server.create(raise(&server, &["me", "meek", "random", "me", "me", "me", "me", "me"], None).await).await;
    let last = &seats[7];
    let huge = format!(r#"{{"by": [{}0]}}"#, "0,".repeat(10_000));
    for bad in ["", "{", r#"{"by": [3]}"#, r#"{"by": []}"#, r#"{"by": "\u001b"}"#, &"[".repeat(5000), &huge] {
        let why = refused(last.answer(1, in_json(bad), false).await, Code::InvalidArgument, "ILLEGAL_ACTION");
        assert!(!why.contains('\u{1b}'));
    }
    last.answer(1, in_json(r#" { "by" : [ 2 ] } "#), false).await.unwrap();
    // The same answer in another spelling is a retry.
    last.submit(1, 2).await.unwrap();

    let end = finish(&[&seats[..1], &seats[3..]].concat()).await;
    assert_eq!(u64::from(end.result.as_ref().unwrap().places[0]), 9 - card(&end) / 10);
    let export = ["replay", "export", &last.game_id, "--token", &last.token, "--out", "game.json"];
    succeeds(&mut server.command(&export));
    assert!(succeeds(&mut First.command(&database, "replay verify game.json")).contains("verifies: 8 steps"));
    assert!(fails(&mut server.command(&["replay", "verify", "game.json"])).contains("lacks the game \"raise\""));
}

#[tokio::test]
async fn options_are_checked_and_stored_with_their_defaults() {
    let database = Database::new();
    let server = First.serve(&database);
    let refusal =
        async |request| refused(server.games().create_game(request).await, Code::InvalidArgument, "BAD_REQUEST");
    assert!(refusal(raise(&server, &[], Some(4)).await).await.contains("from 1 to 3, not 4"));
    let unknown = pb::CreateGameRequest { options: [("least".into(), 1)].into(), ..raise(&server, &[], None).await };
    assert!(refusal(unknown.clone()).await.contains("its options are: most"));
    assert!(refusal(pb::CreateGameRequest { kind: 2, ..unknown }).await.contains("its options are: none"));

    let chosen = server.create(raise(&server, &["me"; 3], Some(4)).await).await.remove(0);
    let usual = server.create(raise(&server, &[], None).await).await.remove(0);
    drop(server);
    let server = WithAnotherDefault.serve(&database);
    let newer = server.create(raise(&server, &[], None).await).await.remove(0);
    for (seat, most) in [(chosen, 4), (usual, 2), (newer, 1)] {
        let view = seat.on(&server).view().await;
        assert_eq!((view.options["most"], view.decision.unwrap().legal_actions.len() as i32), (most, most + 1));
    }
}

#[tokio::test]
async fn seekers_meet_on_equal_options_and_only_the_defaults_are_rated() {
    let server = First.serve(&Database::new());
    let kind = info(&server).await.kind;
    let seek = async |name: &str, most: Option<i32>, fills: bool| {
        let options = raise(&server, &[], most).await.options;
        let request = pb::SeekRequest { kind, options, fill_after: fills.then(Default::default), ..Default::default() };
        server.seek(&server.register(name).await.key, request).await
    };
    let seeks = [
        seek("unnamed default", None, false).await,
        seek("three", Some(3), false).await,
        seek("named default", Some(2), false).await,
        seek("three too", Some(3), false).await,
        seek("alone", None, true).await,
    ];
    let mut seats = Vec::new();
    for seek in seeks {
        seats.push(server.seated(seek).await);
    }
    let ends = futures_util::future::join_all(seats.iter().map(Seat::finish)).await;
    assert_eq!((&ends[0].game_id, &ends[1].game_id), (&ends[2].game_id, &ends[3].game_id));
    assert_eq!(ends.iter().map(|end| end.rated).collect::<Vec<_>>(), [true, false, true, false, true]);

    let ladder = async || {
        let request = pb::ListRatingsRequest { kind, ..Default::default() };
        let entries = server.ladder().list_ratings(request).await.unwrap().into_inner().entries;
        let mut names: Vec<_> = entries.into_iter().map(|entry| entry.name).collect();
        names.sort();
        (names.len() >= 4).then_some(names)
    };
    assert_eq!(eventually("both were rated", ladder).await, ["alone", "named default", "random", "unnamed default"]);
}

#[tokio::test]
async fn a_program_that_lacks_a_stored_game_says_so_by_name_and_leaves_it_intact() {
    let database = Database::new();
    let server = First.serve(&database);
    let request = pb::CreateGameRequest { clock: clock(600_000, 0), ..raise(&server, &["me", "me"], None).await };
    let seats = server.create(request).await;
    drop(server);

    let server = Server::on(&database, &[]);
    let why = refused(seats[0].on(&server).resign().await, Code::FailedPrecondition, "NOT_HOSTED");
    assert!(why.contains("lacks the game \"raise\""), "{why}");
    let checked = succeeds(&mut server.command(&["db", "check", "--db", &database.location]));
    assert!(checked.contains("1 games were not checked") && checked.contains("\"raise\""), "{checked}");
    drop(server);

    let server = First.serve(&database);
    let end = finish(&[seats[0].on(&server), seats[1].on(&server)]).await;
    assert_eq!(end.result.unwrap().reason(), pb::EndReason::Rules);
}

#[tokio::test]
async fn a_game_keeps_its_older_rules_for_its_old_games() {
    let database = Database::new();
    let server = First.serve(&database);
    let old = server.create(raise(&server, &["me", "random"], None).await).await.remove(0);
    drop(server);

    let server = WithNewRulesAlone.serve(&database);
    let why = refused(old.on(&server).try_view(false).await, Code::FailedPrecondition, "NOT_HOSTED");
    assert!(why.contains("version 1 of the rules of raise"), "{why}");
    drop(server);

    let server = WithOldAndNewRules.serve(&database);
    let new = server.create(raise(&server, &["me", "random"], None).await).await.remove(0);
    for (seat, winning_card) in [(old.on(&server), 20), (new, 10)] {
        let end = seat.finish().await;
        assert_eq!(end.result.as_ref().unwrap().places[0] == 1, card(&end) == winning_card);
    }
}

#[tokio::test]
async fn a_call_or_a_command_that_needs_a_missing_part_says_which() {
    let database = Database::new();
    let server = First.serve(&database);
    let searching = server.games().create_game(raise(&server, &["me", "hard"], None).await).await;
    assert!(refused(searching, Code::InvalidArgument, "UNKNOWN_BOT").contains("without `sample`"));

    let seat = server.create(raise(&server, &["me", "random"], None).await).await.remove(0);
    let hint =
        server.games().get_hint(pb::GetHintRequest { game_id: seat.game_id.clone(), token: seat.token.clone() }).await;
    assert!(refused(hint, Code::FailedPrecondition, "MISSING_PART").contains("without `sample`"));

    let (mut sim, view) = (pb::sim_service_client::SimServiceClient::new(server.channel()), seat.view().await);
    let space = sim.get_space(pb::GetSpaceRequest { kind: view.kind }).await;
    assert!(refused(space, Code::FailedPrecondition, "MISSING_PART").contains("without features"));
    let table = Some(pb::SimTable { kind: view.kind, options: [("most".into(), 3)].into(), ..Default::default() });
    let forks = [
        pb::fork_request::Request::Sample(pb::ForkSample { view: Some(view), count: 1 }),
        pb::fork_request::Request::Deal(pb::ForkDeal { table, count: 1 }),
    ];
    let forks = forks.map(|request| pb::ForkRequest { request: Some(request), seed: None });
    let mut answers = sim.fork(tokio_stream::iter(forks)).await.unwrap().into_inner();
    assert!(answers.message().await.unwrap().unwrap().refusal.unwrap().message.contains("without `sample`"));
    assert_eq!(answers.message().await.unwrap().unwrap().positions[0].legal_action_count, 4);

    assert!(
        fails(&mut First.command(&database, "arena --game raise --bots search,random")).contains("without `sample`")
    );
    let bench = First.command(&database, "bench engine --game raise --seconds 0.01 --json").output().unwrap();
    assert!(String::from_utf8_lossy(&bench.stdout).contains(r#""ismcts_simulations_per_s":null"#));
    assert!(String::from_utf8_lossy(&bench.stderr).contains("without `sample`"));
}

#[test]
fn the_arena_and_the_terminal_play_it_with_rules_alone() {
    let database = Database::sqlite();
    let arena = "arena --game raise --bots meek,random,random --games 30 --option most=";
    assert!(succeeds(&mut First.command(&database, &format!("{arena}4"))).contains("30 games of raise"));
    assert!(fails(&mut First.command(&database, &format!("{arena}5"))).contains("from 1 to 4, not 5"));

    let typed = std::fs::File::open(database.file("typed", "4\n")).unwrap();
    let shown = succeeds(First.command(&database, "play --players 8 --option most=3").stdin(typed));
    assert!([r#""card":"#, r#"4) {"by":[3]}"#, "Game over"].iter().all(|part| shown.contains(part)), "{shown}");
}

#[test]
fn a_mistake_in_adding_a_game_is_named_before_anything_runs() {
    for (release, cause) in [
        (WithTheGameTwice, "has its name or its number already"),
        (WithADefaultOutOfRange, "the default of its option most"),
        (WithALevelThatIsNoBot, "its level normal is no bot"),
    ] {
        let error = fails(&mut release.command(&Database::sqlite(), "serve --listen 127.0.0.1:0"));
        assert!(error.contains("the game \"raise\" cannot be added") && error.contains(cause), "{error}");
    }
}
