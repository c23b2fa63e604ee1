//! A spreadsheet, saved as CSV or pasted: a header row names the columns, and those that we do not need are ignored.

use super::{
    COUNT_KEYS, NAME_KEYS,
    heading::{Line, classify},
    line::{Reading, Style, trim},
};
use crate::games::duel::cards::{CardList, CardType, json::whole_number, names::keyword};

const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];

pub struct Columns {
    separator: char,
    name: usize,
    count: usize,
}

impl Columns {
    pub fn from_header(line: &str) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let cells = cells(line, separator);
            let column = |keys: &[&str]| cells.iter().position(|cell| keys.contains(&keyword(cell).as_str()));
            Some(Self { separator, name: column(NAME_KEYS)?, count: column(COUNT_KEYS)? })
        })
    }

    pub fn classify(&self, row: &str, cards: &CardList) -> Line {
        let cells = cells(row, self.separator);
        let [name, count] = [self.name, self.count].map(|column| cells.get(column).map_or("", |cell| cell.trim()));
        if name.is_empty() || cells.len() == 1 {
            return classify(trim(row), cards);
        }
        let card = cards.find(name);
        let is_single = count.is_empty() && card.is_some_and(|card| card.card_type == CardType::FirstEnergy);
        let copies = if is_single { Some(1) } else { whole_number(count.trim_matches(['x', '×', '枚'])) };
        let reading = Reading { name: name.to_owned(), count: copies, style: Style::Marked };
        if card.is_some() {
            return Line::Known(reading);
        }
        match classify(name, cards) {
            heading @ (Line::Heading | Line::FirstEnergyHeading | Line::Sideboard(_)) => heading,
            heading @ Line::Framed(_) if count.is_empty() => heading,
            _ => Line::Unknown(reading),
        }
    }
}

/// Quotes protect separators, and two in a row stand for one.
fn cells(row: &str, separator: char) -> Vec<String> {
    let (mut cells, mut cell, mut in_quotes) = (Vec::new(), String::new(), false);
    let mut characters = row.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '"' if in_quotes && characters.next_if_eq(&'"').is_some() => cell.push('"'),
            '"' if in_quotes || cell.trim().is_empty() => in_quotes = !in_quotes,
            _ if character == separator && !in_quotes => cells.push(std::mem::take(&mut cell)),
            _ => cell.push(character),
        }
    }
    cells.push(cell);
    cells
}
