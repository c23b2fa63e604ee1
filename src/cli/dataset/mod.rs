//! `cardhall dataset`.

mod npz;
mod rows;

use std::{ops::ControlFlow, path::PathBuf};

use anyhow::{Context, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use prost::Message;

use self::{npz::Spool, rows::Rows};
use super::shared::{
    arguments::{OptionArgs, threads},
    block_on,
    database::{self, ROWS_AT_ONCE},
    deck_plan,
    entrants::Entrants,
    interrupt,
};
use crate::{
    arena::{InProcess, Schedule, Terms, in_order},
    hall::{Archive, DeckStore, GameId},
    store::{Access, Location},
    terminal::{clean, show},
    wire::{Kind, Reason, Registry, pb},
};

const USUAL_GAMES: u64 = 1000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").args(["bots", "db"]).required(true))]
pub struct Args {
    /// The game, such as duel, algolike or birdhead
    #[arg(long, value_name = "KIND")]
    game: String,
    /// One built-in bot or model for each seat, such as greedy,greedy
    #[arg(long, value_name = "BOT,BOT,..")]
    bots: Vec<String>,
    /// Take the finished games of this SQLite file or postgres:// URL instead
    #[arg(long, value_name = "PATH", conflicts_with_all = ["option", "seed", "decks", "threads"])]
    db: Option<Location>,
    /// The number of games [default: 1000; with --db, all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    games: Option<u64>,
    /// The file to write, which numpy.load reads
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    options: OptionArgs,
    /// Decides the deals and the bots' choices
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Starter decks or deck files: one for each bot, or one for all [default: the starter decks in turn]
    #[arg(long, value_name = "DECK,DECK,..", value_delimiter = ',')]
    decks: Vec<String>,
    /// The games in play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub fn run(args: Args, registry: &'static Registry) -> anyhow::Result<()> {
    let kind = registry.named(&args.game)?;
    let unwritable = || format!("cannot write {}", args.out.display());
    let (space, is_npz) = (kind.features()?, args.out.extension().is_some_and(|end| end.eq_ignore_ascii_case("npz")));
    // It would be easy to name the database here.
    ensure!(is_npz || !args.out.exists(), "{} exists, and is no .npz file; choose another", args.out.display());
    interrupt::catch()?;
    let mut spool = Spool::new(&args.out, space).with_context(unwritable)?;
    let progress = ProgressBar::no_length();
    match &args.db {
        Some(location) => block_on(read_games(location, registry, kind, args.games, &mut spool, &progress))?,
        None => args.play_games(kind, &mut spool, &progress)?,
    }
    ensure!(spool.games > 0, "the database has no finished games of {}", kind.name);
    let (rows, games) = (spool.rows, spool.games);
    spool
        .finish(&format!("game={} features_version={}", kind.name, space.version), &progress)
        .with_context(unwritable)?;
    progress.finish_and_clear();
    show(&format!("wrote {rows} rows of {games} games to {}\n", args.out.display()));
    Ok(())
}

impl Args {
    fn play_games(&self, kind: &'static Kind, spool: &mut Spool, progress: &ProgressBar) -> anyhow::Result<()> {
        let entrants = Entrants::new(kind, &self.bots, &self.decks)?;
        let bots = entrants.built_in().context("a program cannot play here; have it play on a server, and use --db")?;
        let seats = kind.seat_count(bots.len()).map_err(|error| anyhow!("{error}, and --bots names one bot a seat"))?;
        let options = kind.fill_options(seats, &self.options.values())?;
        let terms = Terms { kind, options, decks: deck_plan::plan(kind, &entrants.labels)?, keeps_steps: false };
        let (schedule, games, space) =
            (Schedule::fixed_seats(seats, self.seed), self.games.unwrap_or(USUAL_GAMES), kind.features()?);

        progress.set_style(ProgressStyle::with_template("{bar:40} {human_pos}/{human_len} games, {eta} left")?);
        progress.set_length(games);
        let play = |runner: &mut InProcess, number| {
            interrupt::unless(|| {
                let mut rows = Rows::new(space);
                let note = |position: &_, seat, choice| Ok(rows.add(position, seat, &choice)?);
                let outcome = runner.play_showing(&schedule.fixture(number), note)?.outcome;
                Ok((rows, outcome))
            })
        };
        in_order::run(
            0..games,
            threads(self.threads),
            || InProcess::new(&bots, &terms),
            play,
            |_, (rows, outcome)| {
                progress.inc(1);
                spool.add(rows, &outcome).map(ControlFlow::Continue)
            },
        )
    }
}

/// In the order of their creation.
async fn read_games(
    location: &Location,
    registry: &'static Registry,
    kind: &'static Kind,
    most: Option<u64>,
    spool: &mut Spool,
    progress: &ProgressBar,
) -> anyhow::Result<()> {
    let store = database::open(location, Access::Read).await?;
    let (archive, space) =
        (Archive { store: &store, registry, decks: &DeckStore::new(store.clone(), registry) }, kind.features()?);
    progress.set_style(ProgressStyle::with_template("{spinner} {human_pos} games")?);
    let mut last = 0;
    'games: while let games @ [.., (newest, _)] = &store.setups_after(last, ROWS_AT_ONCE).await?[..] {
        for (id, setup) in games {
            interrupt::check()?;
            let setup = pb::GameSetup::decode(&setup[..]).ok();
            if setup.is_some_and(|setup| (setup.kind, setup.rules_version) != (kind.id, kind.rules_version)) {
                continue;
            }
            let mut rows = Rows::new(space);
            match archive.decisions(GameId(*id), |position, seat, choice| rows.add(position, seat, &choice)).await {
                Ok(Some(outcome)) => spool.add(rows, &outcome)?,
                Err(error) if error.reason == Reason::DamagedData => {
                    progress.suspend(|| eprintln!("warning: {}; it is left out", clean(&error.message)));
                }
                Err(error) if error.reason != Reason::NoSuchGame => return Err(error.into()),
                _ => {}
            }
            progress.set_position(spool.games);
            if Some(spool.games) == most {
                break 'games;
            }
        }
        last = *newest;
    }
    store.close().await;
    Ok(store.check_undisturbed()?)
}
