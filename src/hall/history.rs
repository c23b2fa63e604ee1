//! A game's set-up and steps, as they are stored.

use std::sync::Arc;

use prost::Message;

use super::referee::Referee;
use crate::wire::{Deck, Kind, Log, Reason, Result, contain, pb};

/// A game's decks, each under its digest.
#[derive(Clone, Default)]
pub struct GameDecks(Vec<(Vec<u8>, Deck)>);

impl GameDecks {
    pub fn get(&self, digest: &[u8]) -> Option<Deck> {
        self.0.iter().find(|(known, _)| known == digest).map(|(_, deck)| deck.clone())
    }

    pub fn add(&mut self, digest: &[u8], deck: Deck) {
        if self.get(digest).is_none() {
            self.0.push((digest.to_vec(), deck));
        }
    }

    pub fn add_all(&mut self, others: Self) {
        others.0.into_iter().for_each(|(digest, deck)| self.add(&digest, deck));
    }

    pub fn digests(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(|(digest, _)| digest.as_slice())
    }
}

#[derive(Clone)]
pub struct History {
    pub kind: &'static Kind,
    pub setup: Arc<pb::GameSetup>,
    pub decks: GameDecks,
    /// The encoded steps end to end, which takes a tenth of the room of decoded ones.
    bodies: Vec<u8>,
    ends: Vec<u32>,
}

/// A field that follows those of a stored step. It is random, so it tells nothing of the step but sets it apart
/// from any other of its version. A step is stored only after the step that its server holds, so equal stamps mean
/// equal histories.
#[derive(Message)]
struct Stamp {
    #[prost(fixed32, tag = "15")]
    stamp: u32,
}

pub fn encode_step(step: &pb::Step) -> Vec<u8> {
    let stamp = Stamp { stamp: rand::random_range(1..=u32::MAX) };
    let mut body = Vec::with_capacity(step.encoded_len() + stamp.encoded_len());
    step.encode_raw(&mut body);
    stamp.encode_raw(&mut body);
    body
}

/// Keeps the step's stamp. A step that cannot be read, or that `edit` does not change, keeps every byte.
pub fn edit_step(body: &mut Vec<u8>, edit: impl FnOnce(&mut pb::Step)) {
    let (Ok(old), Ok(stamp)) = (decode_step(body), Stamp::decode(&body[..])) else { return };
    let mut step = old.clone();
    edit(&mut step);
    if step != old {
        *body = [step.encode_to_vec(), stamp.encode_to_vec()].concat();
    }
}

pub fn decode_step(body: &[u8]) -> Result<pb::Step> {
    pb::Step::decode(body).map_err(|_| Reason::DamagedData.because("a step cannot be read"))
}

impl History {
    pub fn new(kind: &'static Kind, setup: Arc<pb::GameSetup>, decks: GameDecks) -> Self {
        Self { kind, setup, decks, bodies: Vec::new(), ends: Vec::new() }
    }

    /// The game at version 0.
    pub fn start(&self, log: Option<&mut Log>) -> Result<Referee> {
        contain(|| Referee::start(self.kind, self.setup.clone(), &self.decks, log))
    }

    pub fn push(&mut self, body: &[u8]) {
        self.bodies.extend_from_slice(body);
        self.ends.push(self.bodies.len() as u32);
    }

    /// The step that made a version; empty for version 0.
    fn body(&self, version: usize) -> &[u8] {
        let end_of = |version: usize| version.checked_sub(1).map_or(0, |at| self.ends[at] as usize);
        &self.bodies[end_of(version.saturating_sub(1))..end_of(version)]
    }

    pub fn latest(&self) -> &[u8] {
        self.body(self.ends.len())
    }

    /// 0 for version 0, and for a step of the first release. `None` for a version that the game has not reached.
    pub fn stamp(&self, version: u32) -> Option<u32> {
        let body = (version as usize <= self.ends.len()).then(|| self.body(version as usize))?;
        Some(Stamp::decode(body).unwrap_or_default().stamp)
    }

    /// The steps that follow a version, in order.
    pub fn steps_after(&self, version: u32) -> impl Iterator<Item = pb::Step> {
        (version as usize..self.ends.len())
            .map(|at| decode_step(self.body(at + 1)).expect("only readable steps are kept"))
    }

    pub fn referee_at(&self, version: u32) -> Result<Referee> {
        let mut referee = self.start(None)?;
        for step in self.steps_after(0).take(version as usize) {
            referee.apply(&step, &self.decks, None)?;
        }
        Ok(referee)
    }
}
