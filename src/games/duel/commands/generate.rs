//! `cardhall cards generate`: made-up cards, and decks of them.

use std::{fs, path::PathBuf};

use anyhow::{Context, ensure};

use super::cards::card_file;
use crate::{
    cli::shared::files,
    games::duel::{
        cards::{CardList, DeckFormat, DeckList, export_deck},
        generated,
    },
    terminal::show,
    wire::AnyDeck,
};

#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder, for cards.json and a file for each deck
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The number of decks, each of about 17 cards of its own
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u16).range(1..=1000))]
    decks: u16,
    /// Decides the cards
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
}

pub fn run(Args { out, decks, seed }: &Args) -> anyhow::Result<()> {
    let folder = out.display();
    let listing = fs::create_dir_all(out).and_then(|()| fs::read_dir(out));
    let is_empty = listing.with_context(|| format!("cannot write to {folder}"))?.next().is_none();
    ensure!(is_empty, "{folder} is not empty; give --out a new folder");

    let decks = generated::decks(*seed, (*decks).into());
    let list = CardList::new(decks.iter().flat_map(generated::cards_of).cloned().collect());
    files::replace(&out.join("cards.json"), card_file(list.cards().iter().map(|card| &**card)) + "\n")?;
    for (number, deck) in (1..).zip(&decks) {
        let text = export_deck(&DeckList::from(deck.to_list()), DeckFormat::Text, &list);
        // Padded, so that a shell lists them in this order.
        files::replace(&out.join(format!("deck-{number:04}.txt")), text)?;
    }
    let noun = if decks.len() == 1 { "deck" } else { "decks" };
    show(&format!("Wrote {} cards and {} {noun} to {folder}.\n", list.cards().len(), decks.len()));
    Ok(())
}
