//! `cardhall deck`: a player's decks on a server.

use std::{
    fs::File,
    io::{Read, stdin},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use serde_json::json;

use super::{calls, deck_links, deck_study, report};
use crate::{
    api::Hosted,
    cli::shared::{
        show_json,
        venue::{self, Venue, VenueArgs},
    },
    games::duel::cards::MAX_DECK_FILE_BYTES,
    terminal::{clean, program_name, show, words::LanguageArgs},
    text::quoted,
    wire::pb,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    venue: VenueArgs,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Store a deck file on the server; an illegal deck is stored as a draft, with exit code 1
    Import(Import),
    /// List the starter decks and your own
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Show a deck's cards
    Show {
        /// Its name or id, or a starter's element
        deck: String,
        /// Print JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        language: LanguageArgs,
    },
    /// Say what keeps a deck from being played, with exit code 1 if anything does; stores nothing
    Check {
        /// A deck file, - for standard input, or else a stored deck's name or id
        #[arg(value_name = "FILE_OR_DECK")]
        deck: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Write a deck as a file that `import` reads back equal
    Export {
        /// Its name or id, or a starter's element
        deck: String,
        /// [default: text for a FILE ending in .txt, else json]
        #[arg(long)]
        format: Option<Format>,
        /// Write to this file, not to standard output
        #[arg(short, long, alias = "out", value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Delete one of your decks; games keep their own copy
    Delete {
        /// Its name or id
        deck: String,
    },
    #[command(flatten)]
    Links(deck_links::Command),
    #[command(flatten)]
    Study(deck_study::Command),
}

#[derive(clap::Args)]
struct Import {
    /// JSON or plain text; - for standard input
    file: PathBuf,
    /// The deck's name [default: the file's]
    #[arg(long, required_if_eq("file", "-"))]
    name: Option<String>,
    /// Overwrite your deck of that name
    #[arg(long)]
    replace: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Json,
    Text,
}

pub fn run(Args { command, venue }: Args, hosted: &Hosted) -> anyhow::Result<()> {
    venue::block_on(async {
        let venue = Venue::to_look(&venue, hosted).await?;
        if venue.is_local() {
            eprintln!(
                "note: these are the decks of your data folder, as `{} play` uses with no --server",
                program_name()
            );
        }
        match command {
            Command::Import(args) => import(args, &venue).await,
            Command::List { json } => list(json, &venue).await,
            Command::Show { deck, json, language } => {
                language.choose();
                show_deck(&deck, json, &venue).await
            }
            Command::Check { deck, json } => check(&deck, json, &venue).await,
            Command::Export { deck, format, output } => export(&deck, format, output.as_deref(), &venue).await,
            Command::Delete { deck } => delete(&deck, &venue).await,
            Command::Links(command) => command.run(&venue).await,
            Command::Study(command) => command.run(&venue).await,
        }
    })
}

pub fn is_file(deck: &Path) -> bool {
    deck == "-" || (deck.exists() && !deck.is_dir())
}

/// Has the server read the file, since only it knows its cards.
pub async fn parse(path: &Path, venue: &Venue) -> anyhow::Result<pb::ParseDeckResponse> {
    let shown = || clean(&path.display().to_string());
    let mut file = Vec::new();
    let limit = MAX_DECK_FILE_BYTES as u64 + 1;
    match path == "-" {
        true => stdin().take(limit).read_to_end(&mut file),
        false => File::open(path).and_then(|source| source.take(limit).read_to_end(&mut file)),
    }
    .with_context(|| format!("cannot read {}", shown()))?;
    ensure!(
        file.len() <= MAX_DECK_FILE_BYTES,
        "{}: a deck file has at most {} KiB",
        shown(),
        MAX_DECK_FILE_BYTES / 1024
    );
    calls::parse(venue.anonymous(), file).await
}

async fn import(args: Import, venue: &Venue) -> anyhow::Result<()> {
    let pb::ParseDeckResponse { list, problems, .. } = parse(&args.file, venue).await?;
    // A draft would lack these lines, and might pass for legal.
    let is_lost = |problem: &pb::DeckProblem| {
        use pb::DeckProblemReason::{BadCount, SeveralFirstEnergies, Unread};
        matches!(problem.reason(), BadCount | SeveralFirstEnergies | Unread)
    };
    if problems.iter().any(is_lost) {
        report::show_verdict(list.as_ref(), &problems, args.json);
        bail!("nothing was stored, because part of the file could not be read");
    }

    let name = args.name.unwrap_or_else(|| args.file.file_stem().unwrap_or_default().to_string_lossy().into_owned());
    let client = venue.player().await?;
    let stored = calls::all_decks(&client).await?.into_iter().find(|deck| !deck.starter && deck.name == name.trim());
    let deck = match stored {
        Some(deck) if deck.list == list => deck,
        Some(deck) if args.replace => calls::update(&client, pb::Deck { list, ..deck }).await?,
        Some(_) => {
            bail!("you have another deck named {}; overwrite it with --replace, or choose a --name", quoted(&name))
        }
        None => calls::create(&client, name, list).await?,
    };
    // The file's problems are the deck's, with their lines.
    let deck = pb::Deck { problems, ..deck };
    match args.json {
        true => show_json(&report::deck_json(&deck)),
        false => show(&report::stored(&deck)),
    }
    ensure!(
        deck.problems.is_empty(),
        "the deck is a draft, and cannot be played; mend the file and import it with --replace"
    );
    Ok(())
}

async fn list(json: bool, venue: &Venue) -> anyhow::Result<()> {
    let decks = calls::all_decks(&venue.player().await?).await?;
    match json {
        true => show_json(&json!({ "decks": decks.iter().map(report::deck_json).collect::<Vec<_>>() })),
        false => show(&report::deck_table(&decks)),
    }
    Ok(())
}

async fn show_deck(name: &str, json: bool, venue: &Venue) -> anyhow::Result<()> {
    let client = venue.player().await?;
    report::show_deck(&calls::find(&client, name).await?, json, &client).await
}

async fn check(deck: &Path, json: bool, venue: &Venue) -> anyhow::Result<()> {
    let (list, problems) = if is_file(deck) {
        let parsed = parse(deck, venue).await?;
        (parsed.list, parsed.problems)
    } else {
        let (client, name) = (venue.player().await?, deck.to_string_lossy());
        let stored = calls::find(&client, &name)
            .await
            .with_context(|| format!("{} is neither a file nor a deck", quoted(&name)))?;
        (stored.list, stored.problems)
    };
    report::show_verdict(list.as_ref(), &problems, json);
    ensure!(problems.is_empty(), "the deck cannot be played");
    Ok(())
}

async fn export(name: &str, format: Option<Format>, output: Option<&Path>, venue: &Venue) -> anyhow::Result<()> {
    let is_txt = output.and_then(Path::extension).is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    let format = match format.unwrap_or(if is_txt { Format::Text } else { Format::Json }) {
        Format::Json => pb::DeckFormat::Json,
        Format::Text => pb::DeckFormat::Text,
    };
    let client = venue.player().await?;
    let file = calls::export(&client, calls::find(&client, name).await?.id, format).await?;
    match output {
        Some(path) => std::fs::write(path, file).with_context(|| format!("cannot write {}", path.display()))?,
        // An older server leaves some control characters in a quoted name.
        None => show(&file.lines().map(|line| clean(&crate::text::clean_json(line)) + "\n").collect::<String>()),
    }
    Ok(())
}

async fn delete(name: &str, venue: &Venue) -> anyhow::Result<()> {
    let client = venue.player().await?;
    let deck = calls::find(&client, name).await?;
    ensure!(!deck.starter, "{} is a starter deck, which nobody can delete", quoted(name));
    calls::delete(&client, &deck.id).await?;
    show(&format!("deleted {}\n", report::headline(&deck)));
    Ok(())
}
