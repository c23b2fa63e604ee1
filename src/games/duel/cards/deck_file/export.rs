use super::line::heading;
use crate::{
    games::duel::cards::{CardList, DeckEntry, DeckList, json, sheet::to_csv},
    text::{clean, clean_json},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeckFormat {
    Json,
    Text,
    Csv,
}

/// A file that `parse_deck` reads back as the respelled `list`, legal or not.
pub fn export_deck(list: &DeckList, format: DeckFormat, cards: &CardList) -> String {
    match format {
        DeckFormat::Json => json(list),
        DeckFormat::Text => text(list, cards),
        DeckFormat::Csv => csv(list, cards),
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

fn text(list: &DeckList, cards: &CardList) -> String {
    let written = |name: &str| if is_plain(name, cards) { name.to_owned() } else { quote(name) };
    // `3x` and not `3`, which could be the start of a name.
    let lines: String = list.cards.iter().map(|entry| format!("{}x {}\n", entry.count, written(&entry.name))).collect();
    format!("First energy: {}\n\n{lines}", written(&list.first_energy))
}

fn csv(list: &DeckList, cards: &CardList) -> String {
    let row = |count: u32, name: &str, part: &str| {
        let fits_a_cell = cards.find(name).is_some() && name == clean(name) && !name.starts_with(['"', '\'']);
        let name = if fits_a_cell || is_plain(name, cards) { name.to_owned() } else { quote(name) };
        vec![count.to_string(), name, part.to_owned()]
    };
    let header = ["Count", "Name", "Section"].map(str::to_owned).into();
    let first_energy = row((!list.first_energy.is_empty()).into(), &list.first_energy, "First energy");
    to_csv(
        [header, first_energy].into_iter().chain(list.cards.iter().map(|entry| row(entry.count, &entry.name, "Main"))),
    )
}

/// Whether the reader takes the name as it stands, with no quotes.
fn is_plain(name: &str, cards: &CardList) -> bool {
    let is_made_of = |signs: &str, is_letter: fn(char) -> bool| {
        name.starts_with(is_letter)
            && name.ends_with(is_letter)
            && name.chars().all(|sign| is_letter(sign) || signs.contains(sign))
    };
    match cards.find(name) {
        Some(_) => is_made_of(" ・'-:", char::is_alphanumeric),
        None => {
            is_made_of(" ", char::is_alphabetic) && cards.mentions(name).is_empty() && heading(name, cards).is_none()
        }
    }
}

/// A JSON string that is safe to print.
fn quote(name: &str) -> String {
    clean_json(&json::quote(name))
}
