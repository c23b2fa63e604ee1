use std::{
    any::Any,
    ops::Range,
    path::PathBuf,
    sync::{Arc, LazyLock, OnceLock},
};

use parking_lot::Mutex;
use sha2::{Digest, Sha256};

use super::{
    Card, CardFileError, CardType, Finding, Starter,
    card_file::CardFiles,
    names::{NameIndex, fold, is_too_long},
    starter::starters,
};
use crate::text::clean;

const MAX_WARNINGS: usize = 5;

/// Every card that a server knows.
#[derive(Debug, Default)]
pub struct CardList {
    cards: Vec<Arc<Card>>,
    names: NameIndex,
    starters: Vec<Starter>,
    slips: Vec<Finding>,
    digest: OnceLock<[u8; 32]>,
    derived: Mutex<Vec<Arc<dyn Any + Send + Sync>>>,
}

pub(super) fn shipped_file() -> CardFiles {
    let mut files = CardFiles::default();
    let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/cards.json"));
    files.read_text("(built in) cards.json", text).expect("the built-in cards are JSON");
    files
}

impl CardList {
    /// A list of cards whose ids differ, with no starter decks.
    pub fn new(mut cards: Vec<Arc<Card>>) -> Self {
        let names = NameIndex::new(cards.iter().map(|card| &**card));
        // The rules compare names exactly, so `rising_from` takes the spelling of the fighter that it means.
        for place in 0..cards.len() {
            let base = names.find(&cards[place].rising_from).map(|base| cards[base].clone());
            if let Some(base) = base.filter(|base| base.card_type == CardType::Fighter && !base.name.is_empty())
                && base.name != cards[place].rising_from
            {
                Arc::make_mut(&mut cards[place]).rising_from.clone_from(&base.name);
            }
        }
        Self { cards, names, ..Self::default() }
    }

    /// The cards and starter decks that are built into the binary.
    pub fn shipped() -> Arc<Self> {
        static SHIPPED: LazyLock<Arc<CardList>> = LazyLock::new(|| {
            let cards = CardList::from_files(shipped_file()).expect("the built-in cards are valid");
            Arc::new(CardList { starters: starters(&cards), ..cards })
        });
        SHIPPED.clone()
    }

    /// The shipped cards, and after them those of each file.
    pub fn with_files(paths: &[PathBuf]) -> Result<Arc<Self>, CardFileError> {
        if paths.is_empty() {
            return Ok(Self::shipped());
        }
        let mut files = shipped_file();
        paths.iter().for_each(|path| files.open(path));
        Ok(Arc::new(Self { starters: Self::shipped().starters.clone(), ..Self::from_files(files)? }))
    }

    pub(super) fn from_files(files: CardFiles) -> Result<Self, CardFileError> {
        if !files.mistakes.is_empty() {
            return Err(CardFileError(files.mistakes));
        }
        let cards = files.definitions.into_iter().map(|definition| definition.card).collect();
        Ok(Self { slips: files.slips, ..Self::new(cards) })
    }

    /// The first few things in its files that were passed over or do nothing, safe to print.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let more = self.slips.len().saturating_sub(MAX_WARNINGS);
        let told = self.slips.iter().take(MAX_WARNINGS).map(|slip| clean(&slip.to_string()));
        told.chain((more > 0).then(|| format!("`cards check` lists {more} more")))
    }

    pub fn cards(&self) -> &[Arc<Card>] {
        &self.cards
    }

    /// Those of the card files, which follow the shipped ones.
    pub fn added(&self) -> &[Arc<Card>] {
        self.cards.get(Self::shipped().cards.len()..).unwrap_or_default()
    }

    pub fn by_id(&self, id: &str) -> Option<&Arc<Card>> {
        self.find(id).filter(|card| card.id == id)
    }

    /// The card with this id, or the first with this name, English name or reading, however it is spelt.
    pub fn find(&self, name: &str) -> Option<&Arc<Card>> {
        self.names.find(name).map(|place| &self.cards[place])
    }

    /// Each stretch of `line` that names a card. They may overlap.
    pub(super) fn mentions(&self, line: &str) -> Vec<(Range<usize>, &Card)> {
        self.names.mentions(line).into_iter().map(|(stretch, place)| (stretch, &*self.cards[place])).collect()
    }

    /// The cards that have this one's name, in the list's order.
    pub(super) fn printings(&self, card: &Card) -> impl Iterator<Item = &Card> + Clone {
        self.names.printings(&card.name).iter().map(|&place| &*self.cards[place])
    }

    /// What a deck list calls the card that `name` means: its name, or its id if the name means another card.
    pub(super) fn spelling<'a>(&'a self, name: &'a str) -> &'a str {
        match self.find(name) {
            Some(card) if self.find(&card.name).is_some_and(|first| first.id == card.id) => &card.name,
            Some(card) => &card.id,
            None => name,
        }
    }

    /// Up to three names near one that is unknown.
    pub fn suggestions(&self, name: &str) -> Vec<String> {
        self.names.suggestions(name)
    }

    pub(super) fn is_slip(&self, name: &str) -> bool {
        self.names.is_slip(name)
    }

    /// Changes with any definition and with their order, but not with the layout of the files.
    pub fn digest(&self) -> [u8; 32] {
        *self.digest.get_or_init(|| {
            self.cards.iter().fold(Sha256::new(), |hash, card| hash.chain_update(card.to_json())).finalize().into()
        })
    }

    /// The one `T` that follows from these cards, which `make` makes when it is first asked for.
    pub fn derived<T: Any + Send + Sync>(&self, make: fn(&Self) -> T) -> Arc<T> {
        let mut derived = self.derived.lock();
        derived.iter().find_map(|value| value.clone().downcast().ok()).unwrap_or_else(|| {
            let value = Arc::new(make(self));
            derived.push(value.clone());
            value
        })
    }

    pub fn starters(&self) -> &[Starter] {
        &self.starters
    }

    /// By id, element or name: `starter-fire`, `fire`, or its name in either language.
    pub fn starter(&self, name: &str) -> Option<&Starter> {
        if is_too_long(name) {
            return None;
        }
        let name = fold(name);
        self.starters.iter().find(|starter| {
            let element = starter.deck.first_energy.element().word();
            [&starter.id, element, &starter.name, &starter.name_en].iter().any(|known| fold(known) == name)
        })
    }
}
