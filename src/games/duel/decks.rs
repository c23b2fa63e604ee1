//! The duel's decks, as the platform asks for them.

use std::{any::Any, io::Read, sync::Arc};

use super::{
    Decks,
    cards::{self, CardList, DeckFileError, DeckList, Flaw, MAX_DECK_FILE_BYTES, Problem},
};
use crate::{
    text::clean,
    wire::{AnyDeck, Cause, Deck, DeckRules, Error, Reason, Result, Starter, pb},
};

const PROBLEMS_IN_AN_ERROR: usize = 3;

impl AnyDeck for cards::Deck {
    fn to_stored(&self) -> String {
        self.to_json()
    }

    fn to_list(&self) -> pb::DeckList {
        let cards =
            self.cards.iter().map(|(card, count)| pb::DeckEntry { name: card.id.clone(), count: (*count).into() });
        pb::DeckList { cards: cards.collect(), first_energy: self.first_energy.id.clone() }
    }

    fn unenforced(&self) -> Vec<&str> {
        let cards = self.cards.iter().map(|(card, _)| card).chain([&self.first_energy]);
        let names = cards.filter(|card| card.is_unenforced()).map(|card| [&card.name_en, &card.name, &card.id]);
        crate::wire::words::distinct(
            names.filter_map(|names| names.into_iter().find(|name| !name.is_empty())).map(String::as_str),
        )
    }
}

impl From<DeckFileError> for Error {
    fn from(error: DeckFileError) -> Self {
        let unreadable = Reason::UnreadableFile.because(error.to_string());
        match error {
            DeckFileError::Unreadable(Flaw::NotText(_)) => unreadable.caused_by(Cause::NotText, ""),
            DeckFileError::Unreadable(Flaw::BadWorkbook(_)) => unreadable.caused_by(Cause::BadWorkbook, ""),
            DeckFileError::Unreadable(Flaw::BadXml { line, .. }) => unreadable.caused_by(Cause::BadXml, line),
            DeckFileError::Stopped(stop) => stop.into(),
            DeckFileError::Unreadable(Flaw::NoCards | Flaw::NoDeck) => unreadable.caused_by(Cause::NoCards, ""),
            DeckFileError::Unreadable(Flaw::BadJson { line, .. }) => unreadable.caused_by(Cause::BadJson, line),
            DeckFileError::TooLarge(message) => Reason::TooLarge.because(message).caused_by(Cause::LargeDeckFile, ""),
        }
    }
}

/// A list from a request, refused at once if it is too large to be a deck.
pub fn sized(list: pb::DeckList) -> Result<DeckList> {
    let list = DeckList::from(list);
    list.check_size().map_err(|error| Reason::TooLarge.because(error.to_string()))?;
    Ok(list)
}

/// The deck of a list, or a refusal that names its first problems.
pub fn legal(cards: &CardList, list: &DeckList) -> Result<cards::Deck> {
    cards.resolve(list).map_err(|problems| {
        let mut told: Vec<_> =
            problems.iter().take(PROBLEMS_IN_AN_ERROR).map(|problem| problem.message.as_str()).collect();
        told.extend((problems.len() > told.len()).then_some("CheckDeck lists more"));
        Reason::IllegalDeck.because(format!("that deck cannot be played: {}", told.join("; ")))
    })
}

/// Decks of one card list.
pub struct DuelDecks {
    cards: Arc<CardList>,
    starters: Vec<Starter>,
}

impl DuelDecks {
    pub fn new(cards: Arc<CardList>) -> Self {
        let starter = |starter: &cards::Starter| Starter { id: starter.id.clone(), deck: starter.deck.clone() };
        Self { starters: cards.starters().iter().map(starter).collect(), cards }
    }
}

impl DeckRules for DuelDecks {
    fn digest(&self) -> [u8; 32] {
        self.cards.digest()
    }

    fn starters(&self) -> &[Starter] {
        &self.starters
    }

    fn starter(&self, name: &str) -> Option<Deck> {
        Some(self.cards.starter(name)?.deck.clone())
    }

    fn build(&self, list: pb::DeckList) -> Result<Deck> {
        Ok(Arc::new(legal(&self.cards, &sized(list)?)?))
    }

    fn read_file(&self, file: &mut dyn Read) -> Result<(Deck, Vec<String>)> {
        let mut bytes = Vec::new();
        let read = file.take(MAX_DECK_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| Reason::UnreadableFile.because(error.to_string()))?;
        let unplayable = |problems: Vec<Problem>| {
            let lines: String = problems.iter().map(|problem| format!("\n  {}", clean(&problem.message))).collect();
            let lacks_cards = problems.iter().any(|problem| problem.reason == cards::Reason::UnknownCard);
            let hint = if lacks_cards {
                "\na card that is not shipped needs its card file (on the command line, --cards)"
            } else {
                ""
            };
            Reason::IllegalDeck.because(format!("the deck cannot be played:{lines}{hint}"))
        };
        let parsed = cards::parse_deck(&bytes, &self.cards).map_err(Error::from);
        let cards::ParsedDeck { list, problems, notes } =
            parsed.map_err(|error| error.reason.because(clean(&error.message)))?;
        if !problems.is_empty() {
            return Err(unplayable(problems));
        }
        Ok((Arc::new(self.cards.resolve(&list).map_err(unplayable)?), notes.iter().map(ToString::to_string).collect()))
    }

    fn read_stored(&self, stored: &str) -> std::result::Result<Deck, String> {
        Ok(Arc::new(cards::Deck::from_json(stored)?))
    }

    fn prepare(&self, decks: &[Deck]) -> Arc<dyn Any + Send + Sync> {
        let own = |seat: usize| (&*decks[seat] as &dyn Any).downcast_ref().expect("a duel is dealt from its own decks");
        Arc::new(Decks::new([own(0), own(1)]))
    }
}
