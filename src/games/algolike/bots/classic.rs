//! The baseline, in the manner of the original's computer player. Other bots are measured against it, so it stays
//! as it is.

use rand::seq::IteratorRandom;

use super::{find_attack, reading::Shot};
use crate::{
    bots::Bot,
    engine::Rng,
    games::algolike::{Action, Algolike, View, opponent},
};

pub struct Classic;

impl Bot<Algolike> for Classic {
    fn choose(&self, view: &View, legal: &[Action], rng: &mut Rng) -> usize {
        let (hand, unseen) = (&view.hands[opponent(view.attacking_seat())], view.unseen());
        let (target, candidates) = (hand.face_down_positions())
            .map(|position| (position, unseen & hand.between_face_up(position)))
            .min_by_key(|(_, candidates)| candidates.len())
            .expect("the opponent has a face-down card");
        let guess = candidates.iter().choose(rng).expect("a card's own number is a candidate");
        find_attack(legal, Shot { target, guess })
    }

    fn is_quick(&self) -> bool {
        true
    }
}
