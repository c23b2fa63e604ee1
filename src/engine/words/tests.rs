use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use super::*;
use crate::say;

fn reader(japanese: Option<&str>, names: &[&str]) -> Reader {
    let english = "took = { $who } took { $count ->\n [one] a trick\n *[other] { $count } tricks\n }.\npass = Pass";
    let names = names.iter().map(|&name| name.to_owned()).collect();
    Catalogue::new(english, japanese).reader(Language::Japanese, names, Viewer::Seat(0))
}

#[test]
fn english_stands_in_for_a_missing_catalogue_or_message() {
    let english = reader(None, &[]);
    assert_eq!(say!(english, "took", who = english.who(0), count = 1), "you took a trick.");
    let partly = reader(Some("took = { $who }が{ $count }回"), &[]);
    assert_eq!(say!(partly, "took", who = partly.who(0), count = 2), "あなたが2回");
    assert_eq!([say!(partly, "pass"), say!(partly, "fold")], ["Pass", "{fold}"]);
}

#[test]
fn a_name_stays_text_and_cannot_pass_for_another_seat() {
    let reader = reader(None, &["me", "007", "{ $count }", "You", "twin", "twin", "a\nb\u{1b}", ""]);
    let told =
        (1..8).map(|seat| say!(reader, "took", who = reader.who(seat), count = 2).replace(" took 2 tricks.", ""));
    assert_eq!(reader.list(told), "007, { $count }, You#4, twin#5, twin#6, a\\nb\\u{1b}, seat 8");
}

#[test]
fn a_seat_has_the_same_name_for_every_other_reader() {
    for viewer in [Viewer::Seat(0), Viewer::Seat(2), Viewer::Spectator] {
        let names = ["Guest", "Guest", "aki"].map(str::to_owned).to_vec();
        assert_eq!(Catalogue::shared().reader(Language::English, names, viewer).who(1), "Guest#2");
    }
}

#[test]
#[should_panic(expected = "line 2 of the Japanese catalogue")]
fn a_mistake_in_a_catalogue_is_named_by_its_line() {
    reader(Some("pass = パス\ntook {"), &[]);
}

fn leading_name(text: &str) -> &str {
    text.split(|character: char| !character.is_ascii_alphanumeric() && !"-_".contains(character)).next().unwrap()
}

/// Each message's name, with the variables that it uses.
fn messages(source: &str) -> BTreeMap<String, BTreeSet<String>> {
    let (mut messages, mut name) = (BTreeMap::<String, BTreeSet<String>>::new(), "");
    for line in source.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        name = Some(leading_name(line)).filter(|name| !name.is_empty()).unwrap_or(name);
        let variables = line.split('$').skip(1).map(|rest| leading_name(rest).to_owned());
        messages.entry(name.to_owned()).or_default().extend(variables);
    }
    messages
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// The name of each message that this code says, with the call's arguments.
fn calls(code: &str) -> impl Iterator<Item = (String, String)> {
    code.split("say!(").skip(1).filter_map(|call| {
        let mut depth = 1;
        let closes = |character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            depth == 0
        };
        let arguments = call.split(closes).next()?;
        Some((leading_name(arguments.split_once('"')?.1).to_owned(), arguments.to_owned()))
    })
}

#[test]
fn both_languages_have_exactly_the_messages_that_the_code_says() {
    let files = files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let read = |path: &PathBuf| std::fs::read_to_string(path).unwrap();
    let is_code = |path: &&PathBuf| path.extension().is_some_and(|end| end == "rs") && !path.ends_with("tests.rs");
    let code: String = files.iter().filter(is_code).map(read).collect();
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let calls: Vec<_> = calls(&code).collect();
    let said_without_the_macro = ["title", "goal", "you", "your", "their", "seat", "stand-in"];
    let said: BTreeSet<&str> = calls.iter().map(|(name, _)| name.as_str()).chain(said_without_the_macro).collect();
    for file in ["en.ftl", "ja.ftl"] {
        let messages = messages(&files.iter().filter(|path| path.ends_with(file)).map(read).collect::<String>());
        let written: BTreeSet<&str> = messages.keys().map(String::as_str).collect();
        assert_eq!(said.symmetric_difference(&written).collect::<Vec<_>>(), [&""; 0], "{file}");
        for (name, arguments) in &calls {
            for variable in &messages[name] {
                assert!(arguments.contains(&format!("{variable} =")), "{name} needs {variable}");
            }
        }
    }
}
