//! What cards and effects are worth, by rules of thumb. 100 is about a card in the hand.

use crate::{
    engine::Seat,
    games::duel::{
        Definition, Duel, FATAL_DAMAGE, Marks, Source, Spot,
        cards::ability::{Ability, Effect, Keyword, Moment, Zone},
        opponent,
    },
};

pub const CARD: i32 = 100;
pub const GAME: i32 = 100_000;
/// An S total that pays for most cards.
pub const ENOUGH_ENERGY: u32 = 6;

pub fn fighter(power: u32) -> i32 {
    CARD + power.min(20_000) as i32 / 10
}

/// What one more X card would cost `seat`.
pub fn damage(duel: &Duel, seat: Seat) -> i32 {
    match duel.player(seat).count(Zone::X) {
        taken if taken + 1 >= FATAL_DAMAGE => GAME,
        taken => 200 + 50 * taken as i32,
    }
}

/// What `seat` would gain by this much more energy.
pub fn energy(duel: &Duel, seat: Seat, more: u32) -> i32 {
    80 * more.min(ENOUGH_ENERGY.saturating_sub(duel.player(seat).s_total)) as i32
}

/// A card in the hand: the dearer the better, as long as it can be paid for soon.
fn in_hand(duel: &Duel, seat: Seat, card: &Definition) -> i32 {
    let shortfall = card.cost.saturating_sub(duel.player(seat).s_total).min(5) as i32;
    CARD + 10 * card.cost.min(10) as i32 - 25 * shortfall
}

/// What the card's owner would lose with it.
fn on_table(duel: &Duel, spot: Spot) -> i32 {
    let card = duel.definition(duel.piece(spot));
    if spot.zone == Zone::F { fighter(card.power) } else { 60 * card.energy as i32 }
}

/// What a change of power is worth to the fighter's owner: most if it decides the battle at hand.
fn power(duel: &Duel, amount: i32, spot: Spot) -> i32 {
    let is_fighting = duel.combatants().is_some_and(|(attacker, target)| spot == attacker || spot == target);
    let is_in_play = if spot.seat() == duel.turn_seat() {
        duel.can_attack(spot)
    } else {
        duel.piece(spot).is(Marks::SPUN) || duel.has_guard(duel.piece(spot))
    };
    amount.clamp(-5000, 5000)
        / if is_fighting {
            10
        } else if is_in_play {
            25
        } else {
            500
        }
}

/// What the owner of the card at `spot` gains if the effect acts on it.
fn to_owner(duel: &Duel, effect: &Effect, spot: Spot) -> i32 {
    let seat = spot.seat();
    let known = || duel.chosen_card(spot).map_or(CARD, |card| in_hand(duel, seat, card));
    let is_own_turn = seat == duel.turn_seat();
    let attack = || if is_own_turn && duel.turn() > 1 { damage(duel, opponent(seat)).min(500) } else { 0 };
    match effect {
        Effect::Discard { .. } => -known(),
        Effect::Recover { .. } | Effect::Search { .. } => known(),
        // A face-down card could still pay for an X-skill.
        Effect::Heal { .. } => damage(duel, seat).min(500) - 20 * i32::from(duel.piece(spot).is(Marks::FACE_DOWN)),
        Effect::Power { amount, .. } => power(duel, *amount, spot),
        Effect::Grant { keyword: Keyword::Guard, .. } => fighter(duel.power(spot)) / 4,
        Effect::Grant { keyword: Keyword::Haste, .. } if duel.piece(spot).is(Marks::SPUN) => 0,
        Effect::Grant { keyword: Keyword::Haste, .. } => attack(),
        Effect::Spin(_) | Effect::Respin(_) => {
            let piece = duel.piece(spot);
            let readiness = match spot.zone {
                Zone::S => 15 * duel.definition(piece).energy as i32,
                _ if is_own_turn && !piece.is(Marks::SICK) => attack(),
                _ if duel.has_guard(piece) => CARD + on_table(duel, spot) / 4,
                _ => on_table(duel, spot) / 10,
            };
            if matches!(effect, Effect::Respin(_)) { readiness } else { -readiness }
        }
        Effect::Destroy(_) => -on_table(duel, spot),
        Effect::Return(_) => CARD / 2 - on_table(duel, spot),
        Effect::Retreat(_) => 2 * energy(duel, seat, duel.definition(duel.piece(spot)).energy) - on_table(duel, spot),
        Effect::Flip { .. } => -10,
        Effect::Draw { .. } | Effect::Damage { .. } => 0,
    }
}

/// What `seat` gains if the effect acts on the card at `spot`.
pub fn choice(duel: &Duel, seat: Seat, effect: &Effect, spot: Spot) -> i32 {
    if spot.seat() == seat { to_owner(duel, effect, spot) } else { -to_owner(duel, effect, spot) }
}

fn effect(duel: &Duel, source: Source, when: Moment, effect: &Effect) -> i32 {
    let count = effect.count().map(usize::from);
    let for_side = |side, gain: &dyn Fn(Seat, usize) -> i32| {
        let gain = |seat| gain(seat, count.unwrap_or(0)) * if seat == source.seat { 1 } else { -1 };
        source.seats(side).map(gain).sum()
    };
    let size = |seat, zone| duel.player(seat).count(zone);
    match *effect {
        Effect::Draw { side, .. } => {
            for_side(side, &|seat, count| if size(seat, Zone::Deck) <= count { -GAME } else { CARD * count as i32 })
        }
        Effect::Discard { side, .. } => for_side(side, &|seat, count| -CARD * count.min(size(seat, Zone::Hand)) as i32),
        Effect::Damage { side, .. } => for_side(side, &|seat, count| {
            if size(seat, Zone::X) + count >= FATAL_DAMAGE { -GAME } else { -damage(duel, seat) * count as i32 }
        }),
        Effect::Search { count, .. } => CARD * i32::from(count),
        _ => {
            let (mut total, mut best, mut candidates) = (0, i32::MIN, 0);
            duel.standing().each_candidate(source, when, effect, |spot| {
                let gain = choice(duel, source.seat, effect, spot);
                (total, best, candidates) = (total + gain, best.max(gain), candidates + 1);
            });
            count.filter(|&count| count < candidates).map_or(total, |count| best * count as i32)
        }
    }
}

/// What the ability would gain its owner just now, less its cost.
pub fn ability(duel: &Duel, source: Source, ability: &Ability) -> i32 {
    ability.steps().map(|step| effect(duel, source, ability.when, step)).sum()
}

/// What the abilities of a card in the hand would gain when it is played.
pub fn on_play(duel: &Duel, spot: Spot) -> i32 {
    let (source, card) = (duel.source(spot), duel.definition(duel.piece(spot)));
    let abilities = card.abilities(if card.is_fighter() { Moment::Summoned } else { Moment::Activated });
    let gain = |each: &Ability| ability(duel, source, each).max(if each.asks() { 0 } else { i32::MIN });
    abilities.filter(|(_, each)| duel.standing().condition_holds(source, each)).map(|(_, each)| gain(each)).sum()
}
