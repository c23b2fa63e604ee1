use crate::engine::{Game, Rng, Seat, Viewer};

/// What the rule book keeps secret. [`Suite::audit`](super::Suite::audit) tests the game against it.
///
/// Write it from the true position, never through `view` or `sample`, which it is there to check.
pub trait Audit: Game {
    /// This position with all that `viewer` may not know changed at random. That includes a
    /// [`Dealer`](crate::game::Dealer) that the position keeps.
    fn rearrange(&self, viewer: Viewer, rng: &mut Rng) -> Self;

    /// Whether taking `action` in both positions, which look alike to `viewer`, rightly shows `viewer` something
    /// that differs between them: a card drawn or turned up, or the answer to a guess.
    ///
    /// Where it does not, the events and the next views must be the same.
    fn reveals_difference(&self, other: &Self, seat: Seat, action: Self::Action, viewer: Viewer) -> bool;

    /// A number for each card of the game, wherever it is now, in any order.
    fn all_cards(&self) -> Vec<u32>;

    /// An action that is well-formed and often nearly legal. With `None`, the suite tries actions that were legal in
    /// other positions.
    fn any_action(&self, _seat: Seat, _rng: &mut Rng) -> Option<Self::Action> {
        None
    }

    /// Whether the rules accept this action although they do not list it.
    fn is_legal_unlisted(&self, _seat: Seat, _action: Self::Action) -> bool {
        false
    }

    /// Whether the others may learn that `seat` has acted, but not what it chose. By default that is so while another
    /// seat must act too.
    fn acts_in_secret(&self, seat: Seat) -> bool {
        self.to_act().iter().any(|other| other != seat)
    }

    /// Whether the event rightly shows something that the view does not keep, such as two throws that tie.
    fn is_fleeting(_event: &Self::Event) -> bool {
        false
    }
}
