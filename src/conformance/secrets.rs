//! Changing what a viewer may not know changes nothing that the viewer is given.

use super::{
    Audit,
    form::{heard, readable},
    sight::Sight,
    subject::Subject,
    walk::{Visit, any_listed, look_different, viewers, walk},
    words::{Selection, assert_same_words},
};
use crate::{
    engine::{Rng, Viewer},
    wire::Wire,
};

const ADVICE: &str = "if the rules mean that, say so in `Audit::reveals_difference`";

/// At each step, for each viewer, compares the position with a twin in which the secrets differ.
pub fn check_steps<G: Audit + Wire>(subject: &Subject<G>) {
    let mut of_seats = Evidence::default();
    let mut of_spectators = Evidence::default();
    let mut selection = Selection::default();
    walk(subject, 1, |visit, rng| {
        let (game, kind) = (visit.game, &*visit.case.kind);
        for viewer in viewers(game) {
            let twin = game.rearrange(viewer, rng);
            Sight::of(kind, game, viewer).assert_same(&Sight::of(kind, &twin, viewer), viewer, "a leak");
            if let Some(seat) = viewer.seat().filter(|&seat| game.to_act().contains(seat)) {
                for action in [(); 3].map(|()| visit.any_action(seat, rng)) {
                    let [answer, twins] = [game, &twin].map(|game| game.check(seat, action.clone()));
                    assert_eq!(answer, twins, "a leak: the answer differs when seat {seat} tries {action:?}");
                }
            }
            let with_words = selection.takes_next(rng);
            if with_words {
                assert_same_words(kind, [(game, &Vec::new()), (&twin, &Vec::new())], viewer);
            }
            let evidence = if viewer == Viewer::Spectator { &mut of_spectators } else { &mut of_seats };
            compare_step(visit, twin, viewer, with_words, evidence, rng);
        }
    });
    of_seats.assert_enough();
    of_spectators.assert_enough();
    // Secret choices are compared whatever the audit says, and in a game of sealed bids they are most of the steps.
    assert!(
        of_seats.not_excused > 0 || of_seats.excused_needlessly == 0,
        "`reveals_difference` excuses every step, even those that reveal nothing: {of_seats:?}"
    );
}

fn compare_step<G: Audit + Wire>(
    visit: &Visit<'_, G>,
    mut twin: G,
    viewer: Viewer,
    with_words: bool,
    evidence: &mut Evidence,
    rng: &mut Rng,
) {
    let Some((seat, action)) = visit.next.clone() else { return };
    let (game, kind) = (visit.game, &*visit.case.kind);
    let is_true_twin = look_different(game, &twin);
    evidence.twins += 1;
    evidence.true_twins += usize::from(is_true_twin);
    let (twins_action, may_differ) = if !viewer.is(seat) && game.acts_in_secret(seat) {
        (any_listed(&twin, seat, rng), false)
    } else {
        // Another seat's action may need a card that it does not hold in the twin.
        let Ok(same_action) = twin.check(seat, action.clone()) else { return };
        let is_excused = game.reveals_difference(&twin, seat, action.clone(), viewer);
        evidence.not_excused += usize::from(!is_excused);
        (same_action, is_excused)
    };
    let (mut game, mut events, mut twins_events) = (game.clone(), Vec::new(), Vec::new());
    game.apply(seat, action.clone(), &mut events);
    twin.apply(seat, twins_action, &mut twins_events);
    let (told, twin_told) = (heard::<G>(&events, viewer), heard::<G>(&twins_events, viewer));
    if may_differ {
        let is_same = told == twin_told && game.view(viewer) == twin.view(viewer);
        evidence.excused_needlessly += usize::from(is_same);
        evidence.true_twins += usize::from(!is_same && !is_true_twin);
        return;
    }
    evidence.compared += 1;
    assert!(
        told == twin_told,
        "a leak: the events differ for {viewer:?} after {action:?} by seat {seat}; {ADVICE}\n{:?}\n{:?}",
        readable(&told),
        readable(&twin_told)
    );
    Sight::of(kind, &game, viewer).assert_same(&Sight::of(kind, &twin, viewer), viewer, "a leak in a step");
    if with_words {
        assert_same_words(kind, [(&game, &events), (&twin, &twins_events)], viewer);
    }
}

/// How much was really compared: a careless [`Audit`] could make every comparison pass.
#[derive(Debug, Default)]
struct Evidence {
    twins: usize,
    /// Twins that differ in something that another viewer sees, or that the step reveals.
    true_twins: usize,
    compared: usize,
    /// Those of the compared steps that `reveals_difference` was asked about.
    not_excused: usize,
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
