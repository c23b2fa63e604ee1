//! What a designer wants to hear of card files: their mistakes, and what is valid but hardly meant.

use std::{collections::HashSet, path::PathBuf};

use super::{
    Card, CardList, CardType, Finding,
    ability::Ability,
    card::is_guard,
    card_file::{CardFiles, Definition},
    deck::MAX_FIRST_ENERGY,
    list::shipped_file,
    names::excerpt,
};

#[derive(Debug, serde::Serialize)]
pub struct Review {
    /// How many cards the files hold.
    pub cards: usize,
    /// Each of these stops a server from starting.
    pub mistakes: Vec<Finding>,
    pub warnings: Vec<Finding>,
    /// Cards with `effects` text and no ability.
    pub unenforced: Vec<Finding>,
}

impl Review {
    /// Of the files as a server would load them, or `alone`, without the shipped cards.
    pub fn of(paths: &[PathBuf], alone: bool) -> Self {
        let mut files = if alone { CardFiles::default() } else { shipped_file() };
        let known = files.definitions.len();
        paths.iter().for_each(|path| files.open(path));
        let cards = CardList::new(files.definitions.iter().map(|definition| definition.card.clone()).collect());
        let labels = cards.cards().iter().flat_map(|card| labels(card)).collect();

        let definitions = &files.definitions[known..];
        let warnings = definitions.iter().flat_map(|definition| warnings(definition, &cards, &labels));
        // Abilities that could not be read are missing from their cards, but not from the file.
        let failed: HashSet<_> = (files.mistakes.iter())
            .filter(|mistake| mistake.field.starts_with("abilities"))
            .map(|mistake| (&mistake.file, &mistake.card))
            .collect();
        let unenforced = (definitions.iter().filter(|definition| definition.card.is_unenforced()))
            .map(|definition| definition.finding("effects", "has no ability behind it".to_owned()))
            .filter(|finding| !failed.contains(&(&finding.file, &finding.card)))
            .collect();
        let warnings = files.slips.iter().cloned().chain(warnings).collect();
        Self { cards: definitions.len(), mistakes: files.mistakes, warnings, unenforced }
    }
}

fn warnings(definition: &Definition, cards: &CardList, labels: &HashSet<(&str, &str)>) -> Vec<Finding> {
    let card = &definition.card;
    let mut warnings = Vec::new();
    let mut warn = |field, message: String| warnings.push(definition.finding(field, message));

    let first = cards.find(&card.name).filter(|first| !card.name.is_empty() && first.id != card.id);
    if let Some(first) = first.filter(|first| !plays_alike(first, card)) {
        let id = excerpt(&first.id);
        warn("name", format!("means the card {id}, which plays differently; a deck can name this one only by its id"));
    }
    if !card.rising_from.is_empty() {
        let base = cards.find(&card.rising_from).filter(|base| base.card_type == CardType::Fighter);
        if card.card_type != CardType::Fighter {
            warn("rising_from", "does nothing, as only fighters rise".to_owned());
        } else if base.is_none() {
            warn("rising_from", format!("is {}, and no fighter has that name", excerpt(&card.rising_from)));
        }
    }
    if card.card_type == CardType::Tactics && card.required_energy.is_none() && card.energy() > 0 {
        warn("required_energy", "is missing, so the card is free; energy is what it supplies".to_owned());
    }
    if !card.is_legal() {
        warn("energy", format!("is over {MAX_FIRST_ENERGY}, so no deck may use this first energy"));
    }
    let filters = card.abilities.iter().flat_map(Ability::filters);
    for filter in filters.flat_map(|filter| std::iter::once(filter).chain(filter.parts())) {
        let skill = filter.skill.clone().filter(|skill| !is_guard(skill));
        for (key, label) in [("tag", &filter.tag), ("class", &filter.class), ("name", &filter.name), ("skill", &skill)]
        {
            if let Some(label) = label.as_deref().filter(|label| !labels.contains(&(key, label))) {
                warn("abilities", format!("ask for the {key} {}, which no card has", excerpt(label)));
            }
        }
    }
    warnings
}

pub fn plays_alike(one: &Card, other: &Card) -> bool {
    let numbers = |card: &Card| (card.card_type, card.element(), card.energy(), card.power(), card.cost());
    numbers(one) == numbers(other) && one.can_guard() == other.can_guard() && one.abilities == other.abilities
}

/// What a filter can ask of a card by its spelling, each with its key.
fn labels(card: &Card) -> impl Iterator<Item = (&str, &str)> {
    let lists = card.tags.iter().map(|tag| ("tag", tag)).chain(card.skills.iter().map(|skill| ("skill", skill)));
    let singles = [("class", &card.class), ("name", &card.name), ("name", &card.name_en)];
    lists.chain(singles).map(|(key, label)| (key, label.as_str()))
}
