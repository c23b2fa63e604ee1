//! A card as numbers that say what it does. Its id, names, tags, class and colour are not among them.

use crate::games::duel::{
    Definition,
    cards::{
        Element,
        ability::{Ability, Bounds, Effect, Filter, Keyword, Moment, Side, Target, Until, Zone},
    },
};

const VERBS: usize = 22;
const AIMS: usize = 4;
const DEEDS: usize = VERBS * AIMS;
const TIMINGS: usize = 7;
const STEPS: usize = 12;

// Where each group of numbers begins.
const TYPE: usize = 0;
const TRAITS: usize = TYPE + 3;
const COST: usize = TRAITS + 3;
const ENERGY: usize = COST + STEPS;
const POWER: usize = ENERGY + STEPS;
const MOMENT: usize = POWER + 2 * STEPS;
const CONDITION: usize = MOMENT + Moment::InHand as usize + 1;
const MANNER: usize = CONDITION + Zone::Deck as usize + 1;
const PRICE: usize = MANNER + 4;
const DEED: usize = PRICE + VERBS;
const TIMED_DEED: usize = DEED + DEEDS;
pub const SIZE: usize = TIMED_DEED + TIMINGS * DEEDS;

/// The numbers that are not 0, each after its index. Those with the same index add up.
pub fn describe(card: &Definition) -> Vec<(usize, f32)> {
    let mut numbers = Vec::with_capacity(32);
    numbers.push((TYPE + card.card_type as usize, 1.0));
    numbers.extend(flags(TRAITS, [card.guard, card.rises, card.element == Element::Fene]));
    // A number for each step up to the amount, so that near amounts look alike.
    for (first, amount, most) in
        [(COST, card.cost, STEPS), (ENERGY, card.energy, STEPS), (POWER, card.power / 500, 2 * STEPS)]
    {
        numbers.extend((first..first + most.min(amount as usize)).map(|index| (index, 0.4)));
    }
    card.card.abilities.iter().for_each(|ability| describe_ability(ability, &mut numbers));
    numbers
}

fn flags<const N: usize>(first: usize, flags: [bool; N]) -> impl Iterator<Item = (usize, f32)> {
    (first..).zip(flags).filter(|&(_, is_set)| is_set).map(|(index, _)| (index, 1.0))
}

fn describe_ability(ability: &Ability, numbers: &mut Vec<(usize, f32)>) {
    numbers.push((MOMENT + ability.when as usize, 1.0));
    let tallies = ability.condition.iter().flat_map(|condition| &condition.tallies);
    numbers.extend(tallies.map(|tally| (CONDITION + tally.filter.zone as usize, 1.0)));
    let acts_on_energy = ability.effects.iter().filter_map(Effect::filter).any(|filter| filter.zone == Zone::S);
    let counts = ability.effects.iter().any(|effect| effect.for_each().is_some());
    numbers.extend(flags(MANNER, [ability.asks(), !ability.options.is_empty(), acts_on_energy, counts]));
    numbers.extend(ability.cost.iter().map(|cost| (PRICE + verb(cost), size(cost))));

    let hindrances = [ability.condition.is_some(), !ability.options.is_empty(), !ability.cost.is_empty()];
    let share: f32 = hindrances.map(|is_hindered| if is_hindered { 0.6 } else { 1.0 }).iter().product();
    for effect in &ability.effects {
        let (deed, amount) = (verb(effect) * AIMS + aim(effect), share * size(effect));
        numbers.extend([(DEED + deed, amount), (TIMED_DEED + timing(ability.when) * DEEDS + deed, amount)]);
    }
}

fn timing(moment: Moment) -> usize {
    match moment {
        Moment::Summoned | Moment::Activated | Moment::InHand => 0,
        Moment::Main | Moment::TurnStart | Moment::TurnEnd | Moment::OtherSummoned => 1,
        Moment::Attack | Moment::Battle => 2,
        Moment::Guard | Moment::Destroyed => 3,
        Moment::OwnTurn => 4,
        Moment::Always | Moment::OpponentTurn => 5,
        Moment::XSkill => 6,
    }
}

fn verb(effect: &Effect) -> usize {
    match *effect {
        Effect::Draw { .. } => 0,
        Effect::Discard { .. } => 1,
        Effect::Damage { .. } => 2,
        Effect::Mill { .. } => 3,
        Effect::Pay { .. } => 4,
        Effect::Discount { .. } => 5,
        Effect::Heal { .. } => 6,
        Effect::Flip { .. } => 7,
        Effect::Recover { .. } => 8,
        Effect::Search { .. } => 9,
        Effect::Power { amount, until, .. } => 10 + usize::from(amount < 0) + 2 * usize::from(until == Until::Leaves),
        Effect::Grant { keyword: Keyword::Guard, .. } => 14,
        Effect::Grant { keyword: Keyword::Haste, .. } => 15,
        Effect::Grant { keyword: Keyword::Unguardable, .. } => 16,
        Effect::Spin(_) => 17,
        Effect::Respin(_) => 18,
        Effect::Destroy(_) => 19,
        Effect::Return(_) => 20,
        Effect::Retreat(_) => 21,
    }
}

/// A side, or else the card itself.
fn aim(effect: &Effect) -> usize {
    match (effect, effect.target()) {
        (
            Effect::Draw { side, .. }
            | Effect::Discard { side, .. }
            | Effect::Damage { side, .. }
            | Effect::Mill { side, .. },
            _,
        ) => *side as usize,
        (_, Some(Target::This)) => AIMS - 1,
        (_, Some(Target::Foe)) => Side::Opponent as usize,
        _ => effect.filter().map_or(Side::Own, |filter| filter.side) as usize,
    }
}

/// About 1 for one card, or for 1,000 power.
fn size(effect: &Effect) -> f32 {
    let strength = match *effect {
        Effect::Power { amount, .. } => (amount.unsigned_abs() as f32 / 1000.0).sqrt(),
        _ => 1.0,
    };
    let times = if effect.for_each().is_some() { 1.5 } else { 1.0 };
    (effect.count().map_or(2.0, f32::from) * strength * times * effect.filter().map_or(1.0, reach)).min(4.0)
}

/// Roughly the chance that some card at hand fits.
fn reach(filter: &Filter) -> f32 {
    let within = |bounds: Bounds, unit: u32| {
        let usual = [1, 2, 2, 3, 4, 5, 7].map(|cost| f32::from(bounds.contains(cost * unit)));
        (1.0 + usual.iter().sum::<f32>()) / 8.0
    };
    let keys = [&filter.tag, &filter.class, &filter.name, &filter.skill].into_iter().flatten().count()
        + usize::from(filter.element.is_some())
        + usize::from(filter.spun.is_some())
        + usize::from(filter.parts().next().is_some());
    within(filter.power, 1000) * within(filter.energy, 1) / (1.0 + 0.5 * keys as f32)
}
