//! How a game is handed to the platform.

use std::sync::Arc;

use super::{
    DeckRules, FeatureSpace, Json, Kind, Wire,
    learning::{Sampler, SamplerOf},
    position::{BotOf, PositionOf},
    words::{JsonWordingOf, Wording},
};
use crate::{
    bots::{Entry, Level, Roster, search},
    engine::{
        Features, Game, Infer, Rng, Sample,
        layout::Arrange,
        words::{Language, Words},
    },
};

/// A game, with the optional parts that it has.
///
/// The rules alone give hosting, storage, streams, clocks, the ladder, the arena and the bot `random`. Each method
/// adds a part, and a command that needs a missing part says which.
#[must_use]
pub struct Definition<G: Game> {
    pub(crate) roster: Roster<G>,
    stand_in: &'static str,
    finisher: &'static str,
    decks: Option<Arc<dyn DeckRules>>,
    sampler: Option<Box<dyn Sampler>>,
    features: Option<FeatureSpace>,
    wording: JsonWordingOf<G>,
}

impl<G: Wire> Default for Definition<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Wire> Definition<G> {
    /// The rules alone. The game's view, action and event must each derive `serde::Serialize`, `serde::Deserialize`
    /// and `schemars::JsonSchema`, and are sent as JSON.
    pub fn new() -> Self {
        Self {
            roster: Roster::new(),
            stand_in: "random",
            finisher: "random",
            decks: None,
            sampler: None,
            features: None,
            wording: Default::default(),
        }
    }

    /// Adds the bot `search`, the levels `easy`, `normal`, `hard` and `best`, hints, reviews, and `Fork` from a view.
    pub fn sample(mut self) -> Self
    where
        G: Sample + Wire<Known = ()>,
    {
        search::enlist(&mut self.roster);
        self.infer(())
    }

    /// Adds the environments for training, datasets, and models as bots.
    pub fn features(self) -> Self
    where
        G: Features,
    {
        Self { features: Some(FeatureSpace::of::<G>()), ..self }
    }

    /// Adds a sentence for each event and a label for each action, in place of their JSON.
    ///
    /// # Panics
    ///
    /// If one of the game's catalogues is not valid Fluent.
    pub fn words(self) -> Self
    where
        G: Words,
    {
        Self { wording: self.wording.with_words::<G>(), ..self }
    }

    /// Adds a table with cards in the terminal and the browser, in place of the view's JSON.
    pub fn layout(self) -> Self
    where
        G: Arrange,
    {
        Self { wording: self.wording.with_layout::<G>(), ..self }
    }

    /// Adds the rules page in one language, in Markdown.
    pub fn rules(self, language: Language, page: &'static str) -> Self {
        Self { wording: self.wording.with_rules(language, page), ..self }
    }

    /// Adds a bot, with a sentence about it. It is given a seat's view, the legal actions and a generator, as an
    /// outside bot is, and gives the index of its choice.
    pub fn bot(
        mut self,
        name: &'static str,
        about: &'static str,
        choose: impl Fn(&G::View, &[G::Action], &mut Rng) -> usize + Send + Sync + 'static,
    ) -> Self {
        let bot = Arc::new(choose);
        self.roster.add(Entry::new(name, about, None, move |_| Ok(bot.clone())));
        self
    }

    /// Gives a bot with its options, such as `search:sims=500`, another name and a fixed rating on the ladder, where
    /// `random` has 10 and a new player 25. It replaces a level of that name, such as `normal`.
    pub fn level(mut self, name: &'static str, bot: &'static str, rating: f64) -> Self {
        self.roster.set_level(Level { name, spec: bot, rating });
        self
    }

    pub(crate) fn infer(self, prior: <G as Infer>::Prior) -> Self
    where
        G: Infer + Wire<Known = <G as Infer>::Prior>,
    {
        Self { sampler: Some(Box::new(SamplerOf::<G>(prior))), ..self }
    }

    pub(crate) fn roster(self, roster: Roster<G>) -> Self {
        Self { roster, ..self }
    }

    pub(crate) fn stand_in(self, stand_in: &'static str) -> Self {
        Self { stand_in, ..self }
    }

    pub(crate) fn finisher(self, finisher: &'static str) -> Self {
        Self { finisher, ..self }
    }

    pub(crate) fn decks(self, rules: Arc<dyn DeckRules>) -> Self {
        Self { decks: Some(rules), ..self }
    }

    pub(crate) fn into_kind(mut self) -> Kind
    where
        G: Game<View: Json, Action: Json, Event: Json>,
    {
        let wording = std::mem::take(&mut self.wording);
        Kind { choose_from_json: Some(super::json::choose::<G>), ..self.into_kind_with(wording) }
    }

    /// For a game whose words are made from protobuf messages of its own.
    pub(crate) fn into_kind_with(self, wording: impl Wording + 'static) -> Kind {
        let Self { roster, stand_in, finisher, decks, sampler, features, .. } = self;
        Kind {
            id: G::kind(),
            name: G::NAME,
            seats: G::SEATS,
            usual_seats: G::USUAL_SEATS,
            rules_version: G::RULES_VERSION,
            stand_in,
            finisher,
            bots: roster.names(),
            decks,
            deal: PositionOf::<G>::deal,
            options: G::options,
            wording: Box::new(wording),
            schemas: G::schemas(),
            build_bot: Box::new(move |spec, trust| Ok(Arc::new(BotOf(roster.build(spec, trust)?)))),
            choose_from_json: None,
            sampler,
            features,
        }
    }
}
