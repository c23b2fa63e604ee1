//! How a defender who knows the attacker's plan shoots back.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;

use crate::games::algolike::{
    DECK, MAX_FACE_DOWN, Numbers,
    bots::{
        lanes::{Lanes, TINY},
        reading::{CELLS, Reading, cells},
    },
};

/// Before this turn the defender's draw tells it little and has many ways to fall, so it is left out.
const DRAW_MATTERS_FROM: usize = 3;

#[derive(Default)]
pub struct Replies {
    decisions: Vec<Decision>,
    /// Those of each decision in turn.
    suspects: Vec<Suspect>,
}

/// The defender has seen one result, and has one set of cards.
struct Decision {
    /// After each shot: how likely this decision is, times what a hit here costs the attacker.
    cost: Lanes,
    suspects: usize,
    /// How many of the defender's own shots may hit.
    options: usize,
}

/// A holding that the attacker may have had.
struct Suspect {
    /// Its place in [`Reading::holdings`].
    holding: u16,
    /// The options that hit it.
    hit_by: ArrayVec<u8, MAX_FACE_DOWN>,
}

impl Replies {
    /// Adds the replies to a hit, or to a miss.
    pub fn add(&mut self, reading: &Reading, hit: bool, cost: f32, defences: &[(Numbers, Lanes)]) {
        // To the defender's guess, it is all one which of its cards it has just drawn.
        let mut costs = BTreeMap::<Numbers, Lanes>::new();
        for &(hand, weights) in defences.iter().filter(|(_, weights)| weights.sum() > 0.0) {
            if reading.turn() < DRAW_MATTERS_FROM {
                costs.insert(hand, weights * cost);
            } else {
                let cost = weights * (cost / (DECK - reading.turn() - 1) as f32);
                reading.draws(hand).for_each(|holding| *costs.entry(holding.cards()).or_default() += cost);
            }
        }

        // A hit shows where the drawn card went, and a miss shows its number.
        let mut alike = BTreeMap::<u8, Vec<_>>::new();
        for (at, (holding, _)) in (0..).zip(reading.holdings()) {
            let (seen, hidden) = if hit {
                (holding.hand.position(holding.drawn), holding.cards())
            } else {
                (holding.drawn, holding.hand)
            };
            alike.entry(seen).or_default().push((at, holding.cards(), hidden - reading.face_up));
        }

        for holdings in alike.values() {
            for (&known, &cost) in &costs {
                let suspects = holdings.iter().filter(|(_, cards, _)| (*cards & known).is_empty());
                self.add_decision(cost, suspects.map(|&(at, _, face_down)| (at, face_down)));
            }
        }
    }

    fn add_decision(&mut self, cost: Lanes, suspects: impl Iterator<Item = (u16, Numbers)>) {
        let (first, mut option_at, mut options) = (self.suspects.len(), [None; CELLS], 0);
        for (holding, face_down) in suspects {
            let hit_by = cells(face_down).map(|cell| {
                *option_at[cell].get_or_insert_with(|| {
                    options += 1;
                    options - 1
                })
            });
            self.suspects.push(Suspect { holding, hit_by: hit_by.collect() });
        }
        if options > 0 {
            self.decisions.push(Decision { cost, suspects: self.suspects.len() - first, options: options.into() });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.decisions.is_empty()
    }

    /// Takes the cost of being hit off each holding's values. `weights` is how often each holding takes each shot.
    pub fn charge(&self, weights: &[Lanes], values: &mut [Lanes]) {
        let mut scratch = [Lanes::ZERO; CELLS];
        let mut rest = &self.suspects[..];
        for decision in &self.decisions {
            let suspects;
            (suspects, rest) = rest.split_at(decision.suspects);
            let options = &mut scratch[..decision.options];
            options.fill(Lanes::ZERO);
            for suspect in suspects {
                let weight = weights[usize::from(suspect.holding)];
                suspect.hit_by.iter().for_each(|&option| options[usize::from(option)] += weight);
            }

            // The defender takes a shot in proportion to the fourth power of its chance to hit. That is smooth enough
            // to converge on, and puts a price on telling it a good second shot.
            let scale = options.iter().fold(Lanes::ZERO, |most, &hits| most.max(hits)).map(|most| 1.0 / (most + TINY));
            let mut total = Lanes::ZERO;
            for option in options.iter_mut() {
                *option = (*option * scale).map(|share| share.max(0.05)).squared().squared();
                total += *option;
            }

            let cost = decision.cost * total.map(|total| -1.0 / total);
            for suspect in suspects {
                let hit = suspect.hit_by.iter().fold(Lanes::ZERO, |hit, &option| hit + options[usize::from(option)]);
                values[usize::from(suspect.holding)] += hit * cost;
            }
        }
    }
}
