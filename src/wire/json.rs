//! The form on the wire of a game that has no protobuf messages: JSON, from its serde types.

use std::any::Any;

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use super::{AnyBot, Wire, pb, position::BotOf};
use crate::{
    engine::{Game, Illegal, Rng, Seat, Viewer},
    text::clean,
};

/// The numbers below this are for `GameKind` itself.
const FIRST_KIND: u32 = 1000;
const LONGEST_ACTION: usize = 16 << 10;
const LONGEST_VIEW: usize = 256 << 10;

/// A type that derives `serde::Serialize`, `serde::Deserialize` and `schemars::JsonSchema`.
pub trait Json: Serialize + DeserializeOwned + JsonSchema {}

impl<T: Serialize + DeserializeOwned + JsonSchema> Json for T {}

pub struct Schemas {
    pub view: String,
    pub action: String,
    pub event: String,
}

/// Stored games hold this number, so it can never change.
fn kind_of_name(name: &str) -> i32 {
    let [a, b, c, d, ..] = <[u8; 32]>::from(Sha256::digest(name));
    (FIRST_KIND + u32::from_be_bytes([a, b, c, d]) % 1_000_000_000) as i32
}

fn write(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a game's views, actions and events can be written as JSON")
}

fn read<T: DeserializeOwned>(what: &str, json: &str, longest: usize) -> Result<T, Illegal> {
    if json.len() > longest {
        return Err(Illegal(format!("{what} may have {longest} bytes of JSON at most")));
    }
    serde_json::from_str(json).map_err(|error| Illegal(clean(&format!("that is not {what} of this game: {error}"))))
}

impl<G: Game<View: Json, Action: Json, Event: Json>> Wire for G {
    type Known = ();

    fn kind() -> i32 {
        kind_of_name(G::NAME)
    }

    fn schemas() -> Option<Schemas> {
        Some(Schemas {
            view: write(&schemars::schema_for!(G::View)),
            action: write(&schemars::schema_for!(G::Action)),
            event: write(&schemars::schema_for!(G::Event)),
        })
    }

    fn view_to_wire(view: &G::View) -> pb::view::Table {
        pb::view::Table::Json(write(view))
    }

    fn view_from_wire(view: &pb::View, _: Viewer, (): &()) -> Result<G::View, Illegal> {
        match &view.table {
            Some(pb::view::Table::Json(json)) => read("a view", json, LONGEST_VIEW),
            _ => Err(Illegal(format!("a view of {} is JSON, in the field `json`", G::NAME))),
        }
    }

    fn event_to_wire(event: &G::Event) -> pb::event::Detail {
        pb::event::Detail::Json(write(event))
    }

    fn action_to_wire(&self, _: Seat, action: G::Action) -> pb::Action {
        pb::Action { action: Some(pb::action::Action::Json(write(&action))) }
    }

    fn action_from_wire(&self, _: Seat, action: &pb::Action) -> Result<G::Action, Illegal> {
        read_action::<G>(action)
    }
}

fn read_action<G: Game<Action: Json>>(action: &pb::Action) -> Result<G::Action, Illegal> {
    match &action.action {
        Some(pb::action::Action::Json(json)) => read("an action", json, LONGEST_ACTION),
        _ => Err(Illegal(format!("an action of {} is JSON, in the field `json`", G::NAME))),
    }
}

pub(super) type ChooseFromJson = fn(&dyn AnyBot, &pb::View, &[pb::Action], &mut Rng) -> Option<Result<usize, Illegal>>;

/// A bot's choice among `legal`. JSON can be read without a position, so the game needs no `sample`. `None` for a model,
/// which does need a position.
pub(super) fn choose<G: Game<View: Json, Action: Json, Event: Json>>(
    bot: &dyn AnyBot,
    view: &pb::View,
    legal: &[pb::Action],
    rng: &mut Rng,
) -> Option<Result<usize, Illegal>> {
    (bot as &dyn Any).downcast_ref().map(|BotOf::<G>(bot)| {
        let legal: Vec<_> = legal.iter().map(read_action::<G>).collect::<Result<_, _>>()?;
        Ok(bot.choose(&G::view_from_wire(view, Viewer::Seat(view.seat() as Seat), &())?, &legal, rng))
    })
}

#[test]
fn the_kind_of_a_name_never_changes() {
    assert_eq!(kind_of_name("kuhn"), 719_756_205);
}
