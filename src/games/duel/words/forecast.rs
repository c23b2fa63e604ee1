//! What a legal action would lead to: damage, a battle's result, the end of the game, or nothing at all.

use super::{
    DuelScene,
    card::name,
    futility::{began, has_effect, is_effect, only_paid},
    lookahead::{Line, Lines, Lookahead},
    tell::is_damage,
    why::join,
};
use crate::{
    engine::Seat,
    games::duel::{Action, Duel, FATAL_DAMAGE, Phase, S_LIMIT, cards::ability::Zone},
    say,
    wire::{
        pb::{self, DuelBattled, DuelCard, DuelCause, DuelLoss, DuelZone, Risk, duel_event::Event},
        words::capitalise,
    },
};

/// `legal` is the list of the seat that must act in `duel`. On a crowded table, the later actions may get none.
pub fn forecasts(scene: DuelScene, duel: &Duel, seat: Seat, legal: &[Action]) -> Vec<pb::Forecast> {
    let (mut lookahead, mut forecasts, mut next) = (Lookahead::new(duel), Vec::new(), 0);
    for payments in legal.chunk_by(|one, other| one.is_same_play(*other)) {
        let actions = next..next + payments.len() as u32;
        next = actions.end;
        if let Some((text, risk)) = foretell(scene, duel, seat, payments[0], &lookahead.follow(seat, &payments[..1])) {
            forecasts.push(pb::Forecast { actions: actions.collect(), text, risk: risk.into() });
        }
    }
    forecasts
}

/// What a player wants to know of a line.
#[derive(Default, PartialEq)]
struct Outcome {
    overflows: bool,
    battle: Option<Battle>,
    /// By seat: the damage taken, and the X cards afterwards.
    damage: [Option<(usize, usize)>; 2],
    loss: Option<(u32, DuelLoss)>,
    could_be_guarded: bool,
}

#[derive(PartialEq)]
struct Battle {
    /// The attacker and the target, each with its power.
    fighters: [(String, u32); 2],
    attacker_lost: bool,
    target_lost: bool,
    target_destroyed: bool,
}

impl Battle {
    fn of(scene: DuelScene, battle: &DuelBattled) -> Self {
        let [attacker, target] = [&battle.attacker, &battle.target].map(|card| card.clone().unwrap_or_default());
        let fighter = |card: &DuelCard| (name(scene, card), card.power);
        Self {
            fighters: [fighter(&attacker), fighter(&target)],
            attacker_lost: battle.attacker_lost,
            target_lost: battle.target_lost,
            target_destroyed: target.destroyed,
        }
    }

    fn word(&self, scene: DuelScene) -> String {
        let [(attacker, attack), (target, defence)] = &self.fighters;
        let result = match (self.attacker_lost, self.target_lost) {
            (true, true) => "both",
            (true, false) => "attacker",
            (false, true) if self.target_destroyed => "target",
            (false, true) => "beaten",
            (false, false) => "neither",
        };
        say!(
            scene,
            "duel-will-battle",
            attacker = attacker,
            attack = attack,
            target = target,
            defence = defence,
            result = result
        )
    }
}

impl Outcome {
    fn of(scene: DuelScene, line: &Line) -> Self {
        let mut outcome = Self { could_be_guarded: line.could_be_guarded, ..Self::default() };
        for event in &line.events {
            let seat = event.seat() as Seat;
            match &event.event {
                Some(Event::Moved(moved)) if is_damage(moved) => {
                    let total = line.end.player(seat).count(Zone::X).min(FATAL_DAMAGE);
                    outcome.damage[seat].get_or_insert((0, total)).0 += 1;
                    outcome.overflows |= moved.cause() == DuelCause::Adjustment;
                }
                Some(Event::Battled(battle)) => outcome.battle = Some(Battle::of(scene, battle)),
                Some(Event::Lost(loss)) => {
                    outcome.loss = DuelLoss::try_from(*loss).ok().map(|loss| (event.seat(), loss))
                }
                _ => {}
            }
        }
        outcome
    }

    fn sentences(&self, scene: DuelScene) -> Vec<String> {
        let mut sentences: Vec<String> = self.battle.iter().map(|battle| battle.word(scene)).collect();
        for (seat, (count, total)) in (0..).zip(self.damage).filter_map(|(seat, damage)| Some((seat, damage?))) {
            sentences.push(say!(
                scene,
                "duel-will-damage",
                mine = scene.is_mine(seat),
                who = scene.who(seat),
                count = count,
                total = total,
                fatal = FATAL_DAMAGE
            ));
        }
        if let Some((seat, loss)) = self.loss {
            if loss == DuelLoss::EmptyDeck {
                sentences.push(capitalise(&say!(scene, "duel-will-run-out", whose = scene.whose(seat))));
            }
            sentences.push(if scene.is_mine(seat) {
                say!(scene, "duel-will-lose")
            } else {
                say!(scene, "duel-will-win")
            });
        }
        sentences
    }

    fn risk(&self, seat: Seat, is_attacker: bool) -> Risk {
        let loses_fighter = |battle: &Battle| if is_attacker { battle.attacker_lost } else { battle.target_lost };
        match self.loss {
            Some((loser, _)) if loser as Seat == seat => Risk::Loss,
            None if self.damage[seat].is_some() || self.battle.as_ref().is_some_and(loses_fighter) => Risk::Harm,
            _ => Risk::Unspecified,
        }
    }
}

fn foretell(scene: DuelScene, duel: &Duel, seat: Seat, action: Action, lines: &Lines) -> Option<(String, Risk)> {
    let (first, others) = lines.found.split_first()?;
    let outcome = Outcome::of(scene, first);
    let (is_attack, is_play) = (matches!(action, Action::Attack { .. }), matches!(action, Action::Play { .. }));
    let (mut sentences, mut risk) = (outcome.sentences(scene), outcome.risk(seat, seat == duel.turn_seat()));
    if outcome.overflows && duel.phase() != Phase::Adjust {
        sentences.insert(0, say!(scene, "duel-will-overflow", limit = S_LIMIT));
    }
    if is_attack && sentences.is_empty() {
        sentences.push(say!(scene, "duel-will-miss"));
    }
    let mut sentences = match (sentences.is_empty(), join(scene, sentences)) {
        (true, _) => Vec::new(),
        (_, result) if outcome.could_be_guarded => vec![say!(scene, "duel-will-unguarded", result = result)],
        (_, result) if is_attack => vec![say!(scene, "duel-will-no-guard", result = result)],
        (_, result) => vec![result],
    };
    let is_sure = lines.is_complete
        && others.iter().all(|line| Outcome::of(scene, line) == outcome)
        && !(outcome.battle.is_some() && lines.found.iter().any(may_bury_a_secret));
    if !is_sure && !sentences.is_empty() {
        sentences.push(say!(scene, "duel-will-depend"));
    }
    if outcome.loss.is_none() && lines.is_complete && lines.found.iter().all(|line| is_futile(scene, action, line)) {
        sentences.push(if is_play {
            say!(scene, "duel-will-only-supply")
        } else {
            say!(scene, "duel-will-do-nothing")
        });
        risk = Risk::Harm;
    }
    (!sentences.is_empty()).then(|| (join(scene, sentences), risk))
}

/// A hidden card that reaches a graveyard may change a fighter's power, and the line has only a stand-in for it.
fn may_bury_a_secret(line: &Line) -> bool {
    line.events.iter().any(|event| {
        matches!(&event.event, Some(Event::Moved(moved)) if matches!(moved.from_zone(), DuelZone::Hand | DuelZone::X))
    })
}

/// Whether the action was taken for an effect, and got none.
fn is_futile(scene: DuelScene, action: Action, line: &Line) -> bool {
    let mut abilities = (line.events.iter().enumerate())
        .filter_map(|(at, event)| Some(only_paid(scene, began(event)?, &line.events[at + 1..])));
    match (action, line.events.first().and_then(|event| event.event.as_ref())) {
        (Action::Play { .. }, Some(Event::TacticsPlayed(played))) => {
            played.card.as_ref().is_some_and(|card| has_effect(scene, &card.card_id))
                && abilities.all(|is_futile| is_futile)
        }
        (Action::Use { .. } | Action::XSkill | Action::Accept, _) => abilities.next().unwrap_or(true),
        (Action::Option(_), _) => !line.events.get(1).is_some_and(is_effect),
        _ => false,
    }
}
