//! `cardhall db check`.

use std::{collections::BTreeMap, sync::Arc};

use anyhow::bail;
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    cli::shared::database::ROWS_AT_ONCE,
    hall::{Archive, DeckStore, GameId, saved_list},
    store::Store,
    terminal::{clean, show},
    wire::{Reason, Registry},
};

pub async fn run(store: &Arc<Store>, registry: &'static Registry) -> anyhow::Result<()> {
    let mut problems = store.integrity_problems().await?;
    problems.extend(damaged_decks(store).await?);
    problems.iter().for_each(|problem| show(&format!("{}\n", clean(problem))));
    let (games, damaged) =
        check_games(&Archive { store, registry, decks: &DeckStore::new(store.clone(), registry) }).await?;
    if damaged > 0 || !problems.is_empty() {
        bail!("{damaged} of {games} games are damaged, and the file has {} other problems", problems.len());
    }
    show(&format!("all {games} games replay\n"));
    Ok(())
}

async fn damaged_decks(store: &Store) -> anyhow::Result<Vec<String>> {
    let (mut after, mut problems) = ((String::new(), String::new()), Vec::new());
    while let decks @ [.., (player, last)] = &store.all_decks_after(&after.0, &after.1, ROWS_AT_ONCE).await?[..] {
        for (player, deck) in decks {
            problems.extend(saved_list(deck).err().map(|error| format!("{error}; its player is {player}")));
        }
        after = (player.clone(), last.id.clone());
    }
    Ok(problems)
}

/// Gives how many it could check, and how many of those are damaged.
async fn check_games(archive: &Archive<'_>) -> anyhow::Result<(u64, u64)> {
    let (store, mut unchecked) = (archive.store, BTreeMap::<_, u64>::new());
    let progress = ProgressBar::new_spinner().with_style(ProgressStyle::with_template("{spinner} {pos} games")?);
    let (mut last, mut damaged) = (0, 0);
    while let ids @ [.., newest] = &store.game_ids_after(last, ROWS_AT_ONCE).await?[..] {
        for &id in ids {
            match archive.check(GameId(id)).await {
                Err(error) if error.reason == Reason::NotHosted => *unchecked.entry(error.message).or_default() += 1,
                Err(error) if error.reason == Reason::DamagedData => {
                    damaged += 1;
                    progress.suspend(|| show(&format!("{}\n", clean(&error.message))));
                }
                Err(error) if error.reason != Reason::NoSuchGame => return Err(error.into()),
                _ => {}
            }
            progress.inc(1);
        }
        last = *newest;
    }
    progress.finish_and_clear();
    unchecked.iter().for_each(|(why, count)| show(&format!("{count} games were not checked: {why}\n")));
    Ok((progress.position() - unchecked.values().sum::<u64>(), damaged))
}
