//! JSON as people type it, with the line of every value.

use std::fmt;

use jsonc_parser::{CollectOptions, ParseOptions, ast, common::Ranged, errors::ParseErrorKind, parse_to_ast};
use unicode_normalization::UnicodeNormalization;

use super::{
    names::{excerpt, keyword},
    punctuation::straighten,
};

pub const MAX_DEPTH: usize = 32;
/// Above what the largest deck with its definitions has.
const MAX_TOKENS: usize = 500_000;

#[derive(Debug, thiserror::Error)]
pub enum JsonError {
    #[error("line {0}: lists and objects may be nested at most {MAX_DEPTH} deep")]
    TooDeep(u32),
    #[error("it has more than {0} keys and values")]
    TooMany(usize),
    /// `what` ends with the text at that place.
    #[error("it is not valid JSON: line {line}, column {column}: {what}")]
    Syntax { line: usize, column: usize, what: String },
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

/// Tells JSON from a list or a sheet, which may also open with a bracket: `[Fighters]`.
pub fn is_json(text: &str) -> bool {
    let plain = straighten(text);
    let lines = plain.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    let mut start = lines.flat_map(str::chars).filter(|character| !character.is_whitespace());
    matches!(
        (start.next(), start.next()),
        (Some('{'), _) | (Some('['), Some('{' | '"' | ']' | '/')) | (Some('/'), Some('*'))
    )
}

pub fn parse(text: &str) -> Result<Node, JsonError> {
    parse_within(text, MAX_TOKENS)
}

/// Each key and value takes some 100 bytes once parsed, however short it was.
pub fn parse_within(text: &str, max_tokens: usize) -> Result<Node, JsonError> {
    let text = straighten(text);
    // One of these stands before each key and value.
    if text.bytes().filter(|byte| b"[{,:".contains(byte)).count() > max_tokens {
        return Err(JsonError::TooMany(max_tokens));
    }
    // Without its comma, `1 500` would be two numbers.
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let parsed = parse_to_ast(&text, &CollectOptions::default(), &options).map_err(|error| match error.kind() {
        ParseErrorKind::NestingDepthExceeded => JsonError::TooDeep(error.line_display() as u32),
        kind => {
            let place = text.get(error.range().start..).and_then(|rest| rest.trim_start().lines().next());
            let place = place.map_or("the end".to_owned(), |place| crate::text::quoted_start(place, 20));
            let what = format!("{} at {place}", crate::text::clean(&kind.to_string().to_lowercase()));
            JsonError::Syntax { line: error.line_display(), column: error.column_display(), what }
        }
    })?;
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    parsed.value.map_or(Ok(Node { line: 1, value: Value::Null }), |root| node(root, &line_ends, 0))
}

fn node(parsed: ast::Value, line_ends: &[usize], depth: usize) -> Result<Node, JsonError> {
    let line = 1 + line_ends.partition_point(|&end| end < parsed.start()) as u32;
    let child = |value| node(value, line_ends, depth + 1);
    let value = match parsed {
        ast::Value::Array(_) | ast::Value::Object(_) if depth == MAX_DEPTH => return Err(JsonError::TooDeep(line)),
        ast::Value::Array(list) => Value::List(list.elements.into_iter().map(child).collect::<Result<_, _>>()?),
        ast::Value::Object(object) => {
            let fields = object.properties.into_iter().map(|field| Ok((field.name.into_string(), child(field.value)?)));
            Value::Object(fields.collect::<Result<_, _>>()?)
        }
        ast::Value::StringLit(text) => Value::Text(text.value.into_owned()),
        ast::Value::NumberLit(number) => Value::Number(match number.value.split_once(['x', 'X']) {
            Some((zero, hex)) => {
                i64::from_str_radix(&zero.replace('0', hex), 16).map_or(f64::NAN, |whole| whole as f64)
            }
            None => number.value.parse().unwrap_or(f64::NAN),
        }),
        ast::Value::BooleanLit(flag) => Value::Bool(flag.value),
        ast::Value::NullKeyword(_) => Value::Null,
    };
    Ok(Node { line, value })
}

/// From such as `3`, `３`, `3.0`, `1,500` or `1 500`.
pub fn whole_number(text: &str) -> Option<u32> {
    let digits: String = Some(text.trim()).filter(|text| !super::names::is_too_long(text))?.nfkc().collect();
    let in_thousands = digits.split([',', ' ']).skip(1).all(|group| group.len() == 3);
    // In much of the world `1.500` is fifteen hundred, so `1.000` is not taken for one.
    let is_ambiguous = digits.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
    let number: f64 = digits.replace([',', ' '], "").parse().ok().filter(|_| in_thousands && !is_ambiguous)?;
    (number.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(&number)).then_some(number as u32)
}

/// `text` as a JSON string.
pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
