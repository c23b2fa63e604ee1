//! One seat's decisions in one game, and what they teach: advantage actor-critic.
//!
//! The network has an output for each action id, which is a logit, and then one for the seat's chance of winning.

use rand::RngExt;

use crate::{
    bots::learning::{Network, Pass},
    engine::Rng,
};

/// The λ of generalised advantage estimation: how far a decision is judged by later ones rather than by the next.
const LAMBDA: f32 = 0.6;

#[derive(Default)]
pub struct Episode(Vec<Decision>);

struct Decision {
    pass: Pass,
    options: Vec<Chance>,
    /// A position in `options`.
    chosen: usize,
}

struct Chance {
    id: usize,
    chance: f32,
    log: f32,
}

impl Episode {
    /// Draws one of `ids` by the network's chances, and gives its position.
    pub fn choose(&mut self, network: &Network, inputs: Vec<(usize, f32)>, ids: &[u32], rng: &mut Rng) -> usize {
        let pass = network.forward(inputs);
        let options = softmax(&pass.output, ids);
        let mut left = rng.random::<f32>();
        let is_drawn = |option: &Chance| {
            left -= option.chance;
            left < 0.0
        };
        let chosen = options.iter().position(is_drawn).unwrap_or(ids.len() - 1);
        self.0.push(Decision { pass, options, chosen });
        chosen
    }

    /// Adds the slopes of the loss to `gradient`, now that the game has ended with this reward.
    /// `entropy_weight` keeps the network trying actions that look worse.
    pub fn teach(self, reward: f32, entropy_weight: f32, network: &Network, gradient: &mut [f32]) {
        let mut target = reward;
        for Decision { pass, options, chosen } in self.0.into_iter().rev() {
            let value_output = pass.output.len() - 1;
            let value = pass.output[value_output];
            let advantage = target - value;
            let entropy: f32 = options.iter().map(|option| -option.chance * option.log).sum();
            let mut slopes = vec![0.0; pass.output.len()];
            for Chance { id, chance, log } in &options {
                slopes[*id] = chance * (advantage + entropy_weight * (log + entropy));
            }
            slopes[options[chosen].id] -= advantage;
            slopes[value_output] = -advantage;
            network.backward(&pass, slopes, gradient);
            target = value + LAMBDA * advantage;
        }
    }
}

fn softmax(logits: &[f32], ids: &[u32]) -> Vec<Chance> {
    /// Lower chances would be subnormal numbers in the slopes, which are slow.
    const LOWEST_LOG: f32 = -30.0;
    let highest = ids.iter().map(|&id| logits[id as usize]).fold(f32::MIN, f32::max);
    let unscaled = |&id: &u32| {
        let log = (logits[id as usize] - highest).max(LOWEST_LOG);
        Chance { id: id as usize, chance: log.exp(), log }
    };
    let mut options: Vec<_> = ids.iter().map(unscaled).collect();
    let sum: f32 = options.iter().map(|option| option.chance).sum();
    let log_sum = sum.ln();
    for option in &mut options {
        option.chance /= sum;
        option.log -= log_sum;
    }
    options
}
