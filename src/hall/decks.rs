//! The decks that games are dealt from. Each is stored once, under a digest of its cards' definitions, so a game
//! keeps its cards whatever happens to the card list, at the cost of 32 bytes.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use prost::Message;

use super::{Caller, history::GameDecks, secrets::digest};
use crate::{
    scheduler::Scheduler,
    store::{DeckRow, ModelRow, RecordedDeck, Store},
    wire::{Deck, DeckRules, Error, Kind, Reason, Registry, Result, pb},
};

const DECKS_IN_MEMORY: usize = 512;
/// In bytes. A longer list is not compared with its player's stored ones.
const LONGEST_COMPARED_LIST: usize = 16 * 1024;

/// A deck that a seat brings, with the form in which it is stored beside the game.
#[derive(Clone)]
pub struct Brought {
    pub deck: Deck,
    pub recorded: RecordedDeck,
    /// The id of the stored deck for whose record it plays; empty for none.
    pub stored_deck: String,
}

impl Brought {
    fn new(deck: Deck, stored_deck: String) -> Self {
        let json = deck.to_stored();
        Self { deck, recorded: RecordedDeck { digest: digest(&json), json: json.into() }, stored_deck }
    }

    /// The seat with this deck. Only a player's own seat plays for a record.
    pub fn seat(brought: Option<&Self>, occupant: pb::SeatSetup) -> pb::SeatSetup {
        let Some(brought) = brought else { return occupant };
        let stored_deck = if occupant.player_id.is_empty() { String::new() } else { brought.stored_deck.clone() };
        pb::SeatSetup { deck: brought.recorded.digest.to_vec(), stored_deck, ..occupant }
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
        let starters = starters.map(|starter| Brought::new(starter.deck.clone(), String::new())).collect();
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
        Ok(Some(match (choice.and_then(|choice| choice.deck.as_ref()), &kind.decks) {
            (None, None) => return Ok(None),
            (None, Some(rules)) => self.starter(rules.starters()[draw() % rules.starters().len()].deck.clone()),
            (Some(choice), _) => Box::pin(self.build(kind.deck_rules()?, caller, choice)).await?,
        }))
    }

    fn starter(&self, deck: Deck) -> Brought {
        let known = self.starters.iter().find(|starter| Arc::ptr_eq(&starter.deck, &deck));
        known.cloned().unwrap_or_else(|| Brought::new(deck, String::new()))
    }

    async fn build(
        &self,
        rules: &Arc<dyn DeckRules>,
        caller: &Caller,
        choice: &pb::deck_choice::Deck,
    ) -> Result<Brought> {
        let (list, stored_deck) = match choice {
            pb::deck_choice::Deck::List(list) => (list.clone(), self.stored_as(caller, list).await?),
            pb::deck_choice::Deck::Id(id) => match rules.starter(id) {
                Some(starter) => return Ok(self.starter(starter)),
                None => (saved_list(&self.saved(caller, id).await?)?, id.clone()),
            },
        };
        tracing::info!(entries = list.cards.len(), "deck list loaded");
        let rules = rules.clone();
        let deck = self.judges.run(caller.share(), move || rules.build(list)).await??;
        tracing::info!(cards = deck.to_list().cards.iter().map(|entry| entry.count).sum::<u32>(), "deck built");
        Ok(Brought::new(deck, stored_deck))
    }

    /// The id of the caller's stored deck that has this very list, such as the file's that it was imported from.
    async fn stored_as(&self, caller: &Caller, list: &pb::DeckList) -> Result<String> {
        let Some(player) = caller.player.as_ref().filter(|_| list.encoded_len() <= LONGEST_COMPARED_LIST) else {
            return Ok(String::new());
        };
        Ok(self.store.deck_with_list(&player.id, &list.encode_to_vec()).await?.unwrap_or_default())
    }

    /// One of the lists that the caller has saved.
    pub async fn saved(&self, caller: &Caller, id: &str) -> Result<DeckRow> {
        let id = saved_id(id)?;
        self.store.deck(&caller.signed_in()?.id, id).await?.ok_or_else(no_such_deck)
    }

    /// The deck that a seat had in an earlier game, if any, judged by today's cards.
    pub async fn bring_again(&self, kind: &Kind, caller: &Caller, seat: &pb::SeatSetup) -> Result<Option<Brought>> {
        let mut decks = GameDecks::default();
        self.fetch(kind, &seat.deck, &mut decks).await?;
        let Some(last) = decks.get(&seat.deck) else { return Ok(None) };
        let brought = self.build(kind.deck_rules()?, caller, &pb::deck_choice::Deck::List(last.to_list())).await?;
        Ok(Some(Brought { stored_deck: seat.stored_deck.clone(), ..brought }))
    }

    /// The deck that a seek or a challenge holds as text.
    pub fn bring_recorded(&self, kind: &Kind, json: String) -> Result<Brought> {
        let recorded = RecordedDeck { digest: digest(&json), json: json.into() };
        let deck =
            self.cached(&recorded.digest).map_or_else(|| self.read(kind, &recorded.digest, &recorded.json), Ok)?;
        Ok(Brought { deck, recorded, stored_deck: String::new() })
    }

    /// The deck that an uploaded model came with.
    pub fn bring_models(&self, kind: &Kind, model: &ModelRow) -> Result<Brought> {
        Ok(Brought { stored_deck: model.stored_deck.clone(), ..self.bring_recorded(kind, model.deck.clone())? })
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
