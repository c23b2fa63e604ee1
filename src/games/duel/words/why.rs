//! Why a card cannot be used.

use super::{DuelScene, card::name};
use crate::{
    engine::Seat,
    games::duel::{
        Duel, Phase, S_LIMIT, Spot,
        cards::{Element, ability::Zone},
        obstacle::Obstacle,
    },
    say,
    wire::{
        pb::{DuelCard, DuelView},
        words::{Guidance, Unusable},
    },
};

/// For a seat that has no decision, or one of the set-up.
pub fn explain_wait(scene: DuelScene, table: &DuelView, guidance: &mut Guidance) {
    let cards = (0..).zip(&table.sides).flat_map(|(seat, side)| {
        let hand = side.hand.chunk_by(|one, next| one.card_id == next.card_id).map(|copies| &copies[0]);
        hand.chain(&side.f_zone).chain(&side.s_zone).map(move |card| unusable(scene, (), seat, card))
    });
    guidance.explain("", cards, |()| match table.turn_seat {
        None => say!(scene, "duel-why-set-up"),
        Some(seat) if scene.is_mine(seat) => say!(scene, "duel-why-waiting", whose = scene.whose(seat ^ 1)),
        Some(_) => say!(scene, "why-not-your-turn"),
    });
}

/// For the seat that must act. `duel` gives `table`.
pub fn explain(scene: DuelScene, table: &DuelView, duel: &Duel, seat: Seat, guidance: &mut Guidance) {
    let at = |(spot, obstacles): (Spot, Vec<Obstacle>)| {
        let side = &table.sides[spot.seat()];
        let cards = match spot.zone {
            Zone::Hand => &side.hand,
            Zone::F => &side.f_zone,
            _ => &side.s_zone,
        };
        unusable(scene, obstacles, spot.seat() as u32, &cards[spot.at()])
    };
    let word_all = |obstacles: &Vec<Obstacle>| join(scene, obstacles.iter().map(|&obstacle| word(scene, obstacle)));
    guidance.explain("", duel.obstacles(seat).into_iter().map(at), word_all);
    if duel.phase() == Phase::Main {
        for element in duel.playable(seat).1 {
            let payers = duel.spots(seat, Zone::S);
            let unfit = payers.filter_map(|(spot, payer)| Some((spot, vec![duel.payment_obstacle(payer, element)?])));
            guidance.explain(&format!("pay:{}", format!("{element:?}").to_uppercase()), unfit.map(at), word_all);
        }
    }
}

/// Sentences, one after the other.
pub fn join(scene: DuelScene, sentences: impl IntoIterator<Item = String>) -> String {
    let both = |first, second| say!(scene, "duel-sentences", first = first, second = second);
    sentences.into_iter().reduce(both).unwrap_or_default()
}

fn unusable<Why>(scene: DuelScene, why: Why, owner: u32, card: &DuelCard) -> Unusable<Why> {
    let name = match scene.is_mine(owner) {
        true => name(scene, card),
        false => say!(scene, "duel-owned", whose = scene.whose(owner), card = name(scene, card)),
    };
    let card = if card.handle == 0 { format!("hand:{}", card.card_id) } else { format!("table:{}", card.handle) };
    Unusable { why, card, name }
}

fn word(scene: DuelScene, obstacle: Obstacle) -> String {
    let paying = |element: Element| say!(scene, "duel-element", element = format!("{element:?}"));
    match obstacle {
        Obstacle::Phase(phase) => say!(scene, "duel-why-phase", phase = format!("{phase:?}")),
        Obstacle::Cost { cost, rising, ready, element } => {
            let price = match rising {
                Some(rising) => say!(scene, "duel-price-rising", cost = cost, rising = rising),
                None => say!(scene, "duel-price", cost = cost),
            };
            match element.map(paying) {
                Some(element) => say!(scene, "duel-why-element", element = element, price = price, ready = ready),
                None => say!(scene, "duel-why-cost", price = price, ready = ready),
            }
        }
        Obstacle::WrongEnergy(element) => say!(scene, "duel-why-wrong-energy", element = paying(element)),
        Obstacle::NothingToPay => say!(scene, "duel-why-nothing-to-pay"),
        Obstacle::Spun => say!(scene, "duel-why-spun"),
        Obstacle::FirstTurn => say!(scene, "duel-why-first-turn"),
        Obstacle::Sick => say!(scene, "duel-why-sick"),
        Obstacle::NotSpun => say!(scene, "duel-why-not-spun"),
        Obstacle::NoAttacker => say!(scene, "duel-why-no-attacker"),
        Obstacle::NoGuard => say!(scene, "duel-why-no-guard"),
        Obstacle::Overfull(total) => say!(scene, "duel-why-overfull", total = total, limit = S_LIMIT),
        Obstacle::StillOver(total) => say!(scene, "duel-why-still-over", total = total, limit = S_LIMIT),
        Obstacle::FirstEnergy => say!(scene, "duel-why-first-energy"),
        Obstacle::Chosen => say!(scene, "duel-why-chosen"),
        Obstacle::Option => say!(scene, "duel-why-option"),
        Obstacle::AbilityUsed => say!(scene, "duel-why-used"),
        Obstacle::Ability(hindrance) => say!(scene, "duel-why-ability", hindrance = format!("{hindrance:?}")),
    }
}
