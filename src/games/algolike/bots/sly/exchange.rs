//! One attack and the reply to it, as a game of its own.
//!
//! The attacker gains by hitting, now and on its next turn, and loses by being hit in reply. All values are shares
//! of a win, times the weight of the defender's hands.

use std::array;

use arrayvec::ArrayVec;

use super::replies::Replies;
use crate::games::algolike::{
    CARDS, Numbers,
    bots::{
        lanes::{LANES, Lanes, TINY},
        odds::{FACE_DOWN, LAST_DRAW, LEAST_WORTH, hit_rate, worth_of_hit},
        reading::{CELLS, Holding, Reading, Shot, cells},
    },
};

pub struct Exchange {
    pub turn: usize,
    /// One for each lane.
    pub shots: ArrayVec<Shot, LANES>,
    pub holdings: Vec<(Holding, f32)>,
    /// By holding: what each shot is worth, before the reply.
    pub gains: Vec<Lanes>,
    /// By holding: what its likeliest shot is worth, which sets the scale of its other values.
    pub scales: Vec<f32>,
    pub replies: Replies,
}

/// What the odds say of the two turns that follow a hit, or a miss.
struct Outlook {
    hit: bool,
    /// The attacker's loss if the reply hits.
    reply_cost: f32,
    /// The attacker's gain if its next attack hits.
    next_worth: f32,
    /// The part of those two that the odds have counted already.
    usual: f32,
}

impl Outlook {
    fn new(reading: &Reading, hit: bool, caution: f32) -> Self {
        let (turn, own) = (reading.turn(), reading.face_down() + usize::from(hit));
        let in_doubt = |turn| f32::from(own < FACE_DOWN && turn < LAST_DRAW);
        let reply_rate = hit_rate(turn + 1, FACE_DOWN - own);
        let reply_cost = in_doubt(turn + 1) * caution * worth_of_hit(turn + 1, FACE_DOWN - own);
        // A reply that hits brings a new card to shoot at, so what is known of the others counts for half.
        let next_worth = in_doubt(turn + 2)
            * ((1.0 - reply_rate) * worth_of_hit(turn + 2, own) + reply_rate * worth_of_hit(turn + 2, own - 1) / 2.0);
        Self { hit, reply_cost, next_worth, usual: next_worth * hit_rate(turn + 2, own) - reply_cost * reply_rate }
    }
}

impl Exchange {
    /// `caution` is the share of the reply's cost that the attacker heeds.
    pub fn new(reading: &Reading, caution: f32) -> Self {
        let holdings: Vec<_> = reading.holdings().collect();
        let worth = worth_of_hit(reading.turn(), reading.face_down()) + LEAST_WORTH;
        let mut votes: Vec<_> = reading.shots().into_iter().map(|shot| (shot, 0.0)).collect();
        let mut scales = Vec::new();
        for &(holding, weight) in &holdings {
            let tally = reading.tally(reading.defences(holding.cards()));
            let most = tally.most() + TINY;
            for (shot, votes) in &mut votes {
                let share = tally.of(*shot) / most;
                *votes += (weight + 1e-6) * share * share * share * share;
            }
            scales.push(most * worth);
        }
        // The lanes go to the shots that are most often among the likeliest.
        votes.sort_by(|(_, first), (_, second)| f32::total_cmp(second, first));
        let shots = votes.into_iter().filter(|&(_, votes)| votes > 0.0).take(LANES).map(|(shot, _)| shot).collect();

        let gains = vec![Lanes::ZERO; holdings.len()];
        let mut exchange = Self { turn: reading.turn(), shots, holdings, gains, scales, replies: Replies::default() };
        for (hit, worth) in [(false, 0.0), (true, worth)] {
            let outlook = Outlook::new(reading, hit, caution);
            // Each hand of the defender, with its weight under the shots that have this result.
            let defences: Vec<_> = (reading.ranges[reading.defender()].iter())
                .map(|&(hand, weight)| (hand, exchange.each_shot(|shot| shot.hits(hand) == hit) * weight))
                .collect();
            exchange.add_gains(reading, &outlook, worth, &defences);
            if outlook.reply_cost > 0.0 {
                exchange.replies.add(reading, hit, outlook.reply_cost, &defences);
            }
        }
        exchange
    }

    /// 1 for each shot that passes the test, and 0 elsewhere.
    pub fn each_shot(&self, test: impl Fn(Shot) -> bool) -> Lanes {
        Lanes::each(&self.shots, test)
    }

    fn add_gains(&mut self, reading: &Reading, outlook: &Outlook, worth: f32, defences: &[(Numbers, Lanes)]) {
        let still_hidden: [_; CARDS as usize] =
            array::from_fn(|number| self.each_shot(|shot| !outlook.hit || usize::from(shot.guess) != number));
        for (gain, (holding, _)) in self.gains.iter_mut().zip(&self.holdings) {
            let (mut weight, mut next_hits) = (Lanes::ZERO, [Lanes::ZERO; CELLS]);
            for &(hand, weights) in defences.iter().filter(|(hand, _)| (*hand & holding.cards()).is_empty()) {
                weight += weights;
                cells(hand - reading.face_up).for_each(|cell| next_hits[cell] += weights);
            }
            let next_hits = next_hits.into_iter().zip(still_hidden.iter().cycle());
            let next_hit = next_hits.fold(Lanes::ZERO, |most, (hits, &hidden)| most.max(hits * hidden));
            *gain += weight * (worth - outlook.usual) + next_hit * outlook.next_worth;
        }
    }
}
