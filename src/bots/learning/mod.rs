//! A small network and the means to fit it. Nothing here knows a game, or where its examples come from.

mod adam;
mod bins;
#[cfg(feature = "server")]
pub mod file;
mod network;

pub use adam::Adam;
pub use bins::{Bin, Bins, Census};
pub use network::{Network, Pass, add_scaled, positive, weight_count};

use crate::engine::Rng;

/// A network, with what makes its inputs and what moves its weights.
pub struct Learner {
    pub bins: Bins,
    pub network: Network,
    pub adam: Adam,
}

impl Learner {
    /// It knows nothing yet. `widths` are those of the hidden layers and then of the output.
    pub fn new(bins: Bins, widths: &[usize], rng: &mut Rng) -> Self {
        let network = Network::new([&[bins.all().len()], widths].concat(), rng);
        Self { bins, adam: Adam::new(network.weights().len()), network }
    }
}
