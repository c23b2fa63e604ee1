//! A bot that plays close to an equilibrium.
//!
//! It solves every turn of the game so far, its opponent's too, as a subgame: the attack, the reply, and a value for
//! what lies beyond. Its own turns give its plan. Its opponent's turns say what a guess tells, and what each hand may
//! expect after it, so that a lie gains little.

mod belief;
mod branch;
mod cfr;
mod forecast;
mod gadget;
mod insight;
mod outlook;
mod replies;
mod subgame;

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;

use self::{belief::Belief, subgame::Strategy};
use super::{
    plan::{Plan, Planner},
    reading::{Reading, Shot},
};
use crate::{
    bots::{Bot, BotError, Options},
    engine::{Rng, Seat, pace::Stop},
    games::algolike::{Action, Algolike, Attack, History, View, opponent},
};

pub const ROUNDS: u32 = 35;
const MOST_ROUNDS: u32 = 1000;
/// The first turn has many shots that are nearly equal, so it settles slowly. It gets this many times the rounds.
const FIRST_TURN_EFFORT: u32 = 3;

/// The first turn and the plans for the second are dear and few, so they are kept. Other turns go once they take up
/// this much.
const MOST_BYTES: usize = 4 << 20;

pub struct Solver {
    /// The chance, before any guess, that the opponent plays as `exact` does.
    trust: f32,
    /// Of regret minimisation, for each turn.
    rounds: u32,
    /// Where the game begins. A later position stands for a smaller deck.
    opening: Reading,
    /// Only saves time: a turn follows from its key.
    solved: Mutex<Solved>,
}

#[derive(Default)]
struct Solved {
    turns: HashMap<(Seat, History), Arc<Turn>>,
    /// Added since turns last went.
    bytes: usize,
}

struct Turn {
    belief: Belief,
    strategy: Strategy,
}

impl Solver {
    pub fn new(trust: f32, rounds: u32, opening: Reading) -> Self {
        Self { trust, rounds, opening, solved: Mutex::default() }
    }

    pub fn with_options(options: &mut Options<'_>) -> Result<Self, BotError> {
        let trust = options.number("trust", 0.0, 0.0..=1.0)?;
        Ok(Self::new(trust, options.number("rounds", ROUNDS, 1..=MOST_ROUNDS)?, Reading::opening(0)))
    }

    /// The turn that follows these attacks.
    fn turn(&self, reader: Seat, history: &[Attack]) -> Result<Arc<Turn>, Stop> {
        let key = (reader, history.iter().copied().collect());
        if let Some(turn) = self.solved.lock().turns.get(&key) {
            return Ok(turn.clone());
        }
        let belief = self.belief(reader, history)?;
        let rounds = if history.is_empty() { FIRST_TURN_EFFORT * self.rounds } else { self.rounds };
        let turn = Arc::new(Turn { strategy: subgame::solve(&belief, rounds)?, belief });

        let mut solved = self.solved.lock();
        if solved.bytes > MOST_BYTES {
            solved.turns.retain(|(reader, history), _| history.len() <= *reader);
            solved.bytes = 0;
        }
        solved.bytes += turn.bytes();
        solved.turns.insert(key, turn.clone());
        Ok(turn)
    }

    fn belief(&self, reader: Seat, history: &[Attack]) -> Result<Belief, Stop> {
        let Some((&attack, earlier)) = history.split_last().filter(|_| history.len() > self.opening.turn()) else {
            return Ok(Belief::new(Reading { reader, ..self.opening.clone() }, self.trust));
        };
        let turn = self.turn(reader, earlier)?;
        Ok(match &turn.strategy {
            Strategy::Own(plan) => turn.belief.after_own(attack, plan),
            Strategy::Opposing(forecast) => turn.belief.after_opposing(attack, forecast),
        })
    }
}

impl Turn {
    /// Roughly.
    fn bytes(&self) -> usize {
        let ranges: usize = self.belief.wary.ranges.iter().map(|range| 2 * size_of_val(&range[..])).sum();
        let strategy = match &self.strategy {
            Strategy::Own(plan) => plan.bytes(),
            Strategy::Opposing(forecast) => forecast.bytes(),
        };
        size_of::<Self>() + ranges + strategy
    }
}

impl Bot<Algolike> for Solver {
    fn choose(&self, view: &View, legal: &[Action], rng: &mut Rng) -> usize {
        self.choose_by_plan(view, legal, rng)
    }
}

impl Planner for Solver {
    /// It is empty if the work was stopped.
    fn plan(&self, reading: &Reading) -> Arc<Plan> {
        match self.turn(reading.reader, &reading.history).as_deref() {
            Ok(Turn { strategy: Strategy::Own(plan), .. }) => plan.clone(),
            _ => Arc::default(),
        }
    }

    fn read(&self, reading: &Reading, attack: Attack) -> Reading {
        self.follow(reading, attack)
    }

    fn follow(&self, reading: &Reading, attack: Attack) -> Reading {
        let plan = (reading.attacker() == reading.reader).then(|| self.plan(reading));
        let chance = |holding| plan.as_ref().map_or(1.0, |plan| plan.chance(holding, Shot::of(attack)));
        let mut next = reading.after(attack, chance);
        // A plan follows from the history alone, so the opponent's weights are only for those who study the solver.
        if next.is_open()
            && let Ok(belief) = self.belief(next.reader, &next.history)
        {
            next.ranges[opponent(next.reader)] = belief.opposing_range();
        }
        next
    }
}
