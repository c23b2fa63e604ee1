//! Deck files as tables: CSV, pasted cells, Markdown and XLSX.

use super::{
    DeckFileError, Found, MAX_DECK_FILE_BYTES, MAX_LINES,
    columns::{Columns, Lane},
    leftover::{Style, printing},
    line::{Heading, Line, classify, heading, is_comment},
    parts::{Placed, place},
    pieces::{lone_count, trim},
    reading::{Part, Reading, known, unquote},
    text::is_significant,
    too_many_lines,
    words::{FIRST_ENERGY, is_no, is_yes, says, sets_aside},
};
use crate::{
    engine::pace,
    games::duel::cards::{
        CardList, CardType, Problem, Reason,
        json::whole_number,
        sheet::{Row, Sheet, text_of},
    },
};

const MAX_COLUMNS: usize = 2000;

/// The deck is on the first sheet that names a card, and on those that are named as parts of a deck.
pub fn read_workbook(sheets: &[Sheet], found: &mut Found) -> Result<(), DeckFileError> {
    let rows = || sheets.iter().flat_map(|sheet| &sheet.rows);
    if rows().flat_map(|row| &row.cells).map(|cell| 1 + cell.len()).sum::<usize>() > MAX_DECK_FILE_BYTES {
        let most = MAX_DECK_FILE_BYTES / 1024;
        return Err(DeckFileError::TooLarge(format!("the cells of a deck file hold at most {most} KiB")));
    }
    let (mut lines, mut has_deck) = (Vec::new(), false);
    for sheet in sheets {
        let (placed, named) = (read(sheet, found)?, heading(&sheet.name, found.cards));
        let is_aside = matches!(named, Some(Heading::Sideboard | Heading::LikelySideboard));
        let has_cards = placed.iter().any(|placed| matches!(placed.line, Line::Known(_)));
        if has_cards && has_deck && (named.is_none() || says("card cards カード", &sheet.name)) {
            let why = "an earlier sheet has the deck; remove or hide one of the two";
            found.problems.push(Problem::new(Reason::Unread, &sheet.name, 0).because(why));
        } else if has_cards || sheets.len() == 1 {
            let heading = if is_aside && sheets.len() > 1 { Heading::Sideboard } else { Heading::Main };
            lines.extend([Placed::new(0, "", Line::Heading(heading))].into_iter().chain(placed));
            has_deck |= !is_aside;
        }
        if lines.len() > 2 * MAX_LINES {
            return Err(too_many_lines());
        }
    }
    place(lines, found);
    Ok(())
}

/// A row that no header explains is read as a line of text.
pub fn read(sheet: &Sheet, found: &mut Found) -> Result<Vec<Placed>, DeckFileError> {
    let (mut placed, mut columns) = (Vec::<Placed>::new(), None::<Columns>);
    for (at, row) in sheet.rows.iter().enumerate() {
        pace::pause().map_err(DeckFileError::Stopped)?;
        if row.cells.len() > MAX_COLUMNS {
            return Err(DeckFileError::TooLarge(format!("line {} has more than {MAX_COLUMNS} cells", row.line)));
        }
        let above = at.checked_sub(1).map(|above| split(&sheet.rows[above], sheet.separator));
        let text = row.cells.join(&sheet.separator.to_string());
        let text = if is_comment(row.cell(0)) { text.trim() } else { trim(&text) };
        let has_count =
            columns.iter().flat_map(|columns| &columns.lanes).any(|lane| lone_count(row.cell(lane.count)).is_some());
        if let Some(header) = Columns::of(&row.cells, above.as_ref()).filter(|_| !has_count) {
            if let Some(above) = above.filter(|_| header.lanes.iter().any(|lane| lane.is_sideboard)) {
                placed.pop_if(|last| last.number == above.line && !matches!(last.line, Line::Known(_)));
            }
            columns = Some(header);
        } else if let Some(lines) = columns.as_ref().and_then(|columns| cells(row, text, columns, sheet, found.cards)) {
            placed.extend(lines);
        } else if is_significant(row.line, text, found.cards)? {
            placed.extend(classify(text, found.cards).into_iter().map(|line| Placed::new(row.line, text, line)));
        }
        if placed.len() > MAX_LINES {
            return Err(too_many_lines());
        }
    }
    if let Some(last) = sheet.rows.last().filter(|_| sheet.is_cut_short) {
        placed.retain(|placed| placed.number != last.line);
        let problem = Problem::new(Reason::Unread, "the rest of the file", 0);
        found.problems.push(problem.because("a quote is opened here and never closed").at(last.line));
    }
    Ok(placed)
}

/// In a text file, each line above the header is one cell.
fn split(row: &Row, separator: char) -> Row {
    Row { cells: row.cells.iter().flat_map(|cell| cell.split(separator)).map(str::to_owned).collect(), ..*row }
}

/// None if the row does not keep to the columns.
fn cells(row: &Row, text: &str, columns: &Columns, sheet: &Sheet, cards: &CardList) -> Option<Vec<Placed>> {
    let lanes = || columns.lanes.iter().enumerate().filter(|(_, lane)| !row.cell(lane.name).is_empty());
    let (_, first) = lanes().next().filter(|_| row.cells.len() > 1)?;
    let is_card = cards.find(row.cell(first.name)).is_some();
    let is_out_of_step = !is_card && lone_count(row.cell(first.count)).is_none() && is_line(text, cards);
    if is_comment(row.cell(0)) && !(is_card && first.name == 0) || is_out_of_step {
        return None;
    }

    let mut is_used = vec![false; row.cells.len()];
    for column in lanes().flat_map(|(_, lane)| [lane.name, lane.count]).chain(columns.sideboards.iter().copied()) {
        is_used.get_mut(column).into_iter().for_each(|is_used| *is_used = true);
    }
    let others = || row.filled().filter(|&(column, _)| !is_used[column]);
    // With several lanes, there is no telling whose they are.
    let remarks: Vec<&str> = others().map(|(_, cell)| cell).filter(|_| columns.lanes.len() == 1).collect();

    let mut placed = Vec::new();
    for (index, lane) in lanes() {
        let lane_of =
            |line: &Line| Some(index).filter(|_| index > 0 || lanes().nth(1).is_some() || line.reading().is_some());
        let lines = entry(row, lane, columns, &remarks, cards).into_iter();
        placed.extend(
            lines.map(|line| Placed { lane: lane_of(&line), ..Placed::new(row.line, row.cell(lane.name), line) }),
        );
    }
    let named = cards.find(row.cell(first.name)).map(|card| card.title());
    let is_other_card = |cell: &str| {
        cell.contains(char::is_alphabetic) && cards.find(cell.trim()).is_some_and(|card| Some(card.title()) != named)
    };
    for (column, cell) in others() {
        // A stray quote makes one cell of all the rows up to the next.
        let mut later_rows =
            cell.lines().skip(1).filter(|line| sheet.name.is_empty() && line.contains(sheet.separator));
        let why = if later_rows.any(|line| line.split(sheet.separator).any(is_other_card)) {
            "a quote makes one cell of several rows"
        } else if columns.is_stray(column)
            && (is_other_card(cell) || is_line(cell, cards) && cards.find(cell).is_none())
        {
            "it is a card with no column of counts; give its columns headings, or give it a row"
        } else {
            continue;
        };
        placed.push(Placed::new(row.line, cell, Line::Known(Reading::in_doubt(cell, why))));
    }
    Some(placed)
}

/// `3 Lava Boxer`
fn is_line(text: &str, cards: &CardList) -> bool {
    listed(text, cards).is_some_and(|readings| readings[0].has_count())
}

fn listed(text: &str, cards: &CardList) -> Option<Vec<Reading>> {
    is_significant(0, text, cards).ok().and_then(|_| known(text, cards))
}

fn entry(row: &Row, lane: &Lane, columns: &Columns, remarks: &[&str], cards: &CardList) -> Vec<Line> {
    let (cell, count) = (text_of(row.cell(lane.name)), row.cell(lane.count));
    let exact = cards.find(cell).map(|_| cell.to_owned()).or_else(|| unquote(cell));
    let mut reading =
        match exact.as_deref().map(Reading::bare).map(|reading| vec![reading]).or_else(|| listed(cell, cards)) {
            Some(readings) if readings.iter().any(Reading::has_count) && count.is_empty() => {
                return readings.into_iter().map(Line::Known).collect();
            }
            Some(mut readings) if readings.len() == 1 && !readings[0].has_count() => readings.remove(0),
            _ if is_significant(0, cell, cards).is_err() => Reading::bare(cell),
            _ => match classify(cell, cards).pop() {
                Some(Line::Heading(Heading::Other)) if !count.is_empty() && heading(cell, cards).is_none() => {
                    Reading::bare(cell)
                }
                Some(heading @ Line::Heading(_)) => return vec![heading],
                Some(framed @ Line::Framed(_)) if count.is_empty() => return vec![framed],
                _ => Reading::bare(cell),
            },
        };

    let card = cards.find(&reading.name);
    if let Some(card) = card {
        reading.name = cards.spelling(&printing(card, &remarks.join(" "), cards).id).to_owned();
    }
    reading.style = Style::Marked;
    reading.count = Ok(match count {
        "" if card.is_some_and(|card| card.card_type == CardType::FirstEnergy) => Some(1),
        "" | "-" if columns.counts_main => Some(0),
        _ => whole_number(count).or(lone_count(count).flatten()),
    });
    let side = columns.sideboards.iter().map(|&column| row.cell(column)).find(|cell| is_yes(cell)).unwrap_or("");
    let in_sideboard = match lone_count(side).flatten() {
        Some(copies) if copies > 1 || columns.counts_main => {
            Some(Reading { count: Ok(Some(copies)), ..reading.clone() })
        }
        _ => cards.find(side).map(|_| Reading::bare(side)),
    };
    let is_marked = is_yes(side) && in_sideboard.is_none() || columns.main.is_some_and(|main| is_no(row.cell(main)));
    if lane.is_sideboard || is_marked || remarks.iter().any(|cell| sets_aside(cell)) {
        reading.part = Part::Sideboard;
    } else if remarks.iter().any(|cell| says(FIRST_ENERGY, cell) && !cell.contains(char::is_numeric)) {
        reading.part = Part::FirstEnergy;
    }
    let line = if card.is_some() { Line::Known(reading) } else { Line::Unknown(reading) };
    [line].into_iter().chain(in_sideboard.map(|reading| Line::Known(reading).put_in(Part::Sideboard))).collect()
}
