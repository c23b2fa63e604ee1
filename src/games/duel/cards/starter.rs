//! The decks that come with the server.

use std::sync::Arc;

use super::{CardList, Deck, DeckList, json, parse_deck};

const FILES: [(&str, &str); 4] = [
    ("starter-nature", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/decks/nature.json"))),
    ("starter-fire", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/decks/fire.json"))),
    ("starter-aqua", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/decks/aqua.json"))),
    ("starter-dark", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/decks/dark.json"))),
];

#[derive(Clone, Debug)]
pub struct Starter {
    pub id: String,
    pub name: String,
    pub name_en: String,
    pub list: DeckList,
    pub deck: Arc<Deck>,
}

pub(super) fn starters(shipped: &CardList) -> Vec<Starter> {
    let starter = |(id, file): (&str, &str)| {
        let root = json::parse(file).ok()?;
        let list = parse_deck(file.as_bytes(), shipped).ok()?.list;
        let deck = Arc::new(shipped.resolve(&list).ok()?);
        let (name, name_en) = (root.all(&["name"]).next()?.text()?, root.all(&["nameen"]).next()?.text()?);
        Some(Starter { id: id.to_owned(), name, name_en, list, deck })
    };
    FILES.map(|file| starter(file).expect("the built-in decks are legal")).into()
}
