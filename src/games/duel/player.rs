//! One player's cards: their zones and their states.

use std::ops::{BitAnd, BitOr};

use super::{Definition, Throw, action::bits};
use crate::games::duel::cards::ability::Zone;

/// In the order in which [`Player`] keeps them.
pub(super) const ZONES: [Zone; 6] = [Zone::Graveyard, Zone::X, Zone::S, Zone::F, Zone::Hand, Zone::Deck];

/// A set of a card's states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(u16);

impl Marks {
    pub const NONE: Self = Self(0);
    pub const SPUN: Self = Self(1);
    pub const SICK: Self = Self(1 << 1);
    pub const FACE_DOWN: Self = Self(1 << 2);
    /// An X card that came from the deck, and that nobody has seen.
    pub const UNKNOWN: Self = Self(1 << 3);
    /// It lost a battle, and waits for its owner's choice.
    pub const DESTROYED: Self = Self(1 << 4);
    pub const GRANTED_GUARD: Self = Self(1 << 5);
    /// A card in the hand that everyone saw go there.
    pub const REVEALED: Self = Self(1 << 6);
    pub const UNGUARDABLE: Self = Self(1 << 7);
    /// Those that end with the turn: unguardable, and the abilities used.
    pub const THIS_TURN: Self = Self(Self::UNGUARDABLE.0 | 0xff << 8);

    /// The ability at this place has been used this turn.
    pub fn used(ability: u8) -> Self {
        Self(1 << 8 << ability)
    }

    #[must_use]
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Marks {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// One copy of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// A bit for each of this turn's effects that changed its power.
    pub(super) changes: u64,
    /// 0 in the hand and in the deck.
    pub handle: u32,
    pub(super) definition: u16,
    pub(super) marks: Marks,
}

impl Piece {
    pub(super) fn new(definition: u16) -> Self {
        Self { changes: 0, handle: 0, definition, marks: Marks::NONE }
    }

    /// Whether it has any of these marks.
    pub fn is(&self, marks: Marks) -> bool {
        self.marks & marks != Marks::NONE
    }

    pub(super) fn mark(&mut self, marks: Marks) {
        self.marks = self.marks | marks;
    }

    pub(super) fn unmark(&mut self, marks: Marks) {
        self.marks.0 &= !marks.0;
    }
}

#[derive(Clone, Debug)]
pub struct Player {
    /// Every card, zone after zone. The hand is in order of id, the deck has its top first, and the other zones are
    /// in order of arrival, so the first energy leads the S zone.
    pub(super) pieces: Box<[Piece]>,
    starts: [u8; ZONES.len() + 1],
    pub s_total: u32,
    /// The `moments` of every card that has been in the F or S zone. It saves looking.
    pub(super) moments: u32,
    /// By place in the F zone, the changes of power that last while a fighter stays. Empty if no card makes any.
    pub(super) lasting: Box<[i32]>,
    pub(super) mulligans: u8,
    pub(super) thrown: Option<Throw>,
}

impl Player {
    pub(super) fn new(pieces: Vec<Piece>, sizes: [usize; ZONES.len()]) -> Self {
        let starts = std::array::from_fn(|zone| sizes[..zone].iter().sum::<usize>() as u8);
        Self {
            pieces: pieces.into(),
            starts,
            s_total: 0,
            moments: 0,
            lasting: Box::default(),
            mulligans: 0,
            thrown: None,
        }
    }

    /// Works out again what follows from the cards in the F and S zones.
    pub(super) fn recount(&mut self, definitions: &[Definition]) {
        let cards = |zone| self.zone(zone).iter().map(|piece| &definitions[usize::from(piece.definition)]);
        let moments = cards(Zone::S).chain(cards(Zone::F)).fold(0, |moments, card| moments | card.moments);
        (self.s_total, self.moments) = (cards(Zone::S).map(|card| card.energy).sum(), moments);
    }

    pub(super) fn start(&self, zone: Zone) -> usize {
        self.starts[zone as usize].into()
    }

    fn end(&self, zone: Zone) -> usize {
        self.starts[zone as usize + 1].into()
    }

    pub fn count(&self, zone: Zone) -> usize {
        self.end(zone) - self.start(zone)
    }

    pub fn zone(&self, zone: Zone) -> &[Piece] {
        &self.pieces[self.start(zone)..self.end(zone)]
    }

    pub(super) fn zone_mut(&mut self, zone: Zone) -> &mut [Piece] {
        let range = self.start(zone)..self.end(zone);
        &mut self.pieces[range]
    }

    /// The S and F zones together.
    pub(super) fn field_mut(&mut self) -> &mut [Piece] {
        let range = self.start(Zone::S)..self.end(Zone::F);
        &mut self.pieces[range]
    }

    /// Visits the first copy of each wanted card in the hand, with its place.
    ///
    /// Gathering them as bits first spares the processor a branch for each card, which it could not predict.
    #[inline]
    pub(super) fn each_distinct_in_hand(
        &self,
        is_wanted: impl Fn(&Piece) -> bool,
        mut visit: impl FnMut(usize, &Piece),
    ) {
        let mut previous = None;
        for (chunk, pieces) in self.zone(Zone::Hand).chunks(64).enumerate() {
            let mut wanted = 0;
            for (at, piece) in pieces.iter().enumerate() {
                let is_first_copy = previous.replace(piece.definition) != Some(piece.definition);
                wanted |= u64::from(is_first_copy & is_wanted(piece)) << at;
            }
            bits(wanted).for_each(|at| visit(64 * chunk + at, &pieces[at]));
        }
    }

    /// Takes the card at a place in one zone, and puts `piece` for it into another. Gives its new place.
    pub(super) fn relocate(&mut self, from: Zone, at: usize, to: Zone, piece: Piece) -> usize {
        if from == Zone::F && !self.lasting.is_empty() {
            self.lasting[at] = 0;
            self.lasting[at..].rotate_left(1);
        }
        let place = if to == Zone::Hand { self.place_in_hand(&piece) } else { self.count(to) };
        let (source, mut destination) = (self.start(from) + at, self.start(to) + place);
        let (from, to) = (from as usize, to as usize);
        if to < from {
            self.pieces.copy_within(destination..source, destination + 1);
            self.starts[to + 1..=from].iter_mut().for_each(|start| *start += 1);
        } else {
            destination -= 1;
            self.pieces.copy_within(source + 1..=destination, source);
            self.starts[from + 1..=to].iter_mut().for_each(|start| *start -= 1);
        }
        self.pieces[destination] = piece;
        place
    }

    /// A revealed copy comes before the others, and so leaves first: which copy was played tells nothing.
    fn place_in_hand(&self, piece: &Piece) -> usize {
        let next = piece.definition + u16::from(!piece.is(Marks::REVEALED));
        self.zone(Zone::Hand).iter().filter(|held| held.definition < next).count()
    }

    pub(super) fn sort_hand(&mut self) {
        self.zone_mut(Zone::Hand).sort_unstable_by_key(|piece| (piece.definition, !piece.is(Marks::REVEALED)));
    }

    pub(super) fn return_hand_to_deck(&mut self) {
        self.starts[Zone::Deck as usize] = self.starts[Zone::Hand as usize];
    }

    /// The cards that not even their owner has seen: the unknown X cards and the deck.
    pub(super) fn unseen(&self) -> impl Iterator<Item = &Piece> {
        self.zone(Zone::X).iter().filter(|piece| piece.is(Marks::UNKNOWN)).chain(self.zone(Zone::Deck))
    }

    pub(super) fn unseen_mut(&mut self) -> impl Iterator<Item = &mut Piece> {
        let deck = self.start(Zone::Deck);
        let (others, deck) = self.pieces.split_at_mut(deck);
        others.iter_mut().filter(|piece| piece.is(Marks::UNKNOWN)).chain(deck)
    }
}
