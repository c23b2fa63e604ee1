//! The ways in which a searching bot takes other seats to play.

use super::sarsa::Network;
use crate::games::birdhead::{Birdhead, Cards, PublicState, plays};

#[derive(Clone, Copy)]
pub enum Style {
    Greedy,
    Sarsa,
}

impl Style {
    /// For the seat in turn. `network` is that of `sarsa`.
    #[inline]
    pub fn play(self, network: &Network, game: &Birdhead, scratch: &mut Vec<Cards>) -> Cards {
        match self {
            Self::Greedy => plays::highest(game.hand(game.table().turn()), game.table().to_match()),
            Self::Sarsa => network.play(game, scratch),
        }
    }
}

/// How closely a seat is taken to keep to its style.
pub struct Strictness<'a> {
    pub network: &'a Network,
    /// A play that the network values this much less than its best is half as plausible.
    pub small_regret: f32,
    /// The plausibility of a play that makes no sense for a hand: nobody keeps to a style entirely.
    pub surprise: f32,
}

impl Strictness<'_> {
    /// How well a play suits a hand at a table: above 0, and 1 for the expected play.
    pub fn plausibility(
        &self,
        style: Style,
        table: &PublicState,
        hand: Cards,
        play: Cards,
        scratch: &mut Vec<Cards>,
    ) -> f32 {
        match style {
            Style::Greedy if play == plays::highest(hand, table.to_match()) => 1.0,
            Style::Greedy => self.surprise,
            Style::Sarsa => {
                let regret = self.network.regret(table, hand, play, scratch) / self.small_regret;
                self.surprise.max(1.0 / (1.0 + regret * regret))
            }
        }
    }
}
