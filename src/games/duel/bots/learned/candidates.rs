//! Which of the legal actions are worth a look.

use crate::{
    engine::{Rng, Seat},
    games::duel::{
        Action, Duel, Spot, Standing,
        bots::greedy,
        cards::{
            CardType,
            ability::{Moment, Zone},
        },
        opponent,
    },
};

/// Only a huge table has more.
const MOST: usize = 40;

/// Drops repeats and pointless attacks. The last action, which does nothing where that is allowed, always stays.
pub fn narrow(duel: &Duel, seat: Seat, actions: &mut Vec<Action>, rng: &mut Rng) {
    let (standing, mut current) = (duel.standing(), None);
    actions.retain(|&action| match action {
        Action::Attack { attacker, target } => {
            let attacker = Spot::new(seat, Zone::F, attacker.into());
            if current.is_none_or(|(known, _)| known != attacker) {
                current =
                    Some((attacker, (!has_twin(duel, attacker)).then(|| energy_targets(duel, &standing, attacker))));
            }
            current
                .and_then(|(_, targets)| targets)
                .is_some_and(|targets| target.zone == Zone::F || targets.contains(&target.at))
        }
        Action::Retreat(at) | Action::Guard(at) => !has_twin(duel, Spot::new(seat, Zone::F, at.into())),
        _ => true,
    });
    if actions.len() > MOST {
        let (favourite, last) = (greedy::choose(duel, seat, actions, rng), actions.len() - 1);
        let (stride, mut places) = (actions.len().div_ceil(MOST), 0..);
        actions.retain(|_| places.next().is_some_and(|at| at % stride == 0 || at == favourite || at == last));
    }
}

/// Whether an earlier fighter is the same card in the same state.
fn has_twin(duel: &Duel, fighter: Spot) -> bool {
    let state = |spot| {
        let piece = duel.piece(spot);
        (piece.definition, piece.marks, piece.changes, duel.lasting_change(spot))
    };
    duel.spots(fighter.seat(), Zone::F).take(fighter.at()).any(|(earlier, _)| state(earlier) == state(fighter))
}

/// Places in the opponent's S zone: the first energy, and of the cards that the attacker beats, the one with most
/// energy, the strongest, and one whose abilities still work. An attacker with abilities may beat more than it seems to.
fn energy_targets(duel: &Duel, standing: &Standing, attacker: Spot) -> [u8; 5] {
    let (power, card) = (standing.power(attacker), duel.definition(duel.piece(attacker)));
    let may_grow = card.has(Moment::Attack) || card.has(Moment::Battle);
    let mut best = [(0, 0); 5];
    for (spot, piece) in duel.spots(opponent(attacker.seat()), Zone::S).skip(1) {
        let card = duel.definition(piece);
        let is_beaten = card.card_type == CardType::Tactics || card.power <= power;
        let works = !card.is_fighter() && card.card.abilities.iter().any(|ability| ability.when != Moment::Activated);
        let merits = [(is_beaten, card.energy), (is_beaten, card.power), (works, card.cost), (may_grow, card.energy)];
        for (best, (suits, merit)) in best[1..].iter_mut().zip(merits) {
            if suits && merit >= best.0 {
                *best = (merit + 1, spot.at);
            }
        }
    }
    best.map(|(_, at)| at)
}
