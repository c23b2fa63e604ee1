use std::path::PathBuf;

use super::{
    Audit, revelations, rules, sampling, secrets, strangers,
    subject::{Subject, plain_cases},
    transcript,
    walk::failure_of,
    words,
};
use crate::{
    engine::{Game, Setup},
    wire::{Definition, Json, Registry, Wire},
};

const USUAL_GAMES: usize = 200;

type Check<G> = Box<dyn Fn(&Subject<G>)>;

/// The checks for one game. The [module](super) has an example.
#[must_use = "a suite checks nothing until it is run"]
pub struct Suite<G: Wire> {
    pub(super) subject: Subject<G>,
    pub(super) checks: Vec<(&'static str, Check<G>)>,
}

impl<G: Game<View: Json, Action: Json, Event: Json>> Suite<G> {
    /// The checks of the rules, and of each optional part that the definition has.
    ///
    /// # Panics
    ///
    /// If no program could host the game, as when an option's default is outside its range.
    #[track_caller]
    pub fn new(definition: Definition<G>) -> Self {
        let kind = definition.into_kind();
        if let Err(why) = Registry::check_alone(&kind) {
            panic!("the game {} cannot be added: {why}", G::NAME);
        }
        let has_sample = kind.has_sample();
        Self::of(Subject::new(USUAL_GAMES, plain_cases(kind)), has_sample)
    }
}

impl<G: Wire> Suite<G> {
    pub(super) fn of(subject: Subject<G>, has_sample: bool) -> Self {
        let suite = Self { subject, checks: Vec::new() }
            .with("every_game_ends_with_all_its_cards", rules::check_endings)
            .with("exactly_the_listed_actions_are_legal", rules::check_legality)
            .with("the_same_seed_and_actions_give_the_same_game", rules::check_repeatability)
            .with("a_random_action_is_any_legal_one", rules::check_random_actions)
            .with("views_and_actions_survive_the_wire", strangers::check_round_trips)
            .with("a_damaged_action_is_judged_without_a_panic_or_a_leak", strangers::check_damaged_actions)
            .with("no_word_is_missing", words::check_completeness);
        if !has_sample {
            return suite;
        }
        suite
            .with("a_sample_gives_the_same_view_and_plays_to_an_end", sampling::check_samples)
            .with("a_damaged_view_is_refused_or_can_be_played_to_an_end", strangers::check_damaged_views)
    }

    /// Adds the leak test, and the check that no card is lost or copied.
    pub fn audit(mut self) -> Self
    where
        G: Audit,
    {
        self.subject = Subject {
            rearrange: Some(G::rearrange),
            all_cards: Some(G::all_cards),
            any_action: G::any_action,
            is_legal_unlisted: G::is_legal_unlisted,
            ..self.subject
        };
        self.with("no_step_tells_a_secret", secrets::check_steps)
            .with("the_deal_tells_no_secret", revelations::check_deals)
            .with("a_revealing_step_tells_no_more_than_the_view_shows", revelations::check_revealing_steps)
    }

    /// Adds the check that a few whole games, with the default options, still go as that file tells. It notices a
    /// change after which stored games would replay differently.
    ///
    /// The suite writes the file when the variable `CARDHALL_WRITE_GOLDEN` is set.
    pub fn transcript(self, path: impl Into<PathBuf>) -> Self {
        self.transcript_of(path.into(), G::SEATS.map(Setup::new::<G>).collect())
    }

    /// Sets how many games the most thorough checks play, which is otherwise 200. The others play a part of that.
    pub fn games(mut self, games: usize) -> Self {
        self.subject.games = games;
        self
    }

    /// Runs the checks. Every run plays the same games.
    ///
    /// # Panics
    ///
    /// At the first check that fails, with what is wrong and the set-up, seed and actions that lead there.
    #[track_caller]
    pub fn run(self) {
        for (name, check) in &self.checks {
            if let Some(failure) = failure_of(|| check(&self.subject)) {
                panic!("{} fails the check `{name}`: {failure}", G::NAME);
            }
        }
    }

    pub(crate) fn transcript_of(self, path: PathBuf, setups: Vec<Setup>) -> Self {
        self.with("the_golden_transcript_is_unchanged", move |_| transcript::check::<G>(&path, &setups))
    }

    pub(super) fn with(mut self, name: &'static str, check: impl Fn(&Subject<G>) + 'static) -> Self {
        self.checks.push((name, Box::new(check)));
        self
    }
}
