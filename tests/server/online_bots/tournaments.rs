//! `cardhall tournament`, and bots that enter.

use serde_json::{Value, json};

use super::{terminal::user, *};
use crate::terminal_cli::user::{User, assert_has, first_choices};

/// The id and the code of a new tournament with a clock that no busy machine runs out.
fn create(organiser: &User, flags: &str) -> [String; 2] {
    let created = organiser.json(&format!("tournament create --clock 60 {flags}"));
    ["id", "code"].map(|field| created[field].as_str().unwrap_or_default().to_owned())
}

fn column(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[tokio::test]
async fn invited_bots_accept_and_anybody_reads_the_standings_and_the_games() {
    let server = Server::start(&[]);
    let one = Running::online(&server, "--name one --built-in random").await;
    let _two = Running::online(&server, "--name two --built-in random --only-from teacher").await;
    let shy = Running::online(&server, "--name shy --built-in random --only-from ann").await;
    let (teacher, stranger) = (user(&server, "teacher"), user(&server, "stranger"));
    let flags = "--game algolike --format round-robin --players @one,@two,@shy,classic --games 2 --clock 60";
    let created = teacher.run(&format!("tournament create {flags} --wait 600"), "");
    let page = created.lines().last().unwrap().trim();
    let id = page.rsplit('/').next().unwrap();
    assert_has(&created, &["or in 600 seconds", &format!("http://{}/#/tournament/{id}", server.address)]);

    let end = stranger.json(&format!("tournament standings {page} --wait"));
    let rows = &end["standings"];
    assert_eq!((&end["status"], &end["games_finished"], end.get("code")), (&json!("finished"), &json!(6), None));
    assert_eq!([column(rows, "games"), column(rows, "forfeits")], [[4; 3], [0; 3]]);
    assert!(column(rows, "points").iter().map(Value::as_f64).rev().is_sorted(), "{end}");
    for (at, row) in rows.as_array().unwrap().iter().enumerate() {
        let ahead: f64 = row["ahead"].as_array().unwrap().iter().filter_map(Value::as_f64).sum();
        assert!(row["met"][at] == 0 && row["met"][(at + 1) % 3] == 2 && row["points"] == ahead, "{row}");
    }
    one.logs(&format!("invitation from teacher to tournament {id}: accepted"), 1).await;
    shy.logs(&format!("tournament {id}: declined"), 1).await;
    let text = stranger.run(&format!("tournament standings {id}"), "");
    assert_has(&text, &["round robin, finished, 6 of 6 games", "classic (built-in bot)", "95% interval", "\nC  "]);
    assert_has(&stranger.run(&format!("tournament standings {id} --lang ja"), ""), &["総当たり戦", "勝ち点"]);
    assert_has(&stranger.run("tournament list", ""), &[id, "finished", "teacher"]);

    let games = stranger.json(&format!("tournament games {id} --entrant @ONE --entrant classic"))["games"].take();
    assert_eq!(column(&games, "finished"), [true; 2]);
    let game = games[0]["id"].as_str().unwrap();
    assert_has(&stranger.run(&format!("tournament games {id}"), ""), &[game, "two"]);
    assert_has(&stranger.run(&format!("watch {game}"), ""), &["one", "classic"]);
    assert_has(&stranger.error(&format!("tournament games {id} --entrant shy")), &["no entrant is named \"shy\""]);
    assert_eq!(server.database.count("players WHERE name = 'stranger'"), 0);
}

#[tokio::test]
async fn a_bot_enters_by_code_with_its_deck_and_can_be_restarted_at_any_time() {
    let server = Server::start(&[]);
    let (teacher, deck) = (user(&server, "teacher"), "--built-in random --deck starter-aqua");
    let invited = Running::online(&server, &format!("--name invited {deck}")).await;
    let created = teacher.json("tournament create --game duel --clock 60 --players @invited --code --wait 600");
    let [id, code, link] = ["id", "code", "link"].map(|field| created[field].as_str().unwrap());
    assert_eq!(link, format!("http://{}/#/enter/{code}", server.address));
    invited.logs("accepted", 1).await;
    let run = async |code: &str| Running::online(&server, &format!("--name mybot {deck} --tournament '{code}'")).await;
    assert_has(&run(link).await.log(), &["entered; it has yet to start"]);
    let refusal = teacher.error(&format!("bot run --name other --built-in classic --tournament {code}"));
    assert_has(&refusal, &["the tournament's game is \"duel\", which this bot does not play"]);

    teacher.run(&format!("tournament start {code}"), "");
    let restarted = run(&code.to_lowercase()).await;
    assert_has(&restarted.log(), &["entered; it has started"]);
    let end = teacher.json(&format!("tournament standings {id} --wait"));
    assert_eq!([column(&end["standings"], "games"), column(&end["standings"], "forfeits")], [[2; 2], [0; 2]]);
    assert_eq!(server.database.count("recorded_decks"), 1, "both have brought the same deck");
    assert_has(&run(code).await.log(), &["entered; it is over"]);
    let late = teacher.error(&format!("bot run --name late --built-in random --tournament {code}"));
    assert_has(&late, &["the tournament is over"]);
}

#[tokio::test]
async fn a_person_plays_each_game_in_the_terminal_and_can_come_back() {
    let server = Server::start(&[]);
    let (teacher, ann) = (user(&server, "teacher"), user(&server, "ann"));
    let [id, code] = create(&teacher, "--game algolike --players random --code --games 3 --wait 600");
    assert_has(&ann.run(&format!("tournament enter {code}"), ""), &[&format!("tournament enter {id} --play")]);
    teacher.run(&format!("tournament start {id}"), "");
    let play = format!("tournament enter {id} --play");
    assert_has(&ann.run(&play, ""), &["Your clock keeps running"]);
    assert_has(&ann.run(&play, &first_choices()), &["finished, 3 of 3 games played"]);
    assert_eq!(column(&ann.json(&format!("tournament standings {id}"))["standings"], "forfeits"), [0; 2]);
}

#[tokio::test]
async fn only_the_organiser_starts_cancels_removes_and_is_shown_the_code() {
    let server = Server::start(&[]);
    let (teacher, ann, bob) = (user(&server, "teacher"), user(&server, "ann"), user(&server, "bob"));
    let flags = "--game birdhead --seats 3 --format swiss --rounds 2 --duplicate --title 'Spring 杯' --clock 5+60";
    let said = teacher.run(&format!("tournament create {flags}"), "");
    let listed = teacher.json("tournament list")["tournaments"][0].take();
    let [id, code] = ["id", "code"].map(|field| listed[field].as_str().unwrap());
    assert_has(&said, &["not to confer", &format!("/#/enter/{code}"), &format!("tournament start {id}")]);
    let terms = ["format", "rounds", "seats", "title", "clock"].map(|field| &listed[field]);
    assert_eq!(json!(terms), json!(["swiss", 2, 3, "Spring 杯", {"per_decision": 5.0, "reserve": 60.0}]));
    assert!(!ann.run("tournament list", "").contains(code));

    assert_has(&ann.error(&format!("tournament enter {id}")), &["you need its code"]);
    for entrant in [&ann, &bob] {
        entrant.run(&format!("tournament enter {code}"), "");
    }
    for command in [format!("start {id}"), format!("cancel {id}"), format!("withdraw {id} @bob")] {
        assert_has(&ann.error(&format!("tournament {command}")), &["only the player who created"]);
    }
    assert_has(&teacher.error(&format!("tournament start {id}")), &["it takes 3 entrants, and there are 2"]);
    ann.run(&format!("tournament withdraw {id}"), "");
    teacher.run(&format!("tournament withdraw {id} @bob"), "");
    assert_has(&ann.run(&format!("tournament standings {code}"), ""), &["ann (withdrew)", "bob (removed)"]);

    let mut bot = ann.start("bot run --name annbot --built-in random");
    eventually("the bot is online", async || ann.run("bots", "").contains("@annbot").then_some(())).await;
    bot.press_ctrl_c();
    assert_eq!(ann.json(&format!("tournament enter {code} --bot annbot"))["entrants"], 1);
    assert_eq!(ann.json(&format!("tournament withdraw {code} --bot annbot"))["entrants"], 0);
    teacher.run(&format!("tournament cancel {id}"), "");
    assert_eq!(ann.json(&format!("tournament standings {id} --wait"))["status"], "cancelled");
}

#[tokio::test]
async fn a_mistake_in_a_command_is_refused_with_its_cause() {
    let server = Server::start(&[]);
    let teacher = user(&server, "teacher");
    for (command, cause) in [
        ("create --game algolike", "--clock"),
        ("create --game algolike --clock 1 --format swiss", "--rounds"),
        ("create --game algolike --clock 1 --rounds 3", "only a Swiss"),
        ("create --game algolike --clock 1 --games 0", "--games"),
        ("create --game algolike --clock 1 --option nothing=1", "nothing"),
        ("create --game algolike --clock 1 --players @nobody,random", "nobody"),
        ("create --game chess --clock 1", "no game \"chess\""),
        ("standings NOSUCHCODE", "no such tournament"),
        ("standings ''", "no such tournament"),
        ("standings x --csv --json", "cannot be used with"),
    ] {
        assert_has(&teacher.error(&format!("tournament {command}")), &[cause]);
    }
    assert_eq!(teacher.run("tournament list", ""), "No tournaments.\n");
}

#[tokio::test]
async fn in_csv_a_name_is_never_a_formula() {
    let server = Server::start(&[]);
    let teacher = user(&server, "teacher");
    let [id, code] = create(&teacher, "--game algolike");
    for name in ["=1+2", "+SUM(A1)", "-3+4", "a;=5", "b,\"c\""] {
        server.party(name).await.enter(&code, None).await.unwrap();
    }
    let text = teacher.run(&format!("tournament standings {id} --csv"), "");
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    assert_eq!(&reader.headers().unwrap()[11], "vs =1+2");
    let names: Vec<_> = reader.records().map(|row| row.unwrap()[1].to_owned()).collect();
    assert_eq!(names, ["'=1+2", "'+SUM(A1)", "'-3+4", "a;=5", "b,\"c\""]);
    assert_has(&text, &[",\"a;=5\","]);
}

#[tokio::test]
async fn the_table_of_a_hundred_entrants_fits_a_terminal() {
    let server = Server::start(&[]);
    let (teacher, players) = (user(&server, "teacher"), ["random"; 101].join(","));
    let [id, _] = create(&teacher, &format!("--game algolike --format swiss --rounds 1 --games 1 --players {players}"));
    let text = teacher.run(&format!("tournament standings {id} --wait"), "");
    assert_has(&text, &["Byes", "The cross table is in --csv"]);
    assert!(text.matches("random").count() == 101 && text.lines().all(|line| line.len() <= 100), "{text}");
}
