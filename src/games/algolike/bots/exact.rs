//! The guess most likely to be right, if every deal that fits the table is as likely as any other.

use std::sync::Arc;

use rand::RngExt;

use super::{
    find_attack,
    plan::{Plan, Planner},
    reading::{Holding, Reading, Shot, Shots, Tally},
};
use crate::{
    bots::Bot,
    engine::Rng,
    games::algolike::{Action, Algolike, Attack, View, opponent},
};

pub struct Exact;

impl Exact {
    /// One of the likeliest shots, for a seat that is to attack.
    pub fn shot(view: &View, rng: &mut Rng) -> Shot {
        let defence = &view.hands[opponent(view.attacking_seat())];
        let (mut tally, face_up) = (Tally::default(), defence.seen());
        defence.for_each_filling(view.unseen(), &mut |hand| tally.add(hand, face_up, 1.0));
        let shots = tally.likeliest();
        shots[rng.random_range(0..shots.len())]
    }

    /// How often it takes this shot with this holding.
    pub fn chance(reading: &Reading, holding: Holding, shot: Shot) -> f32 {
        let shots = Self::shots(reading, holding);
        if shots.contains(&shot) { 1.0 / shots.len() as f32 } else { 0.0 }
    }

    pub fn shots(reading: &Reading, holding: Holding) -> Shots {
        reading.tally(reading.defences(holding.cards()).map(|(hand, _)| (hand, 1.0))).likeliest()
    }
}

impl Bot<Algolike> for Exact {
    fn choose(&self, view: &View, legal: &[Action], rng: &mut Rng) -> usize {
        find_attack(legal, Self::shot(view, rng))
    }

    fn is_quick(&self) -> bool {
        true
    }
}

impl Planner for Exact {
    fn plan(&self, reading: &Reading) -> Arc<Plan> {
        let choices = reading.holdings().flat_map(|(holding, _)| {
            let shots = Self::shots(reading, holding);
            let chance = 1.0 / shots.len() as f32;
            shots.into_iter().map(move |shot| (holding, shot, chance))
        });
        Arc::new(choices.collect())
    }

    fn read(&self, reading: &Reading, attack: Attack) -> Reading {
        reading.after(attack, |_| 1.0)
    }
}
