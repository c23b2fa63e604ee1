//! The part of a subgame that follows one result of the shot: a miss, or a hit.

use std::{collections::BTreeMap, iter};

use super::{
    belief::Belief,
    insight::{Defence, Insight},
    outlook::Outlook,
    replies::Replies,
};
use crate::games::algolike::{
    Numbers,
    bots::{
        lanes::Lanes,
        reading::{Holding, Range, Reading, Shot},
    },
};

/// A trace of every shot keeps the exposure smooth where no holding takes one.
const TRACE: f32 = 1e-3;

pub struct Branch<const N: usize> {
    /// Lost for each unit of exposure that the shot adds.
    leak_cost: f32,
    /// By hand of a wary defender: its weight under the shots that have this result.
    defences: Vec<Lanes<N>>,
    /// By holding: the sum of those that fit beside it.
    pub reach: Vec<Lanes<N>>,
    /// By holding: what the hits of its next attack are worth, after a reply that misses and after one that hits.
    pub insights: Vec<[Lanes<N>; 2]>,
    /// By holding: what it loses if the reply hits.
    stakes: Vec<Lanes<N>>,
    /// The holdings that look alike to the defender.
    groups: Vec<Vec<usize>>,
    replies: Replies<N>,
}

fn defences<const N: usize>(range: &Range, shots: &[Shot], hit: bool) -> Vec<Defence<N>> {
    range.iter().map(|&(hand, weight)| (hand, Lanes::each(shots, |shot| shot.hits(hand) == hit) * weight)).collect()
}

fn weight_beside<const N: usize>(defences: &[Defence<N>], cards: Numbers) -> Lanes<N> {
    defences.iter().filter(|(hand, _)| (*hand & cards).is_empty()).map(|&(_, weights)| weights).sum()
}

fn groups(reading: &Reading, holdings: &[(Holding, f32)], shot: Shot, hit: bool) -> Vec<Vec<usize>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (at, &(holding, _)) in holdings.iter().enumerate() {
        let seen = reading.attack(holding, shot, hit);
        groups.entry((seen.attacker, seen.shown)).or_default().push(at);
    }
    groups.into_values().collect()
}

impl<const N: usize> Branch<N> {
    /// Adds to `gains` what this result is worth before a wary defender replies.
    pub fn new(
        belief: &Belief,
        shots: &[Shot],
        holdings: &[(Holding, f32)],
        hit: bool,
        gains: &mut [Lanes<N>],
    ) -> Self {
        let (reading, defender) = (&belief.wary, belief.wary.defender());
        let outlook = Outlook::of(belief, hit);
        let [wary, honest] = [reading, &belief.honest].map(|reading| defences(&reading.ranges[defender], shots, hit));
        let [reach, honest_reach]: [Vec<_>; 2] = [&wary, &honest]
            .map(|defences| holdings.iter().map(|(holding, _)| weight_beside(defences, holding.cards())).collect());

        let both = iter::zip(&wary, honest).map(|(&(hand, wary), (_, honest))| (hand, wary + honest));
        let insight = Insight::new(reading, both.collect(), shots, hit);
        let (mut by_cards, mut insights, mut stakes) = (BTreeMap::new(), Vec::new(), Vec::new());
        for (at, (holding, _)) in holdings.iter().enumerate() {
            let total = reach[at] + honest_reach[at];
            let [if_missed, if_struck] = *by_cards.entry(holding.cards()).or_insert_with(|| {
                let hits = if outlook.has_insight() { insight.next_hits(holding.cards()) } else { [Lanes::ZERO; 2] };
                [0, 1].map(|reply| hits[reply] * total.inverse() * outlook.insight[reply])
            });
            let stake = (if_missed - if_struck).map(|more| outlook.reply + more).positive();
            gains[at] += total * if_missed.map(|more| outlook.base + more);
            gains[at] += honest_reach[at] * stake * -outlook.reply_rate;
            insights.push([if_missed, if_struck]);
            stakes.push(stake);
        }

        let groups = groups(reading, holdings, shots[0], hit);
        let replies = Replies::new(reading, holdings, if outlook.heeds_reply() { &groups } else { &[] }, hit);
        let defences = wary.into_iter().map(|(_, weights)| weights).collect();
        let branch = Self { leak_cost: outlook.leak, defences, reach, insights, stakes, groups, replies };
        // The odds have already counted the exposure of a shot that tells nothing.
        branch.add_exposure(|at| Lanes([holdings[at].1; N]), branch.leak_cost, gains);
        branch
    }

    /// Lets the defender learn from `weights`, which is how often each holding takes each shot. Gives what the replies
    /// of each of its hands were winning.
    pub fn learn(&mut self, weights: &[Lanes<N>]) -> Vec<Lanes<N>> {
        let prizes: Vec<_> = iter::zip(weights, &self.stakes).map(|(&weight, &stake)| weight * stake).collect();
        let mut winnings = vec![Lanes::ZERO; self.defences.len()];
        self.replies.learn(&prizes, &mut winnings);
        winnings
    }

    /// Takes the cost of the replies off `values`, with a factor on each of the defender's hands. Gives the part of
    /// `reach` whose reply hits.
    pub fn charge_replies(&self, factors: &[f32], values: &mut [Lanes<N>]) -> Vec<Lanes<N>> {
        let defences: Vec<_> = iter::zip(&self.defences, factors).map(|(&weights, &factor)| weights * factor).collect();
        let mut struck = vec![Lanes::ZERO; values.len()];
        self.replies.strike(&defences, &mut struck);
        for ((value, &struck), &stake) in iter::zip(values, &struck).zip(&self.stakes) {
            *value = *value - struck * stake;
        }
        struck
    }

    /// Takes off `values` the cost of what the shots give away for later turns.
    pub fn charge_leaks(&self, weights: &[Lanes<N>], holdings: &[(Holding, f32)], values: &mut [Lanes<N>]) {
        self.add_exposure(|at| weights[at].map(|weight| weight + TRACE * holdings[at].1), -self.leak_cost, values);
    }

    /// A group's exposure is the Euclidean length of its holdings' chances: 1 for a hand that everyone knows, and less
    /// for one among many. Each holding gets its own part in that, times `factor`.
    fn add_exposure(&self, weights: impl Fn(usize) -> Lanes<N>, factor: f32, values: &mut [Lanes<N>]) {
        for group in self.groups.iter().filter(|_| factor != 0.0) {
            let chance = |at: usize| weights(at) * self.reach[at];
            let length = group.iter().map(|&at| chance(at).squared()).sum::<Lanes<N>>().map(f32::sqrt);
            let rate = length.inverse() * factor;
            group.iter().for_each(|&at| values[at] += chance(at) * rate * self.reach[at]);
        }
    }
}
