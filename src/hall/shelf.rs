//! The decks that games are dealt from. Each is stored once, under a digest of its cards' definitions, so a game
//! keeps its cards whatever happens to the card list, at the cost of 32 bytes.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;

use super::{Reason, Result, history::Decks, secrets::digest};
use crate::{
    cards::{CardList, Deck},
    store::Store,
};

const DECKS_IN_MEMORY: usize = 512;

#[derive(Default)]
pub struct Shelf {
    /// Decks that are known to be stored.
    stored: Mutex<HashMap<Vec<u8>, Arc<Deck>>>,
    /// Most games use these, and a digest takes longer than the rest of creating a game.
    starters: Vec<(Arc<Deck>, [u8; 32])>,
}

impl Shelf {
    pub fn new(cards: &CardList) -> Self {
        let starters = cards.starters().iter().map(|starter| (starter.deck.clone(), digest(starter.deck.to_json())));
        Self { starters: starters.collect(), ..Self::default() }
    }

    /// Stores the deck unless it is stored, adds it to a game's decks, and gives its digest.
    pub async fn put(&self, store: &Store, deck: Arc<Deck>, decks: &mut Decks) -> Result<Vec<u8>> {
        let starter = self.starters.iter().find(|(starter, _)| Arc::ptr_eq(starter, &deck));
        let digest = starter.map_or_else(|| digest(deck.to_json()), |(_, digest)| *digest).to_vec();
        if !self.stored.lock().contains_key(&digest) {
            store.record_deck(&digest, &deck.to_json()).await?;
            self.remember(&digest, &deck);
        }
        decks.add(&digest, deck);
        Ok(digest)
    }

    /// Adds the stored deck of that digest to a game's decks. An empty digest is no deck.
    pub async fn fetch(&self, store: &Store, digest: &[u8], decks: &mut Decks) -> Result<()> {
        if digest.is_empty() {
            return Ok(());
        }
        let known = self.stored.lock().get(digest).cloned();
        let deck = match known {
            Some(deck) => deck,
            None => read_deck(digest, &store.recorded_deck(digest).await?.unwrap_or_default())?,
        };
        self.remember(digest, &deck);
        decks.add(digest, deck);
        Ok(())
    }

    fn remember(&self, digest: &[u8], deck: &Arc<Deck>) {
        let mut stored = self.stored.lock();
        if stored.len() >= DECKS_IN_MEMORY {
            stored.clear();
        }
        stored.insert(digest.to_vec(), deck.clone());
    }
}

pub fn read_deck(expected_digest: &[u8], json: &str) -> Result<Arc<Deck>> {
    if digest(json) != expected_digest {
        return Err(Reason::DamagedData.because("one of its decks is missing or has been changed"));
    }
    let deck = Deck::from_json(json).map_err(|why| Reason::DamagedData.because(format!("one of its decks: {why}")))?;
    Ok(Arc::new(deck))
}
