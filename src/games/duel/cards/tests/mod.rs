mod balance;
mod card_files;
mod card_sheets;
mod deck_files;
mod deck_tables;
mod fuzz;
mod legality;
mod other_tools;
mod shipped;
mod sideboards;
mod stored;
mod text;
mod workbooks;

use std::sync::{Arc, LazyLock};

use super::{
    Card, CardList, DeckEntry, DeckList, Finding, NoteKind, ParsedDeck, Reason, card_file::CardFiles,
    list::shipped_file, parse_deck,
};

/// Names that could be taken for counts, comments, labels or headings, and a reprint.
const AWKWARD_CARDS: &str = r##"[
    {"id": "T1", "pictures_path": "", "card_type": "fighter", "name": "3 Musketeers"},
    {"id": "T2", "pictures_path": "", "card_type": "fighter", "name": "Unit 2"},
    {"id": "T3", "pictures_path": "", "card_type": "fighter", "name": "Unit"},
    {"id": "T4", "pictures_path": "", "card_type": "fighter", "name": "Note: Café x2"},
    {"id": "T5", "pictures_path": "", "card_type": "fighter", "name": "X Blade"},
    {"id": "T6", "pictures_path": "", "card_type": "fighter", "name": "#1 Fan"},
    {"id": "T7", "pictures_path": "", "card_type": "fighter", "name": "７号機・ガンマ"},
    {"id": "T8", "pictures_path": "", "card_type": "fighter", "name": "Aoi, the \"Swift\""},
    {"id": "T9", "pictures_path": "", "card_type": "fighter", "name": "Unit", "rarity": 2},
    {"id": "T10", "pictures_path": "", "card_type": "tactics"},
    {"id": "T11", "pictures_path": "", "card_type": "first_energy", "name": "Energy 11", "energy": 11}
]"##;

/// The shipped cards and the awkward ones.
fn cards() -> &'static CardList {
    static CARDS: LazyLock<CardList> = LazyLock::new(|| {
        let mut files = shipped_file();
        files.read("awkward.json", AWKWARD_CARDS.as_bytes());
        CardList::from_files(files).unwrap()
    });
    &CARDS
}

#[track_caller]
fn parsed(file: impl AsRef<[u8]>) -> ParsedDeck {
    let file = file.as_ref();
    parse_deck(file, cards()).unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(file)))
}

#[track_caller]
fn assert_reads(file: impl AsRef<[u8]>, list: &DeckList) {
    let expected = ParsedDeck { list: list.clone(), problems: vec![], notes: vec![] };
    assert_eq!(parsed(&file), expected, "{}", String::from_utf8_lossy(file.as_ref()));
}

/// It is the fire starter, with a note of a sideboard of `count` cards.
#[track_caller]
fn assert_leaves_out(file: impl AsRef<[u8]>, count: u32) {
    let ParsedDeck { list, problems, notes } = parsed(&file);
    let notes: Vec<_> = notes.iter().map(|note| (note.kind, note.count)).collect();
    let shown = String::from_utf8_lossy(file.as_ref());
    assert_eq!((problems, notes, list), (vec![], vec![(NoteKind::Sideboard, count)], fire()), "{shown}");
}

fn problems(file: impl AsRef<[u8]>) -> Vec<(Reason, String, Option<u32>)> {
    parsed(file).problems.into_iter().map(|problem| (problem.reason, problem.card, problem.line)).collect()
}

/// A line for each card of the fire starter, and last for its first energy. `form` may have `COUNT`, `NAME`,
/// `JAPANESE`, `CODE` for the id, `NUMBER` in the set, and `PLACE` in the list.
fn written(form: &str) -> String {
    let DeckList { cards: entries, first_energy } = fire();
    let line = |(entry, place): (DeckEntry, u32)| {
        let card = cards().find(&entry.name).unwrap();
        let (number, count) = (card.id[5..].parse::<u32>().unwrap().to_string(), entry.count.to_string());
        let parts = [("COUNT", &count), ("NAME", &card.name_en), ("JAPANESE", &card.name), ("CODE", &card.id)];
        let line = form.replace("NUMBER", &number).replace("PLACE", &place.to_string()) + "\n";
        parts.iter().fold(line, |line, (word, text)| line.replace(word, text))
    };
    entries.into_iter().chain([entry(&first_energy, 1)]).zip(1..).map(line).collect()
}

fn read(file: impl AsRef<[u8]>) -> Result<Vec<Arc<Card>>, Vec<Finding>> {
    let mut files = CardFiles::default();
    files.read("mine.json", file.as_ref());
    CardList::from_files(files).map(|list| list.cards().to_vec()).map_err(|error| error.0)
}

fn fire() -> DeckList {
    CardList::shipped().starter("fire").unwrap().list.clone()
}

fn entry(name: &str, count: u32) -> DeckEntry {
    DeckEntry { name: name.to_owned(), count }
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// `text` as each kind of editor saves it.
fn savings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{text}");
    vec![
        ("BOM", marked.clone().into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
        ("Shift_JIS", encoding_rs::SHIFT_JIS.encode(text).0.into()),
        ("EUC-JP", encoding_rs::EUC_JP.encode(text).0.into()),
    ]
}
