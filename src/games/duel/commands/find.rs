//! What `--deck` names: a file, a starter deck or a stored deck.

use std::{io::Read, path::Path};

use anyhow::{Context, bail};
use futures_util::future::LocalBoxFuture;

use super::calls;
use crate::{
    client::Client,
    terminal::{
        clean,
        input::fold,
        words::{Both, list, say},
    },
    wire::pb::{self, deck_choice::Deck},
};

/// More than a server takes, so that it is the server that names the limit.
const LONGEST_FILE: u64 = 2 << 20;
const MOST_LISTED: usize = 20;

pub fn find_deck<'a>(client: &'a Client, named: &'a str) -> LocalBoxFuture<'a, anyhow::Result<pb::DeckChoice>> {
    Box::pin(find(client, named))
}

async fn find(client: &Client, named: &str) -> anyhow::Result<pb::DeckChoice> {
    let is_file = Path::new(named).metadata().is_ok_and(|found| !found.is_dir());
    let (deck, problems) = if is_file { from_file(client, named).await? } else { from_server(client, named).await? };
    if !problems.is_empty() {
        let problems: String = problems.iter().map(|problem| format!("\n  {}", in_words(problem))).collect();
        bail!("{}{problems}", say!("deck-not-legal", deck = clean(named)));
    }
    Ok(pb::DeckChoice { deck: Some(deck) })
}

fn in_words(problem: &pb::DeckProblem) -> String {
    say!(
        "deck-problem",
        message = clean(&problem.message),
        reason = problem.reason().as_str_name().trim_start_matches("DECK_PROBLEM_REASON_"),
        card = clean(&problem.card),
        count = problem.count,
        limit = problem.limit,
        line = problem.line,
        near = list(problem.suggestions.iter().map(|name| clean(name))),
        near_count = problem.suggestions.len(),
    )
}

async fn from_file(client: &Client, path: &str) -> anyhow::Result<(Deck, Vec<pb::DeckProblem>)> {
    let mut bytes = Vec::new();
    let unreadable = || say!("deck-unreadable", deck = clean(path));
    std::fs::File::open(path)
        .and_then(|file| file.take(LONGEST_FILE).read_to_end(&mut bytes))
        .with_context(unreadable)?;
    let parsed = calls::parse(client, bytes).await.with_context(unreadable)?;
    for note in &parsed.notes {
        let kind = note.kind().as_str_name().trim_start_matches("DECK_NOTE_KIND_");
        let message = clean(&note.message);
        eprintln!(
            "{}",
            say!("deck-note", deck = clean(path), message = message, kind = kind, line = note.line, count = note.count)
        );
    }
    Ok((Deck::List(parsed.list.unwrap_or_default()), parsed.problems))
}

async fn from_server(client: &Client, named: &str) -> anyhow::Result<(Deck, Vec<pb::DeckProblem>)> {
    let decks = calls::all_decks(client).await?;
    let is_named =
        |deck: &&pb::Deck| [&deck.name, &deck.name_en].iter().any(|name| !name.is_empty() && fold(name) == fold(named));
    // The player's own decks come after the starters, and win a tie of names.
    let exact = decks.iter().find(|deck| deck.id == named).or_else(|| decks.iter().rfind(|deck| deck.name == named));
    if exact.is_none() && decks.iter().filter(is_named).filter(|deck| !deck.starter).count() > 1 {
        bail!(say!("deck-ambiguous", deck = clean(named)));
    }
    match exact.or_else(|| decks.iter().rfind(is_named)) {
        Some(deck) => Ok((Deck::Id(deck.id.clone()), deck.problems.clone())),
        None => {
            let name = |deck: &pb::Deck| {
                clean(&format!("{} ({})", Both { en: &deck.name_en, ja: &deck.name }.pick(), deck.id))
            };
            let more = (decks.len() > MOST_LISTED).then(|| "…".to_owned());
            let decks = list(decks.iter().take(MOST_LISTED).map(name).chain(more));
            bail!(say!("deck-unknown", deck = clean(named), decks = decks))
        }
    }
}
