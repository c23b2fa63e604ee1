//! The listed payments: the minimal ones, from which no card can be dropped.

use arrayvec::ArrayVec;

use super::{Payment, action::bits};

/// A purse holds only cards that give energy, so an S zone within its limit fills 10 places at most.
const MAX_COINS: usize = 12;
/// No minimal payment contains another, so there are at most 12 choose 6.
const MAX_PAYMENTS: usize = 924;

/// A card that can pay.
#[derive(Clone, Copy)]
struct Coin {
    energy: u32,
    card: u16,
    /// The bits of this card's earlier copies, which are spent first.
    earlier_copies: u16,
    place: u8,
}

/// The S cards that could pay for one card.
#[derive(Default)]
pub(super) struct Purse {
    coins: ArrayVec<Coin, MAX_COINS>,
    total: u32,
}

/// A payment: its coins as bits, and a rank that puts least excess first, then fewest cards.
#[derive(Clone, Copy)]
struct Found {
    coins: u16,
    rank: u16,
}

/// A payment in the making.
#[derive(Clone, Copy)]
struct Partial {
    coins: u16,
    sum: u32,
    least: u32,
}

impl Purse {
    /// Adds a copy of `card`. One that gives no energy is in no minimal payment.
    pub(super) fn add(&mut self, place: u8, card: u16, energy: u32) {
        if energy > 0 {
            let copies = self.coins.iter().enumerate().filter(|(_, coin)| coin.card == card);
            let earlier_copies = copies.fold(0, |copies, (at, _)| copies | 1 << at);
            self.coins.push(Coin { energy, card, earlier_copies, place });
            self.total += energy;
        }
    }

    /// Least excess first, then fewest cards, then earliest in the S zone. Of payments that differ only in which
    /// copy of a card they use, the one with the earliest copies.
    pub(super) fn payments(&self, cost: u32, mut visit: impl FnMut(Payment)) {
        if cost == 0 {
            return visit(Payment::default());
        }
        let mut found = ArrayVec::new();
        self.extend(Partial { coins: 0, sum: 0, least: u32::MAX }, 0, self.total, cost, &mut found);
        for payment in &found {
            visit(bits(payment.coins.into()).map(|coin| usize::from(self.coins[coin].place)).collect());
        }
    }

    /// Finds each payment that adds to `partial` coins from `first` on, which give `rest` together.
    fn extend(
        &self,
        partial: Partial,
        first: usize,
        mut rest: u32,
        cost: u32,
        found: &mut ArrayVec<Found, MAX_PAYMENTS>,
    ) {
        for (at, coin) in self.coins.iter().enumerate().skip(first) {
            if partial.sum + rest < cost {
                return;
            }
            rest -= coin.energy;
            if coin.earlier_copies & !partial.coins != 0 {
                continue;
            }
            let (coins, sum, least) =
                (partial.coins | 1 << at, partial.sum + coin.energy, partial.least.min(coin.energy));
            if sum < cost {
                self.extend(Partial { coins, sum, least }, at + 1, rest, cost, found);
            } else if sum - least < cost {
                let rank = ((sum - cost) << 4 | coins.count_ones()) as u16;
                let place = found.iter().rposition(|other| other.rank <= rank).map_or(0, |before| before + 1);
                found.insert(place, Found { coins, rank });
            }
        }
    }
}
