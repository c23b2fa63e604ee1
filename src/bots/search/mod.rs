//! `search`: information-set Monte Carlo tree search, for any game.
//!
//! Each simulation samples a position that fits the view, follows one shared tree of actions as far as it goes,
//! and plays on from there as the game's [`Guide`] says.

mod run;
#[cfg(test)]
mod tests;
mod tree;
mod worlds;

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use run::Run;
use tree::{Node, Tree};
use worlds::Worlds;

use super::{Bot, BotError, Entry, Level, Options, Roster, SharedBot};
use crate::engine::{Game, Infer, MAX_SEATS, NoEvents, Outcome, Rng, Seat, Viewer, pace};

/// By seat: the share of first place that it can expect, from 0 to 1.
pub type Shares = [f32; MAX_SEATS];

/// What a game knows that helps its search. With nothing overridden, rollouts are random and run to the end.
pub trait Guide<G: Game>: Send + Sync + 'static {
    /// The default budget, which takes about 50 ms.
    const SIMULATIONS: u32;
    /// The default weight of UCB's exploration term. Shares that differ little call for less.
    const EXPLORATION: f32 = 0.7;
    /// The other seats are taken to play the rollout policy, and the tree only answers it. Otherwise they search
    /// in the tree too.
    const OTHERS_FOLLOW_POLICY: bool = false;
    /// How often a decision is left to the rollout policy before the tree takes it over. The better the policy, the
    /// more it takes to improve on it.
    const VISITS_TO_BRANCH: u32 = 4;

    /// Positions that fit `view`, for the simulations to start from in turn, if the guide knows which are likelier
    /// than `sample` does. With none, each simulation samples its own.
    fn likely_worlds(&self, _view: &G::View, _sample: &G, _simulations: u32, _rng: &mut Rng) -> Vec<G> {
        Vec::new()
    }

    /// The rollout policy: a legal action, chosen on what `seat` may know.
    #[inline(always)]
    fn rollout_action(&self, game: &G, seat: Seat, rng: &mut Rng, scratch: &mut Vec<G::Action>) -> G::Action {
        game.random_action(seat, rng, scratch)
    }

    /// An evaluation that ends the simulation here. It is asked before each step of a game that is not over, in the
    /// tree too, except the first. `start` is the searching seat's view, and `rollout_steps` have been taken since
    /// the tree was left.
    #[inline(always)]
    fn cut_off(&self, _start: &G::View, _game: &G, _rollout_steps: u32) -> Option<Shares> {
        None
    }

    /// Plays on by the policy, to the cut-off or the end.
    fn roll_out(&self, start: &G::View, game: &mut G, rng: &mut Rng, scratch: &mut Vec<G::Action>) -> Shares {
        let mut steps = 0;
        while let Some(seat) = game.to_act().first() {
            if let Some(shares) = self.cut_off(start, game, steps) {
                return shares;
            }
            if pace::pause_at(steps as usize).is_err() {
                return Shares::default();
            }
            let action = self.rollout_action(game, seat, rng, scratch);
            game.apply(seat, action, &mut NoEvents);
            steps += 1;
        }
        final_shares(&game.outcome().expect("a game with no seat to act is over"))
    }
}

pub fn final_shares(outcome: &Outcome) -> Shares {
    std::array::from_fn(|seat| if seat < outcome.places().len() { outcome.win_share(seat) } else { 0.0 })
}

/// Plain random rollouts to the end of the game.
struct Unguided;

impl<G: Game> Guide<G> for Unguided {
    const SIMULATIONS: u32 = 1000;
}

/// The levels of a game that brings none of its own. Their ratings are not measured: they only anchor its ladder.
const LEVELS: [Level; 4] = [
    Level { name: "best", spec: "search:sims=3000", rating: 30.0 },
    Level { name: "easy", spec: "search:sims=10", rating: 15.0 },
    Level { name: "normal", spec: "search:sims=200", rating: 25.0 },
    Level { name: "hard", spec: "search:sims=3000", rating: 30.0 },
];

/// Gives a game `search`, with random rollouts, and the levels.
pub fn enlist<G: Infer<Prior = ()>>(roster: &mut Roster<G>) {
    let about = "Tries each action in many deals that fit its view, and plays on at random.";
    let mut enlisted =
        Roster::with([Entry::new("search", about, None, |options| build(Unguided, (), options))], LEVELS);
    std::mem::swap(roster, &mut enlisted);
    roster.add_all(enlisted);
}

/// Whether [`enlist`] gives a bot of this name.
pub fn gives(name: &str) -> bool {
    name == "search" || LEVELS.iter().any(|level| level.name == name)
}

/// `search` with its options `sims`, `explore` and `rollout`, which is `guided` or `random`.
pub fn build<G: Infer, R: Guide<G>>(
    guide: R,
    prior: G::Prior,
    options: &mut Options<'_>,
) -> Result<SharedBot<G>, BotError> {
    let simulations = options.simulations(R::SIMULATIONS)?;
    match options.word("rollout", &["guided", "random"])? {
        "guided" => Search::shared(guide, prior, simulations, options),
        _ => Search::shared(Unguided, prior, simulations, options),
    }
}

pub struct Search<G: Infer, R> {
    guide: R,
    prior: G::Prior,
    simulations: u32,
    exploration: f32,
}

impl<G: Infer, R: Guide<G>> Search<G, R> {
    /// For a game with several guides, which reads `sims` and `rollout` itself.
    pub fn shared(
        guide: R,
        prior: G::Prior,
        simulations: u32,
        options: &mut Options<'_>,
    ) -> Result<SharedBot<G>, BotError> {
        let exploration = options.number("explore", R::EXPLORATION, 0.0..=10.0)?;
        Ok(Arc::new(Self { guide, prior, simulations, exploration }))
    }
}

impl<G: Infer, R: Guide<G>> Bot<G> for Search<G, R> {
    fn choose(&self, view: &G::View, legal: &[G::Action], rng: &mut Rng) -> usize {
        if legal.len() == 1 {
            return 0;
        }
        let Ok(belief) = G::belief(view, &self.prior) else { return rng.random_range(0..legal.len()) };
        let sample = G::sample(&belief, rng);
        let Some(seat) = sample.to_act().iter().find(|&seat| sample.view(Viewer::Seat(seat)) == *view) else {
            return rng.random_range(0..legal.len());
        };
        let mut run = Run::new(&self.guide, view, seat, Tree::new(self.exploration, Rng::from_rng(rng)));
        let likely_worlds = self.guide.likely_worlds(view, &sample, self.simulations, rng);
        let mut worlds = Worlds::new(&belief, likely_worlds, rng.random());
        for _ in (0..self.simulations).take_while(|_| pace::pause().is_ok()) {
            let first = run.tree.select(Node::ROOT, seat, legal);
            // Every action meets the same worlds in the same order, so that luck cancels out between them.
            let (mut world, mut world_rng) = worlds.nth(first.visits as usize);
            run.simulate(&mut world, legal[first.index].clone(), &mut world_rng);
        }
        run.tree.most_visited(seat, legal)
    }
}
