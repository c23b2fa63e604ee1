//! What players read, in English and Japanese. The sentences are in the `.ftl` files.

use std::sync::OnceLock;

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};

use super::games;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    En,
    Ja,
}

#[derive(clap::Args)]
pub struct LanguageArgs {
    /// The language [default: that of the locale]
    #[arg(long, env = "CARDHALL_LANG", ignore_case = true)]
    lang: Option<Language>,
}

static LANGUAGE: OnceLock<Language> = OnceLock::new();

impl LanguageArgs {
    /// Settles the language of this process.
    pub fn choose(&self) {
        let japanese = || sys_locale::get_locale().is_some_and(|locale| locale.split('-').next() == Some("ja"));
        LANGUAGE.get_or_init(|| self.lang.unwrap_or_else(|| if japanese() { Language::Ja } else { Language::En }));
    }
}

fn language() -> Language {
    LANGUAGE.get().copied().unwrap_or(Language::En)
}

/// One text in both languages.
#[derive(Clone, Copy)]
pub struct Both<'a> {
    pub en: &'a str,
    pub ja: &'a str,
}

impl<'a> Both<'a> {
    /// In the player's language, or in the other where that is missing.
    pub fn pick(self) -> &'a str {
        if self.ja.is_empty() || (language() == Language::En && !self.en.is_empty()) { self.en } else { self.ja }
    }
}

fn sources() -> impl Iterator<Item = Both<'static>> {
    let common = Both { en: include_str!("words/en.ftl"), ja: include_str!("words/ja.ftl") };
    std::iter::once(common).chain(games::SENTENCES)
}

/// The message of that name, with its arguments filled in. Use it through [`say`].
pub fn format(name: &str, args: &FluentArgs) -> String {
    static BUNDLE: OnceLock<FluentBundle<FluentResource>> = OnceLock::new();
    let bundle = BUNDLE.get_or_init(|| {
        let mut bundle = FluentBundle::new_concurrent(Both { en: "en", ja: "ja" }.pick().parse().into_iter().collect());
        // Terminals show the isolation marks as junk.
        bundle.set_use_isolating(false);
        for source in sources() {
            let resource = FluentResource::try_new(source.pick().to_owned());
            bundle.add_resource_overriding(resource.unwrap_or_else(|(partial, _)| partial));
        }
        bundle
    });
    match bundle.get_message(name).and_then(|message| message.value()) {
        Some(pattern) => bundle.format_pattern(pattern, Some(args), &mut Vec::new()).into_owned(),
        None => name.to_owned(),
    }
}

/// `say!("joined", who = name)`. Other people's text must have been cleaned.
macro_rules! say {
    ($name:literal $(, $key:ident = $value:expr)* $(,)?) => {
        $crate::terminal::words::format(
            $name,
            &<[(&str, fluent_bundle::FluentValue); _]>::into_iter([$((stringify!($key), $value.into())),*]).collect(),
        )
    };
}
pub(crate) use say;

/// Items with the language's comma between them.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(Both { en: ", ", ja: "、" }.pick())
}

#[cfg(test)]
mod tests;
