//! The one skill that the rules act on.
//!
//! The rules compare it as it is spelt, and must go on doing so for stored games. Other spellings are mended here.

use super::{
    reader::{meaning, spell},
    words::KEYWORDS,
};
use crate::games::duel::cards::{
    Card, CardType,
    ability::Keyword,
    names::{excerpt, fold, near_word},
};

const GUARD: [&str; 2] = ["guard", "ガード"];

/// `ｇｕａｒｄ` becomes `guard`.
pub fn respelt(skill: String) -> String {
    let meant = GUARD.into_iter().find(|guard| fold(&skill) == *guard && !skill.eq_ignore_ascii_case(guard));
    meant.map_or(skill, str::to_owned)
}

/// If a skill looks as though the rules acted on it, and they do not.
pub fn doubt(card: &Card) -> Option<String> {
    cannot_guard(card).or_else(|| only_granted(card))
}

fn only_granted(card: &Card) -> Option<String> {
    let granted = |skill: &String| meaning(KEYWORDS, skill).filter(|&keyword| keyword != Keyword::Guard);
    let keyword = spell(KEYWORDS, &card.skills.iter().find_map(granted).filter(|_| card.abilities.is_empty())?);
    let ability = format!(r#"{{"when": "always", "do": [{{"grant": "{keyword}"}}]}}"#);
    Some(format!("has {keyword:?}, which as a skill is only shown; give the card the ability {ability}"))
}

fn cannot_guard(card: &Card) -> Option<String> {
    let words =
        |skill: &'_ str| skill.split(|sign: char| !sign.is_alphanumeric()).find_map(|word| near_word(word, GUARD));
    let (skill, guard) =
        card.skills.iter().find_map(|skill| Some((skill, words(skill)?))).filter(|_| !card.can_guard())?;
    Some(match card.card_type {
        CardType::Fighter => {
            format!("has {}, which does not guard; give {guard:?} as a skill of its own", excerpt(skill))
        }
        _ => format!("has {}, which does nothing, as only fighters guard", excerpt(skill)),
    })
}
