//! Puts each card of a list in the part that its line, or the heading above it, says.

use std::collections::HashMap;

use super::{
    Entry, Found, Note, NoteKind,
    line::{Heading, Line},
    reading::{Part, Reading},
    titles,
};
use crate::games::duel::cards::{Problem, Reason, deck::MIN_CARDS};

/// The most cards that may be a sideboard in other words than ours.
const USUAL_SIDEBOARD: u32 = 15;

pub struct Placed {
    pub number: u32,
    pub text: String,
    pub line: Line,
    /// Which of the tables that stand side by side. A heading with none is that of them all.
    pub lane: Option<usize>,
    /// The line above it is empty, or a comment.
    pub follows_gap: bool,
}

impl Placed {
    pub fn new(number: u32, text: &str, line: Line) -> Self {
        Self { number, text: text.to_owned(), line, lane: None, follows_gap: false }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Main,
    /// Only the next line, if it is no known card.
    FirstEnergy,
    /// A sideboard that may hold the first energy, as other games' extra decks do.
    Extra,
    /// It runs on through headings such as `Fighters`, since a sideboard may have those too.
    Sideboard,
    /// Its lines say so themselves, so any heading ends it.
    MarkedSideboard,
}

pub fn place(mut lines: Vec<Placed>, found: &mut Found) {
    titles::settle(&mut lines, found);
    let mut sections: HashMap<Option<usize>, Section> = HashMap::new();
    // Each of these is a line, with the number of cards above it.
    let (mut last_gap, mut unknown_heading, mut too_early) = (None, None, None);
    let (mut is_headed, mut total) = (false, 0_u32);
    for Placed { number, line, lane, follows_gap, .. } in lines {
        let section = *sections.get(&lane).or(sections.get(&None)).unwrap_or(&Section::Main);
        let is_unknown = matches!(line, Line::Unknown(_));
        let next = match line {
            Line::Known(reading) | Line::Unknown(reading) => {
                let part = match section {
                    _ if reading.part != Part::Deck => reading.part,
                    Section::FirstEnergy if is_unknown => Part::FirstEnergy,
                    Section::Extra if found.is_first_energy(&reading.name) => Part::Deck,
                    Section::Main | Section::FirstEnergy => Part::Deck,
                    Section::Extra | Section::Sideboard | Section::MarkedSideboard => Part::Sideboard,
                };
                if part == Part::Deck && !found.is_first_energy(&reading.name) {
                    last_gap = (follows_gap && total > 0).then_some((number, total)).or(last_gap);
                    total = total.saturating_add(reading.copies());
                }
                let next = match (section, reading.part) {
                    (Section::FirstEnergy, _) => Section::Main,
                    (Section::Sideboard, Part::Sideboard) => Section::MarkedSideboard,
                    _ => section,
                };
                // Under a sideboard's heading, an unknown line with no count is more likely a remark than a card.
                if !(part == Part::Sideboard && is_unknown && !reading.has_count()) {
                    add(reading, part, number, found);
                }
                next
            }
            heading => {
                is_headed |= total > 0;
                unknown_heading = matches!(heading, Line::Framed(_)).then_some((number, total));
                match heading {
                    Line::Heading(Heading::Main) => Section::Main,
                    Line::Heading(Heading::FirstEnergy) => Section::FirstEnergy,
                    Line::Heading(Heading::Sideboard) => Section::Sideboard,
                    Line::Heading(Heading::LikelySideboard) if total >= MIN_CARDS => Section::Extra,
                    Line::Heading(Heading::LikelySideboard) if section == Section::Main => {
                        too_early = too_early.or(Some((number, total)));
                        section
                    }
                    _ if matches!(section, Section::FirstEnergy | Section::MarkedSideboard) => Section::Main,
                    _ => section,
                }
            }
        };
        if next != section {
            sections.retain(|_, _| lane.is_some());
            sections.insert(lane, next);
        }
    }
    let last_gap = last_gap.filter(|_| !is_headed);
    let set_apart =
        unknown_heading.or(last_gap).filter(|&(_, above)| above >= MIN_CARDS && total - above <= USUAL_SIDEBOARD);
    // Above a list with no other heading, it is the title.
    let too_early = too_early.filter(|&(_, above)| above > 0 || is_headed);
    for (line, above) in too_early.into_iter().chain(set_apart).filter(|&(_, above)| above < total) {
        found.notes.push(Note { kind: NoteKind::AfterGap, line, count: total - above });
    }
}

fn add(reading: Reading, part: Part, line: u32, found: &mut Found) {
    match reading.count {
        _ if part == Part::Sideboard => found.set_aside(line, reading.copies()),
        Ok(Some(count)) => {
            let entries =
                if part == Part::Deck { &mut found.entries } else { found.first_energies.get_or_insert_default() };
            entries.push(Entry { name: reading.name, count, line });
        }
        Ok(None) => found.problems.push(Problem::new(Reason::BadCount, &reading.name, 0).at(line)),
        Err(why) => found.problems.push(Problem::new(Reason::Unread, &reading.name, 0).because(why).at(line)),
    }
}
