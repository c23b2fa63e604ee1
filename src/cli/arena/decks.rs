//! The decks that `--decks` names.

use std::{fs::File, io::Read, sync::Arc};

use anyhow::{Context, anyhow, ensure};

use super::entrants::Label;
use crate::{
    bots::{Playable, arena::DeckPlan},
    cards::{CardList, Deck, MAX_DECK_FILE_BYTES, Problem, parse_deck},
    cli::terminal::clean,
    text::quoted,
};

pub fn plan<G: Playable>(entrants: &[Label], cards: &CardList) -> anyhow::Result<DeckPlan> {
    let names: Vec<&str> = entrants.iter().filter_map(|entrant| entrant.deck.as_deref()).collect();
    if !G::USES_DECKS {
        ensure!(names.is_empty(), "{} has no decks to choose; leave out --decks", G::NAME);
        Ok(DeckPlan::NoDecks)
    } else if names.is_empty() {
        Ok(DeckPlan::BySeat(cards.starters().iter().map(|starter| starter.deck.clone()).collect()))
    } else {
        Ok(DeckPlan::ByContestant(names.iter().map(|name| find(name, cards)).collect::<anyhow::Result<_>>()?))
    }
}

fn find(name: &str, cards: &CardList) -> anyhow::Result<Arc<Deck>> {
    if let Some(starter) = cards.starter(name) {
        return Ok(starter.deck.clone());
    }
    let mut bytes = Vec::new();
    File::open(name).and_then(|file| file.take(MAX_DECK_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)).with_context(
        || {
            let starters: Vec<_> = cards.starters().iter().map(|starter| starter.id.as_str()).collect();
            format!("{} is neither a starter deck ({}) nor a file that can be read", quoted(name), starters.join(", "))
        },
    )?;
    let unplayable = |problems: Vec<Problem>| {
        let lines: Vec<_> = problems.iter().map(|problem| clean(&problem.message)).collect();
        anyhow!("the deck {} cannot be played:\n  {}", quoted(name), lines.join("\n  "))
    };
    let (list, problems) =
        parse_deck(&bytes, cards).map_err(|error| anyhow!("{}: {}", quoted(name), clean(&error.to_string())))?;
    ensure!(problems.is_empty(), unplayable(problems));
    cards.resolve(&list).map(Arc::new).map_err(unplayable)
}
