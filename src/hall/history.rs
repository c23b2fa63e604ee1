//! A game's set-up and steps, as they are stored.

use std::sync::Arc;

use prost::Message;

use super::{Reason, Result, referee::Referee};
use crate::{cards::Deck, wire::pb};

/// A game's decks, each under its digest.
#[derive(Clone, Default)]
pub struct Decks(Vec<(Vec<u8>, Arc<Deck>)>);

impl Decks {
    pub fn get(&self, digest: &[u8]) -> Option<Arc<Deck>> {
        self.0.iter().find(|(known, _)| known == digest).map(|(_, deck)| deck.clone())
    }

    pub fn add(&mut self, digest: &[u8], deck: Arc<Deck>) {
        if self.get(digest).is_none() {
            self.0.push((digest.to_vec(), deck));
        }
    }

    pub fn digests(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(|(digest, _)| digest.as_slice())
    }
}

#[derive(Clone)]
pub struct History {
    pub setup: Arc<pb::GameSetup>,
    pub decks: Decks,
    /// The encoded steps end to end, which takes a tenth of the room of decoded ones.
    bodies: Vec<u8>,
    ends: Vec<u32>,
}

pub fn decode_step(body: &[u8]) -> Result<pb::Step> {
    pb::Step::decode(body).map_err(|_| Reason::DamagedData.because("a step cannot be read"))
}

impl History {
    pub fn new(setup: Arc<pb::GameSetup>, decks: Decks) -> Self {
        Self { setup, decks, bodies: Vec::new(), ends: Vec::new() }
    }

    pub fn push(&mut self, body: &[u8]) {
        self.bodies.extend_from_slice(body);
        self.ends.push(self.bodies.len() as u32);
    }

    /// The steps that follow a version, in order.
    pub fn steps_after(&self, version: u32) -> impl Iterator<Item = pb::Step> {
        (version as usize..self.ends.len()).map(|at| {
            let start = at.checked_sub(1).map_or(0, |before| self.ends[before]);
            decode_step(&self.bodies[start as usize..self.ends[at] as usize]).expect("only readable steps are kept")
        })
    }

    pub fn referee_at(&self, version: u32) -> Result<Referee> {
        let mut referee = Referee::start(self.setup.clone(), &self.decks, None)?;
        for step in self.steps_after(0).take(version as usize) {
            referee.apply(&step, &self.decks, None)?;
        }
        Ok(referee)
    }
}
