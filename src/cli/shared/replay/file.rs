//! The two files that hold a game, each in protobuf's JSON form, with a format name and a version. A replay is a whole
//! `GetReplayResponse`. A record is a `GameRecord` alone, from which the rules give the rest.

use std::{borrow::Cow, path::Path};

use anyhow::{Context, bail, ensure};
use prost::Name;
use prost_reflect::DynamicMessage;
use serde_json::Value;

use super::raw::Raw;
use crate::{
    engine::{MAX_SEATS, Seat, Viewer},
    hall::{GameId, Replay},
    text::quoted,
    wire::{Registry, descriptor, pb, to_json, to_short_json},
};

const LARGEST_BYTES: u64 = 256 << 20;
/// Of the record's set-up, and of each of its steps.
const LARGEST_PART_BYTES: usize = 1 << 20;
const LARGEST_DECK_BYTES: usize = 16 << 20;
/// Of what a side saw at one version.
const LARGEST_SEEN_BYTES: usize = 16 << 20;
const FORMAT: &str = "cardhall-replay";
const RECORD_FORMAT: &str = "cardhall-record";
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

/// `seat` is the side that is shown unless another is asked for.
pub fn write_record(id: GameId, seat: Seat, record: &pb::GameRecord) -> anyhow::Result<String> {
    let head =
        format!("\"format\": \"{RECORD_FORMAT}\", \"version\": {VERSION}, \"game_id\": \"{id}\", \"seat\": {seat}");
    Ok(format!("{{{head},\n\"record\": {}}}\n", to_short_json(record)?))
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

pub fn read_text(path: &Path) -> anyhow::Result<String> {
    let unreadable = || format!("cannot read {}", path.display());
    let size = std::fs::metadata(path).with_context(unreadable)?.len();
    ensure!(size <= LARGEST_BYTES, "{} has {size} bytes; a replay has {LARGEST_BYTES} at most", path.display());
    let bytes = std::fs::read(path).with_context(unreadable)?;
    // A shell on Windows saves redirected output as UTF-16.
    Ok(match encoding_rs::UTF_8.decode(&bytes).0 {
        Cow::Borrowed(whole) if whole.len() == bytes.len() => String::from_utf8(bytes)?,
        text => text.into_owned(),
    })
}

/// A file of either format. Besides its text, it holds one step at a time.
pub struct ReplayFile<'a> {
    record: Option<Raw<'a>>,
    /// What its own side saw. A record has none.
    seen: Option<Raw<'a>>,
    game_id: String,
    own_side: Viewer,
}

impl<'a> ReplayFile<'a> {
    pub fn open(text: &'a str) -> anyhow::Result<Self> {
        let file = Raw::new(text).ok().filter(|file| file.members().is_some()).context("it is not a JSON object")?;
        let format: String = file.get("format").and_then(Raw::read).unwrap_or_default();
        ensure!([FORMAT, RECORD_FORMAT].contains(&&*format), "it is not a cardhall replay");
        match file.get("version").and_then(Raw::read) {
            Some(VERSION) => {}
            Some(version) if version > VERSION => {
                bail!("a newer release wrote it (format {version}); upgrade to read it")
            }
            _ => bail!("it has no valid format version"),
        }
        let (record, seen, head) = if format == FORMAT {
            let [record, seen, ..] = fields(file, ["record", "steps", "format", "version", "next_page_token"])?;
            (record, seen, list(seen, "steps")?.next().and_then(|step| step.get("view")).context("it has no steps")?)
        } else {
            let [record, ..] = fields(file, ["record", "game_id", "seat", "format", "version"])?;
            (Some(record.context("it has no record")?), None, file)
        };
        let own_side = head.get("seat").and_then(Raw::read::<Seat>).map_or(Viewer::Spectator, Viewer::Seat);
        Ok(Self { record, seen, game_id: head.get("game_id").and_then(Raw::read).unwrap_or_default(), own_side })
    }

    /// Plays the record through the rules, checks all that the file shows against them, and gives the last view.
    pub fn verify(&self, registry: &'static Registry) -> anyhow::Result<pb::View> {
        let record = self.record.context(
            "it hides cards: only a game created with `open_replay` (`play --open-replay`) can be refereed again",
        )?;
        let (mut claims, mut end) = (list(self.seen, "steps")?, pb::View::default());
        ensure!(
            self.seen.is_none()
                || list(record.get("steps"), "record's steps")?.count() + 1 == list(self.seen, "steps")?.count(),
            "its record and its steps differ in length"
        );
        self.referee(record, registry, self.own_side, |found| {
            if let Some(claimed) = claims.next()
                && let Some(path) = difference(claimed, &to_json(&found)?)
            {
                bail!("steps[{}]{path} is not what the rules give", found.view.unwrap_or_default().version);
            }
            end = found.view.unwrap_or_default();
            Ok(())
        })?;
        ensure!(end.result.is_some(), "its steps stop before the game's end");
        Ok(end)
    }

    /// Gives `visit` what one side saw at each version: the file's own side, unless another is asked for.
    pub fn walk(
        &self,
        registry: &'static Registry,
        side: Option<Viewer>,
        mut visit: impl FnMut(pb::ReplayStep) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let side = side.unwrap_or(self.own_side);
        if let Some(record) = self.record {
            return self.referee(record, registry, side, visit);
        }
        let own = self.own_side.seat().map_or("a spectator".to_owned(), |seat| format!("seat {seat}"));
        ensure!(side == self.own_side, "it has only the side of {own}, since its game had no open replay");
        list(self.seen, "steps")?.try_for_each(|step| visit(from_json(step, LARGEST_SEEN_BYTES)?))
    }

    fn referee(
        &self,
        record: Raw<'_>,
        registry: &'static Registry,
        side: Viewer,
        mut visit: impl FnMut(pb::ReplayStep) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let [setup, steps, decks] = fields(record, ["setup", "steps", "decks"]).context("its record cannot be read")?;
        ensure!(list(decks, "decks")?.count() <= MAX_SEATS, "its record has more decks than a game has seats");
        let mut replay = Replay::of_record(
            registry,
            GameId::parse(&self.game_id).context("its game id is not one")?,
            from_json(setup.context("the record has no set-up")?, LARGEST_PART_BYTES)?,
            list(decks, "decks")?.map(|deck| from_json(deck, LARGEST_DECK_BYTES)).collect::<Result<_, _>>()?,
            side,
        )?;
        for step in list(steps, "record's steps")? {
            visit(replay.seen()?)?;
            replay.apply(from_json(step, LARGEST_PART_BYTES)?)?;
        }
        visit(replay.seen()?)
    }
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
