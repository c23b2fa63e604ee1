//! The decks that games are dealt from. Each is stored once, under a digest of its cards' definitions, so a game
//! keeps its cards whatever happens to the card list, at the cost of 32 bytes.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;

use super::{Reason, Result, history::Decks, secrets::digest};
use crate::{
    cards::{CardList, Deck},
    store::{RecordedDeck, Store},
};

const DECKS_IN_MEMORY: usize = 512;

/// A deck that a seat brings, with the form in which it is stored beside the game.
#[derive(Clone)]
pub struct Brought {
    pub deck: Arc<Deck>,
    pub recorded: RecordedDeck,
}

impl Brought {
    fn new(deck: Arc<Deck>) -> Self {
        let json = deck.to_json();
        Self { deck, recorded: RecordedDeck { digest: digest(&json), json: json.into() } }
    }

    /// What a seat's set-up holds: empty for no deck.
    pub fn digest_of(brought: Option<&Self>) -> Vec<u8> {
        brought.map(|brought| brought.recorded.digest.to_vec()).unwrap_or_default()
    }
}

#[derive(Default)]
pub struct Shelf {
    /// Decks that have been read, by digest.
    read: Mutex<HashMap<Vec<u8>, Arc<Deck>>>,
    /// Most games use these, and a digest takes longer than the rest of creating a game.
    starters: Vec<Brought>,
}

impl Shelf {
    pub fn new(cards: &CardList) -> Self {
        let starters = cards.starters().iter().map(|starter| Brought::new(starter.deck.clone()));
        Self { starters: starters.collect(), ..Self::default() }
    }

    pub fn bring(&self, deck: Arc<Deck>) -> Brought {
        let starter = self.starters.iter().find(|starter| Arc::ptr_eq(&starter.deck, &deck));
        starter.cloned().unwrap_or_else(|| Brought::new(deck))
    }

    /// The deck that a seek holds as text.
    pub fn bring_recorded(&self, json: String) -> Result<Brought> {
        let recorded = RecordedDeck { digest: digest(&json), json: json.into() };
        let deck = self.known(&recorded.digest).map_or_else(|| self.read(&recorded.digest, &recorded.json), Ok)?;
        Ok(Brought { deck, recorded })
    }

    /// Adds the stored deck of that digest to a game's decks. An empty digest is no deck.
    pub async fn fetch(&self, store: &Store, digest: &[u8], decks: &mut Decks) -> Result<()> {
        if digest.is_empty() {
            return Ok(());
        }
        let deck = match self.known(digest) {
            Some(deck) => deck,
            None => self.read(digest, &store.recorded_deck(digest).await?.unwrap_or_default())?,
        };
        decks.add(digest, deck);
        Ok(())
    }

    fn known(&self, digest: &[u8]) -> Option<Arc<Deck>> {
        self.read.lock().get(digest).cloned()
    }

    fn read(&self, digest: &[u8], json: &str) -> Result<Arc<Deck>> {
        let deck = read_deck(digest, json)?;
        let mut read = self.read.lock();
        if read.len() >= DECKS_IN_MEMORY {
            read.clear();
        }
        read.insert(digest.to_vec(), deck.clone());
        Ok(deck)
    }
}

pub fn read_deck(expected_digest: &[u8], json: &str) -> Result<Arc<Deck>> {
    if digest(json) != expected_digest {
        return Err(Reason::DamagedData.because("one of its decks is missing or has been changed"));
    }
    let deck = Deck::from_json(json).map_err(|why| Reason::DamagedData.because(format!("one of its decks: {why}")))?;
    Ok(Arc::new(deck))
}
