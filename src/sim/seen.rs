//! From a view to positions, and from a position to what one seat sees of it.

use super::{generator, malformed};
use crate::{
    engine::{Seat, Viewer},
    wire::{Belief, Error, FeatureSpace, Kind, Position, Result, pb},
};

/// What a stranger's view leaves open.
pub fn belief(kind: &Kind, view: &pb::View) -> Result<Belief> {
    if view.table.is_none() {
        return Err(malformed("this view has no table; wait until the cards are dealt"));
    }
    let viewer = match view.seat.map(|seat| seat as Seat) {
        Some(seat) if seat >= *kind.seats.end() => return Err(no_seat(seat)),
        Some(seat) => Viewer::Seat(seat),
        None => Viewer::Spectator,
    };
    kind.belief(view, viewer)
}

pub fn no_seat(seat: Seat) -> Error {
    malformed(format!("this game has no seat {seat}"))
}

pub fn observation(space: &FeatureSpace, position: &dyn Position, seat: Seat) -> pb::SimObservation {
    let action_ids = if position.to_act().contains(seat) { (space.action_ids)(position, seat) } else { Vec::new() };
    pb::SimObservation { features: (space.features)(position, seat), action_ids }
}

/// As a hosted game would send it, without what only the hall knows: names, versions, options and clocks.
pub fn view(kind: &Kind, position: &dyn Position, seat: Seat) -> pb::View {
    let result = position.outcome().map(|outcome| pb::GameResult {
        places: outcome.places().iter().map(|&place| place.into()).collect(),
        reason: pb::EndReason::Rules.into(),
    });
    let to_act = position.to_act();
    let seat_info = |seat| pb::SeatInfo { to_act: to_act.contains(seat), ..Default::default() };
    let decision = || pb::Decision { legal_actions: position.legal_actions(seat), ..Default::default() };
    pb::View {
        kind: kind.id,
        seat: Some(seat as u32),
        status: if result.is_some() { pb::GameStatus::Finished } else { pb::GameStatus::Playing }.into(),
        seats: (0..position.seat_count()).map(seat_info).collect(),
        decision: to_act.contains(seat).then(decision),
        result,
        table: Some(position.view(Viewer::Seat(seat))),
        ..Default::default()
    }
}

/// A view's features and action ids. They depend on the view alone, so any position that gives it will do.
pub fn observe(kind: &Kind, view: &pb::View) -> Result<pb::SimObservation> {
    let space = kind.features()?;
    let seat = view.seat.ok_or_else(|| malformed("a spectator's view has no features"))? as Seat;
    let position = belief(kind, view)?(&mut generator(Some(0)));
    if seat >= position.seat_count() {
        return Err(no_seat(seat));
    }
    Ok(observation(space, &*position, seat))
}
