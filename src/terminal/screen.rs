//! What a game gives the terminal, to have a table and a dialogue of its own.

use std::pin::Pin;

use super::dialog::{Asked, Dialog};
use crate::{
    client::{self, Client},
    wire::{
        pb::{self, event::Detail},
        words::{Scene, Wording},
    },
};

/// Makes a game's screen, after asking the server for whatever it needs.
pub type OpenScreen = fn(&Client) -> Opening<'_>;
pub type Opening<'a> = Pin<Box<dyn Future<Output = Result<Box<dyn Screen>, client::Error>> + 'a>>;

/// Gives the screen for a kind of game, if this program has one.
pub type Screens = dyn Fn(i32) -> Option<OpenScreen>;

/// One game's look in the terminal. It cleans the server's text wherever it shows any.
pub trait Screen {
    /// The code that words the game on the server. Here it draws the table, in colour.
    fn wording(&self) -> &dyn Wording;

    /// Asks until the player has put an action together. With `None`, as when a newer server offers an action of an
    /// unknown sort, the player chooses among the server's labels.
    fn choose(&self, scene: &Scene, legal: &[pb::Action], dialog: &mut Dialog) -> Option<Asked<pb::action::Action>>;

    fn emphasis(&self, _: &Detail) -> Emphasis {
        Emphasis::Usual
    }

    /// A line for a new player, after the game's goal.
    fn advice(&self, _: &Scene) -> Option<String> {
        None
    }

    /// The answer to the command `card`, which may name one.
    fn look_up(&self, _: &Scene, _wanted: &str) -> Vec<String> {
        Vec::new()
    }
}

/// How the first line of an event's sentence stands in the log.
#[derive(Clone, Copy, PartialEq)]
pub enum Emphasis {
    Faint,
    Usual,
    Strong,
    /// Strong, after an empty line.
    Heading,
}
