//! What a shot teaches the attacker for its next one.

use std::{array, mem};

use crate::games::algolike::{
    CARDS, DECK, Numbers,
    bots::{
        lanes::Lanes,
        odds::FACE_DOWN,
        reading::{Reading, Shot, cells},
    },
};

/// More than in a hand at rest: the cells here count the card just hit beside the one just drawn.
const CELLS: usize = FACE_DOWN * CARDS as usize;

/// A hand of the defender, with its weight under each shot that has the result in question.
pub type Defence<const N: usize> = (Numbers, Lanes<N>);

pub struct Insight<'a, const N: usize> {
    reading: &'a Reading,
    defences: Vec<Defence<N>>,
    /// By number: the shots that leave it face down.
    still_hidden: [Lanes<N>; CARDS as usize],
}

impl<'a, const N: usize> Insight<'a, N> {
    pub fn new(reading: &'a Reading, defences: Vec<Defence<N>>, shots: &[Shot], hit: bool) -> Self {
        let still_hidden =
            array::from_fn(|number| Lanes::each(shots, |shot| !hit || usize::from(shot.guess) != number));
        Self { reading, defences, still_hidden }
    }

    /// The weight of the defender's hands that an attacker with these cards hits on its next turn, after a reply that
    /// misses and after one that hits. The reply's guess is taken to tell nothing.
    pub fn next_hits(&self, cards: Numbers) -> [Lanes<N>; 2] {
        let face_up = self.reading.face_up;
        let unseen = Numbers::ALL - face_up - cards;
        let mut replies = Vec::new();
        for (hand, weights) in self.defences.iter().filter(|(hand, _)| (*hand & cards).is_empty()) {
            replies.extend((unseen - *hand).iter().map(|drawn| (hand.position(drawn), drawn, *hand, weights)));
        }
        replies.sort_by_key(|&(position, drawn, ..)| (position, drawn));

        let deck = (DECK - self.reading.turn() - 1) as f32;
        [false, true].map(|reply_hits| {
            let (mut total, mut hits) = (Lanes::ZERO, [Lanes::ZERO; CELLS]);
            // A hit shows where the drawn card went, and a miss shows its number too.
            for alike in replies.chunk_by(|first, second| first.0 == second.0 && (reply_hits || first.1 == second.1)) {
                for next in unseen.iter() {
                    let mut used = 0;
                    for &(_, drawn, hand, weights) in alike.iter().filter(|reply| !reply.2.with(reply.1).contains(next))
                    {
                        for cell in cells(if reply_hits { hand.with(drawn) } else { hand } - face_up) {
                            hits[cell] += *weights;
                            used |= 1 << cell;
                        }
                    }
                    total += self.take_most(&mut hits, used);
                }
            }
            total * (1.0 / (deck * (deck - 1.0)))
        })
    }

    /// The most that one cell hits. `used` has a bit for each that is not zero, and these are cleared.
    fn take_most(&self, hits: &mut [Lanes<N>; CELLS], mut used: u64) -> Lanes<N> {
        let mut most = Lanes::ZERO;
        while used != 0 {
            let cell = used.trailing_zeros() as usize;
            used &= used - 1;
            most = most.max(mem::take(&mut hits[cell]) * self.still_hidden[cell % usize::from(CARDS)]);
        }
        most
    }
}
