//! The form in which a viewer gets a game, which is what the suite compares.

use std::sync::LazyLock;

use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage};

use crate::{
    engine::{Game, Seat},
    wire::{self, Wire, pb},
};

pub trait Form<G: Game> {
    fn view(view: &G::View) -> Vec<u8>;
    fn event(event: &G::Event) -> Vec<u8>;
    fn action(game: &G, seat: Seat, action: G::Action) -> Vec<u8>;

    /// For the transcript.
    fn event_text(event: &G::Event) -> String;
    fn action_text(game: &G, seat: Seat, action: G::Action) -> String;
}

/// The bytes that the server sends.
pub struct Protobuf;

impl<G: Wire> Form<G> for Protobuf {
    fn view(view: &G::View) -> Vec<u8> {
        pb::View { table: Some(G::view_to_wire(view)), ..Default::default() }.encode_to_vec()
    }

    fn event(event: &G::Event) -> Vec<u8> {
        event_message::<G>(event).encode_to_vec()
    }

    fn action(game: &G, seat: Seat, action: G::Action) -> Vec<u8> {
        game.action_to_wire(seat, action).encode_to_vec()
    }

    fn event_text(event: &G::Event) -> String {
        text("Event", &event_message::<G>(event))
    }

    fn action_text(game: &G, seat: Seat, action: G::Action) -> String {
        text("Action", &game.action_to_wire(seat, action))
    }
}

fn event_message<G: Wire>(event: &G::Event) -> pb::Event {
    pb::Event { detail: Some(G::event_to_wire(event)), ..Default::default() }
}

/// `message`, whose type is called `name` in `proto/`, with its fields open to inspection.
pub fn reflect(name: &str, message: &impl Message) -> DynamicMessage {
    static POOL: LazyLock<DescriptorPool> = LazyLock::new(|| DescriptorPool::decode(wire::DESCRIPTORS).unwrap());
    let descriptor = POOL.get_message_by_name(&format!("cardhall.v1.{name}")).unwrap();
    DynamicMessage::decode(descriptor, message.encode_to_vec().as_slice()).unwrap()
}

/// Protobuf's JSON without its quotes, and without the outer fields that only name the game.
fn text(name: &str, message: &impl Message) -> String {
    let message = reflect(name, message);
    let (_, of_the_game) = message.fields().next().expect("the message is of some game");
    let json = serde_json::to_string(of_the_game.as_message().unwrap()).unwrap();
    json[1..json.len() - 1].replace("\":", ": ").replace(",\"", ", ").replace('"', "")
}

/// For a game that has no protobuf messages yet.
pub struct Unencoded;

impl<G: Game> Form<G> for Unencoded {
    fn view(view: &G::View) -> Vec<u8> {
        format!("{view:?}").into_bytes()
    }

    fn event(event: &G::Event) -> Vec<u8> {
        format!("{event:?}").into_bytes()
    }

    fn action(_: &G, _: Seat, action: G::Action) -> Vec<u8> {
        format!("{action:?}").into_bytes()
    }

    fn event_text(event: &G::Event) -> String {
        format!("{event:?}")
    }

    fn action_text(_: &G, _: Seat, action: G::Action) -> String {
        format!("{action:?}")
    }
}
