//! The decks that games are dealt from. Each is stored once, under a digest of its cards' definitions, so a game
//! keeps its cards whatever happens to the card list, at the cost of 32 bytes.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use prost::Message;

use super::{Caller, history::GameDecks, secrets::digest};
use crate::{
    scheduler::Scheduler,
    store::{DeckRow, RecordedDeck, Store},
    wire::{Deck, DeckRules, Error, Kind, Reason, Registry, Result, pb},
};

const DECKS_IN_MEMORY: usize = 512;

/// A deck that a seat brings, with the form in which it is stored beside the game.
#[derive(Clone)]
pub struct Brought {
    pub deck: Deck,
    pub recorded: RecordedDeck,
}

impl Brought {
    fn new(deck: Deck) -> Self {
        let json = deck.to_stored();
        Self { deck, recorded: RecordedDeck { digest: digest(&json), json: json.into() } }
    }

    /// What a seat's set-up holds: empty for no deck.
    pub fn digest_of(brought: Option<&Self>) -> Vec<u8> {
        brought.map(|brought| brought.recorded.digest.to_vec()).unwrap_or_default()
    }
}

pub struct DeckStore {
    /// Judging a list can take a tenth of a second, so it is kept off the threads that answer calls.
    pub judges: Scheduler,
    store: Arc<Store>,
    /// Decks that have been read, by digest.
    cache: Mutex<HashMap<Vec<u8>, Deck>>,
    /// Most games use these, and a digest takes longer than the rest of creating a game.
    starters: Vec<Brought>,
}

impl DeckStore {
    pub fn new(store: Arc<Store>, registry: &Registry) -> Self {
        let starters = registry.kinds().iter().flat_map(|kind| &kind.decks).flat_map(|rules| rules.starters());
        let starters = starters.map(|starter| Brought::new(starter.deck.clone())).collect();
        Self { judges: Scheduler::new(1), store, cache: Mutex::default(), starters }
    }

    /// The deck that a seat has chosen, or else the starter that `draw` picks. It is stored only with the game or the
    /// join that names it.
    pub async fn bring(
        &self,
        kind: &Kind,
        caller: &Caller,
        choice: Option<&pb::DeckChoice>,
        draw: impl FnOnce() -> usize,
    ) -> Result<Option<Brought>> {
        let deck = match (choice.and_then(|choice| choice.deck.as_ref()), &kind.decks) {
            (None, None) => return Ok(None),
            (None, Some(rules)) => rules.starters()[draw() % rules.starters().len()].deck.clone(),
            (Some(choice), _) => Box::pin(self.build(kind.deck_rules()?, caller, choice)).await?,
        };
        let starter = self.starters.iter().find(|starter| Arc::ptr_eq(&starter.deck, &deck));
        Ok(Some(starter.cloned().unwrap_or_else(|| Brought::new(deck))))
    }

    async fn build(&self, rules: &Arc<dyn DeckRules>, caller: &Caller, choice: &pb::deck_choice::Deck) -> Result<Deck> {
        let list = match choice {
            pb::deck_choice::Deck::List(list) => list.clone(),
            pb::deck_choice::Deck::Id(id) => match rules.starter(id) {
                Some(starter) => return Ok(starter),
                None => saved_list(&self.saved(caller, id).await?)?,
            },
        };
        tracing::info!(entries = list.cards.len(), "deck list loaded");
        let rules = rules.clone();
        let deck = self.judges.run(caller.share(), move || rules.build(list)).await??;
        tracing::info!(cards = deck.to_list().cards.iter().map(|entry| entry.count).sum::<u32>(), "deck built");
        Ok(deck)
    }

    /// One of the lists that the caller has saved.
    pub async fn saved(&self, caller: &Caller, id: &str) -> Result<DeckRow> {
        let id = saved_id(id)?;
        self.store.deck(&caller.signed_in()?.id, id).await?.ok_or_else(no_such_deck)
    }

    /// A stored deck as a request would name it, so that it is judged by today's cards.
    pub async fn choice_of(&self, kind: &Kind, digest: &[u8]) -> Result<Option<pb::DeckChoice>> {
        let mut decks = GameDecks::default();
        self.fetch(kind, digest, &mut decks).await?;
        Ok(decks.get(digest).map(|deck| pb::DeckChoice { deck: Some(pb::deck_choice::Deck::List(deck.to_list())) }))
    }

    /// The deck that a seek or a challenge holds as text.
    pub fn bring_recorded(&self, kind: &Kind, json: String) -> Result<Brought> {
        let recorded = RecordedDeck { digest: digest(&json), json: json.into() };
        let deck =
            self.cached(&recorded.digest).map_or_else(|| self.read(kind, &recorded.digest, &recorded.json), Ok)?;
        Ok(Brought { deck, recorded })
    }

    /// Adds the stored deck of that digest to a game's decks. An empty digest is no deck.
    pub(super) async fn fetch(&self, kind: &Kind, digest: &[u8], decks: &mut GameDecks) -> Result<()> {
        if digest.is_empty() {
            return Ok(());
        }
        let deck = match self.cached(digest) {
            Some(deck) => deck,
            None => self.read(kind, digest, &self.store.recorded_deck(digest).await?.unwrap_or_default())?,
        };
        decks.add(digest, deck);
        Ok(())
    }

    fn cached(&self, digest: &[u8]) -> Option<Deck> {
        self.cache.lock().get(digest).cloned()
    }

    fn read(&self, kind: &Kind, digest: &[u8], json: &str) -> Result<Deck> {
        let deck = read_deck(kind, digest, json)?;
        let mut cache = self.cache.lock();
        if cache.len() >= DECKS_IN_MEMORY {
            cache.clear();
        }
        cache.insert(digest.to_vec(), deck.clone());
        Ok(deck)
    }
}

pub fn read_deck(kind: &Kind, expected_digest: &[u8], json: &str) -> Result<Deck> {
    if digest(json) != expected_digest {
        return Err(Reason::DamagedData.because("one of its decks is missing or has been changed"));
    }
    kind.deck_rules()?.read_stored(json).map_err(|why| Reason::DamagedData.because(format!("one of its decks: {why}")))
}

pub fn no_such_deck() -> Error {
    Reason::NoSuchDeck.because("there is no such deck; ListDecks gives the ids of the starters and of your own")
}

/// An id from a request that could be a saved list's.
pub fn saved_id(id: &str) -> Result<&str> {
    if id.len() == 24 && id.bytes().all(|byte| byte.is_ascii_hexdigit()) { Ok(id) } else { Err(no_such_deck()) }
}

pub fn saved_list(row: &DeckRow) -> Result<pb::DeckList> {
    pb::DeckList::decode(&row.list[..])
        .map_err(|_| Reason::DamagedData.because(format!("the stored deck {} is damaged", row.id)))
}
