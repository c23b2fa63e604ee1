//! The positions of one `Fork` stream, and the memory that they take.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use super::allowance::Load;
use crate::wire::{Position, Reason, Result, Weight};

/// The positions that one request made, and their copies. What they share counts while any of them is held.
pub struct Family {
    weight: Weight,
    held: AtomicUsize,
}

impl Family {
    pub fn new(weight: Weight) -> Arc<Self> {
        Arc::new(Self { weight, held: AtomicUsize::new(0) })
    }

    pub fn member(self: &Arc<Self>, position: Box<dyn Position>) -> Member {
        Member { position, family: self.clone() }
    }

    fn bytes(&self, with_shared: bool) -> usize {
        self.weight.own + if with_shared { self.weight.shared } else { 0 }
    }
}

#[derive(Clone)]
pub struct Member {
    position: Box<dyn Position>,
    family: Arc<Family>,
}

#[derive(Default)]
pub struct Held {
    members: HashMap<u64, Member>,
    last_id: u64,
    bytes: usize,
}

impl Held {
    pub fn load(&self) -> Load {
        Load { games: self.members.len(), bytes: self.bytes }
    }

    /// An unknown id counts for nothing: it is refused when its turn comes.
    pub fn load_of_copies<'a>(&self, ids: impl IntoIterator<Item = &'a u64>) -> Load {
        let members = ids.into_iter().filter_map(|id| self.members.get(id));
        members.fold(Load::default(), |load, member| load + Load { games: 1, bytes: member.family.bytes(false) })
    }

    fn member(&self, id: u64) -> Result<&Member> {
        self.members
            .get(&id)
            .ok_or_else(|| Reason::NoSuchPosition.because(format!("this stream holds no position {id}")))
    }

    pub fn get(&self, id: u64) -> Result<&dyn Position> {
        Ok(&*self.member(id)?.position)
    }

    #[cfg(feature = "python")]
    pub fn get_mut(&mut self, id: u64) -> Result<&mut dyn Position> {
        self.member(id)?;
        Ok(&mut *self.members.get_mut(&id).expect("it has just been found").position)
    }

    pub fn copy(&self, id: u64) -> Result<Member> {
        self.member(id).cloned()
    }

    /// Gives it a new id.
    pub fn insert(&mut self, member: Member) -> (u64, &dyn Position) {
        self.bytes += member.family.bytes(member.family.held.fetch_add(1, Relaxed) == 0);
        self.last_id += 1;
        (self.last_id, &*self.members.entry(self.last_id).or_insert(member).position)
    }

    /// `position` is a later one of the same game.
    pub fn replace(&mut self, id: u64, position: Box<dyn Position>) {
        self.members.entry(id).and_modify(|member| member.position = position);
    }

    /// All of them, or none.
    pub fn free(&mut self, ids: &[u64]) -> Result<()> {
        ids.iter().try_for_each(|&id| self.member(id).map(drop))?;
        for Member { family, .. } in ids.iter().filter_map(|id| self.members.remove(id)) {
            self.bytes -= family.bytes(family.held.fetch_sub(1, Relaxed) == 1);
        }
        // Otherwise a stream would keep memory that no longer counts against it.
        if self.members.len() < self.members.capacity() / 4 {
            self.members.shrink_to_fit();
        }
        Ok(())
    }
}
