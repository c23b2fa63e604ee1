//! The optional parts of a game that search and training use, each behind one type.

use super::{Choice, Position, Wire, pb, position::PositionOf};
use crate::engine::{Features, Illegal, Infer, Rng, Seat, Viewer, list_actions};

/// A list that has grown longer than this gives its room back, since a batch holds thousands.
const LONGEST_KEPT_LIST: usize = 256;

/// The memory that a position takes.
#[derive(Clone, Copy)]
pub struct Weight {
    pub own: usize,
    /// With all positions from the same set-up or view.
    pub shared: usize,
}

/// Makes positions that give one view.
pub type Belief = Box<dyn Fn(&mut Rng) -> Box<dyn Position>>;

pub trait Sampler: Send + Sync {
    /// The view may be a stranger's.
    fn belief(&self, view: &pb::View, viewer: Viewer) -> Result<Belief, Illegal>;

    fn weigh(&self, position: &dyn Position) -> Weight;
}

pub(super) struct SamplerOf<G: Infer>(pub G::Prior);

impl<G: Infer + Wire<Known = <G as Infer>::Prior>> Sampler for SamplerOf<G> {
    fn belief(&self, view: &pb::View, viewer: Viewer) -> Result<Belief, Illegal> {
        let belief = G::belief(&G::view_from_wire(view, viewer, &self.0)?, &self.0)?;
        Ok(Box::new(move |rng| PositionOf::boxed(G::sample(&belief, rng))))
    }

    fn weigh(&self, position: &dyn Position) -> Weight {
        let game = &PositionOf::<G>::of(position).game;
        Weight { own: game.own_bytes(), shared: game.shared_bytes(&self.0) }
    }
}

/// The arguments are a seat that must act, then its features, its mask and its ids to fill.
type Observe = fn(&mut dyn Position, Seat, &mut [u8], &mut [u8], &mut Vec<u32>);

#[derive(Clone, Copy)]
pub struct FeatureSpace {
    pub version: u32,
    pub feature_count: usize,
    pub action_count: usize,
    /// For any seat.
    pub features: fn(&dyn Position, Seat) -> Vec<u8>,
    /// The id of each legal action of a seat that must act.
    pub action_ids: fn(&dyn Position, Seat) -> Vec<u32>,
    /// The id of any legal choice.
    pub id_of: fn(&dyn Position, Seat, &Choice) -> Result<u32, Illegal>,
    /// Fills one row of a batch, and lists for [`Position::take_listed`] the action that each id stands for.
    pub observe: Observe,
}

impl FeatureSpace {
    pub(super) fn of<G: Features + Wire>() -> Self {
        Self {
            version: G::FEATURES_VERSION,
            feature_count: G::FEATURE_COUNT,
            action_count: G::ACTION_COUNT,
            features: |position, seat| {
                let mut features = vec![0; G::FEATURE_COUNT];
                PositionOf::<G>::of(position).game.features(seat, &mut features);
                features
            },
            action_ids: |position, seat| {
                let position = PositionOf::<G>::of(position);
                position.legal(seat).into_iter().map(|action| position.game.action_id(seat, action) as u32).collect()
            },
            id_of: |position, seat, choice| {
                let position = PositionOf::<G>::of(position);
                Ok(position.game.action_id(seat, position.chosen(seat, choice)?) as u32)
            },
            observe: observe::<G>,
        }
    }
}

fn observe<G: Features>(
    position: &mut dyn Position,
    seat: Seat,
    features: &mut [u8],
    mask: &mut [u8],
    ids: &mut Vec<u32>,
) {
    let PositionOf { game, listed } = PositionOf::<G>::of_mut(position);
    game.features(seat, features);
    list_actions(game, seat, listed);
    ids.clear();
    listed.retain(|action| {
        let id = game.action_id(seat, action.clone());
        let is_first = mask[id / 8] & 1 << (id % 8) == 0;
        mask[id / 8] |= 1 << (id % 8);
        ids.extend(is_first.then_some(id as u32));
        is_first
    });
    if listed.capacity() > LONGEST_KEPT_LIST {
        listed.shrink_to_fit();
    }
}
