//! Reads which cards an ability means: filters and conditions.

use super::{
    reader::{Field, Words, spell},
    words::{CARD_TYPES, ELEMENTS, SIDES, ZONES},
};
use crate::games::duel::cards::{
    ability::{Bounds, Condition, Filter, MAX_CONDITION_COUNT, MAX_ENERGY, MAX_PARTS, MAX_POWER, Side, Tally, Zone},
    names::MAX_NAME,
};

/// The keys that look at a card's face.
const FACE_KEYS: [&str; 10] = ["type", "element", "tag", "class", "name", "skill", "spun", "power", "energy", "other"];
const JOIN_KEYS: [&str; 2] = ["and", "or"];
const BOUND_KEYS: [&str; 2] = ["at_least", "at_most"];

pub const ANY_SIDE: &[Side] = &[Side::Any, Side::Own, Side::Opponent];
pub const OWN_SIDE: &[Side] = &[Side::Own];
pub const OWN_SIDE_FIRST: &[Side] = &[Side::Own, Side::Opponent, Side::Any];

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
    let keys = [&["side", "zone"], &FACE_KEYS[..], &JOIN_KEYS, other_keys].concat();
    object.object(&keys, r#"{"side": "own", "type": "fighter"}"#)?;
    let (side, zone) = (side(object, sides), one_of(object.get("zone"), ZONES, zones));
    let part = |part: &Field| part.object(&FACE_KEYS, r#"{"element": "FIRE"}"#).map(|()| face(part, zone));
    let [all_of, any_of] = JOIN_KEYS.map(|key| object.get(key).map(|list| parts(&list, part)).unwrap_or_default());
    Some(Filter { side, zone, all_of, any_of, ..face(object, zone) })
}

fn parts<T>(list: &Field, read: impl Fn(&Field) -> Option<T>) -> Vec<T> {
    let given = list.node.items().iter().filter(|item| !item.is_none()).count();
    list.refuse_unless(given >= 2, "needs a list of two parts at least");
    list.list(MAX_PARTS, read)
}

fn face(object: &Field, zone: Zone) -> Filter {
    let label = |key| object.get(key).and_then(|field| field.text(MAX_NAME));
    let spun = |field: Field| match zone {
        Zone::Graveyard | Zone::Deck => field.wrong("goes only with the zones f and s"),
        _ => field.flag(),
    };
    Filter {
        card_type: object.get("type").and_then(|field| field.word(CARD_TYPES)),
        element: object.get("element").and_then(|field| field.word(ELEMENTS)),
        tag: label("tag"),
        class: label("class"),
        name: label("name"),
        skill: label("skill"),
        spun: object.get("spun").and_then(spun),
        power: object.get("power").and_then(|field| range(&field, MAX_POWER)).unwrap_or_default(),
        energy: object.get("energy").and_then(|field| range(&field, MAX_ENERGY)).unwrap_or_default(),
        other: object.get("other").and_then(|field| field.flag()).unwrap_or(false),
        ..Filter::default()
    }
}

/// The filter of cards that are counted, in any zone.
pub fn counted(object: &Field, other_keys: &[&str]) -> Option<Filter> {
    let zones: Vec<Zone> = ZONES.iter().map(|&(_, zone)| zone).collect();
    let filter = filter(object, OWN_SIDE_FIRST, &zones, other_keys)?;
    if filter.zone.hides_cards() {
        for field in FACE_KEYS.iter().chain(&JOIN_KEYS).filter_map(|key| object.get(key)) {
            field.refuse("would reveal hidden cards: in the zones hand, deck and x, an ability can only count");
        }
    }
    Some(filter)
}

pub fn condition(object: &Field) -> Option<Condition> {
    let Some(join) = lone_join(object) else { return tally(object).map(Condition::from) };
    let part = |part: &Field| match lone_join(part) {
        Some(_) => part.wrong(r#"cannot join conditions again; to ask it of one card, add "at_least": 1"#),
        None => tally(part),
    };
    Some(Condition { tallies: parts(&object.need(join)?, part), one_is_enough: join == "or" })
}

fn lone_join(object: &Field) -> Option<&'static str> {
    JOIN_KEYS.into_iter().find(|&join| object.keys().eq([join]))
}

fn tally(object: &Field) -> Option<Tally> {
    let filter = counted(object, &BOUND_KEYS)?;
    let count = Some(bounds(object, MAX_CONDITION_COUNT)).filter(|&count| count != Bounds::default());
    Some(Tally { filter, count: count.unwrap_or(Bounds { at_least: Some(1), at_most: None }) })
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
