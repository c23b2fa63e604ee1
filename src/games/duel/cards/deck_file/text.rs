//! Deck files in plain text, line by line.

use super::{
    DeckFileError, Found, MAX_LINES,
    line::{Heading, Line, classify, is_about, is_comment},
    parts::Placed,
    pieces::{lone_count, marked_start, trim},
    too_many_lines,
};
use crate::{
    engine::pace,
    games::duel::cards::{CardList, names::MAX_NAME},
};

/// Room for the longest name with every character escaped, and a count.
const MAX_LINE: usize = 7 * MAX_NAME;

pub fn read(text: &str, found: &Found) -> Result<Vec<Placed>, DeckFileError> {
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if is_significant(number, line, found.cards)? {
            lines.push((number, if is_comment(line) { line } else { trim(line) }));
        }
        if lines.len() > MAX_LINES {
            return Err(too_many_lines());
        }
    }
    let numbers: Vec<u32> = lines.iter().map(|&(number, _)| number).collect();
    let mut placed = Vec::new();
    for (number, text) in join_lone_counts(lines, found) {
        pace::pause().map_err(DeckFileError::Stopped)?;
        let follows_gap = numbers.binary_search(&(number - 1)).is_err();
        let place = |line| Placed { follows_gap, ..Placed::new(number, &text, line) };
        placed.extend(classify(&text, found.cards).into_iter().map(place));
    }
    Ok(placed)
}

/// Neither blank nor a mere comment. A comment may be a heading, and a card may be called `#1 Fan`.
pub fn is_significant(number: u32, line: &str, cards: &CardList) -> Result<bool, DeckFileError> {
    pace::pause().map_err(DeckFileError::Stopped)?;
    if line.chars().nth(MAX_LINE).is_some() {
        let too_long = DeckFileError::TooLarge(format!("line {number} has more than {MAX_LINE} characters"));
        return if is_comment(line) || is_about(line) { Ok(false) } else { Err(too_long) };
    }
    let is_mere_comment = is_comment(line)
        && (!line.contains(char::is_alphanumeric)
            || matches!(classify(line, cards)[..], [Line::Heading(Heading::Other)]));
    Ok(!trim(line).is_empty() && !is_mere_comment)
}

/// A list copied from a web page often has each count on a line of its own, all above or all below their names.
fn join_lone_counts(lines: Vec<(u32, &str)>, found: &Found) -> Vec<(u32, String)> {
    let is_count = |line: &str| lone_count(line).is_some() && found.cards.find(line).is_none();
    let is_name = |line: &str| !is_count(line) && marked_start(line).is_none();
    let is_playable = |line: &str| found.cards.find(line).is_some() && !found.is_first_energy(line);
    let first_count = lines.iter().position(|(_, line)| is_count(line));
    let first_name = lines.iter().position(|(_, line)| is_playable(line));
    let counts_follow = match first_count.zip(first_name) {
        Some((count, name)) => count > name || lines.last().is_some_and(|(_, line)| is_count(line)),
        None => return lines.into_iter().map(|(number, line)| (number, line.to_owned())).collect(),
    };

    let mut joined = Vec::new();
    let mut rest = lines.into_iter().peekable();
    while let Some(line) = rest.next() {
        let pair = rest.peek().map(|&next| if counts_follow { (line, next) } else { (next, line) });
        match pair.filter(|((_, name), (_, count))| is_name(name) && is_count(count)) {
            Some(((number, name), (_, count))) => {
                joined.push((number, format!("{count} {name}")));
                rest.next();
            }
            None => joined.push((line.0, line.1.to_owned())),
        }
    }
    joined
}
