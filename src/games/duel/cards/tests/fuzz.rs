//! Seeded damage to good files. No reader may panic, and what one accepts must be written back equal.

use std::sync::Arc;

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::{cards, entry, fire, parsed, read, savings, written};
use crate::games::duel::cards::{
    Card, CardList, CardType, Deck, DeckFormat, DeckList, ParsedDeck, cards_to_csv, export_deck, parse_deck,
};

const SCRAPS: &[&str] = &[
    "\"",
    "'",
    "\\",
    "“",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    "：",
    "\n",
    "\r",
    "\t",
    " ",
    "\u{3000}",
    "#",
    " # ",
    "//",
    "/*",
    "*/",
    "x",
    "×",
    "枚",
    "3",
    "３",
    "0",
    "-",
    ".",
    "(",
    ")",
    "1e99",
    "4294967296",
    "null",
    "true",
    "\\u0000",
    "\u{1b}",
    "\u{feff}",
    "\u{2028}",
    "\u{3099}",
    "ｶﾞ",
    "■",
    "「",
    "」",
    "Unit",
    "Fighters",
    "First energy",
    "白紙の星図",
    "cards",
    "\"this\"",
    "\"foe\"",
    "\"all\"",
    "\"count\":2,",
    "\"side\":\"any\",",
    "\"zone\":\"s\",",
    "\"other\":true,",
];

fn scraps(random: &mut ChaCha8Rng) -> String {
    (0..random.random_range(0..5)).map(|_| *SCRAPS.choose(random).unwrap()).collect()
}

fn damaged(text: &str, random: &mut ChaCha8Rng) -> String {
    let mut text = text.to_owned();
    for _ in 0..random.random_range(1..4) {
        let start = text.floor_char_boundary(random.random_range(0..=text.len()));
        let end = text.floor_char_boundary(start + random.random_range(0..8));
        text.replace_range(start..end, &scraps(random));
    }
    text
}

/// Now and then in another encoding, with a byte changed.
fn saved(text: String, random: &mut ChaCha8Rng) -> Vec<u8> {
    if random.random_bool(0.9) {
        return text.into();
    }
    let mut bytes = savings(&text).choose(random).unwrap().1.clone();
    let at = random.random_range(0..bytes.len());
    bytes[at] = random.random();
    bytes
}

fn assert_reads_back(list: &DeckList, cards: &CardList) {
    for format in [DeckFormat::Json, DeckFormat::Text, DeckFormat::Csv] {
        let file = export_deck(list, format, cards);
        assert_eq!(parse_deck(file.as_bytes(), cards).map(|parsed| parsed.list), Ok(cards.respell(list)), "{file}");
    }
}

#[test]
fn damaged_deck_files_are_refused_or_read_consistently() {
    let (cards, mut random) = (cards(), ChaCha8Rng::seed_from_u64(1));
    let [json, text] = [DeckFormat::Json, DeckFormat::Text].map(|format| export_deck(&fire(), format, cards));
    let xml = format!("<deck>\n{}</deck>", written("<card number=\"COUNT\" name=\"NAME\"/>"));
    let files =
        [json, format!("Count,Name\n{}", text.replace("x ", ",")), text, xml, written("COUNT NAME (CH1) NUMBER")];
    let mut accepted = 0;
    for round in 0..1500 {
        let file = saved(damaged(&files[round % files.len()], &mut random), &mut random);
        let Ok(ParsedDeck { list, problems, .. }) = parse_deck(&file, cards) else { continue };
        accepted += 1;
        assert!(cards.resolve(&list).is_ok() || !problems.is_empty(), "round {round}");
        assert!(problems.iter().all(|problem| !problem.message.contains(char::is_control)), "round {round}");
        assert_reads_back(&list, cards);
    }
    assert!(accepted > 500, "only {accepted} files got past the syntax");
}

#[test]
fn drafts_with_any_names_read_back_equal() {
    let (cards, mut random) = (cards(), ChaCha8Rng::seed_from_u64(2));
    for _ in 0..3000 {
        let entries = (0..random.random_range(0..3)).map(|count| entry(&scraps(&mut random), count + 1)).collect();
        assert_reads_back(&DeckList { cards: entries, first_energy: scraps(&mut random) }, cards);
    }
}

#[test]
fn lines_of_scraps_never_panic() {
    let (cards, mut random) = (cards(), ChaCha8Rng::seed_from_u64(3));
    for _ in 0..3000 {
        let file: String = (0..4).map(|_| scraps(&mut random)).collect();
        if let Ok(ParsedDeck { problems, .. }) = parse_deck(file.as_bytes(), cards) {
            assert!(!problems.is_empty(), "{file:?} is no legal deck");
        }
    }
}

#[test]
fn a_counted_card_in_any_company_is_in_the_deck_or_is_spoken_of() {
    const BEFORE: &[&str] =
        &["", "", "- ", "1. ", "■ ", "[x] ", "SB: ", "Fighters: ", "new ", "| ", "**", "(", "Deck "];
    const CARD: &[&str] =
        &["2 Glass Cat", "2x Glass Cat", "Glass Cat x2", "Glass Cat,2", "ガラス細工の猫 2枚", "Glass Cat (2)"];
    const AFTER: &[&str] =
        &["", "", " (CH1) 3", " *F*", " foil", ":", " |", "**", ")", " ==", " 12", " 1", "\tdeck", " [Ramp]"];
    let decks = [written("COUNT NAME"), written("NAME xCOUNT"), format!("Name,Count\n{}", written("NAME,COUNT"))];
    let mut random = ChaCha8Rng::seed_from_u64(6);
    for _ in 0..600 {
        let line = [BEFORE, CARD, AFTER].map(|parts| *parts.choose(&mut random).unwrap()).concat();
        let mut lines: Vec<&str> = decks.choose(&mut random).unwrap().lines().collect();
        lines.insert(*[0, 1, 9, lines.len()].choose(&mut random).unwrap(), &line);
        let ParsedDeck { mut list, problems, notes } = parsed(lines.join("\n"));
        let cats =
            list.cards.extract_if(.., |entry| entry.name == "ガラス細工の猫").map(|entry| entry.count).sum::<u32>();
        assert!(!problems.is_empty() || list == fire() && (cats == 2 || !notes.is_empty()), "{}", lines.join("\n"));
    }
}

/// Whatever a card file may say, a game that uses the card must open again.
fn assert_storable(card: &Card, starter: &Deck) {
    let (card, mut deck) = (Arc::new(Card { id: "new".to_owned(), ..card.clone() }), starter.clone());
    match card.card_type {
        _ if !card.is_legal() => return,
        CardType::FirstEnergy => deck.first_energy = card,
        _ => deck.cards.push((card, 1)),
    }
    assert_eq!(Deck::from_json(&deck.to_json()), Ok(deck));
}

#[test]
fn damaged_cards_are_refused_or_written_back_equal() {
    let (shipped, mut random) = (CardList::shipped(), ChaCha8Rng::seed_from_u64(4));
    let mut accepted = 0;
    for round in 0..5000 {
        let card = shipped.cards().choose(&mut random).unwrap().to_json();
        match read(saved(damaged(&card, &mut random), &mut random)) {
            Ok(cards) => {
                accepted += 1;
                cards.iter().for_each(|card| assert_storable(card, &shipped.starters()[0].deck));
                let sheet = cards_to_csv(&cards.iter().map(|card| &**card).collect::<Vec<_>>());
                // No text file holds a NUL.
                assert_eq!(read(&sheet).ok().as_ref(), Some(&cards).filter(|_| !sheet.contains('\0')), "{sheet}");
                let written: Vec<String> = cards.iter().map(|card| card.to_json()).collect();
                assert_eq!(read(format!("[{}]", written.join(","))), Ok(cards), "round {round}");
            }
            Err(mistakes) => assert!(mistakes.iter().all(|mistake| !mistake.to_string().contains(char::is_control))),
        }
    }
    assert!(accepted > 200, "only {accepted} cards were valid");
}

#[test]
fn damaged_stored_decks_are_refused_or_written_back_equal() {
    let (stored, mut random) = (CardList::shipped().starters()[0].deck.to_json(), ChaCha8Rng::seed_from_u64(5));
    let decks: Vec<Deck> = (0..400).filter_map(|_| Deck::from_json(&damaged(&stored, &mut random)).ok()).collect();
    assert!(decks.len() > 10);
    for deck in decks {
        assert!(deck.cards.iter().map(|&(_, count)| u32::from(count)).sum::<u32>() >= 40);
        assert_eq!(Deck::from_json(&deck.to_json()), Ok(deck));
    }
}
