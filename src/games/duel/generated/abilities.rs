//! Random valid abilities.

use rand::{RngExt, seq::IndexedRandom};

use crate::{
    engine::Rng,
    games::duel::cards::{
        CardType, Element,
        ability::{Ability, Bounds, Condition, Effect, Filter, Keyword, Moment, Side, Tally, Target, Until, Zone},
    },
};

pub const TYPES: [CardType; 2] = [CardType::Fighter, CardType::Tactics];
pub const ELEMENTS: [Element; 4] = [Element::Fire, Element::Aqua, Element::Fene, Element::Fene];
const SIDES: [Side; 3] = [Side::Own, Side::Opponent, Side::Any];
const KEYWORDS: [Keyword; 3] = [Keyword::Guard, Keyword::Haste, Keyword::Unguardable];

pub struct Maker<'a> {
    pub rng: &'a mut Rng,
    /// Of the card that the abilities are for.
    pub card_type: CardType,
    /// Its abilities are short and help their owner, as most of a designer's do. Otherwise they are anything valid.
    pub is_tame: bool,
    when: Moment,
}

impl<'a> Maker<'a> {
    pub fn new(rng: &'a mut Rng) -> Self {
        Self { rng, card_type: CardType::Fighter, is_tame: false, when: Moment::Main }
    }

    pub fn any<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(self.rng).expect("there is a choice")
    }

    /// Half as often when it is tame.
    pub fn sometimes<T>(&mut self, one_in: u32, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.rng.random_ratio(1, one_in << u32::from(self.is_tame)).then(|| make(self))
    }

    pub fn word(&mut self) -> String {
        self.any(&["red", "blue"]).to_owned()
    }

    fn count(&mut self) -> u8 {
        self.any(if self.is_tame { &[1, 1, 1, 1, 1, 2] } else { &[1, 1, 1, 2, 2, 3] })
    }

    pub fn ability(&mut self) -> Ability {
        use Moment::*;
        let moments = [Summoned, Activated, Activated, Attack, Battle, Main, OwnTurn, XSkill, XSkill];
        let others = [Guard, Destroyed, OtherSummoned, TurnStart, TurnEnd, Always, OpponentTurn, InHand];
        let suitable = moments.into_iter().chain(others).filter(|when| when.suits(self.card_type));
        let when = self.any(&suitable.collect::<Vec<_>>());
        self.ability_at(when)
    }

    pub fn ability_at(&mut self, when: Moment) -> Ability {
        self.when = when;
        let is_standing = self.when.is_standing();
        let flip = (when == Moment::XSkill).then(|| Effect::Flip { count: self.count() + u8::from(self.is_tame) });
        let mut cost: Vec<_> = flip.into_iter().chain(self.sometimes(4, Self::cost)).collect();
        if let Some(energy) = self.sometimes(6, Self::count) {
            cost.insert(self.rng.random_range(0..=cost.len()), Effect::Pay { energy });
        }
        if self.is_tame && when == Moment::Main && cost.is_empty() {
            cost.push(self.cost());
        }
        cost.retain(|_| !is_standing);
        let options = self.sometimes(5, |maker| (0..maker.any(&[2, 3])).map(|_| maker.any(&[1, 2])).collect());
        let options: Vec<u8> = options.filter(|_| !is_standing).unwrap_or_default();
        let count = if options.is_empty() { self.count() } else { options.iter().sum() };
        let effects =
            (0..count).map(|at| if is_standing { self.standing_effect(at == 0) } else { self.effect() }).collect();
        let optional = !is_standing && self.rng.random_ratio(1, 4);
        let newcomer = (when == Moment::OtherSummoned).then(|| self.filter(&SIDES, &[Zone::F]));
        let condition = self.sometimes(4, Self::condition);
        Ability { when: self.when, newcomer, optional, condition, cost, effects, options }
    }

    fn bounds(&mut self, unit: u32) -> Bounds {
        let bound = Some(unit * self.rng.random_range(1..if self.is_tame { 6 } else { 4 }));
        self.any(&[Bounds { at_least: bound, at_most: None }, Bounds { at_least: None, at_most: bound }])
    }

    fn filter(&mut self, sides: &[Side], zones: &[Zone]) -> Filter {
        let (side, zone) = (self.any(sides), self.any(zones));
        if self.is_tame {
            // A name or an element would seldom match any card of the deck.
            return Filter { side, zone, name: None, element: None, ..self.face(zone) };
        }
        let mut parts = || self.sometimes(12, |maker| vec![maker.face(zone), maker.face(zone)]).unwrap_or_default();
        Filter { side, zone, all_of: parts(), any_of: parts(), ..self.face(zone) }
    }

    fn face(&mut self, zone: Zone) -> Filter {
        let is_on_table = matches!(zone, Zone::F | Zone::S);
        Filter {
            card_type: self.sometimes(6, |maker| maker.any(&TYPES)).filter(|_| zone != Zone::F),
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

    /// `suits` is the side that the ability's owner would want it to act on.
    fn target(&mut self, zones: &[Zone], may_be_this: bool, suits: Side) -> Target {
        let may_aim_at = |side| !self.is_tame || suits == side || suits == Side::Any;
        let (may_be_own, may_be_foe) = (may_aim_at(Side::Own), may_aim_at(Side::Opponent));
        let mut filter = self.filter(if self.is_tame { std::slice::from_ref(&suits) } else { &SIDES }, zones);
        if self.is_tame && suits == Side::Opponent && filter.zone == Zone::F && self.rng.random() {
            filter.power = Bounds { at_least: None, at_most: Some(500 * self.rng.random_range(3..11)) };
        }
        match self.rng.random_range(0..6) {
            0 | 1 if may_be_this && may_be_own && self.when != Moment::Destroyed => Target::This,
            2 if may_be_foe && matches!(self.when, Moment::Guard | Moment::Battle) => Target::Foe,
            2 if may_be_own && self.when == Moment::OtherSummoned => Target::That,
            kind if kind == 3 || self.when.is_standing() => Target::All(filter),
            _ => Target::Chosen { count: self.count(), filter },
        }
    }

    fn fighter(&mut self, suits: Side) -> Target {
        self.target(&[Zone::F], self.card_type == CardType::Fighter, suits)
    }

    fn power(&mut self, until: Until) -> Effect {
        let for_each = self.sometimes(4, Self::counted);
        self.power_for_each(until, for_each)
    }

    fn power_for_each(&mut self, until: Until, for_each: Option<Filter>) -> Effect {
        let amount = self.any(&[if self.is_tame { -1500 } else { -3000 }, -1000, 500, 1000, 2000]);
        let target = self.fighter(if amount > 0 { Side::Own } else { Side::Opponent });
        Effect::Power { amount, until, target, for_each }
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
            Effect::Grant { keyword: self.any(keywords), target: self.fighter(Side::Own) }
        } else {
            self.power_for_each(Until::Turn, for_each)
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
        costs[self.any(&[0, 1, 2, 3, 4, 5, 6])].clone()
    }

    fn effect(&mut self) -> Effect {
        let (side, count) = (self.any(&[Side::Own, Side::Opponent]), self.count());
        let (field, can_leave) = ([Zone::F, Zone::F, Zone::S], self.card_type != CardType::FirstEnergy);
        let is_attack = matches!(self.when, Moment::Attack | Moment::Guard | Moment::Battle);
        let (helped, harmed) = if self.is_tame { (Side::Own, Side::Opponent) } else { (side, side) };
        match self.rng.random_range(0..if self.is_tame { 19 } else { 17 }) {
            0 | 17 | 18 => Effect::Draw { side: helped, count },
            1 => Effect::Discard { side: harmed, count },
            2 => Effect::Damage { side: harmed, count: count.min(2) },
            3 => Effect::Heal { count },
            4 => Effect::Recover { count, filter: self.filter(&[Side::Own], &[Zone::Graveyard]) },
            5 => Effect::Search { count, filter: self.filter(&[Side::Own], &[Zone::Deck]) },
            6 if is_attack => self.power(Until::Battle),
            6 | 7 => self.power(Until::Turn),
            8 => Effect::Grant { keyword: self.any(&KEYWORDS), target: self.fighter(Side::Own) },
            9 => Effect::Spin(self.target(&field, true, Side::Opponent)),
            10 => Effect::Respin(self.target(&field, true, Side::Own)),
            11 | 12 => Effect::Destroy(self.target(&field, can_leave, Side::Opponent)),
            13 if self.when == Moment::Destroyed && self.rng.random() => Effect::Return(Target::This),
            13 => Effect::Return(self.target(&field, can_leave, Side::Opponent)),
            14 => Effect::Mill { side, count },
            15 => self.power(Until::Leaves),
            _ => Effect::Retreat(self.fighter(Side::Any)),
        }
    }
}
