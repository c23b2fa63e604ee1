//! The search: the likeliest actions are played on in the same deals, until one is left or the budget is gone.

use rand::SeedableRng;

use super::player::{Player, after};
use crate::{
    engine::{Game, NoEvents, Rng, Seat},
    games::duel::{Action, Duel, belief::Belief},
};

const MOST_RUNNERS: usize = 6;
/// The first look at an action counts as so many deals.
const FIRST_LOOK_WEIGHT: f64 = 2.0;
/// An action drops out when, by this many standard errors, it cannot gain [`TRIFLE`] on the leader.
const DEVIATIONS: f64 = 2.0;
const TRIFLE: f64 = 0.002;
/// Each pair is taken to have differed by this much in one more deal, so that a few like results settle nothing.
const SURPRISE: f64 = 0.06;

struct Runner {
    action: Action,
    /// Its place in the field at the start.
    lane: usize,
    first_look: f64,
    total: f64,
    /// By the other's lane: the sum of the squares of their differences.
    squares: [f64; MOST_RUNNERS],
}

impl Runner {
    fn score(&self, deals: f64) -> f64 {
        (self.total + FIRST_LOOK_WEIGHT * self.first_look) / (deals + FIRST_LOOK_WEIGHT)
    }

    fn may_overtake(&self, leader: &Self, deals: f64) -> bool {
        let spread = (self.squares[leader.lane] - (self.total - leader.total).powi(2) / deals).max(0.0);
        let error = (spread + SURPRISE * SURPRISE).sqrt() / deals;
        self.score(deals) + DEVIATIONS * error > leader.score(deals) + TRIFLE
    }
}

pub struct Race<'a> {
    pub player: Player<'a>,
    pub belief: &'a Belief,
    pub seat: Seat,
    /// Of [`Player::work`].
    pub budget: u64,
    /// Played before the network judges, the current one included.
    pub turns: u32,
}

impl Race<'_> {
    /// `looks` has at least one action, each with its chance at a first look.
    pub fn run(&mut self, mut looks: Vec<(Action, f32)>, rng: &mut Rng) -> Action {
        looks.sort_by(|one, other| other.1.total_cmp(&one.1));
        let runner = |(lane, &(action, chance)): (usize, &(Action, f32))| Runner {
            action,
            lane,
            first_look: chance.into(),
            total: 0.0,
            squares: [0.0; MOST_RUNNERS],
        };
        let mut runners: Vec<_> = looks.iter().take(MOST_RUNNERS).enumerate().map(runner).collect();
        let mut deals = 0.0;
        while runners.len() > 1 && self.player.work() < self.budget {
            let (deal, luck) = (self.belief.sample(rng), Rng::from_rng(rng));
            let play = |runner: &Runner| Some((runner.lane, self.play_on(&deal, runner.action, &luck)?));
            let Some(chances) = runners.iter().map(play).collect::<Option<Vec<_>>>() else { break };
            for (runner, &(_, own)) in runners.iter_mut().zip(&chances) {
                runner.total += own;
                chances.iter().for_each(|&(lane, other)| runner.squares[lane] += (own - other).powi(2));
            }
            deals += 1.0;
            runners.sort_by(|one, other| other.score(deals).total_cmp(&one.score(deals)));
            let leader = runners.remove(0);
            runners.retain(|runner| deals < 4.0 || runner.may_overtake(&leader, deals));
            runners.insert(0, leader);
        }
        runners[0].action
    }

    /// `None` if the budget runs out on the way.
    fn play_on(&mut self, deal: &Duel, action: Action, luck: &Rng) -> Option<f64> {
        let (mut duel, last_turn) = (after(deal, self.seat, action), deal.turn().max(1) + self.turns - 1);
        self.player.rng = luck.clone();
        while let Some(seat) = duel.to_act().first().filter(|_| duel.turn() <= last_turn) {
            if self.player.work() >= self.budget {
                return None;
            }
            let action = self.player.choose(&duel, seat);
            duel.apply(seat, action, &mut NoEvents);
        }
        Some(self.player.chance(&mut duel, self.seat).into())
    }
}
