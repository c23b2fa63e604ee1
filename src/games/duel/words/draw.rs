//! Both sides of the table, with their F zones facing each other.

use std::collections::BTreeMap;

use super::{DuelScene, card};
use crate::{
    say,
    wire::{
        pb::{CardType, DuelCard, DuelSide, DuelView, Element},
        words::{align, capitalise, pad, widest},
    },
};

pub fn draw(scene: DuelScene, table: &DuelView) -> Vec<String> {
    let heading = match table.turn_seat {
        Some(seat) if table.turn > 0 => say!(scene, "duel-heading", turn = table.turn, whose = scene.whose(seat)),
        _ => say!(scene, "duel-heading-set-up"),
    };
    let [far, near] = scene.far_and_near();
    let (Some(far_side), Some(near_side)) = (table.sides.get(far as usize), table.sides.get(near as usize)) else {
        return Vec::new();
    };
    let hand = if scene.is_mine(near) { &near_side.hand } else { &near_side.revealed_hand };
    let [far_hand, far_s, far_f, near_f, near_s, near_hand] = zones(
        scene,
        [
            (say!(scene, "duel-hand"), &far_side.revealed_hand),
            ("S".to_owned(), &far_side.s_zone),
            ("F".to_owned(), &far_side.f_zone),
            ("F".to_owned(), &near_side.f_zone),
            ("S".to_owned(), &near_side.s_zone),
            (say!(scene, "duel-hand"), hand),
        ],
    );
    let (above, below) = (summary(scene, far, far_side), summary(scene, near, near_side));
    [
        vec![scene.paint.heading(&heading)],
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

fn margin(scene: DuelScene, label: &str) -> String {
    pad(&scene.paint.bold(label), widest(&[say!(scene, "duel-ready"), say!(scene, "duel-hand")]))
}

/// Each zone's lines, with the same columns throughout. An empty zone has none.
fn zones<const N: usize>(scene: DuelScene, zones: [(String, &Vec<DuelCard>); N]) -> [Vec<String>; N] {
    let mut rows = Vec::new();
    for (label, cards) in &zones {
        for (at, card) in cards.iter().enumerate() {
            let label = margin(scene, if at == 0 { label } else { "" });
            rows.push([vec![label], card::row(scene, card)].concat());
        }
    }
    let mut lines = align(&rows).into_iter().map(|line| format!("  {line}"));
    zones.map(|(_, cards)| lines.by_ref().take(cards.len()).collect())
}

fn summary(scene: DuelScene, seat: u32, side: &DuelSide) -> Vec<String> {
    let mut ready = BTreeMap::<Element, u32>::new();
    for card in side.s_zone.iter().filter(|card| card::is_known(card) && !card.spun && card.energy > 0) {
        *ready.entry(card.element()).or_default() += card.energy;
    }
    let ready = scene.list(
        ready.into_iter().map(|(element, amount)| card::tint(scene, element, &card::energy(scene, element, amount))),
    );
    let counts = say!(
        scene,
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
        _ if card.face_down => card::name(scene, card),
        _ => say!(scene, "duel-face-up", card = card::name(scene, card)),
    });
    let notes = [(say!(scene, "duel-ready"), ready), ("X".to_owned(), scene.list(damage))];
    let notes = notes
        .into_iter()
        .filter(|(_, note)| !note.is_empty())
        .map(|(label, note)| format!("  {}  {note}", margin(scene, &label)));
    std::iter::once(format!("{}  {counts}", scene.nameplate(seat))).chain(notes).collect()
}

/// What the table leaves out for the terminal's sake: its key, the graveyards, and the texts of the cards.
pub fn notes(scene: DuelScene, table: &DuelView, offered: &[DuelCard]) -> Vec<String> {
    let graveyard = |(seat, side): (u32, &DuelSide)| {
        let cards = scene.list(side.graveyard.iter().map(|card| card::name(scene, card)));
        (!cards.is_empty())
            .then(|| capitalise(&say!(scene, "duel-graveyard", whose = scene.whose(seat), cards = cards)))
    };
    let mut lines = vec![say!(scene, "duel-legend")];
    lines.extend((0..).zip(&table.sides).filter_map(graveyard));
    lines.extend(card::texts(scene, table.sides.iter().flat_map(card::zones).chain(offered)));
    lines
}
