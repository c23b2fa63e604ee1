//! Random cards with random valid abilities, and decks of them.

use std::sync::Arc;

use rand::{RngExt, SeedableRng, seq::IndexedRandom};

use crate::{
    engine::Rng,
    games::duel::cards::{
        Card, CardList, CardType, Deck, Element, abilities_from_json,
        ability::{Ability, Bounds, Condition, Effect, Filter, Keyword, Moment, Side, Tally, Target, Until, Zone},
    },
};

const TYPES: [CardType; 3] = [CardType::Fighter, CardType::Tactics, CardType::FirstEnergy];
const ELEMENTS: [Element; 4] = [Element::Fire, Element::Aqua, Element::Fene, Element::Fene];
const SIDES: [Side; 3] = [Side::Own, Side::Opponent, Side::Any];
const KEYWORDS: [Keyword; 3] = [Keyword::Guard, Keyword::Haste, Keyword::Unguardable];
const FIRST_ENERGIES: usize = 3;

/// Two decks from one list, so that they share cards. One list in eight gives decks of 200.
pub fn list_and_decks(with_abilities: bool, rng: &mut Rng) -> (CardList, [Deck; 2]) {
    let is_large = rng.random_ratio(1, 8);
    let mut maker = Maker { rng, card_type: CardType::Fighter, when: Moment::Main };
    let cards: Vec<_> =
        (0..if is_large { 90 } else { 30 }).map(|at| Arc::new(maker.card(at, with_abilities))).collect();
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
    for deck in (0..30).flat_map(|_| list_and_decks(true, &mut rng).1) {
        let stored = deck.to_json();
        for card in deck.cards.iter().map(|(card, _)| card).chain([&deck.first_energy]) {
            let written = card.abilities_json().unwrap_or_default();
            assert_eq!(abilities_from_json(&written, card.card_type).err(), None);
            assert!(stored.contains(&card.to_json()), "{written}");
        }
        assert_eq!(Deck::from_json(&stored), Ok(deck));
    }
}

struct Maker<'a> {
    rng: &'a mut Rng,
    card_type: CardType,
    when: Moment,
}

impl Maker<'_> {
    fn any<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(self.rng).unwrap()
    }

    fn sometimes<T>(&mut self, one_in: u32, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.rng.random_ratio(1, one_in).then(|| make(self))
    }

    fn word(&mut self) -> String {
        self.any(&["red", "blue"]).to_owned()
    }

    fn count(&mut self) -> u8 {
        self.any(&[1, 1, 1, 2, 2, 3])
    }

    fn card(&mut self, number: usize, with_abilities: bool) -> Card {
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

    fn ability(&mut self) -> Ability {
        use Moment::*;
        let moments = [Summoned, Activated, Activated, Attack, Battle, Main, OwnTurn, XSkill, XSkill];
        let others = [Guard, Destroyed, OtherSummoned, TurnStart, TurnEnd, Always, OpponentTurn, InHand];
        let suitable = moments.into_iter().chain(others).filter(|when| when.suits(self.card_type));
        self.when = self.any(&suitable.collect::<Vec<_>>());
        let is_standing = self.when.is_standing();
        let flip = (self.when == XSkill).then(|| Effect::Flip { count: self.count() });
        let mut cost: Vec<_> = flip.into_iter().chain(self.sometimes(4, Self::cost)).collect();
        if let Some(energy) = self.sometimes(6, Self::count) {
            cost.insert(self.rng.random_range(0..=cost.len()), Effect::Pay { energy });
        }
        cost.retain(|_| !is_standing);
        let options = self.sometimes(5, |maker| (0..maker.any(&[2, 3])).map(|_| maker.any(&[1, 2])).collect());
        let options: Vec<u8> = options.filter(|_| !is_standing).unwrap_or_default();
        let count = if options.is_empty() { self.count() } else { options.iter().sum() };
        let effects =
            (0..count).map(|at| if is_standing { self.standing_effect(at == 0) } else { self.effect() }).collect();
        let optional = !is_standing && self.rng.random_ratio(1, 4);
        let newcomer = (self.when == OtherSummoned).then(|| self.filter(&SIDES, &[Zone::F]));
        let condition = self.sometimes(4, Self::condition);
        Ability { when: self.when, newcomer, optional, condition, cost, effects, options }
    }

    fn bounds(&mut self, unit: u32) -> Bounds {
        let bound = Some(unit * self.rng.random_range(1..4));
        self.any(&[Bounds { at_least: bound, at_most: None }, Bounds { at_least: None, at_most: bound }])
    }

    fn filter(&mut self, sides: &[Side], zones: &[Zone]) -> Filter {
        let (side, zone) = (self.any(sides), self.any(zones));
        let mut parts = || self.sometimes(12, |maker| vec![maker.face(zone), maker.face(zone)]).unwrap_or_default();
        Filter { side, zone, all_of: parts(), any_of: parts(), ..self.face(zone) }
    }

    fn face(&mut self, zone: Zone) -> Filter {
        let is_on_table = matches!(zone, Zone::F | Zone::S);
        Filter {
            card_type: self.sometimes(6, |maker| maker.any(&TYPES[..2])).filter(|_| zone != Zone::F),
            name: self.sometimes(30, |maker| format!("Card {}", maker.rng.random_range(0..30))),
            skill: self.sometimes(20, |maker| maker.any(&["guard", "ガード"]).to_owned()),
            spun: self.sometimes(10, |maker| maker.rng.random()).filter(|_| is_on_table),
            element: self.sometimes(8, |maker| maker.any(&ELEMENTS)),
            tag: self.sometimes(8, Self::word),
            class: self.sometimes(8, Self::word),
            power: self.sometimes(5, |maker| maker.bounds(1000)).unwrap_or_default(),
            energy: self.sometimes(8, |maker| maker.bounds(1)).unwrap_or_default(),
            other: is_on_table && self.rng.random_ratio(1, 5),
            ..Filter::default()
        }
    }

    fn counted(&mut self) -> Filter {
        match self.any(&[Zone::Hand, Zone::Deck, Zone::X, Zone::F, Zone::S, Zone::Graveyard]) {
            zone if zone.hides_cards() => Filter { side: self.any(&SIDES), zone, ..Filter::default() },
            zone => self.filter(&SIDES, &[zone]),
        }
    }

    fn condition(&mut self) -> Condition {
        let count = self.count();
        let tallies = (0..count).map(|_| Tally { filter: self.counted(), count: self.bounds(1) }).collect();
        Condition { tallies, one_is_enough: count > 1 && self.rng.random() }
    }

    fn target(&mut self, zones: &[Zone], may_be_this: bool) -> Target {
        let filter = self.filter(&SIDES, zones);
        match self.rng.random_range(0..6) {
            0 | 1 if may_be_this && self.when != Moment::Destroyed => Target::This,
            2 if matches!(self.when, Moment::Guard | Moment::Battle) => Target::Foe,
            2 if self.when == Moment::OtherSummoned => Target::That,
            kind if kind == 3 || self.when.is_standing() => Target::All(filter),
            _ => Target::Chosen { count: self.count(), filter },
        }
    }

    fn fighter(&mut self) -> Target {
        self.target(&[Zone::F], self.card_type == CardType::Fighter)
    }

    fn amount(&mut self) -> i32 {
        self.any(&[-3000, -1000, 500, 1000, 2000])
    }

    fn power(&mut self, until: Until) -> Effect {
        let for_each = self.sometimes(4, Self::counted);
        Effect::Power { amount: self.amount(), until, target: self.fighter(), for_each }
    }

    fn standing_effect(&mut self, may_count: bool) -> Effect {
        let for_each = self.sometimes(3, Self::counted).filter(|_| may_count);
        let keywords = match self.when {
            Moment::InHand => return Effect::Discount { energy: self.count(), for_each },
            Moment::OwnTurn => &KEYWORDS[1..],
            Moment::OpponentTurn => &KEYWORDS[..1],
            _ => &KEYWORDS,
        };
        if self.rng.random_ratio(1, 3) {
            Effect::Grant { keyword: self.any(keywords), target: self.fighter() }
        } else {
            Effect::Power { amount: self.amount(), until: Until::Turn, target: self.fighter(), for_each }
        }
    }

    fn cost(&mut self) -> Effect {
        let (side, count) = (Side::Own, self.count());
        let mut target = |may_be_this: bool| match self.rng.random() {
            true if may_be_this && self.when != Moment::Destroyed => Target::This,
            _ => Target::Chosen { count, filter: Filter { side, ..Filter::default() } },
        };
        let costs = [
            Effect::Discard { side, count },
            Effect::Damage { side, count: 1 },
            Effect::Mill { side, count },
            Effect::Spin(target(true)),
            Effect::Destroy(target(self.card_type != CardType::FirstEnergy)),
            Effect::Return(target(self.card_type != CardType::FirstEnergy)),
            Effect::Retreat(target(self.card_type == CardType::Fighter)),
        ];
        costs.choose(self.rng).unwrap().clone()
    }

    fn effect(&mut self) -> Effect {
        let (side, count) = (self.any(&[Side::Own, Side::Opponent]), self.count());
        let (field, can_leave) = ([Zone::F, Zone::F, Zone::S], self.card_type != CardType::FirstEnergy);
        let is_attack = matches!(self.when, Moment::Attack | Moment::Guard | Moment::Battle);
        match self.rng.random_range(0..17) {
            0 => Effect::Draw { side, count },
            1 => Effect::Discard { side, count },
            2 => Effect::Damage { side, count: count.min(2) },
            3 => Effect::Heal { count },
            4 => Effect::Recover { count, filter: self.filter(&[Side::Own], &[Zone::Graveyard]) },
            5 => Effect::Search { count, filter: self.filter(&[Side::Own], &[Zone::Deck]) },
            6 if is_attack => self.power(Until::Battle),
            6 | 7 => self.power(Until::Turn),
            8 => Effect::Grant { keyword: self.any(&KEYWORDS), target: self.fighter() },
            9 => Effect::Spin(self.target(&field, true)),
            10 => Effect::Respin(self.target(&field, true)),
            11 | 12 => Effect::Destroy(self.target(&field, can_leave)),
            13 if self.when == Moment::Destroyed && self.rng.random() => Effect::Return(Target::This),
            13 => Effect::Return(self.target(&field, can_leave)),
            14 => Effect::Mill { side, count },
            15 => self.power(Until::Leaves),
            _ => Effect::Retreat(self.fighter()),
        }
    }
}
