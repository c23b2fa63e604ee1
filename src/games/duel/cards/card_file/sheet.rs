//! Cards in a spreadsheet: each row becomes the object that a card file would have.

use super::{
    CardFiles, Finding,
    columns::{COST, NOTES, field_of, fields},
    reader::FieldMistake,
};
use crate::games::duel::cards::{
    Card, CardType,
    json::{self, JsonError, Node, Value},
    names::{excerpt, label, near_word},
    sheet::{Row, Sheet, column_letters, flaw, text_of, to_csv},
};

const COMMAS: [char; 7] = [',', '、', '，', '､', ';', '；', '\n'];
const DASHES: [&str; 5] = ["-", "−", "–", "—", "－"];
const ABILITY_SYNTAX: &str = "; close every bracket, put words in quotes, and part abilities with commas, \
    as in {when: 'summoned', do: {draw: 1}}, {when: 'attack', do: {power: 1000}}";
const REQUIRED: [&str; 2] = ["id", "card_type"];

/// The column of each field of a card.
pub type Columns = Vec<(&'static str, usize)>;

fn columns_of(cells: &[impl AsRef<str>]) -> Columns {
    cells.iter().zip(0..).filter_map(|(cell, column)| Some((field_of(cell.as_ref())?, column))).collect()
}

fn missing(columns: &Columns) -> Option<&'static str> {
    REQUIRED.into_iter().find(|required| columns.iter().all(|(field, _)| field != required))
}

/// It may still lack a column that cards need.
pub fn is_header(cells: &[impl AsRef<str>]) -> bool {
    columns_of(cells).len() >= 2
}

/// Tells the cards of a workbook from its other tables.
pub fn has_cards(sheet: &Sheet) -> bool {
    sheet.rows.iter().any(|row| missing(&columns_of(&row.cells)).is_none())
}

impl CardFiles {
    pub(super) fn read_sheet(&mut self, file: &str, sheet: &Sheet) {
        let at = |row: &Row, column: Option<usize>, message: String| {
            let column = Some(column.map(column_letters).unwrap_or_default());
            Finding { file: file.to_owned(), line: row.number, column, message, ..Finding::default() }
        };
        let mut rows = sheet.rows.iter();
        let is_whole = |row: &&Row| missing(&columns_of(&row.cells)).is_none();
        let Some(mut header) = rows.find(is_whole) else {
            let Some(header) = sheet.rows.iter().find(|row| is_header(&row.cells)) else { return };
            let field = missing(&columns_of(&header.cells)).unwrap_or_default();
            return self.mistakes.push(at(
                header,
                None,
                format!("the header has no column {field:?}; every card needs one"),
            ));
        };
        if let Some(last) = sheet.rows.last().filter(|_| sheet.is_cut_short) {
            let message = "a quote is opened here and never closed".to_owned();
            return self.mistakes.push(at(last, last.cells.len().checked_sub(1), message));
        }

        let mut columns = columns_of(&header.cells);
        let mut is_told = Vec::new();
        for row in rows {
            if row.filled().nth(1).is_none() {
                let text = row.filled().map(|(_, cell)| excerpt(cell)).collect::<String>();
                self.slips.push(at(row, None, format!("{text} is alone in its row, and is passed over")));
            } else if is_total(row) {
                self.slips.push(at(row, None, "a row of totals is passed over".to_owned()));
            } else if is_whole(&row) {
                (header, columns, is_told) = (row, columns_of(&row.cells), Vec::new());
            } else if sheet.name.is_empty() && row.filled().any(|(column, _)| column >= header.cells.len()) {
                let separator = sheet.separator;
                let message =
                    format!("the row has more cells than the header; put quotes around a cell with {separator:?}");
                self.mistakes.push(at(row, Some(header.cells.len()), message));
            } else {
                is_told.resize(is_told.len().max(row.cells.len()), false);
                for (column, _) in row.filled() {
                    if !std::mem::replace(&mut is_told[column], true) && field_of(header.cell(column)).is_none() {
                        self.slips.push(at(header, Some(column), unknown_column(header.cell(column))));
                    }
                }
                let (node, columns, mistakes) = object(row, &columns);
                self.add(file, row.number as usize, &node, Some(columns), mistakes);
            }
        }
    }
}

fn is_total(row: &Row) -> bool {
    let mut cells = row.filled().map(|(_, cell)| cell);
    cells
        .next()
        .is_some_and(|first| ["total", "totals", "sum", "average", "合計", "平均"].contains(&label(first).as_str()))
        && cells.all(|cell| CardType::from_word(cell).is_none())
}

fn unknown_column(heading: &str) -> String {
    match near_word(heading, fields()) {
        _ if heading.is_empty() => "the column has no heading, and is passed over".to_owned(),
        Some(meant) => {
            format!("{} is no field of a card, and is passed over; did you mean {meant:?}?", excerpt(heading))
        }
        None => format!("{} is no field of a card, and is passed over", excerpt(heading)),
    }
}

fn object(row: &Row, columns: &Columns) -> (Node, Columns, Vec<FieldMistake>) {
    let cell_of = |wanted| columns.iter().find(|(field, _)| *field == wanted).map_or("", |&(_, at)| row.cell(at));
    let cost = match CardType::from_word(cell_of("card_type")) {
        Some(CardType::Fighter) => "energy",
        // It costs nothing, so any other number is what it supplies.
        Some(CardType::FirstEnergy) if cell_of(COST) != "0" => "energy",
        Some(CardType::Tactics) => "required_energy",
        _ => NOTES,
    };
    let is_blank = |cell: &str| cell.is_empty() || DASHES.contains(&cell);
    let is_given_twice = cost != NOTES && !is_blank(cell_of(cost)) && !is_blank(cell_of(COST));
    let mut columns: Columns = (columns.iter())
        .filter(|&&(field, _)| field != COST || !is_given_twice)
        .map(|&(field, column)| (if field == COST { cost } else { field }, column))
        .filter(|&(field, _)| field != NOTES)
        .collect();
    // Of two columns for one field, a mistake is in the one that is filled.
    columns.sort_by_key(|&(_, column)| is_blank(row.cell(column)));

    let (line, mut fields, mut mistakes) = (row.number, Vec::new(), Vec::new());
    if is_given_twice && cell_of(cost) != cell_of(COST) {
        let message = "differs from the cost, and for this type of card they are one number; fill in only one";
        mistakes.push(FieldMistake { line, field: cost.to_owned(), message: message.to_owned() });
    }
    for &(field, column) in columns.iter().filter(|&&(_, column)| !is_blank(row.cell(column))) {
        match value(field, row.cell(column), line) {
            Ok(value) => fields.push((field.to_owned(), Node { line, value })),
            Err(message) => mistakes.push(FieldMistake { line, field: field.to_owned(), message }),
        }
    }
    (Node { line, value: Value::Object(fields) }, columns, mistakes)
}

fn value(field: &str, cell: &str, line: u32) -> Result<Value, String> {
    flaw(cell).map_or(Ok(()), Err)?;
    let text = text_of(cell);
    let parse = |text: &str| match json::parse(text) {
        Ok(node) => Ok(node.value),
        Err(JsonError::Syntax { what, .. }) => Err(format!("is not valid JSON: {what}")),
        Err(error) => Err(format!("cannot be read: {error}")),
    };
    match field {
        // Abilities need no brackets around them.
        "abilities" if text.starts_with(['{', '｛']) => {
            parse(&format!("[{text}\n]")).map_err(|why| why + ABILITY_SYNTAX)
        }
        "abilities" => parse(text).map_err(|why| why + "; words for players go in the column Effects"),
        "tags" | "skills" if is_json_list(text) => parse(text),
        "tags" | "skills" => {
            let items = text.split(COMMAS).map(|item| Node { line, value: Value::Text(item.to_owned()) });
            Ok(Value::List(items.collect()))
        }
        _ => Ok(Value::Text(text.to_owned())),
    }
}

fn is_json_list(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['"', '\'', '“', ']']))
}

/// A sheet that reads back as these cards.
pub fn cards_to_csv(cards: &[&Card]) -> String {
    let row = |card: &&Card| {
        let object: serde_json::Value = serde_json::from_str(&card.to_json()).expect("a card is written as JSON");
        let cell = |field| match (field, &object[field]) {
            ("abilities", _) => card.abilities_json().unwrap_or_default(),
            ("tags", _) => labels(&card.tags),
            ("skills", _) => labels(&card.skills),
            (_, serde_json::Value::Number(number)) => number.to_string(),
            (_, text) => text.as_str().unwrap_or_default().to_owned(),
        };
        fields().map(cell).collect()
    };
    to_csv([fields().map(str::to_owned).collect()].into_iter().chain(cards.iter().map(row)))
}

/// As JSON if commas would not part them again.
fn labels(labels: &[String]) -> String {
    let joined = labels.join(", ");
    match is_json_list(&joined) || labels.iter().any(|label| label.contains(COMMAS)) {
        true => serde_json::Value::from(labels).to_string(),
        false => joined,
    }
}
