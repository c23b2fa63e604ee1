//! `cardhall cards`: checking card files and searching the cards.

use std::{io::IsTerminal, path::PathBuf, sync::Arc};

use anyhow::ensure;

use super::{
    calls::all_cards,
    report::{CARD_COLUMNS, card_row},
};
use crate::{
    cli::shared::{block_on, server::ServerArgs, show_json},
    engine::words::Language,
    games::duel::{
        cards::{Card, CardType, Element, Review, cards_to_csv, fold},
        server::ArenaArgs,
    },
    terminal::{clean, show, table, words::LanguageArgs},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Report every mistake in card files, with exit code 1 if there is any; needs no server
    Check(Check),
    /// Search the built-in cards, those of card files, or a server's
    List(Box<List>),
    /// Say what cards' abilities do, in both languages, beside the text that their designer wrote; needs no server
    Explain(super::explain::Args),
    /// Make up cards and decks of them, to try a bot on cards that it has never met; needs no server
    Generate(super::generate::Args),
}

#[derive(clap::Args)]
struct Check {
    /// Card files in JSON, CSV or XLSX, as `serve --cards` would load them together
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Leave out the built-in cards, to check a copy of them
    #[arg(long)]
    alone: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
struct List {
    /// Only cards that have each word in their id, names, text, class, tags or skills
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// fighter, tactics or first_energy
    #[arg(long = "type", value_name = "TYPE", value_parser = card_type)]
    card_type: Option<CardType>,
    /// NATURE, FIRE, AQUA, DARK or FENE
    #[arg(long, value_parser = element)]
    element: Option<Element>,
    /// Only cards with this tag
    #[arg(long)]
    tag: Option<String>,
    /// Only cards of this class
    #[arg(long)]
    class: Option<String>,
    /// Only cards that cost exactly this
    #[arg(long)]
    cost: Option<u32>,
    /// Only cards with text that no ability enforces
    #[arg(long)]
    unenforced: bool,
    /// Add a card file to the built-in cards, and ask no server; may be repeated
    #[arg(long = "cards", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// json and csv print the cards as a card file
    #[arg(long, default_value = "table", default_value_if("json", "true", "json"))]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    server: ServerArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Table,
    Json,
    Csv,
}

fn card_type(word: &str) -> Result<CardType, &'static str> {
    CardType::from_word(word).ok_or("use fighter, tactics or first_energy")
}

fn element(word: &str) -> Result<Element, &'static str> {
    Element::from_word(word).ok_or("use NATURE, FIRE, AQUA, DARK or FENE")
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.command {
        Command::Check(args) => check(&args),
        Command::List(args) => list(&args),
        Command::Explain(args) => super::explain::run(args),
        Command::Generate(args) => super::generate::run(&args),
    }
}

fn check(args: &Check) -> anyhow::Result<()> {
    let review = Review::of(&args.files, args.alone);
    if args.json {
        show_json(&serde_json::to_value(&review)?);
    } else {
        let kinds =
            [("mistake", &review.mistakes), ("warning", &review.warnings), ("not enforced", &review.unenforced)];
        for (kind, findings) in kinds {
            show(&findings.iter().map(|finding| clean(&format!("{kind}: {finding}")) + "\n").collect::<String>());
        }
        let [mistakes, warnings, unenforced] = kinds.map(|(_, findings)| findings.len());
        let cards = review.cards;
        show(&format!("cards: {cards}, mistakes: {mistakes}, warnings: {warnings}, not enforced: {unenforced}\n"));
    }
    ensure!(review.mistakes.is_empty(), "a server would not start with these cards");
    Ok(())
}

fn list(args: &List) -> anyhow::Result<()> {
    args.language.choose();
    let cards = if args.files.is_empty() && !args.server.server.is_empty() {
        Arc::new(block_on(async { all_cards(&args.server.client()?).await })?)
    } else {
        ArenaArgs { cards: args.files.clone() }.load()?.cards
    };
    let found: Vec<&Card> = cards.cards().iter().map(|card| &**card).filter(|card| args.admits(card)).collect();
    if args.format == Format::Csv {
        let sheet = cards_to_csv(&found);
        // CSV has no escapes, so only a file gets the cards' text as it is.
        let is_shown = std::io::stdout().is_terminal();
        show(&if is_shown { sheet.lines().map(|line| clean(line) + "\n").collect() } else { sheet });
    } else if args.format == Format::Json {
        show_json(&card_file(found.into_iter()));
    } else if found.is_empty() {
        let near = cards.suggestions(&args.words.join(" ")).join(", ");
        eprintln!(
            "no card matches{}",
            if near.is_empty() { near } else { format!("; nearest names: {}", clean(&near)) }
        );
    } else {
        let header = CARD_COLUMNS.map(str::to_owned).into();
        show(&table(&[header].into_iter().chain(found.into_iter().map(card_row)).collect::<Vec<_>>()));
    }
    Ok(())
}

/// JSON, with a card on each line.
pub fn card_file<'a>(cards: impl Iterator<Item = &'a Card>) -> String {
    let cards: Vec<String> = cards.map(|card| format!("\n  {}", card.to_json())).collect();
    format!("{{\"cards\": [{}\n]}}", cards.join(","))
}

impl List {
    fn has_words(&self, card: &Card) -> bool {
        let names = [&card.id, &card.name, &card.name_en, &card.furigana, &card.rising_from, &card.class];
        let effects = Language::ALL.map(|language| card.text(language).into_owned());
        let texts = names.into_iter().chain(&effects).chain(&card.tags).chain(&card.skills);
        let texts: Vec<String> =
            texts.map(String::as_str).chain(card.can_guard().then_some("guard ガード")).map(fold).collect();
        self.words.iter().all(|word| texts.iter().any(|text| text.contains(&fold(word))))
    }

    fn admits(&self, card: &Card) -> bool {
        (self.words.is_empty() || self.has_words(card))
            && self.card_type.is_none_or(|card_type| card_type == card.card_type)
            && self.element.is_none_or(|element| element == card.element())
            && self.tag.as_ref().is_none_or(|tag| card.tags.iter().any(|other| fold(other) == fold(tag)))
            && self.class.as_ref().is_none_or(|class| fold(class) == fold(&card.class))
            && self.cost.is_none_or(|cost| cost == card.cost() && card.card_type != CardType::FirstEnergy)
            && (!self.unenforced || card.is_unenforced())
    }
}
