//! Several people on a server.

use serde_json::json;

use super::user::{User, assert_has, first_choices};
use crate::support::{Proxy, Server};

fn member(server: &Server, name: &str) -> User {
    User::new().with("CARDHALL_SERVER", &server.address).with("CARDHALL_PLAYER", name)
}

fn newest_game(user: &User) -> String {
    user.json("games")["games"][0]["id"].as_str().unwrap().to_owned()
}

#[test]
fn a_friend_joins_a_duel_with_the_printed_command_and_both_finish_it() {
    let server = Server::start(&[]);
    let mut host = member(&server, "aki").start("play duel --invite --deck starter-dark");
    // The friend has no settings: the command alone must do.
    let friend = User::new().with("USER", "冬子").with("LANG", "ja_JP.UTF-8");
    let mut guest = friend.start_printed(&host.until("Waiting for your friends"), "--join");
    host.until("冬子 joined.");
    host.send(first_choices());
    guest.send(first_choices());
    let (host, guest) = (host.finish(), guest.finish());
    assert_has(&host, &["Waiting for 冬子", "Game over"]);
    assert_has(&guest, &["akiを待っています", "ゲーム終了"]);
    assert_ne!(host.contains("you won!"), guest.contains("あなたの勝ち！"));
}

#[test]
fn a_game_stops_when_both_ask_and_goes_on_when_both_are_back() {
    let server = Server::start(&[]);
    let (aki, ben) = (member(&server, "aki"), member(&server, "ben"));
    let mut host = aki.start("play algolike --invite");
    let mut guest = ben.start_printed(&host.until("Waiting for your friends"), "--join");
    host.screen();
    assert_has(&host.answer("hint"), &["The server refused"]);
    host.send("suspend\n");
    guest.until("aki asked for a break.");
    guest.press_ctrl_c();
    host.until("The game is saved");

    let mut host = aki.start("play --resume");
    host.until("suspended until it is resumed by ben");
    let _guest = ben.start("play --resume");
    assert_has(&host.screen().unwrap(), &["The game goes on.", "Which card do you attack?"]);
}

#[test]
fn a_player_and_a_watcher_lose_nothing_to_a_restart() {
    let mut server = Server::start(&[]);
    let (player, stranger) = (member(&server, "aki"), member(&server, "ben"));
    let mut table = player.start("play birdhead --against greedy --spectators");
    table.screen();
    table.answer("1");
    let id = stranger.json("games --spectate --status playing")["games"][0]["id"].as_str().unwrap().to_owned();
    let mut watcher = stranger.start(&format!("watch {id}"));
    watcher.until("aki ");
    server.restart();
    table.send(first_choices());
    assert_has(&table.finish(), &["Game over"]);
    let watched = watcher.finish();
    assert_has(&watched, &["took the trick", "Game over"]);
    assert_eq!(watched, stranger.run(&format!("watch {id}"), ""));
    assert!(!watched.contains(" got ["), "a spectator saw a hand:\n{watched}");
    assert_has(&player.run(&format!("watch {id} --seat 0 --table"), ""), &["You got [", "Your hand"]);
}

#[test]
fn leaving_takes_a_resume_back() {
    let server = Server::start(&[]);
    let (aki, ben) = (member(&server, "aki"), member(&server, "ben"));
    let mut host = aki.start("play algolike --invite --clock 600");
    let mut guest = ben.start_printed(&host.until("Waiting for your friends"), "--join");
    host.until("> ");
    host.send("suspend\n");
    guest.until("aki asked for a break.");
    guest.press_ctrl_c();
    host.until("The game is saved");

    let mut host = aki.start("play --resume");
    host.until("suspended until it is resumed by ben");
    host.press_ctrl_c();
    ben.start("play --resume").until("suspended until it is resumed by aki");
}

#[test]
fn whoever_leaves_a_rated_game_is_told_how_long_it_waits() {
    let server = Server::start(&[]);
    let users = ["aki", "ben"].map(|name| member(&server, name));
    let mut terminals = users.each_ref().map(|user| user.start("play algolike --seek"));
    for terminal in &mut terminals {
        terminal.until("[rated]");
        terminal.press_ctrl_c();
    }
    assert_has(&terminals[0].all(), &["This game is rated"]);
    assert_has(&terminals[1].all(), &["This game is rated: you forfeit unless you are back within"]);
}

#[test]
fn the_terminal_starts_over_when_the_database_has_lost_moves() {
    let server = Server::start(&[]);
    let user = member(&server, "aki");
    let mut table = user.start("play birdhead --against random");
    table.screen();
    while server.database.count("steps") < 6 {
        table.answer("1");
    }
    server.database.execute("DELETE FROM steps WHERE version > 1");
    table.send(first_choices());
    assert_has(&table.finish(), &["The server has lost the latest moves", "Game over"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_command_line_outlasts_the_lost_answer_of_each_write() {
    let server = Server::start(&[]);
    let proxy = Proxy::to(&server.address).await;
    let user = User::new().with("CARDHALL_SERVER", &proxy.address).with("CARDHALL_PLAYER", "aki");
    // A key is field 2, of 64 bytes; a revision is field 5; a token is field 3, of 32 bytes.
    proxy.lose_answer_with(b"\x12\x40");
    user.run("deck list", "");

    user.file("deck.json", include_str!("../../../data/decks/aqua.json"));
    proxy.lose_answer_with(b"My Tide");
    user.run("deck import deck.json --name 'My Tide'", "");

    user.file("deck.txt", "3 Draft Card");
    proxy.lose_answer_with(b"\x28\x02");
    assert_has(&user.error("deck import deck.txt --name 'My Tide' --replace"), &["the deck is a draft"]);

    let _opponent = member(&server, "ben").start("play algolike --seek");
    proxy.lose_answer_with(b"\x1a\x20");
    user.start("play algolike --seek").until("[rated]");
    assert!(proxy.has_lost_answer());
    let counts = ["players", "decks WHERE revision = 2", "decks", "games"].map(|rows| server.database.count(rows));
    assert_eq!(counts, [2, 1, 1, 1]);
}

#[test]
fn a_closed_game_is_watched_by_its_players_alone() {
    let server = Server::start(&[]);
    let player = member(&server, "aki");
    player.run("play algolike --against random", &first_choices());
    let watch = format!("watch {}", newest_game(&player));
    assert_has(&player.run(&watch, ""), &["You got the cards", "Game over"]);
    assert_has(&member(&server, "ben").error(&watch), &["closed to spectators"]);
}

#[test]
fn games_are_listed_by_status_and_kind_with_no_secret() {
    let server = Server::start(&[]);
    let user = member(&server, "aki");
    assert_eq!(user.json("games"), json!({ "games": [] }));
    user.run("play algolike --against random", "resign yes\n");
    user.run("play birdhead --against greedy", "quit\n");
    let invited = user.start("play duel --invite").until("Waiting for your friends");
    let invite = invited.split("--join ").nth(1).unwrap().split(' ').next().unwrap();

    let kinds = |filter: &str| {
        let games = user.json(&format!("games {filter}"));
        games["games"]
            .as_array()
            .unwrap()
            .iter()
            .map(|game| game["kind"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(kinds(""), "duel birdhead algolike");
    assert_eq!(kinds("--limit 1"), "duel");
    assert_eq!(kinds("--status waiting,finished"), "duel algolike");
    assert_eq!(kinds("--kind birdhead"), "birdhead");
    assert_eq!(kinds("--spectate"), "");
    let listed = user.run("games", "") + &user.run("games --json", "");
    assert_has(&listed, &["you 2nd, random (bot) 1st", "suspended", "(invited)", r#""end_reason": "resigned""#]);
    assert!(!listed.contains(invite));
    assert_has(&user.run("games --lang ja", ""), &["中断中"]);
}

#[test]
fn a_sought_game_moves_the_ladder_and_shows_in_the_history() {
    let server = Server::start(&[]);
    let (aki, ben) = (member(&server, "aki"), member(&server, "ben"));
    let mut terminals = [&aki, &ben].map(|user| user.start("play algolike --seek"));
    terminals.iter_mut().for_each(|terminal| terminal.send(first_choices()));
    let [aki_saw, _] = terminals.map(super::user::Terminal::finish);
    assert_has(&aki_saw, &["[rated]", "Game over"]);

    assert_has(&aki.run("ladder", ""), &["Algolike", "BirdHead", "aki", "ben", "random (built-in bot)"]);
    let ladder = aki.json("ladder algolike");
    let entry =
        ladder["ladders"][0]["entries"].as_array().unwrap().iter().find(|entry| entry["name"] == "aki").unwrap();
    assert_eq!(entry["rating"]["mean"].as_f64().unwrap() > 25.0, aki_saw.contains("you won!"));
    let history = ben.json("ladder --history aki");
    assert_eq!(history["games"][0]["after"], entry["rating"]);
    assert_has(&ben.run("ladder algolike --history AKI", ""), &[&newest_game(&aki), "1st"]);
    let rating = |name: &str| entry["rating"][name].as_f64().unwrap();
    let change = format!("Rating 25.0 -> {:.1} ({:+.1})", rating("mean"), rating("mean") - 25.0);
    assert_has(&aki_saw, &[&change, "provisional until 10 wins", "so far: wins 0"]);
    let printed = aki_saw.lines().last().and_then(|line| line.split_once(" ladder algolike ")).expect(&aki_saw).1;
    let table = User::new().run(&format!("ladder algolike {printed}"), "");
    assert_has(&table, &["aki (provisional)", "provisional until 10 wins", "classic / easy (built-in bot)"]);
    let ranks: Vec<usize> = table.lines().filter_map(|line| line.split_whitespace().next()?.parse().ok()).collect();
    // `easy`, `normal` and `hard` have no rows of their own.
    assert!(ranks.into_iter().eq(1..=ladder["ladders"][0]["entries"].as_array().unwrap().len() - 3), "{table}");
    assert_has(&aki.run("ladder algolike --limit 1 --lang ja", ""), &["best / hard（内蔵ボット）"]);
    assert!(!aki.run("ladder --bots", "").contains("aki") && !aki.run("ladder --people", "").contains("built-in bot)"));
    assert_has(&ben.error("ladder --history nobody"), &["no player \"nobody\""]);
}

#[test]
fn a_stored_deck_is_played_by_its_name() {
    let server = Server::start(&[]);
    let user = member(&server, "aki");
    user.file("deck.json", include_str!("../../../data/decks/aqua.json"));
    user.run("deck import deck.json --name 'My Tide'", "");
    assert_has(&user.run("play duel --against random --deck 'my tide'", ""), &["AQUA"]);

    user.file("deck.json", include_str!("../../../data/decks/dark.json"));
    user.run("deck import deck.json --name 'MY TIDE'", "");
    assert_has(&user.run("play duel --against random --deck 'My Tide'", ""), &["AQUA"]);
    assert_has(&user.error("play duel --deck 'my tide'"), &["several of your decks"]);
}

#[test]
fn names_that_mimic_the_client_stay_names() {
    let server = Server::start(&[]);
    let (aki, mimic) = (member(&server, "{ $who } %s"), member(&server, "{ $seat }"));
    let mut host = aki.start("play algolike --invite");
    let mut guest = mimic.start_printed(&host.until("Waiting for your friends"), "--join");
    host.until("{ $seat } joined.");
    host.send("resign yes\n");
    guest.until("{ $who } %s resigned.");
}
