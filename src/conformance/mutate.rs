//! Seeded damage to a message, which leaves it readable as protobuf so that it reaches the game's own checks.

use prost::Message;
use prost_reflect::{DynamicMessage, FieldDescriptor, Kind, ReflectMessage, Value};
use rand::{
    RngExt,
    seq::{IndexedMutRandom, IndexedRandom, IteratorRandom},
};
use serde_json::Value as Json;

use super::form::reflect;
use crate::engine::Rng;

/// `message`, whose type is called `name` in `proto/`, with one to three changes.
pub fn mutated<M: Message + Default>(name: &str, message: &M, rng: &mut Rng) -> M {
    let mut message = reflect(name, message);
    for _ in 0..*[1, 1, 2, 3].choose(rng).unwrap() {
        change_message(&mut message, true, rng);
    }
    message.transcode_to().unwrap()
}

fn change_message(message: &mut DynamicMessage, is_outermost: bool, rng: &mut Rng) {
    // Most of an outermost message's absent fields belong to other games.
    let present = message.fields().map(|(field, _)| field).choose(rng);
    let present = present.filter(|_| !rng.random_ratio(1, if is_outermost { 30 } else { 3 }));
    let Some(field) = present.or_else(|| message.descriptor().fields().choose(rng)) else { return };
    if rng.random_ratio(1, 15) {
        message.clear_field(&field);
    } else if let Some(mut json) = json_in(message, &field) {
        change_json(&mut json, rng);
        message.set_field(&field, Value::String(json.to_string()));
    } else {
        change_value(message.get_field_mut(&field), &field.kind(), rng);
    }
}

fn change_value(value: &mut Value, kind: &Kind, rng: &mut Rng) {
    match value {
        Value::Message(message) => change_message(message, false, rng),
        Value::List(items) => {
            change_list(items, Value::default_value(kind), rng, |item, rng| change_value(item, kind, rng));
        }
        Value::Map(entries) => entries.clear(),
        Value::Bool(flag) => *flag = !*flag,
        Value::U32(number) => *number = other_number((*number).into(), rng) as u32,
        Value::U64(number) => *number = other_number(*number as i64, rng) as u64,
        Value::I32(number) | Value::EnumNumber(number) => *number = other_number((*number).into(), rng) as i32,
        Value::I64(number) => *number = other_number(*number, rng),
        Value::F32(number) => *number = f32::NAN,
        Value::F64(number) => *number = f64::NAN,
        Value::String(text) => *text = other_text(text, rng),
        Value::Bytes(bytes) => *bytes = (0..rng.random_range(0..40)).map(|_| rng.random::<u8>()).collect(),
    }
}

fn json_in(message: &DynamicMessage, field: &FieldDescriptor) -> Option<Json> {
    serde_json::from_str(message.get_field(field).as_str().filter(|_| field.name() == "json")?).ok()
}

fn change_json(json: &mut Json, rng: &mut Rng) {
    match json {
        _ if rng.random_ratio(1, 20) => *json = Json::Null,
        Json::Object(fields) => fields.values_mut().choose(rng).into_iter().for_each(|field| change_json(field, rng)),
        Json::Array(items) => change_list(items, 0.into(), rng, change_json),
        Json::Bool(flag) => *flag = !*flag,
        Json::String(text) => *text = other_text(text, rng),
        Json::Number(_) | Json::Null => *json = other_number(json.as_i64().unwrap_or(0), rng).into(),
    }
}

/// An empty list gets `filler` first.
fn change_list<T: Clone>(items: &mut Vec<T>, filler: T, rng: &mut Rng, change_item: impl Fn(&mut T, &mut Rng)) {
    if items.is_empty() {
        items.push(filler);
    }
    let [one, other] = [(); 2].map(|()| rng.random_range(0..items.len()));
    match rng.random_range(0..16) {
        0 | 1 => drop(items.remove(one)),
        2 | 3 => items.insert(other, items[one].clone()),
        4 => items.swap(one, other),
        5 => items.truncate(one),
        6 => items.extend(vec![items[one].clone(); *[3, 10, 70, 300].choose(rng).unwrap()]),
        _ => change_item(items.choose_mut(rng).unwrap(), rng),
    }
}

fn other_text(old: &str, rng: &mut Rng) -> String {
    ["", "?", "森", &old.repeat(2)].choose(rng).unwrap().to_string()
}

/// Near the old number, small, or at the edge of some type.
fn other_number(old: i64, rng: &mut Rng) -> i64 {
    const EDGES: [i64; 12] = [-1, 16, 32, 64, 127, 128, 200, 255, 256, 65_535, 65_536, i32::MAX as i64];
    match rng.random_range(0..4) {
        0 => old.wrapping_add(*[-1, 1, 256].choose(rng).unwrap()),
        1 => *EDGES.choose(rng).unwrap(),
        _ => rng.random_range(0..14),
    }
}
