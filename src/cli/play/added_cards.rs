//! What `play --cards` adds. Only the process that hosts the games can load cards, and that may be another.

use std::{collections::HashMap, path::PathBuf};

use anyhow::bail;

use crate::{
    cli::shared::venue::Venue,
    client::pages,
    terminal::{clean, words::say},
    wire::pb,
};

#[derive(Default)]
pub struct AddedCards {
    pub files: Vec<PathBuf>,
    pub cards: Vec<pb::Card>,
}

impl AddedCards {
    /// Refuses a host that would deal other cards under these ids, or none.
    pub(super) async fn check_host(&self, venue: &Venue) -> anyhow::Result<()> {
        if self.cards.is_empty() {
            return Ok(());
        }
        let hosted = pages::cards(venue.anonymous()).await?;
        let hosted: HashMap<&str, &pb::Card> = hosted.iter().map(|card| (card.id.as_str(), card)).collect();
        match self.cards.iter().find(|card| hosted.get(card.id.as_str()) != Some(card)) {
            Some(card) if venue.is_local() => bail!(say!("folder-has-other-cards", card = clean(&card.id))),
            Some(card) => bail!(say!("server-has-other-cards", card = clean(&card.id))),
            None => Ok(()),
        }
    }

    /// The shell command that runs `program play` with these arguments, on the same games and cards.
    pub(super) fn command(&self, venue: &Venue, program: &str, arguments: &[&str]) -> String {
        let absolute = |file: &PathBuf| std::path::absolute(file).unwrap_or_else(|_| file.clone());
        let files: Vec<String> = self.files.iter().map(|file| absolute(file).display().to_string()).collect();
        let flags = files.iter().filter(|_| venue.is_local()).flat_map(|file| ["--cards", file]);
        venue.subcommand(program, "play", &arguments.iter().copied().chain(flags).collect::<Vec<_>>())
    }
}
