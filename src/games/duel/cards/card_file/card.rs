//! Reads one card.

use std::cell::RefCell;

use super::{
    abilities::abilities,
    reader::{Field, FieldMistake},
    skills::respelt,
    words::{CARD_TYPES, ELEMENTS},
};
use crate::games::duel::cards::{
    Card, CardType,
    ability::{Ability, MAX_ENERGY, MAX_POWER},
    decode::plain_lines,
    json::{self, Node},
    names::MAX_NAME,
};

const MAX_TEXT: usize = 2000;
const MAX_LABELS: usize = 32;

/// As much of the card as could be read, and its mistakes in the order of the file.
pub fn read_card(node: &Node) -> (Card, Vec<FieldMistake>) {
    let mistakes = RefCell::default();
    let object = Field::root(node, &mistakes);
    let card = match node.fields() {
        Some(_) => card(&object),
        None => object.wrong(format!("is {node}, and must be an object")).unwrap_or_default(),
    };
    let mut mistakes = mistakes.into_inner();
    mistakes.sort_by_key(|mistake| mistake.line);
    (card, mistakes)
}

/// The inverse of [`Card::abilities_json`], where no text is no abilities.
pub fn abilities_from_json(text: &str, card_type: CardType) -> Result<Vec<Ability>, String> {
    let list = json::parse(if text.is_empty() { "[]" } else { text }).map_err(|error| error.to_string())?;
    let mistakes = RefCell::default();
    let abilities = abilities(&Field::root(&list, &mistakes), Some(card_type));
    match mistakes.into_inner().first() {
        Some(mistake) => Err(format!("abilities{} {}", mistake.field, mistake.message)),
        None => Ok(abilities),
    }
}

fn card(object: &Field) -> Card {
    // A sheet cannot tell one kind of line end from another.
    let read = |field: &Field, most| field.text(most).map(|text| plain_lines(&text));
    let text = |key, most| object.get(key).and_then(|field| read(&field, most)).unwrap_or_default();
    let number = |key, most| object.get(key).and_then(|field| field.number(0..=most));
    let labels = |key| object.get(key).map(|field| field.list(MAX_LABELS, |item| read(item, MAX_NAME)));
    let id = object.need("id").and_then(|field| field.text(MAX_NAME)).unwrap_or_default();
    let card_type = object.need("card_type").and_then(|field| field.word(CARD_TYPES));
    let picture = object.get("pictures_path").or_else(|| object.get("picures_path"));
    Card {
        id,
        pictures_path: picture.and_then(|field| field.text(MAX_TEXT)).unwrap_or_default(),
        card_type: card_type.unwrap_or_default(),
        name: text("name", MAX_NAME),
        name_en: text("name_en", MAX_NAME),
        furigana: text("furigana", MAX_NAME),
        class: text("class", MAX_NAME),
        effects: text("effects", MAX_TEXT),
        effects_en: text("effects_en", MAX_TEXT),
        flavor_text: text("flavor_text", MAX_TEXT),
        flavor_text_en: text("flavor_text_en", MAX_TEXT),
        rising_from: text("rising_from", MAX_NAME),
        element: object.get("element").and_then(|field| field.word(ELEMENTS)),
        pack_info: text("pack_info", MAX_NAME),
        energy_color: text("energy_color", MAX_NAME),
        tags: labels("tags").unwrap_or_default(),
        skills: labels("skills").unwrap_or_default().into_iter().map(respelt).collect(),
        energy: number("energy", MAX_ENERGY),
        power: number("power", MAX_POWER),
        required_energy: number("required_energy", MAX_ENERGY),
        rarity: number("rarity", u32::MAX),
        abilities: object.get("abilities").map(|field| abilities(&field, card_type)).unwrap_or_default(),
    }
}
