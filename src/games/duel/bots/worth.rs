//! What cards and effects are worth, by rules of thumb. 100 is about a card in the hand.

use crate::{
    engine::Seat,
    games::duel::{
        Definition, Duel, FATAL_DAMAGE, Marks, Source, Spot,
        cards::ability::{Ability, Effect, Keyword, Moment, Until, Zone},
        opponent,
    },
};

pub const CARD: i32 = 100;
pub const GAME: i32 = 100_000;
/// An S total that pays for most cards.
pub const ENOUGH_ENERGY: u32 = 6;
/// Doing without one energy until the next turn.
const ENERGY_SPENT: i32 = 15;
/// A deck of fewer cards may run out before the game is decided.
const SHORT_DECK: usize = 10;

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
        duel.piece(spot).is(Marks::SPUN) || duel.has_guard(spot)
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
fn to_owner(duel: &Duel, effect: &Effect, times: u16, spot: Spot) -> i32 {
    let seat = spot.seat();
    let known = || duel.chosen_card(spot).map_or(CARD, |card| in_hand(duel, seat, card));
    let is_own_turn = seat == duel.turn_seat();
    let attack = || if is_own_turn && duel.turn() > 1 { damage(duel, opponent(seat)).min(500) } else { 0 };
    match effect {
        Effect::Discard { .. } => -known(),
        Effect::Recover { .. } | Effect::Search { .. } => known(),
        // A face-down card could still pay for an X-skill.
        Effect::Heal { .. } => damage(duel, seat).min(500) - 20 * i32::from(duel.piece(spot).is(Marks::FACE_DOWN)),
        Effect::Power { amount, until, .. } => {
            let amount = amount * i32::from(times);
            if *until == Until::Leaves { amount.clamp(-5000, 5000) / 10 } else { power(duel, amount, spot) }
        }
        Effect::Grant { keyword: Keyword::Unguardable, .. } => {
            let is_attacking = duel.combatants().is_some_and(|(attacker, _)| attacker == spot);
            let is_in_the_way = duel.guards(opponent(seat)).next().is_some();
            if is_in_the_way && (is_attacking || duel.can_attack(spot)) { attack() } else { 0 }
        }
        // The card that comes nearest to what is owed.
        Effect::Pay { .. } => {
            -ENERGY_SPENT * duel.definition(duel.piece(spot)).energy.abs_diff(duel.remaining().into()) as i32
        }
        Effect::Grant { keyword: Keyword::Guard, .. } => fighter(duel.power(spot)) / 4,
        Effect::Grant { keyword: Keyword::Haste, .. } if duel.piece(spot).is(Marks::SPUN) => 0,
        Effect::Grant { keyword: Keyword::Haste, .. } => attack(),
        Effect::Spin(_) | Effect::Respin(_) => {
            let piece = duel.piece(spot);
            let readiness = match spot.zone {
                Zone::S => ENERGY_SPENT * duel.definition(piece).energy as i32,
                _ if is_own_turn && !piece.is(Marks::SICK) => attack(),
                _ if duel.has_guard(spot) => CARD + on_table(duel, spot) / 4,
                _ => on_table(duel, spot) / 10,
            };
            if matches!(effect, Effect::Respin(_)) { readiness } else { -readiness }
        }
        Effect::Destroy(_) => -on_table(duel, spot),
        Effect::Return(_) => CARD / 2 - on_table(duel, spot),
        Effect::Retreat(_) => 2 * energy(duel, seat, duel.definition(duel.piece(spot)).energy) - on_table(duel, spot),
        Effect::Flip { .. } => -10,
        Effect::Draw { .. } | Effect::Damage { .. } | Effect::Mill { .. } | Effect::Discount { .. } => 0,
    }
}

fn to_seat(duel: &Duel, seat: Seat, effect: &Effect, times: u16, spot: Spot) -> i32 {
    to_owner(duel, effect, times, spot) * if spot.seat() == seat { 1 } else { -1 }
}

/// What `seat` gains if the effect that is being resolved acts on the card at `spot`.
pub fn choice(duel: &Duel, seat: Seat, effect: &Effect, spot: Spot) -> i32 {
    to_seat(duel, seat, effect, duel.standing().times(duel.ability().0, effect), spot)
}

fn effect(duel: &Duel, source: Source, ability: &Ability, effect: &Effect) -> i32 {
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
        Effect::Pay { energy } => -ENERGY_SPENT * i32::from(energy),
        // A card of one's own is of a little more use in the graveyard than deep in the deck.
        Effect::Mill { side, .. } => for_side(side, &|seat, count| match size(seat, Zone::Deck) {
            0 => 0,
            deck if deck <= count => -GAME / 2,
            deck if deck < SHORT_DECK + count => -CARD / 2 * count as i32,
            _ => CARD / 10 * count as i32 * if seat == source.seat { 1 } else { -1 },
        }),
        _ => {
            let (mut total, mut best, mut candidates) = (0, i32::MIN, 0);
            let standing = duel.standing();
            let times = standing.times(source, effect);
            standing.each_candidate(source, ability, effect, |spot| {
                let gain = to_seat(duel, source.seat, effect, times, spot);
                (total, best, candidates) = (total + gain, best.max(gain), candidates + 1);
            });
            count.filter(|&count| count < candidates).map_or(total, |count| best * count as i32)
        }
    }
}

/// What these steps of the ability would gain its owner just now.
pub fn effects(duel: &Duel, source: Source, ability: &Ability, steps: &[Effect]) -> i32 {
    steps.iter().map(|step| effect(duel, source, ability, step)).sum()
}

/// What the ability would gain its owner just now by its best option, less its cost.
pub fn ability(duel: &Duel, source: Source, ability: &Ability) -> i32 {
    let gain = |steps| effects(duel, source, ability, steps);
    let best =
        if ability.options.is_empty() { Some(gain(&ability.effects)) } else { ability.outcomes().map(gain).max() };
    gain(&ability.cost) + best.unwrap_or(0)
}

/// What the abilities of a card in the hand would gain when it is played.
pub fn on_play(duel: &Duel, spot: Spot) -> i32 {
    let (source, card) = (duel.source(spot), duel.definition(duel.piece(spot)));
    let gain = |each: &Ability| ability(duel, source, each).max(if each.asks() { 0 } else { i32::MIN });
    let holds = |each: &Ability| duel.standing().condition_holds(source, each);
    let worth = |each: &Ability| match each.when {
        Moment::Summoned | Moment::Activated | Moment::TurnStart | Moment::TurnEnd if holds(each) => gain(each),
        // What these come to depends on turns that it does not look at.
        Moment::Always | Moment::OpponentTurn | Moment::OtherSummoned | Moment::Destroyed | Moment::Guard => CARD / 2,
        _ => 0,
    };
    card.card.abilities.iter().map(worth).sum()
}
