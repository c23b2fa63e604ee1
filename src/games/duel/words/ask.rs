//! What a decision asks, and the label of each answer.

use super::{DuelScene, card};
use crate::{
    say,
    wire::pb::{CardType, DuelCard, DuelPhase, DuelVerb, DuelView, duel_action::Action},
};

pub fn question(scene: DuelScene, table: &DuelView) -> Option<String> {
    let prompt = table.prompt.clone().unwrap_or_default();
    let source = prompt.ability.clone().and_then(|ability| ability.card).unwrap_or_default();
    let text_of = |card: &DuelCard| match &prompt.ability {
        Some(ability) => card::ability(scene, card, ability.index),
        None => card::effects(scene, card),
    };
    let with_text = |question: String, card: &DuelCard| match text_of(card) {
        text if text.is_empty() => question,
        text => format!("{question}\n  {text}"),
    };
    Some(match table.phase() {
        DuelPhase::Mulligan => say!(scene, "duel-ask-mulligan"),
        DuelPhase::Janken => say!(scene, "duel-ask-janken"),
        DuelPhase::Order => say!(scene, "duel-ask-order"),
        DuelPhase::Retreat => say!(scene, "duel-ask-retreat"),
        DuelPhase::XSkill => {
            let own = table.sides.get(scene.view.seat() as usize).into_iter().flat_map(|side| &side.s_zone);
            let first = own.into_iter().find(|card| card.card_type() == CardType::FirstEnergy);
            with_text(say!(scene, "duel-ask-x-skill"), &first.cloned().unwrap_or_default())
        }
        DuelPhase::Main => say!(scene, "duel-ask-main"),
        DuelPhase::Adjust => say!(scene, "duel-ask-adjust"),
        DuelPhase::Guard => {
            let attack = table.attack.unwrap_or_default();
            let (_, attacker) = card::on_table(table, attack.attacker);
            let target = placed(scene, table, attack.target).join("  ");
            say!(
                scene,
                "duel-ask-guard",
                attacker = card::name(scene, &attacker),
                power = attacker.power,
                target = target.trim_end()
            )
        }
        DuelPhase::Destroyed => say!(scene, "duel-ask-destroyed"),
        DuelPhase::Confirm => with_text(say!(scene, "duel-ask-confirm", card = card::name(scene, &source)), &source),
        DuelPhase::Choose if prompt.verb() == DuelVerb::Option => {
            say!(scene, "duel-ask-option", card = card::name(scene, &source))
        }
        DuelPhase::Choose if prompt.verb() == DuelVerb::Pay => with_text(
            say!(scene, "duel-ask-energy", card = card::name(scene, &source), owed = prompt.remaining),
            &source,
        ),
        DuelPhase::Choose => {
            let question = say!(
                scene,
                "duel-ask-choose",
                card = card::name(scene, &source),
                verb = prompt.verb().as_str_name(),
                amount = format!("{:+}", prompt.amount),
                remaining = prompt.remaining,
                cost = prompt.is_cost.to_string(),
            );
            with_text(question, &source)
        }
        DuelPhase::Finished | DuelPhase::Unspecified => return None,
    })
}

/// A card's row, after whose it is and where.
pub fn placed(scene: DuelScene, table: &DuelView, handle: u32) -> Vec<String> {
    let (seat, card) = card::on_table(table, handle);
    let zone = table.sides.get(seat as usize).and_then(|side| {
        let zones = [("F", &side.f_zone), ("S", &side.s_zone), ("X", &side.x_zone)];
        zones.into_iter().find(|(_, cards)| cards.contains(&card)).map(|(zone, _)| zone)
    });
    let place = say!(scene, "duel-place", whose = scene.whose(seat), zone = zone.unwrap_or("graveyard"));
    [vec![scene.paint.dim(&place)], card::row(scene, &card)].concat()
}

/// A card's name. If its owner has another of that name on the table, its zone and its place there follow.
fn identified(scene: DuelScene, table: &DuelView, handle: u32) -> String {
    let (seat, card) = card::on_table(table, handle);
    let name = card::name(scene, &card);
    let Some(side) = table.sides.get(seat as usize) else { return name };
    let zones = [("F", &side.f_zone), ("S", &side.s_zone), ("X", &side.x_zone), ("graveyard", &side.graveyard)];
    let mut placed =
        zones.into_iter().flat_map(|(zone, cards)| (1..).zip(cards).map(move |(place, card)| (zone, place, card)));
    let has_twin = placed.clone().any(|(.., other)| other.handle != handle && other.name == card.name);
    match placed.find(|(.., other)| has_twin && other.handle == handle) {
        Some((zone, place, _)) => say!(scene, "duel-identified", card = name, zone = zone, place = place),
        None => name,
    }
}

pub fn label(scene: DuelScene, table: &DuelView, action: &Action) -> String {
    let named = |handle: &u32| identified(scene, table, *handle);
    let from_list = |id: &str| card::name(scene, &card::by_id(scene, table, id));
    match action {
        Action::Mulligan(true) => say!(scene, "duel-do-mulligan"),
        Action::Mulligan(false) => say!(scene, "duel-do-keep"),
        Action::Janken(throw) => super::tell::throw(scene, *throw),
        Action::GoFirst(true) => say!(scene, "duel-do-first"),
        Action::GoFirst(false) => say!(scene, "duel-do-second"),
        Action::Retreat(handle) => say!(scene, "duel-do-retreat", card = named(handle)),
        Action::XSkill(_) => say!(scene, "duel-do-x-skill"),
        Action::Play(play) => {
            let card = from_list(&play.card_id);
            let what = match play.onto {
                0 => say!(scene, "duel-do-play", card = card),
                onto => say!(scene, "duel-do-rise", card = card, onto = named(&onto)),
            };
            if play.pay.is_empty() {
                what
            } else {
                say!(
                    scene,
                    "duel-do-paying",
                    what = what,
                    cards =
                        scene.list(play.pay.iter().map(|&handle| card::name(scene, &card::on_table(table, handle).1)))
                )
            }
        }
        Action::Attack(attack) => {
            say!(scene, "duel-do-attack", attacker = named(&attack.attacker), target = named(&attack.target))
        }
        Action::Guard(handle) => say!(scene, "duel-do-guard", card = named(handle)),
        Action::Adjust(adjust) => say!(scene, "duel-do-adjust", cards = scene.list(adjust.cards.iter().map(named))),
        Action::Decline(()) => say!(scene, "duel-do-decline", phase = table.phase().as_str_name()),
        Action::EndTurn(()) => say!(scene, "duel-do-end-turn"),
        Action::UseAbility(ability) => {
            let (_, card) = card::on_table(table, ability.card);
            let text = card::ability(scene, &card, ability.ability);
            say!(
                scene,
                "duel-do-use",
                card = named(&ability.card),
                number = u64::from(ability.ability) + 1,
                text = text
            )
        }
        Action::Accept(()) => say!(scene, "duel-do-accept"),
        Action::Choose(handle) => {
            let (seat, _) = card::on_table(table, *handle);
            say!(scene, "duel-do-choose-placed", whose = scene.whose(seat), card = named(handle))
        }
        Action::Option(option) => {
            card::option(scene, table.prompt.as_ref().and_then(|prompt| prompt.ability.as_ref()), *option)
        }
        Action::ChooseCard(id) => say!(scene, "duel-do-choose", card = from_list(id)),
    }
}
