//! Tells titles and headings in their writer's own words from misspelt cards.
//!
//! When in doubt a line is a card, because an unknown card is reported and a heading is not.

use super::{
    Found, Note, NoteKind,
    leftover::{Style, is_ordinal},
    line::{Heading, Line, is_about},
    parts::Placed,
    pieces::is_digit,
    reading::{Part, Reading},
};
use crate::{
    engine::pace,
    games::duel::cards::{
        deck::{MAX_COPIES, MIN_CARDS},
        json::whole_number,
        names::fold,
    },
};

const MAX_TITLE_LINES: usize = 5;
/// Each heading that might be a misspelt card costs a search.
const MAX_DOUBTED_HEADINGS: usize = 20;

pub fn settle(lines: &mut [Placed], found: &mut Found) {
    for placed in lines.iter_mut().filter(|placed| matches!(placed.line, Line::Framed(_))).take(MAX_DOUBTED_HEADINGS) {
        if let Line::Framed(reading) = &placed.line
            && (found.cards.is_slip(&reading.name) || is_counted_card(placed, reading, found))
        {
            placed.line = Line::Unknown(Reading { name: placed.text.clone(), ..reading.clone() });
        }
    }
    for at in 0..lines.len() {
        if matches!(&lines[at].line, Line::Unknown(reading) if heads(reading, &lines[at + 1..])) {
            lines[at].line = Line::Heading(Heading::Other);
        }
    }
    pass_over_titles(lines, found);
    doubt_stray_ordinals(lines);
    for placed in lines.iter().filter(|placed| matches!(placed.line, Line::Heading(Heading::Other) | Line::Framed(_))) {
        let is_plain_title =
            (says_deck(&placed.text) || is_about(&placed.text)) && !placed.text.contains(char::is_numeric);
        if !is_plain_title && names_a_card(placed, found) {
            found.notes.push(Note { kind: NoteKind::Title, line: placed.number, count: 0 });
        }
    }
}

/// `3. Name` is one copy if it follows `2. Name`. Otherwise the 3 may be its count.
fn doubt_stray_ordinals(lines: &mut [Placed]) {
    let mut previous = None;
    for placed in lines.iter_mut().filter(|placed| placed.line.reading().is_some()) {
        let rest = placed.text.trim_start_matches(is_digit);
        let ordinal = whole_number(&placed.text[..placed.text.len() - rest.len()]).filter(|_| is_ordinal(rest));
        if let (Some(number @ 2..=MAX_COPIES), Line::Known(reading)) = (ordinal, &mut placed.line)
            && !reading.has_count()
            && previous != Some(number - 1)
        {
            let why = "the number may be its count or its place in the list; write the count as x2 or x3";
            *reading = Reading::in_doubt(&placed.text, why);
        }
        previous = ordinal;
    }
}

fn says_deck(text: &str) -> bool {
    ["deck", "デッキ"].iter().any(|word| fold(text).contains(word)) || text.starts_with("Name ")
}

/// `Glass Cat foil 2`
fn is_counted_card(placed: &Placed, reading: &Reading, found: &Found) -> bool {
    reading.has_count() && reading.copies() <= MAX_COPIES && names_a_card(placed, found)
}

fn names_a_card(placed: &Placed, found: &Found) -> bool {
    // The work is bounded, so it may run on after a stop.
    pace::pause().ok();
    found.cards.mentions(&placed.text).iter().any(|(at, _)| placed.text[at.clone()].contains(char::is_alphabetic))
}

/// `Early drops (12)` above 12 cards, or `Burn` above cards that are tagged `[Burn]`.
fn heads(reading: &Reading, below: &[Placed]) -> bool {
    let cards = below.iter().map_while(|placed| match &placed.line {
        Line::Known(card) => Some(u64::from(card.copies())),
        _ => None,
    });
    match reading.style {
        Style::Bare => below.first().is_some_and(|card| card.text.contains(&format!("[{}", reading.name))),
        Style::Marked => false,
        _ => {
            !reading.is_surely_a_card()
                && reading.copies() > MAX_COPIES
                && cards.sum::<u64>() == u64::from(reading.copies())
        }
    }
}

/// Unknown lines above the first card are its title, unless they are nearly a card's name, or are written like the
/// cards below and the deck is short without them.
fn pass_over_titles(lines: &mut [Placed], found: &Found) {
    let is_preamble = |placed: &Placed| match &placed.line {
        Line::Unknown(reading) => !reading.is_surely_a_card() && reading.part == Part::Deck,
        Line::Heading(heading) => *heading != Heading::FirstEnergy,
        line => matches!(line, Line::Framed(_)),
    };
    let Some(start) = lines.iter().position(|placed| !is_preamble(placed)) else { return };
    let (preamble, body) = lines.split_at_mut(start);
    let is_playable = |card: &&Reading| !found.is_first_energy(&card.name) && card.part == Part::Deck;
    let cards: Vec<Reading> =
        body.iter().filter_map(|placed| placed.line.reading()).filter(is_playable).cloned().collect();
    let is_short = cards.iter().map(|card| u64::from(card.copies())).sum::<u64>() < MIN_CARDS.into();

    // `Lava Boxer (draft)` above a list with counts.
    if body[0].line.reading().filter(is_playable).is_some_and(|first| first.style == Style::Remarked)
        && cards.iter().skip(1).all(Reading::has_count)
    {
        let why = "it may be a card or the title; give it a count, or start it with #";
        body[0].line = Line::Known(Reading::in_doubt(&body[0].text, why));
    }

    for placed in preamble.iter_mut().filter(|placed| matches!(placed.line, Line::Unknown(_))).take(MAX_TITLE_LINES) {
        let Line::Unknown(reading) = &placed.line else { continue };
        let is_like_the_cards = reading.style != Style::Counted && cards.iter().any(|card| card.style == reading.style);
        let may_be_a_card = || {
            is_short && is_like_the_cards
                || found.cards.is_slip(&reading.name)
                || is_counted_card(placed, reading, found)
        };
        if says_deck(&placed.text) || !may_be_a_card() {
            placed.line = Line::Heading(Heading::Other);
        }
    }
}
