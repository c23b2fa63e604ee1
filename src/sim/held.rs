//! The positions of one `Fork` stream, and the memory that they take.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use super::{SimError, allowance::Load};
use crate::engine::Game;

/// The positions that one request made, and their copies. What they share counts while any of them is held.
pub struct Family {
    shared_bytes: usize,
    held: AtomicUsize,
}

impl Family {
    pub fn new(shared_bytes: usize) -> Arc<Self> {
        Arc::new(Self { shared_bytes, held: AtomicUsize::new(0) })
    }

    pub fn member<G>(self: &Arc<Self>, game: G) -> Position<G> {
        Position { game: Box::new(game), family: self.clone() }
    }
}

#[derive(Clone)]
pub struct Position<G> {
    /// Boxed, since a map keeps up to four times the room that it uses.
    game: Box<G>,
    family: Arc<Family>,
}

pub struct Held<G> {
    positions: HashMap<u64, Position<G>>,
    last_id: u64,
    bytes: usize,
}

impl<G> Default for Held<G> {
    fn default() -> Self {
        Self { positions: HashMap::new(), last_id: 0, bytes: 0 }
    }
}

impl<G: Game> Held<G> {
    pub fn load(&self) -> Load {
        Load { games: self.positions.len(), bytes: self.bytes }
    }

    fn position(&self, id: u64) -> Result<&Position<G>, SimError> {
        self.positions.get(&id).ok_or(SimError::NoPosition(id))
    }

    pub fn get(&self, id: u64) -> Result<&G, SimError> {
        Ok(&self.position(id)?.game)
    }

    pub fn copy(&self, id: u64) -> Result<Position<G>, SimError> {
        self.position(id).cloned()
    }

    /// Gives it a new id.
    pub fn insert(&mut self, position: Position<G>) -> (u64, &G) {
        let is_first = position.family.held.fetch_add(1, Relaxed) == 0;
        self.bytes += position.game.own_bytes() + if is_first { position.family.shared_bytes } else { 0 };
        self.last_id += 1;
        (self.last_id, &self.positions.entry(self.last_id).or_insert(position).game)
    }

    /// `game` is a later position of the same game.
    pub fn replace(&mut self, id: u64, game: Box<G>) {
        self.positions.entry(id).and_modify(|position| position.game = game);
    }

    /// All of them, or none.
    pub fn free(&mut self, ids: &[u64]) -> Result<(), SimError> {
        ids.iter().try_for_each(|&id| self.position(id).map(drop))?;
        for Position { game, family } in ids.iter().filter_map(|id| self.positions.remove(id)) {
            let is_last = family.held.fetch_sub(1, Relaxed) == 1;
            self.bytes -= game.own_bytes() + if is_last { family.shared_bytes } else { 0 };
        }
        // Otherwise a stream would keep memory that no longer counts against it.
        if self.positions.len() < self.positions.capacity() / 4 {
            self.positions.shrink_to_fit();
        }
        Ok(())
    }
}
