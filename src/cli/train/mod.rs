//! `cardhall train`.

mod run;

use std::{
    num::NonZeroUsize,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use self::run::Progress;
use super::shared::{
    arguments::{OptionArgs, seconds, threads},
    interrupt,
    training::{OwnRun, OwnTrainer, RunArgs, progress_bar},
};
use crate::{
    arena::{DeckPlan, Schedule, Terms},
    bots::{Trust, learning::Learner},
    engine::pace::Stop,
    terminal::{clean, show},
    text::quoted,
    training::{GAMES_A_BATCH, Opponent, Score, Table},
    wire::{Kind, MODEL_BOT, Options, Registry},
};

const ITSELF: &str = "self";
/// How often in a run it prints its results and saves.
const REPORTS: f32 = 20.0;

#[derive(clap::Args)]
pub struct Args {
    /// Any game that has features, such as duel, algolike or birdhead
    #[arg(long, value_name = "KIND")]
    game: String,
    /// The bot to train: onnx, in birdhead sarsa, or in duel learned [default: sarsa in birdhead, and onnx in the others]
    #[arg(long, value_name = "BOT")]
    bot: Option<String>,
    #[command(flatten)]
    run: RunArgs,
    /// The games in play at once, of which 16 at most are used; not for sarsa [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    model: ModelArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For onnx")]
struct ModelArgs {
    /// Train for this long, instead of a number of games; the file then depends on the machine's speed
    #[arg(long, value_name = "SECONDS", value_parser = seconds, conflicts_with = "games")]
    seconds: Option<Duration>,
    /// Built-in bots, models, or self; each game draws one for all the other seats [default: random]
    #[arg(long, value_name = "BOT,BOT,..", value_delimiter = ',')]
    against: Vec<String>,
    /// The number of seats, where the game has a choice
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    players: Option<u16>,
    #[command(flatten)]
    options: OptionArgs,
}

pub fn run(args: Args, registry: &'static Registry, trainers: &[OwnTrainer]) -> anyhow::Result<()> {
    let (kind, bot) = (registry.named(&args.game)?, args.bot.as_deref());
    let trainers = trainers.iter().filter(|own| own.game == kind.name);
    match (bot, trainers.clone().find(|own| bot.map_or(own.is_default, |bot| bot == own.bot))) {
        (Some(MODEL_BOT) | None, None) => args.model.train(kind, &args.run, threads(args.threads), trainers),
        (_, Some(own)) => {
            let unused_threads = args.threads.filter(|_| matches!(own.run, OwnRun::OneThread(_))).map(|_| "--threads");
            if let Some(flag) = args.model.first_given().or(unused_threads) {
                bail!("{} is not trained with {flag}; leave it out, or train a model with --bot {MODEL_BOT}", own.bot);
            }
            if args.run.out.extension().is_some_and(|end| end.eq_ignore_ascii_case("onnx")) {
                eprintln!(
                    "warning: this trains {}, whose file is not ONNX; for a model, give --bot {MODEL_BOT}",
                    own.bot
                );
            }
            match own.run {
                OwnRun::OneThread(run) => run(args.run),
                OwnRun::Threads(run) => run(args.run, threads(args.threads)),
            }
        }
        (Some(bot), None) => {
            let names: Vec<_> = trainers.map(|own| own.bot).chain([MODEL_BOT]).collect();
            bail!("{} has no bot {} to train; choose from {}", kind.name, quoted(bot), names.join(", "))
        }
    }
}

impl ModelArgs {
    fn first_given(&self) -> Option<&'static str> {
        let flags = [
            ("--seconds", self.seconds.is_some()),
            ("--against", !self.against.is_empty()),
            ("--players", self.players.is_some()),
            ("--option", !self.options.values::<Options>().is_empty()),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }

    fn opponents(&self) -> Vec<&str> {
        if self.against.is_empty() { vec!["random"] } else { self.against.iter().map(|name| name.trim()).collect() }
    }

    fn table(&self, kind: &'static Kind, seed: u64) -> anyhow::Result<Table> {
        let seats = kind.seat_count(self.players.unwrap_or(0).into())?;
        let options = kind.fill_options(seats, &self.options.values())?;
        let opponent = |name| match name {
            ITSELF => Ok(Opponent::Itself),
            _ => kind.bot(name, Trust::Operator).map(Opponent::Bot),
        };
        Ok(Table {
            terms: Terms { kind, options, decks: DeckPlan::usual(kind), keeps_steps: false },
            space: *kind.features()?,
            schedule: Schedule::fixed_seats(seats, seed),
            opponents: self.opponents().into_iter().map(opponent).collect::<Result<_, _>>().context("--against")?,
        })
    }

    fn train<'a>(
        &self,
        kind: &'static Kind,
        args: &RunArgs,
        threads: NonZeroUsize,
        other_trainers: impl Iterator<Item = &'a OwnTrainer>,
    ) -> anyhow::Result<()> {
        ensure!(args.curve.is_none(), "no curve is drawn for a model; leave out --curve");
        kind.features()?;
        let path = args.out.display();
        let others: String =
            other_trainers.map(|own| format!(", or --bot {} if the file is that bot's", own.bot)).collect();
        let unusable = |error| anyhow!("cannot resume from {path}: {error:#}; give --out another file{others}");
        let earlier = args.out.exists().then(|| run::load(&args.out, kind)).transpose().map_err(unusable)?;
        let mut progress = earlier.as_ref().map_or(Progress::new(args), |(_, progress)| *progress);
        let table = self.table(kind, progress.seed)?;
        let mut learner = match earlier {
            Some((learner, _)) => {
                progress.games_planned = args.resume(progress.seed, progress.games_played, progress.games_planned)?;
                learner
            }
            None => table.new_learner(progress.seed)?,
        };
        interrupt::catch()?;
        let (seats, opponents) = (table.schedule.contestants(), clean(&self.opponents().join(", ")));
        show(&format!("Training at {seats} seats against {opponents}.\n"));

        let before = progress.games_played;
        self.spend_budget(&table, &mut learner, &mut progress, args, threads)?;
        let played = progress.games_played;
        ensure!(
            self.seconds.is_none() || played > before || interrupt::check().is_err(),
            "it learnt nothing, since that was too short for {GAMES_A_BATCH} games; give more --seconds"
        );
        match progress.is_finished() {
            true => show(&format!("Trained on {played} games. Play it as {MODEL_BOT}:model={path}.\n")),
            false => args.say_stopped(played, progress.games_planned),
        }
        Ok(())
    }

    /// Until it is gone, or Ctrl-C comes. The file is saved at the start, at each report and at the end.
    fn spend_budget(
        &self,
        table: &Table,
        learner: &mut Learner,
        progress: &mut Progress,
        args: &RunArgs,
        threads: NonZeroUsize,
    ) -> anyhow::Result<()> {
        let (started, limit) = (Instant::now(), self.seconds);
        let go_on = move || match limit {
            Some(limit) if started.elapsed() >= limit => Err(Stop::OverLimit(limit)),
            _ => interrupt::check().map_err(|_| Stop::Cancelled),
        };
        let spent = |progress: &Progress| match limit {
            Some(limit) => started.elapsed().div_duration_f32(limit).min(1.0),
            None => progress.games_played as f32 / progress.games_planned as f32,
        };
        let (last_game, bar) = match limit {
            Some(_) => {
                let style = ProgressStyle::with_template("{spinner} {human_pos} games in {elapsed}")?;
                (u32::MAX, ProgressBar::no_length().with_style(style))
            }
            None => (progress.games_planned, progress_bar(progress.games_played, progress.games_planned)?),
        };
        let report = |learner: &Learner, progress: &Progress, Score { wins, games }| {
            run::save(&args.out, table.terms.kind, learner, *progress)?;
            if games > 0 {
                let (played, percent) = (progress.games_played, 100.0 * wins / games as f64);
                bar.suspend(|| show(&format!("{played:>10} games: won {percent:.1}% of the last {games} with bots\n")));
            }
            anyhow::Ok(())
        };

        let (mut score, mut reports) = (Score::default(), (spent(progress) * REPORTS) as u32);
        report(learner, progress, score)?;
        while progress.games_played < last_game {
            let (start, end) = (progress.games_played, progress.games_played.saturating_add(GAMES_A_BATCH));
            let games = start.into()..end.min(last_game).into();
            let Some(batch) = table.teach(learner, games, spent(progress), threads, go_on)? else { break };
            score += batch;
            progress.games_played = end.min(last_game);
            if limit.is_some() {
                progress.games_planned = progress.games_played;
            }
            bar.set_position(progress.games_played.into());
            let due = (spent(progress) * REPORTS) as u32;
            if std::mem::replace(&mut reports, due) < due {
                report(learner, progress, std::mem::take(&mut score))?;
            }
        }
        bar.finish_and_clear();
        report(learner, progress, score)
    }
}
