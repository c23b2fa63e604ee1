//! What lies beyond a subgame: the attacker's chance to win, as the odds corrected by a few terms.
//!
//! The shares here were tuned against `exploiter`.

use super::belief::Belief;
use crate::games::algolike::bots::odds::{FACE_DOWN, LAST_DRAW, LEAST_WORTH, after_miss, hit_rate, worth_of_hit};

/// The share of the next attack's hits that counts: that attack will bluff too.
const INSIGHT: f32 = 0.85;
/// The share of the defender's second attack that the exposure decides.
const LEAK: f32 = 0.4;
/// While values are not exact, the solver's own hit counts for this share more than the odds say, so it bluffs less.
const OWN_HIT_BONUS: f32 = 0.18;

/// The value of a position just after an attack, to the seat that made it.
#[derive(Default)]
pub struct Outlook {
    pub base: f32,
    /// Lost if the reply hits.
    pub reply: f32,
    /// How often a reply hits that takes no heed of the attack.
    pub reply_rate: f32,
    /// Gained if the seat's next attack hits, after a reply that misses and after one that hits.
    pub insight: [f32; 2],
    /// Lost for each unit of exposure that the attack adds to the seat's hand.
    pub leak: f32,
}

impl Outlook {
    /// After this result of the attack that is due.
    pub fn of(belief: &Belief, hit: bool) -> Self {
        let (turn, face_down) = (belief.wary.turn(), belief.wary.face_down());
        let outlook = Self::after(turn, face_down + usize::from(hit));
        let share = if belief.is_own_turn() && turn + 2 < LAST_DRAW { OWN_HIT_BONUS } else { 0.0 };
        let bonus = LEAST_WORTH + share * worth_of_hit(turn, face_down);
        Self { base: outlook.base + f32::from(hit) * bonus, ..outlook }
    }

    /// `own` counts the attacker's face-down cards after the attack of this turn.
    pub fn after(turn: usize, own: usize) -> Self {
        if own == FACE_DOWN || turn + 1 == LAST_DRAW {
            return Self { base: after_miss(turn, own), ..Self::default() };
        }
        let other = FACE_DOWN - own;
        let insight = [own, own - 1].map(|left| INSIGHT * worth_in_doubt(turn + 2, left));
        let [if_missed, if_struck] = [0, 1]
            .map(|hits| 1.0 - after_miss(turn + 1, other + hits) - insight[hits] * hit_rate(turn + 2, own - hits));
        let second_attack = mean_over_attack(turn + 1, other, |own| {
            mean_over_attack(turn + 2, own, |other| worth_in_doubt(turn + 3, other))
        });
        let (reply_rate, leak) = (hit_rate(turn + 1, other), LEAK * second_attack);
        Self { base: if_missed, reply: if_missed - if_struck, reply_rate, insight, leak }
    }

    pub fn has_insight(&self) -> bool {
        self.insight != [0.0; 2]
    }

    pub fn heeds_reply(&self) -> bool {
        self.reply != 0.0 || self.has_insight()
    }
}

/// The worth of a hit, on a turn when a seat can still miss.
fn worth_in_doubt(turn: usize, face_down: usize) -> f32 {
    if turn < LAST_DRAW { worth_of_hit(turn, face_down) } else { 0.0 }
}

/// The mean, over a hit and a miss, of a value that depends on the face-down cards that the defender has left.
fn mean_over_attack(turn: usize, face_down: usize, value: impl Fn(usize) -> f32) -> f32 {
    if face_down == 0 {
        return 0.0;
    }
    let (rate, left) = (hit_rate(turn, face_down), FACE_DOWN - face_down);
    rate * value(left - 1) + (1.0 - rate) * value(left)
}
