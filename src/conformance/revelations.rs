//! A deal, or a step that turns cards up, rightly tells something. It must tell no more than the view then shows:
//! of many such deals or steps, those that leave a viewer with the same view must have told that viewer the same.

use std::{
    collections::{HashMap, hash_map::Entry},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use rand::{SeedableRng, seq::IteratorRandom};

use super::{
    Audit,
    form::{heard, readable, view_bytes},
    subject::{Subject, covering_cases},
    walk::{viewers, walk},
    words::assert_same_words,
};
use crate::{
    engine::{Rng, Seat, Seed, Viewer},
    wire::{Kind, Wire},
};

const PAIRS_WANTED: usize = 8;

pub fn check_deals<G: Audit + Wire>(subject: &Subject<G>) {
    let games = subject.games(1);
    let most_deals = if subject.must_find_pairs { games.max(200_000) } else { 100 * games };
    let mut rng = Rng::seed_from_u64(0);
    let cases: Vec<_> = (0..covering_cases::<G>()).map(|number| (subject.cases)(number, &mut rng)).collect();
    let setups: Vec<_> = cases.iter().map(|case| case.setup_code()).collect();
    let deal = |number: usize| {
        let mut events = Vec::new();
        (G::deal(&cases[number % cases.len()].setup, &Seed::from_number(number as u64), &mut events), events)
    };
    let mut first_with_view = HashMap::new();
    let mut pairs = HashMap::<Viewer, usize>::new();
    for number in 0..most_deals {
        let ((game, events), setup) = (deal(number), &setups[number % cases.len()]);
        for viewer in viewers(&game) {
            let found = pairs.entry(viewer).or_default();
            if *found >= PAIRS_WANTED && number >= games {
                continue;
            }
            // The seats and the options are public, whether or not the view repeats them.
            let seen = (setup, view_bytes::<G>(&game.view(viewer)));
            let seen = BuildHasherDefault::<DefaultHasher>::new().hash_one(seen);
            let earlier = *first_with_view.entry((viewer, seen)).or_insert(number);
            if earlier == number {
                continue;
            }
            *found += 1;
            let (earlier_game, earlier_events) = deal(earlier);
            let [told, told_earlier] = [&events, &earlier_events].map(|events| heard::<G>(events, viewer));
            assert!(
                tell_the_same(&told, &told_earlier, viewer),
                "a leak: the deal's events differ for {viewer:?}, whose view does not\n{:?}\n{:?}\n\n\
                 Those are the deals of {setup} with Seed::from_number({number}) and Seed::from_number({earlier}).",
                readable(&told),
                readable(&told_earlier)
            );
            if *found <= PAIRS_WANTED && told == told_earlier {
                let kind = &cases[number % cases.len()].kind;
                assert_same_words(kind, [(&game, &events), (&earlier_game, &earlier_events)], viewer);
            }
        }
        if number >= games && pairs.values().all(|&found| found >= PAIRS_WANTED) {
            return;
        }
    }
    if pairs.values().any(|&found| found == 0) {
        assert!(!subject.must_find_pairs, "a leak: no two deals look alike to some viewer: {pairs:?}");
        eprintln!("The deal's events were not checked for some viewers, to whom no two deals look alike: {pairs:?}");
    }
}

/// Looks into steps that `reveals_difference` excuses. Each may take many twins, so only some get their turn.
pub fn check_revealing_steps<G: Audit + Wire>(subject: &Subject<G>) {
    const TWINS_FOR_EACH_STEP: isize = 10;

    let (mut credit, mut steps, mut pairs) = (0, 0, 0);
    walk(subject, 4, |visit, rng| {
        credit += TWINS_FOR_EACH_STEP;
        let Some((seat, action)) = visit.next.clone().filter(|_| credit > 0) else { return };
        let viewer = viewers(visit.game).choose(rng).unwrap();
        let twin = visit.game.rearrange(viewer, rng);
        let is_legal = twin.check(seat, action.clone()).is_ok();
        if is_legal && visit.game.reveals_difference(&twin, seat, action.clone(), viewer) {
            let (twins, found) = compare_twins(&visit.case.kind, visit.game, (seat, action), viewer, rng);
            (credit, steps, pairs) = (credit - twins, steps + 1, pairs + found);
        }
    });
    if steps > 0 && pairs == 0 {
        assert!(!subject.must_find_pairs, "a leak: no two of the twins look alike after a revealing step");
        eprintln!("The events of revealing steps were not checked, since no two positions look alike after one.");
    }
}

/// Gives the number of twins that it made, and of those that ended up looking like an earlier one.
fn compare_twins<G: Audit + Wire>(
    kind: &Kind,
    game: &G,
    (seat, action): (Seat, G::Action),
    viewer: Viewer,
    rng: &mut Rng,
) -> (isize, usize) {
    const MOST_TWINS: isize = 1500;

    let (mut twins, mut pairs, mut first_with_view) = (0, 0, HashMap::new());
    while twins < MOST_TWINS && pairs < PAIRS_WANTED {
        twins += 1;
        let (mut twin, mut events) = (game.rearrange(viewer, rng), Vec::new());
        let Ok(twins_action) = twin.check(seat, action.clone()) else { continue };
        twin.apply(seat, twins_action, &mut events);
        let mut told = heard::<G>(&events, viewer);
        let fleeting: Vec<_> =
            told.extract_if(.., |(event, _)| G::is_fleeting(event)).map(|(_, bytes)| bytes).collect();
        match first_with_view.entry((view_bytes::<G>(&twin.view(viewer)), fleeting)) {
            Entry::Vacant(first) => drop(first.insert((twin, events, told))),
            Entry::Occupied(first) => {
                let (first, first_events, first_told) = first.get();
                pairs += 1;
                assert!(
                    tell_the_same(&told, first_told, viewer),
                    "a leak: {action:?} tells {viewer:?} more than the view shows; if the rules mean that, say so in \
                     `Audit::is_fleeting`\n{:?}\n{:?}",
                    readable(&told),
                    readable(first_told)
                );
                if pairs == 1 && told == *first_told {
                    assert_same_words(kind, [(&twin, &events), (first, first_events)], viewer);
                }
            }
        }
    }
    (twins, pairs)
}

/// A seat may be told the order in which its own cards came, which its view need not keep. All that goes to more
/// than one seat goes to spectators too, for whom the order counts.
fn tell_the_same<E: PartialEq>(one: &[(E, Vec<u8>)], other: &[(E, Vec<u8>)], viewer: Viewer) -> bool {
    let in_any_order = |events: &[(E, Vec<u8>)]| {
        let mut bytes: Vec<u8> = events.iter().flat_map(|(_, bytes)| bytes).copied().collect();
        bytes.sort_unstable();
        bytes
    };
    one == other || viewer != Viewer::Spectator && in_any_order(one) == in_any_order(other)
}
