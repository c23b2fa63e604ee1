//! The games that a program hosts.

use super::{Kind, Reason, Result, pb};
use crate::{engine::MAX_SEATS, text::quoted};

pub struct Registry {
    /// The newest rules of each game, in the order in which the games were added.
    current: Vec<Kind>,
    /// Earlier rules, for the games that were stored under them.
    older: Vec<Kind>,
}

impl Registry {
    /// A process makes one, which its games refer to for as long as it runs. The error is for a game's author.
    pub fn new(kinds: Vec<Kind>) -> std::result::Result<&'static Self, String> {
        let mut registry = Self { current: Vec::new(), older: Vec::new() };
        for mut kind in kinds {
            let name = kind.name;
            registry.check(&kind).map_err(|why| format!("the game {} cannot be added: {why}", quoted(name)))?;
            let Some(current) = registry.current.iter_mut().find(|current| current.name == name) else {
                registry.current.push(kind);
                continue;
            };
            if current.rules_version < kind.rules_version {
                std::mem::swap(current, &mut kind);
            }
            registry.older.push(kind);
        }
        Ok(Box::leak(Box::new(registry)))
    }

    /// Why that game could not be added even to a program with no other.
    pub fn check_alone(kind: &Kind) -> std::result::Result<(), String> {
        Self { current: Vec::new(), older: Vec::new() }.check(kind)
    }

    fn check(&self, kind: &Kind) -> std::result::Result<(), String> {
        let is_word = |name: &str| {
            name.starts_with(|first: char| first.is_ascii_lowercase())
                && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-_".contains(&byte))
        };
        let options = || kind.seats.clone().flat_map(kind.options);
        if let Some(name) = options().map(|option| option.name).chain([kind.name]).find(|name| !is_word(name)) {
            return Err(format!("{} must be a word of small letters, digits and hyphens", quoted(name)));
        }
        if *kind.seats.start() < 2 || *kind.seats.end() > MAX_SEATS || !kind.seats.contains(&kind.usual_seats) {
            return Err(format!("SEATS must lie within 2 to {MAX_SEATS}, and hold USUAL_SEATS"));
        }
        if let Some(option) = options().find(|option| !option.range.contains(&option.default)) {
            return Err(format!("the default of its option {} is outside that option's range", option.name));
        }
        for level in kind.bots.iter().filter(|bot| bot.is_level) {
            let built = kind.bot(level.name, crate::bots::Trust::Operator);
            built.map_err(|error| format!("its level {} is no bot: {error}", level.name))?;
        }
        let clashes = |other: &&Kind| match other.name == kind.name {
            true => other.id != kind.id || other.rules_version == kind.rules_version,
            false => other.id == kind.id,
        };
        match self.current.iter().chain(&self.older).find(clashes) {
            Some(other) => Err(format!("{} has its name or its number already; rename it", other.name)),
            None => Ok(()),
        }
    }

    pub fn kinds(&self) -> &[Kind] {
        &self.current
    }

    /// The operator's bot for each of those games that can build it. Namesakes in different games may take different
    /// options, and a model fits only some. Empty if none of them has a bot of that name.
    #[cfg(feature = "server")]
    pub fn bots<'a>(
        kinds: impl Iterator<Item = &'a Kind>,
        spec: &str,
    ) -> Result<Vec<(&'a Kind, std::sync::Arc<dyn super::AnyBot>)>> {
        let name = spec.split(':').next().unwrap_or(spec);
        let (mut built, mut refusals) = (Vec::new(), Vec::new());
        for kind in kinds.filter(|kind| kind.has_bot(name) || name == super::MODEL_BOT) {
            match kind.bot(spec, crate::bots::Trust::Operator) {
                Ok(bot) => built.push((kind, bot)),
                Err(error) => refusals.push(error.message),
            }
        }
        if built.is_empty() && !refusals.is_empty() {
            return Err(Reason::UnknownBot.because(super::words::distinct(refusals).join("\n")));
        }
        Ok(built)
    }

    /// The kind that a request names.
    pub fn kind(&self, id: i32) -> Result<&Kind> {
        self.current.iter().find(|kind| kind.id == id).ok_or_else(|| {
            let name = |kind: &Kind| match pb::GameKind::try_from(kind.id) {
                Ok(listed) => listed.as_str_name().to_owned(),
                Err(_) => format!("{} ({})", kind.id, kind.name),
            };
            let names: Vec<_> = self.current.iter().map(name).collect();
            Reason::BadRequest.because(format!("kind must be one of {}", names.join(", ")))
        })
    }

    /// The kind of a view that a file holds.
    pub fn of_view(&self, view: &pb::View) -> Result<&Kind> {
        let lacking = |_| Reason::NotHosted.because("this program lacks its game; open it with a program that has it");
        self.kind(view.kind).map_err(lacking)
    }

    /// By its name on the command line, in any letter case.
    pub fn named(&self, name: &str) -> Result<&Kind> {
        self.current.iter().find(|kind| kind.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = self.current.iter().map(|kind| kind.name).collect();
            Reason::BadRequest.because(format!("there is no game {}; choose from {}", quoted(name), names.join(", ")))
        })
    }

    /// The rules under which a game was stored.
    pub fn of_setup(&self, setup: &pb::GameSetup) -> Result<&Kind> {
        let version = setup.rules_version;
        let mut all = self.current.iter().chain(&self.older);
        all.find(|kind| (kind.id, kind.rules_version) == (setup.kind, version)).ok_or_else(|| {
            let lacking = match (self.kind(setup.kind), &setup.kind_name) {
                (Ok(kind), _) => format!("version {version} of the rules of {}", kind.name),
                (_, Some(name)) => format!("the game {}", quoted(name)),
                _ => return Reason::DamagedData.because("it is of a kind that this release does not know"),
            };
            Reason::NotHosted.because(format!("this program lacks {lacking}; open it with a program that has it"))
        })
    }
}
