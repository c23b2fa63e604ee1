//! Deck files in XML. An element that is a card is read as the JSON object of its attributes and children.

use quick_xml::{
    Reader, XmlVersion,
    escape::unescape,
    events::{BytesStart, Event},
};

use super::{
    DeckFileError, Flaw, Found, json,
    words::{COUNT_KEYS, NAME_KEYS, names_a_sideboard},
};
use crate::{
    engine::pace,
    games::duel::cards::{
        json::{MAX_DEPTH, Node, Value},
        names::keyword,
    },
    text::quoted_start,
};

/// A list may open with a bracket too: `<Early game>`.
pub fn is_xml(text: &str) -> bool {
    let text = text.trim();
    text.starts_with('<') && (text.starts_with("<?xml") || text.contains("</") || text.contains("/>"))
}

struct Element {
    tag: String,
    line: u32,
    /// Its attributes, and its children that hold only text.
    fields: Vec<(String, String)>,
    text: String,
    holds_cards: bool,
    is_aside: bool,
}

pub fn read(text: &str, found: &mut Found) -> Result<(), DeckFileError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut open, mut line, mut counted) = (Vec::<Element>::new(), 1, 0);
    loop {
        pace::pause().map_err(DeckFileError::Stopped)?;
        let position = (reader.buffer_position() as usize).min(text.len());
        line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count() as u32;
        counted = position;
        let bad = |why: &dyn ToString| {
            let why = quoted_start(&why.to_string(), 80);
            DeckFileError::Unreadable(Flaw::BadXml { line, why })
        };
        let words = match reader.read_event().map_err(|error| bad(&error))? {
            Event::Start(_) if open.len() == MAX_DEPTH => {
                return Err(DeckFileError::TooLarge(format!(
                    "line {line}: XML may be nested at most {MAX_DEPTH} deep"
                )));
            }
            Event::Start(start) => {
                open.push(Element::open(&start, line, open.last()).map_err(|error| bad(&error))?);
                continue;
            }
            Event::End(_) => {
                open.pop().map_or(Ok(()), |element| element.close(open.last_mut(), found))?;
                continue;
            }
            Event::Text(words) => words.xml10_content().into_owned(),
            Event::CData(words) => words.xml10_content().into_owned(),
            // Only XML's own entities: those that a file defines are never expanded.
            Event::GeneralRef(name) => {
                unescape(&format!("&{};", name.xml10_content())).map_err(|error| bad(&error))?.into_owned()
            }
            Event::Eof => {
                return open.last().map_or(Ok(()), |last| Err(bad(&format!("<{}> is never closed", last.tag))));
            }
            _ => continue,
        };
        open.last_mut().into_iter().for_each(|element| element.text.push_str(&words));
    }
}

impl Element {
    fn open(start: &BytesStart, line: u32, parent: Option<&Self>) -> Result<Self, quick_xml::Error> {
        let mut fields = Vec::new();
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            fields.push((keyword(attribute.key.local_name().as_ref()), value.into_owned()));
        }
        let tag = keyword(start.local_name().as_ref());
        let name = fields.iter().find(|(key, _)| key == "name").map_or(&tag, |(_, name)| name);
        // `<zone name="side">` or `<sideboard>`, but not a deck that is called so.
        let is_aside =
            parent.is_some_and(|parent| parent.is_aside || names_a_sideboard(name) || names_a_sideboard(&tag));
        Ok(Self { tag, line, fields, text: String::new(), holds_cards: false, is_aside })
    }

    fn has(&self, keys: &[&str]) -> bool {
        self.fields.iter().any(|(key, _)| keys.contains(&key.as_str()))
    }

    fn close(mut self, parent: Option<&mut Self>, found: &mut Found) -> Result<(), DeckFileError> {
        let text = self.text.trim().to_owned();
        let is_named = !text.is_empty() || self.has(NAME_KEYS) || self.has(&["id"]);
        let is_card = ["card", "firstenergy"].contains(&self.tag.as_str()) && (is_named || !self.fields.is_empty())
            || is_named && (self.tag == "cards" || self.has(COUNT_KEYS) || self.has(&["number", "amount"]));
        if let Some(parent) = parent {
            parent.holds_cards |= is_card || self.holds_cards;
            if !is_card {
                parent.fields.extend((!text.is_empty()).then(|| (self.tag.clone(), text.clone())));
            }
        }
        if !is_card || self.holds_cards {
            return Ok(());
        }
        if !self.has(NAME_KEYS) && !text.is_empty() {
            self.fields.push(("name".to_owned(), text));
        }
        let count_key = if self.has(COUNT_KEYS) || self.has(&["amount"]) { "" } else { "number" };
        let line = self.line;
        let field = |(key, text): (String, String)| {
            (if key == count_key { "count".to_owned() } else { key }, Node { line, value: Value::Text(text) })
        };
        let card = Node { line, value: Value::Object(self.fields.into_iter().map(field).collect()) };
        if self.is_aside {
            json::set_aside(&card, found);
        } else {
            let entries = json::entries(&card, found)?;
            found.entries.extend(entries);
        }
        Ok(())
    }
}
