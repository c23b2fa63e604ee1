//! Reading hands from plays: deals in which the others' plays so far make sense are imagined more often.

use std::collections::HashMap;

use rand::RngExt;

use super::sarsa::Network;
use crate::{
    engine::{Rng, Seat, pace},
    games::birdhead::{Birdhead, Cards, MOST_SEATS, PublicState, View},
};

/// Trades that are tried before the first deal is taken.
const SETTLING_TRADES: usize = 150;
const TRADES_BETWEEN_DEALS: usize = 24;
/// Where the undealt cards are kept, after the hands.
const UNDEALT: usize = MOST_SEATS;

/// How well a play suits a hand at a table: above 0, and 1 for the expected play.
pub trait Plausibility: FnMut(&PublicState, Cards, Cards) -> f32 {}

impl<F: FnMut(&PublicState, Cards, Cards) -> f32> Plausibility for F {}

/// For seats that play much as `network` does. A play that it values `small_regret` less than its best is half as
/// plausible, and none is less so than `surprise`.
pub fn like_sarsa(network: &Network, small_regret: f32, surprise: f32) -> impl Plausibility {
    let mut legal = Vec::new();
    move |table: &PublicState, hand, play| {
        let regret = network.regret(table, hand, play, &mut legal) / small_regret;
        surprise.max(1.0 / (1.0 + regret * regret))
    }
}

/// Variations of `sample`, each as likely as its hands make this round's plays (Metropolis sampling). They end only
/// when the bot is told to stop.
pub fn likely_deals(
    view: &View,
    sample: &Birdhead,
    plausibility: impl Plausibility,
    rng: &mut Rng,
) -> impl Iterator<Item = Birdhead> {
    let mut walk = Walk::new(view, sample, plausibility);
    (0..SETTLING_TRADES).for_each(|_| walk.try_trade(rng));
    std::iter::from_fn(move || {
        pace::pause().ok()?;
        (0..TRADES_BETWEEN_DEALS).for_each(|_| walk.try_trade(rng));
        Some(sample.with_hands(std::array::from_fn(|seat| walk.piles[seat])))
    })
}

/// A random walk among the deals that fit a view.
struct Walk<'a, P> {
    table: &'a PublicState,
    /// Each play of this round, with the table before it.
    history: Vec<(PublicState, Cards)>,
    plausibility: P,
    /// Each unseen card, with the pile that it is in.
    unseen: Vec<(Cards, usize)>,
    piles: [Cards; UNDEALT + 1],
    weights: [f32; UNDEALT + 1],
    weighed: HashMap<(Seat, Cards), f32>,
}

impl<'a, P: Plausibility> Walk<'a, P> {
    fn new(view: &'a View, sample: &Birdhead, plausibility: P) -> Self {
        let table = &view.table;
        let mut piles = std::array::from_fn(|pile| if pile < table.seats() { sample.hand(pile) } else { Cards::NONE });
        piles[UNDEALT] = table.face_down() - piles.into_iter().sum();
        let hidden = (0..=UNDEALT).filter(|&pile| pile == UNDEALT || !view.viewer.is(pile));
        let unseen = hidden.flat_map(|pile| piles[pile].each().map(move |card| (card, pile))).collect();
        let mut walk = Self {
            table,
            history: table.replay(),
            plausibility,
            unseen,
            piles,
            weights: [1.0; UNDEALT + 1],
            weighed: HashMap::new(),
        };
        walk.weights = std::array::from_fn(|pile| walk.weigh(pile, piles[pile]));
        walk
    }

    /// Picks two unseen cards, and lets them change places more readily the better that explains the plays.
    fn try_trade(&mut self, rng: &mut Rng) {
        let [one, other] = [(); 2].map(|()| rng.random_range(0..self.unseen.len()));
        let ((card, pile), (other_card, other_pile)) = (self.unseen[one], self.unseen[other]);
        if pile == other_pile
            || card == other_card
            || !self.may_hold(pile, other_card)
            || !self.may_hold(other_pile, card)
        {
            return;
        }
        let (cards, other_cards) = (self.piles[pile] - card + other_card, self.piles[other_pile] - other_card + card);
        let (weight, other_weight) = (self.weigh(pile, cards), self.weigh(other_pile, other_cards));
        if rng.random::<f32>() * self.weights[pile] * self.weights[other_pile] < weight * other_weight {
            (self.piles[pile], self.piles[other_pile]) = (cards, other_cards);
            (self.weights[pile], self.weights[other_pile]) = (weight, other_weight);
            (self.unseen[one].0, self.unseen[other].0) = (other_card, card);
        }
    }

    fn may_hold(&self, pile: usize, card: Cards) -> bool {
        pile == UNDEALT || card.highest_rank() >= self.table.lowest_possible(pile)
    }

    /// How well a seat's plays suit its holding `hand` now.
    fn weigh(&mut self, seat: Seat, hand: Cards) -> f32 {
        let mut own_plays = self.history.iter().rev().filter(|(table, _)| table.turn() == seat).peekable();
        if own_plays.peek().is_none() {
            return 1.0;
        }
        let step_back = |(weight, hand): (f32, Cards), &(ref table, play): &(PublicState, Cards)| {
            (weight * (self.plausibility)(table, hand + play, play), hand + play)
        };
        *self.weighed.entry((seat, hand)).or_insert_with(|| own_plays.fold((1.0, hand), step_back).0)
    }
}
