//! What a lead is worth, for bots that look only a few turns ahead.
//!
//! While the deck lasts, four cards lie face down, and a hit moves one of them to the attacker's side. So the turn and
//! the face-down cards of the seat to attack say who leads.

use crate::games::algolike::{DEALT, DECK, MAX_FACE_DOWN};

pub const FACE_DOWN: usize = 2 * DEALT;

/// How often an attack hits, by turn and by the attacker's face-down cards: close to the rates of `exact` in self-play.
const HIT_RATES: [[f32; MAX_FACE_DOWN]; DECK] = [
    [0.22, 0.22, 0.22],
    [0.40, 0.37, 0.37],
    [0.43, 0.43, 0.28],
    [0.62, 0.59, 0.40],
    [0.69, 0.64, 0.53],
    [0.83, 0.79, 0.68],
    [0.91, 0.88, 0.78],
    [1.00, 1.00, 1.00],
];

/// Whoever draws the last card knows every card, as both seats do from then on.
pub const LAST_DRAW: usize = DECK - 1;

/// A hit is worth something even when the game seems decided, as the opponent may err.
pub const LEAST_WORTH: f32 = 0.001;

pub fn hit_rate(turn: usize, face_down: usize) -> f32 {
    HIT_RATES[turn.min(LAST_DRAW)][face_down.clamp(1, MAX_FACE_DOWN) - 1]
}

/// The chance that the seat to attack wins, if it misses now.
pub fn after_miss(turn: usize, face_down: usize) -> f32 {
    match face_down {
        0 => 0.0,
        FACE_DOWN => 1.0,
        _ => 1.0 - win_chance(turn + 1, FACE_DOWN - face_down),
    }
}

/// How much a hit adds to that chance.
pub fn worth_of_hit(turn: usize, face_down: usize) -> f32 {
    if (1..FACE_DOWN).contains(&face_down) && turn < DECK {
        after_miss(turn, face_down + 1) - after_miss(turn, face_down)
    } else {
        0.0
    }
}

/// The chance that the seat to attack wins.
pub fn win_chance(turn: usize, face_down: usize) -> f32 {
    if face_down == 0 {
        return 0.0;
    }
    if turn >= DECK {
        // Nobody misses any more, so the seat to attack wins unless it is behind.
        return f32::from(face_down >= DEALT);
    }
    let hit = hit_rate(turn, face_down);
    hit * after_miss(turn, face_down + 1) + (1.0 - hit) * after_miss(turn, face_down)
}
