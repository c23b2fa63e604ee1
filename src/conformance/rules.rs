//! The checks that any referee must pass, secrets aside.

use std::collections::HashSet;

use rand::RngExt;

use super::{
    subject::Subject,
    walk::{legal_actions, viewers, walk},
};
use crate::{
    engine::{NoEvents, Seat, Seats},
    wire::{PositionOf, Wire},
};

pub fn check_legality<G: Wire>(subject: &Subject<G>) {
    let (mut refusals, mut has_own_actions) = (0, false);
    walk(subject, 1, |visit, rng| {
        let game = visit.game;
        for seat in game.to_act().iter() {
            let legal = legal_actions(game, seat);
            assert!(legal.iter().collect::<HashSet<_>>().len() == legal.len(), "an action is listed twice: {legal:?}");
            for action in &legal {
                let checked = game.check(seat, action.clone());
                assert_eq!(checked.as_ref(), Ok(action), "a listed action is refused or changed");
                game.clone().apply(seat, action.clone(), &mut NoEvents);
            }
            if let Ok(space) = visit.case.kind.features() {
                let position = PositionOf { game: game.clone(), listed: Vec::new() };
                for (action, id) in legal.iter().zip((space.action_ids)(&position, seat)) {
                    assert!((id as usize) < space.action_count, "the id of {action:?} is not below ACTION_COUNT");
                }
                // Features that do not fit make this panic.
                (space.features)(&position, seat);
            }
            has_own_actions = has_own_actions || (subject.any_action)(game, seat, rng).is_some();
            for _ in 0..4 {
                let action = visit.any_action(seat, rng);
                // `check` cannot change the position, so a refusal changes nothing.
                match game.check(seat, action.clone()) {
                    Ok(canonical) => {
                        assert_allowed(subject, game, seat, &canonical, &legal);
                        let again = game.check(seat, canonical.clone());
                        assert_eq!(again, Ok(canonical), "the canonical form is not stable");
                    }
                    Err(reason) => {
                        let is_legal = (subject.is_legal_unlisted)(game, seat, action.clone());
                        assert!(!is_legal, "{action:?} is legal, yet: {reason}");
                        assert!(!reason.0.is_empty(), "{action:?} is refused without a reason");
                        refusals += 1;
                    }
                }
            }
        }
    });
    assert!(refusals > 0 || !has_own_actions, "`any_action` never gives an illegal action");
}

pub fn assert_allowed<G: Wire>(subject: &Subject<G>, game: &G, seat: Seat, action: &G::Action, legal: &[G::Action]) {
    assert!(
        legal.contains(action) || (subject.is_legal_unlisted)(game, seat, action.clone()),
        "an action that is not listed is accepted: {action:?}. If the rules mean that, say so in \
         `Audit::is_legal_unlisted`"
    );
}

pub fn check_endings<G: Wire>(subject: &Subject<G>) {
    let mut dealt = Vec::new();
    walk(subject, 1, |visit, _| {
        let game = visit.game;
        if visit.step == 0 {
            dealt = subject.sorted_cards(game);
            assert!(!dealt.is_empty() || subject.all_cards.is_none(), "`all_cards` gives no card");
        }
        assert_eq!(game.seat_count(), visit.case.setup.seats(), "`seat_count` is not that of the set-up");
        assert_eq!(subject.sorted_cards(game), dealt, "cards are not conserved");
        assert!(game.to_act().iter().all(|seat| seat < game.seat_count()), "a seat that does not exist must act");
        match game.outcome() {
            None => assert!(game.to_act() != Seats::NONE, "nobody must act, yet the game has no outcome"),
            Some(outcome) => {
                assert!(game.to_act() == Seats::NONE, "the game has an outcome, yet a seat must act");
                assert_eq!(outcome.places().len(), game.seat_count(), "the outcome needs one place for each seat");
            }
        }
    });
}

/// The walk's game has no listener. Two more, which have, must keep step with it and with each other.
pub fn check_repeatability<G: Wire>(subject: &Subject<G>) {
    const ADVICE: &str = "take all chance from a `Dealer`, and change nothing inside an event's closure";

    let mut repeats = Vec::new();
    walk(subject, 4, |visit, _| {
        if visit.step == 0 {
            let deal = |mut log| (G::deal(&visit.case.setup, visit.seed, &mut log), log);
            repeats = [Vec::new(), Vec::new()].map(deal).into();
        }
        assert_eq!(repeats[0].1, repeats[1].1, "a repeated game has other events; {ADVICE}");
        for (repeat, log) in &mut repeats {
            for viewer in viewers(visit.game) {
                assert_eq!(repeat.view(viewer), visit.game.view(viewer), "a repeated game differs; {ADVICE}");
            }
            log.clear();
            if let Some((seat, action)) = visit.next.clone() {
                let [listed, again] = [visit.game, &*repeat].map(|game| legal_actions(game, seat));
                assert_eq!(listed, again, "a repeated game lists other actions, or lists them in another order");
                repeat.apply(seat, action, log);
            }
        }
    });
}

pub fn check_random_actions<G: Wire>(subject: &Subject<G>) {
    let mut scratch = Vec::new();
    walk(subject, 4, |visit, rng| {
        let Some((seat, _)) = visit.next else { return };
        let legal = legal_actions(visit.game, seat);
        let counts_evenness = rng.random_ratio(1, 100);
        let mut counts = vec![0; legal.len()];
        for _ in 0..if counts_evenness { 100 * legal.len() } else { 2 } {
            let action = visit.game.random_action(seat, rng, &mut scratch);
            counts[legal.iter().position(|listed| *listed == action).expect("a random action is not listed")] += 1;
        }
        // Six standard deviations.
        let even = counts.iter().all(|count| (40..=165).contains(count));
        assert!(even || !counts_evenness, "random actions are uneven: {counts:?} for {legal:?}");
    });
}
