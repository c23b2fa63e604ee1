//! A bot that reads and bluffs.
//!
//! It plans a turn for every holding that it might have, against an opponent who knows the plan. Bluffs come from
//! that: a guess that only some hands would make gives those hands away. To read the opponent, it works out the plan
//! that it would have followed in the other seat.

mod exchange;
mod replies;
mod solve;

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;

use self::exchange::Exchange;
use super::{
    exact::Exact,
    odds::LAST_DRAW,
    plan::{Plan, Planner},
    reading::{Reading, Shot},
};
use crate::{
    bots::{Bot, BotError, Options},
    engine::{Rng, Seat},
    games::algolike::{Action, Algolike, Attack, History, View},
};

/// By turn: how strongly it prefers a better shot to a worse. Loose play early is hard to steer with a lie. The last
/// turn in doubt has nothing left to hide.
const FOCUS: [f32; LAST_DRAW] = [8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 256.0];

/// The plans for the first turns are dear and few, so they are kept. Later ones go once this many are held.
const OPENING_TURNS: usize = 2;
const MOST_PLANS: usize = 1024;

pub struct Sly {
    /// From 0, against an opponent who reads and bluffs as it does, to 1, against one who guesses honestly.
    trust: f32,
    /// Only saves time: a plan follows from its key.
    plans: Mutex<HashMap<(Seat, History), Arc<Plan>>>,
}

impl Sly {
    pub fn new(trust: f32) -> Self {
        Self { trust, plans: Mutex::default() }
    }

    pub fn with_options(options: &mut Options<'_>) -> Result<Self, BotError> {
        options.number("trust", 0.0, 0.0..=1.0).map(Self::new)
    }

    fn by_trust(&self, wary: f32, trusting: f32) -> f32 {
        wary + self.trust * (trusting - wary)
    }
}

impl Bot<Algolike> for Sly {
    fn choose(&self, view: &View, legal: &[Action], rng: &mut Rng) -> usize {
        self.choose_by_plan(view, legal, rng)
    }
}

impl Planner for Sly {
    fn plan(&self, reading: &Reading) -> Arc<Plan> {
        let key = (reading.reader, reading.history.clone());
        if let Some(plan) = self.plans.lock().get(&key) {
            return plan.clone();
        }
        let caution = self.by_trust(1.0, 0.5);
        let focus = self.by_trust(1.0, 4.0) * FOCUS[reading.turn()];
        let plan = Arc::new(Exchange::new(reading, caution).solve(focus));
        let mut plans = self.plans.lock();
        if plans.len() >= MOST_PLANS {
            plans.retain(|(_, history), _| history.len() < OPENING_TURNS);
        }
        plans.insert(key, plan.clone());
        plan
    }

    fn read(&self, reading: &Reading, attack: Attack) -> Reading {
        // Any hand may have made any guess, so that no lie rules the truth out.
        let doubt = self.by_trust(0.1, 0.01);
        let (plan, shot) = ((self.trust < 1.0).then(|| self.plan(reading)), Shot::of(attack));
        reading.after(attack, |holding| {
            let sly = plan.as_ref().map_or(0.0, |plan| plan.chance(holding, shot));
            let honest = if self.trust > 0.0 { Exact::chance(reading, holding, shot) } else { 0.0 };
            doubt + self.by_trust(sly, honest)
        })
    }
}
