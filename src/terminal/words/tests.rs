use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use super::*;

fn leading_name(text: &str) -> &str {
    text.split(|character: char| !character.is_ascii_alphanumeric() && !"-_".contains(character)).next().unwrap()
}

/// Each message's name, with the variables that it uses.
fn messages(side: fn(Both<'static>) -> &'static str) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let mut messages = BTreeMap::new();
    let mut name = "";
    for line in sources().flat_map(|source| side(source).lines()).filter(|line| !line.starts_with('#')) {
        if !leading_name(line).is_empty() {
            name = leading_name(line);
            assert!(messages.insert(name, BTreeSet::new()).is_none(), "{name} is there twice");
        }
        if let Some(variables) = messages.get_mut(name) {
            variables.extend(line.split('$').skip(1).map(leading_name));
        }
    }
    messages
}

fn code_under(folder: &Path) -> String {
    let read = |entry: std::io::Result<std::fs::DirEntry>| match entry.unwrap().path() {
        path if path.is_dir() => code_under(&path),
        path if path.extension().is_some_and(|extension| extension == "rs") => std::fs::read_to_string(path).unwrap(),
        _ => String::new(),
    };
    std::fs::read_dir(folder).unwrap().map(read).collect()
}

#[test]
fn every_file_of_sentences_parses() {
    for source in sources().flat_map(|source| [source.en, source.ja]) {
        assert_eq!(FluentResource::try_new(source.to_owned()).err().map(|(_, errors)| errors), None);
    }
}

#[test]
fn both_languages_have_exactly_the_sentences_that_the_code_says() {
    let code = code_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let calls: Vec<(&str, &str)> = (code.split(concat!("say", "!(")).skip(1))
        .filter_map(|call| call.trim_start().strip_prefix('"'))
        .map(|call| (leading_name(call), call))
        .collect();
    for messages in [messages(|source| source.en), messages(|source| source.ja)] {
        let said: BTreeSet<&str> = calls.iter().map(|&(name, _)| name).collect();
        let written: BTreeSet<&str> = messages.keys().copied().collect();
        assert_eq!(said.symmetric_difference(&written).collect::<Vec<_>>(), [&""; 0]);
        for (name, call) in &calls {
            let mut depth = 1;
            let closes = |character| {
                depth += i32::from(character == '(') - i32::from(character == ')');
                depth == 0
            };
            let arguments = call.split(closes).next().unwrap();
            for variable in &messages[name] {
                assert!(arguments.contains(&format!("{variable} =")), "{name} needs {variable}");
            }
        }
    }
}
