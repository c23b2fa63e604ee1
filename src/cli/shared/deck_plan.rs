//! The decks that `--decks` and `--deck-pool` name.

use std::fs::File;

use anyhow::Context;

use super::entrants::Label;
use crate::{
    arena::DeckPlan,
    text::{clean, quoted},
    wire::{Deck, DeckRules, Kind, words::distinct},
};

pub fn plan(kind: &Kind, entrants: &[Label]) -> anyhow::Result<DeckPlan> {
    let names: Vec<&str> = entrants.iter().filter_map(|entrant| entrant.deck.as_deref()).collect();
    if names.is_empty() {
        return Ok(DeckPlan::usual(kind));
    }
    find_all(kind, &names, "--decks").map(DeckPlan::ByContestant)
}

pub fn pool(kind: &Kind, names: &[String]) -> anyhow::Result<DeckPlan> {
    find_all(kind, &names.iter().map(String::as_str).collect::<Vec<_>>(), "--deck-pool").map(DeckPlan::BySeat)
}

/// Warns of cards that will not do what they say.
fn find_all(kind: &Kind, names: &[&str], flag: &str) -> anyhow::Result<Vec<Deck>> {
    let rules =
        kind.decks.as_deref().with_context(|| format!("{} has no decks to choose; leave out {flag}", kind.name))?;
    let decks: Vec<_> = names.iter().map(|name| find(name, rules)).collect::<anyhow::Result<_>>()?;
    for (name, cards) in distinct(names.iter().zip(decks.iter().map(|deck| deck.unenforced()))) {
        if !cards.is_empty() {
            let (name, cards) = (quoted(name), clean(&cards.join(", ")));
            eprintln!("warning: {name} has cards whose text is not enforced, and so does nothing here: {cards}");
        }
    }
    Ok(decks)
}

pub fn find(name: &str, rules: &dyn DeckRules) -> anyhow::Result<Deck> {
    if let Some(starter) = rules.starter(name) {
        return Ok(starter);
    }
    let mut file = File::open(name).with_context(|| {
        let starters: Vec<_> = rules.starters().iter().map(|starter| starter.id.as_str()).collect();
        format!("{} is neither a starter deck ({}) nor a file that can be read", quoted(name), starters.join(", "))
    })?;
    let (deck, notes) = rules.read_file(&mut file).with_context(|| quoted(name))?;
    notes.iter().for_each(|note| eprintln!("note: {}: {note}", quoted(name)));
    Ok(deck)
}
