//! Whether one line of text is a card, a label, a heading or a comment.

use super::{
    leftover::Style,
    pieces::{is_digit, lone_count, trim},
    reading::{Part, Reading, known, unknown, unquote},
    words::{ABOUT, FIRST_ENERGY, MAIN, SECTIONS, SIDEBOARD, SPARE, says, speaks_of_a_sideboard},
};
use crate::games::duel::cards::{CardList, punctuation::narrow};

const HEADING_MARKS: &[char] = &['■', '□', '◆', '◇', '▼', '▽', '★', '☆', '◎', '=', '＝', '―', '─', '━'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Main,
    FirstEnergy,
    Sideboard,
    /// A sideboard's heading if a whole deck is above it: `Tokens`, `# Side notes`.
    LikelySideboard,
    Other,
}

pub enum Line {
    Known(Reading),
    Unknown(Reading),
    Heading(Heading),
    /// Dressed as a heading, in words that we do not know: `[Early game]`.
    Framed(Reading),
}

impl Line {
    pub fn reading(&self) -> Option<&Reading> {
        match self {
            Self::Known(reading) | Self::Unknown(reading) => Some(reading),
            Self::Heading(_) | Self::Framed(_) => None,
        }
    }

    pub fn put_in(self, part: Part) -> Self {
        match self {
            Self::Known(reading) => Self::Known(Reading { part, ..reading }),
            Self::Unknown(reading) | Self::Framed(reading) => Self::Unknown(Reading { part, ..reading }),
            heading => heading,
        }
    }
}

pub fn is_comment(text: &str) -> bool {
    text.starts_with(['#', '＃', ';', '※']) || ["//", "／／", "```"].iter().any(|mark| text.starts_with(mark))
}

/// The line, and the comment at its end. A mark inside quotes, a word or a card's name starts none, and nor does `#2`.
pub fn split_comment<'a>(line: &'a str, cards: &CardList) -> (&'a str, &'a str) {
    let mentions = std::cell::LazyCell::new(|| cards.mentions(line));
    let (mut in_quotes, mut previous) = (false, ' ');
    for (at, character) in line.char_indices() {
        if !in_quotes && previous.is_whitespace() && is_comment(&line[at..]) {
            let is_number = at > 0 && matches!(narrow(character), '#' | ';') && {
                let rest = &line[at + character.len_utf8()..];
                rest.starts_with(is_digit) || character == ';' && lone_count(rest).is_some()
            };
            if !is_number && !mentions.iter().any(|(name, _)| name.contains(&at)) {
                return (trim(&line[..at]), &line[at..]);
            }
        }
        let is_escaped = previous == '\\';
        in_quotes ^= character == '"' && !is_escaped;
        previous = if is_escaped { 'a' } else { character };
    }
    (line, "")
}

/// What a trimmed line says. Only a line of several cards says several things.
pub fn classify(whole: &str, cards: &CardList) -> Vec<Line> {
    let (line, comment) = split_comment(whole, cards);
    if line.is_empty() {
        let heading = heading(comment, cards).filter(|&heading| heading != Heading::FirstEnergy);
        let otherwise = if says(FIRST_ENERGY, comment) { Heading::Main } else { Heading::Other };
        return vec![Line::Heading(heading.unwrap_or(otherwise))];
    }
    let lines = uncommented(line, cards);
    if says(SIDEBOARD, comment) { lines.into_iter().map(|line| line.put_in(Part::Sideboard)).collect() } else { lines }
}

fn uncommented(line: &str, cards: &CardList) -> Vec<Line> {
    if let Some(readings) = known(line, cards) {
        let is_like_a_heading = line.ends_with(HEADING_MARKS) || line.ends_with([':', '：']);
        let doubt = |reading: &Reading| match cards.find(line) {
            None if line.matches("~~").count() == 2 => Some("it is struck out; remove the line, or its ~~"),
            None if is_like_a_heading && !reading.has_count() => {
                Some("it may be a card or a heading; give it a count, or remove it")
            }
            _ => None,
        };
        let read = |reading| Line::Known(doubt(&reading).map_or(reading, |why| Reading::in_doubt(line, why)));
        return readings.into_iter().map(read).collect();
    }
    let reading = surely_unknown(line, cards);
    if reading.style == Style::Marked {
        return vec![Line::Unknown(reading)];
    }
    labelled(line, cards).unwrap_or_else(|| match heading(line, cards) {
        Some(Heading::LikelySideboard) if reading.is_surely_a_card() => vec![Line::Unknown(reading)],
        Some(heading) => vec![Line::Heading(heading)],
        None if is_framed(line) && (!reading.is_surely_a_card() || has_number_in_word(line)) => {
            let name = line.trim_matches(|end: char| !end.is_alphanumeric());
            vec![Line::Framed(Reading { name: name.to_owned(), ..reading })]
        }
        None => vec![Line::Unknown(reading)],
    })
}

/// If the likeliest name is a card's, then it is the rest of the line that could not be read.
fn surely_unknown(line: &str, cards: &CardList) -> Reading {
    let reading = unknown(line);
    if cards.find(&reading.name).is_some() { Reading { name: line.to_owned(), ..reading } } else { reading }
}

pub fn heading(text: &str, cards: &CardList) -> Option<Heading> {
    let words = [
        (FIRST_ENERGY, Heading::FirstEnergy),
        (SIDEBOARD, Heading::Sideboard),
        (SPARE, Heading::LikelySideboard),
        (MAIN, Heading::Main),
        (SECTIONS, Heading::Other),
    ];
    match words.iter().find(|(words, _)| says(words, text)) {
        Some(&(_, heading)) => Some(heading),
        None if !text.contains(char::is_alphanumeric) => Some(Heading::Other),
        None => (speaks_of_a_sideboard(text) && cards.mentions(text).is_empty()).then_some(Heading::LikelySideboard),
    }
}

/// Whether its label says that it is no card, however long it is.
pub fn is_about(line: &str) -> bool {
    line.split_once(':').is_some_and(|(label, _)| says(ABOUT, label) && !says(MAIN, label))
}

/// `First energy: Name`, `SB: 2 Name`, `Fighters: 3 Name`, `Author: Aoi` or `Deck Type=constructed`.
fn labelled(line: &str, cards: &CardList) -> Option<Vec<Line>> {
    let is_separator = |sign| matches!(narrow(sign), ':' | '=' | '\t' | ',' | ';' | '|');
    let split = line.split_once(is_separator);
    let (label, rest) =
        split.or_else(|| line.split_once(" - ")).or_else(|| Some(line.split_at(line.find(is_digit)?)))?;
    let rest = trim(rest);
    let known = unquote(rest).map(|name| vec![Reading::bare(&name)]).or_else(|| known(rest, cards));
    let is_counted = known.as_ref().is_some_and(|readings| readings[0].is_surely_a_card());
    let part = match heading(label, cards) {
        // `First energy: 1 card`
        Some(_) if known.is_none() && heading(line, cards).is_some_and(|is| is != Heading::LikelySideboard) => {
            return None;
        }
        Some(Heading::FirstEnergy) => Part::FirstEnergy,
        Some(Heading::Sideboard) if known.is_some() || unknown(rest).is_surely_a_card() => Part::Sideboard,
        Some(Heading::Sideboard) => return Some(vec![Line::Heading(Heading::Sideboard)]),
        _ if split.is_none() => return None,
        Some(Heading::LikelySideboard) if is_counted => Part::Sideboard,
        Some(Heading::Main | Heading::Other) if is_counted => Part::Deck,
        _ if says(ABOUT, label) && !label.contains(char::is_numeric) => {
            return Some(vec![Line::Heading(Heading::Other)]);
        }
        Some(Heading::Main | Heading::Other) if label.contains(char::is_alphabetic) => Part::Deck,
        _ => {
            let is_setting = line[label.len()..].starts_with('=') && lone_count(rest).is_none();
            let names_no_card = is_setting && label.contains(char::is_alphabetic) && cards.mentions(line).is_empty();
            return names_no_card.then(|| vec![Line::Heading(Heading::Other)]);
        }
    };
    let lines = match known {
        Some(readings) => readings.into_iter().map(Line::Known).collect(),
        None => vec![Line::Unknown(surely_unknown(rest, cards))],
    };
    // `SB:` marks one line, and `Sideboard:` may head more.
    let opens = (part == Part::Sideboard && !says("sb sd", label)).then_some(Line::Heading(Heading::LikelySideboard));
    Some(lines.into_iter().map(|line| if part == Part::Deck { line } else { line.put_in(part) }).chain(opens).collect())
}

/// `2-drops:` and `■ 2コスト` have no count.
fn has_number_in_word(line: &str) -> bool {
    let rest = line.trim_start_matches(|sign: char| !sign.is_alphanumeric());
    let word = rest.strip_prefix(is_digit).map(|rest| rest.trim_start_matches('-'));
    word.is_some_and(|word| word.starts_with(char::is_alphabetic) && !word.starts_with(['x', 'X', '枚']))
}

fn is_framed(line: &str) -> bool {
    let frames = [("[", "]"), ("【", "】"), ("<", ">"), ("＜", "＞"), ("〈", "〉"), ("**", "**")];
    line.starts_with(HEADING_MARKS)
        || line.starts_with("--")
        || line.ends_with([':', '：'])
        || frames.iter().any(|(open, close)| line.strip_prefix(open).is_some_and(|rest| rest.contains(close)))
}
