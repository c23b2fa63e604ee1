//! `cardhall arena`.

mod decks;
mod entrants;
mod outside;
mod report;

use std::{num::NonZeroUsize, path::PathBuf, thread, time::Duration};

use anyhow::{Context as _, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use self::{
    entrants::Entrants,
    outside::{OverGrpc, Venue},
    report::Report,
};
use super::{shared::arguments::seconds, terminal};
use crate::{
    bots::arena::{Contest, Forfeit, InProcess, Played, Schedule},
    cards::CardList,
    wire::{
        Wire,
        kinds::{self, ForGame},
        pb::GameKind,
    },
};

#[derive(clap::Args)]
pub struct Args {
    /// The game, such as duel, algolike or birdhead
    #[arg(long, value_name = "KIND", value_parser = kinds::parse)]
    game: GameKind,
    /// One bot a seat, such as search:sims=1000,greedy; 'exec:python mybot.py' starts a program
    #[arg(long, value_name = "BOT,BOT,..", required = true)]
    bots: Vec<String>,
    /// The games to play, for each pair in a round robin [default: 1000; with --sequential, 100000 at most]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    games: Option<u64>,
    /// Decides the deals and the built-in bots' choices
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Starter decks or deck files: one for each bot, or one for all [default: the starter decks in turn]
    #[arg(long, value_name = "DECK,DECK,..", value_delimiter = ',')]
    decks: Vec<String>,
    /// A card file to add to the shipped cards; may be repeated
    #[arg(long, value_name = "FILE")]
    cards: Vec<PathBuf>,
    /// Play every pair of the bots, and show a cross table
    #[arg(long)]
    round_robin: bool,
    /// The seats at a round robin's table, which a pair takes in turn [default: the game's usual number]
    #[arg(long, value_name = "N", requires = "round_robin")]
    seats: Option<usize>,
    /// Stop as soon as the first bot is shown to be better or worse than the others
    #[arg(long, conflicts_with = "round_robin")]
    sequential: bool,
    /// The games in play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The seconds that a program has for a decision, its start-up included
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// The folder for the replays of games that a program forfeits
    #[arg(long, value_name = "DIR", default_value = "arena-replays")]
    replays: PathBuf,
    /// Print one JSON object instead of tables
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let report = kinds::for_game(args.game, &args).context("this build does not have that game")??;
    terminal::show(&if args.json { serde_json::to_string(&report)? + "\n" } else { report.text() });
    Ok(())
}

impl ForGame for &Args {
    type Output = anyhow::Result<Report>;

    fn call<G: Wire>(self) -> anyhow::Result<Report> {
        let cards = CardList::with_files(&self.cards)?;
        let entrants = Entrants::<G>::new(&self.bots, &self.decks, &cards)?;
        let contests = self.contests::<G>(entrants.labels.len())?;

        let progress = ProgressBar::new(contests.iter().map(|contest| contest.games).sum())
            .with_style(ProgressStyle::with_template("{bar:40} {human_pos}/{human_len} games, {eta} left")?);
        let on_game = |played: &Played| {
            for Forfeit { contestant, reason, replay, .. } in &played.forfeits {
                let line =
                    format!("{} forfeits: {reason}; see {}", entrants.labels[*contestant].name, replay.display());
                progress.suspend(|| eprintln!("{}", terminal::clean(&line)));
            }
            progress.inc(1);
        };
        let threads = self.threads();
        let results: anyhow::Result<Vec<_>> = if let Some(bots) = entrants.built_in() {
            let new_table = || InProcess::new(&bots, &entrants.decks);
            contests.iter().map(|contest| contest.run(threads, new_table, on_game)).collect()
        } else {
            let (venue, prior) = (Venue::open(&cards, self.timeout, self.replays.clone())?, G::prior(&cards));
            let new_table = || OverGrpc::new(&venue, &entrants, &prior);
            contests.iter().map(|contest| contest.run(threads, new_table, on_game)).collect()
        };
        progress.finish_and_clear();
        Ok(Report::new(G::NAME, self.seed, entrants.labels, results?, self.round_robin))
    }
}

impl Args {
    fn threads(&self) -> NonZeroUsize {
        let chosen = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        chosen.or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }

    fn contests<G: Wire>(&self, entrants: usize) -> anyhow::Result<Vec<Contest>> {
        let games = self.games.unwrap_or(if self.sequential { 100_000 } else { 1000 });
        let contest = |schedule| Contest { schedule, games, sequential: self.sequential };
        let (game, fewest, most) = (G::NAME, G::SEATS.start().to_owned(), G::SEATS.end().to_owned());
        let allowed = if fewest == most { fewest.to_string() } else { format!("{fewest} to {most}") };
        if !self.round_robin {
            ensure!(entrants >= fewest, "{game} seats {allowed} bots, and --bots names {entrants}");
            ensure!(entrants <= most, "{game} seats {allowed} bots, and --bots names {entrants}; add --round-robin");
            return Ok(vec![contest(Schedule::rotations(entrants, self.seed))]);
        }
        let seats = self.seats.unwrap_or(G::USUAL_SEATS);
        ensure!(G::SEATS.contains(&seats), "{game} has {allowed} seats, not {seats}");
        ensure!((2..=100).contains(&entrants), "a round robin takes 2 to 100 bots or decks, not {entrants}");
        Ok(pairs(entrants).map(|pair| contest(Schedule::pairing(pair, entrants, seats, self.seed))).collect())
    }
}

/// A round robin's pairs, in the order in which they play.
fn pairs(entrants: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..entrants).flat_map(move |one| (one + 1..entrants).map(move |other| [one, other]))
}
