/// A place at the table, counted from 0.
pub type Seat = usize;

pub const MAX_SEATS: usize = 4;

/// Someone who is shown a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Viewer {
    Seat(Seat),
    Spectator,
}

impl Viewer {
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Seat(seat) => Some(seat),
            Self::Spectator => None,
        }
    }

    pub fn is(self, seat: Seat) -> bool {
        self == Self::Seat(seat)
    }
}

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats(u8);

impl Seats {
    pub const NONE: Self = Self(0);

    pub fn only(seat: Seat) -> Self {
        Self(1 << seat)
    }

    #[must_use]
    pub fn with(self, seat: Seat) -> Self {
        Self(self.0 | 1 << seat)
    }

    pub fn contains(self, seat: Seat) -> bool {
        seat < MAX_SEATS && self.0 & 1 << seat != 0
    }

    /// The lowest seat.
    pub fn first(self) -> Option<Seat> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as Seat)
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> {
        (0..MAX_SEATS).filter(move |&seat| self.contains(seat))
    }
}
