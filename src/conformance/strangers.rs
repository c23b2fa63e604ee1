//! What comes back over the wire: faithful copies, and whatever a stranger makes of them.

use prost::Message;
use rand::{RngExt, seq::IteratorRandom};

use super::{
    form::whole_view,
    mutate::mutated,
    rules::assert_allowed,
    sampling::sample,
    sight::Sight,
    subject::Subject,
    walk::{Visit, failure_of, legal_actions, play_out, viewers, walk},
};
use crate::{
    engine::{MAX_SEATS, NoEvents, Rng, Viewer},
    wire::{Kind, Wire, pb},
};

pub fn check_round_trips<G: Wire>(subject: &Subject<G>) {
    walk(subject, 4, |visit, _| {
        let game = visit.game;
        for viewer in viewers(game) {
            let read = G::view_from_wire(&sent(&whole_view(game, viewer)), viewer, &visit.case.known);
            assert_eq!(read, Ok(game.view(viewer)), "a view is not read back as it was written");
        }
        let Some((seat, taken)) = visit.next.clone() else { return };
        for action in legal_actions(game, seat).into_iter().chain([taken]) {
            let read = game.action_from_wire(seat, &sent(&game.action_to_wire(seat, action.clone())));
            let read = read.and_then(|read| game.check(seat, read));
            assert_eq!(read, Ok(action), "an action is not read back as it was written");
        }
    });
}

pub fn check_damaged_actions<G: Wire>(subject: &Subject<G>) {
    let mut refusals = 0;
    walk(subject, 4, |visit, rng| {
        let Some((seat, action)) = visit.next.clone() else { return };
        let game = visit.game;
        let twin = subject.rearrange.map(|rearrange| rearrange(game, Viewer::Seat(seat), rng));
        let damaged = mutated("Action", &game.action_to_wire(seat, action), rng);
        let shown = || match &damaged.action {
            Some(pb::action::Action::Json(json)) => json.clone(),
            _ => format!("{damaged:?}"),
        };
        showing_on_failure(shown, || {
            let judge = |game: &G| game.action_from_wire(seat, &damaged).and_then(|read| game.check(seat, read));
            let verdict = judge(game);
            if let Some(twin) = &twin {
                assert_eq!(verdict, judge(twin), "a leak: the answer differs");
            }
            match verdict {
                Ok(action) => {
                    assert_allowed(subject, game, seat, &action, &legal_actions(game, seat));
                    game.clone().apply(seat, action, &mut NoEvents);
                }
                Err(_) => refusals += 1,
            }
        });
    });
    assert!(refusals > 0, "no damaged action was refused");
}

pub fn check_damaged_views<G: Wire>(subject: &Subject<G>) {
    let (mut refused, mut played) = (0, 0);
    let mut try_one = |visit: &Visit<'_, G>, rng: &mut Rng| {
        let (kind, viewer) = (&*visit.case.kind, viewers(visit.game).choose(rng).unwrap());
        let view = whole_view(visit.game, viewer);
        let table = pb::View { table: view.table.clone(), ..Default::default() };
        let mut damaged = match rng.random_range(0..10) {
            0 => mutated("View", &view, rng),
            _ => pb::View { table: mutated("View", &table, rng).table, ..view },
        };
        if rng.random_ratio(1, 20) {
            damaged.seat = Some(rng.random_range(0..=2 * MAX_SEATS as u32));
        }
        let viewer = damaged.seat.map_or(Viewer::Spectator, |seat| Viewer::Seat(seat as usize));
        let shown = || match &damaged.table {
            Some(pb::view::Table::Json(json)) => format!("this view, for {viewer:?}:\n    {json}"),
            _ => format!("{damaged:?}"),
        };
        showing_on_failure(shown, || match kind.belief(&damaged, viewer) {
            Ok(belief) => {
                play_as_a_fork(kind, sample::<G>(&belief, rng), rng);
                played += 1;
            }
            Err(_) => refused += 1,
        });
    };
    // A game of few steps still gets some hundreds of tries.
    walk(subject, 8, |visit, rng| (0..if visit.step < 3 { 4 } else { 1 }).for_each(|_| try_one(visit, rng)));
    assert!(refused > 0 && played > 0, "{refused} damaged views were refused and {played} played");
}

/// Whoever forks a game may look at any of its positions.
fn play_as_a_fork<G: Wire>(kind: &Kind, mut game: G, rng: &mut Rng) {
    let mut is_first = true;
    play_out(&mut game, rng, |game, seat, rng| {
        if std::mem::take(&mut is_first) || rng.random_ratio(1, 16) {
            Sight::of(kind, game, Viewer::Seat(seat));
        }
    });
    for viewer in viewers(&game) {
        Sight::of(kind, &game, viewer);
    }
}

fn sent<M: Message + Default>(message: &M) -> M {
    M::decode(message.encode_to_vec().as_slice()).unwrap()
}

fn showing_on_failure(damaged: impl FnOnce() -> String, work: impl FnOnce()) {
    if let Some(failure) = failure_of(work) {
        std::panic::resume_unwind(Box::new(format!("{failure}\n\nThe damaged message was {}", damaged())));
    }
}
