use super::{form::Form, walk::legal_actions};
use crate::engine::{Audience, Features, Game, Outcome, Seats, Viewer};

/// All that one viewer is given of a position.
pub struct Sight<G: Game> {
    to_act: Seats,
    outcome: Option<Outcome>,
    view: G::View,
    encoded_view: Vec<u8>,
    legal: Vec<G::Action>,
    encoded_legal: Vec<Vec<u8>>,
    action_ids: Vec<usize>,
    features: Vec<u8>,
}

impl<G: Features<Action: Copy>> Sight<G> {
    pub fn of<F: Form<G>>(game: &G, viewer: Viewer) -> Self {
        let view = game.view(viewer);
        let mut sight = Self {
            to_act: game.to_act(),
            outcome: game.outcome(),
            encoded_view: F::view(&view),
            view,
            legal: Vec::new(),
            encoded_legal: Vec::new(),
            action_ids: Vec::new(),
            features: Vec::new(),
        };
        if let Some(seat) = viewer.seat() {
            sight.legal = legal_actions(game, seat);
            sight.encoded_legal = sight.legal.iter().map(|&action| F::action(game, seat, action)).collect();
            sight.action_ids = sight.legal.iter().map(|&action| game.action_id(seat, action)).collect();
            sight.features = vec![0; G::FEATURE_COUNT];
            game.features(seat, &mut sight.features);
        }
        sight
    }

    /// Fails on the first part that differs, and names it after `fault`.
    #[track_caller]
    pub fn assert_same(&self, other: &Self, viewer: Viewer, fault: &str) {
        assert_eq!(self.to_act, other.to_act, "{fault}: who must act differs for {viewer:?}");
        assert_eq!(self.outcome, other.outcome, "{fault}: the outcome differs for {viewer:?}");
        assert_eq!(self.view, other.view, "{fault}: the view differs for {viewer:?}");
        assert_eq!(self.encoded_view, other.encoded_view, "{fault}: the encoded view differs for {viewer:?}");
        assert_eq!(self.legal, other.legal, "{fault}: the legal actions differ for {viewer:?}");
        assert_eq!(self.encoded_legal, other.encoded_legal, "{fault}: the encoded actions differ for {viewer:?}");
        assert_eq!(self.action_ids, other.action_ids, "{fault}: the action ids differ for {viewer:?}");
        assert_eq!(self.features, other.features, "{fault}: the features differ for {viewer:?}");
    }
}

/// The events that one viewer is told, each with its bytes.
pub fn heard<G: Game, F: Form<G>>(events: &[(Audience, G::Event)], viewer: Viewer) -> Vec<(G::Event, Vec<u8>)> {
    let told = events.iter().filter(|(audience, _)| audience.includes(viewer));
    told.map(|(_, event)| (event.clone(), F::event(event))).collect()
}
