//! The decks in which a card is priced: another in each round, so that no one deck's quirks decide a price.

use std::sync::Arc;

use rand::seq::SliceRandom;

use super::{
    lineup::Lineup,
    needs::Need,
    pool::{is_first_energy, one_of_each_name, pays_for_all},
    rounds::Round,
};
use crate::games::duel::{
    Definition,
    cards::{Card, CardList, Deck, Element, MAX_COPIES, MIN_CARDS, plays_alike},
};

/// The card takes a deck's first places.
const PLACES: usize = MAX_COPIES as usize;
const SIZE: usize = MIN_CARDS as usize;

pub struct Hosts {
    /// The rounds take these in turn. There is one for each element that suits the card.
    bags: Vec<Bag>,
    /// Some need of the card is met by no card of the list.
    pub lacks_partner: bool,
    pub needs_fene_energy: bool,
}

/// What the decks of one element are drawn from.
struct Bag {
    first_energy: Arc<Card>,
    /// The starter deck, with one more copy of each shipped card of its element, where that is legal.
    ordinary: Vec<Entry>,
    /// These come in only to meet a need.
    spare: Vec<Entry>,
    /// For each need, the copies that should meet it.
    wanted: Vec<usize>,
    /// The needs that no card of this element meets.
    foreign_needs: usize,
}

struct Entry {
    card: Arc<Card>,
    /// By need.
    meets: Vec<bool>,
}

impl Hosts {
    pub fn new(card: &Arc<Card>, cards: &CardList) -> Self {
        let needs = Need::all_of(card);
        // With its like in the deck, a copy of a card would be measured as the fourth to sixth of them.
        let mut others = one_of_each_name([card].into_iter().chain(cards.cards()));
        others.retain(|other| !is_first_energy(other) && !plays_alike(other, card));
        let others: Vec<_> = others.iter().map(Definition::new).collect();

        let shipped = CardList::shipped();
        let starters = shipped.starters().iter().map(|starter| &*starter.deck);
        let suitable = starters.filter(|deck| [deck.first_energy.element(), Element::Fene].contains(&card.element()));
        let mut bags: Vec<_> = suitable.map(|deck| Bag::new(card, deck, &others, &needs)).collect();
        let fewest = bags.iter().map(|bag| bag.foreign_needs).min();
        bags.retain(|bag| Some(bag.foreign_needs) == fewest);

        let is_met = |need: &Need| cards.cards().iter().any(|other| need.is_met_by(&Definition::new(other)));
        let needs_fene_energy = needs.iter().any(|need| matches!(need, Need::FeneEnergy));
        Self { bags, lacks_partner: !needs.iter().all(is_met), needs_fene_energy }
    }

    /// The added cards that its decks may hold beside it.
    pub fn partners(&self) -> Vec<Arc<Card>> {
        let spare = self.bags.iter().flat_map(|bag| &bag.spare).map(|entry| &entry.card);
        one_of_each_name(spare.filter(|card| !is_shipped(card)))
    }

    /// The round's deck without the card.
    pub fn control(&self, round: Round) -> Lineup {
        self.bags[(round.number % self.bags.len() as u64) as usize].draw(round)
    }
}

impl Lineup {
    /// A control with the card in it.
    pub fn hosting(&self, card: &Arc<Card>) -> Self {
        let mut host = self.clone();
        if is_first_energy(card) {
            host.first_energy = card.clone();
        } else {
            host.cards[..PLACES].fill(card.clone());
        }
        host
    }
}

fn is_shipped(card: &Card) -> bool {
    CardList::shipped().by_id(&card.id).is_some()
}

impl Bag {
    fn new(card: &Card, starter: &Deck, others: &[Definition], needs: &[Need]) -> Self {
        let element = starter.first_energy.element();
        let is_native = |other: &Definition| [element, card.element()].contains(&other.element);
        let (shipped, added) = others.split_at(others.partition_point(|other| is_shipped(&other.card)));
        let (mut helpers, mut foreign_needs) = (Vec::new(), 0);
        for need in needs {
            let meeting = |among: &[Definition], native: bool| -> Vec<Arc<Card>> {
                let meets = |other: &&Definition| is_native(other) == native && need.is_met_by(other);
                among.iter().filter(meets).map(|other| other.card.clone()).collect()
            };
            // Shipped cards come first, so that a price depends on the rest of the set only where it must.
            let mut found = meeting(shipped, true);
            if found.len() * PLACES < need.copies() && !matches!(need, Need::Energy | Need::FeneEnergy) {
                found.extend(meeting(added, true));
            }
            if found.is_empty() {
                found =
                    Some(meeting(shipped, false)).filter(|found| !found.is_empty()).unwrap_or(meeting(added, false));
                foreign_needs += usize::from(!found.is_empty());
            }
            helpers.extend(found.into_iter().take(SIZE));
        }

        let (mut ordinary, mut spare) = (Vec::new(), Vec::new());
        for (at, other) in others.iter().enumerate() {
            let in_starter = starter.cards.iter().find(|(card, _)| card.id == other.card.id);
            let extra = usize::from(at < shipped.len() && other.element == element);
            let usual = PLACES.min(in_starter.map_or(0, |&(_, copies)| copies.into()) + extra);
            let entry =
                || Entry { card: other.card.clone(), meets: needs.iter().map(|need| need.is_met_by(other)).collect() };
            ordinary.extend(std::iter::repeat_with(entry).take(usual));
            if helpers.iter().any(|helper| Arc::ptr_eq(helper, &other.card)) {
                spare.extend(std::iter::repeat_with(entry).take(PLACES - usual));
            }
        }

        let is_mixed = foreign_needs > 0 || card.element() != element && !is_first_energy(card);
        let for_mixed = CardList::shipped().cards().iter().find(|card| is_mixed && pays_for_all(card)).cloned();
        let first_energy = for_mixed.unwrap_or_else(|| starter.first_energy.clone());
        Self { first_energy, ordinary, spare, wanted: needs.iter().map(Need::copies).collect(), foreign_needs }
    }

    fn draw(&self, round: Round) -> Lineup {
        let mut rng = round.rng();
        let mut deck: Vec<&Entry> = self.ordinary.iter().collect();
        deck.shuffle(&mut rng);
        let mut left = deck.split_off(SIZE.min(deck.len()));
        left.extend(&self.spare);
        left.shuffle(&mut rng);

        let beside = &mut deck[PLACES..];
        for (need, &wanted) in self.wanted.iter().enumerate() {
            while beside.iter().filter(|entry| entry.meets[need]).count() < wanted
                && let Some(helper) = left.iter().position(|entry| entry.meets[need])
                && let Some(place) = self.idle_place(beside, need)
            {
                std::mem::swap(&mut beside[place], &mut left[helper]);
            }
        }
        Lineup { first_energy: self.first_energy.clone(), cards: deck.iter().map(|entry| entry.card.clone()).collect() }
    }

    /// The place of a card that does not meet `need`, and that no other need would miss.
    fn idle_place(&self, deck: &[&Entry], need: usize) -> Option<usize> {
        let is_short = |need: usize| deck.iter().filter(|entry| entry.meets[need]).count() <= self.wanted[need];
        let short: Vec<usize> = (0..self.wanted.len()).filter(|&other| other == need || is_short(other)).collect();
        deck.iter().position(|entry| !short.iter().any(|&need| entry.meets[need]))
    }
}
