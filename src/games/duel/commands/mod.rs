//! The duel's subcommands, and what `play --deck` names.

mod calls;
mod cards;
mod deck;
mod deck_export;
mod deck_links;
mod deck_study;
mod explain;
mod find;
mod generate;
mod lab;
mod report;
pub mod train;

pub use find::find_deck;

use crate::api::Hosted;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Import, list, show, check, export, delete, share and test decks
    #[command(display_order = 2)]
    Deck(deck::Args),
    /// Check card files, search the cards, explain their abilities, and make up new ones
    #[command(display_order = 2)]
    Cards(cards::Args),
    /// Measure what cards are worth, and how to improve a deck
    #[command(display_order = 2, subcommand)]
    Lab(lab::Command),
}

impl Command {
    pub fn run(self, hosted: &Hosted) -> anyhow::Result<()> {
        match self {
            Self::Deck(args) => deck::run(args, hosted),
            Self::Lab(command) => command.run(hosted),
            Self::Cards(args) => cards::run(args),
        }
    }
}
