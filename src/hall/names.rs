//! The present names of the players who have been renamed. A stored game keeps the names that it began with, and they
//! are replaced on the way out, so a rename costs the same however many games its player has.

use std::{collections::HashMap, sync::Arc};

use parking_lot::RwLock;

use crate::wire::pb;

/// What stands in the seats of a player whose data has been removed.
pub const REMOVED_NAME: &str = "(removed)";

/// By player id.
#[derive(Default)]
pub struct Names(RwLock<HashMap<String, String>>);

impl Names {
    pub fn add(&self, names: HashMap<String, String>) {
        self.0.write().extend(names);
    }

    pub fn replace(&self, names: HashMap<String, String>) {
        *self.0.write() = names;
    }

    pub fn update_shown(&self, seats: &mut [pb::SeatInfo]) {
        seats.iter_mut().for_each(|seat| self.update(&seat.player_id, &mut seat.name));
    }

    pub fn update_seats<'a>(&self, seats: impl IntoIterator<Item = &'a mut pb::SeatSetup>) {
        seats.into_iter().for_each(|seat| self.update(&seat.player_id, &mut seat.name));
    }

    /// It is copied only if a name has changed.
    pub(super) fn update_setup(&self, setup: &mut Arc<pb::GameSetup>) {
        let is_old = |seat: &pb::SeatSetup| self.0.read().get(&seat.player_id).is_some_and(|name| *name != seat.name);
        if setup.seats.iter().any(is_old) {
            self.update_seats(&mut Arc::make_mut(setup).seats);
        }
    }

    pub(super) fn is_removed(&self, player_id: &str) -> bool {
        self.0.read().get(player_id).is_some_and(|name| name == REMOVED_NAME)
    }

    fn update(&self, player_id: &str, name: &mut String) {
        if let Some(present) = self.0.read().get(player_id) {
            name.clone_from(present);
        }
    }
}
