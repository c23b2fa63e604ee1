//! Cards and abilities, as views and events show them.

use std::sync::Arc;

use crate::{
    engine::Illegal,
    games::duel::{
        Duration, PowerChange, Prior, Shown, ShownAbility,
        cards::{
            Card, CardType, Element,
            ability::{Moment, Until},
        },
    },
    text::quoted_start,
    wire::pb,
};

pub fn to_wire(shown: &Shown) -> pb::DuelCard {
    let Some(card) = &shown.card else {
        return pb::DuelCard { handle: shown.handle, face_down: true, ..Default::default() };
    };
    let card_type = match card.card_type {
        CardType::Fighter => pb::CardType::Fighter,
        CardType::Tactics => pb::CardType::Tactics,
        CardType::FirstEnergy => pb::CardType::FirstEnergy,
    };
    let element = match card.element() {
        Element::Nature => pb::Element::Nature,
        Element::Fire => pb::Element::Fire,
        Element::Aqua => pb::Element::Aqua,
        Element::Dark => pb::Element::Dark,
        Element::Fene => pb::Element::Fene,
    };
    let lasting = (shown.lasting_change != 0).then(|| pb::DuelPowerChange {
        amount: shown.lasting_change,
        duration: until_to_wire(Until::Leaves),
        ..Default::default()
    });
    pb::DuelCard {
        handle: shown.handle,
        card_id: card.id.clone(),
        name: card.name.clone(),
        name_en: card.name_en.clone(),
        card_type: card_type.into(),
        element: element.into(),
        energy: card.energy(),
        cost: shown.cost(),
        discount: shown.discount,
        printed_power: card.power(),
        unenforced: card.is_unenforced(),
        power: shown.power,
        power_changes: lasting.into_iter().chain(shown.power_changes.iter().map(change_to_wire)).collect(),
        usable_abilities: shown.usable_abilities.clone(),
        guard: shown.guard,
        guard_is_lent: shown.guard_is_lent,
        unguardable: shown.unguardable,
        unguardable_is_lent: shown.unguardable_is_lent,
        face_down: shown.face_down,
        spun: shown.spun,
        sick: shown.sick,
        haste: shown.haste,
        destroyed: shown.destroyed,
        chosen: shown.chosen,
    }
}

pub fn by_id(id: &str, prior: &Prior) -> Result<Arc<Card>, Illegal> {
    prior
        .card(id)
        .cloned()
        .ok_or_else(|| Illegal(format!("this server has no card with the id {}", quoted_start(id, 64))))
}

/// What is printed on the card comes from the card list.
pub fn from_wire(sent: &pb::DuelCard, prior: &Prior) -> Result<Shown, Illegal> {
    if sent.card_id.is_empty() {
        return Ok(Shown::back(sent.handle));
    }
    let (lasting_change, changes) = match &sent.power_changes[..] {
        [first, others @ ..] if first.duration() == pb::DuelDuration::Stay => (first.amount, others),
        all => (0, all),
    };
    Ok(Shown {
        card: Some(by_id(&sent.card_id, prior)?),
        handle: sent.handle,
        power: sent.power,
        lasting_change,
        discount: sent.discount,
        power_changes: changes.iter().map(|sent| change_from_wire(sent, prior)).collect::<Result<_, _>>()?,
        usable_abilities: sent.usable_abilities.clone(),
        guard: sent.guard,
        guard_is_lent: sent.guard_is_lent,
        unguardable: sent.unguardable,
        unguardable_is_lent: sent.unguardable_is_lent,
        face_down: sent.face_down,
        spun: sent.spun,
        sick: sent.sick,
        haste: sent.haste,
        destroyed: sent.destroyed,
        chosen: sent.chosen,
    })
}

pub fn until_to_wire(until: Until) -> i32 {
    i32::from(match until {
        Until::Battle => pb::DuelDuration::Battle,
        Until::Turn => pb::DuelDuration::Turn,
        Until::Leaves => pb::DuelDuration::Stay,
    })
}

fn change_to_wire(change: &PowerChange) -> pb::DuelPowerChange {
    let (duration, effect_number) = match change.duration {
        Duration::Until(until, number) => (until_to_wire(until), number),
        Duration::OwnTurn => (pb::DuelDuration::OwnTurn.into(), 0),
        Duration::Standing => (pb::DuelDuration::Standing.into(), 0),
    };
    pb::DuelPowerChange {
        amount: change.amount,
        duration,
        source_card_id: change.source.id.clone(),
        source_name: change.source.name.clone(),
        source_name_en: change.source.name_en.clone(),
        source_seat: change.source_seat as u32,
        effect_number,
    }
}

fn change_from_wire(sent: &pb::DuelPowerChange, prior: &Prior) -> Result<PowerChange, Illegal> {
    let duration = match sent.duration() {
        pb::DuelDuration::Battle => Duration::Until(Until::Battle, sent.effect_number),
        pb::DuelDuration::Turn => Duration::Until(Until::Turn, sent.effect_number),
        pb::DuelDuration::OwnTurn => Duration::OwnTurn,
        pb::DuelDuration::Standing => Duration::Standing,
        pb::DuelDuration::Stay => return Err(Illegal::new("the lasting changes of power come first, as one")),
        pb::DuelDuration::Unspecified => return Err(Illegal::new("a change of power has no duration")),
    };
    let source = by_id(&sent.source_card_id, prior)?;
    Ok(PowerChange { amount: sent.amount, duration, source, source_seat: sent.source_seat as usize })
}

pub fn ability_to_wire(shown: &ShownAbility) -> pb::DuelAbility {
    let moment = shown.ability().map_or(pb::DuelMoment::Unspecified, |ability| match ability.when {
        Moment::Summoned => pb::DuelMoment::Summoned,
        Moment::Activated => pb::DuelMoment::Activated,
        Moment::Attack => pb::DuelMoment::Attack,
        Moment::Battle => pb::DuelMoment::Battle,
        Moment::Main => pb::DuelMoment::Main,
        Moment::OwnTurn => pb::DuelMoment::OwnTurn,
        Moment::XSkill => pb::DuelMoment::XSkill,
        Moment::Guard => pb::DuelMoment::Guard,
        Moment::Destroyed => pb::DuelMoment::Destroyed,
        Moment::OtherSummoned => pb::DuelMoment::OtherSummoned,
        Moment::TurnStart => pb::DuelMoment::TurnStart,
        Moment::TurnEnd => pb::DuelMoment::TurnEnd,
        // These never begin.
        Moment::Always | Moment::OpponentTurn | Moment::InHand => pb::DuelMoment::Unspecified,
    });
    pb::DuelAbility {
        seat: shown.seat as u32,
        card: Some(to_wire(&Shown::printed(&shown.card, shown.handle))),
        index: shown.index as u32,
        moment: moment.into(),
        summoned: shown.summoned,
    }
}

pub fn ability_from_wire(sent: Option<&pb::DuelAbility>, prior: &Prior) -> Result<ShownAbility, Illegal> {
    let Some(pb::DuelAbility { seat, card: Some(card), index, summoned, .. }) = sent else {
        return Err(Illegal::new("an ability names no card"));
    };
    let (seat, index) = (*seat as usize, *index as usize);
    Ok(ShownAbility { seat, card: by_id(&card.card_id, prior)?, handle: card.handle, index, summoned: *summoned })
}
