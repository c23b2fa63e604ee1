//! JSON as people type it, with the line of every value.
//!
//! `json5` knows the grammar. A scan beforehand bounds the nesting, which `json5` does not, notes where each token
//! starts, and undoes what an input method or a word processor did to the punctuation.

use std::{fmt, iter::Peekable, str::Chars, vec};

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use unicode_normalization::UnicodeNormalization;

use super::names::{excerpt, keyword};

const MAX_DEPTH: usize = 32;
/// Above what the largest deck with its definitions has.
const MAX_TOKENS: usize = 500_000;

#[derive(Debug, thiserror::Error)]
pub enum JsonError {
    #[error("line {0}: lists and objects may be nested at most {MAX_DEPTH} deep")]
    TooDeep(u32),
    #[error("it has more than {0} keys and values")]
    TooMany(usize),
    #[error("it is not valid JSON: {0}")]
    Syntax(#[from] json5::Error),
}

#[derive(Clone, Debug)]
pub struct Node {
    pub line: u32,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    /// In the file's order, repeated keys included.
    Object(Vec<(String, Node)>),
}

impl Node {
    /// `null` and `""` both mean none.
    pub fn is_none(&self) -> bool {
        match &self.value {
            Value::Null => true,
            Value::Text(text) => text.trim().is_empty(),
            _ => false,
        }
    }

    /// A string, or the digits of an id or a name that was written as a number.
    pub fn text(&self) -> Option<String> {
        match &self.value {
            Value::Text(text) => Some(text.clone()),
            Value::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => Some(number.to_string()),
            _ => None,
        }
    }

    pub fn whole_number(&self) -> Option<u32> {
        whole_number(&self.text()?)
    }

    /// A list's items. One value stands for a list of one, and none for an empty list.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ if self.is_none() => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn fields(&self) -> Option<&[(String, Node)]> {
        match &self.value {
            Value::Object(fields) => Some(fields),
            _ => None,
        }
    }

    /// The values under any of `keys`, which are given as [`keyword`]s.
    pub fn all<'a>(&'a self, keys: &[&str]) -> impl Iterator<Item = &'a Node> {
        let fields = self.fields().unwrap_or_default().iter();
        fields.filter(|(key, _)| keys.contains(&keyword(key).as_str())).map(|(_, node)| node)
    }
}

/// A few words for an error message.
impl fmt::Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.value {
            Value::Null => out.write_str("null"),
            Value::Bool(value) => value.fmt(out),
            Value::Number(number) => write!(out, "{}", format!("{number:?}").trim_end_matches(".0")),
            Value::Text(text) => out.write_str(&excerpt(text)),
            Value::List(_) => out.write_str("a list"),
            Value::Object(_) => out.write_str("an object"),
        }
    }
}

pub fn parse(text: &str) -> Result<Node, JsonError> {
    parse_within(text, MAX_TOKENS)
}

/// Each key and value takes some 40 bytes once parsed, however short it was.
pub fn parse_within(text: &str, max_tokens: usize) -> Result<Node, JsonError> {
    let scan = Scan::of(text)?;
    if scan.token_lines.len() > max_tokens {
        return Err(JsonError::TooMany(max_tokens));
    }
    // Only `from_str` objects to what follows the value, and only a deserializer of our own takes a seed.
    json5::from_str::<IgnoredAny>(&scan.tidied)?;
    Ok(Lines(&mut scan.token_lines.into_iter()).deserialize(&mut json5::Deserializer::from_str(&scan.tidied))?)
}

/// From such as `3`, `３`, `3.0` or `1,500`.
pub fn whole_number(text: &str) -> Option<u32> {
    let digits: String = Some(text.trim()).filter(|text| !super::names::is_too_long(text))?.nfkc().collect();
    let in_thousands = digits.split(',').skip(1).all(|group| group.len() == 3);
    // In much of the world `1.500` is fifteen hundred, so `1.000` is not taken for one.
    let is_ambiguous = digits.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
    let number: f64 = digits.replace(',', "").parse().ok().filter(|_| in_thousands && !is_ambiguous)?;
    (number.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(&number)).then_some(number as u32)
}

/// `text` as a JSON string.
pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

struct Scan<'a> {
    rest: Peekable<Chars<'a>>,
    line: u32,
    /// The same lines and columns, with plain punctuation and no comments.
    tidied: String,
    /// Where each key and each value starts.
    token_lines: Vec<u32>,
}

impl<'a> Scan<'a> {
    fn of(text: &'a str) -> Result<Self, JsonError> {
        let mut scan = Self { rest: text.chars().peekable(), line: 1, tidied: String::new(), token_lines: Vec::new() };
        let (mut depth, mut in_word) = (0_usize, false);
        while let Some(character) = scan.rest.next().map(narrow) {
            let was_in_word = std::mem::take(&mut in_word);
            match character {
                '"' | '\'' | '“' | '”' => scan.string(character),
                '#' | '`' => scan.line_comment(),
                '/' if scan.rest.peek() == Some(&'/') => scan.line_comment(),
                '/' if scan.rest.next_if_eq(&'*').is_some() => scan.block_comment(),
                '[' | '{' if depth == MAX_DEPTH => return Err(JsonError::TooDeep(scan.line)),
                '[' | '{' => {
                    depth += 1;
                    scan.start_token(character);
                }
                ']' | '}' => {
                    depth = depth.saturating_sub(1);
                    scan.push(character);
                }
                ',' | ':' => scan.push(character),
                _ if character.is_whitespace() => scan.push(character),
                _ => {
                    in_word = true;
                    if was_in_word { scan.push(character) } else { scan.start_token(character) }
                }
            }
        }
        Ok(scan)
    }

    fn push(&mut self, character: char) {
        self.line += u32::from(character == '\n');
        self.tidied.push(character);
    }

    fn start_token(&mut self, character: char) {
        self.token_lines.push(self.line);
        self.push(character);
    }

    fn string(&mut self, opening: char) {
        let quote = if opening == '\'' { '\'' } else { '"' };
        self.start_token(quote);
        while let Some(character) = self.rest.next() {
            if character == quote || (opening != quote && matches!(character, '“' | '”')) {
                return self.push(quote);
            }
            self.push(character);
            if let Some(escaped) = self.rest.next_if(|_| character == '\\') {
                self.push(escaped);
            }
        }
    }

    fn line_comment(&mut self) {
        while self.rest.next_if(|&character| character != '\n').is_some() {}
    }

    fn block_comment(&mut self) {
        self.tidied.push_str("  ");
        while let Some(character) = self.rest.next() {
            if character == '*' && self.rest.next_if_eq(&'/').is_some() {
                return self.tidied.push_str("  ");
            }
            self.push(if character == '\n' { '\n' } else { ' ' });
        }
        // Left open for `json5` to refuse: it may have swallowed cards.
        self.tidied.push_str("/*");
    }
}

/// The ASCII form of a full-width letter, digit or sign.
pub fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from_u32(u32::from(character) - 0xfee0).unwrap_or(character),
        _ => character,
    }
}

/// Builds a [`Node`], taking one line from the scan for each token.
struct Lines<'a>(&'a mut vec::IntoIter<u32>);

impl<'de> DeserializeSeed<'de> for Lines<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        let line = self.0.next().unwrap_or(1);
        Ok(Node { line, value: deserializer.deserialize_any(self)? })
    }
}

macro_rules! visit_numbers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, number: $type) -> Result<Value, E> {
            Ok(Value::Number(number as f64))
        }
    )*};
}

impl<'de> Visitor<'de> for Lines<'_> {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Bool(value))
    }

    visit_numbers!(visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64);

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(Lines(self.0))? {
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Value, A::Error> {
        let mut fields = Vec::new();
        while let Some(key) = object.next_key()? {
            self.0.next();
            fields.push((key, object.next_value_seed(Lines(self.0))?));
        }
        Ok(Value::Object(fields))
    }
}
