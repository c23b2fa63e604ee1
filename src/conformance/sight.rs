use prost::Message;

use super::{form::view_bytes, walk::legal_actions};
use crate::{
    engine::{Game, Outcome, Seats, Viewer},
    wire::{Kind, PositionOf, Wire},
};

/// All that one viewer is given of a position, words aside.
pub struct Sight<G: Game> {
    to_act: Seats,
    outcome: Option<Outcome>,
    view: G::View,
    encoded_view: Vec<u8>,
    legal: Vec<G::Action>,
    encoded_legal: Vec<Vec<u8>>,
    action_ids: Vec<u32>,
    features: Vec<u8>,
}

impl<G: Wire> Sight<G> {
    pub fn of(kind: &Kind, game: &G, viewer: Viewer) -> Self {
        let view = game.view(viewer);
        let mut sight = Self {
            to_act: game.to_act(),
            outcome: game.outcome(),
            encoded_view: view_bytes::<G>(&view),
            view,
            legal: Vec::new(),
            encoded_legal: Vec::new(),
            action_ids: Vec::new(),
            features: Vec::new(),
        };
        let Some(seat) = viewer.seat() else { return sight };
        sight.legal = legal_actions(game, seat);
        let encoded = |action: &G::Action| game.action_to_wire(seat, action.clone()).encode_to_vec();
        sight.encoded_legal = sight.legal.iter().map(encoded).collect();
        if let Ok(space) = kind.features() {
            let position = PositionOf { game: game.clone(), listed: Vec::new() };
            sight.features = (space.features)(&position, seat);
            if sight.to_act.contains(seat) {
                sight.action_ids = (space.action_ids)(&position, seat);
            }
        }
        sight
    }

    /// Fails on the first part that differs, and names it after `fault`.
    #[track_caller]
    pub fn assert_same(&self, other: &Self, viewer: Viewer, fault: &str) {
        assert_eq!(self.to_act, other.to_act, "{fault}: who must act differs for {viewer:?}");
        assert_eq!(self.outcome, other.outcome, "{fault}: the outcome differs for {viewer:?}");
        assert_eq!(self.view, other.view, "{fault}: the view differs for {viewer:?}");
        assert!(
            self.encoded_view == other.encoded_view,
            "{fault}: equal views are sent as different bytes to {viewer:?}, as happens with a HashMap\n{:?}",
            self.view
        );
        assert_eq!(self.legal, other.legal, "{fault}: the legal actions differ for {viewer:?}");
        assert_eq!(self.encoded_legal, other.encoded_legal, "{fault}: the encoded actions differ for {viewer:?}");
        assert_eq!(self.action_ids, other.action_ids, "{fault}: the action ids differ for {viewer:?}");
        if let Some(at) = self.features.iter().zip(&other.features).position(|(one, other)| one != other) {
            panic!(
                "{fault}: the features differ for {viewer:?}, whose view does not. Feature {at} is {} and {}, so it \
                 depends on something that the view lacks",
                self.features[at], other.features[at]
            );
        }
    }
}
