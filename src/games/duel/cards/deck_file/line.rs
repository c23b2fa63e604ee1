//! The ways in which one line of text can be a count and a name.
//!
//! Names may hold digits, spaces and signs, so a line has several readings. The card list picks among them.

use crate::games::duel::cards::json::{narrow, whole_number};

/// From the likeliest reading to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    /// `3x Name`, as we export it: a line that starts so has no other reading.
    Marked,
    /// `3 Name`, `3 x Name`, `Name ×3`, `Name 3枚`
    Counted,
    /// `Name`
    Bare,
    /// `Name 3`, `Name (3)`, `3Name`: a title or a heading may look the same.
    Loose,
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub name: String,
    /// None for what only looks like a count: `-1`, `2.5`, `99999999999`.
    pub count: Option<u32>,
    pub style: Style,
}

impl Reading {
    /// `3 Name` is a card, known or not. `28 Fighters` and `2026 Spring` are not.
    pub fn is_surely_a_card(&self) -> bool {
        self.style == Style::Marked || self.style == Style::Counted && self.count.is_none_or(|count| count < 10)
    }
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '＃', ';', '※']) || ["//", "／／", "```"].iter().any(|mark| line.starts_with(mark))
}

/// The line up to a comment at its end. A mark inside quotes or a word is part of the name, and so is `#2`.
pub fn without_comment(line: &str) -> &str {
    let (mut in_quotes, mut previous) = (false, 'a');
    for (at, character) in line.char_indices() {
        let is_number = line[at..].strip_prefix(['#', '＃']).is_some_and(|rest| rest.starts_with(char::is_numeric));
        if !in_quotes && previous.is_whitespace() && is_comment(&line[at..]) && !is_number {
            return trim(&line[..at]);
        }
        let is_escaped = previous == '\\';
        in_quotes ^= character == '"' && !is_escaped;
        previous = if is_escaped { 'a' } else { character };
    }
    line
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(narrow(character), ',' | ';' | '|' | '、' | '\u{200b}')
}

/// Without spaces, trailing commas and a spreadsheet's empty cells.
pub fn trim(text: &str) -> &str {
    text.trim_matches(is_gap)
}

fn is_times(character: char) -> bool {
    matches!(narrow(character), 'x' | 'X' | '*' | '×' | '✕' | '✖')
}

fn is_number_part(character: char) -> bool {
    matches!(narrow(character), '0'..='9' | '.' | '-' | '"' | '\'')
}

/// The outer None: this is no number at all.
fn count(word: &str) -> Option<Option<u32>> {
    let word: String = word.chars().map(narrow).collect();
    let unquoted = ['"', '\''].iter().find_map(|&quote| word.strip_prefix(quote)?.strip_suffix(quote));
    let number = unquoted.unwrap_or(&word);
    let is_number = number.ends_with(|last: char| last.is_ascii_digit()) && number.parse::<f64>().is_ok();
    is_number.then(|| whole_number(number))
}

/// What stands inside quotes, if they enclose the whole text.
fn unquote(text: &str) -> Option<String> {
    let pairs =
        [('"', '"'), ('“', '”'), ('\'', '\''), ('「', '」'), ('『', '』'), ('《', '》'), ('【', '】'), ('[', ']')];
    let inside = pairs.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close))?;
    match text.starts_with('"') {
        true => serde_json::from_str(text).ok(),
        false => Some(inside.to_owned()),
    }
}

/// A line that is a count and nothing else: `3`, `x3`, `3枚`.
pub fn is_lone_count(line: &str) -> bool {
    count(line.trim_matches(|character| is_times(character) || character == '枚').trim()).is_some()
}

/// Every reading of a trimmed line, the likeliest first.
pub fn readings(line: &str) -> Vec<Reading> {
    let mut splits = count_first(line);
    if splits.iter().all(|&(_, _, style)| style != Style::Marked) {
        splits.extend(count_last(line));
        splits.push((line, Some(1), Style::Bare));
    }
    splits.sort_by_key(|&(_, _, style)| style);

    let mut readings = Vec::new();
    for (name, count, style) in splits {
        let name = trim(name);
        let unquoted = unquote(name);
        // Brackets may be part of a name, but double quotes are ours.
        let is_whole = !(name.is_empty() || name.starts_with('"') && unquoted.is_some());
        let as_written = is_whole.then(|| name.to_owned());
        let names = if name.starts_with('"') { [unquoted, as_written] } else { [as_written, unquoted] };
        readings.extend(names.into_iter().flatten().map(|name| Reading { name, count, style }));
    }
    readings
}

type Split<'a> = (&'a str, Option<u32>, Style);

fn counted_if(is_clear: bool) -> Style {
    if is_clear { Style::Counted } else { Style::Loose }
}

fn count_first(line: &str) -> Vec<Split<'_>> {
    let line = line.strip_prefix(is_times).unwrap_or(line);
    let (word, rest) = line.split_at(line.find(|character| !is_number_part(character)).unwrap_or(line.len()));
    let Some(count) = count(word) else { return Vec::new() };
    let is_sign = |character| is_times(character) || matches!(narrow(character), '枚' | ':');
    let is_spaced = rest.starts_with(is_gap);
    match rest.trim_start().strip_prefix(is_sign) {
        Some(name) if name.starts_with(is_gap) && !is_spaced => vec![(name, count, Style::Marked)],
        // In `3 X Blade` and `3 Xenon` the x may belong to the name.
        Some(name) if name.starts_with(is_gap) => vec![(name, count, Style::Counted), (rest, count, Style::Loose)],
        Some(name) => vec![(rest, count, counted_if(is_spaced)), (name, count, counted_if(!is_spaced))],
        None => vec![(rest, count, counted_if(is_spaced))],
    }
}

fn count_last(line: &str) -> Vec<Split<'_>> {
    let line = line.strip_suffix([')', '）']).unwrap_or(line);
    let without_sign = line.strip_suffix(|last| last == '枚' || is_times(last)).map(str::trim_end);
    let line = without_sign.unwrap_or(line);
    let before = line.trim_end_matches(is_number_part);
    let Some(count) = count(&line[before.len()..]) else { return Vec::new() };
    let name = |text| str::trim_end_matches(text, |last| is_gap(last) || matches!(narrow(last), '(' | ':' | '-'));
    let mut splits = Vec::new();
    if let Some(rest) = before.trim_end().strip_suffix(is_times) {
        // The x of `Phoenix 3` is no sign.
        let is_letter =
            before.trim_end().ends_with(['x', 'X']) && rest.ends_with(|last: char| last.is_ascii_alphabetic());
        splits.push((name(rest), count, counted_if(!is_letter)));
    }
    // `Unit 2` may be two of `Unit`, but `Unit2` is a name.
    if !before.ends_with(|last: char| last.is_ascii_alphanumeric()) {
        splits.push((name(before), count, counted_if(without_sign.is_some() || before.ends_with(['\t', ',', ';']))));
    }
    splits
}
