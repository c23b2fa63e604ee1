//! The chance of winning from the start of a turn.

use crate::{
    engine::Seat,
    games::duel::{Duel, FATAL_DAMAGE, cards::ability::Zone, opponent},
};

/// What each of a side's [`terms`] adds to the turn player's log-odds: for their own side, and for the other. They
/// come from a logistic regression on 16,000 games of `greedy` against itself with the starter decks.
const WEIGHTS: [(f32, f32); 10] = [
    (0.23, -0.02),
    (-0.22, 0.20),
    (1.23, -0.95),
    (0.22, -0.15),
    (0.05, -0.08),
    (-0.14, -0.33),
    (1.59, -1.43),
    (-0.02, 0.11),
    (0.41, -0.35),
    (6.71, 0.13),
];
const HAVING_THE_TURN: f32 = 0.13;

fn terms(duel: &Duel, seat: Seat) -> [f32; WEIGHTS.len()] {
    let player = duel.player(seat);
    let (damage, fighters) = (player.count(Zone::X), player.count(Zone::F));
    let powers = || player.zone(Zone::F).iter().map(|piece| duel.definition(piece).power.min(10_000));
    let playable = player.zone(Zone::Hand).iter().filter(|piece| duel.definition(piece).cost <= player.s_total);
    let foe = opponent(seat);
    let can_finish = fighters + duel.player(foe).count(Zone::X) >= FATAL_DAMAGE + duel.guards(foe).count();
    [
        damage as f32,
        (damage * damage) as f32,
        fighters as f32,
        powers().sum::<u32>() as f32 / 1000.0,
        powers().max().unwrap_or(0) as f32 / 1000.0,
        duel.guards(seat).count() as f32,
        (player.s_total as f32).sqrt(),
        player.count(Zone::Hand).min(8) as f32,
        playable.count().min(4) as f32,
        f32::from(can_finish),
    ]
}

pub fn turn_players_chance(duel: &Duel) -> f32 {
    let (own, other) = (terms(duel, duel.turn_seat()), terms(duel, opponent(duel.turn_seat())));
    let parts = WEIGHTS.iter().zip(own).zip(other).map(|((weights, own), other)| weights.0 * own + weights.1 * other);
    1.0 / (1.0 + (-HAVING_THE_TURN - parts.sum::<f32>()).exp())
}
