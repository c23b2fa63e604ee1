//! What makes a deck legal.

use std::{collections::HashMap, sync::Arc};

use super::{Card, CardType, Problem, Reason, names::fold};

pub const MIN_CARDS: u32 = 40;
pub const MAX_CARDS: u32 = 200;
pub const MAX_COPIES: u32 = 3;
pub const MAX_FIRST_ENERGY: u32 = 10;

/// A legal deck, with the definitions of its cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck {
    pub first_energy: Arc<Card>,
    /// Each card once, with its number of copies.
    pub cards: Vec<(Arc<Card>, u8)>,
}

/// A card of a deck that is yet to be judged.
pub(super) struct Pick<'a> {
    /// What problems call it.
    pub name: &'a str,
    pub card: &'a Arc<Card>,
    pub count: u32,
}

impl Card {
    /// The same for cards that count together as copies: reprints do. A card without a name has only its id to go by.
    pub fn copies_key(&self) -> (String, Option<String>) {
        (fold(&self.name), self.name.is_empty().then(|| self.id.clone()))
    }
}

/// `total` includes unknown cards, so that one misspelling is one problem.
pub(super) fn card_problems(picks: &[Pick], total: u32) -> Vec<Problem> {
    let mut problems = Vec::new();
    let (first_energies, playable): (Vec<_>, Vec<_>) =
        picks.iter().partition(|pick| pick.card.card_type == CardType::FirstEnergy);
    problems.extend(first_energies.iter().map(|pick| Problem::new(Reason::FirstEnergyAmongCards, pick.name, 0)));

    let names: Vec<_> = playable.iter().map(|pick| pick.card.copies_key()).collect();
    let mut copies = HashMap::<_, u32>::new();
    for (name, pick) in names.iter().zip(&playable) {
        let copies = copies.entry(name).or_default();
        *copies = copies.saturating_add(pick.count);
    }
    for (name, pick) in names.iter().zip(&playable) {
        if let Some(copies) = copies.remove(name).filter(|&copies| copies > MAX_COPIES) {
            problems.push(Problem::new(Reason::TooManyCopies, pick.name, copies));
        }
    }

    if total < MIN_CARDS {
        problems.push(Problem::new(Reason::TooFewCards, "", total));
    } else if total > MAX_CARDS {
        problems.push(Problem::new(Reason::TooManyCards, "", total));
    }
    problems
}

pub(super) fn first_energy_problem(name: &str, card: &Card) -> Option<Problem> {
    if card.card_type != CardType::FirstEnergy {
        return Some(Problem::new(Reason::NotAFirstEnergy, name, 0));
    }
    (!card.is_legal()).then(|| Problem::new(Reason::FirstEnergyTooHigh, name, card.energy()))
}

impl Card {
    /// Whether any deck may have it.
    pub fn is_legal(&self) -> bool {
        self.card_type != CardType::FirstEnergy || self.energy() <= MAX_FIRST_ENERGY
    }
}

impl Deck {
    /// From picks that have no problems.
    pub(super) fn of(first_energy: &Arc<Card>, picks: &[Pick]) -> Self {
        let cards = picks.iter().map(|pick| (pick.card.clone(), pick.count as u8)).collect();
        Self { first_energy: first_energy.clone(), cards }
    }
}
