//! Seeded random games, which every check looks at.

use rand::{RngExt, SeedableRng, seq::IteratorRandom};

use super::Audit;
use crate::engine::{Game, Infer, NoEvents, Rng, Seat, Seed, Setup, Viewer};

/// A game that is longer than this counts as endless.
const MOST_STEPS: usize = 100_000;

/// A position, and what happens next.
pub struct Visit<'a, G: Infer> {
    pub game: &'a G,
    pub setup: &'a Setup,
    pub prior: &'a G::Prior,
    pub seed: &'a Seed,
    /// 0 just after the deal.
    pub step: usize,
    /// `None` at the end of the game.
    pub next: Option<(Seat, G::Action)>,
}

/// Shows `visit` every position of `games` games. A game's number alone decides its course.
pub fn walk<G: Audit>(games: usize, mut visit: impl FnMut(&Visit<'_, G>, &mut Rng)) {
    for number in 0..scaled(games) {
        let mut rng = Rng::seed_from_u64(number as u64);
        let mut visitors_rng = Rng::from_rng(&mut rng);
        let (setup, prior) = G::any_setup(&mut rng);
        let seed = Seed::from_rng(&mut rng);
        let mut game = G::deal(&setup, &seed, &mut NoEvents);
        for step in 0.. {
            let _place = Place { number, step };
            assert!(step < MOST_STEPS, "the game does not end");
            let next = any_move(&game, &mut rng);
            visit(&Visit { game: &game, setup: &setup, prior: &prior, seed: &seed, step, next }, &mut visitors_rng);
            let Some((seat, action)) = next else { break };
            game.apply(seat, action, &mut NoEvents);
        }
    }
}

pub fn scaled(games: usize) -> usize {
    let scale = std::env::var("CARDHALL_SUITE_SCALE").map_or(Ok(1), |text| text.parse());
    games * scale.expect("CARDHALL_SUITE_SCALE is a whole number")
}

/// Says where a check failed.
struct Place {
    number: usize,
    step: usize,
}

impl Drop for Place {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("That was in game {} of the suite, after {} steps.", self.number, self.step);
        }
    }
}

/// A listed action, or now and then one that is legal without being listed.
fn any_move<G: Audit>(game: &G, rng: &mut Rng) -> Option<(Seat, G::Action)> {
    let seat = game.to_act().iter().choose(rng)?;
    let tried = game.any_action(seat, rng);
    let unlisted = game.is_legal_unlisted(seat, tried).then(|| game.check(seat, tried).ok()).flatten();
    Some((seat, unlisted.unwrap_or_else(|| any_listed(game, seat, rng))))
}

pub fn any_listed<G: Game<Action: Copy>>(game: &G, seat: Seat, rng: &mut Rng) -> G::Action {
    let legal = legal_actions(game, seat);
    assert!(!legal.is_empty(), "seat {seat} must act, and has no legal action");
    legal[rng.random_range(0..legal.len())]
}

/// None for a seat that need not act.
pub fn legal_actions<G: Game>(game: &G, seat: Seat) -> Vec<G::Action> {
    let mut legal = Vec::new();
    if game.to_act().contains(seat) {
        game.legal_actions(seat, &mut legal);
    }
    legal
}

pub fn viewers<G: Game>(game: &G) -> impl Iterator<Item = Viewer> + use<G> {
    (0..game.seat_count()).map(Viewer::Seat).chain([Viewer::Spectator])
}

/// Plays at random until the game is over. `look` sees each position in which a seat acts.
pub fn play_out<G: Game<Action: Copy>>(game: &mut G, rng: &mut Rng, mut look: impl FnMut(&G, Seat, &mut Rng)) {
    for _ in 0..MOST_STEPS {
        let Some(seat) = game.to_act().first() else {
            return assert!(game.outcome().is_some(), "nobody must act, yet the game has no outcome");
        };
        look(game, seat, rng);
        let action = any_listed(game, seat, rng);
        game.apply(seat, action, &mut NoEvents);
    }
    panic!("the game does not end");
}

pub fn sorted_cards<G: Audit>(game: &G) -> Vec<u32> {
    let mut cards = game.all_cards();
    cards.sort_unstable();
    cards
}
