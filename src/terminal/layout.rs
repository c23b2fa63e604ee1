//! The table of a game that has no screen of its own, drawn from its layout: the other seats at the top, in playing
//! order, then the middle of the table, then the player's own cards.
//!
//! A block is some lines that stay together. Every function here gives one that fits in the columns that it is given.

#[cfg(test)]
mod tests;

use console::{Color, Style, measure_text_width, truncate_str};

use super::{clean, paint::wrap};
use crate::wire::{
    pb::{self, LayoutColour, LayoutShape},
    words::{Paint, Scene, pad, widest},
};

type Block = Vec<String>;

/// A hand or a row of more face-down cards than this is told by its count.
const MOST_BACKS: u32 = 13;
/// A longer name or caption is cut short, or goes on in a second line.
const WIDEST_CARD: usize = 14;
const INDENT: &str = "  ";

pub fn draw(scene: &Scene, title: &str, layout: &pb::Layout) -> Vec<String> {
    let columns = scene.paint.columns;
    let count = scene.view.seats.len() as u32;
    let own = scene.view.seat.filter(|&seat| seat < count);
    let first = own.map_or(0, |seat| seat + 1);
    let others = (first..first + count).map(|seat| seat % count).filter(|&seat| Some(seat) != own);
    let others: Vec<Block> = others.map(|seat| draw_seat(scene, layout, seat)).collect();
    // Seats of one width stand in columns.
    let width = others.iter().map(widest).max().unwrap_or(0);
    let others = others.iter().map(|block| block.iter().map(|line| pad(line, width)).collect());

    let middle = draw_place(scene.paint, layout, |owner| owner.is_none_or(|seat| seat >= count), false);
    let parts =
        [arrange(others, 3, columns, true), middle, own.map(|seat| draw_seat(scene, layout, seat)).unwrap_or_default()];
    let parts: Vec<Block> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    let heading = scene.paint.heading(&cut(&clean(title), columns.saturating_sub(6)));
    std::iter::once(heading).chain(parts.join(&String::new())).map(|line| line.trim_end().to_owned()).collect()
}

/// `>` marks a seat that must act.
fn draw_seat(scene: &Scene, layout: &pb::Layout, seat: u32) -> Block {
    let mark = if scene.view.seats[seat as usize].to_act { scene.paint.alert("> ") } else { INDENT.to_owned() };
    let mut block = vec![cut(&(mark + &scene.nameplate(seat)), scene.paint.columns)];
    block.extend(draw_place(scene.paint, layout, |owner| owner == Some(seat), !scene.is_mine(seat)));
    block
}

/// The counters and zones of one owner. From afar, a zone with no card to tell apart takes one line.
fn draw_place(paint: Paint, layout: &pb::Layout, is_owner: impl Fn(Option<u32>) -> bool, is_far: bool) -> Block {
    let columns = paint.columns.saturating_sub(INDENT.len());
    let labelled = |label: &str, value: String| match label {
        "" => vec![cut(&value, columns)],
        _ => vec![cut(&format!("{} {value}", paint.dim(&clean(label))), columns)],
    };
    let counters = layout.counters.iter().filter(|counter| is_owner(counter.seat));
    let counters = counters.map(|counter| labelled(&counter.label, paint.bold(&clean(&counter.value))));
    let zones = layout.zones.iter().filter(|zone| is_owner(zone.seat));
    let (closed, open): (Vec<_>, Vec<_>) = zones.partition(|zone| is_far && zone.cards.is_empty());
    let closed = closed.into_iter().map(|zone| labelled(&zone.label, fan(paint, zone)));
    let open = open.into_iter().map(|zone| draw_zone(paint, zone, columns));
    let lines =
        [arrange(counters, 2, columns, false), arrange(closed, 2, columns, false), arrange(open, 3, columns, false)];
    lines.concat().iter().map(|line| format!("{INDENT}{line}")).collect()
}

/// Face-down cards that overlap, with their count: `[[[#] 3`.
fn fan(paint: Paint, zone: &pb::LayoutZone) -> String {
    let edges = match zone.shape() {
        _ if zone.hidden == 0 => return paint.dim("-"),
        LayoutShape::Pile => 1,
        _ => zone.hidden.min(MOST_BACKS),
    };
    format!("{} {}", paint.styled(back(), &format!("{}#]", "[".repeat(edges as usize))), zone.hidden)
}

fn draw_zone(paint: Paint, zone: &pb::LayoutZone, columns: usize) -> Block {
    let face_down = |caption: String| pb::LayoutCard { caption, ..pb::LayoutCard::default() };
    let mut label = clean(&zone.label);
    let cards: Vec<pb::LayoutCard> = if zone.shape() == LayoutShape::Pile {
        let total = zone.cards.len() as u64 + u64::from(zone.hidden);
        label = format!("{label} ({total})").trim_start().to_owned();
        // Under the top card, only those that can be chosen show.
        let shown =
            zone.cards.iter().enumerate().filter(|(at, card)| at + 1 == zone.cards.len() || !card.actions.is_empty());
        let top = (zone.cards.is_empty() && zone.hidden > 0).then(|| face_down(String::new()));
        shown.map(|(_, card)| card.clone()).chain(top).collect()
    } else if zone.hidden > MOST_BACKS {
        [&zone.cards[..], &[face_down(format!("x{}", zone.hidden))]].concat()
    } else {
        [zone.cards.clone(), vec![face_down(String::new()); zone.hidden as usize]].concat()
    };
    let mut block: Block = (!label.is_empty()).then(|| paint.dim(&cut(&label, columns))).into_iter().collect();
    if cards.is_empty() {
        block.extend([". . .", ".   .", ". . ."].map(|line| paint.dim(line)));
    }
    block.extend(arrange(cards.iter().map(|card| draw_card(paint, card)), 1, columns, false));
    block
}

/// A box, over its caption and the numbers that choose it. A highlighted card has a double edge.
fn draw_card(paint: Paint, card: &pb::LayoutCard) -> Block {
    let suit = cut(&clean(&card.suit), 4);
    let name = cut(&clean(&card.face), WIDEST_CARD - 2 - measure_text_width(&suit)) + &suit;
    let (style, name) = if card.face.is_empty() { (back(), "###".to_owned()) } else { (front(card.colour()), name) };
    let width = measure_text_width(&name).max(3);
    let edge = if card.highlighted { "=" } else { "-" }.repeat(width);
    let style = if card.highlighted { style.on_yellow().on_bright() } else { style };
    let lines = [format!(".{edge}."), format!("|{}|", pad(&name, width)), format!("'{edge}'")];
    let mut block = lines.map(|line| paint.styled(style.clone(), &line)).to_vec();
    let numbers: Vec<String> = card.actions.iter().map(|&at| format!("{})", u64::from(at) + 1)).collect();
    let numbers = wrap(&numbers.join(" "), WIDEST_CARD - 1);
    block.extend(numbers.iter().map(|line| format!(" {}", paint.bold(line))));
    block.extend(wrap(&clean(&card.caption), WIDEST_CARD).iter().take(2).map(|line| paint.dim(line)));
    block
}

fn front(colour: LayoutColour) -> Style {
    Style::new().on_white().fg(match colour {
        LayoutColour::Unspecified => Color::Black,
        LayoutColour::Red => Color::Red,
        LayoutColour::Green => Color::Green,
        LayoutColour::Blue => Color::Blue,
        // Plain yellow cannot be read on white.
        LayoutColour::Yellow => Color::Color256(130),
        LayoutColour::Purple => Color::Magenta,
    })
}

fn back() -> Style {
    Style::new().white().on_blue()
}

fn cut(text: &str, columns: usize) -> String {
    if measure_text_width(text) <= columns { text.to_owned() } else { truncate_str(text, columns, "~").into_owned() }
}

/// Blocks side by side, `gap` columns apart, in as many rows as it takes.
fn arrange(blocks: impl Iterator<Item = Block>, gap: usize, columns: usize, spaces_rows: bool) -> Block {
    let (mut done, mut row) = (Block::new(), Block::new());
    for block in blocks {
        let mut start = if row.is_empty() { 0 } else { widest(&row) + gap };
        if start > 0 && start + widest(&block) > columns {
            done.append(&mut row);
            done.extend(spaces_rows.then(String::new));
            start = 0;
        }
        row.resize(row.len().max(block.len()), String::new());
        row.iter_mut().zip(block).for_each(|(line, part)| *line = pad(line, start) + &part);
    }
    done.append(&mut row);
    done
}
