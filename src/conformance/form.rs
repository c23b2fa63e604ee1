//! The form in which a viewer gets a game, which is what the suite compares.

use std::sync::LazyLock;

use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage};

use super::walk::legal_actions;
use crate::{
    engine::{Audience, Game, Viewer},
    wire::{self, Wire, pb},
};

/// What a deal or a step has told.
pub type Events<G> = Vec<(Audience, <G as Game>::Event)>;

pub fn view_bytes<G: Wire>(view: &G::View) -> Vec<u8> {
    pb::View { table: Some(G::view_to_wire(view)), ..Default::default() }.encode_to_vec()
}

pub fn event_message<G: Wire>(event: &G::Event) -> pb::Event {
    pb::Event { detail: Some(G::event_to_wire(event)), ..Default::default() }
}

/// The events that one viewer is told, each with its bytes.
pub fn heard<G: Wire>(events: &Events<G>, viewer: Viewer) -> Vec<(G::Event, Vec<u8>)> {
    let told = events.iter().filter(|(audience, _)| audience.includes(viewer));
    told.map(|(_, event)| (event.clone(), event_message::<G>(event).encode_to_vec())).collect()
}

/// The same events without their bytes, for a failure's message.
pub fn readable<E>(told: &[(E, Vec<u8>)]) -> Vec<&E> {
    told.iter().map(|(event, _)| event).collect()
}

/// A view as the server sends it.
pub fn whole_view<G: Wire>(game: &G, viewer: Viewer) -> pb::View {
    let seat_info = |seat| pb::SeatInfo { to_act: game.to_act().contains(seat), ..Default::default() };
    let decision = |seat| pb::Decision {
        id: 1,
        legal_actions: legal_actions(game, seat).into_iter().map(|action| game.action_to_wire(seat, action)).collect(),
        ..Default::default()
    };
    let result = game.outcome().map(|outcome| pb::GameResult {
        places: outcome.places().iter().map(|&place| place.into()).collect(),
        reason: pb::EndReason::Rules.into(),
    });
    pb::View {
        kind: G::kind(),
        seat: viewer.seat().map(|seat| seat as u32),
        status: if result.is_some() { pb::GameStatus::Finished } else { pb::GameStatus::Playing }.into(),
        seats: (0..game.seat_count()).map(seat_info).collect(),
        decision: viewer.seat().filter(|&seat| game.to_act().contains(seat)).map(decision),
        result,
        table: Some(G::view_to_wire(&game.view(viewer))),
        ..Default::default()
    }
}

/// `message`, whose type is called `name` in `proto/`, with its fields open to inspection.
pub fn reflect(name: &str, message: &impl Message) -> DynamicMessage {
    static POOL: LazyLock<DescriptorPool> = LazyLock::new(|| DescriptorPool::decode(wire::DESCRIPTORS).unwrap());
    let descriptor = POOL.get_message_by_name(&format!("cardhall.v1.{name}")).unwrap();
    DynamicMessage::decode(descriptor, message.encode_to_vec().as_slice()).unwrap()
}
