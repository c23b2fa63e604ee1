use rand::SeedableRng;

use super::{Game, Illegal, Rng};

/// A game whose positions can be made up from a view. That gives it the bot `search`, the levels, hints and `Fork`,
/// none of which ever sees the true position.
pub trait Sample: Game {
    /// A full position that gives this view, with the unseen cards drawn at random from those that could be there.
    /// Any later shuffle comes from `rng` too.
    ///
    /// The view may be a stranger's invention. Refuse one that no game could give, or at least give a position that
    /// can be played to an end. A spectator's view may always be refused.
    ///
    /// Nothing else says whose view it is, so a game that needs to know puts the viewer in the view.
    fn sample(view: &Self::View, rng: &mut Rng) -> Result<Self, Illegal>;
}

/// Sampling in two steps, so that the work of reading a view is done once for many samples.
pub trait Infer: Game {
    /// What anyone may assume about cards that they have not seen, such as the card list.
    type Prior: Clone + Send + Sync;
    /// A view, checked and prepared for sampling.
    type Belief: Send + Sync;

    /// Works out what a view leaves open. The view may be a stranger's, as in [`Sample::sample`].
    fn belief(view: &Self::View, prior: &Self::Prior) -> Result<Self::Belief, Illegal>;

    /// A full position that gives the believed view and respects all that is public.
    fn sample(belief: &Self::Belief, rng: &mut Rng) -> Self;

    /// The memory that each copy of this position takes.
    fn own_bytes(&self) -> usize {
        size_of::<Self>()
    }

    /// The memory that it shares with all positions from the same set-up or belief, apart from what `prior` holds.
    fn shared_bytes(&self, _prior: &Self::Prior) -> usize {
        0
    }
}

impl<G: Sample> Infer for G {
    type Prior = ();
    /// The view, and one position that gives it. That stands in if a later sample fails by chance.
    type Belief = (G::View, G);

    fn belief(view: &G::View, (): &()) -> Result<Self::Belief, Illegal> {
        Ok((view.clone(), <G as Sample>::sample(view, &mut Rng::seed_from_u64(0))?))
    }

    fn sample((view, first): &Self::Belief, rng: &mut Rng) -> Self {
        <G as Sample>::sample(view, rng).unwrap_or_else(|_| first.clone())
    }
}
