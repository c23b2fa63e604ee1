//! Changing what a viewer may not know changes nothing that the viewer is given.

use super::{
    Audit,
    form::Form,
    sight::{Sight, heard},
    walk::{any_listed, viewers, walk},
};
use crate::engine::{Rng, Seat, Viewer};

/// At each step, for each viewer, compares the position with a twin in which the secrets differ.
pub fn check_steps<G: Audit, F: Form<G>>(games: usize) {
    let mut of_seats = Evidence::default();
    let mut of_spectators = Evidence::default();
    walk::<G>(games, |visit, rng| {
        let game = visit.game;
        for viewer in viewers(game) {
            let twin = game.rearrange(viewer, rng);
            Sight::of::<F>(game, viewer).assert_same(&Sight::of::<F>(&twin, viewer), viewer, "a leak");
            if let Some(seat) = viewer.seat().filter(|&seat| game.to_act().contains(seat)) {
                for action in [(); 3].map(|()| game.any_action(seat, rng)) {
                    assert_eq!(game.check(seat, action), twin.check(seat, action), "a leak: the answer differs");
                }
            }
            if let Some(next) = visit.next {
                let evidence = if viewer == Viewer::Spectator { &mut of_spectators } else { &mut of_seats };
                evidence.twins += 1;
                evidence.true_twins += usize::from(viewers(game).any(|other| game.view(other) != twin.view(other)));
                compare_step::<G, F>(game, twin, next, viewer, evidence, rng);
            }
        }
    });
    of_seats.assert_enough();
    of_spectators.assert_enough();
}

fn compare_step<G: Audit, F: Form<G>>(
    game: &G,
    mut twin: G,
    (seat, action): (Seat, G::Action),
    viewer: Viewer,
    evidence: &mut Evidence,
    rng: &mut Rng,
) {
    let (twins_action, may_differ) = if !viewer.is(seat) && game.acts_in_secret(seat) {
        (any_listed(&twin, seat, rng), false)
    } else {
        // Another seat's action may need a card that it does not hold in the twin.
        let Ok(same_action) = twin.check(seat, action) else { return };
        (same_action, game.reveals_difference(&twin, seat, action, viewer))
    };
    let (mut game, mut events, mut twins_events) = (game.clone(), Vec::new(), Vec::new());
    game.apply(seat, action, &mut events);
    twin.apply(seat, twins_action, &mut twins_events);
    let (told, twin_told) = (heard::<G, F>(&events, viewer), heard::<G, F>(&twins_events, viewer));
    if may_differ {
        evidence.excused_needlessly += usize::from(told == twin_told && game.view(viewer) == twin.view(viewer));
    } else {
        evidence.compared += 1;
        assert_eq!(told, twin_told, "a leak: the events differ for {viewer:?} after {action:?} by seat {seat}");
        Sight::of::<F>(&game, viewer).assert_same(&Sight::of::<F>(&twin, viewer), viewer, "a leak in a step");
    }
}

/// How much was really compared: a careless [`Audit`] could make every comparison pass.
#[derive(Debug, Default)]
struct Evidence {
    twins: usize,
    /// Twins that differ in something that another viewer sees.
    true_twins: usize,
    compared: usize,
    /// Steps that `reveals_difference` excused although they showed no difference.
    excused_needlessly: usize,
}

impl Evidence {
    fn assert_enough(&self) {
        assert!(self.true_twins * 4 >= self.twins, "`rearrange` changes too little: {self:?}");
        assert!(
            self.compared > self.excused_needlessly && self.compared * 50 >= self.twins,
            "`reveals_difference` excuses too much: {self:?}"
        );
    }
}
