//! A deck's results against the starter decks.

use super::{
    game::{Deal, GAMES_A_DEAL, Judge},
    lineup::Lineup,
};
use crate::{
    arena::{Estimate, WinRate},
    engine::pace::Stop,
    games::duel::cards::{CardList, Deck},
};

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Record {
    pub wins: u64,
    pub games: u64,
    #[serde(flatten)]
    pub estimate: Estimate,
}

impl From<WinRate> for Record {
    fn from(rate: WinRate) -> Self {
        Self { wins: rate.wins() as u64, games: rate.games() as u64, estimate: rate.estimate() }
    }
}

/// The games so far. The same seed and number of deals always give the same results.
pub struct StarterTest {
    lineup: Lineup,
    judge: Judge,
    next: Deal,
    rates: Vec<WinRate>,
}

impl StarterTest {
    pub fn new(deck: &Deck, judge: Judge, seed: u64) -> Self {
        let rates = vec![WinRate::default(); CardList::shipped().starters().len()];
        Self { lineup: Lineup::of(deck), judge, next: Deal { seed, number: 0 }, rates }
    }

    /// Plays two games against the next starter deck, one from each seat. A deal that is stopped does not count.
    pub fn play_deal(&mut self) -> Result<(), Stop> {
        let won = self.next.play(&self.judge, &self.lineup, None)?.won;
        self.count(won);
        Ok(())
    }

    /// Takes the wins of the next deal.
    pub(super) fn count(&mut self, won: u32) {
        self.rates[self.next.starter()] += WinRate::of_deal(won.into(), GAMES_A_DEAL as f64);
        self.next.number += 1;
    }

    /// In the order of [`CardList::starters`].
    pub fn by_starter(&self) -> Vec<Record> {
        self.rates.iter().map(|&rate| rate.into()).collect()
    }

    pub fn all(&self) -> Record {
        let mut all = WinRate::default();
        self.rates.iter().for_each(|&rate| all += rate);
        all.into()
    }
}
