//! What the duel adds to a server: `DeckService`, `DeckToolService`, and its cards' pictures.

mod library;
mod links;
mod pictures;
mod service;
mod study;
mod tools;
mod trial;

use std::{path::PathBuf, sync::Arc};

use library::{Library, Limits};
use pictures::Pictures;
use service::Decks;

use super::cards::CardList;
use crate::{
    api::{GameServices, Routes, limited},
    community::Community,
    wire::pb::{deck_service_server::DeckServiceServer, deck_tool_service_server::DeckToolServiceServer},
};

/// The duel's options of `serve`.
#[derive(clap::Args)]
#[group(id = "duel")]
#[command(next_help_heading = "Energy Duel")]
pub struct ServeArgs {
    /// A file of cards to add to the shipped ones, as JSON, CSV or XLSX; any number of times
    #[arg(long, env = "CARDHALL_CARDS", value_name = "FILE")]
    cards: Vec<PathBuf>,
    /// A folder with the files that the cards' `pictures_path` name
    #[arg(long, env = "CARDHALL_PICTURES", value_name = "DIR")]
    pictures: Option<PathBuf>,
    /// Characters in a deck's name
    #[arg(long, env = "CARDHALL_MAX_DECK_NAME", value_name = "N", default_value_t = Limits::default().longest_name)]
    max_deck_name: usize,
    /// Decks that a player may store
    #[arg(long, env = "CARDHALL_MAX_DECKS", value_name = "N", default_value_t = Limits::default().decks)]
    max_decks: u32,
}

/// The duel's options of the commands that run its rules with no server, such as `arena`.
#[derive(Default, clap::Args)]
#[group(id = "duel")]
pub struct ArenaArgs {
    /// A card file to add to the shipped cards, as JSON, CSV or XLSX; may be repeated
    #[arg(long, value_name = "FILE", global = true, help_heading = None)]
    pub cards: Vec<PathBuf>,
}

pub struct DuelServices {
    pub cards: Arc<CardList>,
    pictures: Arc<Pictures>,
    limits: Limits,
}

impl Default for DuelServices {
    fn default() -> Self {
        Self { cards: CardList::shipped(), pictures: Arc::default(), limits: Limits::default() }
    }
}

impl ServeArgs {
    pub fn load(self) -> anyhow::Result<DuelServices> {
        let cards = CardList::with_files(&self.cards)?;
        tracing::info!(cards = cards.cards().len(), files = self.cards.len(), "card list loaded");
        for warning in cards.warnings() {
            tracing::warn!("{warning}");
        }
        for starter in cards.starters() {
            tracing::info!(deck_id = starter.id, "deck list loaded and deck built");
        }
        let pictures = Arc::new(Pictures::find(self.pictures.as_deref(), &cards)?);
        Ok(DuelServices { cards, pictures, limits: Limits { decks: self.max_decks, longest_name: self.max_deck_name } })
    }
}

impl ArenaArgs {
    pub fn load(self) -> anyhow::Result<DuelServices> {
        let cards = CardList::with_files(&self.cards)?;
        cards.warnings().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(DuelServices { cards, ..DuelServices::default() })
    }
}

impl DuelServices {
    /// Those of the card files, as `ListCards` gives them.
    pub fn added_cards(&self) -> Vec<crate::wire::pb::Card> {
        self.cards.added().iter().map(|card| (&**card).into()).collect()
    }
}

impl GameServices for DuelServices {
    fn add_to(&self, routes: Routes, community: &Community, longest_message: usize) -> Routes {
        let library = Library { hall: community.hall.clone(), cards: self.cards.clone(), limits: self.limits };
        let decks = Arc::new(Decks { library, players: community.players.clone(), pictures: self.pictures.clone() });
        routes
            .add_service(limited!(DeckServiceServer::from_arc(decks.clone()), longest_message))
            .add_service(limited!(DeckToolServiceServer::from_arc(decks), longest_message))
    }

    fn picture(&self, name: &str) -> Option<(PathBuf, &'static str)> {
        self.pictures.file(name)
    }
}
