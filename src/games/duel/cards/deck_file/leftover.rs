//! What stands around a card's name: its count, and what cannot change the deck, such as a set and a number in it.

use super::{
    pieces::{Piece, is_digit, marked_start, pieces},
    words::{sets_aside, speaks_of_a_sideboard},
};
use crate::games::duel::cards::{Card, CardList, names::fold};

/// Beside a count, a number from here on is a price, a power or a year.
pub const NO_COUNT: u32 = 10;
const TWO_COUNTS: &str = "it has two numbers that may be the count; keep one, or give the table a header row";
const COUNT_IN_WORDS: &str = "write its count in digits";
const COUNT_OR_NUMBER: &str = "the number may be the count, or the card's number in its set; put the count first";

/// How a line gives its count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `3x Name`, as we export it: such a line is never a heading.
    Marked,
    /// `3 Name`, `Name ×3`, `Name 3枚`
    Counted,
    /// `Name 3`, `Name (3)`: a title or a heading may look the same.
    Loose,
    /// `Name`
    Bare,
    /// `Name (foil)`
    Remarked,
}

pub struct Leftover {
    /// The error says why the count is in doubt.
    pub count: Result<Option<u32>, &'static str>,
    pub style: Style,
    pub is_aside: bool,
}

/// None if the text may be part of a longer name, so that the line means some other card: `3 Glass Cat Token`.
pub fn leftover(before: &str, after: &str, card: &Card, cards: &CardList) -> Option<Leftover> {
    let is_own_set = |word: &str| cards.printings(card).chain([card]).any(|card| set_of(card) == Some(fold(word)));
    let (mut counts, mut remarks) = (Vec::new(), Vec::new());
    for (at, piece) in pieces(before) {
        match piece {
            Piece::Number { .. } if counts.is_empty() && is_ordinal(&before[at.end..]) => {}
            Piece::Number { value, .. } => counts.push((value, Style::Counted)),
            Piece::Word(word) if !is_own_set(word) => return None,
            Piece::Remark(remark) => remarks.push(remark),
            Piece::Word(_) | Piece::Break => {}
        }
    }

    let leads = !counts.is_empty();
    let (mut is_ended, mut follows_set) = (false, false);
    let (mut large, mut in_set) = (None, None);
    let mut rest = pieces(after).into_iter().peekable();
    while let Some((at, piece)) = rest.next() {
        let followed_set = std::mem::take(&mut follows_set);
        match piece {
            Piece::Break => follows_set = followed_set,
            Piece::Remark(remark) => {
                follows_set = is_code(&remark.to_uppercase());
                remarks.push(remark);
            }
            Piece::Word(word) => {
                let is_numbered = rest.peek().is_some_and(|(next, _)| after[next.clone()].contains(is_digit))
                    || after[at.end..].trim_start_matches('|').starts_with(is_digit);
                follows_set = is_own_set(word) || leads && is_code(word) && is_numbered && at.start > 0;
                if !(is_ended || follows_set || word == "SB") {
                    return None;
                }
                remarks.push(word);
            }
            Piece::Number { value, is_marked: true } => counts.push((value, Style::Counted)),
            Piece::Number { value, .. } if followed_set => in_set = in_set.or(Some((value, &after[at]))),
            // `Unit2` is a name, and so is the `Unit 3` of `2 Unit 3`.
            Piece::Number { .. } if !is_ended && after[at.clone()].starts_with(is_digit) && leads => return None,
            Piece::Number { value, .. } => {
                let style = if after[..at.start].ends_with(['\t', ',', ';']) { Style::Counted } else { Style::Loose };
                match value {
                    Some(..NO_COUNT) => counts.push((value, style)),
                    _ => large = large.or(Some((value, style))),
                }
                continue;
            }
        }
        is_ended = true;
    }

    let is_aside = remarks.iter().any(|remark| sets_aside(remark) || speaks_of_a_sideboard(remark));
    let is_remarked = remarks.iter().any(|remark| remark.contains(char::is_alphanumeric) && !is_own_set(remark));
    let (count, style) = match (&counts[..], large, in_set) {
        (&[(count, _)], ..) if marked_start(before).is_some() => (Ok(count), Style::Marked),
        (&[(count, style)], ..) | ([], Some((count, style)), _) => (Ok(count), style),
        ([], None, Some((number, digits))) => match number.filter(|&number| number_of(card) == Some(number)) {
            Some(2..=3) if !digits.starts_with('0') => (Err(COUNT_OR_NUMBER), Style::Counted),
            Some(_) => (Ok(Some(1)), Style::Bare),
            None => (Ok(number), Style::Loose),
        },
        ([], None, None) if remarks.iter().any(|remark| speaks_of_copies(remark)) => {
            (Err(COUNT_IN_WORDS), Style::Counted)
        }
        ([], None, None) => (Ok(Some(1)), if is_remarked { Style::Remarked } else { Style::Bare }),
        _ => (Err(TWO_COUNTS), Style::Counted),
    };
    Some(Leftover { count, style, is_aside })
}

fn speaks_of_copies(remark: &str) -> bool {
    ["two", "three", "copies", "playset", "枚"].iter().any(|word| fold(remark).contains(word))
}

/// Whether `after` makes the number before it that of a list's item: `1. Name`, `1) Name`.
pub fn is_ordinal(after: &str) -> bool {
    after.starts_with(['.', ')', '．', '）'])
}

/// Like the code of a set: `CH1`, `PR-SV`.
fn is_code(word: &str) -> bool {
    (2..=6).contains(&word.len()) && word.chars().all(|sign| matches!(sign, 'A'..='Z' | '0'..='9' | '-'))
}

/// The `ch1` of `CH1-F06`.
fn set_of(card: &Card) -> Option<String> {
    card.id.split_once('-').map(|(set, _)| fold(set))
}

/// The 6 of `CH1-F06`.
fn number_of(card: &Card) -> Option<u32> {
    card.id[card.id.trim_end_matches(is_digit).len()..].parse().ok()
}

/// Of the cards with this one's name, the one whose id or set `remarks` give: `(CHP) 1` means `CHP-001`.
pub fn printing<'a>(card: &'a Card, remarks: &str, cards: &'a CardList) -> &'a Card {
    if cards.printings(card).nth(1).is_none() {
        return card;
    }
    let parts = |text: &str| -> Vec<String> {
        let parts = text.split(|sign: char| !sign.is_alphanumeric()).filter(|part| !part.is_empty());
        parts.map(|part| fold(part).trim_start_matches('0').to_owned()).collect()
    };
    let given = parts(remarks);
    let fit = |card: &&Card| match parts(&card.id) {
        // A bare number in the line is a count.
        id if id.first().is_some_and(|first| first.chars().all(is_digit)) => 0,
        id => id.iter().take_while(|part| given.contains(part)).count(),
    };
    cards.printings(card).fold(card, |best, other| if fit(&other) > fit(&best) { other } else { best })
}
