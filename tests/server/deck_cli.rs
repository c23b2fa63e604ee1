//! `cardhall deck` and `cardhall cards`, as a player and a designer use them.

use std::{fs, process::Command};

use serde_json::{Value, json};

use crate::support::{Database, Server, cardhall};

struct Ran {
    code: i32,
    out: String,
    error: String,
}

impl Ran {
    #[track_caller]
    fn out(self, code: i32) -> String {
        assert_eq!(self.code, code, "{}{}", self.out, self.error);
        self.out
    }

    #[track_caller]
    fn json(self, code: i32) -> Value {
        serde_json::from_str(&self.out(code)).unwrap()
    }

    #[track_caller]
    fn fails_with(self, words: &str) {
        assert!(self.code == 1 && self.error.contains(words), "exit code {}: {}", self.code, self.error);
    }
}

fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), error: text(output.stderr) }
}

fn run(server: &Server, line: &str) -> Ran {
    finish(&mut server.command(&line.split(' ').collect::<Vec<_>>()))
}

fn offline(folder: &Database, line: &str) -> Ran {
    finish(cardhall().args(line.split(' ')).current_dir(folder.folder()))
}

fn save(folder: &Database, name: &str, contents: impl AsRef<[u8]>) {
    fs::write(folder.folder().join(name), contents).unwrap();
}

fn fire_text(server: &Server) -> String {
    run(server, "deck export fire --format text").out(0)
}

fn own_names(server: &Server) -> Vec<Value> {
    let listed = run(server, "deck list --json").json(0);
    listed["decks"].as_array().unwrap()[4..].iter().map(|deck| deck["name"].clone()).collect()
}

const SALAMANDER: &str = r#"[
  {"id": "MY-001", "card_type": "fighter", "name": "火渡りのサラマンダー", "name_en": "Firewalk Salamander",
   "element": "FIRE", "energy": 3, "power": 2500, "tags": ["竜"],
   "effects": "【召喚時】カードを2枚引く。", "effects_en": "When summoned: draw 2 cards.",
   "abilities": [{"when": "summoned", "do": [{"draw": 1}]}]}
]"#;

#[test]
fn a_deck_is_imported_listed_shown_exported_and_deleted() {
    let server = Server::start(&[]);
    let starter = run(&server, "deck show starter-fire --json").json(0);
    let typed = format!("私のデッキ\r\n{}", fire_text(&server).replace("x ", "枚　"));
    save(&server.database, "burn.txt", encoding_rs::SHIFT_JIS.encode(&typed).0);

    let deck = run(&server, "deck import burn.txt --json").json(0);
    assert_eq!((&deck["name"], &deck["legal"], &deck["list"]), (&json!("burn"), &json!(true), &starter["list"]));
    assert_eq!(own_names(&server), ["burn"]);
    assert!(run(&server, "deck list").out(0).contains("Wildfire Charge"));
    assert!(run(&server, "deck show BURN").out(0).contains("Dragon Hatchling"));

    run(&server, &format!("deck export {} --output copy.json", deck["id"].as_str().unwrap())).out(0);
    save(&server.database, "shown.json", run(&server, "deck show burn --json").out(0));
    for file in ["copy.json", "shown.json"] {
        let input = fs::File::open(server.database.folder().join(file)).unwrap();
        assert_eq!(
            finish(server.command(&["deck", "check", "-", "--json"]).stdin(input)).json(0)["list"],
            deck["list"]
        );
    }

    run(&server, "deck export burn --output burn.XLSX").fails_with("ends in .csv");

    run(&server, "deck delete burn").out(0);
    run(&server, "deck show burn").fails_with("no deck \"burn\"");
    run(&server, "deck delete fire").fails_with("starter");
}

#[test]
fn an_illegal_deck_is_a_draft_until_it_is_replaced() {
    let server = Server::start(&[]);
    let text = fire_text(&server);
    save(&server.database, "fire.txt", text.replacen("\n\n", "\n1 Dragon Hatchlnig\n", 1));
    let problem = &run(&server, "deck check fire.txt --json").json(1)["problems"][0];
    assert_eq!((&problem["reason"], &problem["line"]), (&json!("unknown_card"), &json!(2)));
    assert_eq!(problem["suggestions"][0], "Dragon Hatchling");
    assert!(own_names(&server).is_empty());

    assert!(run(&server, "deck import fire.txt").out(1).contains("problem: line 2"));
    run(&server, "deck check fire").fails_with("cannot be played");
    save(&server.database, "fire.txt", text);
    run(&server, "deck import fire.txt").fails_with("--replace");
    assert_eq!(run(&server, "deck import fire.txt --replace --json").json(0)["revision"], 2);
    assert_eq!(run(&server, "deck import fire.txt --json").json(0)["revision"], 2);
    assert!(run(&server, "deck check fire").out(0).starts_with("legal: 40 cards"));
}

#[test]
fn a_file_that_cannot_be_read_in_full_stores_nothing() {
    let server = Server::start(&[]);
    save(&server.database, "count.txt", fire_text(&server) + "1.5 Glass Cat");
    save(&server.database, "cut.json", "{\"deck\": [");
    save(&server.database, "huge.txt", vec![b'#'; 5 << 20]);
    run(&server, "deck import count.txt").fails_with("nothing was stored");
    run(&server, "deck import cut.json").fails_with("not valid JSON");
    run(&server, "deck import huge.txt").fails_with("256 KiB");
    run(&server, "deck import none.txt").fails_with("cannot read none.txt");
    run(&server, "deck check none.txt").fails_with("neither a file nor a deck");
    assert!(own_names(&server).is_empty());
}

#[test]
fn a_sideboard_is_a_note_wherever_a_deck_file_is_read() {
    let server = Server::start(&[]);
    save(&server.database, "side.txt", fire_text(&server) + "//Sideboard\n2 Glass Cat");
    let checked = run(&server, "deck check side.txt --json").json(0);
    assert_eq!((&checked["total"], &checked["problems"]), (&json!(40), &json!([])));
    assert_eq!((&checked["notes"][0]["kind"], &checked["notes"][0]["count"]), (&json!("sideboard"), &json!(2)));
    for line in ["deck check side.txt", "deck import side.txt"] {
        assert!(run(&server, line).out(0).contains("note: line 21: a sideboard of 2 cards"));
    }
    let arena = offline(&server.database, "arena --game duel --bots random --decks side.txt,aqua --games 2");
    assert!(arena.error.contains("a sideboard of 2 cards"), "{}", arena.error);
}

#[cfg(target_os = "linux")]
#[test]
fn an_export_asks_before_it_overwrites_only_on_a_terminal() {
    let server = Server::start(&[]);
    let kept = || fs::read_to_string(server.database.folder().join("mine.csv")).unwrap();
    let on_a_terminal = |options: &str, answer: &str| {
        let export = server.command(&["deck", "export", "fire", "--lang", "en", "-o", "mine.csv"]);
        let words = [export.get_program()].into_iter().chain(export.get_args()).map(|word| word.to_str().unwrap());
        let mut script = Command::new("script");
        script.args(["-qec", &format!("{} {options}", shell_words::join(words)), "/dev/null"]);
        script.envs(export.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let answer = fs::File::open(server.database.file("answer", answer)).unwrap();
        finish(script.current_dir(server.database.folder()).stdin(answer))
    };
    for (options, answer, code) in [("", "\n", 1), ("", "y\n", 0), ("--force", "", 0)] {
        save(&server.database, "mine.csv", "mine");
        assert_eq!(on_a_terminal(options, answer).out(code).contains("overwrite it?"), options.is_empty());
        assert_eq!((kept() == "mine", kept().contains("3,\"Lava Boxer\"")), (code == 1, code == 0));
    }
    run(&server, "deck export aqua -o mine.csv").out(0);
    assert!(kept().contains("泡ふきガニ"));
}

#[test]
fn a_sheet_of_cards_is_listed_back_equal_and_judges_decks_without_a_server() {
    let folder = Database::new();
    save(&folder, "set.csv", "ID;Card Type;Name;Skills\nM1;Fighter;Owl;gaurd\n");
    assert!(offline(&folder, "cards check set.csv").out(0).starts_with("warning: set.csv, row 2, column D"));
    let listed = offline(&folder, "cards list --cards set.csv --format csv Owl --type fighter --cost 0");
    assert!(listed.error.contains("does not guard"), "{}", listed.error);
    save(&folder, "again.csv", listed.out(0));
    let cards = |file| offline(&folder, &format!("cards list --json --cards {file}")).json(0);
    assert_eq!(cards("again.csv"), cards("set.csv"));

    let server = Server::on(&folder, &[]);
    save(&folder, "owls.txt", fire_text(&server) + "3 Owl");
    assert!(offline(&folder, "deck check owls.txt --cards set.csv").out(0).starts_with("legal: 43 cards"));
    run(&server, "deck import owls.txt").fails_with("draft");
    run(&server, "deck check owls --cards set.csv").out(0);
    run(&server, "play --cards set.csv --deck owls").fails_with("the server does not have the card M1");
}

#[test]
fn decks_are_kept_in_a_data_folder_without_a_server() {
    let folder = Database::new();
    let deck = |line: &str| {
        let mut command = cardhall();
        command.args(["deck", "--data-dir", "data"]).args(line.split(' ')).current_dir(folder.folder());
        finish(command.env("CARDHALL_CONFIG_DIR", folder.folder().join("config")))
    };
    deck("export aqua --output tide.json").out(0);
    deck("import tide.json").out(0);
    assert_eq!(deck("show tide --json").json(0)["total"], 40);
}

#[test]
fn names_in_a_deck_cannot_steer_the_terminal() {
    let server = Server::start(&[]);
    save(&server.database, "odd.txt", "1 a\u{1b}[2J\u{9b}\u{202e}\nFirst energy: b\u{1b}");
    for line in ["deck import odd.txt", "deck show odd", "deck show odd --json", "deck list"] {
        let out = run(&server, line).out;
        assert!(out.contains("1b") && !out.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{line}: {out:?}");
    }
}

#[test]
fn an_added_card_is_listed_stored_in_a_deck_and_played_in_the_arena() {
    let folder = Database::new();
    save(&folder, "mine.json", SALAMANDER);

    let server = Server::on(&folder, &["--cards", "mine.json"]);
    run(&server, "deck export fire --output salamander.txt").out(0);
    let starter = fs::read_to_string(folder.folder().join("salamander.txt")).unwrap();
    save(&folder, "salamander.txt", starter + "3 Firewalk Salamander\n");
    assert_eq!(run(&server, "deck import salamander.txt --json").json(0)["total"], 43);
    assert_eq!(
        run(&server, "cards list --json").json(0),
        offline(&folder, "cards list --cards mine.json --json").json(0)
    );
    let arena =
        "arena --game duel --bots greedy --cards mine.json --decks salamander.txt,fire --round-robin --games 20";
    assert!(offline(&folder, arena).out(0).contains("salamander"));
}

#[test]
fn a_mistake_in_a_card_file_fails_the_check_and_stops_the_start() {
    let folder = Database::new();
    save(&folder, "mine.json", SALAMANDER.replace("\"summoned\"", "\"sumoned\""));
    let mistake = r#"mine.json:5: card "MY-001" ("火渡りのサラマンダー"): abilities[0].when cannot be "sumoned""#;
    assert!(offline(&folder, "cards check mine.json").out(1).starts_with(&format!("mistake: {mistake}")));
    assert_eq!(offline(&folder, "cards check mine.json --json").json(1)["mistakes"][0]["field"], "abilities[0].when");
    let log = Server::try_on(&folder, &["--cards", "mine.json"]).err().unwrap();
    assert!(log.contains(mistake), "{log}");
}

#[test]
fn cards_explain_prints_what_a_card_does_beside_what_its_designer_wrote() {
    let folder = Database::new();
    save(&folder, "mine.json", SALAMANDER);
    let explained = offline(&folder, "cards explain mine.json --lang en").out(0);
    let lines = ["  en written  When summoned: draw 2 cards.", "  en does     When summoned: draw 1 card."];
    assert_eq!(explained.lines().skip(1).collect::<Vec<_>>(), lines);
    let card = &offline(&folder, "cards explain --cards mine.json my-001 --json").json(0)["cards"][0];
    assert_eq!([&card["effects"], &card["explained"]], ["【召喚時】カードを2枚引く。", "【召喚時】カードを1枚引く。"]);
    offline(&folder, "cards explain Hatchlnig").fails_with("Dragon Hatchling");
}

#[test]
fn cards_are_searched_without_a_server() {
    let folder = Database::new();
    save(&folder, "mine.json", SALAMANDER.replace("\"abilities\"", "\"notes\""));
    assert!(offline(&folder, "cards check mine.json").out(0).starts_with("not enforced: mine.json:2: card \"MY-001\""));
    let ids = |query: &str| {
        let found = offline(&folder, &format!("cards list --cards mine.json --json {query}")).json(0);
        found["cards"].as_array().unwrap().iter().map(|card| card["id"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(ids("--unenforced"), ["MY-001"]);
    assert_eq!(ids("FIREWALK ｻﾗﾏﾝﾀﾞｰ"), ["MY-001"]);
    assert_eq!(ids("--type first_energy --element aqua"), ["CH1-A00"]);
    assert_eq!(ids("--tag 竜 --class 戦士 --cost 2"), ["CH1-F02", "CHP-001"]);
    let listed = |lang| offline(&folder, &format!("cards list --cards mine.json salamander --lang {lang}")).out(0);
    assert!(listed("en").contains("[not enforced] When summoned") && listed("ja").contains("【召喚時】"));
    assert!(offline(&folder, "cards list Hatchlnig").error.contains("Dragon Hatchling"));
}
