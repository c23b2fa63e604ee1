//! Between the stored types and those of the rules.
//!
//! Reading passes over a stray key and fills in a missing one. The caller finds both by converting back.

use std::sync::Arc;

use super::{
    format::{self, Details, Every, Selection, Single, Verb},
    selection::{IN_CONDITION, IN_RECOVER, IN_SEARCH, IN_TARGET, Stored, unless},
    shapes::{List, WordOr},
};
use crate::games::duel::cards::{
    Card, Deck,
    ability::{Ability, Effect, Side, Target, Until},
};

impl From<&Deck> for format::Deck {
    fn from(deck: &Deck) -> Self {
        let cards = deck.cards.iter().map(|(card, count)| format::Entry { count: *count, card: card.as_ref().into() });
        Self { version: format::VERSION, first_energy: deck.first_energy.as_ref().into(), cards: List(cards.collect()) }
    }
}

impl From<format::Deck> for Deck {
    fn from(deck: format::Deck) -> Self {
        let cards = deck.cards.0.into_iter().map(|entry| (Arc::new(entry.card.into()), entry.count));
        Self { first_energy: Arc::new(deck.first_energy.into()), cards: cards.collect() }
    }
}

impl From<&Card> for format::Card {
    fn from(card: &Card) -> Self {
        Self {
            id: card.id.clone(),
            pictures_path: card.pictures_path.clone(),
            card_type: card.card_type.into(),
            name: card.name.clone(),
            name_en: card.name_en.clone(),
            furigana: card.furigana.clone(),
            element: card.element.map(Into::into),
            energy: card.energy,
            power: card.power,
            required_energy: card.required_energy,
            class: card.class.clone(),
            tags: List::of(&card.tags),
            skills: List::of(&card.skills),
            rising_from: card.rising_from.clone(),
            effects: card.effects.clone(),
            effects_en: card.effects_en.clone(),
            abilities: List::of(&card.abilities),
            flavor_text: card.flavor_text.clone(),
            flavor_text_en: card.flavor_text_en.clone(),
            pack_info: card.pack_info.clone(),
            rarity: card.rarity,
            energy_color: card.energy_color.clone(),
        }
    }
}

impl From<format::Card> for Card {
    fn from(card: format::Card) -> Self {
        Self {
            id: card.id,
            pictures_path: card.pictures_path,
            card_type: card.card_type.into(),
            name: card.name,
            name_en: card.name_en,
            furigana: card.furigana,
            element: card.element.map(Into::into),
            energy: card.energy,
            power: card.power,
            required_energy: card.required_energy,
            class: card.class,
            tags: card.tags.into_vec(),
            skills: card.skills.into_vec(),
            rising_from: card.rising_from,
            effects: card.effects,
            effects_en: card.effects_en,
            abilities: card.abilities.into_vec(),
            flavor_text: card.flavor_text,
            flavor_text_en: card.flavor_text_en,
            pack_info: card.pack_info,
            rarity: card.rarity,
            energy_color: card.energy_color,
        }
    }
}

impl From<&Ability> for format::Ability {
    fn from(ability: &Ability) -> Self {
        let mut outcomes: Vec<_> = ability.outcomes().map(List::of).collect();
        Self {
            when: ability.when.into(),
            optional: ability.optional,
            newcomer: ability.newcomer.as_ref().map(|filter| Selection::of(filter, IN_CONDITION)),
            condition: ability.condition.as_ref().map(Into::into),
            cost: List::of(&ability.cost),
            effects: outcomes.pop_if(|_| ability.options.is_empty()).unwrap_or_default(),
            one_of: List(outcomes),
        }
    }
}

impl From<format::Ability> for Ability {
    fn from(ability: format::Ability) -> Self {
        Self {
            when: ability.when.into(),
            optional: ability.optional,
            newcomer: ability.newcomer.map(|cards| cards.filter(IN_CONDITION)),
            condition: ability.condition.map(Into::into),
            cost: ability.cost.into_vec(),
            options: ability.one_of.0.iter().map(|option| option.0.len() as u8).collect(),
            effects: ability.one_of.0.into_iter().chain([ability.effects]).flat_map(List::into_vec::<Effect>).collect(),
        }
    }
}

impl From<&Effect> for format::Effect {
    fn from(effect: &Effect) -> Self {
        let alone = Details::default();
        let on_side = |side: &Side| Details { side: Some((*side).into()), ..Details::default() };
        let aimed = |target: &Target| Details { target: Some(target.into()), ..Details::default() };
        let (first, rest) = match effect {
            Effect::Draw { side, count } => (Verb::Draw(*count), on_side(side)),
            Effect::Discard { side, count } => (Verb::Discard(*count), on_side(side)),
            Effect::Damage { side, count } => (Verb::Damage(*count), on_side(side)),
            Effect::Mill { side, count } => (Verb::Mill(*count), on_side(side)),
            Effect::Pay { energy } => (Verb::Pay(*energy), alone),
            Effect::Discount { energy, .. } => (Verb::Discount(*energy), alone),
            Effect::Heal { count } => (Verb::Heal(*count), alone),
            Effect::Flip { count } => (Verb::Flip(*count), alone),
            Effect::Recover { count, filter } => (Verb::Recover(Selection::counted(*count, filter, IN_RECOVER)), alone),
            Effect::Search { count, filter } => (Verb::Search(Selection::counted(*count, filter, IN_SEARCH)), alone),
            Effect::Power { amount, until, target, .. } => {
                (Verb::Power(*amount), Details { until: unless(Until::Turn, *until), ..aimed(target) })
            }
            Effect::Grant { keyword, target } => (Verb::Grant((*keyword).into()), aimed(target)),
            Effect::Spin(target) => (Verb::Spin(target.into()), alone),
            Effect::Respin(target) => (Verb::Respin(target.into()), alone),
            Effect::Destroy(target) => (Verb::Destroy(target.into()), alone),
            Effect::Return(target) => (Verb::Return(target.into()), alone),
            Effect::Retreat(target) => (Verb::Retreat(target.into()), alone),
        };
        let for_each = effect.for_each().map(|filter| Selection::of(filter, IN_CONDITION));
        Self { first, rest: Details { for_each, ..rest } }
    }
}

impl From<format::Effect> for Effect {
    fn from(format::Effect { first: verb, rest: details }: format::Effect) -> Self {
        let side = details.side.map_or(Side::Own, Into::into);
        let until = details.until.map_or(Until::Turn, Into::into);
        let target = details.target.map_or(Target::This, Into::into);
        let for_each = details.for_each.map(|cards| cards.filter(IN_CONDITION));
        match verb {
            Verb::Draw(count) => Self::Draw { side, count },
            Verb::Discard(count) => Self::Discard { side, count },
            Verb::Damage(count) => Self::Damage { side, count },
            Verb::Mill(count) => Self::Mill { side, count },
            Verb::Pay(energy) => Self::Pay { energy },
            Verb::Discount(energy) => Self::Discount { energy, for_each },
            Verb::Heal(count) => Self::Heal { count },
            Verb::Flip(count) => Self::Flip { count },
            Verb::Recover(cards) => Self::Recover { count: cards.number(), filter: cards.filter(IN_RECOVER) },
            Verb::Search(cards) => Self::Search { count: cards.number(), filter: cards.filter(IN_SEARCH) },
            Verb::Power(amount) => Self::Power { amount, until, target, for_each },
            Verb::Grant(keyword) => Self::Grant { keyword: keyword.into(), target },
            Verb::Spin(target) => Self::Spin(target.into()),
            Verb::Respin(target) => Self::Respin(target.into()),
            Verb::Destroy(target) => Self::Destroy(target.into()),
            Verb::Return(target) => Self::Return(target.into()),
            Verb::Retreat(target) => Self::Retreat(target.into()),
        }
    }
}

impl From<&Target> for format::Target {
    fn from(target: &Target) -> Self {
        match target {
            Target::This => Self::Word(Single::This),
            Target::Foe => Self::Word(Single::Foe),
            Target::That => Self::Word(Single::That),
            Target::Chosen { count, filter } => Self::Other(Selection::counted(*count, filter, IN_TARGET)),
            Target::All(filter) => {
                Self::Other(Selection { count: Some(WordOr::Word(Every::All)), ..Selection::of(filter, IN_TARGET) })
            }
        }
    }
}

impl From<format::Target> for Target {
    fn from(target: format::Target) -> Self {
        match target {
            WordOr::Word(Single::This) => Self::This,
            WordOr::Word(Single::Foe) => Self::Foe,
            WordOr::Word(Single::That) => Self::That,
            WordOr::Other(cards) if cards.count == Some(WordOr::Word(Every::All)) => Self::All(cards.filter(IN_TARGET)),
            WordOr::Other(cards) => Self::Chosen { count: cards.number(), filter: cards.filter(IN_TARGET) },
        }
    }
}
