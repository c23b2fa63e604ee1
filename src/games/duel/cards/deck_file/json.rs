//! Deck files in JSON.

use super::{COUNT_KEYS, DeckFileError, Entry, Flaw, Found, MAX_LINES, NAME_KEYS, line::is_comment, too_many_lines};
use crate::games::duel::cards::{
    Problem, Reason,
    json::{self, JsonError, Node, Value, narrow},
    names::{fold, keyword},
};

const DECK_KEYS: &[&str] = &["deck", "cards", "main", "maindeck", "デッキ"];
const FIRST_ENERGY_KEYS: &[&str] = &["firstenergy", "ファーストエナジー"];

/// Tells JSON from text, which may also open with a bracket: `[Fighters]`.
pub fn is_json(text: &str) -> bool {
    let lines = text.lines().map(str::trim).filter(|line| !is_comment(line));
    let mut start = lines.flat_map(str::chars).map(narrow).filter(|character| !character.is_whitespace());
    matches!((start.next(), start.next()), (Some('{'), _) | (Some('['), Some('{' | '"' | ']')) | (Some('/'), Some('*')))
}

pub fn read(text: &str, found: &mut Found) -> Result<(), DeckFileError> {
    let root = json::parse(text).map_err(|error| match error {
        JsonError::TooDeep(_) | JsonError::TooMany(_) => DeckFileError::TooLarge(error.to_string()),
        JsonError::Syntax(ref syntax) => {
            let line = syntax.position().map_or_else(|| text.lines().count(), |at| at.line + 1);
            DeckFileError::Unreadable(Flaw::BadJson { line, message: error.to_string() })
        }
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
        } else if matches!(&node.value, Value::List(items) if items.iter().any(|item| names_a_card(item, found))) {
            let why = r#"it lists cards, but only "deck" and "first_energy" count"#;
            found.problems.push(Problem::new(Reason::Unread, key, 0).because(why).at(node.line));
        }
    }
    Ok(())
}

fn names_a_card(item: &Node, found: &Found) -> bool {
    item.all(NAME_KEYS).chain([item]).filter_map(Node::text).any(|name| found.cards.find(&name).is_some())
}

/// From a list of entries, one entry, or an object of names and counts.
fn entries(node: &Node, found: &mut Found) -> Result<Vec<Entry>, DeckFileError> {
    let is_entry = node.all(&[NAME_KEYS, &["id"]].concat()).next().is_some();
    let counts = node.fields().filter(|_| !is_entry);
    if counts.map_or(node.items().len(), <[_]>::len) + found.entries.len() + found.problems.len() > MAX_LINES {
        return Err(too_many_lines());
    }
    let read: Vec<Result<Entry, Problem>> = match counts {
        Some(counts) => counts.iter().map(|(name, count)| counted(name.clone(), Some(count), count.line)).collect(),
        None => node.items().iter().filter(|item| !is_empty_row(item)).map(|item| entry(item, found)).collect(),
    };
    Ok(read.into_iter().filter_map(|entry| entry.map_err(|problem| found.problems.push(problem)).ok()).collect())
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
    // Only a first energy needs no count: for another card a blank could mean none or one.
    let count = item.all(COUNT_KEYS).find(|count| !(count.is_none() && found.is_first_energy(&name)));
    counted(name, count, name_node.unwrap_or(item).line)
}

fn counted(name: String, count: Option<&Node>, line: u32) -> Result<Entry, Problem> {
    match count.map_or(Some(1), Node::whole_number) {
        Some(count) => Ok(Entry { name, count, line }),
        None => Err(Problem::new(Reason::BadCount, &name, 0).at(line)),
    }
}
