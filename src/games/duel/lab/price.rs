//! What a card is worth: the change in win share when it takes the place of ordinary cards.

use std::sync::Arc;

use super::{
    change::{Change, Differences},
    game::Tally,
    hosts::Hosts,
    pool::{is_first_energy, one_of_each_name},
    reference::Reference,
    rounds::{Lab, Round, Stage},
};
use crate::{
    arena::Z_95,
    games::duel::cards::{Card, CardList},
};

/// Each shipped card of the reference has this fraction of the rounds that a price has.
const REFERENCE_FRACTION: u64 = 10;
/// A card's rounds must show how much they vary.
const FEWEST_ROUNDS: u64 = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Price {
    pub card: Arc<Card>,
    pub change: Change,
    pub win_share: f64,
    pub control_win_share: f64,
    /// Shares of all games. A first energy is neither drawn nor played.
    pub drawn: Option<f64>,
    pub played: Option<f64>,
    /// Against a twin without them, if it has any.
    pub abilities: Option<Change>,
    /// The added cards that were put in its decks because it needs them.
    pub partners: Vec<Arc<Card>>,
    /// It needs a card that the list does not have.
    pub lacks_partner: bool,
    /// It is a FENE card that a first energy does not pay for alone.
    pub needs_fene_energy: bool,
}

#[derive(Debug, PartialEq)]
pub struct Pricing {
    /// Strongest first.
    pub prices: Vec<Price>,
    pub shipped: Reference,
    /// First energies that no deck may use.
    pub illegal: Vec<Arc<Card>>,
}

impl Lab<'_> {
    /// Prices `chosen`, which are among `cards`.
    pub fn price(&self, cards: &CardList, chosen: &[Arc<Card>]) -> anyhow::Result<Pricing> {
        let (legal, illegal): (Vec<_>, Vec<_>) = chosen.iter().cloned().partition(|card| card.is_legal());
        let (shipped, reference_rounds) = self.reference_plan();
        let decks = legal.iter().map(|card| 2 + u64::from(!card.abilities.is_empty())).sum::<u64>();
        let rounds = decks * self.rounds() + 2 * shipped.len() as u64 * reference_rounds;
        self.progress.expect_at_most(rounds * Round::games());

        let mut prices = legal.iter().map(|card| self.measure(card, cards)).collect::<anyhow::Result<Vec<_>>>()?;
        prices.sort_by(|one, other| other.change.change.total_cmp(&one.change.change));
        Ok(Pricing { prices, shipped: self.reference(&shipped, reference_rounds)?, illegal })
    }

    /// The cards of the reference, and the rounds of each. A short run takes only some, so that it stays short.
    fn reference_plan(&self) -> (Vec<Arc<Card>>, u64) {
        let all = one_of_each_name(CardList::shipped().cards().iter().filter(|card| !is_first_energy(card)));
        let step = (FEWEST_ROUNDS * REFERENCE_FRACTION).div_ceil(self.rounds()) as usize;
        (all.into_iter().step_by(step).collect(), FEWEST_ROUNDS.max(self.rounds() / REFERENCE_FRACTION))
    }

    fn reference(&self, shipped: &[Arc<Card>], rounds: u64) -> anyhow::Result<Reference> {
        let subjects: Vec<_> = shipped.iter().map(|card| (card, Hosts::new(card, &CardList::shipped()))).collect();
        let mut differences = vec![Differences::default(); subjects.len()];
        // Deals that all shared would give their luck to all, and hide it from the spread.
        let play = |(at, (card, hosts)): &(u64, (&Arc<Card>, Hosts)), round: Round| {
            let round = Round { number: at * rounds + round.number, ..round };
            let control = hosts.control(round);
            Ok((self.wins(round, &control.hosting(card))?, self.wins(round, &control)?))
        };
        let subjects: Vec<_> = (0..).zip(subjects).collect();
        self.each_round(&subjects, (Stage::Screen, 0..rounds), play, |at, (wins, control_wins)| {
            differences[at].add_round(wins, control_wins);
        })?;
        Ok(Reference::of(&differences.iter().map(Differences::change_and_variance).collect::<Vec<_>>()))
    }

    fn measure(&self, card: &Arc<Card>, cards: &CardList) -> anyhow::Result<Price> {
        let hosts = Hosts::new(card, cards);
        let twin = (!card.abilities.is_empty()).then(|| Arc::new(Card { abilities: Vec::new(), ..Card::clone(card) }));
        let play = |card: &Arc<Card>, round| {
            let control = hosts.control(round);
            let twin_wins = twin.as_ref().map(|twin| self.wins(round, &control.hosting(twin))).transpose()?;
            Ok((self.play(round, &control.hosting(card), Some(card))?, self.wins(round, &control)?, twin_wins))
        };
        let (mut total, mut control_total) = (Tally::default(), 0);
        let (mut over_control, mut over_twin) = (Differences::default(), Differences::default());
        let rounds = (Stage::Measure, 0..self.rounds());
        self.each_round(std::slice::from_ref(card), rounds, play, |_, (tally, control_wins, twin_wins)| {
            (total, control_total) = (total + tally, control_total + control_wins);
            over_control.add_round(tally.won, control_wins);
            if let Some(twin_wins) = twin_wins {
                over_twin.add_round(tally.won, twin_wins);
            }
        })?;

        let share = |games: u32| f64::from(games) / self.games_a_figure() as f64;
        let is_drawn = !is_first_energy(card);
        Ok(Price {
            card: card.clone(),
            change: over_control.change(Z_95),
            win_share: share(total.won),
            control_win_share: share(control_total),
            drawn: is_drawn.then(|| share(total.drawn)),
            played: is_drawn.then(|| share(total.played)),
            abilities: twin.is_some().then(|| over_twin.change(Z_95)),
            partners: hosts.partners(),
            lacks_partner: hosts.lacks_partner,
            needs_fene_energy: hosts.needs_fene_energy,
        })
    }
}
