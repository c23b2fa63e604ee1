//! Cards, decks and their problems, as text and as JSON.

use serde_json::{Value, json};

use crate::{
    cli::shared::show_json,
    client::Client,
    engine::words::Language,
    games::duel::cards::{Card, CardList, CardType, DeckList},
    terminal::{clean, show, table, words::Both},
    wire::pb,
};

fn list_of(list: Option<&pb::DeckList>) -> DeckList {
    list.cloned().unwrap_or_default().into()
}

fn contents_json(list: Option<&pb::DeckList>, problems: &[pb::DeckProblem]) -> Value {
    let list = list_of(list);
    let cards: Vec<Value> =
        list.cards.iter().map(|entry| json!({ "name": entry.name, "count": entry.count })).collect();
    json!({
        "legal": problems.is_empty(),
        "total": list.total(),
        "list": { "cards": cards, "first_energy": list.first_energy },
        "problems": problems.iter().map(problem_json).collect::<Vec<_>>(),
    })
}

fn problem_json(problem: &pb::DeckProblem) -> Value {
    json!({
        "message": problem.message,
        "reason": problem.reason().as_str_name().trim_start_matches("DECK_PROBLEM_REASON_").to_lowercase(),
        "card": problem.card,
        "line": Some(problem.line).filter(|&line| line > 0),
        "suggestions": problem.suggestions,
    })
}

pub fn deck_json(deck: &pb::Deck) -> Value {
    let mut value = contents_json(deck.list.as_ref(), &deck.problems);
    value["id"] = json!(deck.id);
    value["name"] = json!(deck.name);
    value["name_en"] = json!(deck.name_en);
    value["starter"] = json!(deck.starter);
    value["revision"] = json!(deck.revision);
    value
}

pub fn show_verdict(pb::ParseDeckResponse { list, problems, notes }: &pb::ParseDeckResponse, json: bool) {
    if json {
        show_json(&with_notes(contents_json(list.as_ref(), problems), notes));
    } else if problems.is_empty() {
        let list = list_of(list.as_ref());
        let (total, first_energy) = (list.total(), clean(&list.first_energy));
        show(&format!("legal: {total} cards and the first energy {first_energy}\n{}", note_lines(notes)));
    } else {
        show(&(problem_lines(problems) + &note_lines(notes)));
    }
}

pub fn with_notes(mut deck: Value, notes: &[pb::DeckNote]) -> Value {
    let note_json = |note: &pb::DeckNote| {
        let kind = note.kind().as_str_name().trim_start_matches("DECK_NOTE_KIND_").to_lowercase();
        json!({ "message": note.message, "kind": kind, "line": note.line, "count": note.count })
    };
    deck["notes"] = notes.iter().map(note_json).collect();
    deck
}

pub fn note_lines(notes: &[pb::DeckNote]) -> String {
    notes.iter().map(|note| format!("note: {}\n", clean(&note.message))).collect()
}

pub fn problem_lines(problems: &[pb::DeckProblem]) -> String {
    problems.iter().map(|problem| format!("problem: {}\n", clean(&problem.message))).collect()
}

fn names(deck: &pb::Deck) -> String {
    if deck.name_en.is_empty() { deck.name.clone() } else { format!("{} ({})", deck.name, deck.name_en) }
}

fn standing(deck: &pb::Deck) -> &'static str {
    match (deck.starter, deck.problems.is_empty()) {
        (true, _) => "starter",
        (false, true) => "legal",
        (false, false) => "draft",
    }
}

/// A deck that is seen by its link has no id.
pub fn headline(deck: &pb::Deck) -> String {
    let id = if deck.id.is_empty() { String::new() } else { format!(", id {}", deck.id) };
    let total = list_of(deck.list.as_ref()).total();
    clean(&format!("{}: {total} cards, {}{id}", names(deck), standing(deck)))
}

pub fn stored(deck: &pb::Deck) -> String {
    format!("stored {}\n{}", headline(deck), problem_lines(&deck.problems))
}

pub async fn show_deck(deck: &pb::Deck, json: bool, client: &Client) -> anyhow::Result<()> {
    if json {
        show_json(&deck_json(deck));
    } else {
        let cards = card_table(deck, &super::calls::all_cards(client).await?);
        show(&format!("{}\n\n{cards}{}", headline(deck), problem_lines(&deck.problems)));
    }
    Ok(())
}

pub fn deck_table(decks: &[pb::Deck]) -> String {
    let row = |deck: &pb::Deck| {
        let list = list_of(deck.list.as_ref());
        vec![deck.id.clone(), names(deck), list.total().to_string(), standing(deck).to_owned(), list.first_energy]
    };
    let header = ["ID", "NAME", "CARDS", "STATUS", "FIRST ENERGY"].map(str::to_owned).into();
    table(&[header].into_iter().chain(decks.iter().map(row)).collect::<Vec<_>>())
}

pub fn card_table(deck: &pb::Deck, cards: &CardList) -> String {
    let list = list_of(deck.list.as_ref());
    let first_energy = Some((&list.first_energy, 1)).filter(|(name, _)| !name.is_empty());
    let row = |(name, count): (&String, u32)| {
        let cells = cards.find(name).map_or_else(|| vec!["?".to_owned(), name.clone()], |card| card_row(card));
        [vec![count.to_string()], cells].concat()
    };
    let header = ["COUNT"].into_iter().chain(CARD_COLUMNS).map(str::to_owned).collect();
    let rows = first_energy.into_iter().chain(list.cards.iter().map(|entry| (&entry.name, entry.count))).map(row);
    table(&[header].into_iter().chain(rows).collect::<Vec<_>>())
}

pub const CARD_COLUMNS: [&str; 9] = ["ID", "NAME", "ENGLISH", "TYPE", "ELEMENT", "COST", "ENERGY", "POWER", "TEXT"];

pub fn card_row(card: &Card) -> Vec<String> {
    let number = |applies: bool, number: u32| if applies { number.to_string() } else { "-".to_owned() };
    vec![
        card.id.clone(),
        card.name.clone(),
        card.name_en.clone(),
        card.card_type.word().to_owned(),
        card.element().word().to_owned(),
        number(card.card_type != CardType::FirstEnergy, card.cost()),
        card.energy().to_string(),
        number(card.card_type == CardType::Fighter, card.power()),
        rules_text(card),
    ]
}

fn rules_text(card: &Card) -> String {
    let [en, ja] = Language::ALL.map(|language| card.text(language));
    let effects = Both { en: &en, ja: &ja }.pick();
    let rising = Both { en: "Rises from", ja: "ライジング元" }.pick();
    let parts = [
        card.can_guard().then(|| Both { en: "[guard]", ja: "[ガード]" }.pick().to_owned()),
        (!card.rising_from.is_empty()).then(|| format!("[{rising} {}]", card.rising_from)),
        card.is_unenforced().then(|| Both { en: "[not enforced]", ja: "[処理されません]" }.pick().to_owned()),
        Some(effects.replace('\n', " ")).filter(|effects| !effects.is_empty()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
