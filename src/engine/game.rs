use std::{fmt::Debug, hash::Hash, ops::RangeInclusive};

use rand::RngExt;

use super::{Outcome, Rng, Seat, Seats, Seed, Sink, Viewer};

/// Why an action or a view was refused: a sentence in the game's terms, which tells nothing secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Illegal(pub String);

impl Illegal {
    pub fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

/// A position of a game, with all its secrets.
///
/// The same set-up, seed and actions always give the same positions. A position is cheap to clone, and a step
/// allocates nothing.
pub trait Game: Clone + Send + Sync + 'static {
    /// As the command line spells it.
    const NAME: &'static str;
    const SEATS: RangeInclusive<usize>;
    const USUAL_SEATS: usize;
    /// Stored with each game. It rises only if the same actions would now give other positions.
    const RULES_VERSION: u32;

    /// All that a deal needs besides the seed, such as the number of seats or the decks.
    type Setup: Send + Sync;
    /// Means the same in every position that gives the acting seat the same view.
    type Action: Copy + Eq + Hash + Debug + Send + Sync;
    /// All that one viewer may know, built field by field.
    type View: Clone + PartialEq + Debug + Send + Sync;
    type Event: Clone + PartialEq + Debug;
    /// What anyone may assume about cards that they have not seen, such as the card list.
    type Prior: Send + Sync;
    /// A view, checked and prepared for sampling.
    type Belief: Send + Sync;

    fn deal(setup: &Self::Setup, seed: &Seed, events: &mut impl Sink<Self::Event>) -> Self;

    fn seat_count(&self) -> usize;

    /// The seats that must act; none exactly when the game is over. This is public.
    fn to_act(&self) -> Seats;

    /// Replaces `out` with the actions of a seat that must act: never none, and always in the same order.
    fn legal_actions(&self, seat: Seat, out: &mut Vec<Self::Action>);

    /// Judges any action of a seat that must act, and gives it in its one canonical form.
    fn check(&self, seat: Seat, action: Self::Action) -> Result<Self::Action, Illegal>;

    /// Takes an action that is listed or has passed [`Game::check`].
    fn apply(&mut self, seat: Seat, action: Self::Action, events: &mut impl Sink<Self::Event>);

    fn view(&self, viewer: Viewer) -> Self::View;

    fn outcome(&self) -> Option<Outcome>;

    /// Works out what a view leaves open. The view may come from a stranger: one that no game could give is
    /// refused, or at least yields positions that can be played to an end.
    fn belief(view: &Self::View, prior: &Self::Prior) -> Result<Self::Belief, Illegal>;

    /// A full position that gives the believed view and respects all that is public. Its later shuffles come
    /// from `rng` too.
    fn sample(belief: &Self::Belief, rng: &mut Rng) -> Self;

    /// The memory that each copy of this position takes. It is the same throughout a game.
    fn own_bytes(&self) -> usize {
        size_of::<Self>()
    }

    /// The memory that it shares with all positions from the same set-up or belief, apart from what `prior` holds.
    fn shared_bytes(&self, _prior: &Self::Prior) -> usize {
        0
    }

    /// One of the legal actions, each as likely as any other. `scratch` is the caller's buffer.
    #[inline]
    fn random_action(&self, seat: Seat, rng: &mut Rng, scratch: &mut Vec<Self::Action>) -> Self::Action {
        self.legal_actions(seat, scratch);
        scratch[rng.random_range(0..scratch.len())]
    }
}
