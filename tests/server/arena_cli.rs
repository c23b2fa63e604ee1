//! `cardhall arena` and `cardhall bench engine`, through the real binary.
//!
//! The outside bot is this test program itself, running [`outside_bot`].

use std::{
    env, fs, io,
    process::{self, Output},
};

use cardhall::pb::{self, game_service_client::GameServiceClient, submit_action_request::Choice};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support;

#[cfg(unix)]
mod signals;

/// A folder in which to run the binary.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn run(&self, line: &str) -> Output {
        let words = shell_words::split(line).unwrap();
        support::cardhall().args(words).current_dir(&self.0).output().unwrap()
    }

    fn text(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn arena(&self, options: &str) -> Value {
        serde_json::from_str(&self.text(&format!("arena --json {options}"))).unwrap()
    }

    fn refusal(&self, options: &str) -> String {
        let output = self.run(&format!("arena {options}"));
        assert!(!output.status.success() && output.stdout.is_empty(), "{options}");
        String::from_utf8(output.stderr).unwrap()
    }
}

fn column(report: &Value, field: &str) -> Value {
    report["bots"].as_array().unwrap().iter().map(|bot| bot[field].clone()).collect()
}

/// A `--bots` option for [`outside_bot`].
fn program(manner: &str) -> String {
    let (this, manner) = (env::current_exe().unwrap(), format!("manner={manner}"));
    let command = [this.to_str().unwrap(), "--exact", "arena_cli::outside_bot", "--ignored", "--nocapture", &manner];
    format!("--bots {}", shell_words::quote(&format!("exec:{}", shell_words::join(command))))
}

#[tokio::test]
#[ignore = "the program that the other tests seat in the arena"]
async fn outside_bot() {
    let Some(manner) = env::args().find_map(|word| word.strip_prefix("manner=").map(str::to_owned)) else { return };
    assert_eq!(env::var("CARDHALL_ARENA").unwrap(), "1");
    let first_seat =
        json!({"game_id": env::var("CARDHALL_GAME_ID").unwrap(), "token": env::var("CARDHALL_TOKEN").unwrap()});
    fs::write(format!("started-{}", process::id()), "").unwrap();
    if manner == "slow" {
        std::thread::sleep(std::time::Duration::from_secs(3));
    }
    match manner.as_str() {
        "once" => play(&first_seat, &manner).await,
        "quits" => println!("no such file"),
        _ => {
            for line in io::stdin().lines() {
                play(&serde_json::from_str(&line.unwrap()).unwrap(), &manner).await;
            }
            fs::write("dismissed", "").unwrap();
        }
    }
}

/// Always takes the last legal action, unless its manner is to fail.
async fn play(seat: &Value, manner: &str) {
    let [game_id, token] = ["game_id", "token"].map(|field| seat[field].as_str().unwrap().to_owned());
    let mut games =
        GameServiceClient::connect(format!("http://{}", env::var("CARDHALL_SERVER").unwrap())).await.unwrap();
    loop {
        let request = pb::GetViewRequest { game_id: game_id.clone(), token: token.clone(), wait: true };
        let view = games.get_view(request).await.unwrap().into_inner().view.unwrap();
        if view.result.is_some() {
            return;
        }
        let Some(mut decision) = view.decision else { continue };
        let mut action = decision.legal_actions.pop().unwrap();
        match (manner, &mut action.action) {
            ("crashes", _) if decision.id == 2 => process::exit(3),
            ("hangs", _) if decision.id == 2 => std::future::pending().await,
            ("cheats", Some(pb::action::Action::Algolike(attack))) => attack.guess = 12,
            _ => {}
        }
        let (game_id, token, choice) = (game_id.clone(), token.clone(), Some(Choice::Action(action)));
        let request = pb::SubmitActionRequest { game_id, token, decision_id: decision.id, choice, wait: false };
        // A refusal must cost the game even if the bot shrugs it off.
        games.submit_action(request).await.ok();
    }
}

fn starts(desk: &Desk) -> usize {
    let names = fs::read_dir(&desk.0).unwrap().map(|entry| entry.unwrap().file_name());
    names.filter(|name| name.to_string_lossy().starts_with("started-")).count()
}

/// The program, which is the first bot, forfeited each of `games` games for that reason, with a replay of each.
fn assert_forfeits(desk: &Desk, report: &Value, games: usize, reason: &str) {
    assert_eq!((&report["games"], &report["bots"][0]["win_share"]), (&json!(games), &json!(0.0)));
    let forfeits = report["forfeits"].as_array().unwrap();
    assert_eq!(forfeits.len(), games);
    for forfeit in forfeits {
        assert_eq!(forfeit["bot"], 0);
        assert!(forfeit["reason"].as_str().unwrap().contains(reason), "{forfeit}");
        desk.text(&format!("replay verify {}", forfeit["replay"]));
    }
}

#[test]
fn the_json_has_each_bot_in_the_order_given_whatever_the_threads() {
    let options = "--game birdhead --bots random,greedy,random --games 301 --seed 5";
    let [alone, together] = [1, 3].map(|threads| Desk::new().arena(&format!("{options} --threads {threads}")));
    assert_eq!((&alone["games"], column(&alone, "name")), (&json!(301), json!(["random", "greedy", "random"])));
    for field in ["win_share", "low", "high"] {
        assert_eq!(column(&alone, field), column(&together, field));
    }
    let greedy = ["low", "win_share", "high"].map(|field| alone["bots"][1][field].as_f64().unwrap());
    assert!(0.5 < greedy[0] && greedy[0] < greedy[1] && greedy[1] < greedy[2] && greedy[2] < 1.0, "{greedy:?}");
}

#[test]
fn a_round_robin_plays_every_pair() {
    let (desk, options) = (Desk::new(), "--game algolike --bots random,exact,classic --round-robin --games 200");
    let report = desk.arena(options);
    let first_won = |pairing: &Value| json!([pairing["pair"], pairing["win_share"].as_f64().unwrap() > 0.5]);
    let pairings: Value = report["pairings"].as_array().unwrap().iter().map(first_won).collect();
    assert_eq!((&report["games"], pairings), (&json!(600), json!([[[0, 1], false], [[0, 2], false], [[1, 2], true]])));
    assert_eq!(desk.text(&format!("arena {options}")).matches('±').count(), 6);
}

#[test]
fn a_sequential_test_stops_only_when_one_bot_is_better() {
    let uneven = Desk::new().arena("--game algolike --bots classic,random --sequential");
    assert!(uneven["verdict"] == "better" && uneven["games"].as_u64().unwrap() < 100, "{uneven}");
    let even = Desk::new().arena("--game algolike --bots random,random --sequential --games 500");
    assert_eq!((&even["verdict"], &even["games"]), (&json!("undecided"), &json!(500)));
}

#[test]
fn a_deck_follows_its_bot_from_seat_to_seat() {
    let desk = Desk::new();
    let card = |number| json!({"id": format!("dud-{number}"), "pictures_path": "", "card_type": "tactics", "required_energy": 10});
    fs::write(desk.0.path().join("duds.json"), (0..14).map(card).collect::<Value>().to_string()).unwrap();
    let starter: Value = serde_json::from_str(include_str!("../../data/decks/fire.json")).unwrap();
    let duds: Value = (0..14).map(|number| json!({"name": format!("dud-{number}"), "count": 3})).collect();
    fs::write(
        desk.0.path().join("deck.json"),
        json!({"deck": duds, "first_energy": starter["first_energy"]}).to_string(),
    )
    .unwrap();

    let options = "--game duel --bots greedy --decks deck.json,starter-fire --games 40";
    let report = desk.arena(&format!("{options} --cards duds.json"));
    assert_eq!(column(&report, "deck"), json!(["deck.json", "starter-fire"]));
    assert_eq!(column(&report, "win_share"), json!([0.0, 1.0]));
    assert!(desk.refusal(options).contains("there is no card named \"dud-0\""));

    let warning = || String::from_utf8(desk.run(&format!("arena {options} --cards duds.json")).stderr).unwrap();
    assert_eq!(warning(), "");
    let mut cards: Value = (0..14).map(card).collect();
    cards[3]["effects"] = json!("Draw a card.");
    fs::write(desk.0.path().join("duds.json"), cards.to_string()).unwrap();
    assert!(warning().contains("not enforced") && warning().ends_with(": dud-3\n"), "{}", warning());
}

#[test]
fn a_mistake_on_the_command_line_is_named() {
    for (options, cause) in [
        ("--game chess --bots random,random", "there is no game \"chess\""),
        ("--game algolike --bots random", "algolike has 2 seats, not 1"),
        ("--game algolike --bots random,random,random", "add --round-robin"),
        ("--game algolike --bots random,clasic", "has no bot \"clasic\""),
        ("--game algolike --bots random,random --games 0", "--games"),
        ("--game algolike --bots random,random --decks fire", "leave out --decks"),
        ("--game birdhead --bots random,greedy --round-robin --seats 5", "has 2 to 4 seats"),
        ("--game duel --bots random,random --decks fire,fire,fire", "3 decks for 2 bots"),
        ("--game duel --bots random,random --decks missing.txt", "neither a starter deck"),
        ("--game algolike --bots @mybot,random", "\"@mybot\" names a player"),
        ("--game algolike --bots exec:,random", "names no program"),
        ("--game algolike --bots exec:./missing,random", "cannot start \"./missing\""),
    ] {
        let refusal = Desk::new().refusal(options);
        assert!(refusal.contains(cause), "{options}: {refusal}");
    }
}

#[test]
fn a_program_that_stays_is_started_once_and_plays_every_game() {
    for (game, others) in [("algolike", "classic"), ("birdhead", "greedy,random"), ("duel", "greedy")] {
        let desk = Desk::new();
        let report = desk.arena(&format!("--game {game} {} --bots {others} --games 3 --threads 1", program("stays")));
        assert_eq!((&report["games"], &report["forfeits"], starts(&desk)), (&json!(3), &json!([]), 1));
        assert!(desk.0.path().join("dismissed").exists());
    }
}

#[test]
fn a_program_that_plays_one_game_is_started_again_and_gets_the_same_result() {
    let [(once, starts_of_once), (stays, _)] = ["once", "stays"].map(|manner| {
        let desk = Desk::new();
        (
            desk.arena(&format!("--game algolike {} --bots random --games 12 --threads 2", program(manner))),
            starts(&desk),
        )
    });
    assert_eq!((&once["forfeits"], starts_of_once), (&json!([]), 12));
    assert_eq!(column(&once, "low"), column(&stays, "low"));
}

#[test]
fn a_program_can_hold_two_seats_of_one_game() {
    let desk = Desk::new();
    let report = desk.arena(&format!("--game birdhead {} --bots greedy --round-robin --games 1", program("stays")));
    assert_eq!((&report["forfeits"], starts(&desk)), (&json!([]), 2));
}

#[test]
fn a_crash_loses_that_game_and_the_run_goes_on() {
    let desk = Desk::new();
    let report = desk.arena(&format!("--game birdhead {} --bots greedy,random --games 3", program("crashes")));
    assert_forfeits(&desk, &report, 3, ": 3)");
}

#[test]
fn a_program_that_fails_before_any_move_stops_the_run_with_its_output() {
    let desk = Desk::new();
    let refusal = desk.refusal(&format!("--game duel {} --bots random --sequential", program("quits")));
    assert!(refusal.contains("no such file") && refusal.contains("failed before its first move"), "{refusal}");
    assert!(!desk.0.path().join("arena-replays").exists());
}

#[test]
fn start_up_has_an_allowance_of_its_own() {
    let options = format!("--game algolike {} --bots random --games 2 --threads 1 --timeout 2", program("slow"));
    assert_eq!(Desk::new().arena(&options)["forfeits"], json!([]));
    assert!(Desk::new().refusal(&format!("{options} --startup-timeout 0.5")).contains("see --startup-timeout"));
}

#[test]
fn saved_games_are_small_and_are_the_games_that_were_counted() {
    for (bots, which) in
        [("--bots random".to_owned(), "all"), ("--bots greedy".to_owned(), "lost"), (program("stays"), "lost")]
    {
        let desk = Desk::new();
        let report = desk.arena(&format!("--game duel {bots} --bots greedy --games 6 --save {which}"));
        let files: Vec<_> =
            fs::read_dir(desk.0.path().join("arena-replays")).unwrap().map(|file| file.unwrap().path()).collect();
        assert!(files.iter().all(|file| file.metadata().unwrap().len() < 50_000));
        let stories = files.iter().map(|file| {
            desk.text(&format!("replay verify {}", file.display()));
            desk.text(&format!("replay show {} --lang en", file.display()))
        });
        let won = stories.filter(|story| story.lines().last().unwrap().contains("you won")).count();
        let wins = (6.0 * report["bots"][0]["win_share"].as_f64().unwrap()).round() as usize;
        assert_eq!((files.len(), won), if which == "all" { (6, wins) } else { (6 - wins, 0) });
    }
}

#[test]
fn an_illegal_move_loses_that_game() {
    let desk = Desk::new();
    let report = desk.arena(&format!("--game algolike {} --bots random --games 4 --replays lost", program("cheats")));
    assert_forfeits(&desk, &report, 4, "illegal move");
    assert_eq!(fs::read_dir(desk.0.path().join("lost")).unwrap().count(), 4);
}

#[test]
fn a_time_out_loses_that_game() {
    let desk = Desk::new();
    let report = desk.arena(&format!("--game birdhead {} --bots random --games 2 --timeout 0.2", program("hangs")));
    assert_forfeits(&desk, &report, 2, "no move in 200ms");
}

#[test]
fn the_engine_benchmark_gives_both_figures_for_each_game() {
    let lines = Desk::new().text("bench engine --seconds 0.01 --json");
    let figures: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(figures.iter().map(|line| &line["game"]).collect::<Vec<_>>(), ["duel", "algolike", "birdhead"]);
    for line in figures {
        assert!(
            ["random_decisions_per_s", "ismcts_simulations_per_s"].iter().all(|name| line[name].as_u64() > Some(0))
        );
    }
}
