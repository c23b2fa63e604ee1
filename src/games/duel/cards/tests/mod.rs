mod balance;
mod card_files;
mod deck_files;
mod fuzz;
mod legality;
mod shipped;
mod stored;

use std::sync::Arc;

use super::{Card, CardList, DeckEntry, DeckList, Finding, card_file::CardFiles, list::shipped_file};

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
fn cards() -> CardList {
    let mut files = shipped_file();
    files.read("awkward.json", AWKWARD_CARDS.as_bytes());
    CardList::from_files(files).unwrap()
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
        ("UTF-16LE without a mark", utf16(text, u16::to_le_bytes)),
        ("UTF-16BE without a mark", utf16(text, u16::to_be_bytes)),
        ("Shift_JIS", encoding_rs::SHIFT_JIS.encode(text).0.into()),
        ("EUC-JP", encoding_rs::EUC_JP.encode(text).0.into()),
    ]
}
