//! What an operator uses: options, logs, metrics, and `cardhall db`.

use serde_json::Value;

use crate::support::{pb::GameKind, *};

#[test]
fn every_option_of_serve_has_an_environment_variable_and_is_documented() {
    let help = succeeds(cardhall().args(["serve", "--help"]));
    let docs =
        ["deployment", "limits"].map(|page| std::fs::read_to_string(format!("docs/{page}.md")).unwrap()).concat();
    let options: Vec<_> = help.lines().filter_map(|line| line.trim().strip_prefix("--")?.split(' ').next()).collect();
    assert!(options.len() > 30, "{help}");
    for option in options {
        assert!(help.contains(&format!("[env: CARDHALL_{}", option.replace('-', "_").to_uppercase())), "--{option}");
        assert!(docs.contains(&format!("`--{option}")), "--{option} is not in the docs");
    }
    assert!(succeeds(cardhall().args(["completions", "bash"])).contains("--max-streams"));
}

#[test]
fn a_bad_card_file_stops_the_start_with_the_file_the_card_and_the_field() {
    let database = Database::sqlite();
    database.file("mine.json", r#"[{"id": "M-1", "pictures_path": "m.png", "card_type": "fighter", "power": "much"}]"#);
    let log = Server::try_on(&database, &["--cards", "mine.json"]).err().unwrap();
    assert!(["mine.json", "M-1", "power"].iter().all(|part| log.contains(part)), "{log}");
}

#[tokio::test]
async fn json_logs_carry_the_games_id_in_its_span() {
    let server = Server::start(&["--log-format", "json"]);
    let end = finish(&server.create(game(GameKind::Algolike, &[])).await).await;
    let log =
        eventually("the end was logged", async || Some(server.log()).filter(|log| log.contains("game finished"))).await;
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let of_the_game =
        lines.iter().filter(|line| line["span"]["game_id"] == *end.game_id).map(|line| &line["fields"]["message"]);
    assert_eq!(of_the_game.collect::<Vec<_>>(), ["game created", "game finished"]);
    assert_eq!(lines[0]["fields"]["message"], "card list loaded");
}

#[tokio::test]
async fn metrics_count_calls_games_streams_and_commits() {
    let server = Server::start(&[]);
    let seats = server.create(game(GameKind::Algolike, &[])).await;
    let _watch = seats[0].watch(None).await.unwrap();
    seats[1].submit(1, 0).await.unwrap_err();
    seats[0].submit(1, 0).await.unwrap();
    eventually("the game was counted", async || (server.metric("live_games") == 1.0).then_some(())).await;
    for (name, value) in [
        (r#"calls_total{method="SubmitAction",code="Ok"}"#, 1.0),
        (r#"calls_total{method="SubmitAction",code="FailedPrecondition"}"#, 1.0),
        (r#"call_seconds_count{method="SubmitAction"}"#, 2.0),
        ("streams", 1.0),
        ("commit_batch_size_sum", 2.0),
        ("bot_queue", 0.0),
    ] {
        assert_eq!(server.metric(name), value, "{name}");
    }
    assert!(server.http("GET /metrics", &["x-forwarded-for: 192.0.2.1"], b"").contains(" 403 "));
}

#[tokio::test]
async fn a_backup_taken_while_serving_restores_and_plays_on() {
    let server = Server::on(&Database::sqlite(), &[]);
    let key = server.register("Aoi").await.key;
    let seat = server.create_as(&key, game(GameKind::Duel, &["me", "random"])).await.remove(0);
    seat.submit(1, 0).await.unwrap();
    let before = seat.wait().await;
    for _ in 0..20 {
        server.create(game(GameKind::Birdhead, &["random"; 4])).await;
    }
    let restored = Database::sqlite();
    let mut backup = server.command(&["db", "backup", &restored.location, "--db", "test.db"]);
    succeeds(&mut backup);
    assert!(fails(&mut backup).contains("exists already"));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&std::fs::metadata(&restored.location).unwrap()) & 0o777, 0o600);

    assert_eq!(succeeds(&mut server.command(&["db", "check", "--db", &restored.location])), "all 21 games replay\n");
    let server = Server::on(&restored, &[]);
    server.players().get_player(with_key(&key, pb::GetPlayerRequest {})).await.unwrap();
    assert_eq!(seat.on(&server).view().await, before);
    assert!(seat.on(&server).finish().await.result.is_some());
}

#[tokio::test]
async fn prune_removes_only_old_finished_games_and_only_when_asked() {
    let mut server = Server::start(&[]);
    let mut seats = Vec::new();
    for _ in 0..3 {
        seats.push(server.create(game(GameKind::Algolike, &[])).await.remove(0));
    }
    let [old, unfinished, recent] = &seats[..] else { unreachable!() };
    old.resign().await.unwrap();
    server.database.execute("UPDATE games SET changed = changed - 8 * 86400000");
    recent.resign().await.unwrap();

    let prune = |more: &[&str]| server.command(&[&["db", "prune", "--db", &server.database.location], more].concat());
    assert!(!prune(&[]).output().unwrap().status.success());
    assert_eq!(succeeds(&mut prune(&["--older-than-days", "7", "--dry-run"])), "would remove 1 finished games\n");
    assert_eq!(succeeds(&mut prune(&["--older-than-days", "7"])), "removed 1 finished games\n");
    server.restart();
    refused(old.on(&server).try_view(false).await, tonic::Code::NotFound, "NO_SUCH_GAME");
    assert_eq!((unfinished.on(&server).view().await.version, recent.on(&server).view().await.version), (0, 1));
}

#[test]
fn db_commands_create_no_database_where_there_is_none() {
    let database = Database::sqlite();
    assert!(fails(cardhall().args(["db", "check", "--db", &database.location])).contains("test.db"));
    assert_eq!(std::fs::read_dir(database.folder()).unwrap().count(), 0);
}

#[test]
fn bench_serve_plays_on_a_server_of_its_own_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    for flags in ["--mode unary --game duel --list-actions", "--mode stream --game birdhead --connections 3"] {
        let arguments = "bench serve --json --seconds 1 --in-flight 4".split(' ').chain(flags.split(' '));
        let figures: Value = serde_json::from_str(&succeeds(cardhall().args(arguments).current_dir(&folder))).unwrap();
        let of_the_process =
            if cfg!(target_os = "linux") { &["server_cpu_us_per_action", "server_rss_mb"][..] } else { &[] };
        for name in ["actions_per_s", "p50_ms", "p99_ms"].iter().chain(of_the_process) {
            assert!(figures[name].as_f64().unwrap() > 0.0, "{figures}");
        }
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
}
