//! A deck with the definitions of its cards, as games and replay files keep it.
//!
//! Stored games replay for ever, so whatever this once wrote it must always read.

use std::{collections::HashSet, sync::Arc};

use super::{
    Card, Deck,
    card_file::read_card,
    deck::{MAX_CARDS, Pick, card_problems, first_energy_problem},
    json::{self, Node},
    names::excerpt,
};

const VERSION: u32 = 1;
/// Above 200 cards with every text at its limit.
const MAX_BYTES: usize = 32 << 20;

impl Deck {
    /// The same deck always gives the same bytes.
    pub fn to_json(&self) -> String {
        let entry = |(card, count): &(Arc<Card>, u8)| format!(r#"{{"count":{count},"card":{}}}"#, card.to_json());
        let cards = self.cards.iter().map(entry).collect::<Vec<_>>().join(",");
        format!(r#"{{"version":{VERSION},"first_energy":{},"cards":[{cards}]}}"#, self.first_energy.to_json())
    }

    /// Takes nothing on trust: the cards must be valid and the deck legal.
    pub fn from_json(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("a stored deck has at most {} MiB", MAX_BYTES >> 20));
        }
        let root = json::parse(text).map_err(|error| format!("cannot read the deck: {error}"))?;
        let version = part(&root, "version")?;
        if version.whole_number() != Some(VERSION) {
            return Err(format!("the deck is in format {version}, and this release reads format {VERSION}"));
        }
        let first_energy = card(part(&root, "first_energy")?)?;
        let entries = part(&root, "cards")?.items();
        if entries.len() > MAX_CARDS as usize {
            return Err(format!("a deck holds at most {MAX_CARDS} cards"));
        }
        let cards = entries.iter().map(entry).collect::<Result<Vec<_>, _>>()?;

        let mut ids = HashSet::from([&first_energy.id]);
        if let Some((card, _)) = cards.iter().find(|(card, _)| !ids.insert(&card.id)) {
            return Err(format!("the deck defines the card {} twice", excerpt(&card.id)));
        }
        let picks: Vec<Pick> =
            cards.iter().map(|(card, count)| Pick { name: card.title(), card, count: *count }).collect();
        let total = picks.iter().fold(0, |total: u32, pick| total.saturating_add(pick.count));
        let problem = first_energy_problem(first_energy.title(), &first_energy);
        match problem.or_else(|| card_problems(&picks, total).into_iter().next()) {
            Some(problem) => Err(problem.message),
            None => Ok(Self::of(&first_energy, &picks)),
        }
    }
}

fn part<'a>(object: &'a Node, key: &str) -> Result<&'a Node, String> {
    let found = object.fields().unwrap_or_default().iter().find(|(other, _)| other == key);
    found.map(|(_, node)| node).ok_or_else(|| format!("the deck has no {key:?}"))
}

fn entry(object: &Node) -> Result<(Arc<Card>, u32), String> {
    let (card, count) = (card(part(object, "card")?)?, part(object, "count")?);
    match count.whole_number().filter(|&count| count > 0) {
        Some(count) => Ok((card, count)),
        None => Err(format!("the count of {} cannot be {count}", excerpt(card.title()))),
    }
}

fn card(object: &Node) -> Result<Arc<Card>, String> {
    let (card, mistakes) = read_card(object);
    match mistakes.first() {
        Some(mistake) => Err(format!("card {}: {} {}", excerpt(&card.id), mistake.field, mistake.message)),
        None => Ok(Arc::new(card)),
    }
}
