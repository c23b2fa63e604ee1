//! The table as one seat reads it: every hand that each seat may hold, and how likely its attacks have made each.
//!
//! Nothing here depends on the reader's own cards, so it also says what the reader has given away.

use std::array;

use arrayvec::ArrayVec;

use super::odds::{FACE_DOWN, LAST_DRAW, worth_of_hit};
use crate::{
    engine::Seat,
    games::algolike::{Attack, CARDS, History, MAX_FACE_DOWN, MAX_HAND, Numbers, View, opponent},
};

/// A hand, and the card drawn to attack with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Holding {
    pub hand: Numbers,
    pub drawn: u8,
}

impl Holding {
    /// The viewer's own, if it has drawn a card.
    pub fn of(view: &View) -> Option<Self> {
        Some(Self { hand: view.hands[view.attacking_seat()].seen(), drawn: view.drawn? })
    }

    pub fn cards(self) -> Numbers {
        self.hand.with(self.drawn)
    }

    /// Where the drawn card goes in.
    pub fn position(self) -> u8 {
        self.hand.position(self.drawn)
    }
}

/// A number named at a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shot {
    pub target: u8,
    pub guess: u8,
}

impl Shot {
    pub fn of(attack: Attack) -> Self {
        Self { target: attack.target, guess: attack.guess }
    }

    pub fn hits(self, hand: Numbers) -> bool {
        hand.contains(self.guess) && hand.position(self.guess) == self.target
    }
}

pub type Shots = ArrayVec<Shot, { FACE_DOWN * CARDS as usize }>;

/// One for each face-down card of a hand and each number.
pub const CELLS: usize = MAX_FACE_DOWN * CARDS as usize;

pub fn cells(face_down: Numbers) -> impl Iterator<Item = usize> {
    face_down.iter().enumerate().map(|(rank, number)| rank * usize::from(CARDS) + usize::from(number))
}

/// The weight of the hands that each shot hits.
#[derive(Default)]
pub struct Tally {
    hits: [[f32; CARDS as usize]; MAX_HAND],
    pub total: f32,
}

impl Tally {
    pub fn add(&mut self, hand: Numbers, face_up: Numbers, weight: f32) {
        for (hits, number) in self.hits.iter_mut().zip(hand.iter()) {
            if !face_up.contains(number) {
                hits[usize::from(number)] += weight;
            }
        }
        self.total += weight;
    }

    pub fn of(&self, shot: Shot) -> f32 {
        self.hits[usize::from(shot.target)][usize::from(shot.guess)]
    }

    pub fn most(&self) -> f32 {
        self.hits.as_flattened().iter().copied().fold(0.0, |most, hits| if hits > most { hits } else { most })
    }

    /// The shots that hit most; none if there is no hand to hit.
    pub fn likeliest(&self) -> Shots {
        let most = self.most();
        let mut shots = Shots::new();
        for (target, row) in (0..).zip(&self.hits) {
            let guesses = (0..).zip(row).filter(|&(_, &hits)| hits == most && most > 0.0);
            shots.extend(guesses.map(|(guess, _)| Shot { target, guess }));
        }
        shots
    }
}

/// Hands with their weights. A weight is the chance that a seat with that hand would have attacked as it did.
pub type Range = Vec<(Numbers, f32)>;

#[derive(Clone)]
pub struct Reading {
    pub reader: Seat,
    /// Complete, and within the turns that draw.
    pub history: History,
    pub face_up: Numbers,
    /// By seat: every hand that fits the order, the face-up cards and the wrong guesses.
    pub ranges: [Range; 2],
}

impl Reading {
    pub fn opening(reader: Seat) -> Self {
        let pairs = |low| Numbers::above(low).iter().map(move |high| (Numbers::NONE.with(low).with(high), 1.0));
        let ranges = array::from_fn(|_| (0..CARDS).flat_map(pairs).collect());
        Self { reader, history: History::new(), face_up: Numbers::NONE, ranges }
    }

    pub fn turn(&self) -> usize {
        self.history.len()
    }

    pub fn attacker(&self) -> Seat {
        self.turn() % 2
    }

    pub fn defender(&self) -> Seat {
        opponent(self.attacker())
    }

    /// How many of the attacker's cards lie face down.
    pub fn face_down(&self) -> usize {
        let moved = |attack: &Attack| if Seat::from(attack.seat) == self.attacker() { 1 } else { -1 };
        let lead = self.history.iter().filter(|attack| attack.is_hit()).map(moved).sum();
        (FACE_DOWN / 2).saturating_add_signed(lead)
    }

    /// Whether a guess can still change who wins, between seats that never miss a card that they know.
    pub fn is_open(&self) -> bool {
        self.turn() < LAST_DRAW && worth_of_hit(self.turn(), self.face_down()) > 0.0
    }

    /// The cards that a seat with this hand may draw.
    pub fn draws(&self, hand: Numbers) -> impl Iterator<Item = Holding> + use<> {
        (Numbers::ALL - self.face_up - hand).iter().map(move |drawn| Holding { hand, drawn })
    }

    /// All that the attacker may hold.
    pub fn holdings(&self) -> impl Iterator<Item = (Holding, f32)> {
        let range = self.ranges[self.attacker()].iter();
        range.flat_map(|&(hand, weight)| self.draws(hand).map(move |holding| (holding, weight)))
    }

    /// The defender's hands that are left beside these cards of the attacker.
    pub fn defences(&self, cards: Numbers) -> impl Iterator<Item = (Numbers, f32)> {
        self.ranges[self.defender()].iter().copied().filter(move |&(hand, _)| (hand & cards).is_empty())
    }

    pub fn tally(&self, defences: impl Iterator<Item = (Numbers, f32)>) -> Tally {
        let mut tally = Tally::default();
        defences.for_each(|(hand, weight)| tally.add(hand, self.face_up, weight));
        tally
    }

    /// Every legal shot.
    pub fn shots(&self) -> Shots {
        let hand = self.ranges[self.defender()].first().map_or(Numbers::NONE, |&(hand, _)| hand);
        let targets = (hand - self.face_up).iter().map(|number| hand.position(number));
        targets.flat_map(|target| (0..CARDS).map(move |guess| Shot { target, guess })).collect()
    }

    /// The shots that may hit, and then one that cannot, which stands for all such.
    pub fn distinct_shots(&self) -> Vec<Shot> {
        let may_hit = |shot: &Shot| self.ranges[self.defender()].iter().any(|&(hand, _)| shot.hits(hand));
        let (shots, futile): (Vec<_>, Vec<_>) = self.shots().into_iter().partition(may_hit);
        shots.into_iter().chain(futile.into_iter().take(1)).collect()
    }

    /// The attacker's face-down cards after a hit, or a miss.
    pub fn hidden_after(&self, holding: Holding, hit: bool) -> Numbers {
        (if hit { holding.cards() } else { holding.hand }) - self.face_up
    }

    /// What everyone sees when the attacker takes this shot.
    pub fn attack(&self, holding: Holding, Shot { target, guess }: Shot, hit: bool) -> Attack {
        let (seat, attacker) = (self.attacker() as u8, holding.position());
        Attack { seat, attacker, drawn: true, target, guess, shown: (!hit).then_some(holding.drawn) }
    }

    /// The reading after an attack, whose shot each holding takes with the chance that `likelihood` gives.
    pub fn after(&self, attack: Attack, likelihood: impl Fn(Holding) -> f32) -> Self {
        let (shot, hit) = (Shot::of(attack), attack.is_hit());
        let turned = attack.shown.unwrap_or(attack.guess);
        let mut ranges: [Range; 2] = Default::default();
        ranges[self.attacker()] = (self.holdings())
            .filter(|&(holding, _)| self.attack(holding, shot, hit) == attack)
            .filter(|(holding, _)| !(hit && holding.cards().contains(turned)))
            .map(|(holding, weight)| (holding.cards(), weight * likelihood(holding)))
            .collect();
        ranges[self.defender()] =
            self.defences(attack.shown.into_iter().collect()).filter(|&(hand, _)| shot.hits(hand) == hit).collect();

        let mut history = self.history.clone();
        history.push(attack);
        Self { reader: self.reader, history, face_up: self.face_up.with(turned), ranges }
    }
}
