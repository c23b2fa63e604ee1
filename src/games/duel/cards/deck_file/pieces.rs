//! The pieces of a line: counts, words, remarks in brackets, and the ends of cells.

use std::ops::Range;

use crate::games::duel::cards::{json::whole_number, punctuation::narrow};

const BRACKETS: [(char, char); 8] =
    [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>'), ('【', '】'), ('〔', '〕'), ('*', '*'), ('^', '^')];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    /// `3x`, `×3` and `3枚` are marked as counts. None is what only looks like one: `-1`, `2.5`, `99999999999`.
    Number {
        value: Option<u32>,
        is_marked: bool,
    },
    Word(&'a str),
    /// What stands in brackets, or as `*F*`, `#6` or `$0.25`.
    Remark(&'a str),
    /// It parts what follows from a name: a tab, a bar, a dash, a closing quote.
    Break,
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(narrow(character), ',' | ';' | '|' | '、' | '\u{200b}')
}

/// Without spaces, trailing commas and a spreadsheet's empty cells.
pub fn trim(text: &str) -> &str {
    text.trim_matches(is_gap)
}

pub fn is_digit(character: char) -> bool {
    narrow(character).is_ascii_digit()
}

pub fn is_latin(character: char) -> bool {
    narrow(character).is_ascii_alphabetic()
}

fn is_times(character: char) -> bool {
    matches!(narrow(character), 'x' | 'X' | '*' | '×' | '✕' | '✖')
}

fn is_space(character: char) -> bool {
    character.is_whitespace() && character != '\t'
}

/// A text that is a count and nothing else: `3`, `x3`, `3枚`.
pub fn lone_count(text: &str) -> Option<Option<u32>> {
    match number(text.trim().trim_matches(['"', '\''])) {
        Some((Piece::Number { value, .. }, "")) => Some(value),
        _ => None,
    }
}

/// The length of the `3x ` with which we start a line. No name begins inside it.
pub fn marked_start(line: &str) -> Option<usize> {
    let rest = line.strip_prefix(is_digit)?.trim_start_matches(is_digit);
    let name = rest.strip_prefix(|sign| is_times(sign) || matches!(narrow(sign), '枚' | ':'))?.strip_prefix(is_gap)?;
    Some(line.len() - name.len())
}

/// Other signs, such as bullets and opening quotes, are passed over.
pub fn pieces(text: &str) -> Vec<(Range<usize>, Piece<'_>)> {
    let (mut pieces, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let after = &rest[first.len_utf8()..];
        let is_break = match narrow(first) {
            '\t' | '|' | '/' | '、' | '…' | '」' | '』' | '》' | '—' | '–' => true,
            // As against the comma of `Aoi, the Swift`.
            ',' | ';' => !after.starts_with(is_space) || after.trim_start().starts_with(is_digit),
            '-' => after.starts_with(is_space),
            _ => false,
        };
        let found = remark(rest).or_else(|| number(rest)).or_else(|| word(rest));
        let found = found.or(is_break.then_some((Piece::Break, after)));
        rest = found.map_or(after, |(_, rest)| rest);
        pieces.extend(found.map(|(piece, _)| (start..text.len() - rest.len(), piece)));
    }
    pieces
}

fn remark(text: &str) -> Option<(Piece<'_>, &str)> {
    if let Some(digits) =
        text.strip_prefix(['#', '＃', '$', '€', '£', '¥', '￥']).filter(|digits| digits.starts_with(is_digit))
    {
        return Some((Piece::Remark("#"), digits.trim_start_matches(|next| is_digit(next) || next == '.')));
    }
    let first = text.chars().next()?;
    let &(open, close) = BRACKETS.iter().find(|(open, _)| *open == narrow(first))?;
    let inside = &text[first.len_utf8()..];
    let (end, last) = inside.char_indices().find(|&(_, sign)| [open, close].contains(&narrow(sign)))?;
    let (inside, rest) = (&inside[..end], &inside[end + last.len_utf8()..]);
    match lone_count(inside) {
        _ if narrow(last) != close || open == '*' && !inside.starts_with(is_latin) => None,
        Some(value) if open != '<' => Some((Piece::Number { value, is_marked: false }, rest)),
        _ => Some((Piece::Remark(inside), rest)),
    }
}

fn number(text: &str) -> Option<(Piece<'_>, &str)> {
    let unsigned = text.strip_prefix(is_times).map(|rest| rest.trim_start_matches(is_space));
    let digits = unsigned.unwrap_or(text);
    let mut rest = digits.strip_prefix(|minus| narrow(minus) == '-').unwrap_or(digits).strip_prefix(is_digit)?;
    loop {
        rest = rest.trim_start_matches(is_digit);
        match rest.strip_prefix(|sign| matches!(narrow(sign), '.' | '-' | '/')) {
            Some(more) if more.starts_with(is_digit) => rest = more,
            _ => break,
        }
    }
    let value = whole_number(&digits[..digits.len() - rest.len()]);
    let spaced = rest.trim_start_matches(is_space);
    // The x of `3 Xenon` and the star of `6 *F*` are no signs, and that of `6 x3` is the next number's.
    let is_sign = |after: &&str| !after.starts_with(|next| is_latin(next) || is_digit(next)) || spaced.starts_with('×');
    let unit = ["copies", "copy"].iter().find_map(|unit| spaced.strip_prefix(unit)).filter(is_sign);
    let unit = unit.or(spaced.strip_prefix('枚'));
    let unit = unit.or(spaced.strip_prefix(is_times).filter(is_sign));
    let is_word = unit.is_none() && rest.starts_with(is_latin);
    (!is_word).then(|| (Piece::Number { value, is_marked: unsigned.or(unit).is_some() }, unit.unwrap_or(rest)))
}

/// Japanese has no spaces, so a word ends where the script changes: `竜の雌x2`.
fn word(text: &str) -> Option<(Piece<'_>, &str)> {
    let is_ascii = |character| narrow(character).is_ascii_alphanumeric();
    let rest = match text.chars().next().filter(|first| first.is_alphanumeric())? {
        first if is_ascii(first) => text.trim_start_matches(|next| is_ascii(next) || next == '-'),
        _ => text.trim_start_matches(|next: char| next.is_alphanumeric() && !is_ascii(next)),
    };
    Some((Piece::Word(&text[..text.len() - rest.len()]), rest))
}
