//! Cards as packed counts, so that the rules work on all ten ranks at once and without branches.

use std::{
    fmt,
    iter::Sum,
    ops::{Add, AddAssign, RangeInclusive, Sub, SubAssign},
};

/// 2 to 11.
pub type Rank = u8;

/// Each rank's count takes this many bits, lowest rank first.
const LANE: u32 = 6;
const LANE_MASK: u64 = (1 << LANE) - 1;
const ALL_LANES: u64 = (1 << (10 * LANE)) - 1;
/// 1 in every lane.
const ONES: u64 = ALL_LANES / LANE_MASK;
/// The top bit of every lane, which catches the result of comparing counts of up to 32.
const GUARDS: u64 = ONES << (LANE - 1);

/// Any number of cards, in no order: a hand, a play or a deck.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cards(u64);

impl Cards {
    pub const RANKS: RangeInclusive<Rank> = 2..=11;
    pub const COPIES: usize = 5;
    pub const NONE: Self = Self(0);
    pub const FULL_DECK: Self = Self(ONES * Self::COPIES as u64);

    #[inline]
    pub fn one(rank: Rank) -> Self {
        Self(1 << (u32::from(rank - 2) * LANE))
    }

    /// `None` unless these are cards of one deck.
    pub fn from_ranks(ranks: &[u32]) -> Option<Self> {
        ranks.iter().try_fold(Self::NONE, |cards, &rank| {
            let rank = Rank::try_from(rank).ok().filter(|rank| Self::RANKS.contains(rank))?;
            (cards.count(rank) < Self::COPIES).then(|| cards + Self::one(rank))
        })
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline]
    pub fn len(self) -> usize {
        // The last of the running counts, moved to the top of the word.
        (self.0.wrapping_mul(ONES << (64 - 10 * LANE)) >> (64 - LANE)) as usize
    }

    #[inline]
    pub fn count(self, rank: Rank) -> usize {
        (self.0 >> (u32::from(rank - 2) * LANE) & LANE_MASK) as usize
    }

    /// 2 if there are no cards.
    #[inline]
    pub fn highest_rank(self) -> Rank {
        ((self.0 | 1).ilog2() / LANE) as Rank + 2
    }

    /// Each card's rank, lowest first.
    pub fn ranks(self) -> impl Iterator<Item = Rank> {
        self.each().map(Self::highest_rank)
    }

    /// Each card by itself, lowest first.
    #[inline]
    pub fn each(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let card = (!self.is_empty()).then(|| self.lowest_card())?;
            self -= card;
            Some(card)
        })
    }

    /// [`Self::each`], where there is at most one card of a rank.
    #[inline]
    pub fn each_rank(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let card = (!self.is_empty()).then(|| self.lowest_of_ranks())?;
            self.0 &= self.0 - 1;
            Some(card)
        })
    }

    #[inline]
    pub fn contains(self, cards: Self) -> bool {
        ((self.0 | GUARDS).wrapping_sub(cards.0)) & GUARDS == GUARDS
    }

    /// With both sorted, each of these cards is at least as high as its counterpart among as many `others`.
    #[inline]
    pub fn matches(self, others: Self) -> bool {
        others.running_counts().contains(self.running_counts())
    }

    /// The ranks of either, where each has at most one card of a rank.
    #[inline]
    pub fn or_ranks(self, ranks: Self) -> Self {
        Self(self.0 | ranks.0)
    }

    /// One card of each rank that is here at least `times` times.
    #[inline]
    pub fn ranks_held(self, times: usize) -> Self {
        Self((self.0.wrapping_add((32 - times as u64) * ONES) & GUARDS) >> (LANE - 1))
    }

    #[inline]
    pub fn lowest_card(self) -> Self {
        self.ranks_held(1).lowest_of_ranks()
    }

    /// The card at `index` of the sorted cards, counted from 0 and below 32; none past the end.
    #[inline]
    pub fn nth(self, index: usize) -> Self {
        let reached = self.running_counts().0.wrapping_add(31 * ONES).wrapping_sub(index as u64 * ONES) & GUARDS;
        Self(reached >> (LANE - 1)).lowest_of_ranks()
    }

    /// [`Self::lowest_card`], where there is at most one card of a rank.
    #[inline]
    fn lowest_of_ranks(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// The `count` lowest cards of a hand.
    #[inline]
    pub fn lowest(self, count: usize) -> Self {
        let running = self.running_counts().at_most(count).0;
        Self(running.wrapping_sub(running << LANE) & ALL_LANES)
    }

    /// The `count` highest cards of a hand.
    #[inline]
    pub fn highest(self, count: usize) -> Self {
        self - self.lowest(self.len() - count)
    }

    /// No more than `count` cards of each rank.
    #[inline]
    fn at_most(self, count: usize) -> Self {
        let full = self.ranks_held(count);
        self - self.of_ranks(full) + full.times(count)
    }

    /// Those whose rank is among `ranks`, which has at most one card of each.
    #[inline]
    pub fn of_ranks(self, ranks: Self) -> Self {
        Self(self.0 & (ranks.0 * LANE_MASK))
    }

    /// Those at least as high as a single `card`.
    #[inline]
    pub fn not_below(self, card: Self) -> Self {
        Self(self.0 & card.0.wrapping_neg())
    }

    /// Those lower than a single `card`.
    #[inline]
    pub fn below(self, card: Self) -> Self {
        self - self.not_below(card)
    }

    #[inline]
    pub fn times(self, count: usize) -> Self {
        Self(self.0 * count as u64)
    }

    /// For each rank, how many cards are that high or lower. The bits above the lanes mean nothing.
    #[inline]
    pub fn running_counts(self) -> Self {
        Self(self.0.wrapping_mul(ONES))
    }
}

impl Add for Cards {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Cards {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl AddAssign for Cards {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Cards {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Cards {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::NONE, Add::add)
    }
}

/// As in `9 9 10`.
impl fmt::Display for Cards {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.ranks().map(|rank| rank.to_string()).collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Debug for Cards {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "[{self}]")
    }
}
