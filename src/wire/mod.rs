//! The protobuf types, any game behind one type, and the registry of games.

mod cause;
#[cfg(feature = "server")]
mod codec;
mod decks;
mod definition;
mod error;
mod json;
mod kind;
mod learning;
#[cfg(feature = "server")]
mod lists;
#[cfg(feature = "server")]
mod model;
mod position;
mod registry;
pub mod words;

use std::sync::LazyLock;

pub use cause::Cause;
pub use decks::{AnyDeck, Deck, DeckRules, Starter};
pub use definition::Definition;
pub use error::{Error, Reason, Result, contain};
pub use json::{Json, Schemas};
pub use kind::{Kind, Options};
pub use learning::{Belief, FeatureSpace, Weight};
#[cfg(feature = "server")]
pub use model::{MODEL_BOT, model_named, read_model};
pub use position::{AnyBot, Choice, Log, Position, PositionOf};
use prost_reflect::{DescriptorPool, DynamicMessage, MessageDescriptor, SerializeOptions};
pub use registry::Registry;

use crate::engine::{Game, Illegal, Seat, Viewer};

/// The messages, clients and servers generated from `proto/`.
///
/// Later releases add fields and variants, so build messages with `..Default::default()` and give each `match` a
/// wildcard arm.
#[allow(clippy::large_enum_variant, missing_docs)]
pub mod pb {
    include!(concat!(env!("OUT_DIR"), "/cardhall.v1.rs"));
}

/// An encoded `FileDescriptorSet` of `proto/` and its imports.
pub const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));

/// The description of a message of [`pb`].
pub fn descriptor<M: prost::Name>() -> MessageDescriptor {
    static POOL: LazyLock<DescriptorPool> =
        LazyLock::new(|| DescriptorPool::decode(DESCRIPTORS).expect("the build wrote the descriptors"));
    POOL.get_message_by_name(&M::full_name()).expect("the API has this message")
}

/// A message of [`pb`] as JSON. Fields that are 0 or false are written too.
pub fn to_json<M: prost::Name>(message: &M) -> anyhow::Result<serde_json::Value> {
    write_json(message, false)
}

/// The same without those fields.
pub fn to_short_json<M: prost::Name>(message: &M) -> anyhow::Result<serde_json::Value> {
    write_json(message, true)
}

fn write_json<M: prost::Name>(message: &M, is_short: bool) -> anyhow::Result<serde_json::Value> {
    let mut dynamic = DynamicMessage::new(descriptor::<M>());
    dynamic.transcode_from(message)?;
    let options = SerializeOptions::new().use_proto_field_name(true).skip_default_fields(is_short);
    Ok(dynamic.serialize_with_options(serde_json::value::Serializer, &options)?)
}

/// A game's form on the wire. A game whose view, action and event are serde types has one: JSON.
#[diagnostic::on_unimplemented(
    message = "the view, the action and the event of `{Self}` cannot be sent as JSON",
    note = "derive `serde::Serialize`, `serde::Deserialize` and `schemars::JsonSchema` for each of them"
)]
pub trait Wire: Game {
    /// What a view may name without defining it, such as the card list.
    type Known;

    /// Its number in `GameKind`.
    fn kind() -> i32;

    fn schemas() -> Option<Schemas> {
        None
    }

    fn view_to_wire(view: &Self::View) -> pb::view::Table;

    /// The inverse, for a view that a stranger may have made up.
    fn view_from_wire(view: &pb::View, viewer: Viewer, known: &Self::Known)
    -> std::result::Result<Self::View, Illegal>;

    fn event_to_wire(event: &Self::Event) -> pb::event::Detail;

    /// For a legal action of this position. It is stored in this form.
    fn action_to_wire(&self, seat: Seat, action: Self::Action) -> pb::Action;

    /// Reads whatever a seat that must act has sent. `Game::check` judges it next.
    fn action_from_wire(&self, seat: Seat, action: &pb::Action) -> std::result::Result<Self::Action, Illegal>;
}
