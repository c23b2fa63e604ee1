//! Finds the abilities that did nothing. No event says so: such an ability is followed only by the events of its cost.

use super::{
    DuelScene,
    lookahead::{Lookahead, answers},
};
use crate::{
    games::duel::cards::ability::{Ability, Effect, Moment},
    wire::pb::{DuelAbility, DuelCause, DuelEvent, duel_event::Event},
};

pub fn is_effect(event: &DuelEvent) -> bool {
    match &event.event {
        Some(Event::Moved(moved)) => matches!(moved.cause(), DuelCause::Effect | DuelCause::Defeat),
        Some(Event::Drew(_) | Event::PowerChanged(_) | Event::GuardGranted(_) | Event::HasteGranted(_)) => true,
        Some(Event::Spun(_) | Event::Respun(_) | Event::Flipped(_) | Event::Lost(_)) => true,
        Some(Event::UnguardableGranted(_)) => true,
        _ => false,
    }
}

/// Whether an ability tells of it as it is resolved.
fn is_of_ability(event: &DuelEvent) -> bool {
    is_effect(event) || matches!(event.event, Some(Event::Paid(_) | Event::OptionChosen(_)))
}

pub fn began(event: &DuelEvent) -> Option<&DuelAbility> {
    if let Some(Event::AbilityBegan(ability)) = &event.event { Some(ability) } else { None }
}

fn listed<'a>(scene: DuelScene<'a>, ability: &DuelAbility) -> Option<&'a Ability> {
    scene.prior.card(&ability.card.as_ref()?.card_id)?.abilities.get(ability.index as usize)
}

/// Whether the events that came after an ability began tell of no more than its cost.
pub fn only_paid<'e>(scene: DuelScene, ability: &DuelAbility, later: impl IntoIterator<Item = &'e DuelEvent>) -> bool {
    let cost = |ability: &Ability| {
        let in_cards = ability.cost.iter().filter(|cost| !matches!(cost, Effect::Pay { .. }));
        in_cards.filter_map(Effect::count).map(usize::from).sum::<usize>()
    };
    let done = later.into_iter().take_while(|event| is_of_ability(event)).filter(|event| is_effect(event)).count();
    listed(scene, ability).is_some_and(|ability| done <= cost(ability))
}

/// Whether a tactics card is meant to do something when it is played.
pub fn has_effect(scene: DuelScene, card_id: &str) -> bool {
    scene.prior.card(card_id).is_some_and(|card| card.abilities.iter().any(|ability| ability.when == Moment::Activated))
}

/// The places of those events of one step after which the log says that nothing happened.
pub fn in_step(scene: DuelScene, events: &[&DuelEvent]) -> Vec<usize> {
    let prompt = super::table(&scene).and_then(|table| table.prompt.as_ref());
    let futile = |at: usize| {
        let later = &events[at + 1..];
        match events[at].event.as_ref()? {
            Event::XSkillUsed(_) => later.first().is_none_or(|next| began(next).is_none()).then_some(at),
            Event::Activated(card) if later.is_empty() && !scene.is_later && prompt.is_none() => {
                has_effect(scene, &card.card_id).then_some(at)
            }
            Event::AbilityBegan(ability) if only_paid(scene, ability, later.iter().copied()) => {
                let paid = later.iter().take_while(|event| is_of_ability(event)).count();
                let is_futile = match prompt.filter(|prompt| prompt.ability.as_ref() == Some(ability)) {
                    _ if paid < later.len() => true,
                    // It may have waited for a choice.
                    _ if scene.is_later => false,
                    Some(prompt) => prompt.is_cost && will_only_pay(scene, ability, later),
                    None => true,
                };
                is_futile.then_some(at + paid)
            }
            _ => None,
        }
    };
    (0..events.len()).filter_map(futile).collect()
}

/// For an ability that waits for its cost to be chosen. The step that pays does not name it, so the log looks ahead.
fn will_only_pay(scene: DuelScene, ability: &DuelAbility, so_far: &[&DuelEvent]) -> bool {
    let may_take_a_secret = |effect: &Effect| matches!(effect, Effect::Search { .. } | Effect::Recover { .. });
    if !scene.is_mine(ability.seat) && listed(scene, ability).is_some_and(|it| it.effects.iter().any(may_take_a_secret))
    {
        return false;
    }
    let Some(duel) = scene.position() else { return false };
    let Some((seat, choices)) = answers(&duel) else { return false };
    let lines = Lookahead::new(&duel).follow(seat, &choices);
    lines.is_complete
        && lines.found.iter().all(|line| only_paid(scene, ability, so_far.iter().copied().chain(&line.events)))
}
