//! `cardhall arena`.

mod decks;
mod entrants;
mod outside;
mod report;

use std::{num::NonZeroUsize, path::PathBuf, thread, time::Duration};

use anyhow::{anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use self::{
    entrants::{Entrants, pairs},
    outside::{OverGrpc, Venue},
    report::Report,
};
use super::shared::arguments::{OptionArgs, seconds};
use crate::{
    api::Hosted,
    arena::{Contest, Forfeit, InProcess, Played, Schedule, Terms},
    terminal,
    wire::Kind,
};

#[derive(clap::Args)]
pub struct Args {
    /// The game, such as duel, algolike or birdhead
    #[arg(long, value_name = "KIND")]
    game: String,
    #[command(flatten)]
    options: OptionArgs,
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
    /// Play every pair of the bots, and show a cross table
    #[arg(long)]
    round_robin: bool,
    /// The seats at a round robin's table, which a pair takes in turn [default: the game's usual number]
    #[arg(long, value_name = "N", requires = "round_robin")]
    seats: Option<NonZeroUsize>,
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

pub fn run(args: Args, hosted: &Hosted) -> anyhow::Result<()> {
    let report = args.play(hosted)?;
    terminal::show(&if args.json { serde_json::to_string(&report)? + "\n" } else { report.text() });
    Ok(())
}

impl Args {
    fn play(&self, hosted: &Hosted) -> anyhow::Result<Report> {
        let kind = hosted.registry.named(&self.game)?;
        let entrants = Entrants::new(kind, &self.bots, &self.decks)?;
        let (contests, seats) = self.contests(kind, entrants.labels.len())?;
        let mut terms = Terms { options: kind.fill_options(seats, &self.options.values())?, ..Terms::usual(kind) };
        terms.decks = decks::plan(kind, &entrants.labels)?.unwrap_or(terms.decks);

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
            contests.iter().map(|contest| contest.run(threads, || InProcess::new(&bots, &terms), on_game)).collect()
        } else {
            let venue = Venue::open(hosted, self.timeout, self.replays.clone())?;
            let new_runner = || OverGrpc::new(&venue, &entrants, &terms);
            contests.iter().map(|contest| contest.run(threads, new_runner, on_game)).collect()
        };
        progress.finish_and_clear();
        Ok(Report::new(kind.name, self.seed, entrants.labels, results?, self.round_robin))
    }

    fn threads(&self) -> NonZeroUsize {
        let chosen = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        chosen.or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }

    /// Also gives the number of seats in each game.
    fn contests(&self, kind: &Kind, entrants: usize) -> anyhow::Result<(Vec<Contest>, usize)> {
        let games = self.games.unwrap_or(if self.sequential { 100_000 } else { 1000 });
        let contest = |schedule| Contest { schedule, games, sequential: self.sequential };
        if !self.round_robin {
            let advice = if entrants > *kind.seats.end() { "; add --round-robin" } else { "" };
            let seats = kind
                .seat_count(entrants)
                .map_err(|error| anyhow!("{error}, and --bots names one bot a seat{advice}"))?;
            return Ok((vec![contest(Schedule::rotations(seats, self.seed))], seats));
        }
        let seats = kind.seat_count(self.seats.map_or(0, NonZeroUsize::get))?;
        ensure!((2..=100).contains(&entrants), "a round robin takes 2 to 100 bots or decks, not {entrants}");
        Ok((pairs(entrants).map(|pair| contest(Schedule::pairing(pair, entrants, seats, self.seed))).collect(), seats))
    }
}
