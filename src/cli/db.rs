//! `cardhall db`.

use std::path::PathBuf;

use anyhow::{Context, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::{
    serve::{DEFAULT_DATABASE, open},
    terminal::{clean, show},
};
use crate::{
    hall::{GameId, Reason, Shelf, check_game},
    store::{Access, Location, Store, unix_ms},
};

const GAMES_AT_ONCE: i64 = 500;
const DAY_MS: i64 = 24 * 60 * 60 * 1000;

#[derive(clap::Args)]
pub struct Args {
    /// A SQLite file or a postgres:// URL
    #[arg(long, env = "CARDHALL_DB", value_name = "PATH", default_value = DEFAULT_DATABASE)]
    #[arg(global = true, hide_env_values = true)]
    db: Location,
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Write a consistent copy of a SQLite database to a new file; safe while serving
    Backup { file: PathBuf },
    /// Replay every stored game, and report those that are damaged; safe while serving
    Check,
    /// Remove finished games for good; safe while serving
    Prune {
        /// Only games that ended more than this many days ago
        #[arg(long, value_name = "DAYS")]
        older_than_days: u16,
        /// Count them, and remove nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Copy a SQLite database, whose server has stopped, into an empty PostgreSQL one, and verify it
    Copy { from: Location, to: Location },
}

pub fn run(args: Args) -> anyhow::Result<()> {
    super::block_on(async {
        let store = match &args.task {
            Task::Copy { from, .. } => open(from, Access::Alone).await?,
            Task::Backup { .. } => open(&args.db, Access::Backup).await?,
            _ => open(&args.db, Access::Visit).await?,
        };
        let done = match args.task {
            Task::Backup { file } => back_up(&store, &file).await,
            Task::Check => check(&store).await,
            Task::Prune { older_than_days, dry_run } => prune(&store, older_than_days, dry_run).await,
            Task::Copy { to, .. } => copy(&store, &to).await,
        };
        store.close().await;
        done
    })
}

async fn back_up(store: &Store, file: &std::path::Path) -> anyhow::Result<()> {
    store.back_up(file).await.context("cannot back up")?;
    show(&format!("backed up to {}\n", file.display()));
    Ok(())
}

async fn check(store: &Store) -> anyhow::Result<()> {
    let problems = store.integrity_problems().await?;
    problems.iter().for_each(|problem| show(&format!("{}\n", clean(problem))));
    let shelf = Shelf::default();
    let progress = ProgressBar::new_spinner().with_style(ProgressStyle::with_template("{spinner} {pos} games")?);
    let (mut last, mut damaged) = (0, 0);
    while let ids @ [.., newest] = &store.game_ids_after(last, GAMES_AT_ONCE).await?[..] {
        for &id in ids {
            match check_game(store, &shelf, GameId(id)).await {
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
    let games = progress.position();
    progress.finish_and_clear();
    if damaged > 0 || !problems.is_empty() {
        bail!("{damaged} of {games} games are damaged, and the file has {} other problems", problems.len());
    }
    show(&format!("all {games} games replay\n"));
    Ok(())
}

async fn prune(store: &Store, days: u16, dry_run: bool) -> anyhow::Result<()> {
    let before_ms = unix_ms() - i64::from(days) * DAY_MS;
    let (mut last, mut games) = (0, 0);
    while let ids @ [.., newest] = &store.finished_games(before_ms, last, GAMES_AT_ONCE).await?[..] {
        if !dry_run {
            let began = std::time::Instant::now();
            store.delete_games(ids).await?;
            // A running server gets the write lock at least half of the time.
            tokio::time::sleep(began.elapsed()).await;
        }
        games += ids.len();
        last = *newest;
    }
    show(&format!("{} {games} finished games\n", if dry_run { "would remove" } else { "removed" }));
    Ok(())
}

async fn copy(store: &Store, to: &Location) -> anyhow::Result<()> {
    if store.is_shared() || matches!(to, Location::File(_)) {
        bail!("a copy goes from a SQLite file to a postgres:// URL; `db backup` copies to another file");
    }
    let target = open(to, Access::Serve).await?;
    let progress = ProgressBar::new(0).with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} rows  {msg}")?);
    let report = |table: &str, done, total| {
        if progress.is_hidden() && progress.message() != table {
            eprintln!("copying {table} ({done} of {total} rows)");
        }
        progress.set_message(table.to_owned());
        progress.set_length(total);
        progress.set_position(done);
    };
    let rows = store.copy_to(&target, report).await.context("cannot copy")?;
    progress.finish_and_clear();
    target.close().await;
    show(&format!("copied {rows} rows to {to}, and read each back equal\n"));
    Ok(())
}
