//! From a bot's name to the bot.

use std::sync::Arc;

use super::{Bot, BotError, Options, Trust};
use crate::{engine::Game, text::quoted};

const LONGEST_REQUESTED_SPEC: usize = 200;
/// The operator's may hold a path.
const LONGEST_SPEC: usize = 4096;

pub type SharedBot<G> = Arc<dyn Bot<G>>;
type Build<G> = dyn Fn(&mut Options<'_>) -> Result<SharedBot<G>, BotError> + Send + Sync;

/// A line of a game's roster.
pub struct Entry<G: Game> {
    name: &'static str,
    about: &'static str,
    rating: Option<f64>,
    build: Box<Build<G>>,
}

impl<G: Game> Entry<G> {
    /// `about` is one sentence. `rating` is its fixed rating on the ladder, with default options; `docs/bots.md` says
    /// how these are measured.
    pub fn new(
        name: &'static str,
        about: &'static str,
        rating: Option<f64>,
        build: impl Fn(&mut Options<'_>) -> Result<SharedBot<G>, BotError> + Send + Sync + 'static,
    ) -> Self {
        Self { name, about, rating, build: Box::new(build) }
    }
}

/// Another name for a bot with certain options: `best`, and for people `easy`, `normal` and `hard`.
#[derive(Clone, Copy)]
pub struct Level {
    pub name: &'static str,
    pub spec: &'static str,
    /// As in [`Entry`].
    pub rating: f64,
}

/// What some levels stood for in an earlier release. Programs may still give them the options that only that bot has.
pub struct Former {
    pub levels: &'static [&'static str],
    pub spec: &'static str,
    pub own_options: &'static [&'static str],
}

/// A bot or a level, as lists show it.
pub struct BotName {
    pub name: &'static str,
    pub about: String,
    pub rating: Option<f64>,
    pub is_level: bool,
    /// What a level stands for, or a bot's own name.
    pub spec: &'static str,
}

/// A game's built-in bots.
pub struct Roster<G: Game> {
    entries: Vec<Entry<G>>,
    levels: Vec<Level>,
    former: Option<Former>,
}

/// What holds for the name and options of every bot. [`Roster::build`] checks this first.
pub fn check_spec(spec: &str, trust: Trust) -> Result<(), BotError> {
    let is_request = trust != Trust::Operator;
    let longest = if is_request { LONGEST_REQUESTED_SPEC } else { LONGEST_SPEC };
    if spec.len() > longest {
        return Err(BotError::OverLimit(format!("a bot's name and options may have {longest} bytes at most")));
    }
    // It becomes a seat's name.
    if is_request && spec.chars().any(|character| !character.is_ascii_graphic() && !character.is_alphanumeric()) {
        return Err(BotError::Unknown("a bot's name and options have no spaces or control characters".into()));
    }
    Ok(())
}

impl<G: Game> Roster<G> {
    /// With `random`, which every game has.
    pub fn new() -> Self {
        Self::with([], [])
    }

    pub fn with(entries: impl IntoIterator<Item = Entry<G>>, levels: impl IntoIterator<Item = Level>) -> Self {
        let entries = [Entry::random()].into_iter().chain(entries).collect();
        Self { entries, levels: levels.into_iter().collect(), former: None }
    }

    pub fn formerly(self, former: Former) -> Self {
        Self { former: Some(former), ..self }
    }

    /// It takes the place of a bot or a level of that name.
    pub fn add(&mut self, entry: Entry<G>) {
        self.remove(entry.name);
        self.entries.push(entry);
    }

    /// It takes the place of a level of that name.
    pub fn set_level(&mut self, level: Level) {
        self.levels.retain(|other| other.name != level.name);
        self.levels.push(level);
    }

    /// Each takes the place of its namesake.
    pub fn add_all(&mut self, others: Self) {
        others.entries.into_iter().filter(|entry| entry.name != "random").for_each(|entry| self.add(entry));
        others.levels.into_iter().for_each(|level| self.set_level(level));
    }

    fn remove(&mut self, name: &str) {
        self.entries.retain(|entry| entry.name != name);
        self.levels.retain(|level| level.name != name);
    }

    /// A level hides a bot of its name.
    pub fn names(&self) -> Vec<BotName> {
        let entries = self.entries.iter().filter(|entry| self.levels.iter().all(|level| level.name != entry.name));
        let entries = entries.map(|bot| BotName {
            name: bot.name,
            about: bot.about.into(),
            rating: bot.rating,
            is_level: false,
            spec: bot.name,
        });
        let levels = self.levels.iter().map(|level| BotName {
            name: level.name,
            about: format!("The same as {}.", level.spec),
            rating: Some(level.rating),
            is_level: true,
            spec: level.spec,
        });
        entries.chain(levels).collect()
    }

    /// What `name` stands for with these options, if it is a level.
    fn level(&self, name: &str, options: &str) -> Option<&'static str> {
        let level = self.levels.iter().find(|level| level.name == name)?;
        let given = Options::parse(name, options, Trust::Operator).ok();
        let is_given = |key: &&str| given.as_ref().is_some_and(|given| given.has(key));
        let is_meant = |former: &&Former| former.levels.contains(&name) && former.own_options.iter().any(is_given);
        Some(self.former.as_ref().filter(is_meant).map_or(level.spec, |former| former.spec))
    }

    /// The bot that `spec` names, such as `greedy`, `best` or `search:sims=1000`.
    pub fn build(&self, spec: &str, trust: Trust) -> Result<SharedBot<G>, BotError> {
        check_spec(spec, trust)?;
        let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
        let level = self.level(name, options);
        let spec =
            level.map_or_else(|| spec.into(), |level| format!("{level}:{options}").trim_end_matches(':').to_owned());
        let (name, options) = spec.split_once(':').unwrap_or((&spec, ""));
        let Some(entry) = self.entries.iter().find(|entry| entry.name == name) else {
            let names: Vec<_> = self.names().iter().map(|bot| bot.name).collect();
            let fault = match name.starts_with('@') {
                true => {
                    format!("{} names a player, who can be challenged on a server but cannot play here", quoted(name))
                }
                false if name.ends_with(".onnx") => format!("{} is no bot; a model is onnx:model=FILE", quoted(name)),
                false => format!("{} has no bot {}", G::NAME, quoted(name)),
            };
            return Err(BotError::Unknown(format!("{fault}; choose from {}", names.join(", "))));
        };
        let mut options = Options::parse(name, options, trust)?;
        let bot = (entry.build)(&mut options)?;
        options.finish()?;
        Ok(bot)
    }
}
