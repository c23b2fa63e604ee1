/// A place at the table, counted from 0.
pub type Seat = usize;

/// The most seats that a game can have.
pub const MAX_SEATS: usize = 8;

/// Someone who is shown a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Viewer {
    /// The player in that seat.
    Seat(Seat),
    /// Anyone else, who may know only what is public.
    Spectator,
}

impl Viewer {
    /// `None` for a spectator.
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Seat(seat) => Some(seat),
            Self::Spectator => None,
        }
    }

    /// Whether this is the player in that seat.
    pub fn is(self, seat: Seat) -> bool {
        self == Self::Seat(seat)
    }
}

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats(u8);

impl Seats {
    /// No seat.
    pub const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(u8::MAX);

    /// That seat alone.
    pub fn only(seat: Seat) -> Self {
        Self(1 << seat)
    }

    /// These seats and that one.
    #[must_use]
    pub fn with(self, seat: Seat) -> Self {
        Self(self.0 | 1 << seat)
    }

    /// Whether that seat is one of these.
    pub fn contains(self, seat: Seat) -> bool {
        seat < MAX_SEATS && self.0 & 1 << seat != 0
    }

    /// The lowest seat.
    pub fn first(self) -> Option<Seat> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as Seat)
    }

    /// The seats, lowest first.
    pub fn iter(mut self) -> impl Iterator<Item = Seat> {
        std::iter::from_fn(move || {
            let seat = self.first()?;
            self.0 &= self.0 - 1;
            Some(seat)
        })
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, Self::with)
    }
}
