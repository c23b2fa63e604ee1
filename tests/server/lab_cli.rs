//! `cardhall lab`, as a designer and a deck builder use it.

use std::fs;

use quick_xml::{Reader, events::Event};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support;

/// A name with markup, a terminal's escape, and a character that XML cannot hold.
const SET: &str = r#"[
    {"id": "MY-1", "pictures_path": "", "card_type": "fighter", "energy": 11, "effects": "You win."},
    {"id": "MY-2", "pictures_path": "", "card_type": "tactics", "name": "</text><script>&\u001b[2J\uffff",
     "element": "FIRE", "energy": 2, "required_energy": 1, "abilities": [{"when": "activated", "do": [{"damage": 6}]}]},
    {"id": "MY-3", "pictures_path": "", "card_type": "first_energy", "energy": 11}
]"#;

/// A folder in which to run the binary, with [`SET`] in `set.json`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.save("set.json", SET);
        desk
    }

    fn save(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// What it printed: to standard output if it succeeded, and else to standard error.
    fn run(&self, line: &str) -> Result<String, String> {
        let mut command = support::cardhall();
        command.args(shell_words::split(line).unwrap()).current_dir(&self.0);
        let output = command.env("CARDHALL_LANG", "en").env("CARDHALL_DATA_DIR", "data").output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json")).unwrap()).unwrap()
    }
}

/// How many elements of this name a well-formed picture has.
fn elements(svg: &str, name: &str) -> usize {
    let (mut reader, mut count) = (Reader::from_str(svg), 0);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => count += usize::from(tag.name().as_ref() == name),
            Event::Eof => return count,
            _ => {}
        }
    }
}

#[test]
fn a_set_is_priced_strongest_first_as_json_as_a_table_and_as_a_picture_in_which_names_stay_text() {
    let desk = Desk::new();
    let report = desk.json("lab cards --cards set.json --games 157");
    let [strong, weak] = &report["cards"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!([&strong["id"], &strong["outlier"], &weak["id"]], ["MY-2", "strong", "MY-1"]);
    assert!(strong["abilities"]["low"].as_f64() > Some(0.0), "{strong}");
    assert_eq!((&weak["played"], &weak["abilities"]), (&json!(0.0), &Value::Null));
    assert_eq!((&report["games"], &report["unpriced"][0]["id"]), (&json!(160), &json!("MY-3")));

    let table = desk.run("lab cards --cards set.json --games 157 --threads 1 --plot set.svg").unwrap();
    let row = |id| table.lines().find(|line| line.starts_with(id)).unwrap();
    let change = format!("{:+.1}", 100.0 * strong["change"].as_f64().unwrap());
    assert!(row("MY-2").contains(&change) && row("MY-2").contains("outlier: too strong"), "{table}");
    assert!(row("MY-1").contains("never played; its text is not enforced"), "{table}");
    assert!(row("MY-3").contains("no price") && !table.contains('\u{1b}'), "{table}");

    let svg = desk.read("set.svg");
    assert_eq!((elements(&svg, "circle"), elements(&svg, "script")), (2, 0));
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains(['\u{1b}', '\u{ffff}']), "{svg}");
}

#[test]
fn another_bot_judges_when_asked() {
    let desk = Desk::new();
    let price = |bot| desk.json(&format!("lab cards 'glass cat' CH1-E03 --games 24 --bot {bot}"));
    let (greedy, random) = (price("greedy"), price("random"));
    assert_eq!((&random["bot"], random["cards"].as_array().unwrap().len()), (&json!("random"), 1));
    assert_ne!(greedy["cards"], random["cards"]);
}

#[test]
fn a_deck_has_the_same_results_as_a_starter_as_a_file_and_as_a_stored_deck() {
    let desk = Desk::new();
    desk.run("deck export fire --output burn.txt").unwrap();
    desk.run("deck import burn.txt --name mine").unwrap();
    let [starter, file, stored] =
        ["fire", "burn.txt", "mine"].map(|deck| desk.json(&format!("lab deck {deck} --games 16")));
    assert_eq!((&starter["all"]["games"], &starter["starters"][3]["id"]), (&json!(16), &json!("starter-dark")));
    assert_eq!([&file["starters"], &stored["starters"]], [&starter["starters"]; 2]);
    assert_eq!([&file["swaps"], &stored["swaps"]], [&starter["swaps"]; 2]);
}

#[test]
fn a_swap_may_bring_in_a_card_of_a_card_file() {
    let desk = Desk::new();
    let best = &desk.json("lab deck fire --cards set.json --games 160")["swaps"][0];
    assert_eq!((&best["add"]["id"], &best["confirmed"]), (&json!("MY-2"), &json!(true)));
    let table = desk.run("lab deck fire --cards set.json --games 160 --plot swaps.svg").unwrap();
    assert!(table.lines().any(|line| line.contains("(MY-2)") && line.ends_with("yes")), "{table}");
    assert_eq!(elements(&desk.read("swaps.svg"), "circle"), 5);
}

#[test]
fn bad_input_is_refused_with_its_cause_before_any_game() {
    let desk = Desk::new();
    desk.save("empty.json", "[]");
    desk.save("short.txt", "3 Lava Boxer\n");
    for (line, cause) in [
        ("cards set.json", "put --cards before it"),
        ("cards 'Lava Boxr'", "Lava Boxer"),
        ("cards --cards missing.json", "missing.json"),
        ("cards --cards empty.json", "no cards"),
        ("cards --bot nobody", "greedy"),
        ("cards --plot set.json", "ends in .svg"),
        ("cards --plot nowhere/set.svg", "cannot write nowhere/set.svg"),
        ("deck short.txt", "cannot be played"),
        ("deck missing.txt", "neither a starter deck, a file nor a stored deck"),
    ] {
        let refusal = desk.run(&format!("lab {line} --games 10000000")).unwrap_err();
        assert!(refusal.contains(cause), "{line}: {refusal}");
    }
    assert_eq!(desk.read("set.json"), SET);
}
