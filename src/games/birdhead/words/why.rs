//! Why a card cannot be played, or cannot join those that are selected.

use super::faces;
use crate::{
    games::birdhead::{
        Cards,
        plays::{self, MOST_CARDS, Obstacle},
    },
    say,
    wire::{
        pb::BirdheadView,
        words::{Guidance, Scene, Unusable},
    },
};

pub fn guidance(scene: &Scene, table: &BirdheadView) -> Option<Guidance> {
    let (hand, to_match) = (Cards::from_ranks(&table.hand)?, Cards::from_ranks(&table.to_match)?);
    let mut guidance = Guidance::default();
    if scene.legal().is_empty() {
        let held = hand.ranks_held(1).each_rank().map(|card| unusable((), card));
        guidance.explain("", held, |()| say!(scene, "why-not-your-turn"));
        return Some(guidance);
    }
    let mut legal = Vec::new();
    plays::list(hand, to_match, &mut legal);
    // Each selection is reached once, by adding its cards lowest first.
    let mut selections = vec![Cards::NONE];
    while let Some(selected) = selections.pop() {
        let mut blocked = Vec::new();
        for card in (hand - selected).ranks_held(1).each_rank() {
            match plays::obstacle(hand, to_match, &legal, selected + card) {
                Some(obstacle) => blocked.push(unusable(obstacle, card)),
                None if card.highest_rank() >= selected.highest_rank() => selections.push(selected + card),
                None => {}
            }
        }
        guidance.explain(&selected.to_string(), blocked, |&obstacle| word(scene, obstacle, hand, to_match, selected));
    }
    Some(guidance)
}

fn shown(cards: Cards) -> String {
    faces(&cards.ranks().map(u32::from).collect::<Vec<_>>())
}

fn unusable<Why>(why: Why, card: Cards) -> Unusable<Why> {
    Unusable { why, card: card.to_string(), name: shown(card) }
}

fn word(scene: &Scene, obstacle: Obstacle, hand: Cards, to_match: Cards, selected: Cards) -> String {
    let (cards, lowest) = (shown(to_match), shown(hand.lowest(to_match.len())));
    match obstacle {
        Obstacle::MixedLead => say!(scene, "birdhead-why-one-rank"),
        Obstacle::LongLead => say!(scene, "birdhead-why-longest", count = MOST_CARDS),
        Obstacle::WholeHand => say!(scene, "birdhead-why-keep-one"),
        Obstacle::TooMany => say!(scene, "birdhead-why-enough", count = to_match.len()),
        Obstacle::MustDiscard => say!(scene, "birdhead-why-must-discard", cards = cards, lowest = lowest),
        Obstacle::TooLow if selected.is_empty() => say!(scene, "birdhead-why-too-low", cards = cards, lowest = lowest),
        Obstacle::TooLow => say!(scene, "birdhead-why-neither", cards = cards, lowest = lowest),
    }
}
