//! `sarsa`: values each legal play with learned weights, and takes the best.

mod file;
pub mod inputs;
mod network;
#[cfg(test)]
mod tests;
mod training;

use std::sync::{Arc, LazyLock};

pub use file::WeightsError;
pub use network::Network;
use rand::RngExt;
pub use training::{Progress, Training};

use crate::{
    bots::{Bot, BotError, Options, SharedBot},
    engine::Rng,
    games::birdhead::{Birdhead, Cards, PublicState, View},
};

pub static SHIPPED: LazyLock<Arc<Network>> = LazyLock::new(|| {
    let file = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/weights/birdhead.json"));
    Arc::new(Training::from_json(file).expect("the shipped weights are sound").network)
});

struct Sarsa {
    network: Arc<Network>,
    exploration: f32,
}

pub fn build(options: &mut Options<'_>) -> Result<SharedBot<Birdhead>, BotError> {
    Ok(Arc::new(Sarsa { network: weights(options)?, exploration: options.number("explore", 0.0, 0.0..=1.0)? }))
}

/// The network that the option `weights` names, or else the shipped one.
pub fn weights(options: &mut Options<'_>) -> Result<Arc<Network>, BotError> {
    let Some(path) = options.file("weights")? else { return Ok(SHIPPED.clone()) };
    match Training::load(&path) {
        Ok(training) => Ok(Arc::new(training.network)),
        Err(error) => Err(BotError::BadOption(format!("cannot use the weights in {}: {error}", path.display()))),
    }
}

impl Bot<Birdhead> for Sarsa {
    fn choose(&self, view: &View, legal: &[Cards], rng: &mut Rng) -> usize {
        choose(&self.network, self.exploration, &view.table, view.hand, legal, rng)
    }

    fn is_quick(&self) -> bool {
        true
    }
}

/// The best of `legal`, or with the chance `exploration` any of them.
fn choose(
    network: &Network,
    exploration: f32,
    table: &PublicState,
    hand: Cards,
    legal: &[Cards],
    rng: &mut Rng,
) -> usize {
    if rng.random::<f32>() < exploration { rng.random_range(0..legal.len()) } else { network.best(table, hand, legal) }
}
