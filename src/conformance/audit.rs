use crate::engine::{Features, Infer, Rng, Seat, Setup, Viewer};

/// What the suite needs to know of a game's insides. A game implements it in its own `audit.rs`.
pub trait Audit: Features<Action: Copy> + Infer {
    /// Seats bring their own cards, so a sample need not have the same cards as the game.
    const USES_DECKS: bool = false;

    /// A set-up to test with. Successive calls should cover every seat count and a variety of decks.
    fn any_setup(rng: &mut Rng) -> (Setup, Self::Prior);

    /// This position with all that `viewer` may not know changed at random, the seed included.
    ///
    /// It works on the true position and from the rule book, never through `view` or `sample`, which it checks.
    fn rearrange(&self, viewer: Viewer, rng: &mut Rng) -> Self;

    /// Every card of the game, wherever it is now, in any order.
    fn all_cards(&self) -> Vec<u32>;

    /// An action that is well-formed and often nearly legal.
    fn any_action(&self, seat: Seat, rng: &mut Rng) -> Self::Action;

    /// The rules accept this action although they do not list it.
    fn is_legal_unlisted(&self, _seat: Seat, _action: Self::Action) -> bool {
        false
    }

    /// Whether taking `action` in both positions, which look alike to `viewer`, rightly shows `viewer` something
    /// that differs between them: a card drawn, turned up or played, or the answer to a guess.
    ///
    /// Where it does not, the events and the next views must be the same.
    fn reveals_difference(&self, other: &Self, seat: Seat, action: Self::Action, viewer: Viewer) -> bool;

    /// The others may learn that `seat` has acted, but not what it chose. That is so while another must act too.
    fn acts_in_secret(&self, seat: Seat) -> bool {
        self.to_act().iter().any(|other| other != seat)
    }

    /// The event rightly shows something that the view does not keep, such as two throws that tie.
    fn is_fleeting(_event: &Self::Event) -> bool {
        false
    }

    /// The set-ups of the golden transcript, each of which gets a game. Decks are best written out in the test, so
    /// that editing a starter deck does not change the transcript.
    fn golden_setups() -> Vec<Setup> {
        Self::SEATS.map(Setup::new::<Self>).collect()
    }
}
