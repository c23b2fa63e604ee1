//! `cardhall deck export`.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::ValueEnum;

use super::calls;
use crate::{
    cli::shared::venue::Venue,
    terminal::{clean, input::Input, show},
    text::clean_json,
    wire::pb,
};

#[derive(clap::Args)]
pub struct Args {
    /// Its name or id, or a starter's element
    deck: String,
    /// [default: text for a FILE ending in .txt, csv for .csv, else json]
    #[arg(long)]
    format: Option<Format>,
    /// With en, name the cards in English [default: by their own names]
    #[arg(long, value_parser = ["en", "ja"], ignore_case = true)]
    lang: Option<String>,
    /// Write to this file, not to standard output
    #[arg(short, long, alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
    /// On a terminal, overwrite FILE without asking
    #[arg(long, requires = "output")]
    force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Json,
    #[value(alias = "txt")]
    Text,
    Csv,
}

pub async fn run(args: Args, venue: &Venue) -> anyhow::Result<()> {
    let ending = args.output.as_deref().and_then(|path| Some(path.extension()?.to_str()?.to_lowercase()));
    let is_workbook = matches!(ending.as_deref(), Some("xlsx" | "xls" | "ods"));
    ensure!(!is_workbook, "an export is JSON, text or CSV; for a spreadsheet, give a name that ends in .csv");
    let by_ending = || Format::from_str(ending.as_deref()?, true).ok();
    let format = match args.format.or_else(by_ending) {
        Some(Format::Json) | None => pb::DeckFormat::Json,
        Some(Format::Text) => pb::DeckFormat::Text,
        Some(Format::Csv) => pb::DeckFormat::Csv,
    };
    let client = venue.player().await?;
    let id = calls::find(&client, &args.deck).await?.id;
    let file = calls::export(&client, id, format, args.lang.unwrap_or_default()).await?;
    let Some(path) = args.output else {
        // An older server leaves some control characters in a quoted name.
        show(&file.lines().map(|line| clean(&clean_json(line)) + "\n").collect::<String>());
        return Ok(());
    };
    ensure!(args.force || may_write(&path).await, "nothing was written");
    std::fs::write(&path, file).with_context(|| format!("cannot write {}", path.display()))
}

/// A script is never asked.
async fn may_write(path: &Path) -> bool {
    let mut input = Input::standard();
    if !(input.is_terminal && path.is_file()) {
        return true;
    }
    eprint!("{} exists; overwrite it? [y/N] ", clean(&path.display().to_string()));
    matches!(input.line().await.as_deref(), Some("y" | "yes"))
}
