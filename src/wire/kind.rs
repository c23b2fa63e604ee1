//! A kind of game, as the platform knows it.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use super::{
    AnyBot, Choice, Deck, DeckRules, Error, FeatureSpace, Log, Position, Reason, Result, Schemas, Weight,
    json::ChooseFromJson,
    learning::{Belief, Sampler},
    pb,
    words::{Narrator, Wording},
};
use crate::{
    bots::{BotError, BotName, Trust, search},
    engine::{GameOption, Illegal, Rng, Seat, Seed, Setup, Viewer, words::Language},
    text::quoted,
};

/// Values by name, as they are sent and stored.
pub type Options = BTreeMap<String, i32>;

pub(super) type BuildBot = Box<dyn Fn(&str, Trust) -> std::result::Result<Arc<dyn AnyBot>, BotError> + Send + Sync>;

pub struct Kind {
    pub id: i32,
    pub name: &'static str,
    pub seats: RangeInclusive<usize>,
    pub usual_seats: usize,
    pub rules_version: u32,
    /// The bot that plays on for a seat that has left, while two or more others remain.
    pub stand_in: &'static str,
    /// The quick bot that plays every seat to the end, when a review compares two actions.
    pub finisher: &'static str,
    pub bots: Vec<BotName>,
    pub decks: Option<Arc<dyn DeckRules>>,
    pub deal: fn(&Setup, &Seed, Option<&mut Log>) -> Box<dyn Position>,
    pub(super) wording: Box<dyn Wording>,
    pub(super) options: fn(usize) -> Vec<GameOption>,
    pub(super) schemas: Option<Schemas>,
    pub(super) build_bot: BuildBot,
    pub(super) choose_from_json: Option<ChooseFromJson>,
    pub(super) sampler: Option<Box<dyn Sampler>>,
    pub(super) features: Option<FeatureSpace>,
}

impl Kind {
    /// The number of seats that a request means: 0 is the usual number.
    pub fn seat_count(&self, asked: usize) -> Result<usize> {
        let seats = if asked == 0 { self.usual_seats } else { asked };
        if self.seats.contains(&seats) {
            return Ok(seats);
        }
        let (fewest, most) = (self.seats.start(), self.seats.end());
        let allowed = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
        Err(Reason::BadRequest.because(format!("{} has {allowed} seats, not {seats}", self.name)))
    }

    /// Every option's value: the one that is chosen, or else its default.
    pub fn fill_options(&self, seats: usize, chosen: &Options) -> Result<Options> {
        Ok(self.option_values(seats, chosen)?.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
    }

    fn option_values(&self, seats: usize, chosen: &Options) -> Result<Vec<(&'static str, i32)>> {
        let declared = (self.options)(seats);
        if let Some(unknown) = chosen.keys().find(|&name| declared.iter().all(|option| option.name != name)) {
            let names: Vec<_> = declared.iter().map(|option| option.name).collect();
            let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            let message = format!("{} has no option {}; its options are: {names}", self.name, quoted(unknown));
            return Err(Reason::BadRequest.because(message));
        }
        let value = |GameOption { name, range, default }| match chosen.get(name).copied().unwrap_or(default) {
            value if range.contains(&value) => Ok((name, value)),
            value => Err(Reason::BadRequest.because(format!(
                "with {seats} seats, the option {name} of {} is from {} to {}, not {value}",
                self.name,
                range.start(),
                range.end()
            ))),
        };
        declared.into_iter().map(value).collect()
    }

    /// `decks` has one for each seat if the game uses decks, and is empty otherwise.
    pub fn setup(&self, seats: usize, options: &Options, decks: &[Deck]) -> Result<Setup> {
        let setup = Setup::with_options(seats, self.option_values(seats, options)?);
        Ok(match &self.decks {
            Some(rules) => setup.with_decks(rules.prepare(decks)),
            None => setup,
        })
    }

    pub fn deck_rules(&self) -> Result<&Arc<dyn DeckRules>> {
        let none = || Reason::BadRequest.because(format!("{} is played without decks; leave the deck out", self.name));
        self.decks.as_ref().ok_or_else(none)
    }

    pub fn has_bot(&self, name: &str) -> bool {
        self.bots.iter().any(|bot| bot.name == name)
    }

    /// The bot that `spec` names, such as `greedy`, `best` or `search:sims=1000`.
    pub fn bot(&self, spec: &str, trust: Trust) -> Result<Arc<dyn AnyBot>> {
        let name = spec.split(':').next().unwrap_or(spec);
        #[cfg(feature = "server")]
        if let Some(path) = super::model_named(spec).filter(|_| !self.has_bot(name)) {
            return self.model_bot_in(path, trust);
        }
        if !self.has_bot(name) && search::gives(name) {
            let missing = self.lacks("`sample`", &format!("the bot {name}"));
            let names: Vec<_> = self.bots.iter().map(|bot| bot.name).collect();
            return Err(Reason::UnknownBot.because(format!("{missing}; choose from {}", names.join(", "))));
        }
        Ok((self.build_bot)(spec, trust)?)
    }

    /// What one of this game's bots chooses in a view that a server has sent: a position in its legal actions.
    pub fn choose(&self, bot: &dyn AnyBot, view: &pb::View, rng: &mut Rng) -> Result<usize> {
        let legal = view.decision.as_ref().map_or(&[][..], |decision| &decision.legal_actions);
        if let Some(chosen) = self.choose_from_json.and_then(|choose| choose(bot, view, legal, rng)) {
            return Ok(chosen?);
        }
        // Any position that gives this view will do, since the bot sees nothing else of it.
        let seat = view.seat() as Seat;
        let mut position = self.belief(view, Viewer::Seat(seat))?(rng);
        if !position.to_act().contains(seat) {
            return Err(Reason::ImpossibleView.because("this view has a decision, though its seat need not act"));
        }
        let index = bot.choose(&mut *position, seat, rng);
        let action = position.resolve(seat, &Choice::Index(index as u32))?;
        let other_rules = || Reason::IllegalAction.because("the server plays by other rules than this program");
        legal.iter().position(|offered| *offered == action).ok_or_else(other_rules)
    }

    pub fn narrator(&self, language: Language) -> Narrator<'_> {
        Narrator { wording: &*self.wording, language }
    }

    pub fn has_sample(&self) -> bool {
        self.sampler.is_some()
    }

    /// What a stranger's view leaves open.
    pub fn belief(&self, view: &pb::View, viewer: Viewer) -> Result<Belief> {
        let sampler = self.sampler.as_ref().ok_or_else(|| self.lacks("`sample`", "making a position from a view"))?;
        let impossible = |Illegal(why)| Reason::ImpossibleView.because(format!("no game gives this view: {why}"));
        sampler.belief(view, viewer).map_err(impossible)
    }

    pub fn weigh(&self, position: &dyn Position) -> Weight {
        let plain = Weight { own: size_of_val(position), shared: 0 };
        self.sampler.as_ref().map_or(plain, |sampler| sampler.weigh(position))
    }

    pub fn features(&self) -> Result<&FeatureSpace> {
        self.features.as_ref().ok_or_else(|| self.lacks("features", "training"))
    }

    pub fn lacks(&self, part: &str, purpose: &str) -> Error {
        Reason::MissingPart.because(format!("{} was registered without {part}, which {purpose} needs", self.name))
    }

    /// All but its words.
    pub fn info(&self) -> pb::GameKindInfo {
        let bot = |bot: &BotName| pb::BotInfo { name: bot.name.to_owned(), description: bot.about.clone() };
        let schema = |part: fn(&Schemas) -> &String| self.schemas.as_ref().map(part).cloned().unwrap_or_default();
        pb::GameKindInfo {
            kind: self.id,
            name: self.name.to_owned(),
            min_seats: *self.seats.start() as u32,
            max_seats: *self.seats.end() as u32,
            usual_seats: self.usual_seats as u32,
            uses_decks: self.decks.is_some(),
            bots: self.bots.iter().map(bot).collect(),
            options: self.option_info(),
            view_schema: schema(|schemas| &schemas.view),
            action_schema: schema(|schemas| &schemas.action),
            event_schema: schema(|schemas| &schemas.event),
            has_sample: self.has_sample(),
            has_features: self.features.is_some(),
            ..Default::default()
        }
    }

    fn option_info(&self) -> Vec<pb::GameOption> {
        let mut options: Vec<pb::GameOption> = Vec::new();
        for seats in self.seats.clone() {
            for GameOption { name, range, default } in (self.options)(seats) {
                let range =
                    pb::GameOptionRange { seats: seats as u32, min: *range.start(), max: *range.end(), default };
                match options.iter_mut().find(|option| option.name == name) {
                    Some(option) => option.ranges.push(range),
                    None => options.push(pb::GameOption { name: name.into(), label: name.into(), ranges: vec![range] }),
                }
            }
        }
        options
    }
}
