//! Keeps a turn that is solved afresh true to the turn before.
//!
//! The opponent's last shot was no better than its others only because of what each hand was to meet after it. Left to
//! itself, a new solution would break its ties in ways that a liar could foresee. So the opponent may shift weight to
//! the hands that fare better than they were promised, and the plan must answer that.

use std::iter;

use super::{belief::Belief, forecast::Promise, outlook::Outlook, subgame::Subgame};
use crate::games::algolike::bots::{
    lanes::{Lanes, TINY, growth},
    odds::{FACE_DOWN, LEAST_WORTH, worth_of_hit},
};

/// A hand's weight grows by a factor of e for each such share of a hit that it gains.
const GIVE: f32 = 0.05;
/// How much the promise of the opponent's next hits counts, which is rougher than that of the solver's own.
const NEXT_SHARE: f32 = 0.6;
/// How fast the weight shifts in a round.
const STEP: f32 = 1.5;

pub struct Gadget<const N: usize> {
    hands: Vec<Hand<N>>,
    /// What a hand of the opponent loses by being hit, apart from its next hits.
    cost: f32,
    /// Of a hit, by the odds.
    worth: f32,
}

/// One that the opponent may hold.
struct Hand<const N: usize> {
    weight: f32,
    promise: Promise,
    hit_by: Lanes<N>,
    /// The solver's holdings that fit beside it.
    beside: Vec<usize>,
    /// Their total weight.
    faced: f32,
    /// The logarithm of the factor on its weight.
    stress: f32,
}

impl<const N: usize> Gadget<N> {
    /// None if nothing was promised.
    pub fn new(belief: &Belief, subgame: &Subgame<N>) -> Option<Self> {
        let reading = &belief.wary;
        let hand = |(&(hand, weight), &promise): (&(_, f32), _)| {
            let fits = |&at: &usize| (subgame.holdings[at].0.cards() & hand).is_empty();
            let beside: Vec<_> = (0..subgame.holdings.len()).filter(fits).collect();
            let faced = beside.iter().map(|&at| subgame.holdings[at].1).sum::<f32>() + TINY;
            let hit_by = Lanes::each(&subgame.shots, |shot| shot.hits(hand));
            Hand { weight, promise, hit_by, beside, faced, stress: 0.0 }
        };
        (!belief.promises.is_empty()).then(|| {
            let worth = worth_of_hit(reading.turn(), reading.face_down()) + LEAST_WORTH;
            let reply = Outlook::after(reading.turn() - 1, FACE_DOWN - reading.face_down()).reply + LEAST_WORTH;
            let hands = iter::zip(&reading.ranges[reading.defender()], &belief.promises).map(hand).collect();
            Self { hands, cost: worth + NEXT_SHARE * (reply - worth), worth }
        })
    }

    /// Lets the opponent shift its weight, given how often each holding takes each shot, and what each of its hands
    /// wins by replying to a miss and to a hit. Adds the hits on the shifted weight to `values`, and gives the factor on
    /// each hand's replies.
    pub fn shift(&mut self, weights: &[Lanes<N>], winnings: &[Vec<Lanes<N>>; 2], values: &mut [Lanes<N>]) -> Vec<f32> {
        let gain = |(at, hand): (usize, &Hand<N>)| {
            let shots: Lanes<N> = hand.beside.iter().map(|&at| weights[at]).sum();
            let struck = (shots * hand.hit_by).sum() / hand.faced;
            let next = (winnings[0][at] + (winnings[1][at] - winnings[0][at]) * hand.hit_by).sum() / hand.faced;
            (self.cost * (hand.promise.struck - struck) + NEXT_SHARE * (next - hand.promise.next)) / self.worth
        };
        let gains: Vec<_> = self.hands.iter().enumerate().map(gain).collect();
        // What all hands gain alike, no choice of hand can add to.
        let mean = self.mean(&gains);
        let learn = |(hand, gain): (&mut Hand<N>, f32)| {
            hand.stress = (hand.stress + STEP * (gain - mean)) / (1.0 + STEP * GIVE);
            // One step ahead, as the regrets are.
            growth(hand.stress + STEP * (gain - mean - GIVE * hand.stress))
        };
        let factors: Vec<_> = iter::zip(&mut self.hands, gains).map(learn).collect();

        let scale = 1.0 / (self.mean(&factors) + TINY);
        let charge = |(hand, factor): (&Hand<N>, f32)| {
            let shift = factor * scale - 1.0;
            let hits = hand.hit_by * (hand.weight * shift * self.cost);
            hand.beside.iter().for_each(|&at| values[at] += hits);
            1.0 + NEXT_SHARE * shift
        };
        iter::zip(&self.hands, factors).map(charge).collect()
    }

    fn mean(&self, by_hand: &[f32]) -> f32 {
        let chances = self.hands.iter().map(|hand| hand.weight * hand.faced);
        chances.clone().zip(by_hand).map(|(chance, value)| chance * value).sum::<f32>() / (chances.sum::<f32>() + TINY)
    }
}
