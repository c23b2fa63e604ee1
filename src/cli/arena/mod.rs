//! `cardhall arena`.

mod outside;
mod report;
mod resume;
mod saving;

use std::{num::NonZeroUsize, path::PathBuf, time::Duration};

use anyhow::{anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use self::{
    outside::{OverGrpc, Timeouts, Venue},
    report::Report,
    resume::Checkpoint,
    saving::{Save, Saver},
};
use super::shared::{
    arguments::{OptionArgs, seconds, threads},
    deck_plan,
    entrants::{Entrants, pairs},
    interrupt,
};
use crate::{
    api::Hosted,
    arena::{Contest, Fixture, Forfeit, InProcess, Played, Progress, Runner, Schedule, Terms, pauses},
    hall::digest,
    terminal,
    wire::Kind,
};

const USUAL_STARTUP: Duration = Duration::from_secs(60);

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
    /// Decks to go through in every pairing, as the starter decks otherwise are
    #[arg(long, value_name = "DECK", num_args = 1.., value_delimiter = ',', conflicts_with = "decks")]
    deck_pool: Vec<String>,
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
    /// The seconds that a program has for a decision
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// The seconds that a program has to start and make its first move [default: 60, or --timeout if that is more]
    #[arg(long, value_name = "S", value_parser = seconds)]
    startup_timeout: Option<Duration>,
    /// Keep the replays of these games
    #[arg(long, value_name = "WHICH", ignore_case = true)]
    save: Option<Save>,
    /// Go on with the run that this same command began, and that was cut short
    #[arg(long)]
    resume: bool,
    /// The folder for replays, and for what --resume needs
    #[arg(long, value_name = "DIR", default_value = "arena-replays")]
    replays: PathBuf,
    /// Print one JSON object instead of tables
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, hosted: &Hosted) -> anyhow::Result<()> {
    let kind = hosted.registry.named(&args.game)?;
    let entrants = Entrants::new(kind, &args.bots, &args.decks)?;
    let (contests, seats) = args.contests(kind, entrants.labels.len())?;
    let options = kind.fill_options(seats, &args.options.values())?;
    let decks = match &args.deck_pool[..] {
        [] => deck_plan::plan(kind, &entrants.labels)?,
        pool => deck_plan::pool(kind, pool)?,
    };
    let terms = Terms { kind, options, decks, keeps_steps: args.save.is_some() };
    let run = Run { id: args.run_id(&terms, &entrants, &contests)?, args: &args, terms, entrants, contests };

    let checkpoint = Checkpoint::of(&args.replays, &run.id);
    let mut progress: Vec<_> = run.contests.iter().map(Contest::begin).collect();
    if args.resume {
        progress = checkpoint.read(&progress)?;
    } else if checkpoint.exists() {
        eprintln!("note: this run was begun before and cut short; without --resume it starts again");
    }
    let played = run.play(hosted, &mut progress);
    let results = progress.iter().map(Progress::standings).collect();
    let mut report = Report::new(kind.name, args.seed, run.entrants.labels, results, args.round_robin);
    report.interrupted = played.is_err();
    // A start that forgot --resume must not cost the games of the earlier one.
    let games = |progress: &[Progress]| progress.iter().map(Progress::games).sum::<u64>();
    let progress = checkpoint.read(&progress).ok().filter(|kept| games(kept) > games(&progress)).unwrap_or(progress);
    if report.games == 0 {
        return played;
    }
    terminal::show(&if args.json { serde_json::to_string(&report)? + "\n" } else { report.text() });
    played.map(|()| checkpoint.remove()).map_err(|error| match checkpoint.write(&progress) {
        Ok(()) => anyhow!("{error:#}; to go on, repeat the command with --resume"),
        Err(unkept) => anyhow!("{error:#}; it cannot be resumed: {unkept:#}"),
    })
}

struct Run<'a> {
    id: String,
    args: &'a Args,
    terms: Terms,
    entrants: Entrants,
    contests: Vec<Contest>,
}

impl Run<'_> {
    fn play(&self, hosted: &Hosted, progress: &mut [Progress]) -> anyhow::Result<()> {
        let Self { args, terms, entrants, .. } = self;
        interrupt::catch()?;
        pauses::watch();
        if let Some(bots) = entrants.built_in() {
            return self.play_with(|| InProcess::new(&bots, terms), progress);
        }
        let startup = args.startup_timeout.unwrap_or(args.timeout.max(USUAL_STARTUP));
        let venue = Venue::open(hosted, Timeouts { decision: args.timeout, startup }, args.replays.clone())?;
        self.play_with(|| OverGrpc::new(&venue, entrants, terms), progress)
    }

    fn play_with<R: Runner>(&self, new_runner: impl Fn() -> R + Sync, progress: &mut [Progress]) -> anyhow::Result<()> {
        let Self { id, args, terms, entrants, contests } = self;
        let saver = args.save.map(|which| Saver { which, folder: &args.replays, run: id, terms, entrants });
        let (mut games, mut saved) = (progress.iter().map(Progress::games).sum(), 0);
        let bar = ProgressBar::new(contests.iter().map(|contest| contest.games).sum())
            .with_style(ProgressStyle::with_template("{bar:40} {human_pos}/{human_len} games, {eta} left")?)
            .with_position(games);
        bar.reset_eta();
        let mut on_game = |fixture: &Fixture<'_>, played: &Played| {
            games += 1;
            for Forfeit { contestant, reason, replay, .. } in &played.forfeits {
                let line =
                    format!("{} forfeits: {reason}; see {}", entrants.labels[*contestant].name, replay.display());
                bar.suspend(|| eprintln!("{}", terminal::clean(&line)));
            }
            if let Some(saver) = &saver {
                saved += u64::from(saver.offer(games, fixture, played)?);
            }
            bar.inc(1);
            Ok(())
        };
        let played = contests.iter().zip(progress).try_for_each(|(contest, progress)| {
            contest.go_on(progress, threads(args.threads), || Interruptible(new_runner()), &mut on_game)
        });
        bar.finish_and_clear();
        if saver.is_some() {
            eprintln!("replays saved in {}: {saved}", args.replays.display());
        }
        played
    }
}

struct Interruptible<R>(R);

impl<R: Runner> Runner for Interruptible<R> {
    fn play(&mut self, fixture: &Fixture<'_>) -> anyhow::Result<Played> {
        interrupt::unless(|| self.0.play(fixture))
    }
}

impl Args {
    /// The same for two commands that play the same games.
    fn run_id(&self, terms: &Terms, entrants: &Entrants, contests: &[Contest]) -> anyhow::Result<String> {
        let decks: Vec<_> = terms.decks.decks().iter().map(|deck| deck.to_stored()).collect();
        let format = (self.round_robin, self.seats, self.sequential, contests[0].games);
        let run =
            (terms.kind.name, &terms.options, &entrants.labels, entrants.file_digests(), decks, self.seed, format);
        Ok(hex::encode(&digest(serde_json::to_string(&run)?)[..4]))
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
