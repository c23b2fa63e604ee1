use std::{fmt::Debug, hash::Hash, ops::RangeInclusive};

use rand::RngExt;

use super::{GameOption, Outcome, Rng, Seat, Seats, Seed, Setup, Sink, Viewer};

/// Why an action or a view was refused: a sentence in the game's terms, which tells nothing secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Illegal(pub String);

impl Illegal {
    /// The reason is best worded as what to do instead.
    pub fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

/// A position of a game, with all its secrets.
///
/// The same set-up, seed and actions must always give the same positions, since a game is stored as just those.
pub trait Game: Clone + Send + Sync + 'static {
    /// As the command line spells it: small letters, digits and hyphens. Stored games are known by it.
    const NAME: &'static str;
    /// How many seats it may have, from 2 to [`MAX_SEATS`](super::MAX_SEATS).
    const SEATS: RangeInclusive<usize>;
    /// The number of seats where none is asked for.
    const USUAL_SEATS: usize = *Self::SEATS.start();
    /// Stored with each game. Raise it if the same actions would now give other positions.
    const RULES_VERSION: u32 = 1;

    /// What a seat does. It means the same in every position that gives that seat the same view.
    type Action: Clone + Eq + Hash + Debug + Send + Sync;
    /// All that one viewer may know, built field by field. It should be enough to play well with no memory.
    type View: Clone + PartialEq + Debug + Send + Sync;
    /// One thing that happened, as its audience may know it.
    type Event: Clone + PartialEq + Debug;

    /// What the creator of a game with this many seats may choose.
    fn options(_seats: usize) -> Vec<GameOption> {
        Vec::new()
    }

    /// The first position. All chance comes from a [`Dealer`](super::Dealer) of this seed.
    fn deal(setup: &Setup, seed: &Seed, events: &mut impl Sink<Self::Event>) -> Self;

    /// As the set-up gave it.
    fn seat_count(&self) -> usize;

    /// The seats that must act; none exactly when the game is over. Everyone is told this.
    fn to_act(&self) -> Seats;

    /// Fills `out`, which is empty, with the actions of a seat that must act: never none, each once, and always in the
    /// same order.
    fn legal_actions(&self, seat: Seat, out: &mut Vec<Self::Action>);

    /// Takes an action that is listed or has passed [`Game::check`].
    fn apply(&mut self, seat: Seat, action: Self::Action, events: &mut impl Sink<Self::Event>);

    /// What a seat or a spectator may know.
    fn view(&self, viewer: Viewer) -> Self::View;

    /// The places, once the game is over.
    fn outcome(&self) -> Option<Outcome>;

    /// Judges any action of a seat that must act, and gives it in its one canonical form. By default exactly the
    /// listed actions pass. Write your own to say why one does not.
    fn check(&self, seat: Seat, action: Self::Action) -> Result<Self::Action, Illegal> {
        let mut legal = Vec::new();
        self.legal_actions(seat, &mut legal);
        if legal.contains(&action) { Ok(action) } else { Err(Illegal::new("that is not one of the legal actions")) }
    }

    /// One of the legal actions, each as likely as any other. Search spends its time here, so a game may have a
    /// quicker way than to list them all in `scratch`.
    #[inline]
    fn random_action(&self, seat: Seat, rng: &mut Rng, scratch: &mut Vec<Self::Action>) -> Self::Action {
        list_actions(self, seat, scratch);
        scratch[rng.random_range(0..scratch.len())].clone()
    }
}

/// Replaces `out` with the legal actions of a seat that must act.
#[inline(always)]
pub fn list_actions<G: Game>(game: &G, seat: Seat, out: &mut Vec<G::Action>) {
    out.clear();
    game.legal_actions(seat, out);
}
