//! From a view to positions, and from a position to what one seat sees of it.

use super::{Allowance, SimError, for_kind, generator};
use crate::{
    bots::Context,
    engine::{Illegal, Seat, Viewer},
    wire::{Wire, kinds::ForGame, pb},
};

/// What a stranger's view leaves open.
pub fn belief<G: Wire>(view: &pb::View, context: &Context) -> Result<G::Belief, SimError> {
    if view.table.is_none() {
        return Err(SimError::Malformed("this view has no table; wait until the cards are dealt".into()));
    }
    let viewer = match view.seat.map(|seat| seat as Seat) {
        Some(seat) if seat >= *G::SEATS.end() => return Err(no_seat(seat)),
        Some(seat) => Viewer::Seat(seat),
        None => Viewer::Spectator,
    };
    let prior = G::prior(&context.cards);
    G::view_from_wire(view, viewer, &prior)
        .and_then(|view| G::belief(&view, &prior))
        .map_err(|Illegal(why)| SimError::ImpossibleView(why))
}

pub fn no_seat(seat: Seat) -> SimError {
    SimError::Malformed(format!("this game has no seat {seat}"))
}

/// None if the seat need not act.
pub fn legal_actions<G: Wire>(game: &G, seat: Seat) -> Vec<G::Action> {
    let mut legal = Vec::new();
    if game.to_act().contains(seat) {
        game.legal_actions(seat, &mut legal);
    }
    legal
}

pub fn observation<G: Wire>(game: &G, seat: Seat, legal: &[G::Action]) -> pb::SimObservation {
    let mut features = vec![0; G::FEATURE_COUNT];
    game.features(seat, &mut features);
    let action_ids = legal.iter().map(|&action| game.action_id(seat, action) as u32).collect();
    pb::SimObservation { features, action_ids }
}

/// As a hosted game would send it, without what only the hall knows: names, versions and clocks.
pub fn view<G: Wire>(game: &G, seat: Seat, legal: &[G::Action]) -> pb::View {
    let result = game.outcome().map(|outcome| pb::GameResult {
        places: outcome.places().iter().map(|&place| place.into()).collect(),
        reason: pb::EndReason::Rules.into(),
    });
    let seat_info = |seat| pb::SeatInfo { to_act: game.to_act().contains(seat), ..Default::default() };
    pb::View {
        kind: G::KIND.into(),
        seat: Some(seat as u32),
        status: if result.is_some() { pb::GameStatus::Finished } else { pb::GameStatus::Playing }.into(),
        seats: (0..game.seat_count()).map(seat_info).collect(),
        decision: (!legal.is_empty()).then(|| pb::Decision {
            legal_actions: legal.iter().map(|&action| game.action_to_wire(seat, action)).collect(),
            ..Default::default()
        }),
        result,
        table: Some(G::view_to_wire(&game.view(Viewer::Seat(seat)))),
        ..Default::default()
    }
}

/// A view's features and action ids. They depend on the view alone, so any position that gives it will do.
pub fn observe(view: &pb::View, allowance: &Allowance) -> Result<pb::SimObservation, SimError> {
    struct Observe<'a>(&'a pb::View, &'a Context);
    impl ForGame for Observe<'_> {
        type Output = Result<pb::SimObservation, SimError>;

        fn call<G: Wire>(self) -> Self::Output {
            let Self(view, context) = self;
            let seat = view.seat.ok_or_else(|| SimError::Malformed("a spectator's view has no features".into()))?;
            let (game, seat) = (G::sample(&belief::<G>(view, context)?, &mut generator(Some(0))), seat as Seat);
            if seat >= game.seat_count() {
                return Err(no_seat(seat));
            }
            Ok(observation(&game, seat, &legal_actions(&game, seat)))
        }
    }
    for_kind(view.kind, Observe(view, &allowance.context))?
}
