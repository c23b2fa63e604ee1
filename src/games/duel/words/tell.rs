//! The duel's log.

use super::{
    DuelScene,
    card::{self, name},
    futility,
};
use crate::{
    say,
    wire::pb::{
        DuelCard, DuelCause, DuelEvent, DuelLoss, DuelMoved, DuelThrows, DuelTurnPhase, DuelZone, Janken,
        duel_event::Event,
    },
};

/// A sentence for each event. Several draws, or several phases in which nothing happens, share the first one's.
pub fn tell(scene: DuelScene, events: &[&DuelEvent]) -> Vec<Option<String>> {
    let go_together = |one: &&DuelEvent, next: &&DuelEvent| {
        let is_draw = |event: &DuelEvent| matches!(event.event, Some(Event::Drew(_)));
        one.seat == next.seat
            && ((is_draw(one) && is_draw(next)) || (call(scene, one).is_some() && call(scene, next).is_some()))
    };
    let told =
        |run: &[&DuelEvent]| std::iter::once(sentence(scene, run)).chain(vec![Some(String::new()); run.len() - 1]);
    let mut sentences: Vec<_> = events.chunk_by(go_together).flat_map(told).collect();
    let opening = events.iter().position(|event| matches!(event.event, Some(Event::FirstEnergyOpened(_))));
    if let Some(first) = opening.and_then(|at| sentences[at].as_mut()) {
        *first = format!("{}\n{first}", say!(scene, "duel-open"));
    }
    for at in futility::in_step(scene, events) {
        if let Some(sentence) = &mut sentences[at] {
            *sentence = format!("{sentence}\n  {}", say!(scene, "duel-nothing-happened"));
        }
    }
    sentences
}

/// The call of a phase within a turn.
fn call(scene: DuelScene, event: &DuelEvent) -> Option<String> {
    let Some(Event::PhaseBegan(began)) = &event.event else { return None };
    let is_within = !matches!(began.phase(), DuelTurnPhase::Start | DuelTurnPhase::Unspecified);
    is_within.then(|| say!(scene, "duel-phase", phase = began.phase().as_str_name()))
}

pub fn throw(scene: DuelScene, throw: i32) -> String {
    say!(scene, "duel-throw", throw = Janken::try_from(throw).unwrap_or_default().as_str_name())
}

fn sentence(scene: DuelScene, run: &[&DuelEvent]) -> Option<String> {
    let seat = run[0].seat();
    let (who, whose) = (scene.who(seat), scene.whose(seat));
    let named = |card: &Option<DuelCard>| name(scene, &card.clone().unwrap_or_default());
    let power = |card: &Option<DuelCard>| card.as_ref().map_or(0, |card| card.power);
    Some(match run[0].event.as_ref()? {
        Event::DeckBuilt(count) => say!(scene, "duel-deck-built", who = who, count = *count),
        Event::Shuffled(()) => say!(scene, "duel-shuffled", whose = whose),
        Event::FirstEnergyPlaced(_) => say!(scene, "duel-placed", who = who),
        Event::Drew(first) if card::is_known(first) => {
            let drawn = run.iter().filter_map(|event| {
                if let Some(Event::Drew(card)) = &event.event { Some(name(scene, card)) } else { None }
            });
            say!(scene, "duel-drew", who = who, cards = scene.list(drawn))
        }
        Event::Drew(_) => say!(scene, "duel-drew-hidden", who = who, count = run.len()),
        Event::Mulliganed(true) => say!(scene, "duel-mulliganed", who = who),
        Event::Mulliganed(false) => say!(scene, "duel-kept", who = who),
        Event::Threw(_) => say!(scene, "duel-threw", who = who),
        Event::ThrowsShown(throws) => tell_throws(scene, throws),
        Event::ChoseFirst(true) => say!(scene, "duel-chose-first", who = who),
        Event::ChoseFirst(false) => say!(scene, "duel-chose-second", who = who),
        Event::FirstEnergyOpened(card) => say!(scene, "duel-opened", whose = whose, card = name(scene, card)),
        Event::PhaseBegan(began) if began.phase() == DuelTurnPhase::Start => {
            say!(scene, "duel-turn", turn = began.turn, whose = whose)
        }
        Event::PhaseBegan(_) => run.iter().map(|event| call(scene, event)).collect::<Option<Vec<_>>>()?.join(" > "),
        Event::XSkillUsed(card) => say!(scene, "duel-x-skill-used", who = who, card = name(scene, card)),
        Event::Summoned(played) if played.onto.is_some() => {
            say!(
                scene,
                "duel-rose",
                who = who,
                card = named(&played.card),
                power = power(&played.card),
                onto = named(&played.onto)
            )
        }
        Event::Summoned(played) => {
            say!(scene, "duel-summoned", who = who, card = named(&played.card), power = power(&played.card))
        }
        Event::TacticsPlayed(played) => say!(scene, "duel-tactics-played", who = who, card = named(&played.card)),
        Event::Activated(card) => say!(scene, "duel-activated", whose = whose, card = name(scene, card)),
        Event::Attacked(attack) => say!(
            scene,
            "duel-attacked",
            whose = whose,
            attacker = named(&attack.attacker),
            theirs = scene.whose(seat ^ 1),
            target = named(&attack.target),
        ),
        Event::Guarded(card) => say!(scene, "duel-guarded", who = who, card = name(scene, card)),
        Event::Battled(battle) => say!(
            scene,
            "duel-battled",
            attacker = named(&battle.attacker),
            attack = power(&battle.attacker),
            target = named(&battle.target),
            defence = power(&battle.target),
            loser = match (battle.attacker_lost, battle.target_lost) {
                (true, true) => "both",
                (true, false) => "attacker",
                (false, true) => "target",
                (false, false) => "neither",
            },
        ),
        Event::Moved(moved) => tell_move(scene, seat, moved),
        Event::AbilityBegan(ability) => {
            let text = ability.card.as_ref().map(|card| card::ability(scene, card, ability.index)).unwrap_or_default();
            let began = say!(scene, "duel-ability", whose = whose, card = named(&ability.card));
            if text.is_empty() { began } else { format!("{began}\n  {text}") }
        }
        Event::PowerChanged(change) => say!(
            scene,
            "duel-power-changed",
            whose = whose,
            card = named(&change.card),
            amount = format!("{:+}", change.amount),
            power = power(&change.card),
            duration = change.duration().as_str_name(),
        ),
        Event::GuardGranted(card) => say!(scene, "duel-guard-granted", whose = whose, card = name(scene, card)),
        Event::HasteGranted(card) => say!(scene, "duel-haste-granted", whose = whose, card = name(scene, card)),
        Event::UnguardableGranted(card) => {
            say!(scene, "duel-unguardable-granted", whose = whose, card = name(scene, card))
        }
        Event::Paid(card) => say!(scene, "duel-paid", who = who, card = name(scene, card)),
        Event::OptionChosen(chosen) => {
            let option = card::option(scene, chosen.ability.as_ref(), chosen.option);
            say!(scene, "duel-option-chosen", who = who, option = option)
        }
        Event::Spun(card) => say!(scene, "duel-was-spun", whose = whose, card = name(scene, card)),
        Event::Respun(card) => say!(scene, "duel-was-respun", whose = whose, card = name(scene, card)),
        Event::Flipped(card) => say!(scene, "duel-flipped", whose = whose, card = name(scene, card)),
        Event::Lost(loss) => match DuelLoss::try_from(*loss).ok()? {
            DuelLoss::Damage => say!(scene, "duel-lost-damage", who = who),
            DuelLoss::EmptyDeck => say!(scene, "duel-lost-deck", who = who),
            DuelLoss::Unspecified => return None,
        },
    })
}

fn tell_throws(scene: DuelScene, throws: &DuelThrows) -> String {
    let shown = (0..)
        .zip(&throws.throws)
        .map(|(seat, &thrown)| say!(scene, "duel-thrown", who = scene.who(seat), throw = throw(scene, thrown)));
    match throws.winner.map(|seat| scene.who(seat)) {
        Some(who) if throws.by_coin => say!(scene, "duel-throws-coin", throws = scene.list(shown), who = who),
        Some(who) => say!(scene, "duel-throws-won", throws = scene.list(shown), who = who),
        None => say!(scene, "duel-throws-tied", throws = scene.list(shown)),
    }
}

/// Every card that goes to an X zone is damage, but for the loser's first energy.
pub fn is_damage(moved: &DuelMoved) -> bool {
    moved.to_zone() == DuelZone::X && moved.cause() != DuelCause::Defeat
}

fn tell_move(scene: DuelScene, seat: u32, moved: &DuelMoved) -> String {
    if is_damage(moved) && moved.from_zone() == DuelZone::Deck {
        return say!(scene, "duel-damaged-from-deck", who = scene.who(seat));
    }
    let [from, to] =
        [moved.from_zone(), moved.to_zone()].map(|zone| say!(scene, "duel-zone", zone = zone.as_str_name()));
    let told = say!(
        scene,
        "duel-moved",
        whose = scene.whose(seat),
        card = name(scene, &moved.card.clone().unwrap_or_default()),
        from = from,
        to = to,
        cause = moved.cause().as_str_name()
    );
    if is_damage(moved) { say!(scene, "duel-damaged", who = scene.who(seat), how = told) } else { told }
}
