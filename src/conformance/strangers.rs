//! What comes back over the wire: faithful copies, and whatever a stranger makes of them.

use prost::Message;
use rand::{RngExt, seq::IteratorRandom};

use super::{
    Audit, Protobuf,
    mutate::mutated,
    sight::Sight,
    walk::{legal_actions, play_out, viewers, walk},
};
use crate::{
    engine::{Infer, MAX_SEATS, NoEvents, Rng, Viewer},
    wire::{Wire, pb},
};

pub fn check_round_trips<G: Audit + Wire<Known = <G as Infer>::Prior>>(games: usize) {
    walk::<G>(games, |visit, _| {
        let game = visit.game;
        for viewer in viewers(game) {
            let read = G::view_from_wire(&sent(&whole_view(game, viewer)), viewer, visit.prior);
            assert_eq!(read, Ok(game.view(viewer)), "a view does not survive the wire");
        }
        let Some((seat, taken)) = visit.next else { return };
        for action in legal_actions(game, seat).into_iter().chain([taken]) {
            let read = game.action_from_wire(seat, &sent(&game.action_to_wire(seat, action)));
            assert_eq!(read.and_then(|read| game.check(seat, read)), Ok(action), "an action does not survive the wire");
        }
    });
}

pub fn check_damaged_actions<G: Audit + Wire<Known = <G as Infer>::Prior>>(games: usize) {
    let mut refusals = 0;
    walk::<G>(games, |visit, rng| {
        let Some((seat, action)) = visit.next else { return };
        let game = visit.game;
        let twin = game.rearrange(Viewer::Seat(seat), rng);
        let damaged = mutated("Action", &game.action_to_wire(seat, action), rng);
        let _evidence = ShownOnFailure(&damaged);
        let judge = |game: &G| game.action_from_wire(seat, &damaged).and_then(|read| game.check(seat, read));
        let verdict = judge(game);
        assert_eq!(verdict, judge(&twin), "a leak: the answer differs");
        match verdict {
            Ok(action) => {
                let allowed = legal_actions(game, seat).contains(&action) || game.is_legal_unlisted(seat, action);
                assert!(allowed, "an action that is not listed is accepted: {action:?}");
                game.clone().apply(seat, action, &mut NoEvents);
            }
            Err(_) => refusals += 1,
        }
    });
    assert!(refusals > 0, "no damaged action was refused");
}

pub fn check_damaged_views<G: Audit + Wire<Known = <G as Infer>::Prior>>(games: usize) {
    let (mut refused, mut played) = (0, 0);
    walk::<G>(games, |visit, rng| {
        let viewer = viewers(visit.game).choose(rng).unwrap();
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
        let _evidence = ShownOnFailure(&damaged);
        match G::view_from_wire(&damaged, viewer, visit.prior).and_then(|view| G::belief(&view, visit.prior)) {
            Ok(belief) => {
                play_as_a_fork(G::sample(&belief, rng), rng);
                played += 1;
            }
            Err(_) => refused += 1,
        }
    });
    assert!(refused > 0 && played > 0, "{refused} damaged views were refused and {played} played");
}

/// Whoever forks a game may look at any of its positions.
fn play_as_a_fork<G: Audit + Wire>(mut game: G, rng: &mut Rng) {
    let mut is_first = true;
    play_out(&mut game, rng, |game, seat, rng| {
        if std::mem::take(&mut is_first) || rng.random_ratio(1, 16) {
            Sight::of::<Protobuf>(game, Viewer::Seat(seat));
        }
    });
    for viewer in viewers(&game) {
        Sight::of::<Protobuf>(&game, viewer);
    }
}

/// A view as the server sends it.
fn whole_view<G: Wire>(game: &G, viewer: Viewer) -> pb::View {
    let seat_info = |seat| pb::SeatInfo { to_act: game.to_act().contains(seat), ..Default::default() };
    let decision = |seat| pb::Decision {
        id: 1,
        legal_actions: legal_actions(game, seat).into_iter().map(|action| game.action_to_wire(seat, action)).collect(),
        deadline: None,
    };
    let result = game.outcome().map(|outcome| pb::GameResult {
        places: outcome.places().iter().map(|&place| place.into()).collect(),
        reason: pb::EndReason::Rules.into(),
    });
    pb::View {
        kind: G::kind(),
        seat: viewer.seat().map(|seat| seat as u32),
        status: if result.is_some() { pb::GameStatus::Finished } else { pb::GameStatus::Playing }.into(),
        seats: (0..game.seat_count()).map(seat_info).collect(),
        decision: viewer.seat().filter(|&seat| game.to_act().contains(seat)).map(decision),
        result,
        table: Some(G::view_to_wire(&game.view(viewer))),
        ..Default::default()
    }
}

fn sent<M: Message + Default>(message: &M) -> M {
    M::decode(message.encode_to_vec().as_slice()).unwrap()
}

struct ShownOnFailure<'a>(&'a dyn std::fmt::Debug);

impl Drop for ShownOnFailure<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The damaged message was {:?}", self.0);
        }
    }
}
