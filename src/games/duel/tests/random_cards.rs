//! Cards with any numbers and any valid abilities, however senseless, and decks of them.

use std::sync::Arc;

use rand::{RngExt, SeedableRng, seq::IndexedRandom};

use crate::{
    engine::Rng,
    games::duel::{
        cards::{
            Card, CardList, CardType, Deck, Element, abilities_from_json,
            ability::{Ability, Moment},
        },
        generated::{
            self,
            abilities::{ELEMENTS, Maker, TYPES},
        },
    },
};

const FIRST_ENERGIES: usize = 3;

/// Two decks from one list, so that they share cards. One list in eight gives decks of 200.
pub fn list_and_decks(with_abilities: bool, rng: &mut Rng) -> (CardList, [Deck; 2]) {
    let is_large = rng.random_ratio(1, 8);
    let mut maker = Maker::new(rng);
    let cards: Vec<_> =
        (0..if is_large { 90 } else { 30 }).map(|at| Arc::new(maker.wild_card(at, with_abilities))).collect();
    let (first_energies, others) = cards.split_at(FIRST_ENERGIES);
    let decks = [(); 2].map(|()| {
        let copies = |at| if !is_large || at < 66 { 3 } else { 1 };
        let chosen = others.sample(rng, if is_large { 68 } else { 14 }).enumerate();
        let cards = chosen.map(|(at, card)| (card.clone(), copies(at))).collect();
        Deck { first_energy: first_energies.choose(rng).unwrap().clone(), cards }
    });
    (CardList::new(cards), decks)
}

#[test]
fn every_random_deck_is_valid_and_reads_back_from_its_stored_form() {
    let mut rng = Rng::seed_from_u64(1);
    let wild: Vec<_> = (0..30).flat_map(|_| list_and_decks(true, &mut rng).1).collect();
    for deck in wild.into_iter().chain(generated::decks(1, 60)) {
        let stored = deck.to_json();
        for card in generated::cards_of(&deck) {
            let written = card.abilities_json().unwrap_or_default();
            assert_eq!(abilities_from_json(&written, card.card_type).err(), None);
            assert!(stored.contains(&card.to_json()), "{written}");
        }
        assert_eq!(Deck::from_json(&stored), Ok(deck));
    }
}

impl Maker<'_> {
    fn wild_card(&mut self, number: usize, with_abilities: bool) -> Card {
        self.card_type = if number < FIRST_ENERGIES { CardType::FirstEnergy } else { TYPES[number % 3 / 2] };
        let is_fighter = self.card_type == CardType::Fighter;
        let energy = match self.card_type {
            CardType::FirstEnergy => self.any(&[2, 2, 3, 6, 10]),
            _ => self.any(&[0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 8, 12]),
        };
        let base = self.sometimes(3, |maker| format!("Card {}", 3 * maker.rng.random_range(1..6)));
        let mut abilities: Vec<Ability> = Vec::new();
        for _ in 0..if with_abilities { self.any(&[0, 1, 1, 2, 4]) } else { 0 } {
            let ability = self.ability();
            if ability.when != Moment::XSkill || abilities.iter().all(|other| other.when != Moment::XSkill) {
                abilities.push(ability);
            }
        }
        Card {
            id: format!("R{number}"),
            pictures_path: "none.png".to_owned(),
            name: format!("Card {number}"),
            card_type: self.card_type,
            element: Some(if number < FIRST_ENERGIES { Element::Fene } else { self.any(&ELEMENTS) }),
            energy: Some(energy),
            power: is_fighter.then(|| 1000 * self.rng.random_range(0..5)),
            required_energy: (self.card_type == CardType::Tactics).then(|| self.rng.random_range(0..4)),
            skills: self.sometimes(3, |_| "guard".to_owned()).into_iter().collect(),
            tags: vec![self.word()],
            class: self.word(),
            rising_from: base
                .filter(|base| with_abilities && is_fighter && *base != format!("Card {number}"))
                .unwrap_or_default(),
            abilities,
            ..Card::default()
        }
    }
}
