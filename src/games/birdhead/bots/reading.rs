//! Reading hands from plays: deals in which the others' plays so far make sense are imagined more often.

use std::{array, collections::HashMap};

use rand::RngExt;

use super::style::{Strictness, Style};
use crate::{
    engine::{Rng, Seat, pace},
    games::birdhead::{Birdhead, Cards, MOST_SEATS, PublicState, View},
};

/// Trades that are tried before the first deal is taken.
const SETTLING_TRADES: usize = 150;
const TRADES_BETWEEN_DEALS: usize = 24;
/// Where the undealt cards are kept, after the hands.
const UNDEALT: usize = MOST_SEATS;

/// The styles that a seat may have, each with its chance before any play.
pub type Styles<const N: usize> = [(Style, f32); N];

pub struct Deal<const N: usize> {
    pub game: Birdhead,
    /// By seat and then by style, in proportion to the style's chance, given that seat's plays and this hand.
    pub styles: [[f32; N]; MOST_SEATS],
}

/// Variations of `sample`, each as likely as its hands make this round's plays (Metropolis sampling). They end only
/// when the bot is told to stop.
pub fn likely_deals<'a, const N: usize>(
    view: &'a View,
    sample: &Birdhead,
    styles: Styles<N>,
    strictness: &'a Strictness<'a>,
    rng: &mut Rng,
) -> impl Iterator<Item = Deal<N>> {
    let mut walk = Walk::new(view, sample, styles, strictness);
    (0..SETTLING_TRADES).for_each(|_| walk.try_trade(rng));
    std::iter::from_fn(move || {
        pace::pause().ok()?;
        (0..TRADES_BETWEEN_DEALS).for_each(|_| walk.try_trade(rng));
        let game = sample.with_hands(array::from_fn(|seat| walk.piles[seat]));
        Some(Deal { game, styles: array::from_fn(|seat| walk.weights[seat]) })
    })
}

/// A random walk among the deals that fit a view.
struct Walk<'a, const N: usize> {
    table: &'a PublicState,
    /// Each play of this round, with the table before it.
    history: Vec<(PublicState, Cards)>,
    styles: Styles<N>,
    strictness: &'a Strictness<'a>,
    /// Each unseen card, with the pile that it is in.
    unseen: Vec<(Cards, usize)>,
    piles: [Cards; UNDEALT + 1],
    weights: [[f32; N]; UNDEALT + 1],
    weighed: HashMap<(Seat, Cards), [f32; N]>,
    scratch: Vec<Cards>,
}

impl<'a, const N: usize> Walk<'a, N> {
    fn new(view: &'a View, sample: &Birdhead, styles: Styles<N>, strictness: &'a Strictness<'a>) -> Self {
        let table = &view.table;
        let mut piles = array::from_fn(|pile| if pile < table.seats() { sample.hand(pile) } else { Cards::NONE });
        piles[UNDEALT] = table.face_down() - piles.into_iter().sum();
        let hidden = (0..=UNDEALT).filter(|&pile| pile == UNDEALT || !view.viewer.is(pile));
        let unseen = hidden.flat_map(|pile| piles[pile].each().map(move |card| (card, pile))).collect();
        let mut walk = Self {
            table,
            history: table.replay(),
            styles,
            strictness,
            unseen,
            piles,
            weights: [[1.0; N]; UNDEALT + 1],
            weighed: HashMap::new(),
            scratch: Vec::new(),
        };
        walk.weights = array::from_fn(|pile| walk.weigh(pile, piles[pile]));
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
        let total = |by_style: [f32; N]| by_style.iter().sum::<f32>();
        let bar = rng.random::<f32>() * total(self.weights[pile]) * total(self.weights[other_pile]);
        if bar < total(weight) * total(other_weight) {
            (self.piles[pile], self.piles[other_pile]) = (cards, other_cards);
            (self.weights[pile], self.weights[other_pile]) = (weight, other_weight);
            (self.unseen[one].0, self.unseen[other].0) = (other_card, card);
        }
    }

    fn may_hold(&self, pile: usize, card: Cards) -> bool {
        pile == UNDEALT || card.highest_rank() >= self.table.lowest_possible(pile)
    }

    /// By style: its chance, times how well a seat's plays suit that style and its holding `hand` now.
    fn weigh(&mut self, seat: Seat, hand: Cards) -> [f32; N] {
        let mut own_plays = self.history.iter().rev().filter(|(table, _)| table.turn() == seat).peekable();
        if own_plays.peek().is_none() {
            return self.styles.map(|(_, chance)| chance);
        }
        let weigh_style = |(style, chance)| {
            let step_back = |(weight, hand): (f32, Cards), &(ref table, play): &(PublicState, Cards)| {
                (weight * self.strictness.plausibility(style, table, hand + play, play, &mut self.scratch), hand + play)
            };
            own_plays.clone().fold((chance, hand), step_back).0
        };
        *self.weighed.entry((seat, hand)).or_insert_with(|| self.styles.map(weigh_style))
    }
}
