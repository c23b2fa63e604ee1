//! What an author may say about a bot that stays online.

use std::{io::Write, sync::Arc};

use futures_util::{FutureExt, future::BoxFuture};
use parking_lot::Mutex;

use crate::{text::clean, wire::pb};

pub(super) type Accept = Arc<dyn Fn(&pb::Challenge) -> Result<(), String> + Send + Sync>;

/// The options of [`Client::serve`](crate::client::Client::serve).
///
/// By default the bot takes anyone's challenges to any game, rated or not, with any clock or none, 16 at once.
#[must_use]
pub struct ServeOptions {
    pub(super) games: Vec<String>,
    pub(super) deck: Option<pb::DeckChoice>,
    pub(super) at_once: u32,
    pub(super) offer: pb::Offer,
    pub(super) accept: Option<Accept>,
    pub(super) seeks: bool,
    pub(super) tournament: Option<String>,
    pub(super) log: Log,
    /// The lock only makes the options `Sync`.
    pub(super) finish: Option<Mutex<BoxFuture<'static, ()>>>,
}

impl Default for ServeOptions {
    fn default() -> Self {
        Self {
            games: Vec::new(),
            deck: None,
            at_once: Self::AT_ONCE,
            offer: pb::Offer::default(),
            accept: None,
            seeks: false,
            tournament: None,
            log: Log(Arc::new(|line| drop(writeln!(std::io::stderr(), "{line}")))),
            finish: None,
        }
    }
}

impl ServeOptions {
    pub(crate) const AT_ONCE: u32 = 16;

    /// Plays only the games of these names.
    pub fn games(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { games: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Brings this deck, instead of a starter deck, to the games that use one.
    pub fn deck(self, deck: pb::DeckChoice) -> Self {
        Self { deck: Some(deck), ..self }
    }

    /// Is refused further challenges while it plays this many games.
    pub fn at_once(self, games: u32) -> Self {
        Self { at_once: games, ..self }
    }

    /// Takes only rated games, or only unrated ones.
    pub fn rated(mut self, rated: bool) -> Self {
        self.offer.rated = Some(rated);
        self
    }

    /// Takes only clocks that give at least this much in each part, and games with no clock.
    pub fn shortest_clock(mut self, clock: pb::Clock) -> Self {
        self.offer.shortest_clock = Some(clock);
        self
    }

    /// Takes only games with a clock, which gives at most this much in each part that is set.
    pub fn longest_clock(mut self, clock: pb::Clock) -> Self {
        self.offer.longest_clock = Some(clock);
        self
    }

    /// One line of up to 300 characters, for those who look for an opponent.
    pub fn description(mut self, text: impl Into<String>) -> Self {
        self.offer.description = text.into();
        self
    }

    /// Asks `judge` about each challenge that the other options allow. An `Err` declines it with those words.
    ///
    /// An invitation to a tournament is a challenge with a `tournament_id`, from its organiser.
    pub fn accept(self, judge: impl Fn(&pb::Challenge) -> Result<(), String> + Send + Sync + 'static) -> Self {
        Self { accept: Some(Arc::new(judge)), ..self }
    }

    /// Whether to wait in the lobby for a rated game while it has none to play.
    pub fn seek(self, seeks: bool) -> Self {
        Self { seeks, ..self }
    }

    /// Enters the tournament with this code or link, with its deck. A bot that has entered before just goes on.
    pub fn tournament(self, code: impl Into<String>) -> Self {
        Self { tournament: Some(code.into()), ..self }
    }

    /// Gives each line of the log to `write`, instead of standard error.
    pub fn log(self, write: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { log: Log(Arc::new(write)), ..self }
    }

    /// Leaves Ctrl-C alone. Instead, when `moment` comes, the bot takes no new games and finishes those in play.
    pub fn finish_when(self, moment: impl Future<Output = ()> + Send + 'static) -> Self {
        Self { finish: Some(Mutex::new(moment.boxed())), ..self }
    }
}

#[derive(Clone)]
pub(super) struct Log(Arc<dyn Fn(&str) + Send + Sync>);

impl Log {
    /// A line may hold other people's text.
    pub fn write(&self, line: &str) {
        self.0(&clean(line));
    }
}
