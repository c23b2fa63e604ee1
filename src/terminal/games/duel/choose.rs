//! From the legal actions to one of them: the card, then its payment or its target.

use super::card;
use crate::{
    terminal::{
        dialog::{Asked, Choice, Dialog, Question, distinct},
        games::only,
        paint,
        scene::Scene,
        words::{list, say},
    },
    wire::pb::{CardType, DuelAction, DuelAttack, DuelCard, DuelPhase, DuelPlay, DuelView, duel_action::Action},
};

pub fn choose(scene: Scene, table: &DuelView, legal: &[&DuelAction], dialog: &mut Dialog) -> Asked<DuelAction> {
    // The payment and the target are left to the second question.
    let mut openings = distinct(legal.iter().filter_map(|action| action.action.clone()).map(|action| match action {
        Action::Play(play) => Action::Play(DuelPlay { pay: Vec::new(), ..play }),
        Action::Attack(attack) => Action::Attack(DuelAttack { target: 0, ..attack }),
        whole => whole,
    }));
    openings.sort_by_key(|action| matches!(action, Action::EndTurn(()) | Action::Decline(())));
    let action = match dialog.pick(title(scene, table), &openings, |action| Choice::row(offer(scene, table, action)))? {
        Action::Play(play) => {
            let mut listed = only!(Action::Play, action in legal);
            listed.retain(|listed| listed.card_id == play.card_id && listed.onto == play.onto);
            Action::Play(DuelPlay { pay: pay(scene, table, &listed, dialog)?, ..play })
        }
        Action::Attack(DuelAttack { attacker, .. }) => {
            let mut attacks = only!(Action::Attack, action in legal);
            attacks.retain(|attack| attack.attacker == attacker);
            let (_, fighter) = card::on_table(table, attacker);
            let title = say!("duel-ask-target", card = card::name(&fighter), power = fighter.power);
            Action::Attack(*dialog.pick(title, &attacks, |attack| Choice::row(placed(scene, table, attack.target)))?)
        }
        whole => whole,
    };
    Ok(DuelAction { action: Some(action) })
}

/// An X phase in which the X-skill cannot be used.
pub fn is_formality(table: &DuelView, legal: &[&DuelAction]) -> bool {
    table.phase() == DuelPhase::XSkill && legal == [&DuelAction { action: Some(Action::Decline(())) }]
}

/// The checklist. The first listed payment, which is the best, starts ticked.
fn pay(scene: Scene, table: &DuelView, listed: &[&DuelPlay], dialog: &mut Dialog) -> Asked<Vec<u32>> {
    let best = listed[0];
    let played = card::by_id(scene, table, &best.card_id);
    let supply = |handles: &[u32]| handles.iter().map(|&handle| card::on_table(table, handle).1.energy).sum::<u32>();
    // Payments that differ only in a copy are listed once, so the other copies are offered too.
    let used: Vec<(u32, DuelCard)> =
        listed.iter().flat_map(|play| &play.pay).map(|&handle| card::on_table(table, handle)).collect();
    let payers: Vec<&DuelCard> = (0..)
        .zip(&table.sides)
        .flat_map(|(seat, side)| side.s_zone.iter().map(move |card| (seat, card)))
        .filter(|&(seat, card)| {
            !card.spun && used.iter().any(|(owner, used)| *owner == seat && used.card_id == card.card_id)
        })
        .map(|(_, card)| card)
        .collect();
    let mut rises = table.sides.iter().flat_map(|side| &side.rises);
    let rise = rises.find(|rise| rise.card_id == best.card_id && rise.onto == best.onto);
    let cost = rise.map_or(played.cost, |rise| rise.cost);

    let (name, price) = (card::name(&played), card::energy(played.element(), cost));
    let mut title = vec![say!("duel-ask-payment", card = name, cost = price, rises = (best.onto != 0).to_string())];
    title.extend(Some(card::effects(scene, &played)).filter(|text| !text.is_empty()));
    let mut ticked = best.pay.clone();
    loop {
        let total = supply(&ticked);
        let confirm = match total >= cost {
            true => say!("duel-pay", total = total, cost = cost),
            false => paint::alert(&say!("duel-pay-short", total = total, cost = cost)),
        };
        let boxes = payers.iter().map(|payer| {
            let tick = if ticked.contains(&payer.handle) { "[x]" } else { "[ ]" };
            Choice::row([vec![tick.to_owned()], card::row(scene, payer)].concat())
        });
        let question = Question::new(title.join("\n  "), std::iter::once(Choice::new(confirm)).chain(boxes));
        match dialog.ask(Question { enter_confirms: true, ..question })?.checked_sub(1).map(|at| payers[at].handle) {
            None if total >= cost => return Ok(ticked),
            None => {}
            Some(handle) if ticked.contains(&handle) => ticked.retain(|&other| other != handle),
            Some(handle) => ticked.push(handle),
        }
    }
}

fn title(scene: Scene, table: &DuelView) -> String {
    let prompt = table.prompt.clone().unwrap_or_default();
    let source = prompt.ability.clone().and_then(|ability| ability.card).unwrap_or_default();
    let with_text = |question: String, card: &DuelCard| match card::effects(scene, card) {
        text if text.is_empty() => question,
        text => format!("{question}\n  {text}"),
    };
    match table.phase() {
        DuelPhase::Mulligan => say!("duel-ask-mulligan"),
        DuelPhase::Janken => say!("duel-ask-janken"),
        DuelPhase::Order => say!("duel-ask-order"),
        DuelPhase::Retreat => say!("duel-ask-retreat"),
        DuelPhase::XSkill => {
            let own = table.sides.get(scene.view.seat() as usize).into_iter().flat_map(|side| &side.s_zone);
            let first = own.into_iter().find(|card| card.card_type() == CardType::FirstEnergy);
            with_text(say!("duel-ask-x-skill"), &first.cloned().unwrap_or_default())
        }
        DuelPhase::Main => say!("duel-ask-main"),
        DuelPhase::Adjust => say!("duel-ask-adjust"),
        DuelPhase::Guard => {
            let attack = table.attack.unwrap_or_default();
            let (_, attacker) = card::on_table(table, attack.attacker);
            let target = placed(scene, table, attack.target).join("  ");
            say!("duel-ask-guard", attacker = card::name(&attacker), power = attacker.power, target = target.trim_end())
        }
        DuelPhase::Destroyed => say!("duel-ask-destroyed"),
        DuelPhase::Confirm => with_text(say!("duel-ask-confirm", card = card::name(&source)), &source),
        DuelPhase::Choose => {
            let question = say!(
                "duel-ask-choose",
                card = card::name(&source),
                verb = prompt.verb().as_str_name(),
                amount = format!("{:+}", prompt.amount),
                remaining = prompt.remaining,
                cost = prompt.is_cost.to_string(),
            );
            with_text(question, &source)
        }
        DuelPhase::Finished | DuelPhase::Unspecified => say!("choose"),
    }
}

/// A card's row, after whose it is and where.
fn placed(scene: Scene, table: &DuelView, handle: u32) -> Vec<String> {
    let (seat, card) = card::on_table(table, handle);
    let zone = table.sides.get(seat as usize).and_then(|side| {
        let zones = [("F", &side.f_zone), ("S", &side.s_zone), ("X", &side.x_zone)];
        zones.into_iter().find(|(_, cards)| cards.contains(&card)).map(|(zone, _)| zone)
    });
    let place = say!("duel-place", whose = scene.whose(seat), zone = zone.unwrap_or("graveyard"));
    [vec![paint::dim(&place)], card::row(scene, &card)].concat()
}

/// The cells of an action in the first question.
fn offer(scene: Scene, table: &DuelView, action: &Action) -> Vec<String> {
    let with = |verb: String, card: &DuelCard| [vec![verb], card::row(scene, card)].concat();
    let at = |handle: u32| card::on_table(table, handle).1;
    match action {
        Action::Play(play) if play.onto != 0 => {
            let from = say!("duel-rising-from", card = card::name(&at(play.onto)));
            [with(say!("duel-offer-rise"), &card::by_id(scene, table, &play.card_id)), vec![from]].concat()
        }
        Action::Play(play) => with(say!("duel-offer-play"), &card::by_id(scene, table, &play.card_id)),
        Action::Attack(attack) => with(say!("duel-offer-attack"), &at(attack.attacker)),
        Action::Retreat(handle) => with(say!("duel-offer-retreat"), &at(*handle)),
        Action::Guard(handle) => with(say!("duel-offer-guard"), &at(*handle)),
        Action::Adjust(adjust) if adjust.cards.len() == 1 => card::row(scene, &at(adjust.cards[0])),
        Action::Choose(handle) => placed(scene, table, *handle),
        Action::ChooseCard(id) => card::row(scene, &card::by_id(scene, table, id)),
        whole => vec![in_words(scene, table, whole)],
    }
}

pub fn describe(scene: Scene, table: &DuelView, action: &DuelAction) -> Option<String> {
    Some(in_words(scene, table, action.action.as_ref()?))
}

fn in_words(scene: Scene, table: &DuelView, action: &Action) -> String {
    let named = |handle: &u32| card::name(&card::on_table(table, *handle).1);
    let from_list = |id: &str| card::name(&card::by_id(scene, table, id));
    match action {
        Action::Mulligan(true) => say!("duel-do-mulligan"),
        Action::Mulligan(false) => say!("duel-do-keep"),
        Action::Janken(throw) => super::tell::throw(*throw),
        Action::GoFirst(true) => say!("duel-do-first"),
        Action::GoFirst(false) => say!("duel-do-second"),
        Action::Retreat(handle) => say!("duel-do-retreat", card = named(handle)),
        Action::XSkill(_) => say!("duel-do-x-skill"),
        Action::Play(play) => {
            let card = from_list(&play.card_id);
            let what = match play.onto {
                0 => say!("duel-do-play", card = card),
                onto => say!("duel-do-rise", card = card, onto = named(&onto)),
            };
            if play.pay.is_empty() {
                what
            } else {
                say!("duel-do-paying", what = what, cards = list(play.pay.iter().map(named)))
            }
        }
        Action::Attack(attack) => {
            say!("duel-do-attack", attacker = named(&attack.attacker), target = named(&attack.target))
        }
        Action::Guard(handle) => say!("duel-do-guard", card = named(handle)),
        Action::Adjust(adjust) => say!("duel-do-adjust", cards = list(adjust.cards.iter().map(named))),
        Action::Decline(()) => say!("duel-do-decline", phase = table.phase().as_str_name()),
        Action::EndTurn(()) => say!("duel-do-end-turn"),
        Action::UseAbility(ability) => {
            let (_, card) = card::on_table(table, ability.card);
            let text = card::effects(scene, &card);
            say!("duel-do-use", card = card::name(&card), number = u64::from(ability.ability) + 1, text = text)
        }
        Action::Accept(()) => say!("duel-do-accept"),
        Action::Choose(handle) => {
            let (seat, card) = card::on_table(table, *handle);
            say!("duel-do-choose-placed", whose = scene.whose(seat), card = card::name(&card))
        }
        Action::ChooseCard(id) => say!("duel-do-choose", card = from_list(id)),
    }
}
