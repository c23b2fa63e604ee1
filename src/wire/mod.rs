//! The protobuf types, and the conversions between them and the engine's: one file a game.

mod algolike;
mod birdhead;
pub mod cards;
mod codec;
mod duel;
pub mod kinds;
mod lists;
pub mod table;
pub mod words;

use std::sync::Arc;

use std::sync::LazyLock;

use prost_reflect::{DescriptorPool, MessageDescriptor};

use crate::{
    bots::Playable,
    cards::CardList,
    engine::{Illegal, Seat, Viewer},
};

/// The messages, clients and servers generated from `proto/`.
#[allow(clippy::large_enum_variant)]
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

/// A game's form on the wire.
pub trait Wire: Playable {
    const KIND: pb::GameKind;

    fn wording(cards: &Arc<CardList>) -> Arc<dyn words::Wording>;

    fn view_to_wire(view: &Self::View) -> pb::view::Table;

    /// The inverse, for a view that a stranger may have made up.
    fn view_from_wire(view: &pb::View, viewer: Viewer, prior: &Self::Prior) -> Result<Self::View, Illegal>;

    fn event_to_wire(event: &Self::Event) -> pb::event::Detail;

    /// For a legal action of this position. It is stored in this form.
    fn action_to_wire(&self, seat: Seat, action: Self::Action) -> pb::Action;

    /// Reads whatever a seat that must act has sent. `Game::check` judges it next.
    fn action_from_wire(&self, seat: Seat, action: &pb::Action) -> Result<Self::Action, Illegal>;
}
