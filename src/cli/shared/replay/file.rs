//! The replay file: a whole `GetReplayResponse` in protobuf's JSON form, with a format name and a version.

use anyhow::{Context, bail, ensure};
use prost::Name;
use prost_reflect::DynamicMessage;
use serde_json::Value;

use super::raw::Raw;
use crate::{
    engine::{MAX_SEATS, Seat, Viewer},
    hall::{GameId, Replay},
    text::quoted,
    wire::{Registry, descriptor, pb, to_json},
};

pub const LARGEST_BYTES: u64 = 256 << 20;
/// Of the record's set-up, and of each of its steps.
const LARGEST_PART_BYTES: usize = 1 << 20;
const LARGEST_DECK_BYTES: usize = 16 << 20;
const FORMAT: &str = "cardhall-replay";
const VERSION: u64 = 1;

fn from_json<M: Name + Default>(json: Raw<'_>, largest: usize) -> anyhow::Result<M> {
    ensure!(json.text().len() <= largest, "a {} in its record may have {largest} bytes at most", M::NAME);
    let mut json = serde_json::Deserializer::from_str(json.text());
    let message = DynamicMessage::deserialize(descriptor::<M>(), &mut json);
    Ok(message.with_context(|| format!("a {} in its record cannot be read", M::NAME))?.transcode_to()?)
}

pub fn write(replay: &pb::GetReplayResponse) -> anyhow::Result<String> {
    let mut text = format!("{{\"format\": \"{FORMAT}\", \"version\": {VERSION}");
    if let Some(record) = &replay.record {
        text += &format!(",\n\"record\": {}", to_json(record)?);
    }
    text += ",\n\"steps\": [";
    // One step a line, which suits both a pager and `diff`.
    for (at, step) in replay.steps.iter().enumerate() {
        text += &format!("{}\n{}", if at == 0 { "" } else { "," }, to_json(step)?);
    }
    Ok(text + "\n]}\n")
}

/// The members with these names, except those that are null. Any other name is refused.
fn fields<'a, const N: usize>(object: Raw<'a>, names: [&str; N]) -> anyhow::Result<[Option<Raw<'a>>; N]> {
    let mut found = [None; N];
    for (name, value) in object.members().context("it is not a JSON object")? {
        let place = names.iter().position(|known| *known == name);
        found[place.with_context(|| format!("it has an unknown field {}", quoted(&name)))?] =
            Some(value).filter(|value| !value.is_null());
    }
    Ok(found)
}

fn list<'a>(field: Option<Raw<'a>>, name: &str) -> anyhow::Result<impl Iterator<Item = Raw<'a>> + use<'a>> {
    let items = field.map(|field| field.items().with_context(|| format!("its {name} are not a list")));
    Ok(items.transpose()?.into_iter().flatten())
}

fn check_format(file: Raw<'_>) -> anyhow::Result<()> {
    ensure!(file.members().is_some(), "it is not a JSON object");
    let format: Option<String> = file.get("format").and_then(Raw::read);
    ensure!(format.is_some_and(|format| format == FORMAT), "it is not a cardhall replay");
    match file.get("version").and_then(Raw::read) {
        Some(VERSION) => Ok(()),
        Some(version) if version > VERSION => bail!("a newer release wrote it (format {version}); upgrade to read it"),
        _ => bail!("it has no valid format version"),
    }
}

/// Plays the file's record through the rules, checks all that it shows against them, and gives the last view. Besides
/// the file's text, it holds one step at a time.
pub fn verify(bytes: &[u8], registry: &'static Registry) -> anyhow::Result<pb::View> {
    // A shell on Windows saves redirected output as UTF-16.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let file = Raw::new(&text).context("it is not a JSON object")?;
    check_format(file)?;
    let [record, claims, ..] = fields(file, ["record", "steps", "format", "version", "next_page_token"])?;
    let record = record.context(
        "it hides cards: only a game created with `open_replay` (`play --open-replay`) can be refereed again",
    )?;
    let [setup, steps, decks] = fields(record, ["setup", "steps", "decks"]).context("its record cannot be read")?;
    let first = list(claims, "steps")?.next().and_then(|step| step.get("view")).context("it has no steps")?;
    ensure!(
        list(steps, "record's steps")?.count() + 1 == list(claims, "steps")?.count(),
        "its record and its steps differ in length"
    );
    ensure!(list(decks, "decks")?.count() <= MAX_SEATS, "its record has more decks than a game has seats");

    let id: String = first.get("game_id").and_then(Raw::read).unwrap_or_default();
    let side = first.get("seat").and_then(Raw::read::<Seat>).map_or(Viewer::Spectator, Viewer::Seat);
    let mut replay = Replay::of_record(
        registry,
        GameId::parse(&id).context("its game id is not one")?,
        from_json(setup.context("the record has no set-up")?, LARGEST_PART_BYTES)?,
        list(decks, "decks")?.map(|deck| from_json(deck, LARGEST_DECK_BYTES)).collect::<Result<_, _>>()?,
        side,
    )?;
    let mut steps = list(steps, "record's steps")?;
    let mut end = pb::View::default();
    for (at, claimed) in list(claims, "steps")?.enumerate() {
        let found = replay.seen()?;
        if let Some(path) = difference(claimed, &to_json(&found)?) {
            bail!("steps[{at}]{path} is not what the rules give");
        }
        end = found.view.unwrap_or_default();
        if let Some(step) = steps.next() {
            replay.apply(from_json(step, LARGEST_PART_BYTES)?)?;
        }
    }
    ensure!(end.result.is_some(), "its steps stop before the game's end");
    Ok(end)
}

/// Where `claimed` says something other than `found`. It may say less, since later releases add fields.
fn difference(claimed: Raw<'_>, found: &Value) -> Option<String> {
    let (whole, in_field) = (Some(String::new()), |name: String, path| format!(".{name:.64}{path}"));
    let is_same = match found {
        Value::Object(_) => {
            let Some(mut members) = claimed.members() else { return whole };
            return members.find_map(|(name, value)| difference(value, &found[&name]).map(|path| in_field(name, path)));
        }
        Value::Array(others) => {
            let Some(mut items) = claimed.items() else { return whole };
            for (at, other) in others.iter().enumerate() {
                let Some(item) = items.next() else { return whole };
                if let Some(path) = difference(item, other) {
                    return Some(format!("[{at}]{path}"));
                }
            }
            items.next().is_none()
        }
        _ => !claimed.text().starts_with(['[', '{']) && claimed.read::<Value>().as_ref() == Some(found),
    };
    if is_same { None } else { whole }
}
