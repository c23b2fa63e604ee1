//! Card files: reading them with every mistake reported at once, and writing cards back.

mod abilities;
mod card;
mod filter;
mod reader;
mod words;
mod write;

use std::{collections::HashMap, fmt, fs::File, io::Read, path::Path, sync::Arc};

pub use card::abilities_from_json;
pub(super) use card::{FIELDS, read_card};

use super::{
    Card, CardType, Element,
    encoding::decode,
    json::{self, Node, Value},
    names::{excerpt, near_word},
};

const MAX_FILE_BYTES: usize = 32 << 20;
const MAX_CARDS: usize = 50_000;
const MAX_TOKENS: usize = 100 * MAX_CARDS;

/// A mistake in a card file, or a remark on it.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Finding {
    pub file: String,
    /// From 1; 0 for the whole file.
    pub line: u32,
    /// Its id and name, or its number in the file.
    pub card: String,
    /// Such as `abilities[0].do[1].draw`.
    pub field: String,
    pub message: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let line = if self.line == 0 { String::new() } else { format!(":{}", self.line) };
        let card = if self.card.is_empty() { String::new() } else { format!(" card {}:", self.card) };
        let field = if self.field.is_empty() { String::new() } else { format!(" {}", self.field) };
        write!(out, "{}{line}:{card}{field} {}", self.file, self.message)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the cards cannot be used:{}", .0.iter().map(|mistake| format!("\n  {mistake}")).collect::<String>())]
pub struct CardFileError(pub Vec<Finding>);

/// A card, which may have mistakes, with where it stands.
pub(super) struct Definition {
    pub card: Arc<Card>,
    /// Its file, line and label.
    place: Finding,
}

impl Definition {
    pub fn finding(&self, field: &str, message: String) -> Finding {
        Finding { field: field.to_owned(), message, ..self.place.clone() }
    }

    pub fn place(&self) -> String {
        format!("{}:{}", self.place.file, self.place.line)
    }
}

/// Card files, read one after another.
#[derive(Default)]
pub struct CardFiles {
    pub(super) definitions: Vec<Definition>,
    ids: HashMap<String, usize>,
    pub(super) mistakes: Vec<Finding>,
    /// Unknown fields, which are passed over, that look like known ones.
    pub(super) slips: Vec<Finding>,
}

impl CardFiles {
    pub fn open(&mut self, path: &Path) {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)) {
            Ok(_) => self.read(&name, &bytes),
            Err(error) => self.refuse_file(&name, format!("cannot read it: {error}")),
        }
    }

    pub fn read(&mut self, file: &str, bytes: &[u8]) {
        let root = if bytes.len() > MAX_FILE_BYTES {
            Err(format!("a card file has at most {} MiB", MAX_FILE_BYTES >> 20))
        } else {
            let text = decode(bytes).map_err(|error| error.to_string());
            text.and_then(|text| json::parse_within(&text, MAX_TOKENS).map_err(|error| error.to_string()))
        };
        match root.as_ref().map_err(String::clone).and_then(cards_in) {
            Ok(nodes) if self.definitions.len() + nodes.len() > MAX_CARDS => {
                self.refuse_file(file, format!("all card files together hold at most {MAX_CARDS} cards"));
            }
            Ok(nodes) => (1..).zip(nodes).for_each(|(number, node)| self.add(file, number, node)),
            Err(message) => self.refuse_file(file, message),
        }
    }

    fn refuse_file(&mut self, file: &str, message: String) {
        self.mistakes.push(Finding { file: file.to_owned(), message, ..Finding::default() });
    }

    fn add(&mut self, file: &str, number: usize, node: &Node) {
        let (card, mistakes) = read_card(node);
        let id = if card.id.is_empty() { format!("number {number}") } else { excerpt(&card.id) };
        let label = if card.name.is_empty() { id } else { format!("{id} ({})", excerpt(&card.name)) };
        let place = Finding { file: file.to_owned(), line: node.line, card: label, ..Finding::default() };
        let definition = Definition { card: Arc::new(card), place };

        let next = self.definitions.len();
        let first = *self.ids.entry(definition.card.id.clone()).or_insert(next);
        if first != next && !definition.card.id.is_empty() {
            let message = format!("is already that of the card at {}", self.definitions[first].place());
            self.mistakes.push(definition.finding("id", message));
        }
        for mistake in mistakes {
            self.mistakes.push(Finding { line: mistake.line, ..definition.finding(&mistake.field, mistake.message) });
        }
        for (key, value) in node.fields().unwrap_or_default() {
            let is_present = |field: &&str| node.fields().unwrap_or_default().iter().any(|(key, _)| key == field);
            if !FIELDS.split(' ').any(|field| field == key)
                && let Some(meant) = near_word(key, FIELDS.split(' ')).filter(|field| !is_present(field))
            {
                let message = format!("is no field of a card, and is passed over; did you mean {meant:?}?");
                self.slips.push(Finding { line: value.line, ..definition.finding(&excerpt(key), message) });
            }
        }
        self.definitions.push(definition);
    }
}

/// An array of cards, an object that holds one, or a single card.
fn cards_in(root: &Node) -> Result<&[Node], String> {
    if matches!(root.value, Value::List(_)) || root.all(&["cardtype"]).any(|node| node.text().is_some()) {
        return Ok(root.items());
    }
    let lists = root.fields().unwrap_or_default().iter().filter(|(_, node)| matches!(node.value, Value::List(_)));
    let holds = |key, node: &Node| node.items().iter().any(|item| item.all(&[key]).next().is_some());
    let mut candidates: Vec<_> = lists.clone().filter(|(_, node)| holds("cardtype", node)).collect();
    if candidates.is_empty() {
        candidates =
            lists.filter(|(key, node)| key == "cards" || node.items().is_empty() || holds("id", node)).collect();
    }
    match candidates[..] {
        [(_, list)] => Ok(list.items()),
        [] => Err(r#"it must be an array of cards, or an object that holds one: {"cards": […]}"#.to_owned()),
        [(one, _), (other, _), ..] => {
            Err(format!("it has cards under both {} and {}; put them in one array", excerpt(one), excerpt(other)))
        }
    }
}

impl CardType {
    /// As a card file spells it.
    pub fn word(self) -> &'static str {
        reader::spell(words::CARD_TYPES, &self)
    }

    pub fn from_word(word: &str) -> Option<Self> {
        reader::meaning(words::CARD_TYPES, word)
    }
}

impl Element {
    /// As a card file spells it.
    pub fn word(self) -> &'static str {
        reader::spell(words::ELEMENTS, &self)
    }

    pub fn from_word(word: &str) -> Option<Self> {
        reader::meaning(words::ELEMENTS, word)
    }
}
