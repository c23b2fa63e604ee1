use std::{any::Any, ops::RangeInclusive, sync::Arc};

use super::Game;

/// A whole number that the creator of a game may choose, such as the size of a hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameOption {
    pub(crate) name: &'static str,
    pub(crate) range: RangeInclusive<i32>,
    pub(crate) default: i32,
}

impl GameOption {
    /// `name` is as `--option NAME=VALUE` spells it, and `default` lies in `range`.
    pub fn new(name: &'static str, range: RangeInclusive<i32>, default: i32) -> Self {
        Self { name, range, default }
    }
}

/// All that a deal needs besides the seed. The platform has checked it against the game's seats and options.
#[derive(Clone)]
pub struct Setup {
    seats: usize,
    options: Vec<(&'static str, i32)>,
    /// In the form that the game's rules read.
    decks: Option<Arc<dyn Any + Send + Sync>>,
}

impl Setup {
    /// This many seats, with the default options. It is for a game's own tests.
    pub fn new<G: Game>(seats: usize) -> Self {
        Self::with_options(seats, G::options(seats).into_iter().map(|option| (option.name, option.default)).collect())
    }

    /// The same with another value for one option, which is not checked.
    #[must_use]
    pub fn with_option(mut self, name: &'static str, value: i32) -> Self {
        self.options.insert(0, (name, value));
        self
    }

    /// The number of seats.
    pub fn seats(&self) -> usize {
        self.seats
    }

    /// The value of one of [`Game::options`].
    ///
    /// # Panics
    ///
    /// If the game has no such option.
    pub fn option(&self, name: &str) -> i32 {
        let found = self.options.iter().find(|(known, _)| *known == name);
        found.unwrap_or_else(|| panic!("the game declares no option {name}")).1
    }

    pub(crate) fn with_options(seats: usize, options: Vec<(&'static str, i32)>) -> Self {
        Self { seats, options, decks: None }
    }

    pub(crate) fn with_decks(self, decks: Arc<dyn Any + Send + Sync>) -> Self {
        Self { decks: Some(decks), ..self }
    }

    pub(crate) fn decks<T: Any>(&self) -> &T {
        self.decks.as_ref().and_then(|decks| decks.downcast_ref()).expect("a game with decks is set up with its own")
    }
}
