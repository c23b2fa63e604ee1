use super::{Action, Kuhn};
use crate::engine::{Features, Seat};

impl Features for Kuhn {
    const FEATURES_VERSION: u32 = 1;
    /// One for each card that the seat may hold, then four for each of the three turns.
    const FEATURE_COUNT: usize = 3 + 3 * 4;
    const ACTION_COUNT: usize = 4;

    fn features(&self, seat: Seat, out: &mut [u8]) {
        out[self.cards[seat] as usize] = 1;
        for (turn, &action) in self.actions.iter().enumerate() {
            out[3 + turn * 4 + action as usize] = 1;
        }
    }

    fn action_id(&self, _: Seat, action: Action) -> usize {
        action as usize
    }
}
