//! The defender's half of a subgame: a shot back for each result that it sees and each set of cards that it has.

use std::{collections::BTreeMap, iter};

use arrayvec::ArrayVec;

use super::cfr::Regret;
use crate::games::algolike::{
    DECK, MAX_FACE_DOWN, Numbers,
    bots::{
        lanes::Lanes,
        reading::{CELLS, Holding, Reading, cells},
    },
};

#[derive(Default)]
pub struct Replies<const N: usize> {
    /// For each set of cards that the defender may have after its draw: the hands that may have drawn to it. To the
    /// defender's guess, it is all one which of its cards it has just drawn.
    sets: Vec<ArrayVec<u16, { MAX_FACE_DOWN + 1 }>>,
    draw_chance: f32,
    decisions: Vec<Decision>,
    /// The sets that come to each decision, in turn.
    sources: Vec<u16>,
    /// Those of each decision in turn, each with its number of victims.
    options: Vec<(Regret<N>, usize)>,
    /// The holdings that each option hits, in turn.
    victims: Vec<u16>,
}

/// How many of each it has.
struct Decision {
    sources: usize,
    options: usize,
}

#[inline]
fn take<'a>(list: &mut &'a [u16], count: usize) -> &'a [u16] {
    list.split_off(..count).expect("a list holds all that was counted")
}

#[inline]
fn sum_at<const N: usize>(values: &[Lanes<N>], places: &[u16]) -> Lanes<N> {
    places.iter().map(|&at| values[usize::from(at)]).sum()
}

#[inline]
fn add_at<const N: usize>(values: &mut [Lanes<N>], places: &[u16], more: Lanes<N>) {
    places.iter().for_each(|&at| values[usize::from(at)] += more);
}

impl<const N: usize> Replies<N> {
    /// Each group has the places of holdings that look alike after this result.
    pub fn new(reading: &Reading, holdings: &[(Holding, f32)], groups: &[Vec<usize>], hit: bool) -> Self {
        let mut replies = Self { draw_chance: 1.0 / (DECK - reading.turn() - 1) as f32, ..Self::default() };
        let mut sets = BTreeMap::<Numbers, ArrayVec<_, _>>::new();
        for (at, &(hand, _)) in (0..).zip(&reading.ranges[reading.defender()]).filter(|_| !groups.is_empty()) {
            reading.draws(hand).for_each(|holding| sets.entry(holding.cards()).or_default().push(at));
        }
        for group in groups {
            // Sets are one to the guess if they differ only in cards that rule no holding out.
            let telling = group.iter().fold(Numbers::NONE, |cards, &at| cards | holdings[at].0.cards());
            let mut known: Vec<_> = sets.keys().map(|&cards| cards & telling).zip(0..).collect();
            known.sort_unstable();
            for sources in known.chunk_by(|first, second| first.0 == second.0) {
                let suspects = group.iter().map(|&at| (at as u16, holdings[at].0));
                let suspects = suspects.filter(|(_, holding)| (holding.cards() & sources[0].0).is_empty());
                let suspects: Vec<_> = suspects.map(|(at, holding)| (at, reading.hidden_after(holding, hit))).collect();
                if !suspects.is_empty() {
                    replies.sources.extend(sources.iter().map(|&(_, at)| at));
                    let options = replies.add_options(&suspects);
                    replies.decisions.push(Decision { sources: sources.len(), options });
                }
            }
        }
        Self { sets: sets.into_values().collect(), ..replies }
    }

    /// Adds the shots at these face-down cards, and says how many. At most 84 holdings are suspects: three cards of
    /// the nine that the defender cannot see.
    fn add_options(&mut self, suspects: &[(u16, Numbers)]) -> usize {
        let mut hit_by = [0u128; CELLS];
        for (bit, &(_, hidden)) in suspects.iter().enumerate() {
            cells(hidden).for_each(|cell| hit_by[cell] |= 1 << bit);
        }
        // A shot is no option if another hits all that it does.
        let mut options = ArrayVec::<u128, CELLS>::new();
        for set in hit_by.into_iter().filter(|&set| set != 0) {
            if options.iter().all(|other| set & !other != 0) {
                options.retain(|other| *other & !set != 0);
                options.push(set);
            }
        }
        for set in &options {
            let victims = suspects.iter().enumerate().filter(|(bit, _)| (set >> bit) & 1 == 1);
            self.victims.extend(victims.map(|(_, &(at, _))| at));
            self.options.push((Regret::new(Lanes([1.0 / options.len() as f32; N])), set.count_ones() as usize));
        }
        options.len()
    }

    /// One round of learning, where `prizes` is what it is worth to hit each holding. Adds to `winnings` what each of
    /// the defender's hands won before it.
    pub fn learn(&mut self, prizes: &[Lanes<N>], winnings: &mut [Lanes<N>]) {
        let (mut later_options, mut victims, mut sources) =
            (&mut self.options[..], &self.victims[..], &self.sources[..]);
        let (mut by_set, mut values) = (vec![Lanes::ZERO; self.sets.len()], [Lanes::ZERO; CELLS]);
        for decision in &self.decisions {
            let options = later_options.split_off_mut(..decision.options).expect("a decision has its options");
            let (mut expected, mut total) = (Lanes::ZERO, Lanes::ZERO);
            for ((option, count), value) in iter::zip(&*options, &mut values) {
                *value = sum_at(prizes, take(&mut victims, *count));
                expected += *value * option.chance;
            }
            for ((option, _), &value) in iter::zip(&mut *options, &values) {
                option.add(value - expected);
                total += option.chance;
            }
            let share = total.map(f32::recip);
            options.iter_mut().for_each(|(option, _)| option.chance = option.chance * share);
            add_at(&mut by_set, take(&mut sources, decision.sources), expected);
        }
        iter::zip(&self.sets, by_set).for_each(|(hands, value)| add_at(winnings, hands, value * self.draw_chance));
    }

    /// Adds to `struck`, for each holding, the weight of the defender's hands whose reply hits it.
    pub fn strike(&self, defences: &[Lanes<N>], struck: &mut [Lanes<N>]) {
        let by_set: Vec<_> = self.sets.iter().map(|hands| sum_at(defences, hands) * self.draw_chance).collect();
        let (mut options, mut victims, mut sources) = (self.options.iter(), &self.victims[..], &self.sources[..]);
        for decision in &self.decisions {
            let reach = sum_at(&by_set, take(&mut sources, decision.sources));
            for (option, count) in options.by_ref().take(decision.options) {
                add_at(struck, take(&mut victims, *count), option.chance * reach);
            }
        }
    }
}
