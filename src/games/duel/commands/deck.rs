//! `cardhall deck`: a player's decks on a server.

use std::{
    fs::File,
    io::{Read, stdin},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use serde_json::json;

use super::{calls, deck_export, deck_links, deck_study, report};
use crate::{
    api::Hosted,
    cli::shared::{
        show_json,
        venue::{self, Venue, VenueArgs},
    },
    games::duel::{
        cards::{CardList, MAX_DECK_FILE_BYTES, parse_deck},
        server::ArenaArgs,
    },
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
        /// Judge it by the shipped cards and this card file, not by the server's cards; may be repeated
        #[arg(long, value_name = "FILE")]
        cards: Vec<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Write a deck as a file that `import` reads back equal
    Export(deck_export::Args),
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
    /// Plain text, CSV, XLSX, XML or JSON; - for standard input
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

pub fn run(Args { command, venue }: Args, hosted: &Hosted) -> anyhow::Result<()> {
    let own_cards = match &command {
        Command::Check { deck, cards, json } if !cards.is_empty() => {
            let cards = ArenaArgs { cards: cards.clone() }.load()?.cards;
            if is_file(deck) {
                return judge(&parse_deck(&read(deck)?, &cards)?.into(), *json);
            }
            Some(cards)
        }
        _ => None,
    };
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
            Command::Check { deck, json, .. } if is_file(&deck) => judge(&parse(&deck, &venue).await?, json),
            Command::Check { deck, json, .. } => judge(&stored(&deck, own_cards.as_deref(), &venue).await?, json),
            Command::Export(args) => deck_export::run(args, &venue).await,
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
    calls::parse(venue.anonymous(), read(path)?).await
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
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
    Ok(file)
}

async fn import(args: Import, venue: &Venue) -> anyhow::Result<()> {
    let parsed = parse(&args.file, venue).await?;
    // A draft would lack these lines, and might pass for legal.
    let is_lost = |problem: &pb::DeckProblem| {
        use pb::DeckProblemReason::{BadCount, SeveralFirstEnergies, Unread};
        matches!(problem.reason(), BadCount | SeveralFirstEnergies | Unread)
    };
    if parsed.problems.iter().any(is_lost) {
        report::show_verdict(&parsed, args.json);
        bail!("nothing was stored, because part of the file could not be read");
    }

    let pb::ParseDeckResponse { list, problems, notes } = parsed;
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
        true => show_json(&report::with_notes(report::deck_json(&deck), &notes)),
        false => show(&(report::stored(&deck) + &report::note_lines(&notes))),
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

fn judge(deck: &pb::ParseDeckResponse, json: bool) -> anyhow::Result<()> {
    report::show_verdict(deck, json);
    ensure!(deck.problems.is_empty(), "the deck cannot be played");
    Ok(())
}

/// A stored deck, with its problems by `own_cards` or else by the server's.
async fn stored(name: &Path, own_cards: Option<&CardList>, venue: &Venue) -> anyhow::Result<pb::ParseDeckResponse> {
    let (client, name) = (venue.player().await?, name.to_string_lossy());
    let found = calls::find(&client, &name).await;
    let pb::Deck { list, mut problems, .. } =
        found.with_context(|| format!("{} is neither a file nor a deck", quoted(&name)))?;
    if let Some(cards) = own_cards {
        let found = cards.resolve(&list.clone().unwrap_or_default().into()).err();
        problems = found.into_iter().flatten().map(Into::into).collect();
    }
    Ok(pb::ParseDeckResponse { list, problems, notes: Vec::new() })
}

async fn delete(name: &str, venue: &Venue) -> anyhow::Result<()> {
    let client = venue.player().await?;
    let deck = calls::find(&client, name).await?;
    ensure!(!deck.starter, "{} is a starter deck, which nobody can delete", quoted(name));
    calls::delete(&client, &deck.id).await?;
    show(&format!("deleted {}\n", report::headline(&deck)));
    Ok(())
}
