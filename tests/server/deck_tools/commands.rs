//! `cardhall deck share`, `copy`, `record`, `curve`, `hands`, `test` and their kin.

use std::process::Command;

use serde_json::{Value, json};

use super::*;

/// As the player of that name, who has a config folder of their own.
fn deck(server: &Server, player: &str, line: &str) -> Command {
    let mut command = server.command(&["deck", "--player", player]);
    command.args(line.split(' ')).env("CARDHALL_CONFIG_DIR", server.database.folder().join(player));
    command
}

fn json_of(server: &Server, player: &str, line: &str) -> Value {
    serde_json::from_str(&succeeds(deck(server, player, line).arg("--json"))).unwrap()
}

/// Aoi has imported `burn.txt`.
fn with_burn() -> Server {
    let server = Server::start(&[]);
    succeeds(&mut deck(&server, "Aoi", "export fire --output burn.txt"));
    succeeds(&mut deck(&server, "Aoi", "import burn.txt"));
    server
}

#[test]
fn a_deck_is_shared_seen_copied_and_withdrawn() {
    let server = with_burn();
    assert!(fails(&mut deck(&server, "Aoi", "link burn")).contains("\"burn\" is not shared"));
    let link = succeeds(&mut deck(&server, "Aoi", "share burn")).trim().to_owned();
    let shared = json_of(&server, "Aoi", "link burn");
    let code = shared["code"].as_str().unwrap();
    assert_eq!(
        [&link, shared["link"].as_str().unwrap()],
        [&format!("http://{}/#/shared-deck/{code}", server.address); 2]
    );

    let shown = succeeds(&mut deck(&server, "Ren", &format!("shared {link} --lang en")));
    assert!(shown.starts_with("burn: 40 cards, legal\n") && shown.contains("Lava Boxer"), "{shown}");
    assert_eq!(json_of(&server, "Ren", &format!("curve {link}")), json_of(&server, "Ren", "curve fire"));
    assert_eq!(server.database.count("players"), 1, "looking registers nobody");
    let copy = json_of(&server, "Ren", &format!("copy {code}"));
    assert_eq!((&copy["name"], &copy["list"]), (&json!("burn"), &json_of(&server, "Aoi", "show burn")["list"]));
    assert!(succeeds(&mut deck(&server, "Ren", &format!("copy {link}"))).starts_with("stored burn (2): 40 cards"));
    assert_eq!(json_of(&server, "Ren", &format!("copy {link} --name Aoi's"))["name"], "Aoi's");

    assert_eq!(json_of(&server, "Aoi", "unshare burn")["link"], Value::Null);
    let withdrawn = fails(&mut deck(&server, "Ren", &format!("copy {link}")));
    assert!(withdrawn.contains("withdrawn") && !withdrawn.contains("--server"), "{withdrawn}");
    let elsewhere = fails(&mut deck(&server, "Ren", &format!("shared https://cards.example/#/shared-deck/{code}")));
    assert!(elsewhere.contains("add --server https://cards.example"), "{elsewhere}");
}

#[test]
fn a_game_with_a_deck_or_with_its_file_is_in_its_record_and_a_deleted_deck_starts_none() {
    let server = with_burn();
    let resign = server.database.file("keys", "resign yes\n");
    let play = |named| {
        let mut play = server.command(&["play", "duel", "--against", "random", "--player", "Aoi", "--deck", named]);
        play.env("CARDHALL_CONFIG_DIR", server.database.folder().join("Aoi"));
        play.stdin(std::fs::File::open(&resign).unwrap());
        play
    };
    for named in ["burn", "burn.txt"] {
        succeeds(&mut play(named));
    }
    let record = json_of(&server, "Aoi", "record burn");
    assert_eq!(record["present_list"], json!({"wins": 0, "losses": 2, "draws": 0}));
    let table = succeeds(&mut deck(&server, "Aoi", "record burn"));
    assert_eq!(table.lines().nth(1).unwrap().split_whitespace().collect::<Vec<_>>(), ["all", "0", "2", "0"]);

    succeeds(&mut deck(&server, "Aoi", "delete burn"));
    assert!(fails(&mut play("burn")).contains("burn"));
    assert_eq!(server.database.count("games"), 2);
}

#[test]
fn a_file_and_a_stored_deck_have_the_same_curve_hands_and_test() {
    let server = with_burn();
    for (command, shows) in [
        ("curve", "mean cost"),
        ("hands --count 9 --seed 1 --lang en", "Lava Boxer"),
        ("test --games 4 --lang en", "Turning Tide"),
    ] {
        let [stored, file] =
            ["burn", "burn.txt"].map(|named| succeeds(&mut deck(&server, "Aoi", &format!("{command} {named}"))));
        assert!(stored == file && stored.contains(shows), "{stored}");
    }
    let hands = json_of(&server, "Aoi", "hands burn")["hands"].clone();
    assert_eq!((hands.as_array().unwrap().len(), hands[2].as_array().unwrap().len()), (3, 5));
    let tested = json_of(&server, "Aoi", "test burn --games 4");
    assert_eq!((&tested["overall"]["games"], &tested["starters"][0]["id"]), (&json!(16), &json!("starter-nature")));

    server.database.file("typo.txt", "3 Lava Boxer\n2 Lava Boxre\n");
    let output = deck(&server, "Aoi", "curve typo.txt").output().unwrap();
    assert!(output.status.success() && String::from_utf8(output.stderr).unwrap().contains("Lava Boxre"));
    assert!(fails(&mut deck(&server, "Aoi", "test typo.txt")).contains("cannot be played"));
}
