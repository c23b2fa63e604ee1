//! `cardhall bench engine`: the rules alone, on one thread.

use std::{
    hint::black_box,
    sync::Arc,
    time::{Duration, Instant},
};

use rand::SeedableRng;

use crate::{
    bots::{self, Context},
    cards::{CardList, Deck},
    cli::shared::arguments::seconds,
    engine::{NoEvents, Rng, Seed, Viewer},
    terminal,
    wire::{
        Wire,
        kinds::{self, ForGame},
        pb::GameKind,
    },
};

const SIMULATIONS: u64 = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// How long to measure each figure
    #[arg(long, value_name = "S", default_value = "3", value_parser = seconds)]
    seconds: Duration,
    /// Only this game [default: each in turn]
    #[arg(long, value_name = "KIND", value_parser = kinds::parse)]
    game: Option<GameKind>,
    /// Print one JSON line for each game
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Figures {
    game: &'static str,
    random_decisions_per_s: u64,
    ismcts_simulations_per_s: u64,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let cards = CardList::shipped();
    let row = |game: &str, decisions: &str, simulations: &str| format!("{game:<10}{decisions:>20}{simulations:>24}\n");
    if !args.json {
        terminal::show(&row("game", "random decisions/s", "search simulations/s"));
    }
    let chosen = kinds::KINDS.iter().filter(|&&kind| args.game.is_none_or(|game| game == kind));
    for figures in chosen.filter_map(|&kind| kinds::for_game(kind, Measure { time: args.seconds, cards: &cards })) {
        let figures = figures?;
        let [decisions, simulations] = [figures.random_decisions_per_s, figures.ismcts_simulations_per_s]
            .map(|rate| indicatif::HumanCount(rate).to_string());
        let line = if args.json {
            serde_json::to_string(&figures)? + "\n"
        } else {
            row(figures.game, &decisions, &simulations)
        };
        terminal::show(&line);
    }
    Ok(())
}

struct Measure<'a> {
    time: Duration,
    cards: &'a Arc<CardList>,
}

impl ForGame for Measure<'_> {
    type Output = anyhow::Result<Figures>;

    fn call<G: Wire>(self) -> Self::Output {
        let setups = self.setups::<G>();
        let mut setups = setups.iter().cycle();
        let mut deal = |rng: &mut Rng| G::deal(setups.next().expect("a cycle"), &Seed::from_rng(rng), &mut NoEvents);
        let (mut rng, mut legal) = (Rng::seed_from_u64(1), Vec::new());

        let random_decisions_per_s = self.rate(|| {
            let mut decisions = 0;
            // Many games between two looks at the clock, which costs as much as several decisions.
            for _ in 0..64 {
                let mut game = deal(&mut rng);
                while let Some(seat) = game.to_act().first() {
                    game.apply(seat, game.random_action(seat, &mut rng, &mut legal), &mut NoEvents);
                    decisions += 1;
                }
                black_box(game.outcome());
            }
            decisions
        });

        let context = Context { cards: self.cards.clone(), request_cap: None };
        let search = bots::build::<G>(&format!("search:sims={SIMULATIONS}:rollout=random"), &context)?;
        let ismcts_simulations_per_s = self.rate(|| {
            let game = deal(&mut rng);
            let seat = game.to_act().first().expect("a new game is not over");
            game.legal_actions(seat, &mut legal);
            black_box(search.choose(&game.view(Viewer::Seat(seat)), &legal, &mut rng));
            // With one legal action there is nothing to search.
            if legal.len() > 1 { SIMULATIONS } else { 0 }
        });
        Ok(Figures { game: G::NAME, random_decisions_per_s, ismcts_simulations_per_s })
    }
}

impl Measure<'_> {
    /// The usual number of seats; with decks, every pair of starter decks.
    fn setups<G: Wire>(&self) -> Vec<G::Setup> {
        if !G::USES_DECKS {
            return vec![G::setup(G::USUAL_SEATS, &[])];
        }
        let decks = || self.cards.starters().iter().map(|starter| &starter.deck);
        let pairs = decks().flat_map(|one| decks().map(move |other| [one, other]));
        let seated = |pair: [&Arc<Deck>; 2]| pair.into_iter().cycle().take(G::USUAL_SEATS).cloned().collect::<Vec<_>>();
        pairs.map(|pair| G::setup(G::USUAL_SEATS, &seated(pair))).collect()
    }

    /// Repeats `work`, which says how much it did, and gives the amount a second.
    fn rate(&self, mut work: impl FnMut() -> u64) -> u64 {
        let (started, mut done) = (Instant::now(), 0);
        while done == 0 || started.elapsed() < self.time {
            done += work();
        }
        (done as f64 / started.elapsed().as_secs_f64()).round() as u64
    }
}
