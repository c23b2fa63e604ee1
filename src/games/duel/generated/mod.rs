//! Decks of made-up cards, which look like a designer's: power follows cost, and abilities are paid for.
//!
//! `learned` trains on these, so a change here changes what the command for its shipped weights makes.

pub mod abilities;

use std::sync::Arc;

use rand::{RngExt, SeedableRng};

use self::abilities::Maker;
use super::cards::{
    Card, CardType, Deck, Element, MAX_COPIES, MIN_CARDS,
    ability::{Ability, Effect, Moment},
};
use crate::engine::Rng;

const COLOURS: [Element; 4] = [Element::Nature, Element::Fire, Element::Aqua, Element::Dark];
/// A deck's fighters take these costs in turn, unless their abilities call for more.
const COSTS: [u32; 16] = [2, 2, 3, 1, 4, 2, 3, 5, 4, 7, 6, 3, 9, 5, 2, 8];
const DEAREST: u32 = 10;

/// The decks of a seed, with the ids `G1-00`, `G1-01` and so on.
pub fn decks(seed: u64, count: usize) -> Vec<Deck> {
    let mut rng = Rng::seed_from_u64(seed);
    (1..=count).map(|number| deck(&format!("G{number}"), &mut rng)).collect()
}

pub fn cards_of(deck: &Deck) -> impl Iterator<Item = &Arc<Card>> {
    [&deck.first_energy].into_iter().chain(deck.cards.iter().map(|(card, _)| card))
}

/// A legal deck of cards of its own, whose ids and names begin with `prefix`.
pub fn deck(prefix: &str, rng: &mut Rng) -> Deck {
    let mut maker = Maker::new(rng);
    let colour = maker.any(&COLOURS);
    let is_mixed = maker.rng.random_ratio(1, 8);
    let elements = if is_mixed { [colour, colour, maker.any(&COLOURS), Element::Fene] } else { [colour; 4] };
    let tactics_in_ten = maker.rng.random_range(2..=4);
    let blank = |number: usize, element| {
        let id = format!("{prefix}-{number:02}");
        Card { pictures_path: format!("{id}.png"), name: id.clone(), id, element: Some(element), ..Card::default() }
    };

    let first_energy = Arc::new(maker.first_energy(blank(0, if is_mixed { Element::Fene } else { colour })));
    let (mut cards, mut fighters, mut room) = (Vec::<(Arc<Card>, u8)>::new(), 0, MIN_CARDS as u8);
    while room > 0 {
        let blank = blank(cards.len() + 1, maker.any(&elements));
        let card = if maker.rng.random_ratio(tactics_in_ten, 10) {
            maker.tactics(blank)
        } else {
            let mut fighter = maker.fighter_card(blank, COSTS[fighters % COSTS.len()]);
            let is_base = |base: &&Arc<Card>| base.card_type == CardType::Fighter && base.cost() + 3 == fighter.cost();
            let base = cards.iter().map(|(card, _)| card).find(is_base).filter(|_| maker.rng.random_ratio(1, 3));
            fighter.rising_from = base.map(|base| base.name.clone()).unwrap_or_default();
            fighters += 1;
            fighter
        };
        let most = MAX_COPIES as u8 - u8::from(card.cost() > 5);
        let copies = (most - u8::from(maker.rng.random_ratio(1, 3))).min(room);
        room -= copies;
        cards.push((Arc::new(card), copies));
    }
    Deck { first_energy, cards }
}

impl Maker<'_> {
    /// Mostly at the `usual` moment, and now and then as wild as the rules allow.
    fn abilities(&mut self, card_type: CardType, count: usize, usual: Moment, usual_in_ten: u32) -> Vec<Ability> {
        self.card_type = card_type;
        let mut ability = || {
            self.is_tame = !self.rng.random_ratio(1, 12);
            if self.rng.random_ratio(usual_in_ten, 10) { self.ability_at(usual) } else { self.ability() }
        };
        (0..count).map(|_| ability()).collect()
    }

    fn first_energy(&mut self, blank: Card) -> Card {
        let card_type = CardType::FirstEnergy;
        let abilities = self.abilities(card_type, 1, Moment::XSkill, 10);
        Card { card_type, abilities, energy: Some(self.any(&[2, 2, 2, 2, 2, 3])), ..blank }
    }

    fn tactics(&mut self, blank: Card) -> Card {
        let (card_type, count) = (CardType::Tactics, self.any(&[1, 1, 1, 1, 1, 2]));
        let abilities = self.abilities(card_type, count, Moment::Activated, 7);
        let energy = self.any(&[0, 1, 1, 2, 2, 2, 2, 2, 3]);
        let cost = (price(&abilities) + energy / 2 + self.rng.random_range(0..2)).saturating_sub(1).clamp(1, DEAREST);
        Card { card_type, abilities, energy: Some(energy), required_energy: Some(cost), ..blank }
    }

    fn fighter_card(&mut self, blank: Card, cost: u32) -> Card {
        let (card_type, count) = (CardType::Fighter, self.any(&[0, 0, 0, 1, 1, 1, 1, 2]));
        let abilities = self.abilities(card_type, count, Moment::Summoned, 3);
        let (price, guards) = (price(&abilities), self.rng.random_ratio(1, 3));
        let cost = cost.max(price).min(DEAREST);
        let steps = (2 * cost + self.any(&[0, 1, 1, 2])).saturating_sub(1 + price + u32::from(guards && cost < 2));
        Card {
            card_type,
            abilities,
            energy: Some(cost),
            power: Some(500 * steps.max(1)),
            skills: guards.then(|| "guard".to_owned()).into_iter().collect(),
            tags: vec![self.word()],
            class: self.word(),
            ..blank
        }
    }
}

/// Roughly, in energy.
fn price(abilities: &[Ability]) -> u32 {
    let of_effect = |effect: &Effect| {
        let cards = effect.count().map_or(2, u32::from);
        match effect {
            Effect::Destroy(_) | Effect::Damage { .. } => 4 * cards,
            Effect::Return(_) | Effect::Heal { .. } => 3 * cards,
            Effect::Retreat(_) | Effect::Respin(_) => 2 * cards,
            _ => cards,
        }
    };
    let of_ability = |ability: &Ability| {
        let once = ability.outcomes().map(|effects| effects.iter().map(of_effect).sum::<u32>()).max().unwrap_or(0);
        let is_single =
            matches!(ability.when, Moment::Summoned | Moment::Activated | Moment::Destroyed | Moment::InHand);
        let is_hindered = ability.condition.is_some() || !ability.cost.is_empty();
        (once * if is_single { 2 } else { 3 }).div_ceil(if is_hindered { 4 } else { 2 })
    };
    abilities.iter().map(of_ability).sum()
}
