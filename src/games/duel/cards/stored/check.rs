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
const MOST_EFFECTS: usize = 6;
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
        && ability::MAX_EFFECTS <= MOST_EFFECTS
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
    require(ability.when.suits(card_type), "a moment does not suit its type")?;
    require(ability.outcomes().all(|effects| !effects.is_empty()), "an ability does nothing")?;
    require(ability.effects.len() <= MOST_EFFECTS && ability.options.len() != 1, "an ability's options are amiss")?;
    let newcomers_zone = (ability.when == Moment::OtherSummoned).then_some(Zone::F);
    require(ability.newcomer.as_ref().map(|filter| filter.zone) == newcomers_zone, "a summons is named amiss")?;
    ability.filters().try_for_each(check_filter)?;
    ability.steps().try_for_each(|effect| check_effect(effect, ability.when))?;

    let verbs: HashSet<_> = ability.cost.iter().map(discriminant).collect();
    let is_payable = ability.cost.iter().all(is_payable) && !Effect::compete_for_energy(&ability.cost);
    require(verbs.len() == ability.cost.len() && is_payable, "a cost cannot be paid")?;
    let pays = ability.effects.iter().any(|effect| matches!(effect, Effect::Flip { .. } | Effect::Pay { .. }));
    require(!pays, "flip and pay can only be costs")?;
    let can_stand = !ability.asks()
        && ability.options.is_empty()
        && ability.effects.iter().all(|effect| can_hold_throughout_a_turn(effect, ability.when))
        && ability.effects.iter().filter_map(Effect::for_each).count() <= 1;
    require(!ability.when.is_standing() || can_stand, "a standing ability cannot hold throughout a turn")
}

fn check_effect(effect: &Effect, when: Moment) -> Checked {
    require(effect.count().is_none_or(|count| COUNTS.contains(&count)), "a count is out of range")?;
    let is_discount = matches!(effect, Effect::Discount { .. });
    require(is_discount == (when == Moment::InHand), "only a discount works in the hand, and only there")?;
    match effect {
        Effect::Draw { side, .. }
        | Effect::Discard { side, .. }
        | Effect::Damage { side, .. }
        | Effect::Mill { side, .. } => {
            require(*side != Side::Any, "an effect names both sides")?;
        }
        Effect::Recover { filter, .. } => check_fetch(filter, Zone::Graveyard)?,
        Effect::Search { filter, .. } => check_fetch(filter, Zone::Deck)?,
        Effect::Power { amount, until, .. } => {
            require((1..=MOST_POWER).contains(&amount.unsigned_abs()), "a change of power is out of range")?;
            let is_fighting = matches!(when, Moment::Attack | Moment::Guard | Moment::Battle);
            require(*until != Until::Battle || is_fighting, "a change lasts for a battle where there is none")?;
        }
        _ => {}
    }
    match effect.target() {
        Some(Target::Foe) => require(matches!(when, Moment::Guard | Moment::Battle), "a foe is named outside a battle"),
        Some(Target::That) => require(when == Moment::OtherSummoned, "a fighter is named that was not summoned"),
        Some(Target::This) if when == Moment::Destroyed => {
            require(matches!(effect, Effect::Return(_)), "a destroyed card is out of reach")
        }
        Some(Target::Chosen { filter, .. } | Target::All(filter)) => {
            let needs_fighter = matches!(effect, Effect::Power { .. } | Effect::Grant { .. } | Effect::Retreat(_));
            require(filter.zone == Zone::F || (filter.zone == Zone::S && !needs_fighter), "a target is out of reach")
        }
        Some(Target::This) | None => Ok(()),
    }
}

fn check_fetch(filter: &Filter, zone: Zone) -> Checked {
    require((filter.side, filter.zone) == (Side::Own, zone), "a card is fetched from the wrong place")
}

fn check_filter(filter: &Filter) -> Checked {
    let is_plain = |part: &Filter| (part.side, part.zone) == Default::default() && part.parts().next().is_none();
    require(filter.parts().all(is_plain), "a part of a filter is a whole one")?;
    let labels = std::iter::once(filter).chain(filter.parts()).flat_map(|it| [&it.tag, &it.class, &it.name, &it.skill]);
    fits(labels.flatten(), LONGEST_NAME)
}

fn is_payable(cost: &Effect) -> bool {
    match cost {
        Effect::Flip { .. } | Effect::Pay { .. } => true,
        Effect::Discard { side, .. } | Effect::Damage { side, .. } | Effect::Mill { side, .. } => *side == Side::Own,
        Effect::Spin(target) | Effect::Destroy(target) | Effect::Return(target) | Effect::Retreat(target) => {
            matches!(target, Target::This | Target::Chosen { filter: Filter { side: Side::Own, .. }, .. })
        }
        _ => false,
    }
}

fn can_hold_throughout_a_turn(effect: &Effect, when: Moment) -> bool {
    match effect {
        Effect::Grant { keyword: Keyword::Guard, .. } if when == Moment::OwnTurn => false,
        Effect::Power { target, .. } | Effect::Grant { target, .. } => matches!(target, Target::This | Target::All(_)),
        _ => matches!(effect, Effect::Discount { .. }),
    }
}
