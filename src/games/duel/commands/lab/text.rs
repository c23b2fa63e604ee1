//! How the lab's reports write cards and figures.

use serde_json::{Value, json};

use crate::{
    games::duel::{cards::Card, lab::Change},
    terminal::words::Both,
};

/// In the user's language, or else whatever it has.
pub fn name(card: &Card) -> &str {
    Some(Both { en: &card.name_en, ja: &card.name }.pick()).filter(|name| !name.is_empty()).unwrap_or(&card.id)
}

pub fn card_json(card: &Card) -> Value {
    json!({ "id": card.id, "name": card.name, "name_en": card.name_en })
}

/// The keys of two objects together.
pub fn joined(mut object: Value, more: impl serde::Serialize) -> Value {
    if let (Some(keys), Value::Object(more)) = (object.as_object_mut(), json!(more)) {
        keys.extend(more);
    }
    object
}

/// A change of share, in percentage points.
pub fn points(change: f64) -> String {
    // Adding 0 turns the -0 that rounding leaves into 0.
    format!("{:+5.1}", (1000.0 * change).round() / 10.0 + 0.0)
}

pub fn interval(change: Change) -> String {
    format!("{} to {}", points(change.low), points(change.high).trim_start())
}

pub fn header<const N: usize>(titles: [&str; N]) -> Vec<String> {
    titles.map(str::to_owned).into()
}
