use std::{
    fmt::Display,
    sync::{Arc, LazyLock},
};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

use super::{Language, Reader, mistakes};
use crate::engine::Viewer;

type Bundle = FluentBundle<FluentResource>;

/// Messages by name, in English and perhaps in Japanese. It is cheap to clone.
#[derive(Clone)]
pub struct Catalogue {
    english: Arc<Bundle>,
    japanese: Option<Arc<Bundle>>,
}

impl Catalogue {
    /// Panics at a source that is not valid Fluent: it is part of the program.
    pub fn new(english: &str, japanese: Option<&str>) -> Self {
        Self {
            english: bundle(Language::English, english),
            japanese: japanese.map(|source| bundle(Language::Japanese, source)),
        }
    }

    /// What all games share: the seats, the hall's events and the result.
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<Catalogue> =
            LazyLock::new(|| Catalogue::new(include_str!("en.ftl"), Some(include_str!("ja.ftl"))));
        &SHARED
    }

    pub fn reader(&self, language: Language, names: Vec<String>, viewer: Viewer) -> Reader {
        // Otherwise an English sentence would have a Japanese "you" in it.
        let language = if self.japanese.is_some() { language } else { Language::English };
        Reader { catalogue: self.clone(), language, names, viewer, stand_ins: Vec::new() }
    }

    pub fn find(&self, language: Language, name: &str, variables: &[(&str, &dyn Display)]) -> Option<String> {
        let japanese = self.japanese.iter().filter(|_| language == Language::Japanese);
        let (bundle, pattern) =
            japanese.chain([&self.english]).find_map(|bundle| Some((bundle, bundle.get_message(name)?.value()?)))?;
        let variables: FluentArgs = variables.iter().map(|&(name, shown)| (name, value(shown.to_string()))).collect();
        if language == Language::Japanese && self.japanese.is_some() && Arc::ptr_eq(bundle, &self.english) {
            mistakes::note(|| format!("the Japanese catalogue lacks the message `{name}`"));
        }
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&variables), &mut errors).into_owned();
        for error in errors {
            mistakes::note(|| format!("in the {language:?} message `{name}`: {error}"));
        }
        Some(text)
    }

    /// This catalogue's message, or else the shared one.
    pub fn say(&self, language: Language, name: &str, variables: &[(&str, &dyn Display)]) -> String {
        (self.find(language, name, variables))
            .or_else(|| Self::shared().find(language, name, variables))
            .unwrap_or_else(|| {
                mistakes::note(|| format!("no catalogue has the message `{name}`"));
                format!("{{{name}}}")
            })
    }
}

/// A number only if it prints the same as one, so that a player called 007 keeps the zeros.
fn value(text: String) -> FluentValue<'static> {
    match text.parse::<i32>() {
        Ok(number) if number.to_string() == text => number.into(),
        _ => text.into(),
    }
}

fn bundle(language: Language, source: &str) -> Arc<Bundle> {
    let resource = FluentResource::try_new(source.to_owned()).unwrap_or_else(|(_, errors)| {
        let line = 1 + source.bytes().take(errors[0].pos.start).filter(|&byte| byte == b'\n').count();
        panic!("line {line} of the {language:?} catalogue is not valid Fluent: {}", errors[0])
    });
    let mut bundle = Bundle::new_concurrent(language.tag().parse().into_iter().collect());
    // Terminals show the isolation marks as junk.
    bundle.set_use_isolating(false);
    if let Err(errors) = bundle.add_resource(resource) {
        panic!("the {language:?} catalogue has a mistake: {}", errors[0]);
    }
    Arc::new(bundle)
}
