//! A deal, or a step that turns cards up, rightly tells something. It must tell no more than the view then shows:
//! of many such deals or steps, those that leave a viewer with the same view must have told that viewer the same.

use std::{
    collections::{HashMap, hash_map::Entry},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use rand::{SeedableRng, seq::IteratorRandom};

use super::{
    Audit,
    form::Form,
    sight::heard,
    walk::{scaled, viewers, walk},
};
use crate::engine::{Rng, Seat, Seed, Viewer};

const PAIRS_WANTED: usize = 8;

pub fn check_deals<G: Audit, F: Form<G>>(games: usize) {
    const MOST_DEALS: usize = 200_000;

    let mut rng = Rng::seed_from_u64(0);
    let setups = [(); 3].map(|()| G::any_setup(&mut rng).0);
    let deal = |number: usize| {
        let (mut events, mut rng) = (Vec::new(), Rng::seed_from_u64(number as u64));
        (G::deal(&setups[number % setups.len()], &Seed::from_rng(&mut rng), &mut events), events)
    };
    let mut first_with_view = HashMap::new();
    let mut pairs = HashMap::<Viewer, usize>::new();
    for number in 0..scaled(games).max(MOST_DEALS) {
        let (game, events) = deal(number);
        for viewer in viewers(&game) {
            let found = pairs.entry(viewer).or_default();
            if *found >= PAIRS_WANTED && number >= scaled(games) {
                continue;
            }
            let view = BuildHasherDefault::<DefaultHasher>::new().hash_one(F::view(&game.view(viewer)));
            let earlier = *first_with_view.entry((viewer, view)).or_insert(number);
            if earlier != number {
                *found += 1;
                let [told, told_earlier] = [&events, &deal(earlier).1].map(|events| heard::<G, F>(events, viewer));
                assert!(
                    tell_the_same(&told, &told_earlier, viewer),
                    "a leak: the deal's events differ for {viewer:?}, whose view does not\n{told:?}\n{told_earlier:?}"
                );
            }
        }
        if number >= scaled(games) && pairs.values().all(|&found| found >= PAIRS_WANTED) {
            return;
        }
    }
    assert!(pairs.values().all(|&found| found > 0), "a leak: no two deals look alike to some viewer: {pairs:?}");
}

/// Looks into steps that `reveals_difference` excuses. Each may take many twins, so only some get their turn.
pub fn check_revealing_steps<G: Audit, F: Form<G>>(games: usize) {
    const TWINS_FOR_EACH_STEP: isize = 10;

    let (mut credit, mut steps, mut pairs) = (0, 0, 0);
    walk::<G>(games, |visit, rng| {
        credit += TWINS_FOR_EACH_STEP;
        let Some((seat, action)) = visit.next.filter(|_| credit > 0) else { return };
        let viewer = viewers(visit.game).choose(rng).unwrap();
        let twin = visit.game.rearrange(viewer, rng);
        if twin.check(seat, action).is_ok() && visit.game.reveals_difference(&twin, seat, action, viewer) {
            let (twins, found) = compare_twins::<G, F>(visit.game, (seat, action), viewer, rng);
            (credit, steps, pairs) = (credit - twins, steps + 1, pairs + found);
        }
    });
    assert!(steps == 0 || pairs > 0, "a leak: no two of the twins look alike after a revealing step");
}

/// Gives the number of twins that it made, and of those that ended up looking like an earlier one.
fn compare_twins<G: Audit, F: Form<G>>(
    game: &G,
    (seat, action): (Seat, G::Action),
    viewer: Viewer,
    rng: &mut Rng,
) -> (isize, usize) {
    const MOST_TWINS: isize = 1500;

    let (mut twins, mut pairs, mut told_with_view) = (0, 0, HashMap::new());
    while twins < MOST_TWINS && pairs < PAIRS_WANTED {
        twins += 1;
        let (mut twin, mut events) = (game.rearrange(viewer, rng), Vec::new());
        let Ok(action) = twin.check(seat, action) else { continue };
        twin.apply(seat, action, &mut events);
        let mut told = heard::<G, F>(&events, viewer);
        let fleeting: Vec<_> =
            told.extract_if(.., |(event, _)| G::is_fleeting(event)).map(|(_, bytes)| bytes).collect();
        match told_with_view.entry((F::view(&twin.view(viewer)), fleeting)) {
            Entry::Vacant(first) => drop(first.insert(told)),
            Entry::Occupied(first) => {
                pairs += 1;
                assert!(
                    tell_the_same(&told, first.get(), viewer),
                    "a leak: {action:?} tells {viewer:?} more than the view shows\n{told:?}\n{:?}",
                    first.get()
                );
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
