//! From a bot's name to the bot.

use std::sync::Arc;

use super::{Bot, BotError, Options, Playable};
use crate::{cards::CardList, engine::Game, text::quoted};

const LONGEST_REQUESTED_SPEC: usize = 200;
/// The operator's may hold a path.
const LONGEST_SPEC: usize = 4096;

pub type SharedBot<G> = Arc<dyn Bot<G>>;

/// A line of a game's roster.
pub struct Entry<G: Game> {
    pub name: &'static str,
    /// One sentence.
    pub about: &'static str,
    /// Its fixed rating on the ladder, with default options. `docs/bots.md` says how these are measured.
    pub rating: Option<f64>,
    pub build: fn(&mut Options<'_>, &Context) -> Result<SharedBot<G>, BotError>,
}

/// Another name for a bot with certain options.
pub struct Alias {
    pub name: &'static str,
    pub spec: &'static str,
    /// As in [`Entry`].
    pub rating: f64,
}

#[derive(Clone)]
pub struct Context {
    pub cards: Arc<CardList>,
    /// The most simulations that a request may ask for; `None` on the operator's own command line, which may
    /// also name files.
    pub request_cap: Option<u32>,
}

/// What holds for the name and options of every bot. [`build`] checks this first.
pub fn check_spec(spec: &str, context: &Context) -> Result<(), BotError> {
    let is_request = context.request_cap.is_some();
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

/// The bot that `spec` names, such as `greedy`, `best` or `search:sims=1000`.
pub fn build<G: Playable>(spec: &str, context: &Context) -> Result<SharedBot<G>, BotError> {
    check_spec(spec, context)?;
    build_checked(spec, context)
}

fn build_checked<G: Playable>(spec: &str, context: &Context) -> Result<SharedBot<G>, BotError> {
    let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
    if let Some(alias) = G::ALIASES.iter().find(|alias| alias.name == name) {
        return build_checked(format!("{}:{options}", alias.spec).trim_end_matches(':'), context);
    }
    let roster = G::roster();
    let Some(entry) = roster.iter().find(|entry| entry.name == name) else {
        let names: Vec<_> =
            roster.iter().map(|entry| entry.name).chain(G::ALIASES.iter().map(|alias| alias.name)).collect();
        return Err(BotError::Unknown(format!(
            "{} has no bot {}; choose from {}",
            G::NAME,
            quoted(name),
            names.join(", ")
        )));
    };
    let mut options = Options::parse(name, options, context.request_cap)?;
    let bot = (entry.build)(&mut options, context)?;
    options.finish()?;
    Ok(bot)
}
