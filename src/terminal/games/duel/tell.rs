//! The duel's log.

use super::card::{self, name};
use crate::{
    terminal::{
        paint,
        scene::Scene,
        words::{list, say},
    },
    wire::pb::{DuelCard, DuelEvent, DuelLoss, DuelMoved, DuelThrows, DuelTurnPhase, Janken, duel_event::Event},
};

pub fn tell(scene: Scene, events: &[&DuelEvent]) -> Vec<String> {
    // Several draws, or several phases in which nothing happens, make one line.
    let go_together = |one: &&DuelEvent, next: &&DuelEvent| {
        let is_draw = |event: &DuelEvent| matches!(event.event, Some(Event::Drew(_)));
        one.seat == next.seat && ((is_draw(one) && is_draw(next)) || (call(one).is_some() && call(next).is_some()))
    };
    let opening = events.iter().position(|event| matches!(event.event, Some(Event::FirstEnergyOpened(_))));
    let (before, after) = events.split_at(opening.unwrap_or(events.len()));
    let mut lines: Vec<String> = before.chunk_by(go_together).filter_map(|run| sentence(scene, run)).collect();
    lines.extend(opening.map(|_| paint::bold(&say!("duel-open"))));
    lines.extend(after.chunk_by(go_together).filter_map(|run| sentence(scene, run)));
    lines
}

/// The call of a phase within a turn.
fn call(event: &DuelEvent) -> Option<String> {
    let Some(Event::PhaseBegan(began)) = &event.event else { return None };
    let is_within = !matches!(began.phase(), DuelTurnPhase::Start | DuelTurnPhase::Unspecified);
    is_within.then(|| say!("duel-phase", phase = began.phase().as_str_name()))
}

pub fn throw(throw: i32) -> String {
    say!("duel-throw", throw = Janken::try_from(throw).unwrap_or_default().as_str_name())
}

fn sentence(scene: Scene, run: &[&DuelEvent]) -> Option<String> {
    let seat = run[0].seat();
    let (who, whose) = (scene.who(seat), scene.whose(seat));
    let named = |card: &Option<DuelCard>| name(&card.clone().unwrap_or_default());
    let power = |card: &Option<DuelCard>| card.as_ref().map_or(0, |card| card.power);
    Some(match run[0].event.as_ref()? {
        Event::DeckBuilt(count) => say!("duel-deck-built", who = who, count = *count),
        Event::Shuffled(()) => paint::dim(&say!("duel-shuffled", whose = whose)),
        Event::FirstEnergyPlaced(_) => say!("duel-placed", who = who),
        Event::Drew(first) if card::is_known(first) => {
            let drawn = run
                .iter()
                .filter_map(|event| if let Some(Event::Drew(card)) = &event.event { Some(name(card)) } else { None });
            say!("duel-drew", who = who, cards = list(drawn))
        }
        Event::Drew(_) => say!("duel-drew-hidden", who = who, count = run.len()),
        Event::Mulliganed(true) => say!("duel-mulliganed", who = who),
        Event::Mulliganed(false) => say!("duel-kept", who = who),
        Event::Threw(_) => say!("duel-threw", who = who),
        Event::ThrowsShown(throws) => tell_throws(scene, throws),
        Event::ChoseFirst(true) => say!("duel-chose-first", who = who),
        Event::ChoseFirst(false) => say!("duel-chose-second", who = who),
        Event::FirstEnergyOpened(card) => say!("duel-opened", whose = whose, card = name(card)),
        Event::PhaseBegan(began) if began.phase() == DuelTurnPhase::Start => {
            format!("\n{}", paint::bold(&say!("duel-turn", turn = began.turn, whose = whose)))
        }
        Event::PhaseBegan(_) => {
            paint::dim(&run.iter().map(|event| call(event)).collect::<Option<Vec<_>>>()?.join(" > "))
        }
        Event::XSkillUsed(card) => say!("duel-x-skill-used", who = who, card = name(card)),
        Event::Summoned(played) if played.onto.is_some() => {
            say!(
                "duel-rose",
                who = who,
                card = named(&played.card),
                power = power(&played.card),
                onto = named(&played.onto)
            )
        }
        Event::Summoned(played) => {
            say!("duel-summoned", who = who, card = named(&played.card), power = power(&played.card))
        }
        Event::TacticsPlayed(played) => say!("duel-tactics-played", who = who, card = named(&played.card)),
        Event::Activated(card) => say!("duel-activated", whose = whose, card = name(card)),
        Event::Attacked(attack) => say!(
            "duel-attacked",
            whose = whose,
            attacker = named(&attack.attacker),
            theirs = scene.whose(seat ^ 1),
            target = named(&attack.target),
        ),
        Event::Guarded(card) => say!("duel-guarded", who = who, card = name(card)),
        Event::Battled(battle) => say!(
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
        Event::Moved(moved) => tell_move(whose, moved),
        Event::AbilityBegan(ability) => {
            let text = ability.card.as_ref().map(|card| card::effects(scene, card)).unwrap_or_default();
            let began = say!("duel-ability", whose = whose, card = named(&ability.card));
            if text.is_empty() { began } else { format!("{began}\n  {}", paint::dim(&text)) }
        }
        Event::PowerChanged(change) => say!(
            "duel-power-changed",
            whose = whose,
            card = named(&change.card),
            amount = format!("{:+}", change.amount),
            power = power(&change.card),
            duration = change.duration().as_str_name(),
        ),
        Event::GuardGranted(card) => say!("duel-guard-granted", whose = whose, card = name(card)),
        Event::HasteGranted(card) => say!("duel-haste-granted", whose = whose, card = name(card)),
        Event::Spun(card) => say!("duel-was-spun", whose = whose, card = name(card)),
        Event::Respun(card) => say!("duel-was-respun", whose = whose, card = name(card)),
        Event::Flipped(card) => say!("duel-flipped", whose = whose, card = name(card)),
        Event::Lost(loss) => match DuelLoss::try_from(*loss).ok()? {
            DuelLoss::Damage => say!("duel-lost-damage", who = who),
            DuelLoss::EmptyDeck => say!("duel-lost-deck", who = who),
            DuelLoss::Unspecified => return None,
        },
    })
}

fn tell_throws(scene: Scene, throws: &DuelThrows) -> String {
    let shown = (0..)
        .zip(&throws.throws)
        .map(|(seat, &thrown)| say!("duel-thrown", who = scene.who(seat), throw = throw(thrown)));
    match throws.winner.map(|seat| scene.who(seat)) {
        Some(who) if throws.by_coin => say!("duel-throws-coin", throws = list(shown), who = who),
        Some(who) => say!("duel-throws-won", throws = list(shown), who = who),
        None => say!("duel-throws-tied", throws = list(shown)),
    }
}

fn tell_move(whose: String, moved: &DuelMoved) -> String {
    let [from, to] = [moved.from_zone(), moved.to_zone()].map(|zone| say!("duel-zone", zone = zone.as_str_name()));
    say!("duel-moved", whose = whose, card = name(&moved.card.clone().unwrap_or_default()), from = from, to = to)
}
