use crate::{
    bots::Bot,
    engine::Rng,
    games::birdhead::{Birdhead, Cards, View, plays},
};

/// The original game's baseline. It leads as many cards as it can, of the highest rank that has that many, follows
/// with its highest match, and discards only when it must.
pub struct Greedy;

impl Bot<Birdhead> for Greedy {
    fn choose(&self, view: &View, legal: &[Cards], _: &mut Rng) -> usize {
        let play = plays::highest(view.hand, view.table.to_match());
        legal.iter().position(|&cards| cards == play).unwrap_or(0)
    }

    fn is_quick(&self) -> bool {
        true
    }
}
