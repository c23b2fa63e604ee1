//! The replay file: a whole `GetReplayResponse` in protobuf's JSON form, with a format name and a version.

use std::sync::LazyLock;

use anyhow::{Context, bail, ensure};
use prost_reflect::{DescriptorPool, DynamicMessage, MessageDescriptor, SerializeOptions};
use serde_json::{Map, Value};

use crate::{
    engine::{Seat, Viewer},
    hall::{GameId, referee_again},
    wire::{DESCRIPTORS, pb},
};

pub const LARGEST_BYTES: u64 = 256 << 20;
const FORMAT: &str = "cardhall-replay";
const VERSION: u64 = 1;

static REPLAY: LazyLock<MessageDescriptor> = LazyLock::new(|| {
    let pool = DescriptorPool::decode(DESCRIPTORS).expect("the build wrote the descriptors");
    pool.get_message_by_name("cardhall.v1.GetReplayResponse").expect("the API has this message")
});

/// Fields that are 0 or false are written too, so that every claim of the file is there to be checked.
fn to_json(replay: &pb::GetReplayResponse) -> anyhow::Result<Map<String, Value>> {
    let mut message = DynamicMessage::new(REPLAY.clone());
    message.transcode_from(replay)?;
    let options = SerializeOptions::new().use_proto_field_name(true).skip_default_fields(false);
    let mut fields: Map<_, _> =
        serde_json::from_value(message.serialize_with_options(serde_json::value::Serializer, &options)?)?;
    fields.remove("next_page_token");
    Ok(fields)
}

pub fn write(replay: &pb::GetReplayResponse) -> anyhow::Result<String> {
    let mut text = format!("{{\"format\": \"{FORMAT}\", \"version\": {VERSION}");
    for (name, value) in to_json(replay)? {
        // One step a line, which suits both a pager and `diff`.
        let value = match value {
            Value::Array(steps) => {
                format!("[\n{}\n]", steps.iter().map(Value::to_string).collect::<Vec<_>>().join(",\n"))
            }
            other => other.to_string(),
        };
        text += &format!(",\n\"{name}\": {value}");
    }
    Ok(text + "}\n")
}

/// Plays the file's record through the rules, checks all that it shows against them, and gives the last view.
pub fn verify(bytes: &[u8]) -> anyhow::Result<pb::View> {
    // A shell on Windows saves redirected output as UTF-16.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut claimed: Map<String, Value> = serde_json::from_str(&text).context("it is not a JSON object")?;
    ensure!(claimed.remove("format").is_some_and(|format| format == FORMAT), "it is not a cardhall replay");
    match claimed.remove("version").and_then(|version| version.as_u64()) {
        Some(VERSION) => {}
        Some(version) if version > VERSION => bail!("a newer release wrote it (format {version}); upgrade to read it"),
        _ => bail!("it has no valid format version"),
    }
    let claimed = Value::Object(claimed);
    let replay: pb::GetReplayResponse = DynamicMessage::deserialize(REPLAY.clone(), &claimed)?.transcode_to()?;
    let record = replay.record.context(
        "it hides cards: only a game created with `open_replay` (`play --open-replay`) can be refereed again",
    )?;
    let first = replay.steps.first().and_then(|step| step.view.as_ref()).context("it has no steps")?;
    let side = first.seat.map_or(Viewer::Spectator, |seat| Viewer::Seat(seat as Seat));
    ensure!(record.steps.len() + 1 == replay.steps.len(), "its record and its steps differ in length");

    let steps = referee_again(GameId::parse(&first.game_id).context("its game id is not one")?, record, side)?;
    let end = steps.last().and_then(|step| step.view.clone()).unwrap_or_default();
    let found = to_json(&pb::GetReplayResponse { steps, ..Default::default() })?;
    match difference(&claimed["steps"], &found["steps"]) {
        Some(path) => bail!("steps{path} is not what the rules give"),
        None => Ok(end),
    }
}

/// Where `claimed` says something other than `found`. It may say less, since later releases add fields.
fn difference(claimed: &Value, found: &Value) -> Option<String> {
    match (claimed, found) {
        (Value::Object(fields), Value::Object(_)) => {
            fields.iter().find_map(|(name, value)| Some(format!(".{name}{}", difference(value, &found[name])?)))
        }
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() => (items.iter().zip(others))
            .enumerate()
            .find_map(|(at, (item, other))| Some(format!("[{at}]{}", difference(item, other)?))),
        _ => (claimed != found).then(String::new),
    }
}
