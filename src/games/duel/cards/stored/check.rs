//! What the rules rely on in a deck. These limits may be widened, but never narrowed: stored games keep to them.

use std::{collections::HashSet, mem::discriminant, ops::RangeInclusive};

use crate::games::duel::cards::{
    Card, CardType, Deck,
    ability::{self, Ability, Effect, Filter, Keyword, Moment, Side, Target, Until, Zone},
    deck,
    names::{MAX_NAME, excerpt},
};

/// The opening draws from a deck without looking, and a side's cards lie in arrays of a fixed size.
const CARDS: RangeInclusive<u32> = 40..=200;
/// A larger first energy would overfill the S zone for good.
const MOST_FIRST_ENERGY: u32 = 10;
const MOST_ENERGY: u32 = 100;
const MOST_POWER: u32 = 1_000_000;
const COUNTS: RangeInclusive<u8> = 1..=10;
/// Views repeat a card's texts, so these bound the work of a replay.
const LONGEST_NAME: usize = 200;
const LONGEST_TEXT: usize = 2000;

// A deck that may be brought today must open again.
const _: () = assert!(
    *CARDS.start() <= deck::MIN_CARDS
        && deck::MAX_CARDS <= *CARDS.end()
        && deck::MAX_FIRST_ENERGY <= MOST_FIRST_ENERGY
        && ability::MAX_ENERGY <= MOST_ENERGY
        && ability::MAX_POWER <= MOST_POWER
        && ability::MAX_COUNT <= *COUNTS.end()
        && MAX_NAME <= LONGEST_NAME
);

type Checked = Result<(), &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(otherwise) }
}

pub fn deck(deck: &Deck) -> Result<(), String> {
    let mut ids = HashSet::new();
    let others = deck.cards.iter().map(|(card, count)| (card, *count, false));
    for (card, count, is_first_energy) in others.chain([(&deck.first_energy, 1, true)]) {
        require(ids.insert(&card.id), "it is defined twice")
            .and(require(count > 0, "its count cannot be 0"))
            .and(check_card(card, is_first_energy))
            .map_err(|why| format!("card {}: {why}", excerpt(&card.id)))?;
    }
    let total: u32 = deck.cards.iter().map(|&(_, count)| u32::from(count)).sum();
    if !CARDS.contains(&total) {
        return Err(format!("a deck has {} to {} cards, and this has {total}", CARDS.start(), CARDS.end()));
    }
    Ok(())
}

fn fits<'a>(texts: impl IntoIterator<Item = &'a String>, longest: usize) -> Checked {
    require(texts.into_iter().all(|text| text.chars().count() <= longest), "a text is too long")
}

fn check_card(card: &Card, is_first_energy: bool) -> Checked {
    require((card.card_type == CardType::FirstEnergy) == is_first_energy, "its type does not suit its place")?;
    let most_energy = if is_first_energy { MOST_FIRST_ENERGY } else { MOST_ENERGY };
    require(card.energy() <= most_energy && card.required_energy <= Some(MOST_ENERGY), "its energy is too high")?;
    require(card.power() <= MOST_POWER, "its power is too high")?;

    require(!card.id.is_empty(), "it has no id")?;
    fits([&card.id, &card.name, &card.name_en, &card.furigana, &card.rising_from], LONGEST_NAME)?;
    fits([&card.class, &card.pack_info, &card.energy_color], LONGEST_NAME)?;
    fits(card.tags.iter().chain(&card.skills), LONGEST_NAME)?;
    fits(
        [&card.pictures_path, &card.effects, &card.effects_en, &card.flavor_text, &card.flavor_text_en],
        LONGEST_TEXT,
    )?;

    card.abilities.iter().try_for_each(|ability| check_ability(ability, card.card_type))
}

fn check_ability(ability: &Ability, card_type: CardType) -> Checked {
    let suits = match ability.when {
        Moment::Summoned | Moment::Attack | Moment::Battle => card_type == CardType::Fighter,
        Moment::Activated => card_type == CardType::Tactics,
        Moment::XSkill => card_type == CardType::FirstEnergy,
        Moment::Main | Moment::OwnTurn => true,
    };
    require(suits, "a moment does not suit its type")?;
    require(!ability.effects.is_empty(), "an ability does nothing")?;
    ability.condition.iter().try_for_each(|condition| check_labels(&condition.filter))?;
    ability.steps().try_for_each(|effect| check_effect(effect, ability.when))?;

    let verbs: HashSet<_> = ability.cost.iter().map(discriminant).collect();
    require(verbs.len() == ability.cost.len() && ability.cost.iter().all(is_payable), "a cost cannot be paid")?;
    let flips = ability.effects.iter().any(|effect| matches!(effect, Effect::Flip { .. }));
    require(!flips, "flip can only be a cost")?;
    let is_standing = !ability.asks() && ability.effects.iter().all(can_hold_throughout_a_turn);
    require(ability.when != Moment::OwnTurn || is_standing, "an own_turn ability cannot hold throughout a turn")
}

fn check_effect(effect: &Effect, when: Moment) -> Checked {
    require(effect.count().is_none_or(|count| COUNTS.contains(&count)), "a count is out of range")?;
    match effect {
        Effect::Draw { side, .. } | Effect::Discard { side, .. } | Effect::Damage { side, .. } => {
            require(*side != Side::Any, "an effect names both sides")?;
        }
        Effect::Recover { filter, .. } => check_fetch(filter, Zone::Graveyard)?,
        Effect::Search { filter, .. } => check_fetch(filter, Zone::Deck)?,
        Effect::Power { amount, until, .. } => {
            require((1..=MOST_POWER).contains(&amount.unsigned_abs()), "a change of power is out of range")?;
            let is_fighting = matches!(when, Moment::Attack | Moment::Battle);
            require(*until == Until::Turn || is_fighting, "a change lasts for a battle where there is none")?;
        }
        _ => {}
    }
    match effect.target() {
        Some(Target::Foe) => require(when == Moment::Battle, "a foe is named outside a battle"),
        Some(Target::Chosen { filter, .. } | Target::All(filter)) => {
            let needs_fighter = matches!(effect, Effect::Power { .. } | Effect::Grant { .. } | Effect::Retreat(_));
            require(filter.zone == Zone::F || (filter.zone == Zone::S && !needs_fighter), "a target is out of reach")?;
            check_labels(filter)
        }
        Some(Target::This) | None => Ok(()),
    }
}

fn check_fetch(filter: &Filter, zone: Zone) -> Checked {
    require((filter.side, filter.zone) == (Side::Own, zone), "a card is fetched from the wrong place")?;
    check_labels(filter)
}

fn check_labels(filter: &Filter) -> Checked {
    fits(filter.tag.iter().chain(&filter.class), LONGEST_NAME)
}

fn is_payable(cost: &Effect) -> bool {
    match cost {
        Effect::Flip { .. } => true,
        Effect::Discard { side, .. } | Effect::Damage { side, .. } => *side == Side::Own,
        Effect::Spin(target) | Effect::Destroy(target) | Effect::Return(target) | Effect::Retreat(target) => {
            matches!(target, Target::This | Target::Chosen { filter: Filter { side: Side::Own, .. }, .. })
        }
        _ => false,
    }
}

fn can_hold_throughout_a_turn(effect: &Effect) -> bool {
    matches!(effect, Effect::Power { .. } | Effect::Grant { keyword: Keyword::Haste, .. })
        && matches!(effect.target(), Some(Target::This | Target::All(_)))
}
