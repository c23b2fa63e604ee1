//! Who sits where in each game, with which deal and which deck.

use arrayvec::ArrayVec;

use crate::{
    engine::{MAX_SEATS, Rng, Seat, Seed},
    wire::{Deck, Kind},
};

/// The contestant in each seat.
type Seating = ArrayVec<usize, MAX_SEATS>;

/// Each deal is played once in each seating, which takes the luck of the cards and of the seat out of the result.
pub struct Schedule {
    seatings: Vec<Seating>,
    contestants: usize,
    seed: u64,
    first_deal: u64,
}

/// One game of a schedule.
pub struct Fixture<'a> {
    /// As `CreateGameRequest.seed`.
    pub seed: u64,
    pub seating: &'a [usize],
    pub(super) ends_deal: bool,
    deal: u64,
    rotation: usize,
}

impl Schedule {
    /// One seat for each contestant, in every rotation.
    pub fn rotations(contestants: usize, seed: u64) -> Self {
        Self { seatings: rotations_of((0..contestants).collect()).collect(), contestants, seed, first_deal: 0 }
    }

    /// Each contestant keeps its seat, and each game has a deal of its own.
    pub fn fixed_seats(contestants: usize, seed: u64) -> Self {
        Self { seatings: vec![(0..contestants).collect()], contestants, seed, first_deal: 0 }
    }

    /// The games of a round robin in which two of the contestants take alternate seats. No two pairs share a deal.
    pub fn pairing(pair: [usize; 2], contestants: usize, seats: usize, seed: u64) -> Self {
        let alternating = |first: usize| (0..seats).map(|seat| pair[(first + seat) % 2]).collect();
        let mut seatings: Vec<_> = [0, 1].into_iter().map(alternating).flat_map(rotations_of).collect();
        seatings.sort();
        seatings.dedup();
        Self { seatings, contestants, seed, first_deal: ((pair[0] * contestants + pair[1]) as u64) << 40 }
    }

    pub fn contestants(&self) -> usize {
        self.contestants
    }

    pub fn fixture(&self, number: u64) -> Fixture<'_> {
        let per_deal = self.seatings.len() as u64;
        let (deal, rotation) = (self.first_deal + number / per_deal, (number % per_deal) as usize);
        Fixture {
            // Runs whose seeds are neighbours must not share deals, as `seed + deal` would have them.
            seed: self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(deal),
            seating: &self.seatings[rotation],
            ends_deal: rotation + 1 == self.seatings.len(),
            deal,
            rotation,
        }
    }
}

fn rotations_of(seating: Seating) -> impl Iterator<Item = Seating> {
    (0..seating.len()).map(move |by| {
        let mut rotated = seating.clone();
        rotated.rotate_right(by);
        rotated
    })
}

impl Fixture<'_> {
    /// The generator of the built-in bot in `seat`, for the whole game.
    pub fn bot_rng(&self, seat: Seat) -> Rng {
        Seed::from_number(self.seed).bot_rng(seat as u32, self.rotation as u32)
    }
}

pub enum DeckPlan {
    NoDecks,
    /// Each contestant takes its own deck from seat to seat.
    ByContestant(Vec<Deck>),
    /// The deals go through every way to give these to the seats. A deck stays at its seat, so the bots swap them.
    BySeat(Vec<Deck>),
}

impl DeckPlan {
    /// The starter decks in turn, if the game has decks.
    pub fn usual(kind: &Kind) -> Self {
        let starters = kind.decks.as_ref().map(|rules| rules.starters().iter().map(|starter| starter.deck.clone()));
        starters.map_or(Self::NoDecks, |starters| Self::BySeat(starters.collect()))
    }

    pub fn decks(&self) -> &[Deck] {
        match self {
            Self::NoDecks => &[],
            Self::ByContestant(decks) | Self::BySeat(decks) => decks,
        }
    }

    /// For each seat, a position in [`DeckPlan::decks`]. Empty in a game without decks.
    pub fn choose(&self, fixture: &Fixture<'_>) -> ArrayVec<usize, MAX_SEATS> {
        match self {
            Self::NoDecks => ArrayVec::new(),
            Self::ByContestant(_) => fixture.seating.iter().copied().collect(),
            Self::BySeat(decks) => {
                let count = decks.len() as u64;
                (0..fixture.seating.len() as u32)
                    .map(|seat| (fixture.deal / count.pow(seat) % count) as usize)
                    .collect()
            }
        }
    }
}
