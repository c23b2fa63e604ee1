//! What stands on top of the hall: players, the lobby and the ladder, a struct each.

mod ladder;
mod lobby;
mod players;
mod retry;

use std::sync::Arc;

pub use ladder::Ladder;
pub use lobby::Lobby;
pub use players::{Players, checked_name};
pub use retry::Retry;

use crate::hall::Hall;

pub struct Options {
    /// The characters in a player's name.
    pub longest_name: usize,
    /// Closes registration to all who do not know it.
    pub registration_secret: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self { longest_name: 40, registration_secret: None }
    }
}

#[derive(Clone)]
pub struct Community {
    pub hall: Arc<Hall>,
    pub players: Arc<Players>,
    pub lobby: Arc<Lobby>,
    pub ladder: Arc<Ladder>,
}

impl Community {
    /// Starts the background work too.
    pub fn open(hall: Arc<Hall>, options: Options) -> Self {
        tokio::spawn(retry::keep_removing_receipts(Arc::downgrade(&hall.store)));
        Self {
            players: Arc::new(Players::new(hall.store.clone(), options)),
            lobby: Lobby::open(hall.clone()),
            ladder: Ladder::open(hall.clone()),
            hall,
        }
    }

    /// Stops the background work, and sends everyone who waits away to resume later.
    pub fn close(&self) {
        self.hall.close();
        self.lobby.turn_away();
    }
}
