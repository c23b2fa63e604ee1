//! From the legal actions to one of them: the card, then its payment or its target.

use crate::{
    games::duel::words::{
        DuelScene,
        ask::{label, placed, question},
        card,
    },
    say,
    terminal::{
        clean,
        dialog::{Asked, Choice, Dialog, Question},
    },
    wire::{
        pb::{DuelAction, DuelAttack, DuelCard, DuelPlay, DuelView, Risk, duel_action::Action},
        words::distinct,
    },
};

/// What the actions of one sort hold.
macro_rules! only {
    ($sort:path, $actions:expr) => {
        $actions
            .iter()
            .filter_map(|action| if let $sort(inner) = action { Some(inner) } else { None })
            .collect::<Vec<_>>()
    };
}

pub fn choose(scene: DuelScene, table: &DuelView, legal: &[&Action], dialog: &mut Dialog) -> Asked<DuelAction> {
    // The payment and the target are left to the second question.
    let mut openings = distinct(legal.iter().map(|&action| match action.clone() {
        Action::Play(play) => Action::Play(DuelPlay { pay: Vec::new(), ..play }),
        Action::Attack(attack) => Action::Attack(DuelAttack { target: 0, ..attack }),
        whole => whole,
    }));
    openings.sort_by_key(|action| matches!(action, Action::EndTurn(()) | Action::Decline(())));
    let title = question(scene, table).unwrap_or_else(|| say!(scene, "choose"));
    let foretell = |action: &Action| forecast(scene, legal, action);
    let opening = |action: &Action| {
        let is_whole = !matches!(action, Action::Play(_));
        Choice::row(offer(scene, table, action)).with_note(foretell(action).filter(|_| is_whole))
    };
    let action = match dialog.pick(title, &openings, opening)? {
        Action::Play(play) => {
            let mut listed = only!(Action::Play, legal);
            listed.retain(|listed| listed.card_id == play.card_id && listed.onto == play.onto);
            let outcome = foretell(&Action::Play(listed[0].clone()));
            Action::Play(DuelPlay { pay: pay(scene, table, &listed, outcome, dialog)?, ..play })
        }
        Action::Attack(DuelAttack { attacker, .. }) => {
            let mut attacks = only!(Action::Attack, legal);
            attacks.retain(|attack| attack.attacker == attacker);
            let (_, fighter) = card::on_table(table, attacker);
            let title = say!(scene, "duel-ask-target", card = card::name(scene, &fighter), power = fighter.power);
            let target = |&&attack: &&DuelAttack| {
                Choice::row(placed(scene, table, attack.target)).with_note(foretell(&Action::Attack(attack)))
            };
            Action::Attack(*dialog.pick(title, &attacks, target)?)
        }
        whole => whole,
    };
    Ok(DuelAction { action: Some(action) })
}

/// What the server says would follow from one of the legal actions.
fn forecast(scene: DuelScene, legal: &[&Action], action: &Action) -> Option<String> {
    let at = legal.iter().position(|&listed| listed == action)? as u32;
    let forecast = scene.view.words.as_ref()?.forecasts.iter().find(|forecast| forecast.actions.contains(&at))?;
    let text = clean(&forecast.text);
    Some(if forecast.risk() == Risk::Unspecified { scene.paint.dim(&text) } else { scene.paint.alert(&text) })
}

/// The checklist. The first listed payment, which is the best, starts ticked.
fn pay(
    scene: DuelScene,
    table: &DuelView,
    listed: &[&DuelPlay],
    outcome: Option<String>,
    dialog: &mut Dialog,
) -> Asked<Vec<u32>> {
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

    let (name, price) = (card::name(scene, &played), card::energy(scene, played.element(), cost));
    let mut title =
        vec![say!(scene, "duel-ask-payment", card = name, cost = price, rises = (best.onto != 0).to_string())];
    title.extend(Some(card::effects(scene, &played)).filter(|text| !text.is_empty()));
    title.extend(outcome);
    let mut ticked = best.pay.clone();
    loop {
        let total = supply(&ticked);
        let confirm = match total >= cost {
            true => say!(scene, "duel-pay", total = total, cost = cost),
            false => scene.paint.alert(&say!(scene, "duel-pay-short", total = total, cost = cost)),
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

/// The cells of an action in the first question.
fn offer(scene: DuelScene, table: &DuelView, action: &Action) -> Vec<String> {
    let with = |verb: String, card: &DuelCard| [vec![verb], card::row(scene, card)].concat();
    let at = |handle: u32| card::on_table(table, handle).1;
    match action {
        Action::Play(play) if play.onto != 0 => {
            let from = say!(scene, "duel-rising-from", card = card::name(scene, &at(play.onto)));
            [with(say!(scene, "duel-offer-rise"), &card::by_id(scene, table, &play.card_id)), vec![from]].concat()
        }
        Action::Play(play) => with(say!(scene, "duel-offer-play"), &card::by_id(scene, table, &play.card_id)),
        Action::Attack(attack) => with(say!(scene, "duel-offer-attack"), &at(attack.attacker)),
        Action::Retreat(handle) => with(say!(scene, "duel-offer-retreat"), &at(*handle)),
        Action::Guard(handle) => with(say!(scene, "duel-offer-guard"), &at(*handle)),
        Action::Adjust(adjust) if adjust.cards.len() == 1 => card::row(scene, &at(adjust.cards[0])),
        Action::Choose(handle) => placed(scene, table, *handle),
        Action::ChooseCard(id) => card::row(scene, &card::by_id(scene, table, id)),
        whole => vec![label(scene, table, whole)],
    }
}
