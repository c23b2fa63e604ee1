//! Seeded random games, which every check looks at.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::subject::{Case, Subject};
use crate::{
    engine::{Game, NoEvents, Rng, Seat, Seed, Viewer},
    text::panic_message,
    wire::Wire,
};

/// A game that is longer than this counts as endless.
const MOST_STEPS: usize = 100_000;
const MOST_STEPS_SHOWN: usize = 500;
const MOST_ACTIONS_KEPT: usize = 256;

/// A position, and what happens next.
pub struct Visit<'a, G: Wire> {
    pub game: &'a G,
    pub case: &'a Case<G>,
    pub seed: &'a Seed,
    /// 0 just after the deal.
    pub step: usize,
    /// `None` at the end of the game.
    pub next: Option<(Seat, G::Action)>,
    subject: &'a Subject<G>,
    /// Some of the actions that were taken so far, in this game and in earlier ones.
    taken: &'a [G::Action],
}

impl<G: Wire> Visit<'_, G> {
    /// An action that may or may not be legal, for a seat that must act.
    pub fn any_action(&self, seat: Seat, rng: &mut Rng) -> G::Action {
        ((self.subject.any_action)(self.game, seat, rng))
            .or_else(|| self.taken.choose(rng).cloned())
            .unwrap_or_else(|| any_listed(self.game, seat, rng))
    }
}

/// Shows `visit` every position of one in `share` of the games. A game's number alone decides its course.
pub fn walk<G: Wire>(subject: &Subject<G>, share: usize, mut visit: impl FnMut(&Visit<'_, G>, &mut Rng)) {
    let mut taken = Vec::new();
    for number in 0..subject.games(share) {
        let mut rng = Rng::seed_from_u64(number as u64);
        let mut visitors_rng = Rng::from_rng(&mut rng);
        let (case, seed) = (&(subject.cases)(number, &mut rng), &Seed::from_number(number as u64));
        let mut moves = Vec::new();
        let failure = failure_of(|| {
            let mut game = G::deal(&case.setup, seed, &mut NoEvents);
            for step in 0.. {
                assert!(step < MOST_STEPS, "the game does not end");
                let next = any_move(subject, &game, &mut rng);
                let at = Visit { game: &game, case, seed, step, next, subject, taken: &taken };
                visit(&at, &mut visitors_rng);
                let Some((seat, action)) = at.next else { break };
                match taken.len() {
                    ..MOST_ACTIONS_KEPT => taken.push(action.clone()),
                    _ => taken[visitors_rng.random_range(0..MOST_ACTIONS_KEPT)] = action.clone(),
                }
                moves.push((seat, action.clone()));
                game.apply(seat, action, &mut NoEvents);
            }
        });
        if let Some(failure) = failure {
            let (steps, shown) = (moves.len(), &moves[..moves.len().min(MOST_STEPS_SHOWN)]);
            resume_unwind(Box::new(format!(
                "{failure}\n\nThat was in game {number} of the suite, after {steps} steps. Every run plays the same \
                 games. To get there yourself, deal with\n    {}\n    Seed::from_number({number})\n\
                 and apply these seats' actions:\n    {shown:?}",
                case.setup_code()
            )));
        }
    }
}

/// The message with which `work` panics, if it does.
pub fn failure_of(work: impl FnOnce()) -> Option<String> {
    catch_unwind(AssertUnwindSafe(work)).err().map(|panic| panic_message(&*panic).to_owned())
}

/// A listed action, or now and then one that is legal without being listed.
fn any_move<G: Wire>(subject: &Subject<G>, game: &G, rng: &mut Rng) -> Option<(Seat, G::Action)> {
    let seat = game.to_act().iter().choose(rng)?;
    assert!(seat < game.seat_count(), "seat {seat} must act, and does not exist");
    let tried = (subject.any_action)(game, seat, rng);
    let unlisted = tried.filter(|tried| (subject.is_legal_unlisted)(game, seat, tried.clone()));
    let unlisted = unlisted.and_then(|unlisted| game.check(seat, unlisted).ok());
    Some((seat, unlisted.unwrap_or_else(|| any_listed(game, seat, rng))))
}

pub fn any_listed<G: Game>(game: &G, seat: Seat, rng: &mut Rng) -> G::Action {
    let mut legal = legal_actions(game, seat);
    assert!(!legal.is_empty(), "seat {seat} must act, and has no legal action");
    legal.swap_remove(rng.random_range(0..legal.len()))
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

/// Whether anyone can tell the two positions apart.
pub fn look_different<G: Game>(one: &G, other: &G) -> bool {
    viewers(one).any(|viewer| one.view(viewer) != other.view(viewer))
}

/// Plays at random until the game is over. `look` sees each position in which a seat acts.
pub fn play_out<G: Game>(game: &mut G, rng: &mut Rng, mut look: impl FnMut(&G, Seat, &mut Rng)) {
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
