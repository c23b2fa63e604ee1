//! Deck files in plain text: finding the cards among titles, headings and comments.
//!
//! When in doubt a line is a card, because an unknown card is reported and a heading is not.

use super::{
    DeckFileError, Entry, Flaw, Found, MAX_LINES,
    columns::Columns,
    heading::{Line, classify},
    line::{Reading, Style, is_comment, is_lone_count, readings, trim},
    too_many_lines,
};
use crate::games::duel::cards::{
    CardList, Problem, Reason,
    deck::MIN_CARDS,
    names::{MAX_NAME, fold},
};

/// Room for the longest name with every character escaped, and a count.
const MAX_LINE: usize = 7 * MAX_NAME;
const MAX_TITLE_LINES: usize = 5;
/// Each heading that might be a misspelt card costs a search.
const MAX_DOUBTED_HEADINGS: usize = 20;

pub fn read(text: &str, found: &mut Found) -> Result<(), DeckFileError> {
    let (numbers, mut lines) = classify_all(significant_lines(text, found.cards)?, found);
    doubt_headings(&mut lines, found.cards);
    pass_over_titles(&mut lines, found);

    let mut follows_heading = false;
    for (number, line) in numbers.into_iter().zip(lines) {
        let is_first_energy = match line {
            Line::FirstEnergy(_) => true,
            Line::Unknown(_) => follows_heading,
            _ => false,
        };
        follows_heading = matches!(line, Line::FirstEnergyHeading);
        match line {
            Line::Known(reading) | Line::Unknown(reading) | Line::FirstEnergy(reading) => match reading.count {
                Some(count) => {
                    let entries =
                        if is_first_energy { found.first_energies.get_or_insert_default() } else { &mut found.entries };
                    entries.push(Entry { name: reading.name, count, line: number });
                }
                None => found.problems.push(Problem::new(Reason::BadCount, &reading.name, 0).at(number)),
            },
            Line::Sideboard(heading) => {
                let why = "a duel has no sideboard; remove the heading, and any cards that are not for the deck";
                found.problems.push(Problem::new(Reason::Unread, &heading, 0).because(why).at(number));
            }
            Line::FirstEnergyHeading | Line::Heading | Line::Framed(_) => {}
        }
    }
    if found.entries.is_empty() && found.first_energies.is_none() && found.problems.is_empty() {
        return Err(DeckFileError::Unreadable(Flaw::NoCards));
    }
    Ok(())
}

/// The lines that are neither blank nor comments, with their numbers.
fn significant_lines<'a>(text: &'a str, cards: &CardList) -> Result<Vec<(u32, &'a str)>, DeckFileError> {
    // A card may be called `#1 Fan`.
    let is_card = |line: &str| readings(line).iter().any(|reading| cards.find(&reading.name).is_some());
    let lines: Vec<(u32, &str)> = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !trim(line).is_empty() && (!is_comment(line.trim()) || is_card(trim(line))))
        .collect();
    if lines.len() > MAX_LINES {
        return Err(too_many_lines());
    }
    match lines.iter().find(|(_, line)| line.chars().nth(MAX_LINE).is_some()) {
        Some((number, _)) => Err(DeckFileError::TooLarge(format!("line {number} has more than {MAX_LINE} characters"))),
        None => Ok(lines),
    }
}

fn classify_all(lines: Vec<(u32, &str)>, found: &Found) -> (Vec<u32>, Vec<Line>) {
    if lines.iter().all(|(_, line)| Columns::from_header(line).is_none()) {
        let lines = join_lone_counts(lines.into_iter().map(|(number, line)| (number, trim(line))).collect(), found);
        return lines.iter().map(|(number, line)| (number, classify(line, found.cards))).unzip();
    }
    let mut columns = None;
    let classify = |(number, line)| match (Columns::from_header(line), &columns) {
        (Some(header), _) => {
            columns = Some(header);
            (number, Line::Heading)
        }
        (None, Some(columns)) => (number, columns.classify(line, found.cards)),
        (None, None) => (number, classify(trim(line), found.cards)),
    };
    lines.into_iter().map(classify).unzip()
}

/// A list copied from a web page often has each count on a line of its own, all above or all below their names.
fn join_lone_counts(lines: Vec<(u32, &str)>, found: &Found) -> Vec<(u32, String)> {
    let is_count = |line: &str| is_lone_count(line) && found.cards.find(line).is_none();
    let is_name =
        |line: &str| !is_count(line) && readings(line).first().is_some_and(|first| first.style != Style::Marked);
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

fn doubt_headings(lines: &mut [Line], cards: &CardList) {
    for line in lines.iter_mut().filter(|line| matches!(line, Line::Framed(_))).take(MAX_DOUBTED_HEADINGS) {
        if let Line::Framed(reading) = line
            && cards.is_slip(&reading.name)
        {
            *line = Line::Unknown(reading.clone());
        }
    }
}

/// Unknown lines above the first card are its title, unless they are nearly a card's name, or are written like the
/// cards below and the deck is short without them.
fn pass_over_titles(lines: &mut [Line], found: &Found) {
    let is_preamble = |line: &Line| match line {
        Line::Unknown(reading) => !reading.is_surely_a_card(),
        line => matches!(line, Line::Heading | Line::Framed(_)),
    };
    let Some(start) = lines.iter().position(|line| !is_preamble(line)) else { return };
    let (preamble, body) = lines.split_at_mut(start);
    let cards: Vec<&Reading> = (body.iter())
        .filter_map(|line| match line {
            Line::Known(reading) | Line::Unknown(reading) if !found.is_first_energy(&reading.name) => Some(reading),
            _ => None,
        })
        .collect();
    let is_short = cards.iter().filter_map(|card| card.count).map(u64::from).sum::<u64>() < MIN_CARDS.into();

    for line in preamble.iter_mut().filter(|line| matches!(line, Line::Unknown(_))).take(MAX_TITLE_LINES) {
        let Line::Unknown(reading) = line else { continue };
        let says_deck = ["deck", "デッキ"].iter().any(|word| fold(&reading.name).contains(word));
        let is_like_the_cards = reading.style != Style::Counted && cards.iter().any(|card| card.style == reading.style);
        if says_deck || !(is_short && is_like_the_cards || found.cards.is_slip(&reading.name)) {
            *line = Line::Heading;
        }
    }
}
