//! A game in words: a sentence for each event, a label for each action, and the question being asked.
//!
//! A game keeps its sentences in a catalogue for each language, written in [Fluent](https://projectfluent.org), and
//! implements [`Words`] to say which sentence fits. Words are made from a view, never from a position, so they cannot
//! give away a card.

mod catalogue;
pub(crate) mod mistakes;
#[cfg(test)]
mod tests;

use std::fmt::Display;

pub(crate) use catalogue::Catalogue;

use super::{Game, Seat, Viewer};
use crate::text::clean;

/// A language that players can ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// Also stands in for any language that a game lacks.
    #[default]
    English,
    /// 日本語.
    Japanese,
}

impl Language {
    pub(crate) const ALL: [Self; 2] = [Self::English, Self::Japanese];

    /// The language's code, such as `en`.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Japanese => "ja",
        }
    }

    /// The language of a tag such as `ja-JP`, in any letter case, if it is one of these.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let code = tag.split('-').next()?;
        Self::ALL.into_iter().find(|language| language.tag().eq_ignore_ascii_case(code))
    }

    /// The text in this language, or the other where that one is empty.
    pub fn pick<'a>(self, english: &'a str, japanese: &'a str) -> &'a str {
        if japanese.is_empty() || (self == Self::English && !english.is_empty()) { english } else { japanese }
    }
}

/// What a game says. Each function gives plain text, usually one [`say!`](crate::say).
///
/// A line that begins with "you" or "your" gets its capital afterwards. In English, tell events in the past tense,
/// whose verbs fit both "you" and a name.
pub trait Words: Game {
    /// The English catalogue, usually `include_str!("en.ftl")`.
    ///
    /// Three sorts of message are optional, and are shown without being asked for: `title` is the game's name for
    /// people, `goal` is the game in a sentence or two, and `option-NAME` is the label of the option `NAME`.
    const ENGLISH: &'static str;
    /// The Japanese catalogue. English stands in for a message that it lacks.
    const JAPANESE: Option<&'static str> = None;

    /// The sentence for the log. `view` is the game after the event, and may be some steps later. An empty sentence
    /// leaves the event out of the log.
    fn event(event: &Self::Event, view: &Self::View, reader: &Reader) -> String;

    /// The label of a legal action, such as "Bid 3".
    fn action(action: &Self::Action, view: &Self::View, reader: &Reader) -> String;

    /// What the reader, who must act, is asked.
    fn question(view: &Self::View, reader: &Reader) -> String;

    /// Why the reader cannot take an action just now, such as "You must follow hearts." It is asked of the cards in the
    /// game's layout that stand for no legal action, also in another seat's turn. With `None` the card gives no reason.
    fn reason(_action: &Self::Action, _view: &Self::View, _reader: &Reader) -> Option<String> {
        None
    }

    /// The table as lines of text. With `None`, they are made from the game's layout, or else from the view's JSON.
    fn text(_view: &Self::View, _reader: &Reader) -> Option<String> {
        None
    }
}

/// The person whom words are for: their language, their seat, and what they call the other seats.
#[derive(Clone)]
pub struct Reader {
    catalogue: Catalogue,
    language: Language,
    names: Vec<String>,
    viewer: Viewer,
    /// The seats that a bot plays for a player who has left.
    pub(crate) stand_ins: Vec<Seat>,
}

impl Reader {
    /// A reader of the game `G`, for its tests. `names` has a name for each seat.
    ///
    /// # Panics
    ///
    /// If one of the game's catalogues is not valid Fluent.
    pub fn new<G: Words>(language: Language, names: &[&str], viewer: Viewer) -> Self {
        let names = names.iter().map(|&name| name.to_owned()).collect();
        Catalogue::new(G::ENGLISH, G::JAPANESE).reader(language, names, viewer)
    }

    /// The language of this reader's sentences. It is English for a game that lacks the one that they asked for.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The reader's own seat; `None` for a spectator.
    pub fn seat(&self) -> Option<Seat> {
        self.viewer.seat()
    }

    /// "you", or the seat's name. If that could be taken for another's, the seat's number follows, counted from 1.
    /// Every other reader has the same name for the seat.
    pub fn who(&self, seat: Seat) -> String {
        if !self.stand_ins.contains(&seat) {
            return self.player(seat);
        }
        let whose = self.possessive(&self.player(seat), self.viewer.is(seat));
        Catalogue::shared().say(self.language, "stand-in", &[("whose", &whose)])
    }

    fn player(&self, seat: Seat) -> String {
        let shared = Catalogue::shared();
        let you = || shared.say(self.language, "you", &[]);
        if self.viewer.is(seat) {
            return you();
        }
        let name = self.names.get(seat).map_or("", String::as_str);
        let is_taken = self.names.iter().enumerate().any(|(at, other)| other == name && at != seat);
        let number = seat.saturating_add(1);
        match name {
            "" => shared.say(self.language, "seat", &[("seat", &number)]),
            _ if is_taken || name.to_lowercase() == you() => format!("{}#{number}", clean(name)),
            _ => clean(name),
        }
    }

    /// "your", or the seat's name as an owner: "aki's".
    pub fn whose(&self, seat: Seat) -> String {
        self.possessive(&self.who(seat), self.viewer.is(seat) && !self.stand_ins.contains(&seat))
    }

    fn possessive(&self, who: &str, is_reader: bool) -> String {
        Catalogue::shared().say(self.language, if is_reader { "your" } else { "their" }, &[("who", &who)])
    }

    /// The items, with the language's comma between them.
    pub fn list(&self, items: impl IntoIterator<Item = impl Display>) -> String {
        items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(self.language.pick(", ", "、"))
    }

    /// The catalogue's message of that name, with its variables filled in; [`say!`](crate::say) is shorter.
    ///
    /// A value that prints as a whole number counts as one, so that a message can choose a plural by it. A missing
    /// message or variable shows as its name in braces.
    pub fn say(&self, name: &str, variables: &[(&str, &dyn Display)]) -> String {
        self.catalogue.say(self.language, name, variables)
    }
}

/// A message of the game's catalogue, for a [`Reader`]. A variable's value is anything that can be displayed.
///
/// With `took = { $who } took { $count } tricks.` in the catalogue:
///
/// ```
/// use cardhall::{game::Reader, say};
///
/// fn took(seat: usize, count: u8, reader: &Reader) -> String {
///     say!(reader, "took", who = reader.who(seat), count = count)
/// }
/// ```
#[macro_export]
macro_rules! say {
    ($reader:expr, $name:expr $(, $variable:ident = $value:expr)* $(,)?) => {
        $reader.say($name, &[$((stringify!($variable), &$value as &dyn ::std::fmt::Display)),*])
    };
}
