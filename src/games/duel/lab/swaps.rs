//! A deck's results, and the swaps that help it most.
//!
//! There are too many swaps to try each. So one race finds the cards that the deck misses least, another those that it
//! gains most by, and a third the best pairs of these. The winners are then measured on deals that no race had.

use std::{collections::HashMap, sync::Arc};

use rand::seq::{IndexedRandom, SliceRandom};

use super::{
    change::{Change, Differences},
    lineup::Lineup,
    pool::{is_first_energy, one_of_each_name, pays_for_all},
    race::Race,
    rounds::{Lab, Round, Stage},
    starter_test::{Record, StarterTest},
};
use crate::games::duel::cards::{Card, CardList, Deck, Element, MAX_COPIES};

const SINGLES: Race = Race { stage: Stage::Screen, finalists: 4 };
const PAIRS: Race = Race { stage: Stage::Shortlist, finalists: 5 };
/// Five intervals of 99% all hold at least 19 times in 20.
const Z_99: f64 = 2.575_829;

#[derive(Debug, PartialEq)]
pub struct DeckStudy {
    /// In the order of [`CardList::starters`].
    pub by_starter: Vec<Record>,
    pub all: Record,
    /// Best first.
    pub swaps: Vec<TestedSwap>,
}

#[derive(Debug, PartialEq)]
pub struct TestedSwap {
    pub removed: Arc<Card>,
    pub added: Arc<Card>,
    pub copies: usize,
    /// On fresh deals, with a 99% interval.
    pub change: Change,
}

impl TestedSwap {
    pub fn is_confirmed(&self) -> bool {
        self.change.low > 0.0
    }
}

/// A card that the deck can pay for, and the copies of it that the deck may still take.
struct Addition {
    card: Arc<Card>,
    room: usize,
}

struct Swap {
    removed: Arc<Card>,
    added: Arc<Card>,
    copies: usize,
    lineup: Lineup,
}

impl Swap {
    fn new(lineup: &Lineup, removed: &Arc<Card>, Addition { card: added, room }: &Addition) -> Self {
        let mut lineup = lineup.clone();
        let places = lineup.cards.iter_mut().chain([&mut lineup.first_energy]).filter(|card| card.id == removed.id);
        let copies = places.take(*room).map(|place| *place = added.clone()).count();
        Self { removed: removed.clone(), added: added.clone(), copies, lineup }
    }
}

/// The first energies, and then the other cards.
fn additions(deck: &Deck, cards: &CardList) -> (Vec<Addition>, Vec<Addition>) {
    let mut held = HashMap::from([(deck.first_energy.copies_key(), MAX_COPIES as usize)]);
    deck.cards.iter().for_each(|(card, count)| *held.entry(card.copies_key()).or_default() += usize::from(*count));
    let own = || deck.cards.iter().map(|(card, _)| card).chain([&deck.first_energy]);
    let elements: Vec<Element> = own().map(|card| card.element()).collect();
    let is_usable = |card: &&Arc<Card>| card.is_legal() && (elements.contains(&card.element()) || pays_for_all(card));
    let addition = |card: Arc<Card>| {
        let room = (MAX_COPIES as usize).saturating_sub(held.get(&card.copies_key()).copied().unwrap_or(0));
        (room > 0).then_some(Addition { card, room })
    };
    let usable = one_of_each_name(own().chain(cards.cards().iter().filter(is_usable)));
    usable.into_iter().filter_map(addition).partition(|addition| is_first_energy(&addition.card))
}

impl Lab<'_> {
    /// The swaps take their cards from `cards`.
    pub fn study(&self, deck: &Deck, cards: &CardList) -> anyhow::Result<DeckStudy> {
        let (first_energies, additions) = additions(deck, cards);
        let singles = SINGLES.scores(self, deck.cards.len()) + SINGLES.scores(self, additions.len());
        let pairs = PAIRS.scores(self, SINGLES.finalists.pow(2) + first_energies.len());
        self.progress.expect_at_most((singles + pairs + (2 + PAIRS.finalists as u64) * self.rounds()) * Round::games());

        let (test, lineup) = (self.test(deck)?, Lineup::of(deck));
        let mut swaps = self.promising_swaps(deck, &lineup, &additions)?;
        swaps.extend(first_energies.iter().map(|addition| Swap::new(&lineup, &deck.first_energy, addition)));
        let finalists = PAIRS.run(self, swaps, |swap, round| self.wins(round, &swap.lineup))?;
        Ok(DeckStudy { by_starter: test.by_starter(), all: test.all(), swaps: self.confirm(&lineup, finalists)? })
    }

    fn test(&self, deck: &Deck) -> anyhow::Result<StarterTest> {
        let mut test = StarterTest::new(deck, self.judge.clone(), self.seed);
        let play = |lineup: &Lineup, round: Round| -> anyhow::Result<Vec<_>> {
            round.deals().map(|deal| self.play_deal(deal, lineup, None)).collect()
        };
        self.each_round(&[Lineup::of(deck)], (Stage::Measure, 0..self.rounds()), play, |_, deals| {
            deals.iter().for_each(|deal| test.count(deal.won));
        })?;
        Ok(test)
    }

    fn promising_swaps(&self, deck: &Deck, lineup: &Lineup, additions: &[Addition]) -> anyhow::Result<Vec<Swap>> {
        let held = deck.cards.iter().map(|(card, _)| card).collect();
        let spare: Vec<_> = additions.iter().flat_map(|Addition { card, room }| vec![card; *room]).collect();
        let removals = SINGLES.run(self, held, |removed, round| {
            let mut changed = lineup.clone();
            let stand_ins = spare.sample(&mut round.rng(), MAX_COPIES as usize);
            let places = changed.cards.iter_mut().filter(|card| card.id == removed.id);
            places.zip(stand_ins).for_each(|(place, &stand_in)| *place = stand_in.clone());
            self.wins(round, &changed)
        })?;
        let additions = SINGLES.run(self, additions.iter().collect(), |Addition { card, room }, round| {
            let mut changed = lineup.clone();
            let mut places: Vec<_> = changed.cards.iter_mut().collect();
            places.shuffle(&mut round.rng());
            places.into_iter().take(*room).for_each(|place| *place = card.clone());
            self.wins(round, &changed)
        })?;
        let pairs = removals.iter().flat_map(|&removed| additions.iter().map(move |&addition| (removed, addition)));
        let pairs = pairs.filter(|(removed, addition)| removed.id != addition.card.id);
        Ok(pairs.map(|(removed, addition)| Swap::new(lineup, removed, addition)).collect())
    }

    fn confirm(&self, lineup: &Lineup, swaps: Vec<Swap>) -> anyhow::Result<Vec<TestedSwap>> {
        let lineups: Vec<_> = [lineup].into_iter().chain(swaps.iter().map(|swap| &swap.lineup)).collect();
        let (mut differences, mut control_wins) = (vec![Differences::default(); swaps.len()], 0);
        let play = |lineup: &&Lineup, round| self.wins(round, lineup);
        self.each_round(&lineups, (Stage::Confirm, 0..self.rounds()), play, |at, wins| match at.checked_sub(1) {
            None => control_wins = wins,
            Some(swap) => differences[swap].add_round(wins, control_wins),
        })?;
        let tested = |(Swap { removed, added, copies, .. }, differences): (Swap, Differences)| TestedSwap {
            removed,
            added,
            copies,
            change: differences.change(Z_99),
        };
        let mut tested: Vec<_> = swaps.into_iter().zip(differences).map(tested).collect();
        tested.sort_by(|one, other| other.change.change.total_cmp(&one.change.change));
        Ok(tested)
    }
}
