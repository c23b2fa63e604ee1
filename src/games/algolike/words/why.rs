//! Why a card can be neither attacked nor staked.

use super::{action, cards, letter};
use crate::{
    say,
    wire::{
        pb::AlgolikeView,
        words::{Guidance, Scene, Unusable},
    },
};

#[derive(PartialEq)]
enum Obstacle {
    NotYourTurn,
    TargetFaceUp,
    CardDrawn,
    StakeFaceUp,
}

pub fn guidance(scene: &Scene, table: &AlgolikeView) -> Guidance {
    let obstacle = |seat: u32, position: u32| {
        let mut legal = scene.legal().iter().filter_map(action);
        if scene.legal().is_empty() {
            Some(Obstacle::NotYourTurn)
        } else if !scene.is_mine(seat) {
            legal.all(|action| action.target != position).then_some(Obstacle::TargetFaceUp)
        } else if table.card_drawn {
            Some(Obstacle::CardDrawn)
        } else {
            legal.all(|action| action.attacker != Some(position)).then_some(Obstacle::StakeFaceUp)
        }
    };
    let places = (0..2).flat_map(|seat| (0..cards(table, seat).len() as u32).map(move |position| (seat, position)));
    let unusable = places.filter_map(|(seat, position)| {
        let why = obstacle(seat, position)?;
        let name = say!(scene, "algolike-owned-card", whose = scene.whose(seat), letter = letter(position));
        Some(Unusable { why, card: format!("{seat}:{position}"), name })
    });
    let mut guidance = Guidance::default();
    guidance.explain("", unusable, |obstacle| match obstacle {
        Obstacle::NotYourTurn => say!(scene, "why-not-your-turn"),
        Obstacle::TargetFaceUp => say!(scene, "algolike-why-guessed"),
        Obstacle::CardDrawn => say!(scene, "algolike-why-drawn"),
        Obstacle::StakeFaceUp => say!(scene, "algolike-why-shown"),
    });
    guidance
}
