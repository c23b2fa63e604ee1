//! `cardhall lab`: what cards are worth, and how to improve a deck.

mod plot;
mod prices;
mod study;
mod text;

use std::{
    any::Any,
    collections::HashSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::{Value, json};

use self::plot::Plot;
use super::calls;
use crate::{
    api::Hosted,
    bots::Trust,
    cli::shared::{
        arguments::threads,
        deck_plan, files, show_json,
        venue::{self, Venue, VenueArgs},
    },
    games::duel::{
        self,
        cards::{Card, CardList, Deck},
        decks::DuelDecks,
        lab::{Judge, Lab, Progress},
        server::ArenaArgs,
    },
    terminal::{clean, show, words::LanguageArgs},
    text::quoted,
    wire::DeckRules,
};

const GREEDY_GAMES: u64 = 8000;
/// Any other bot takes hundreds of times as long.
const OTHER_GAMES: u64 = 400;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Price cards by the change in win share that each brings to decks that can play it; needs no server
    Cards {
        /// Price only these, by name or id [default: the cards of --cards, or else the built-in ones]
        #[arg(value_name = "CARD")]
        names: Vec<String>,
        #[command(flatten)]
        options: Options,
    },
    /// Play a deck against the starter decks, and find the swaps that help it most
    Deck {
        /// A starter deck, a deck file, or else a stored deck's name or id
        deck: String,
        #[command(flatten)]
        options: Options,
        #[command(flatten)]
        venue: Box<VenueArgs>,
    },
}

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    files: ArenaArgs,
    /// The bot that plays both seats, such as learned:sims=1, which is quick, or normal
    #[arg(long, default_value = "greedy")]
    bot: String,
    /// The games behind each figure [default: 8000 with greedy, 400 with another bot]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000_000))]
    games: Option<u64>,
    /// Decides the decks, the deals and the bot's choices
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The games in play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print one JSON object instead of tables
    #[arg(long)]
    json: bool,
    /// Also draw the changes and their intervals in this file
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path)]
    plot: Option<PathBuf>,
    #[command(flatten)]
    language: LanguageArgs,
}

/// A slip must not overwrite a card file or a deck.
fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_svg = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    Some(text.into()).filter(is_svg).ok_or("the plot is an SVG picture, so give a name that ends in .svg")
}

/// One result in each of its forms.
struct Report {
    text: String,
    json: Value,
    plot: Plot,
}

impl Command {
    pub fn run(self, hosted: &Hosted) -> anyhow::Result<()> {
        let (Self::Cards { options, .. } | Self::Deck { options, .. }) = &self;
        options.language.choose();
        let cards = ArenaArgs { cards: options.files.cards.clone() }.load()?.cards;
        match &self {
            Self::Cards { names, .. } => {
                ensure!(options.files.cards.is_empty() || !cards.added().is_empty(), "the card files hold no cards");
                let chosen = choose_cards(names, &cards)?;
                options.run(&cards, |lab| Ok(prices::report(&lab.price(&cards, &chosen)?)))
            }
            Self::Deck { deck: name, venue, .. } => {
                let deck = find_deck(name, &cards, venue, hosted)?;
                options.run(&cards, |lab| Ok(study::report(name, &lab.study(&deck, &cards)?)))
            }
        }
    }
}

impl Options {
    fn run(&self, cards: &Arc<CardList>, work: impl FnOnce(&Lab) -> anyhow::Result<Report>) -> anyhow::Result<()> {
        let judge = Judge::named(&duel::kind(cards), &self.bot, Trust::Operator)?;
        if let Some(path) = &self.plot {
            // Better to hear of it before the games than after.
            files::begin(path).with_context(|| format!("cannot write {}", path.display()))?;
        }
        let games = self.games.unwrap_or(if matches!(judge, Judge::Greedy) { GREEDY_GAMES } else { OTHER_GAMES });
        let bar = ProgressBar::no_length()
            .with_style(ProgressStyle::with_template("{bar:40} {human_pos}/{human_len} games, {eta} left")?)
            .with_finish(ProgressFinish::AndClear);
        let lab = Lab { judge, seed: self.seed, games, threads: threads(self.threads), progress: &bar };
        let Report { text, mut json, plot } = work(&lab)?;
        bar.finish_and_clear();

        let games = lab.games_a_figure();
        let method = clean(&format!("{games} games of {} for each figure, seed {}", self.bot, self.seed));
        // The plot goes first, since a reader that leaves, as `head` does, ends the program.
        let plotted = self.plot.as_deref().map_or(Ok(()), |path| files::replace(path, plot.draw(&method)));
        if self.json {
            (json["bot"], json["games"], json["seed"]) = (json!(self.bot), json!(games), json!(self.seed));
            show_json(&json);
        } else {
            show(&format!("{method}\n\n{text}"));
        }
        plotted
    }
}

impl Progress for ProgressBar {
    fn expect_at_most(&self, games: u64) {
        self.set_length(games);
    }

    fn add_played(&self, games: u64) {
        self.inc(games);
    }
}

fn choose_cards(names: &[String], cards: &CardList) -> anyhow::Result<Vec<Arc<Card>>> {
    if names.is_empty() {
        return Ok(if cards.added().is_empty() { cards.cards() } else { cards.added() }.to_vec());
    }
    let find = |name: &String| {
        cards.find(name).cloned().ok_or_else(|| match clean(&cards.suggestions(name).join(", ")) {
            _ if Path::new(name).is_file() => anyhow!("{} is a file; put --cards before it", quoted(name)),
            near if near.is_empty() => anyhow!("no card is called {}", quoted(name)),
            near => anyhow!("no card is called {}; nearest names: {near}", quoted(name)),
        })
    };
    let (mut chosen, mut ids) = (names.iter().map(find).collect::<anyhow::Result<Vec<_>>>()?, HashSet::new());
    chosen.retain(|card| ids.insert(card.id.clone()));
    Ok(chosen)
}

fn find_deck(name: &str, cards: &Arc<CardList>, venue: &VenueArgs, hosted: &Hosted) -> anyhow::Result<Deck> {
    let rules = DuelDecks::new(cards.clone());
    let deck = if cards.starter(name).is_some() || Path::new(name).metadata().is_ok_and(|found| !found.is_dir()) {
        deck_plan::find(name, &rules)?
    } else {
        let stored =
            venue::block_on(async { calls::find(&Venue::to_look(venue, hosted).await?.player().await?, name).await })
                .with_context(|| format!("{} is neither a starter deck, a file nor a stored deck", quoted(name)))?;
        let advice = "the lab knows the built-in cards and those of --cards";
        rules.build(stored.list.unwrap_or_default()).map_err(|error| anyhow!("{}; {advice}", clean(&error.message)))?
    };
    let unenforced = clean(&deck.unenforced().join(", "));
    if !unenforced.is_empty() {
        eprintln!("warning: the text of these cards is not enforced, and so does nothing here: {unenforced}");
    }
    (&*deck as &dyn Any).downcast_ref().cloned().context("that is not a deck of the duel")
}
