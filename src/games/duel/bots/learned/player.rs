//! Plays by the network alone: it tries each action, and takes the one that leaves the best chance.

use super::{candidates::narrow, inputs::Inputs, model::Evaluator};
use crate::{
    engine::{Game, NoEvents, Rng, Seat, pace},
    games::duel::{Action, Duel, Phase, bots::greedy, cards::ability::Effect},
};

/// An ordinary position has fewer inputs than this, and a step in one fewer actions. More count as more work.
const ORDINARY_SIZE: usize = 96;
/// Of the answers to a question that an action leads to.
const MOST_ANSWERS: usize = 10;

/// Whether no attack or ability is under way. The network judges only such positions, so the rules, and not the
/// network, work out what a card does when it is played.
pub fn is_quiet(duel: &Duel) -> bool {
    matches!(duel.phase(), Phase::Retreat | Phase::XSkill | Phase::Main)
}

/// The questions on the way to a quiet position at which every answer is still to be tried. `greedy` answers the rest.
#[derive(Clone, Copy)]
struct Forks {
    own_choice: bool,
    guard: bool,
}

pub struct Player<'a> {
    pub evaluator: Evaluator<'a>,
    pub rng: Rng,
    inputs: Inputs,
    spare_lists: Vec<Vec<Action>>,
    steps: u64,
    is_stopped: bool,
}

impl<'a> Player<'a> {
    pub fn new(evaluator: Evaluator<'a>, rng: Rng) -> Self {
        Self { evaluator, rng, inputs: Inputs::default(), spare_lists: Vec::new(), steps: 0, is_stopped: false }
    }

    /// What it has done so far, in positions of an ordinary size. Once it has been told to stop, more than any budget.
    pub fn work(&self) -> u64 {
        if self.is_stopped { u64::MAX } else { self.steps + self.evaluator.cards_met() as u64 }
    }

    fn count(&mut self, size: usize) {
        let before = self.steps;
        self.steps += 1 + (size / ORDINARY_SIZE).pow(2) as u64;
        if before / 8 != self.steps / 8 {
            self.is_stopped = pace::pause().is_err();
        }
    }

    fn list(&mut self, duel: &Duel, seat: Seat) -> Vec<Action> {
        let mut actions = self.spare_lists.pop().unwrap_or_default();
        duel.list(seat, 1, &mut actions);
        self.count(actions.len().isqrt() * 8);
        actions
    }

    /// The chance that `seat` wins, once what is under way has been settled.
    pub fn chance(&mut self, duel: &mut Duel, seat: Seat) -> f32 {
        self.settle(duel, seat, Forks { own_choice: true, guard: true })
    }

    pub fn chance_after(&mut self, duel: &Duel, seat: Seat, action: Action) -> f32 {
        self.chance(&mut after(duel, seat, action), seat)
    }

    fn settle(&mut self, duel: &mut Duel, seat: Seat, mut forks: Forks) -> f32 {
        while let Some(actor) = duel.to_act().first() {
            if is_quiet(duel) || self.is_stopped {
                self.inputs.read(duel, seat);
                self.count(self.inputs.rows.len() + self.inputs.cards.len());
                return self.evaluator.chance(&self.inputs);
            }
            let answers = self.list(duel, actor);
            let is_fork = (2..=MOST_ANSWERS).contains(&answers.len())
                && match duel.phase() {
                    Phase::Guard => std::mem::take(&mut forks.guard),
                    Phase::Choose if matches!(duel.effect(), Some(Effect::Pay { .. })) => false,
                    Phase::Choose | Phase::Confirm | Phase::Adjust => {
                        actor == seat && std::mem::take(&mut forks.own_choice)
                    }
                    _ => false,
                };
            if is_fork {
                let chances = answers.iter().map(|&answer| self.settle(&mut after(duel, actor, answer), seat, forks));
                let chance = if actor == seat { chances.fold(0.0, f32::max) } else { chances.fold(1.0, f32::min) };
                self.spare_lists.push(answers);
                return chance;
            }
            duel.apply(actor, answers[greedy::choose(duel, actor, &answers, &mut self.rng)], &mut NoEvents);
            self.spare_lists.push(answers);
        }
        duel.outcome().map_or(0.5, |outcome| outcome.win_share(seat))
    }

    /// For a deal that is played on. The set-up is left to `greedy`, since trying a mulligan would show the new hand.
    pub fn choose(&mut self, duel: &Duel, seat: Seat) -> Action {
        let mut actions = self.list(duel, seat);
        narrow(duel, seat, &mut actions, &mut self.rng);
        let mut best = (actions[0], f32::MIN);
        if duel.turn() == 0 {
            best.0 = actions[greedy::choose(duel, seat, &actions, &mut self.rng)];
        } else if actions.len() > 1 {
            for &action in &actions {
                let chance = self.chance_after(duel, seat, action);
                best = if chance > best.1 { (action, chance) } else { best };
            }
        }
        self.spare_lists.push(actions);
        best.0
    }
}

pub fn after(duel: &Duel, seat: Seat, action: Action) -> Duel {
    let mut next = duel.clone();
    next.apply(seat, action, &mut NoEvents);
    next
}
