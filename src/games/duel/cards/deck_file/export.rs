use crate::{
    games::duel::cards::{DeckEntry, DeckList, json},
    text::clean_json,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeckFormat {
    Json,
    Text,
}

/// A file that `parse_deck` reads back as the respelled `list`, legal or not.
pub fn export_deck(list: &DeckList, format: DeckFormat) -> String {
    match format {
        DeckFormat::Json => json(list),
        DeckFormat::Text => text(list),
    }
}

fn json(list: &DeckList) -> String {
    let entry = |entry: &DeckEntry| format!("\n    {{\"name\": {}, \"count\": {}}}", quote(&entry.name), entry.count);
    let cards = list.cards.iter().map(entry).collect::<Vec<_>>().join(",");
    let first_energy = match list.first_energy.as_str() {
        "" => String::new(),
        name => format!("{{\"name\": {}}}", quote(name)),
    };
    format!("{{\n  \"deck\": [{cards}\n  ],\n  \"first_energy\": [{first_energy}]\n}}\n")
}

fn text(list: &DeckList) -> String {
    // `3x` and not `3`, which could be the start of a name.
    let cards = list.cards.iter().map(|entry| format!("{}x {}\n", entry.count, literal(&entry.name)));
    // Quoted if it could be read as having a count.
    let first_energy = match list.first_energy.chars().any(char::is_numeric) {
        true => quote(&list.first_energy),
        false => literal(&list.first_energy),
    };
    format!("First energy: {first_energy}\n\n{}", cards.collect::<String>())
}

/// The name, in quotes unless the reader would take it as it stands.
fn literal(name: &str) -> String {
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.ends_with(char::is_alphanumeric)
        && name.chars().all(|character| character.is_alphanumeric() || " ・'-:".contains(character));
    if is_plain { name.to_owned() } else { quote(name) }
}

/// A JSON string that is safe to print.
fn quote(name: &str) -> String {
    clean_json(&json::quote(name))
}
