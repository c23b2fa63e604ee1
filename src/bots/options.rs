//! The options that follow a bot's name, as in `search:sims=1000:explore=0.7`.

use std::{fmt::Display, ops::RangeInclusive, path::PathBuf, str::FromStr};

use crate::text::quoted;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BotError {
    #[error("{0}")]
    Unknown(String),
    #[error("{0}")]
    BadOption(String),
    /// More thinking, or a longer name, than is allowed.
    #[error("{0}")]
    OverLimit(String),
}

/// Who names a bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    /// The operator, on the command line, who may name files and any budget.
    Operator,
    Request {
        most_simulations: u32,
    },
}

/// A bot takes the options that it knows; any that are left over are an error.
pub struct Options<'a> {
    bot: &'a str,
    given: Vec<(&'a str, &'a str)>,
    known: Vec<&'static str>,
    trust: Trust,
}

/// `spec` with only the last value of each option.
pub fn without_overridden(spec: &str) -> String {
    let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
    let Ok(Options { given, .. }) = Options::parse(name, options, Trust::Operator) else { return spec.to_owned() };
    let last = given.iter().enumerate().filter(|&(at, (key, _))| given[at + 1..].iter().all(|(later, _)| later != key));
    last.fold(name.to_owned(), |spec, (_, (key, value))| format!("{spec}:{key}={value}"))
}

/// A shell leaves `~` as it is in the middle of a word, which is where a bot's name has it.
pub fn expand_home(path: &str) -> String {
    match (path.strip_prefix('~'), std::env::home_dir()) {
        (Some(rest), Some(home)) if rest.is_empty() || rest.starts_with('/') => format!("{}{rest}", home.display()),
        _ => path.to_owned(),
    }
}

impl<'a> Options<'a> {
    pub fn parse(bot: &'a str, mut text: &'a str, trust: Trust) -> Result<Self, BotError> {
        let mut given = Vec::new();
        while !text.is_empty() {
            let Some((key, rest)) = text.split_once('=') else {
                return Err(BotError::BadOption(format!("write the option {} of {bot} as NAME=VALUE", quoted(text))));
            };
            // A colon ends a value only if another option follows, so a path may hold one.
            let end = rest.find('=').and_then(|next| rest[..next].rfind(':')).unwrap_or(rest.len());
            given.push((key, &rest[..end]));
            text = rest.get(end + 1..).unwrap_or("");
        }
        Ok(Self { bot, given, known: Vec::new(), trust })
    }

    pub fn has(&self, key: &str) -> bool {
        self.given.iter().any(|(name, _)| *name == key)
    }

    /// The last value wins, so that options after an alias override its own. The others must be valid too, since all
    /// of them become a seat's name.
    fn take<T>(&mut self, key: &'static str, read: impl Fn(&str) -> Result<T, String>) -> Result<Option<T>, BotError> {
        self.known.push(key);
        let mut values = self.given.extract_if(.., |(name, _)| *name == key);
        values.try_fold(None, |_, (_, text)| read(text).map(Some)).map_err(BotError::BadOption)
    }

    pub fn number<T>(&mut self, key: &'static str, default: T, range: RangeInclusive<T>) -> Result<T, BotError>
    where
        T: FromStr + PartialOrd + Display,
    {
        let (bot, low, high) = (self.bot, range.start(), range.end());
        let read = |text: &str| {
            let number = text.parse().ok().filter(|value| range.contains(value));
            number.ok_or_else(|| {
                format!("{bot}'s option \"{key}\" is a number from {low} to {high}, not {}", quoted(text))
            })
        };
        Ok(self.take(key, read)?.unwrap_or(default))
    }

    /// One of `words`, the first by default.
    pub fn word(&mut self, key: &'static str, words: &[&'static str]) -> Result<&'static str, BotError> {
        let bot = self.bot;
        let read = |text: &str| {
            let word = words.iter().copied().find(|&word| word == text);
            word.ok_or_else(|| format!("{bot}'s option \"{key}\" is one of {}, not {}", words.join(", "), quoted(text)))
        };
        Ok(self.take(key, read)?.unwrap_or(words[0]))
    }

    /// `sims`, the budget of a bot that thinks.
    pub fn simulations(&mut self, default: u32) -> Result<u32, BotError> {
        let cap = match self.trust {
            Trust::Operator => u32::MAX,
            Trust::Request { most_simulations } => most_simulations,
        };
        match self.number("sims", default.min(cap), 1..=u32::MAX)? {
            sims if sims > cap => Err(BotError::OverLimit(format!("this server allows sims={cap} at most"))),
            sims => Ok(sims),
        }
    }

    /// A file, which a request can never name.
    pub fn file(&mut self, key: &'static str) -> Result<Option<PathBuf>, BotError> {
        let is_request = self.trust != Trust::Operator;
        self.take(key, |path| {
            if is_request {
                return Err(format!(
                    "a request cannot set {key}; the operator can offer such a bot with `serve --bot`"
                ));
            }
            Ok(expand_home(path).into())
        })
    }

    pub fn finish(self) -> Result<(), BotError> {
        let Some((key, _)) = self.given.first() else { return Ok(()) };
        let known = if self.known.is_empty() { "none".to_owned() } else { self.known.join(", ") };
        Err(BotError::BadOption(format!("{} has no option {}; its options are: {known}", self.bot, quoted(key))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_value_wins_and_every_value_is_checked() {
        assert_eq!(Options::parse("search", "sims=3:sims=5", Trust::Operator).unwrap().simulations(9), Ok(5));
        assert!(Options::parse("search", "sims=any:sims=5", Trust::Operator).unwrap().simulations(9).is_err());
        assert_eq!(without_overridden("search:sims=any:turns=3:sims=5"), "search:turns=3:sims=5");
    }

    #[test]
    fn a_path_may_hold_a_colon() {
        let mut options = Options::parse("sarsa", r"weights=C:\w.json:sims=5", Trust::Operator).unwrap();
        assert_eq!(options.file("weights"), Ok(Some(r"C:\w.json".into())));
        assert_eq!(options.simulations(9), Ok(5));
        assert_eq!(options.finish(), Ok(()));
    }

    #[test]
    fn a_request_can_name_no_file_and_no_budget_over_the_cap() {
        let mut options =
            Options::parse("sarsa", "weights=w.json:sims=101", Trust::Request { most_simulations: 100 }).unwrap();
        assert!(matches!(options.file("weights"), Err(BotError::BadOption(_))));
        assert!(matches!(options.simulations(9), Err(BotError::OverLimit(_))));
    }

    #[test]
    fn an_unknown_option_is_refused_with_the_known_ones() {
        let mut options = Options::parse("search", "sim=3", Trust::Operator).unwrap();
        options.simulations(9).unwrap();
        assert_eq!(options.finish().unwrap_err().to_string(), "search has no option \"sim\"; its options are: sims");
    }
}
