//! Whether one line of a text file is a card, a label or a heading.

use super::line::{Reading, Style, readings, trim, without_comment};
use crate::games::duel::cards::{
    CardList,
    names::{MAX_KEYWORD, folding},
};

const FIRST_ENERGY: &str = "firstenergy firstenergies fe ファーストエナジー ファースト";
const SECTIONS: &str = "fighter fighters tactic tactics energy card cards total main mainboard maindeck deck decklist \
    ファイター タクティクス エナジー カード 合計 計 メイン メインデッキ デッキ デッキリスト";
/// Labels of what is not a card, as in `Author: Aoi`.
const ABOUT: &str = "deck decklist deckname name title author by player date format note notes sep \
    デッキ デッキ名 タイトル 作者 作成者 日付 メモ";
const SIDEBOARD: &str = "side sideboard sidedeck maybeboard サイド サイドボード サイドデッキ";

const BULLETS: &[char] = &['-', '*', '+', '・', '･', '•', '●', '○', '>'];
const HEADING_MARKS: &[char] = &['■', '□', '◆', '◇', '▼', '▽', '★', '☆', '◎', '=', '＝', '―', '─', '━'];

pub enum Line {
    Known(Reading),
    Unknown(Reading),
    /// `First energy: Name`
    FirstEnergy(Reading),
    FirstEnergyHeading,
    Sideboard(String),
    Heading,
    /// Dressed as a heading, in words that we do not know: `[Early game]`.
    Framed(Reading),
}

/// For a trimmed line that is no comment.
pub fn classify(whole: &str, cards: &CardList) -> Line {
    let plain = without_comment(whole);
    let line = trim(plain.trim_start_matches(|first| BULLETS.contains(&first) || HEADING_MARKS.contains(&first)));
    // The minus of `-1 Name` is no bullet.
    let line = if likeliest(plain).count.is_none() { plain } else { line };
    let mut forms = vec![whole, plain, line];
    forms.dedup();
    if let Some(reading) = forms.iter().find_map(|form| known(form, cards)) {
        return Line::Known(reading);
    }

    let reading = likeliest(line);
    if reading.style == Style::Marked {
        return Line::Unknown(reading);
    }
    if let Some(labelled) = labelled(line, cards) {
        labelled
    } else if says(FIRST_ENERGY, line) {
        Line::FirstEnergyHeading
    } else if says(SIDEBOARD, line) {
        Line::Sideboard(line.to_owned())
    } else if says(SECTIONS, line) || !line.contains(char::is_alphanumeric) {
        Line::Heading
    } else if is_framed(plain) && !reading.is_surely_a_card() {
        Line::Framed(Reading {
            name: reading.name.trim_matches(|end: char| !end.is_alphanumeric()).to_owned(),
            ..reading
        })
    } else {
        Line::Unknown(reading)
    }
}

fn known(text: &str, cards: &CardList) -> Option<Reading> {
    // Spelt exactly as a card's name, it is that card, whatever digits it has.
    if cards.find(text).is_some_and(|card| card.title() == text) {
        return Some(bare(text));
    }
    readings(text).into_iter().find(|reading| cards.find(&reading.name).is_some())
}

fn likeliest(text: &str) -> Reading {
    readings(text).into_iter().next().unwrap_or_else(|| bare(text))
}

fn bare(name: &str) -> Reading {
    Reading { name: name.to_owned(), count: Some(1), style: Style::Bare }
}

/// `First energy: Name`, `Fighters: 3 Name` or `Author: Aoi`.
fn labelled(line: &str, cards: &CardList) -> Option<Line> {
    let (label, rest) = line.split_once([':', '：', '=', '\t', ',', ';'])?;
    let rest = trim(rest);
    let reading = known(rest, cards).ok_or_else(|| likeliest(rest));
    if says(FIRST_ENERGY, label) {
        // `First energy: 1 card` is a heading.
        let has_name = reading.is_ok() || rest.starts_with('"') || !says(FIRST_ENERGY, line);
        return has_name.then(|| Line::FirstEnergy(reading.unwrap_or_else(|unknown| unknown)));
    }
    match reading {
        Ok(reading) if says(SECTIONS, label) && reading.is_surely_a_card() => Some(Line::Known(reading)),
        _ if says(ABOUT, label) && !label.contains(char::is_numeric) => Some(Line::Heading),
        _ if says(SECTIONS, line) || !says(SECTIONS, label) => None,
        reading => Some(reading.map_or_else(Line::Unknown, Line::Known)),
    }
}

/// Whether `text` is one of `words`, whatever signs and count stand around it: `== Fighters (28 cards) ==`.
fn says(words: &str, text: &str) -> bool {
    let letters: String = folding(text).filter(|character| character.is_alphabetic()).take(MAX_KEYWORD).collect();
    let has_count = text.contains(char::is_numeric);
    let is_unit = |rest: &str| rest.is_empty() || has_count && ["x", "枚", "card", "cards"].contains(&rest);
    words.split(' ').any(|word| letters.strip_prefix(word).is_some_and(is_unit))
}

fn is_framed(line: &str) -> bool {
    let frames = [("[", "]"), ("【", "】"), ("<", ">"), ("＜", "＞"), ("〈", "〉"), ("**", "**")];
    line.starts_with(HEADING_MARKS)
        || line.starts_with("--")
        || line.ends_with([':', '：'])
        || frames.iter().any(|(open, close)| line.strip_prefix(open).is_some_and(|rest| rest.contains(close)))
}
