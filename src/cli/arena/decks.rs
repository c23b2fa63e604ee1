//! The decks that `--decks` names.

use std::fs::File;

use anyhow::Context;

use super::entrants::Label;
use crate::{
    arena::DeckPlan,
    text::quoted,
    wire::{Deck, DeckRules, Kind},
};

/// `None` if no entrant names a deck.
pub fn plan(kind: &Kind, entrants: &[Label]) -> anyhow::Result<Option<DeckPlan>> {
    let names: Vec<&str> = entrants.iter().filter_map(|entrant| entrant.deck.as_deref()).collect();
    if names.is_empty() {
        return Ok(None);
    }
    let rules =
        kind.decks.as_deref().with_context(|| format!("{} has no decks to choose; leave out --decks", kind.name))?;
    Ok(Some(DeckPlan::ByContestant(names.iter().map(|name| find(name, rules)).collect::<anyhow::Result<_>>()?)))
}

fn find(name: &str, rules: &dyn DeckRules) -> anyhow::Result<Deck> {
    if let Some(starter) = rules.starter(name) {
        return Ok(starter);
    }
    let mut file = File::open(name).with_context(|| {
        let starters: Vec<_> = rules.starters().iter().map(|starter| starter.id.as_str()).collect();
        format!("{} is neither a starter deck ({}) nor a file that can be read", quoted(name), starters.join(", "))
    })?;
    rules.read_file(&mut file).with_context(|| quoted(name))
}
