//! Energy Duel.

mod card;
mod choose;
mod draw;
mod tell;

use crate::terminal::words::Both;

pub use card::card_text;
pub use choose::{choose, describe, is_formality};
pub use draw::draw;
pub use tell::tell;

pub const SENTENCES: Both = Both { en: include_str!("en.ftl"), ja: include_str!("ja.ftl") };
pub const RULES: Both = Both {
    en: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules/duel.md")),
    ja: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules/duel.ja.md")),
};
