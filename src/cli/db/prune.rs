//! `cardhall db prune`.

use std::collections::HashSet;

use anyhow::Context;

use crate::{
    cli::shared::database::ROWS_AT_ONCE,
    hall::{GameId, named_decks},
    store::{Store, gently, unix_ms},
    terminal::show,
};

const DAY_MS: i64 = 24 * 60 * 60 * 1000;

#[derive(clap::Args)]
pub struct Args {
    /// Only games that ended, or with --unfinished were last played, more than this many days ago
    #[arg(long, value_name = "DAYS")]
    older_than_days: u16,
    /// Remove unfinished games instead of finished ones
    #[arg(long)]
    unfinished: bool,
    /// Count them, and remove nothing
    #[arg(long)]
    dry_run: bool,
}

pub async fn run(store: &Store, Args { older_than_days, unfinished, dry_run }: Args) -> anyhow::Result<()> {
    let before_ms = unix_ms() - i64::from(older_than_days) * DAY_MS;
    let (mut last, mut games) = (0, 0);
    while let ids @ [.., newest] = &store.old_games(!unfinished, before_ms, last, ROWS_AT_ONCE).await?[..] {
        games += if dry_run { ids.len() } else { gently(store.delete_games(ids, before_ms)).await? };
        last = *newest;
    }
    let verb = if dry_run { "would remove" } else { "removed" };
    show(&format!("{verb} {games} {}finished games\n", if unfinished { "un" } else { "" }));
    if !dry_run {
        prune_decks(store).await.context("the recorded decks were all kept")?;
    }
    Ok(())
}

/// Removes the decks that games were dealt from and that no game names any more. Players' decks are another table.
async fn prune_decks(store: &Store) -> anyhow::Result<()> {
    let mut unnamed: HashSet<_> = store.unlisted_decks().await?.into_iter().collect();
    // The games of the first release name their decks only in their set-ups and steps.
    let mut last = 0;
    while !unnamed.is_empty()
        && let games @ [.., (newest, _)] = &store.setups_after(last, ROWS_AT_ONCE).await?[..]
    {
        for (id, setup) in games {
            for digest in named_decks(store, GameId(*id), setup).await? {
                unnamed.remove(&digest);
            }
        }
        last = *newest;
    }
    let mut removed = 0;
    for digests in Vec::from_iter(unnamed).chunks(ROWS_AT_ONCE as usize) {
        removed += gently(store.delete_unlisted_decks(digests)).await?;
    }
    if removed > 0 {
        eprintln!("removed {removed} recorded decks that no game names");
    }
    Ok(())
}
