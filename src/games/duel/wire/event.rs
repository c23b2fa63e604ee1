use super::{action::throw_to_wire, card};
use crate::{
    games::duel::{
        Cause, Event, Happening, Loss, Played, TurnPhase,
        cards::ability::{Keyword, Zone},
    },
    wire::pb::{self, duel_event::Event as Told},
};

pub fn to_wire(event: &Event) -> pb::DuelEvent {
    pb::DuelEvent { seat: event.seat.map(|seat| seat as u32), event: Some(happening(&event.what)) }
}

fn happening(what: &Happening) -> Told {
    let some = |shown| Some(card::to_wire(shown));
    match what {
        Happening::DeckBuilt(size) => Told::DeckBuilt(*size as u32),
        Happening::Shuffled => Told::Shuffled(()),
        Happening::FirstEnergyPlaced(shown) => Told::FirstEnergyPlaced(card::to_wire(shown)),
        Happening::Drew(shown) => Told::Drew(card::to_wire(shown)),
        Happening::Mulliganed(again) => Told::Mulliganed(*again),
        Happening::Threw(throw) => Told::Threw(throw_to_wire(*throw)),
        Happening::ThrowsShown { throws, winner } => Told::ThrowsShown(pb::DuelThrows {
            throws: throws.iter().map(|&throw| throw_to_wire(Some(throw))).collect(),
            winner: winner.map(|seat| seat as u32),
            by_coin: winner.is_some() && throws[0] == throws[1],
        }),
        Happening::ChoseFirst(first) => Told::ChoseFirst(*first),
        Happening::FirstEnergyOpened(shown) => Told::FirstEnergyOpened(card::to_wire(shown)),
        Happening::PhaseBegan { turn, phase } => {
            Told::PhaseBegan(pb::DuelPhaseBegan { turn: *turn, phase: turn_phase(*phase).into() })
        }
        Happening::XSkillUsed(shown) => Told::XSkillUsed(card::to_wire(shown)),
        Happening::Summoned(play) => Told::Summoned(played(play)),
        Happening::TacticsPlayed(play) => Told::TacticsPlayed(played(play)),
        Happening::Activated(shown) => Told::Activated(card::to_wire(shown)),
        Happening::Attacked { attacker, target } => {
            Told::Attacked(pb::DuelAttacked { attacker: some(attacker), target: some(target) })
        }
        Happening::Guarded(shown) => Told::Guarded(card::to_wire(shown)),
        Happening::Battled { attacker, target, attacker_lost, target_lost } => Told::Battled(pb::DuelBattled {
            attacker: some(attacker),
            target: some(target),
            attacker_lost: *attacker_lost,
            target_lost: *target_lost,
        }),
        Happening::Moved { card, from, to, cause: why } => Told::Moved(pb::DuelMoved {
            card: some(card),
            from_zone: zone(*from).into(),
            to_zone: zone(*to).into(),
            cause: cause(*why).into(),
        }),
        Happening::AbilityBegan(ability) => Told::AbilityBegan(card::ability_to_wire(ability)),
        Happening::PowerChanged { card, amount, until } => Told::PowerChanged(pb::DuelPowerChanged {
            card: some(card),
            amount: *amount,
            duration: card::until_to_wire(*until),
        }),
        Happening::Granted(shown, Keyword::Guard) => Told::GuardGranted(card::to_wire(shown)),
        Happening::Granted(shown, Keyword::Haste) => Told::HasteGranted(card::to_wire(shown)),
        Happening::Granted(shown, Keyword::Unguardable) => Told::UnguardableGranted(card::to_wire(shown)),
        Happening::Paid(shown) => Told::Paid(card::to_wire(shown)),
        Happening::OptionChosen(ability, option) => Told::OptionChosen(pb::DuelOptionChosen {
            ability: Some(card::ability_to_wire(ability)),
            option: (*option).into(),
        }),
        Happening::Spun(shown) => Told::Spun(card::to_wire(shown)),
        Happening::Respun(shown) => Told::Respun(card::to_wire(shown)),
        Happening::Flipped(shown) => Told::Flipped(card::to_wire(shown)),
        Happening::Lost(Loss::Damage) => Told::Lost(pb::DuelLoss::Damage.into()),
        Happening::Lost(Loss::EmptyDeck) => Told::Lost(pb::DuelLoss::EmptyDeck.into()),
    }
}

fn played(play: &Played) -> pb::DuelPlayed {
    let onto = play.onto.as_ref().map(card::to_wire);
    pb::DuelPlayed { card: Some(card::to_wire(&play.card)), pay: play.pay.clone(), onto }
}

pub fn turn_phase(phase: TurnPhase) -> pb::DuelTurnPhase {
    match phase {
        TurnPhase::Start => pb::DuelTurnPhase::Start,
        TurnPhase::Preparation => pb::DuelTurnPhase::Preparation,
        TurnPhase::Retreat => pb::DuelTurnPhase::Retreat,
        TurnPhase::X => pb::DuelTurnPhase::X,
        TurnPhase::Main => pb::DuelTurnPhase::Main,
        TurnPhase::End => pb::DuelTurnPhase::End,
    }
}

fn zone(zone: Zone) -> pb::DuelZone {
    match zone {
        Zone::Deck => pb::DuelZone::Deck,
        Zone::Hand => pb::DuelZone::Hand,
        Zone::F => pb::DuelZone::F,
        Zone::S => pb::DuelZone::S,
        Zone::X => pb::DuelZone::X,
        Zone::Graveyard => pb::DuelZone::Graveyard,
    }
}

fn cause(cause: Cause) -> pb::DuelCause {
    match cause {
        Cause::Retreat => pb::DuelCause::Retreat,
        Cause::Adjustment => pb::DuelCause::Adjustment,
        Cause::Attack => pb::DuelCause::Attack,
        Cause::Battle => pb::DuelCause::Battle,
        Cause::Rising => pb::DuelCause::Rising,
        Cause::Effect => pb::DuelCause::Effect,
        Cause::Defeat => pb::DuelCause::Defeat,
    }
}
