//! The guess most likely to be right, if every deal that fits the table is as likely as any other.

use rand::seq::IteratorRandom;

use crate::{
    bots::Bot,
    engine::Rng,
    games::algolike::{Action, Algolike, CARDS, MAX_HAND, View, opponent},
};

pub struct Exact;

impl Bot<Algolike> for Exact {
    fn choose(&self, view: &View, legal: &[Action], rng: &mut Rng) -> usize {
        let mut deals = [[0_u16; CARDS as usize]; MAX_HAND];
        view.hands[opponent(view.attacking_seat())].for_each_filling(view.unseen(), &mut |hand| {
            hand.iter().zip(&mut deals).for_each(|(number, deals)| deals[usize::from(number)] += 1);
        });
        let hits = |action: &Action| deals[usize::from(action.target)][usize::from(action.guess)];
        let most = legal.iter().map(hits).max();
        (0..legal.len()).filter(|&at| Some(hits(&legal[at])) == most).choose(rng).expect("there is a legal action")
    }

    fn is_quick(&self) -> bool {
        true
    }
}
