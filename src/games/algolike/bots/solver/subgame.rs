//! One attack and the reply to it, for every holding at once.
//!
//! A value is the attacker's chance to win, times the weight of the defender's hands that fit beside its holding.

use std::{iter, sync::Arc};

use super::{belief::Belief, branch::Branch, cfr, forecast::Forecast};
use crate::{
    engine::pace::Stop,
    games::algolike::bots::{
        lanes::Lanes,
        plan::Plan,
        reading::{Holding, Shot},
    },
};

/// Rarer shots are left out of the plan.
const LEAST_CHANCE: f32 = 0.01;

/// How the attacker plays a turn.
pub enum Strategy {
    Own(Arc<Plan>),
    Opposing(Forecast),
}

pub struct Subgame<const N: usize> {
    /// One for each lane.
    pub shots: Vec<Shot>,
    /// With a wary attacker's weights.
    pub holdings: Vec<(Holding, f32)>,
    /// By holding: the part of each shot's value that no strategy changes.
    pub gains: Vec<Lanes<N>>,
    /// After a miss, and after a hit.
    pub branches: [Branch<N>; 2],
}

pub fn solve(belief: &Belief, rounds: u32) -> Result<Strategy, Stop> {
    let mut shots = belief.wary.distinct_shots();
    // To throw a turn away is seldom best, and would look foolish in a hint.
    if belief.is_own_turn() {
        shots.pop();
    }
    match shots.len() {
        ..=12 => solve_in::<12>(belief, shots, rounds),
        13..=20 => solve_in::<20>(belief, shots, rounds),
        // Three cards among eleven numbers give 27 shots that may hit.
        _ => solve_in::<28>(belief, shots, rounds),
    }
}

fn solve_in<const N: usize>(belief: &Belief, shots: Vec<Shot>, rounds: u32) -> Result<Strategy, Stop> {
    let holdings: Vec<_> = belief.wary.holdings().collect();
    let mut gains = vec![Lanes::<N>::ZERO; holdings.len()];
    let branches = [false, true].map(|hit| Branch::new(belief, &shots, &holdings, hit, &mut gains));
    let mut subgame = Subgame { shots, holdings, gains, branches };

    let means = cfr::learn(&mut subgame, belief, rounds)?;
    if !belief.is_own_turn() {
        return Ok(Strategy::Opposing(Forecast::new(&subgame, &means)));
    }
    let choices = iter::zip(&subgame.holdings, means.chances).flat_map(|(&(holding, _), mix)| {
        let mix = mix.map(|chance| if chance > LEAST_CHANCE { chance } else { 0.0 }).shares();
        let chances = iter::zip(&subgame.shots, mix.0).filter(|&(_, chance)| chance > 0.0);
        chances.map(move |(&shot, chance)| (holding, shot, chance))
    });
    Ok(Strategy::Own(Arc::new(choices.collect())))
}
