//! Seeded damage to a message, which leaves it readable as protobuf so that it reaches the game's own checks.

use prost::Message;
use prost_reflect::{DynamicMessage, Kind, ReflectMessage, Value};
use rand::{
    RngExt,
    seq::{IndexedMutRandom, IndexedRandom, IteratorRandom},
};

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
    } else {
        change_value(message.get_field_mut(&field), &field.kind(), rng);
    }
}

fn change_value(value: &mut Value, kind: &Kind, rng: &mut Rng) {
    match value {
        Value::Message(message) => change_message(message, false, rng),
        Value::List(items) => change_list(items, kind, rng),
        Value::Map(entries) => entries.clear(),
        Value::Bool(flag) => *flag = !*flag,
        Value::U32(number) => *number = other_number((*number).into(), rng) as u32,
        Value::U64(number) => *number = other_number(*number as i64, rng) as u64,
        Value::I32(number) | Value::EnumNumber(number) => *number = other_number((*number).into(), rng) as i32,
        Value::I64(number) => *number = other_number(*number, rng),
        Value::F32(number) => *number = f32::NAN,
        Value::F64(number) => *number = f64::NAN,
        Value::String(text) => *text = ["", "?", "森", &text.repeat(2)].choose(rng).unwrap().to_string(),
        Value::Bytes(bytes) => *bytes = (0..rng.random_range(0..40)).map(|_| rng.random::<u8>()).collect(),
    }
}

fn change_list(items: &mut Vec<Value>, kind: &Kind, rng: &mut Rng) {
    if items.is_empty() {
        items.push(Value::default_value(kind));
    }
    let [one, other] = [(); 2].map(|()| rng.random_range(0..items.len()));
    match rng.random_range(0..16) {
        0 | 1 => drop(items.remove(one)),
        2 | 3 => items.insert(other, items[one].clone()),
        4 => items.swap(one, other),
        5 => items.truncate(one),
        6 => items.extend(vec![items[one].clone(); *[3, 10, 70, 300].choose(rng).unwrap()]),
        _ => change_value(items.choose_mut(rng).unwrap(), kind, rng),
    }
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
