use super::{Game, Seat};

/// A game as a learner sees it: a feature vector, and a fixed action space.
///
/// Like a view, both depend only on what the seat may know.
pub trait Features: Game {
    /// Rises whenever a feature or an action id changes its meaning.
    const FEATURES_VERSION: u32 = 1;
    /// The length of the vector, whatever the seats and options.
    const FEATURE_COUNT: usize;
    /// The number of action ids.
    const ACTION_COUNT: usize;

    /// Fills `out`, which has `FEATURE_COUNT` zeros.
    fn features(&self, seat: Seat, out: &mut [u8]);

    /// A legal action's id, below `ACTION_COUNT`, which means the same in every position.
    ///
    /// Where several legal actions share an id, it stands for the first of them.
    fn action_id(&self, seat: Seat, action: Self::Action) -> usize;
}
