//! `cardhall bench engine`: the rules alone, on one thread.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use rand::SeedableRng;

use crate::{
    bots::Trust,
    cli::shared::arguments::{OptionArgs, seconds},
    engine::{Rng, Seats, Seed, Setup},
    terminal,
    wire::{Deck, Kind, Options, Registry},
};

const SIMULATIONS: u64 = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// How long to measure each figure
    #[arg(long, value_name = "S", default_value = "3", value_parser = seconds)]
    seconds: Duration,
    /// Only this game [default: each in turn]
    #[arg(long, value_name = "KIND")]
    game: Option<String>,
    #[command(flatten)]
    options: OptionArgs,
    /// Print one JSON line for each game
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Figures {
    game: &'static str,
    random_decisions_per_s: u64,
    /// `None` for a game that has no search.
    ismcts_simulations_per_s: Option<u64>,
}

pub fn run(args: Args, registry: &Registry) -> anyhow::Result<()> {
    let kinds = match &args.game {
        Some(name) => std::slice::from_ref(registry.named(name)?),
        None => registry.kinds(),
    };
    let setups = kinds.iter().map(|kind| setups(kind, &args.options.values())).collect::<anyhow::Result<Vec<_>>>()?;
    let row = |game: &str, decisions: &str, simulations: &str| format!("{game:<10}{decisions:>20}{simulations:>24}\n");
    if !args.json {
        terminal::show(&row("game", "random decisions/s", "search simulations/s"));
    }
    for (kind, setups) in kinds.iter().zip(setups) {
        let figures = measure(kind, &setups, args.seconds);
        let [decisions, simulations] = [Some(figures.random_decisions_per_s), figures.ismcts_simulations_per_s]
            .map(|rate| rate.map_or("-".to_owned(), |rate| indicatif::HumanCount(rate).to_string()));
        let line = if args.json {
            serde_json::to_string(&figures)? + "\n"
        } else {
            row(figures.game, &decisions, &simulations)
        };
        terminal::show(&line);
    }
    Ok(())
}

/// The usual number of seats; with decks, every pair of starter decks.
fn setups(kind: &Kind, options: &Options) -> anyhow::Result<Vec<Setup>> {
    let seats = kind.usual_seats;
    let Some(rules) = &kind.decks else { return Ok(vec![kind.setup(seats, options, &[])?]) };
    let decks = || rules.starters().iter().map(|starter| &starter.deck);
    let pairs = decks().flat_map(|one| decks().map(move |other| [one, other]));
    let seated = |pair: [&Deck; 2]| pair.into_iter().cycle().take(seats).cloned().collect::<Vec<_>>();
    Ok(pairs.map(|pair| kind.setup(seats, options, &seated(pair))).collect::<Result<_, _>>()?)
}

fn measure(kind: &Kind, setups: &[Setup], time: Duration) -> Figures {
    let mut position = (kind.deal)(&setups[0], &Seed::from_number(0), None);
    let (mut setups, mut rng) = (setups.iter().cycle(), Rng::seed_from_u64(1));

    let random_decisions_per_s = rate(time, || {
        let mut decisions = 0;
        // Many games between two looks at the clock, which costs as much as several decisions.
        for setup in setups.by_ref().take(64) {
            position.deal_again(setup, &Seed::from_rng(&mut rng));
            decisions += position.play_at_random(Seats::ALL, usize::MAX, &mut rng) as u64;
            black_box(position.outcome());
        }
        decisions
    });

    let search = kind.bot(&format!("search:sims={SIMULATIONS}:rollout=random"), Trust::Operator);
    let ismcts_simulations_per_s = search.inspect_err(|error| eprintln!("note: {error}")).ok().map(|search| {
        rate(time, || {
            position.deal_again(setups.next().expect("a cycle"), &Seed::from_rng(&mut rng));
            // With one legal action there is nothing to search, so the game goes on to its first choice.
            while let Some(seat) = position.to_act().first() {
                black_box(search.choose(&mut *position, seat, &mut rng));
                if position.legal_count(seat) > 1 {
                    return SIMULATIONS;
                }
                position.take_listed(seat, 0);
            }
            0
        })
    });
    Figures { game: kind.name, random_decisions_per_s, ismcts_simulations_per_s }
}

/// Repeats `work`, which says how much it did, and gives the amount a second.
fn rate(time: Duration, mut work: impl FnMut() -> u64) -> u64 {
    let (started, mut done) = (Instant::now(), work());
    while started.elapsed() < time {
        done += work();
    }
    (done as f64 / started.elapsed().as_secs_f64()).round() as u64
}
