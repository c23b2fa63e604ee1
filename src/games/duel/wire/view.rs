use super::{
    action::{throw_from_wire, throw_to_wire},
    card,
    event::turn_phase,
};
use crate::{
    engine::{Illegal, Viewer},
    games::duel::{
        Attack, Phase, Prior, Prompt, Shown, SideView, TurnPhase, View,
        cards::{
            Card,
            ability::{Effect, Keyword},
        },
    },
    wire::pb,
};

/// In the order of [`Phase`].
const PHASES: [(Phase, pb::DuelPhase); 12] = [
    (Phase::Mulligan, pb::DuelPhase::Mulligan),
    (Phase::Janken, pb::DuelPhase::Janken),
    (Phase::Order, pb::DuelPhase::Order),
    (Phase::Retreat, pb::DuelPhase::Retreat),
    (Phase::XSkill, pb::DuelPhase::XSkill),
    (Phase::Main, pb::DuelPhase::Main),
    (Phase::Adjust, pb::DuelPhase::Adjust),
    (Phase::Guard, pb::DuelPhase::Guard),
    (Phase::Destroyed, pb::DuelPhase::Destroyed),
    (Phase::Confirm, pb::DuelPhase::Confirm),
    (Phase::Choose, pb::DuelPhase::Choose),
    (Phase::Finished, pb::DuelPhase::Finished),
];

pub fn to_wire(view: &View) -> pb::DuelView {
    pb::DuelView {
        phase: PHASES[view.phase as usize].1.into(),
        turn: view.turn,
        turn_seat: view.turn_seat.map(|seat| seat as u32),
        sides: view.sides.iter().map(side_to_wire).collect(),
        attack: view.attack.map(|Attack { attacker, target }| pb::DuelAttack { attacker, target }),
        prompt: view.prompt.as_ref().map(|prompt| prompt_to_wire(prompt, view.phase)),
        waiting: view.waiting.iter().map(card::ability_to_wire).collect(),
        interrupted: view.interrupted.map(turn_phase).unwrap_or_default().into(),
        ties: view.ties,
        last_handle: view.last_handle,
        effects_used: view.effects_used,
    }
}

pub fn from_wire(sent: &pb::DuelView, viewer: Viewer, prior: &Prior) -> Result<View, Illegal> {
    let [first, second] = &sent.sides[..] else { return Err(Illegal::new("a duel has two sides")) };
    if viewer.seat().is_some_and(|seat| seat > 1) {
        return Err(Illegal::new("a duel has the seats 0 and 1"));
    }
    let phase = PHASES.iter().find(|(_, phase)| *phase == sent.phase());
    let prompt = |sent: &pb::DuelPrompt| {
        let ability = card::ability_from_wire(sent.ability.as_ref(), prior)?;
        let (step, remaining) = (sent.step as usize, sent.remaining);
        let times = match ability.ability().and_then(|ability| ability.steps().nth(step)) {
            Some(Effect::Power { amount, .. }) if remaining > 0 => sent.amount.checked_div(*amount).unwrap_or(0) as u16,
            _ => 1,
        };
        Ok(Prompt { ability, step, remaining, times })
    };
    let waiting = sent.waiting.iter().map(|sent| card::ability_from_wire(Some(sent), prior));
    let is_interrupted = |&phase: &TurnPhase| turn_phase(phase) == sent.interrupted();
    Ok(View {
        viewer,
        phase: phase.ok_or_else(|| Illegal::new("this view has no phase"))?.0,
        turn: sent.turn,
        turn_seat: sent.turn_seat.map(|seat| seat as usize),
        sides: [side_from_wire(first, prior)?, side_from_wire(second, prior)?],
        attack: sent.attack.map(|pb::DuelAttack { attacker, target }| Attack { attacker, target }),
        prompt: sent.prompt.as_ref().map(prompt).transpose()?,
        waiting: waiting.collect::<Result<_, _>>()?,
        interrupted: [TurnPhase::Preparation, TurnPhase::End].into_iter().find(is_interrupted),
        ties: sent.ties,
        last_handle: sent.last_handle,
        effects_used: sent.effects_used,
    })
}

fn side_to_wire(side: &SideView) -> pb::DuelSide {
    let cards = |cards: &[Shown]| cards.iter().map(card::to_wire).collect();
    let rise = |(card, onto, cost): (&Card, _, _)| pb::DuelRise { card_id: card.id.clone(), onto, cost };
    pb::DuelSide {
        hand: cards(&side.hand),
        revealed_hand: cards(&side.revealed_hand),
        hand_count: side.hand_count as u32,
        deck_count: side.deck_count as u32,
        f_zone: cards(&side.f_zone),
        s_zone: cards(&side.s_zone),
        x_zone: cards(&side.x_zone),
        graveyard: cards(&side.graveyard),
        s_total: side.s_zone.iter().flat_map(|shown| &shown.card).map(|card| card.energy()).sum(),
        unseen: side.unseen.iter().map(|(card, copies)| (card.id.clone(), *copies)).collect(),
        mulligans: side.mulligans,
        thrown: throw_to_wire(side.thrown),
        to_act: side.to_act,
        lost: side.lost,
        rises: side.rises().into_iter().map(rise).collect(),
    }
}

fn side_from_wire(sent: &pb::DuelSide, prior: &Prior) -> Result<SideView, Illegal> {
    let cards =
        |cards: &[pb::DuelCard]| cards.iter().map(|sent| card::from_wire(sent, prior)).collect::<Result<_, _>>();
    let unseen = sent.unseen.iter().map(|(id, &copies)| Ok((card::by_id(id, prior)?, copies)));
    Ok(SideView {
        hand: cards(&sent.hand)?,
        revealed_hand: cards(&sent.revealed_hand)?,
        hand_count: sent.hand_count as usize,
        deck_count: sent.deck_count as usize,
        f_zone: cards(&sent.f_zone)?,
        s_zone: cards(&sent.s_zone)?,
        x_zone: cards(&sent.x_zone)?,
        graveyard: cards(&sent.graveyard)?,
        unseen: unseen.collect::<Result<_, _>>()?,
        mulligans: sent.mulligans,
        thrown: throw_from_wire(sent.thrown),
        to_act: sent.to_act,
        lost: sent.lost,
    })
}

fn prompt_to_wire(prompt: &Prompt, phase: Phase) -> pb::DuelPrompt {
    let mut sent = pb::DuelPrompt {
        ability: Some(card::ability_to_wire(&prompt.ability)),
        step: prompt.step as u32,
        remaining: prompt.remaining,
        ..Default::default()
    };
    if phase == Phase::Choose && prompt.remaining == 0 {
        sent.verb = pb::DuelVerb::Option.into();
    } else if let Some(ability) = prompt.ability.ability().filter(|_| phase == Phase::Choose)
        && let Some(effect) = ability.steps().nth(prompt.step)
    {
        sent.verb = verb(effect).into();
        sent.is_cost = prompt.step < ability.cost.len();
        if let Effect::Power { amount, until, .. } = *effect {
            (sent.amount, sent.duration) = (amount.saturating_mul(prompt.times.into()), card::until_to_wire(until));
        }
    }
    sent
}

fn verb(effect: &Effect) -> pb::DuelVerb {
    match effect {
        Effect::Discard { .. } => pb::DuelVerb::Discard,
        Effect::Search { .. } => pb::DuelVerb::Search,
        Effect::Recover { .. } => pb::DuelVerb::Recover,
        Effect::Heal { .. } => pb::DuelVerb::Heal,
        Effect::Power { .. } => pb::DuelVerb::Power,
        Effect::Grant { keyword: Keyword::Guard, .. } => pb::DuelVerb::GrantGuard,
        Effect::Grant { keyword: Keyword::Haste, .. } => pb::DuelVerb::GrantHaste,
        Effect::Grant { keyword: Keyword::Unguardable, .. } => pb::DuelVerb::GrantUnguardable,
        Effect::Pay { .. } => pb::DuelVerb::Pay,
        Effect::Spin(_) => pb::DuelVerb::Spin,
        Effect::Respin(_) => pb::DuelVerb::Respin,
        Effect::Destroy(_) => pb::DuelVerb::Destroy,
        Effect::Return(_) => pb::DuelVerb::Return,
        Effect::Retreat(_) => pb::DuelVerb::Retreat,
        // These ask for no choice.
        Effect::Draw { .. }
        | Effect::Damage { .. }
        | Effect::Flip { .. }
        | Effect::Mill { .. }
        | Effect::Discount { .. } => pb::DuelVerb::Unspecified,
    }
}
