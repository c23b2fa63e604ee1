//! What lies beyond a subgame: the attacker's chance to win, as the odds corrected by a few terms.

use crate::games::algolike::{
    MAX_FACE_DOWN,
    bots::odds::{FACE_DOWN, LAST_DRAW, after_miss, hit_rate, worth_of_hit},
};

/// The share of the next attack's hits that counts: that attack will bluff too.
const INSIGHT: f32 = 0.85;
/// The share of the defender's second attack that the exposure decides.
const EXPOSURE: f32 = 0.5;
/// By the seat's face-down cards: about the exposure that the odds have counted already.
const USUAL_EXPOSURE: [f32; MAX_FACE_DOWN] = [0.5, 0.3, 0.2];

/// The value of a position just after an attack, to the seat that made it.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    pub base: f32,
    /// Lost if the reply hits.
    pub reply: f32,
    /// How often a reply hits that takes no heed of the attack.
    pub reply_rate: f32,
    /// Gained if the seat's next attack hits, after a reply that misses and after one that hits.
    pub insight: [f32; 2],
    /// Lost for each unit of exposure, which is 1 for a hand that everyone knows and less for one among many.
    pub exposure: f32,
}

impl Outlook {
    /// `own` counts the attacker's face-down cards after the attack of this turn.
    pub fn after(turn: usize, own: usize) -> Self {
        if own == FACE_DOWN || turn + 1 == LAST_DRAW {
            return Self { base: after_miss(turn, own), ..Self::default() };
        }
        let worth = |turn, face_down| if turn < LAST_DRAW { worth_of_hit(turn, face_down) } else { 0.0 };
        let other = FACE_DOWN - own;
        let insight = [own, own - 1].map(|left| INSIGHT * worth(turn + 2, left));
        let [if_missed, if_struck] = [0, 1]
            .map(|hits| 1.0 - after_miss(turn + 1, other + hits) - insight[hits] * hit_rate(turn + 2, own - hits));
        let exposure = EXPOSURE * (worth(turn + 3, other) + worth(turn + 3, other + 1)) / 2.0;
        Self {
            base: if_missed + exposure * USUAL_EXPOSURE[own - 1],
            reply: if_missed - if_struck,
            reply_rate: hit_rate(turn + 1, other),
            insight,
            exposure,
        }
    }

    pub fn has_insight(&self) -> bool {
        self.insight != [0.0; 2]
    }

    pub fn heeds_reply(&self) -> bool {
        self.reply != 0.0 || self.has_insight()
    }
}
