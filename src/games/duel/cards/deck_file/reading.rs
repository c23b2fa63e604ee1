//! Finds the cards and their counts in a line.
//!
//! Names may hold digits, spaces and signs, so the card list says where a name is. The count is in what is left over.

use std::{cmp::Reverse, ops::Range};

use super::{
    leftover::{NO_COUNT, Style, is_ordinal, leftover, printing},
    pieces::{Piece, is_digit, is_latin, marked_start, pieces, trim},
};
use crate::games::duel::cards::{Card, CardList, CardType, names::fold};

/// How many of the names in a line are tried as its card, and how many cards a line may list.
const MAX_TRIED: usize = 4;
const MAX_NAMES: usize = 100;
const CLOSING_SIGNS: [char; 10] = [' ', ':', '：', '=', '*', '"', '”', ']', '】', '>'];

type Mention<'a> = (Range<usize>, &'a Card);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Deck,
    FirstEnergy,
    Sideboard,
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub name: String,
    /// None for what only looks like a count. The error says why the line is in doubt, and `name` is then all of it.
    pub count: Result<Option<u32>, &'static str>,
    pub style: Style,
    /// Where the line itself puts the card.
    pub part: Part,
}

impl Reading {
    pub fn bare(name: &str) -> Self {
        Self { name: name.to_owned(), count: Ok(Some(1)), style: Style::Bare, part: Part::Deck }
    }

    pub fn in_doubt(line: &str, why: &'static str) -> Self {
        Self { count: Err(why), style: Style::Marked, ..Self::bare(line) }
    }

    pub fn copies(&self) -> u32 {
        self.count.ok().flatten().unwrap_or(1)
    }

    pub fn has_count(&self) -> bool {
        !matches!(self.style, Style::Bare | Style::Remarked)
    }

    /// `3 Name` is a card, known or not. `28 Fighters` and `2026 Spring` are not.
    pub fn is_surely_a_card(&self) -> bool {
        self.style == Style::Marked || self.style == Style::Counted && self.copies() < NO_COUNT
    }
}

/// A name in double quotes, with JSON's escapes.
pub fn unquote(text: &str) -> Option<String> {
    text.starts_with('"').then(|| serde_json::from_str(text).ok())?
}

fn quoted(line: &str) -> Option<(Range<usize>, String)> {
    let at = line.find('"')?..line.rfind('"')? + 1;
    unquote(&line[at.clone()]).map(|name| (at, name))
}

/// The cards of a trimmed line, if it lists known ones.
pub fn known(line: &str, cards: &CardList) -> Option<Vec<Reading>> {
    // Spelt exactly as a card's name, it is that card, whatever digits it has.
    if cards.find(line).is_some_and(|card| card.title() == line) {
        return Some(vec![Reading::bare(line)]);
    }
    if let Some(start) = marked_start(line)
        && let Some(name) = unquote(&line[start..])
    {
        return Some(vec![Reading { name, ..unknown(&line[..start]) }]);
    }
    let mentions = mentions(line, cards);
    let names = apart(line, &mentions);
    let mut listed = names.clone();
    listed.dedup_by(|next, first| is_translation(line, first, next));
    if listed.len() > 1 {
        let doubt = || Some(vec![Reading::in_doubt(line, "it names more than one card; give each a line and a count")]);
        return several(line, &listed, cards).or_else(|| single(line, &mentions, &names, cards).and_then(|_| doubt()));
    }
    single(line, &mentions, &names, cards).map(|reading| vec![reading])
}

/// The likeliest first: a longer name before a shorter, and either before an id that is only a number.
fn mentions<'a>(line: &str, cards: &'a CardList) -> Vec<Mention<'a>> {
    let mut mentions = cards.mentions(line);
    mentions.extend(quoted(line).and_then(|(at, name)| Some((at, &**cards.find(&name)?))));
    let start = marked_start(line).unwrap_or(0);
    mentions.retain(|(at, _)| {
        let (before, name, after) = (&line[..at.start], &line[at.clone()], &line[at.end..]);
        let starts_inside = name.starts_with(is_digit) && before.ends_with(is_digit);
        let ends_inside = name.ends_with(is_digit) && after.trim_start_matches('.').starts_with(is_digit)
            || name.ends_with(is_latin) && after.starts_with(is_digit);
        at.start >= start && !starts_inside && !ends_inside
    });
    mentions
        .sort_by_cached_key(|(at, _)| (!line[at.clone()].contains(char::is_alphabetic), Reverse((at.len(), at.start))));
    mentions
}

/// The mentions that are words of their own, in the order of the line.
fn apart<'a>(line: &str, mentions: &[Mention<'a>]) -> Vec<Mention<'a>> {
    let mut names: Vec<Mention> = Vec::new();
    for (at, card) in mentions {
        let (before, name, after) = (&line[..at.start], &line[at.clone()], &line[at.end..]);
        let is_in_word = before.ends_with(is_latin) && name.starts_with(is_latin)
            || name.ends_with(is_latin) && after.starts_with(is_latin);
        let is_word = name.len() > 1 && name.contains(char::is_alphabetic) && !is_in_word;
        if is_word
            && names.len() < MAX_NAMES
            && names.iter().all(|(other, _)| other.end <= at.start || at.end <= other.start)
        {
            names.push((at.clone(), card));
        }
    }
    names.sort_by_key(|(at, _)| at.start);
    names
}

/// Another way to name the same card, as in `竜の雛 / Dragon Hatchling (CH1-F02)`.
fn is_translation(line: &str, one: &Mention, other: &Mention) -> bool {
    one.1.title() == other.1.title() && fold(&line[one.0.clone()]) != fold(&line[other.0.clone()])
}

fn single(line: &str, mentions: &[Mention], names: &[Mention], cards: &CardList) -> Option<Reading> {
    mentions.iter().take(MAX_TRIED).find_map(|mention @ (at, card)| {
        let mut blanked = line.to_owned();
        for (other, _) in names.iter().filter(|name| is_translation(line, mention, name)) {
            blanked.replace_range(other.clone(), &" ".repeat(other.len()));
        }
        let (before, after) = (blanked.get(..at.start)?, blanked.get(at.end..)?);
        // `12,Nobody` is not the card whose id is 12.
        if !line[at.clone()].contains(char::is_alphabetic)
            && pieces(after).iter().any(|(_, piece)| matches!(piece, Piece::Word(_)))
        {
            return None;
        }
        let leftover = leftover(before, after, card, cards)?;
        let card = printing(card, &format!("{} {}", &line[..at.start], &line[at.end..]), cards);
        Some(Reading {
            name: if leftover.count.is_ok() { cards.spelling(&card.id) } else { line }.to_owned(),
            count: leftover.count,
            style: leftover.style,
            part: if leftover.is_aside { Part::Sideboard } else { Part::Deck },
        })
    })
}

/// `3 Lava Boxer, 2 Glass Cat`, or two columns side by side. Each card needs its count.
fn several(line: &str, listed: &[Mention], cards: &CardList) -> Option<Vec<Reading>> {
    let counts_lead = line[..listed[0].0.start].contains(is_digit);
    let cuts = listed.windows(2).map(|pair| if counts_lead { pair[0].0.end } else { pair[1].0.start });
    let cuts: Vec<usize> = [0].into_iter().chain(cuts).chain([line.len()]).collect();
    let read = |(cut, (_, card)): (&[usize], &Mention)| {
        let part = &line[cut[0]..cut[1]];
        let mentions = mentions(part, cards);
        let reading = single(part, &mentions, &apart(part, &mentions), cards)?;
        (reading.has_count() || card.card_type == CardType::FirstEnergy).then_some(reading)
    };
    cuts.windows(2).zip(listed).map(read).collect()
}

/// The likeliest name and count of a line that lists no known card.
pub fn unknown(line: &str) -> Reading {
    let mut pieces = pieces(line);
    pieces
        .retain(|(at, piece)| !(at.start == 0 && matches!(piece, Piece::Number { .. }) && is_ordinal(&line[at.end..])));
    let first = pieces.iter().position(|(_, piece)| matches!(piece, Piece::Word(_))).unwrap_or(pieces.len());
    let (before, rest) = pieces.split_at(first);
    let number = |(_, piece): &(_, Piece)| match *piece {
        Piece::Number { value, is_marked } => Some((value, is_marked)),
        _ => None,
    };
    let leading = before.iter().find_map(number);
    let is_name = |(at, piece): &&(Range<usize>, Piece)| match piece {
        Piece::Number { is_marked, .. } => !is_marked && line[at.clone()].starts_with(is_digit),
        piece => matches!(piece, Piece::Word(_)),
    };
    let mut words: Vec<_> = rest.iter().take_while(is_name).collect();
    words.pop_if(|last| leading.is_none() && number(last).is_some());
    let trailing = rest[words.len()..].iter().filter_map(number).min_by_key(|&(_, is_marked)| !is_marked);

    let (count, style) = match (leading, trailing) {
        (Some((count, _)), _) if marked_start(line).is_some() => (count, Style::Marked),
        (Some(_), _) if words.is_empty() => return Reading::bare(line),
        (Some((count, _)), _) | (None, Some((count, true))) => (count, Style::Counted),
        (None, Some((count, false))) => {
            (count, if line.contains(['\t', ',', ';']) { Style::Counted } else { Style::Loose })
        }
        (None, None) => (Some(1), Style::Bare),
    };
    // A name may end in a sign, as `Charge!` does.
    let end = rest.get(words.len()).map_or(line.len(), |(next, _)| next.start);
    let name = words.first().map_or(line, |(first, _)| trim(&line[first.start..end]).trim_end_matches(CLOSING_SIGNS));
    let quoted = quoted(line).map(|(_, name)| name).filter(|name| name.contains(char::is_alphabetic));
    Reading { name: quoted.unwrap_or_else(|| name.to_owned()), count: Ok(count), style, part: Part::Deck }
}
