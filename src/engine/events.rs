use super::{Seat, Viewer};

/// Who is told of an event.
///
/// Something that one seat knows more of than the others is two events, each built from what its audience may
/// know: one for `Only` that seat and one for `AllBut` it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Every seat, and spectators.
    All,
    /// That seat alone.
    Only(Seat),
    /// The other seats, and spectators.
    AllBut(Seat),
}

impl Audience {
    /// Whether that viewer is told.
    pub fn includes(self, viewer: Viewer) -> bool {
        match self {
            Self::All => true,
            Self::Only(seat) => viewer.is(seat),
            Self::AllBut(seat) => !viewer.is(seat),
        }
    }
}

/// Where a game's events go. An event is built only if the sink wants it.
pub trait Sink<E> {
    /// Tells an audience of an event.
    fn tell(&mut self, audience: Audience, event: impl FnOnce() -> E);

    /// Tells everyone.
    fn announce(&mut self, event: impl FnOnce() -> E) {
        self.tell(Audience::All, event);
    }
}

/// The sink for search and training, which costs nothing.
pub struct NoEvents;

impl<E> Sink<E> for NoEvents {
    #[inline(always)]
    fn tell(&mut self, _: Audience, _: impl FnOnce() -> E) {}
}

impl<E> Sink<E> for Vec<(Audience, E)> {
    fn tell(&mut self, audience: Audience, event: impl FnOnce() -> E) {
        self.push((audience, event()));
    }
}
