//! Reads which cards an ability means: filters and conditions.

use super::{
    reader::{Field, Words, spell},
    words::{CARD_TYPES, ELEMENTS, SIDES, ZONES},
};
use crate::games::duel::cards::{
    ability::{Bounds, Condition, Filter, MAX_CONDITION_COUNT, MAX_ENERGY, MAX_POWER, Side, Zone},
    names::MAX_NAME,
};

/// The keys that look at a card's face.
const FACE_KEYS: [&str; 7] = ["type", "element", "tag", "class", "power", "energy", "other"];
const BOUND_KEYS: [&str; 2] = ["at_least", "at_most"];

pub const ANY_SIDE: &[Side] = &[Side::Any, Side::Own, Side::Opponent];
pub const OWN_SIDE: &[Side] = &[Side::Own];

/// The `side` of an object. The first of `allowed` is the default.
pub fn side(object: &Field, allowed: &[Side]) -> Side {
    one_of(object.get("side"), SIDES, allowed)
}

fn one_of<T: Copy + PartialEq>(field: Option<Field>, words: Words<T>, allowed: &[T]) -> T {
    let given = field.and_then(|field| match field.word(words)? {
        given if allowed.contains(&given) => Some(given),
        _ => {
            let allowed: Vec<&str> = allowed.iter().map(|meaning| spell(words, meaning)).collect();
            field.wrong(format!("cannot be {} here; use {}", field.node, allowed.join(" or ")))
        }
    });
    given.unwrap_or(allowed[0])
}

/// The first of `sides` and of `zones` is the default. The caller reads `other_keys`.
pub fn filter(object: &Field, sides: &[Side], zones: &[Zone], other_keys: &[&str]) -> Option<Filter> {
    let keys = [&["side", "zone"], &FACE_KEYS[..], other_keys].concat();
    object.object(&keys, r#"{"side": "own", "type": "fighter"}"#)?;
    Some(Filter {
        side: side(object, sides),
        zone: one_of(object.get("zone"), ZONES, zones),
        card_type: object.get("type").and_then(|field| field.word(CARD_TYPES)),
        element: object.get("element").and_then(|field| field.word(ELEMENTS)),
        tag: object.get("tag").and_then(|field| field.text(MAX_NAME)),
        class: object.get("class").and_then(|field| field.text(MAX_NAME)),
        power: object.get("power").and_then(|field| range(&field, MAX_POWER)).unwrap_or_default(),
        energy: object.get("energy").and_then(|field| range(&field, MAX_ENERGY)).unwrap_or_default(),
        other: object.get("other").and_then(|field| field.flag()).unwrap_or(false),
    })
}

pub fn condition(object: &Field) -> Option<Condition> {
    let zones: Vec<Zone> = ZONES.iter().map(|&(_, zone)| zone).collect();
    let filter = filter(object, &[Side::Own, Side::Opponent, Side::Any], &zones, &BOUND_KEYS)?;
    if matches!(filter.zone, Zone::Hand | Zone::Deck | Zone::X) {
        for field in FACE_KEYS.iter().filter_map(|key| object.get(key)) {
            field.refuse("would reveal hidden cards: in the zones hand, deck and x, a condition can only count");
        }
    }
    let count = Some(bounds(object, MAX_CONDITION_COUNT)).filter(|&count| count != Bounds::default());
    Some(Condition { filter, count: count.unwrap_or(Bounds { at_least: Some(1), at_most: None }) })
}

/// Bounds, or a bare number for exactly that.
fn range(field: &Field, most: u32) -> Option<Bounds> {
    if field.node.fields().is_none() {
        let exactly = Some(field.number(0..=most)?);
        return Some(Bounds { at_least: exactly, at_most: exactly });
    }
    field.object(&BOUND_KEYS, "")?;
    Some(bounds(field, most))
}

fn bounds(object: &Field, most: u32) -> Bounds {
    let [at_least, at_most] = BOUND_KEYS.map(|key| object.get(key).and_then(|field| field.number(0..=most)));
    object.refuse_unless(at_least.zip(at_most).is_none_or(|(least, most)| least <= most), "has at_least above at_most");
    Bounds { at_least, at_most }
}
