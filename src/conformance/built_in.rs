//! The suite for the games of this crate. They have every part, must not allocate in a step, and get a test for each
//! check.

pub use super::subject::{Case, Cases, plain_cases};
use super::{
    Audit, Suite,
    form::{Events, event_message, whole_view},
    subject::Subject,
    walk::walk,
};
use crate::{
    engine::{NoEvents, Seat, Viewer, words::Language},
    wire::{Kind, Wire, pb},
};

pub fn suite<G: Audit + Wire>(games: usize, cases: Cases<G>) -> Suite<G> {
    let subject = Subject { must_find_pairs: true, ..Subject::new(games, cases) };
    Suite::of(subject, true).audit().with("a_step_allocates_nothing", check_allocations)
}

/// The English words of a seat's view.
pub fn words<G: Wire>(kind: &Kind, game: &G, seat: Seat) -> pb::ViewWords {
    let mut view = whole_view(game, Viewer::Seat(seat));
    kind.narrator(Language::English).describe_view(&mut view);
    view.words.unwrap()
}

/// A seat's English log of the step that led to `game`.
pub fn log<G: Wire>(kind: &Kind, game: &G, events: &Events<G>, seat: Seat) -> String {
    let told = events.iter().filter(|(audience, _)| audience.includes(Viewer::Seat(seat)));
    let mut told: Vec<_> = told.map(|(_, event)| event_message::<G>(event)).collect();
    kind.narrator(Language::English).describe_events(&mut told, &whole_view(game, Viewer::Seat(seat)));
    told.iter().map(pb::Event::sentence).collect::<Vec<_>>().join("\n")
}

pub fn reason<'a>(words: &'a pb::ViewWords, after: &str, card: &str) -> Option<&'a str> {
    let is_meant = |reason: &&pb::CardReason| reason.after == after && reason.cards.iter().any(|other| other == card);
    words.reasons.iter().find(is_meant).map(|reason| &*reason.text)
}

impl<G: Wire> Suite<G> {
    pub(crate) fn run_only(mut self, name: &str) {
        self.checks.retain(|check| check.0 == name);
        assert_eq!(self.checks.len(), 1, "the suite has no check {name}");
        self.run();
    }

    pub(crate) fn check_names(&self) -> Vec<&'static str> {
        self.checks.iter().map(|check| check.0).collect()
    }
}

fn check_allocations<G: Wire>(subject: &Subject<G>) {
    let mut buffer = Vec::with_capacity(1 << 16);
    walk(subject, 1, |visit, rng| {
        let Some((seat, action)) = visit.next.clone() else { return };
        let mut game = visit.game.clone();
        let counted = allocation_counter::measure(|| {
            game.legal_actions(seat, &mut buffer);
            std::hint::black_box(game.random_action(seat, rng, &mut buffer));
            game.apply(seat, action, &mut NoEvents);
            std::hint::black_box((game.to_act(), game.outcome()));
        });
        assert_eq!(counted.count_total, 0, "the step {:?} allocates", visit.next);
    });
}

/// A test for each check of the suite that the expression makes.
macro_rules! tests {
    ($suite:expr) => {
        $crate::conformance::built_in::tests!($suite;
            every_game_ends_with_all_its_cards
            exactly_the_listed_actions_are_legal
            the_same_seed_and_actions_give_the_same_game
            a_random_action_is_any_legal_one
            views_and_actions_survive_the_wire
            a_damaged_action_is_judged_without_a_panic_or_a_leak
            no_word_is_missing
            a_sample_gives_the_same_view_and_plays_to_an_end
            a_damaged_view_is_refused_or_can_be_played_to_an_end
            no_step_tells_a_secret
            the_deal_tells_no_secret
            a_revealing_step_tells_no_more_than_the_view_shows
            a_step_allocates_nothing
            the_golden_transcript_is_unchanged
        );
    };
    ($suite:expr; $($check:ident)*) => {
        mod conformance_suite {
            $(#[test]
            fn $check() {
                $suite.run_only(stringify!($check));
            })*

            #[test]
            fn each_check_has_its_test() {
                assert_eq!($suite.check_names(), [$(stringify!($check)),*]);
            }
        }
    };
}

pub(crate) use tests;
