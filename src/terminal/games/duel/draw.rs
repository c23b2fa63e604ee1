//! Both sides of the table, with their F zones facing each other.

use std::collections::BTreeMap;

use super::card;
use crate::{
    terminal::{
        paint,
        scene::Scene,
        words::{list, say},
    },
    wire::pb::{CardType, DuelCard, DuelSide, DuelView, Element},
};

pub fn draw(scene: Scene, table: &DuelView) -> Vec<String> {
    let heading = match table.turn_seat {
        Some(seat) if table.turn > 0 => say!("duel-heading", turn = table.turn, whose = scene.whose(seat)),
        _ => say!("duel-heading-set-up"),
    };
    let [far, near] = scene.far_and_near();
    let (Some(far_side), Some(near_side)) = (table.sides.get(far as usize), table.sides.get(near as usize)) else {
        return Vec::new();
    };
    let hand = if scene.is_mine(near) { &near_side.hand } else { &near_side.revealed_hand };
    let [far_hand, far_s, far_f, near_f, near_s, near_hand] = zones(
        scene,
        [
            (say!("duel-hand"), &far_side.revealed_hand),
            ("S".to_owned(), &far_side.s_zone),
            ("F".to_owned(), &far_side.f_zone),
            ("F".to_owned(), &near_side.f_zone),
            ("S".to_owned(), &near_side.s_zone),
            (say!("duel-hand"), hand),
        ],
    );
    let (above, below) = (summary(scene, far, far_side), summary(scene, near, near_side));
    [
        vec![paint::heading(&heading)],
        above,
        far_hand,
        far_s,
        far_f,
        vec![String::new()],
        below,
        near_f,
        near_s,
        near_hand,
    ]
    .concat()
}

fn margin(label: &str) -> String {
    paint::pad(&paint::bold(label), paint::widest(&[say!("duel-ready"), say!("duel-hand")]))
}

/// Each zone's lines, with the same columns throughout. An empty zone has none.
fn zones<const N: usize>(scene: Scene, zones: [(String, &Vec<DuelCard>); N]) -> [Vec<String>; N] {
    let mut rows = Vec::new();
    for (label, cards) in &zones {
        for (at, card) in cards.iter().enumerate() {
            let label = margin(if at == 0 { label } else { "" });
            rows.push([vec![label], card::row(scene, card)].concat());
        }
    }
    let mut lines = paint::align(&rows).into_iter().map(|line| format!("  {line}"));
    zones.map(|(_, cards)| lines.by_ref().take(cards.len()).collect())
}

fn summary(scene: Scene, seat: u32, side: &DuelSide) -> Vec<String> {
    let mut ready = BTreeMap::<Element, u32>::new();
    for card in side.s_zone.iter().filter(|card| card::is_known(card) && !card.spun && card.energy > 0) {
        *ready.entry(card.element()).or_default() += card.energy;
    }
    let ready = list(ready.into_iter().map(|(element, amount)| card::tint(element, &card::energy(element, amount))));
    let counts = say!(
        "duel-counts",
        // The loser's first energy lies there too.
        damage = side.x_zone.iter().filter(|card| card.card_type() != CardType::FirstEnergy).count(),
        hand = side.hand_count,
        deck = side.deck_count,
        graveyard = side.graveyard.len(),
        total = side.s_total,
    );
    let damage = side.x_zone.iter().map(|card| match card {
        _ if !card::is_known(card) => "?".to_owned(),
        _ if card.face_down => card::name(card),
        _ => say!("duel-face-up", card = card::name(card)),
    });
    let notes = [(say!("duel-ready"), ready), ("X".to_owned(), list(damage))];
    let notes = notes
        .into_iter()
        .filter(|(_, note)| !note.is_empty())
        .map(|(label, note)| format!("  {}  {note}", margin(&label)));
    std::iter::once(format!("{}  {counts}", scene.nameplate(seat))).chain(notes).collect()
}
