//! Card files: reading them with every mistake reported at once, and writing cards back.

mod abilities;
mod card;
mod columns;
mod effects;
mod filter;
mod reader;
mod sheet;
mod skills;
mod words;
mod write;

use std::{collections::HashMap, fmt, fs::File, io::Read, path::Path, sync::Arc};

pub use card::abilities_from_json;
pub(super) use card::read_card;
pub(super) use columns::fields;
use reader::FieldMistake;
use sheet::Columns;
pub use sheet::cards_to_csv;

use super::{
    Card, CardType, Element,
    decode::decode,
    json::{self, Node, Value},
    names::{excerpt, near_word},
    sheet::{Sheet, column_letters, is_workbook, sheets_of},
};

const MAX_FILE_BYTES: usize = 32 << 20;
const MAX_UNPACKED_BYTES: usize = 128 << 20;
const MAX_CARDS: usize = 50_000;
const MAX_TOKENS: usize = 100 * MAX_CARDS;
const NO_HEADER: &str = r#"it has no header row, with the columns "id" and "card_type""#;

/// A mistake in a card file, or a remark on it.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Finding {
    pub file: String,
    /// The line, or a spreadsheet's row, from 1; 0 for the whole file.
    pub line: u32,
    /// Only in a spreadsheet: the column's letters, or none for the whole row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<String>,
    /// Its id and name, or its number in the file.
    pub card: String,
    /// Such as `abilities[0].do[1].draw`.
    pub field: String,
    pub message: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let card = if self.card.is_empty() { String::new() } else { format!(" card {}:", self.card) };
        let field = if self.field.is_empty() { String::new() } else { format!(" {}", self.field) };
        write!(out, "{}:{card}{field} {}", self.place(), self.message)
    }
}

impl Finding {
    fn place(&self) -> String {
        let Self { file, line, .. } = self;
        match self.column.as_deref() {
            _ if *line == 0 => file.clone(),
            None => format!("{file}:{line}"),
            Some("") => format!("{file}, row {line}"),
            Some(column) => format!("{file}, row {line}, column {column}"),
        }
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
    /// If it is a row of a spreadsheet.
    columns: Option<Columns>,
}

impl Definition {
    pub fn finding(&self, field: &str, message: String) -> Finding {
        let key = field.split(['[', '.']).next();
        let column = self.columns.as_ref().map(|columns| {
            let found = columns.iter().find(|&&(other, _)| Some(other) == key);
            found.map(|&(_, column)| column_letters(column)).unwrap_or_default()
        });
        Finding { field: field.to_owned(), message, column, ..self.place.clone() }
    }
}

/// Card files, read one after another.
#[derive(Default)]
pub struct CardFiles {
    pub(super) definitions: Vec<Definition>,
    ids: HashMap<String, usize>,
    pub(super) mistakes: Vec<Finding>,
    /// What is passed over, or does nothing, and was hardly meant so.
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

    /// JSON, CSV or XLSX, whatever the file's name.
    pub fn read(&mut self, file: &str, bytes: &[u8]) {
        let read = if bytes.len() > MAX_FILE_BYTES {
            Err(format!("a card file has at most {} MiB", MAX_FILE_BYTES >> 20))
        } else if is_workbook(bytes) {
            self.read_workbook(file, bytes)
        } else {
            decode(bytes).map_err(|error| error.to_string()).and_then(|(text, doubt)| {
                self.slips.extend(doubt.map(|message| Finding {
                    file: file.to_owned(),
                    message,
                    ..Finding::default()
                }));
                self.read_text(file, &text)
            })
        };
        if let Err(message) = read {
            self.refuse_file(file, message);
        }
    }

    pub(super) fn read_text(&mut self, file: &str, text: &str) -> Result<(), String> {
        if !json::is_json(text) {
            if let Some(sheet) = Sheet::in_text(text, |cells| sheet::is_header(cells)) {
                self.make_room(sheet.rows.len() - 1)?;
                self.read_sheet(file, &sheet);
                return Ok(());
            } else if !text.trim_start().starts_with(['[', '/', '#']) {
                return Err(format!("it is not JSON, and {NO_HEADER}"));
            }
        }
        let root = json::parse_within(text, MAX_TOKENS).map_err(|error| error.to_string())?;
        let nodes = cards_in(&root)?;
        self.make_room(nodes.len())?;
        (1..).zip(nodes).for_each(|(number, node)| self.add(file, number, node, None, Vec::new()));
        Ok(())
    }

    fn read_workbook(&mut self, file: &str, bytes: &[u8]) -> Result<(), String> {
        let sheets = sheets_of(bytes, MAX_UNPACKED_BYTES).map_err(|error| error.to_string())?;
        let tables: Vec<&Sheet> =
            sheets.iter().filter(|sheet| sheet.rows.iter().any(|row| sheet::is_header(&row.cells))).collect();
        let has_cards = tables.iter().any(|table| sheet::has_cards(table));
        for table in &tables {
            let file =
                if sheets.len() > 1 { format!("{file}, sheet {}", excerpt(&table.name)) } else { file.to_owned() };
            if has_cards && !sheet::has_cards(table) {
                self.slips.push(Finding {
                    file,
                    message: format!("{NO_HEADER}, and is passed over"),
                    ..Finding::default()
                });
            } else {
                self.make_room(table.rows.len() - 1)?;
                self.read_sheet(&file, table);
            }
        }
        if tables.is_empty() { Err(NO_HEADER.to_owned()) } else { Ok(()) }
    }

    fn make_room(&self, cards: usize) -> Result<(), String> {
        match self.definitions.len() + cards > MAX_CARDS {
            true => Err(format!("all card files together hold at most {MAX_CARDS} cards")),
            false => Ok(()),
        }
    }

    fn refuse_file(&mut self, file: &str, message: String) {
        self.mistakes.push(Finding { file: file.to_owned(), message, ..Finding::default() });
    }

    /// `unread` are the cells of its row that could not be put in `node`.
    fn add(&mut self, file: &str, number: usize, node: &Node, columns: Option<Columns>, unread: Vec<FieldMistake>) {
        let (card, mut mistakes) = read_card(node);
        mistakes.retain(|mistake| unread.iter().all(|cell| cell.field != mistake.field));
        let id = if card.id.is_empty() { format!("number {number}") } else { excerpt(&card.id) };
        let label = if card.name.is_empty() { id } else { format!("{id} ({})", excerpt(&card.name)) };
        let place = Finding { file: file.to_owned(), line: node.line, card: label, ..Finding::default() };
        let definition = Definition { card: Arc::new(card), place, columns };

        let next = self.definitions.len();
        let first = *self.ids.entry(definition.card.id.clone()).or_insert(next);
        if first != next && !definition.card.id.is_empty() {
            let message = format!(
                "is already that of the card at {}",
                self.definitions[first].finding("id", String::new()).place()
            );
            self.mistakes.push(definition.finding("id", message));
        }
        for mistake in unread.into_iter().chain(mistakes) {
            // The JSON in a cell has lines of its own.
            let line = if definition.columns.is_some() { node.line } else { mistake.line };
            self.mistakes.push(Finding { line, ..definition.finding(&mistake.field, mistake.message) });
        }
        self.slips.extend(skills::doubt(&definition.card).map(|message| definition.finding("skills", message)));
        for (key, value) in node.fields().unwrap_or_default() {
            let is_present = |field: &&str| node.fields().unwrap_or_default().iter().any(|(key, _)| key == field);
            if !fields().chain(["picures_path"]).any(|field| field == key)
                && let Some(meant) = near_word(key, fields()).filter(|field| !is_present(field))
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
