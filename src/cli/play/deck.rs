//! What `--deck` names: a file, a starter deck or a stored deck.

use std::{io::Read, path::Path};

use anyhow::{Context, bail};

use super::{
    input::fold,
    listing,
    venue::Venue,
    words::{Both, list, say},
};
use crate::{
    cli::terminal::clean,
    wire::pb::{self, deck_choice::Deck, deck_service_client::DeckServiceClient},
};

/// More than a server takes, so that it is the server that names the limit.
const LONGEST_FILE: u64 = 2 << 20;

pub async fn find(venue: &Venue, named: Option<&str>) -> anyhow::Result<Option<pb::DeckChoice>> {
    let Some(named) = named else { return Ok(None) };
    let is_file = Path::new(named).metadata().is_ok_and(|found| !found.is_dir());
    let (deck, problems) = if is_file { from_file(venue, named).await? } else { from_server(venue, named).await? };
    if !problems.is_empty() {
        let problems: String = problems.iter().map(|problem| format!("\n  {}", in_words(problem))).collect();
        bail!("{}{problems}", say!("deck-not-legal", deck = clean(named)));
    }
    Ok(Some(pb::DeckChoice { deck: Some(deck) }))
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

async fn from_file(venue: &Venue, path: &str) -> anyhow::Result<(Deck, Vec<pb::DeckProblem>)> {
    let mut request = pb::ParseDeckRequest::default();
    let unreadable = || say!("deck-unreadable", deck = clean(path));
    std::fs::File::open(path)
        .and_then(|file| file.take(LONGEST_FILE).read_to_end(&mut request.file))
        .with_context(unreadable)?;
    let parse = |link| async { DeckServiceClient::new(link).parse_deck(request.clone()).await };
    let parsed = venue.call(parse).await.with_context(unreadable)?;
    Ok((Deck::List(parsed.list.unwrap_or_default()), parsed.problems))
}

async fn from_server(venue: &Venue, named: &str) -> anyhow::Result<(Deck, Vec<pb::DeckProblem>)> {
    let decks = listing::decks(venue).await?;
    let is_named =
        |deck: &&pb::Deck| [&deck.name, &deck.name_en].iter().any(|name| !name.is_empty() && fold(name) == fold(named));
    // The player's own decks come after the starters, and win a tie of names.
    match decks.iter().find(|deck| deck.id == named).or_else(|| decks.iter().rfind(is_named)) {
        Some(deck) => Ok((Deck::Id(deck.id.clone()), deck.problems.clone())),
        None => {
            let name = |deck: &pb::Deck| {
                clean(&format!("{} ({})", Both { en: &deck.name_en, ja: &deck.name }.pick(), deck.id))
            };
            bail!(say!("deck-unknown", deck = clean(named), decks = list(decks.iter().take(20).map(name))))
        }
    }
}
