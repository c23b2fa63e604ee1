//! The checks that any referee must pass, secrets aside.

use std::collections::{BTreeSet, HashSet};

use rand::RngExt;

use super::{
    Audit,
    walk::{legal_actions, sorted_cards, viewers, walk},
};
use crate::engine::{NoEvents, Seats};

pub fn check_legality<G: Audit>(games: usize) {
    let mut refusals = 0;
    walk::<G>(games, |visit, rng| {
        let game = visit.game;
        for seat in game.to_act().iter() {
            let legal = legal_actions(game, seat);
            assert_eq!(legal.iter().collect::<HashSet<_>>().len(), legal.len(), "an action is listed twice");
            for &action in &legal {
                assert_eq!(game.check(seat, action), Ok(action), "a listed action is refused or changed");
                assert!(game.action_id(seat, action) < G::ACTION_COUNT, "the id of {action:?} is out of range");
                game.clone().apply(seat, action, &mut NoEvents);
            }
            for _ in 0..4 {
                let action = game.any_action(seat, rng);
                // `check` cannot change the position, so a refusal changes nothing.
                match game.check(seat, action) {
                    Ok(canonical) => {
                        let allowed = legal.contains(&canonical) || game.is_legal_unlisted(seat, canonical);
                        assert!(allowed, "an action that is not listed is accepted: {action:?}");
                        assert_eq!(game.check(seat, canonical), Ok(canonical), "the canonical form is not stable");
                    }
                    Err(reason) => {
                        assert!(!game.is_legal_unlisted(seat, action), "{action:?} is legal, yet: {reason}");
                        assert!(!reason.0.is_empty(), "{action:?} is refused without a reason");
                        refusals += 1;
                    }
                }
            }
        }
    });
    assert!(refusals > 0, "`any_action` never gives an illegal action");
}

pub fn check_endings<G: Audit>(games: usize) {
    let mut seat_counts = BTreeSet::new();
    let mut dealt = Vec::new();
    walk::<G>(games, |visit, _| {
        let game = visit.game;
        if visit.step == 0 {
            seat_counts.insert(game.seat_count());
            dealt = sorted_cards(game);
            assert!(!dealt.is_empty(), "`all_cards` gives no card");
        }
        assert_eq!(sorted_cards(game), dealt, "cards are not conserved");
        assert!(game.to_act().iter().all(|seat| seat < game.seat_count()), "a seat that does not exist must act");
        assert_eq!(game.to_act() == Seats::NONE, game.outcome().is_some(), "nobody acts exactly when it is over");
        if let Some(outcome) = game.outcome() {
            assert_eq!(outcome.places().len(), game.seat_count(), "each seat has a place");
        }
    });
    assert_eq!(seat_counts, G::SEATS.collect(), "`any_setup` must cover every seat count");
}

/// The walk's game has no listener. Two more, which have, must keep step with it and with each other.
pub fn check_repeatability<G: Audit>(games: usize) {
    let mut repeats = Vec::new();
    walk::<G>(games, |visit, _| {
        if visit.step == 0 {
            repeats = [Vec::new(), Vec::new()].map(|mut log| (G::deal(visit.setup, visit.seed, &mut log), log)).into();
        }
        assert_eq!(repeats[0].1, repeats[1].1, "a repeated game has other events");
        for (repeat, log) in &mut repeats {
            for viewer in viewers(visit.game) {
                assert_eq!(repeat.view(viewer), visit.game.view(viewer), "a repeated game differs");
            }
            log.clear();
            if let Some((seat, action)) = visit.next {
                repeat.apply(seat, action, log);
            }
        }
    });
}

pub fn check_random_actions<G: Audit>(games: usize) {
    let mut scratch = Vec::new();
    walk::<G>(games, |visit, rng| {
        let Some((seat, _)) = visit.next else { return };
        let legal = legal_actions(visit.game, seat);
        let counts_evenness = rng.random_ratio(1, 100);
        let mut counts = vec![0; legal.len()];
        for _ in 0..if counts_evenness { 100 * legal.len() } else { 2 } {
            let action = visit.game.random_action(seat, rng, &mut scratch);
            counts[legal.iter().position(|&listed| listed == action).expect("a random action is not listed")] += 1;
        }
        // Six standard deviations.
        let even = counts.iter().all(|count| (40..=165).contains(count));
        assert!(even || !counts_evenness, "random actions are uneven: {counts:?} for {legal:?}");
    });
}

pub fn check_allocations<G: Audit>(games: usize) {
    let mut buffer = Vec::with_capacity(1 << 16);
    walk::<G>(games, |visit, rng| {
        let Some((seat, action)) = visit.next else { return };
        let mut game = visit.game.clone();
        let counted = allocation_counter::measure(|| {
            game.legal_actions(seat, &mut buffer);
            std::hint::black_box(game.random_action(seat, rng, &mut buffer));
            game.apply(seat, action, &mut NoEvents);
            std::hint::black_box((game.to_act(), game.outcome()));
        });
        assert_eq!(counted.count_total, 0, "the step {action:?} allocates");
    });
}
