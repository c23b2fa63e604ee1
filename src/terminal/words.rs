//! The terminal's own sentences, in the language of this process. A game's come from the server.

use std::sync::{LazyLock, OnceLock};

use crate::engine::{
    Viewer,
    words::{Catalogue, Language, Reader},
};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Code {
    En,
    Ja,
}

#[derive(clap::Args)]
pub struct LanguageArgs {
    /// The language [default: that of the locale]
    #[arg(long, env = "CARDHALL_LANG", ignore_case = true)]
    lang: Option<Code>,
}

static LANGUAGE: OnceLock<Language> = OnceLock::new();

impl LanguageArgs {
    /// Settles the language of this process.
    pub fn choose(&self) {
        LANGUAGE.get_or_init(|| match self.lang {
            Some(Code::En) => Language::English,
            Some(Code::Ja) => Language::Japanese,
            None => sys_locale::get_locale().and_then(|locale| Language::from_tag(&locale)).unwrap_or_default(),
        });
    }
}

pub fn language() -> Language {
    LANGUAGE.get().copied().unwrap_or_default()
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
        language().pick(self.en, self.ja)
    }
}

pub fn reader() -> Reader {
    static CATALOGUE: LazyLock<Catalogue> =
        LazyLock::new(|| Catalogue::new(include_str!("words/en.ftl"), Some(include_str!("words/ja.ftl"))));
    CATALOGUE.reader(language(), Vec::new(), Viewer::Spectator)
}

/// [`crate::say`] for the user of this terminal. Other people's text must have been cleaned.
macro_rules! say_to_user {
    ($($message:tt)*) => {
        $crate::say! { $crate::terminal::words::reader(), $($message)* }
    };
}
pub(crate) use say_to_user as say;

/// Items with the language's comma between them.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    reader().list(items)
}
