//! `cardhall db`.

mod check;
mod prune;

use std::path::PathBuf;

use anyhow::{Context, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::shared::{
    block_on,
    database::{DEFAULT_DATABASE, open, show_database_warnings},
    signals::stop_signal,
};
use crate::{
    api::Hosted,
    store::{Access, Location, Store},
    terminal::show,
    wire::Registry,
};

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
    /// Replay every stored game, read every stored deck, and report those that are damaged; safe while serving
    Check,
    /// Remove old games for good; safe while serving
    Prune(prune::Args),
    /// Copy a SQLite database, whose server has stopped, into an empty PostgreSQL one, and verify it
    Copy { from: Location, to: Location },
}

pub fn run(args: Args, hosted: &Hosted) -> anyhow::Result<()> {
    show_database_warnings();
    block_on(async {
        // Dropping the work removes a backup that is not whole.
        tokio::select! {
            biased;
            () = stop_signal()? => bail!("interrupted"),
            done = work(args, hosted.registry) => done,
        }
    })
}

async fn work(args: Args, registry: &'static Registry) -> anyhow::Result<()> {
    let store = match &args.task {
        Task::Copy { from, .. } => open(from, Access::Alone).await?,
        Task::Backup { .. } | Task::Check => open(&args.db, Access::Read).await?,
        _ => open(&args.db, Access::Visit).await?,
    };
    let done = match args.task {
        Task::Backup { file } => back_up(&store, &file).await,
        Task::Check => check::run(&store, registry).await,
        Task::Prune(args) => prune::run(&store, args).await,
        Task::Copy { to, .. } => copy(&store, &to).await,
    };
    store.close().await;
    // A file that changed while it was read only looks damaged.
    if done.is_err() {
        store.check_undisturbed()?;
    }
    done
}

async fn back_up(store: &Store, file: &std::path::Path) -> anyhow::Result<()> {
    store.back_up(file).await.context("cannot back up")?;
    show(&format!("backed up to {}\n", file.display()));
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
