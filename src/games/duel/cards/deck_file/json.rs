//! Deck files in JSON.

use super::{
    DeckFileError, Entry, Flaw, Found, MAX_LINES,
    leftover::printing,
    too_many_lines,
    words::{COUNT_KEYS, NAME_KEYS, is_yes, names_a_sideboard, sets_aside},
};
use crate::games::duel::cards::{
    Problem, Reason,
    json::{self, JsonError, Node, Value},
    names::{fold, keyword},
};

const DECK_KEYS: &[&str] = &["deck", "cards", "main", "maindeck", "mainboard", "デッキ"];
const FIRST_ENERGY_KEYS: &[&str] = &["firstenergy", "ファーストエナジー"];

pub fn read(text: &str, found: &mut Found) -> Result<(), DeckFileError> {
    let root = json::parse(text).map_err(|error| match error {
        JsonError::TooDeep(_) | JsonError::TooMany(_) => DeckFileError::TooLarge(error.to_string()),
        JsonError::Syntax { line, .. } => DeckFileError::Unreadable(Flaw::BadJson { line, message: error.to_string() }),
    })?;
    // `cardhall deck show --json` prints the list inside its deck.
    let root = root.all(&["list"]).find(|list| list.fields().is_some()).unwrap_or(&root);
    let Some(fields) = root.fields() else {
        found.entries = entries(root, found)?;
        return Ok(());
    };
    if root.all(&[DECK_KEYS, FIRST_ENERGY_KEYS].concat()).next().is_none() {
        return Err(DeckFileError::Unreadable(Flaw::NoDeck));
    }
    for (key, node) in fields {
        let word = keyword(key);
        if DECK_KEYS.contains(&word.as_str()) {
            let entries = entries(node, found)?;
            found.entries.extend(entries);
        } else if FIRST_ENERGY_KEYS.contains(&word.as_str()) {
            let entries = entries(node, found)?;
            found.first_energies.get_or_insert_default().extend(entries);
        } else if names_a_sideboard(key) && matches!(node.value, Value::List(_) | Value::Object(_) | Value::Text(_)) {
            set_aside(node, found);
        } else if lists_cards(node, found) {
            let why = r#"it lists cards, but only "deck" and "first_energy" count"#;
            found.problems.push(Problem::new(Reason::Unread, key, 0).because(why).at(node.line));
        }
    }
    Ok(())
}

fn lists_cards(node: &Node, found: &Found) -> bool {
    let is_card = |name: &str| found.cards.find(name).is_some();
    match &node.value {
        Value::List(items) => items
            .iter()
            .flat_map(|item| item.all(NAME_KEYS).chain([item]))
            .filter_map(Node::text)
            .any(|name| is_card(&name)),
        Value::Object(counts) => counts.iter().any(|(name, count)| is_card(name) && count.whole_number().is_some()),
        _ => false,
    }
}

/// Each entry of a list of entries, of one entry, or of an object of names and counts.
fn listed<'a>(node: &'a Node, found: &Found) -> Vec<(&'a Node, Result<Entry, Problem>)> {
    let is_entry = node.all(&[NAME_KEYS, COUNT_KEYS, &["id"]].concat()).next().is_some();
    let by_name = |(name, value): &'a (String, Node)| {
        (value, counted(name.clone(), value.all(COUNT_KEYS).next().or(Some(value)), value.line))
    };
    match node.fields().filter(|_| !is_entry) {
        Some(counts) => counts.iter().take(MAX_LINES + 1).map(by_name).collect(),
        None => {
            let items = node.items().iter().filter(|item| !is_empty_row(item));
            items.take(MAX_LINES + 1).map(|item| (item, entry(item, found))).collect()
        }
    }
}

pub fn set_aside(node: &Node, found: &mut Found) {
    for (_, entry) in listed(node, found) {
        found.set_aside(node.line, entry.map_or(1, |entry| entry.count));
    }
}

/// Without those that say that they are the sideboard's.
pub fn entries(node: &Node, found: &mut Found) -> Result<Vec<Entry>, DeckFileError> {
    let (listed, mut entries) = (listed(node, found), Vec::new());
    if listed.len() + found.entries.len() + found.problems.len() > MAX_LINES {
        return Err(too_many_lines());
    }
    for (item, entry) in listed {
        match entry {
            _ if is_aside(item) => found.set_aside(item.line, entry.map_or(1, |entry| entry.count)),
            Ok(entry) => entries.push(entry),
            Err(problem) => found.problems.push(problem),
        }
    }
    Ok(entries)
}

/// `"sideboard": true` or `"board": "side"`.
fn is_aside(item: &Node) -> bool {
    item.fields().unwrap_or_default().iter().any(|(key, value)| match keyword(key).trim_start_matches("is") {
        key if names_a_sideboard(key) => {
            matches!(value.value, Value::Bool(true)) || value.text().is_some_and(|text| is_yes(&text))
        }
        "board" | "zone" | "section" | "category" | "categories" => {
            value.items().iter().filter_map(Node::text).any(|text| sets_aside(&text))
        }
        _ => false,
    })
}

fn is_empty_row(item: &Node) -> bool {
    // A name of nothing but spaces is still a name: a draft that has one must read back.
    let is_empty = |node: &Node| node.is_none() && node.text().is_none_or(|text| text.is_empty());
    item.is_none() || item.fields().is_some_and(|fields| fields.iter().all(|(_, node)| is_empty(node)))
}

fn entry(item: &Node, found: &Found) -> Result<Entry, Problem> {
    if let Some(name) = item.text() {
        return counted(name, None, item.line);
    }
    let unread = |why| Problem::new(Reason::Unread, "an entry", 0).because(why).at(item.line);
    if item.all(NAME_KEYS).nth(1).or(item.all(COUNT_KEYS).nth(1)).is_some() {
        return Err(unread("it has two names or two counts"));
    }
    let name_node = item.all(NAME_KEYS).next();
    let name = name_node.and_then(Node::text);
    // An id beside the name picks one of that name's reprints.
    let id = item.all(&["id"]).find_map(Node::text).filter(|id| {
        let has_name = |name: &String| found.cards.by_id(id).is_some_and(|card| fold(&card.name) == fold(name));
        name.as_ref().is_none_or(|name| name.is_empty() || has_name(name))
    });
    let name = id.or(name).ok_or_else(|| unread(r#"write it as {"name": …, "count": …}"#))?;
    let set = item.all(&["set", "setcode", "setshortname", "edition"]).find_map(Node::text);
    let reprint = set.zip(found.cards.find(&name)).map(|(set, card)| printing(card, &set, found.cards).id.clone());
    let name = reprint.unwrap_or(name);
    // Only a first energy needs no count: for another card a blank could mean none or one.
    let count = item.all(COUNT_KEYS).chain(item.all(&["amount"])).next();
    let count = count.filter(|count| !(count.is_none() && found.is_first_energy(&name)));
    counted(name, count, name_node.unwrap_or(item).line)
}

fn counted(name: String, count: Option<&Node>, line: u32) -> Result<Entry, Problem> {
    match count.map_or(Some(1), Node::whole_number) {
        Some(count) => Ok(Entry { name, count, line }),
        None => Err(Problem::new(Reason::BadCount, &name, 0).at(line)),
    }
}
