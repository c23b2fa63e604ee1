//! The game under test, with those of the optional parts that it has.

use std::rc::Rc;

use rand::RngExt;

use crate::{
    engine::{Game, Rng, Seat, Setup, Viewer},
    wire::{Kind, Wire},
};

/// All that one of the suite's games needs besides its seed.
pub struct Case<G: Wire> {
    pub setup: Setup,
    /// It has the game's `sample`, features, words and layout.
    pub kind: Rc<Kind>,
    pub known: G::Known,
}

/// Makes the case for the game of that number.
pub type Cases<G> = Box<dyn Fn(usize, &mut Rng) -> Case<G>>;

pub struct Subject<G: Wire> {
    pub games: usize,
    pub cases: Cases<G>,
    /// The suite must find deals and reveals that look alike. A game with large hands may have none to find.
    pub must_find_pairs: bool,
    // These are the audit's, for the checks that also run without one.
    pub rearrange: Option<fn(&G, Viewer, &mut Rng) -> G>,
    pub all_cards: Option<fn(&G) -> Vec<u32>>,
    pub any_action: fn(&G, Seat, &mut Rng) -> Option<G::Action>,
    pub is_legal_unlisted: fn(&G, Seat, G::Action) -> bool,
}

impl<G: Wire> Subject<G> {
    pub fn new(games: usize, cases: Cases<G>) -> Self {
        Self {
            games,
            cases,
            must_find_pairs: false,
            rearrange: None,
            all_cards: None,
            any_action: |_, _, _| None,
            is_legal_unlisted: |_, _, _| false,
        }
    }

    /// The number of games for a check that plays one in `share`.
    pub fn games(&self, share: usize) -> usize {
        let scale = std::env::var("CARDHALL_SUITE_SCALE").map_or(Ok(1), |text| text.parse());
        (self.games * scale.expect("CARDHALL_SUITE_SCALE is a whole number") / share).max(covering_cases::<G>())
    }

    /// None without an audit.
    pub fn sorted_cards(&self, game: &G) -> Vec<u32> {
        let mut cards = self.all_cards.map(|all_cards| all_cards(game)).unwrap_or_default();
        cards.sort_unstable();
        cards
    }
}

/// The first this many cases have each seat count with the default, the lowest and the highest options.
pub fn covering_cases<G: Game>() -> usize {
    3 * G::SEATS.count()
}

/// For a game without decks. After the covering cases, the options are random.
pub fn plain_cases<G: Wire<Known = ()>>(kind: Kind) -> Cases<G> {
    let kind = Rc::new(kind);
    Box::new(move |number, rng| {
        let seats = G::SEATS.start() + number % G::SEATS.count();
        let options = G::options(seats).into_iter().map(|option| {
            let covering = [option.default, *option.range.start(), *option.range.end()];
            let value = covering.get(number / G::SEATS.count()).copied();
            (option.name, value.unwrap_or_else(|| rng.random_range(option.range)))
        });
        Case { setup: Setup::with_options(seats, options.collect()), kind: kind.clone(), known: () }
    })
}

impl<G: Wire> Case<G> {
    /// The seats and the options, as the code that makes them.
    pub fn setup_code(&self) -> String {
        let seats = self.setup.seats();
        let option = |name| format!(".with_option({name:?}, {})", self.setup.option(name));
        let options: String = G::options(seats).iter().map(|declared| option(declared.name)).collect();
        // The full path begins with the crate's name, which does not compile inside that crate.
        let path = std::any::type_name::<G>();
        let name = if path.contains('<') { path } else { path.rsplit("::").next().unwrap_or(path) };
        format!("Setup::new::<{name}>({seats}){options}")
    }
}
