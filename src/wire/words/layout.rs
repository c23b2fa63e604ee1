//! A layout on the wire, and as plain text.

use super::{Scene, capitalise};
use crate::{
    engine::layout::{Colour, Counter, Face, Layout, Shape, Zone},
    say,
    wire::pb,
};

/// Each card keeps those of its actions that are in `legal`, as their positions. `None` is an action that cannot
/// be read.
pub fn to_wire<A: PartialEq>(layout: Layout<A>, legal: &[Option<A>]) -> pb::Layout {
    let card = |face: Face<A>| {
        let is_meant = |action: &Option<A>| action.as_ref().is_some_and(|action| face.actions.contains(action));
        let actions = (0..).zip(legal).filter(|(_, action)| is_meant(action)).map(|(at, _)| at).collect();
        let colour = match face.colour {
            Colour::Black => pb::LayoutColour::Unspecified,
            Colour::Red => pb::LayoutColour::Red,
            Colour::Green => pb::LayoutColour::Green,
            Colour::Blue => pb::LayoutColour::Blue,
            Colour::Yellow => pb::LayoutColour::Yellow,
            Colour::Purple => pb::LayoutColour::Purple,
        };
        pb::LayoutCard {
            face: face.name,
            suit: face.suit,
            colour: colour.into(),
            caption: capitalise(&face.caption),
            highlighted: face.is_highlighted,
            actions,
        }
    };
    let zone = |zone: Zone<A>| pb::LayoutZone {
        seat: zone.owner.map(|seat| seat as u32),
        label: capitalise(&zone.label),
        shape: i32::from(match zone.shape {
            Shape::Row => pb::LayoutShape::Unspecified,
            Shape::Hand => pb::LayoutShape::Hand,
            Shape::Pile => pb::LayoutShape::Pile,
        }),
        cards: zone.faces.into_iter().map(card).collect(),
        hidden: zone.hidden.try_into().unwrap_or(u32::MAX),
    };
    let counter = |Counter { owner, label, value }| pb::LayoutCounter {
        seat: owner.map(|seat| seat as u32),
        label: capitalise(&label),
        value,
    };
    pb::Layout {
        zones: layout.zones.into_iter().map(zone).collect(),
        counters: layout.counters.into_iter().map(counter).collect(),
    }
}

/// A line for each counter and zone: first the middle of the table, then each seat under its name.
pub fn list(scene: &Scene, layout: &pb::Layout) -> Vec<String> {
    let labelled =
        |label: &str, value: &str| if label.is_empty() { value.to_owned() } else { format!("{label}: {value}") };
    let owned_by = |owner: Option<u32>| {
        let counters = layout.counters.iter().filter(move |counter| counter.seat == owner);
        let zones = layout.zones.iter().filter(move |zone| zone.seat == owner);
        (counters.map(|counter| labelled(&counter.label, &counter.value)))
            .chain(zones.map(|zone| labelled(&zone.label, &contents(scene, zone))))
    };
    let mut lines: Vec<String> = owned_by(None).collect();
    for seat in 0..scene.view.seats.len() as u32 {
        lines.push(scene.nameplate(seat));
        lines.extend(owned_by(Some(seat)).map(|line| format!("  {line}")));
    }
    lines
}

fn contents(scene: &Scene, zone: &pb::LayoutZone) -> String {
    let shared = scene.shared();
    let card = |card: &pb::LayoutCard| {
        let face = if card.face.is_empty() { "?" } else { &card.face };
        let caption = if card.caption.is_empty() { String::new() } else { format!(" ({})", card.caption) };
        format!("{face}{}{}{caption}", card.suit, if card.highlighted { "*" } else { "" })
    };
    let hidden = (zone.hidden > 0).then(|| say!(shared, "face-down", count = zone.hidden));
    let contents = scene.list(hidden.into_iter().chain(zone.cards.iter().map(card)));
    if contents.is_empty() { say!(shared, "no-cards") } else { contents }
}
