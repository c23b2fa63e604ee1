//! Dealing the cards that a viewer has not seen.

use rand::RngExt;

use super::{Rng, Seat};

/// Deals `counts[seat]` of `cards` to each seat at random, for [`Sample`](super::Sample). A seat gets only cards that
/// it `may_hold`, such as those of suits that it has not run out of. Gives `None` exactly when no such deal exists.
///
/// Where `may_hold` rules nothing out, each deal is as likely as any other. Otherwise some are likelier than others.
///
/// ```
/// use cardhall::game::{Rng, deal_unseen, rand::SeedableRng};
///
/// let may_hold = |seat, card: &&str| seat == 0 || !card.ends_with('♥');
/// let hands = deal_unseen(&["2♥", "3♥", "4♠"], &[2, 1], may_hold, &mut Rng::seed_from_u64(1));
/// assert_eq!(hands.unwrap()[1], ["4♠"]);
/// assert_eq!(deal_unseen(&["2♥", "3♥", "4♠"], &[1, 2], may_hold, &mut Rng::seed_from_u64(1)), None);
/// ```
pub fn deal_unseen<Card: Clone>(
    cards: &[Card],
    counts: &[usize],
    may_hold: impl Fn(Seat, &Card) -> bool,
    rng: &mut Rng,
) -> Option<Vec<Vec<Card>>> {
    counts.iter().try_fold(cards.len(), |left, &count| left.checked_sub(count))?;
    let mut deal = Deal {
        free: cards.to_vec(),
        hands: counts.iter().map(|&count| Vec::with_capacity(count)).collect(),
        may_hold,
        rng,
    };
    // Round by round, so that no seat is left with what the others could not hold.
    for round in 0..counts.iter().copied().max().unwrap_or(0) {
        for seat in (0..counts.len()).filter(|&seat| round < counts[seat]) {
            (deal.give_free(seat) || deal.give_held(seat, &mut Vec::new())).then_some(())?;
        }
    }
    Some(deal.hands)
}

struct Deal<'a, Card, MayHold> {
    free: Vec<Card>,
    hands: Vec<Vec<Card>>,
    may_hold: MayHold,
    rng: &'a mut Rng,
}

impl<Card, MayHold: Fn(Seat, &Card) -> bool> Deal<'_, Card, MayHold> {
    /// Gives the seat any of the free cards that it may hold, each as likely as another.
    #[inline]
    fn give_free(&mut self, seat: Seat) -> bool {
        for last in (0..self.free.len()).rev() {
            self.free.swap(self.rng.random_range(0..=last), last);
            if (self.may_hold)(seat, &self.free[last]) {
                self.hands[seat].push(self.free.swap_remove(last));
                return true;
            }
        }
        false
    }

    /// Gives the seat a card of another seat that can get a replacement, free or held.
    fn give_held(&mut self, seat: Seat, asked: &mut Vec<Seat>) -> bool {
        asked.push(seat);
        for holder in 0..self.hands.len() {
            if !asked.contains(&holder)
                && let Some(at) = self.hands[holder].iter().position(|card| (self.may_hold)(seat, card))
                && (self.give_free(holder) || self.give_held(holder, asked))
            {
                let card = self.hands[holder].swap_remove(at);
                self.hands[seat].push(card);
                return true;
            }
        }
        false
    }
}

#[test]
fn with_nothing_ruled_out_each_deal_is_as_likely_as_any_other() {
    use rand::SeedableRng;

    let (mut rng, mut counts) = (Rng::seed_from_u64(1), std::collections::HashMap::new());
    for _ in 0..12_000 {
        let mut hands = deal_unseen(&[0, 1, 2, 3], &[2, 1], |_, _| true, &mut rng).unwrap();
        hands[0].sort_unstable();
        *counts.entry(hands).or_insert(0) += 1;
    }
    assert!(counts.len() == 12 && counts.values().all(|count| (900..1100).contains(count)), "{counts:?}");
}

#[test]
fn a_deal_is_found_exactly_when_one_exists() {
    use rand::SeedableRng;

    let mut rng = Rng::seed_from_u64(1);
    for _ in 0..2000 {
        let allowed: [u8; 3] = rng.random();
        let counts = [(); 3].map(|()| rng.random_range(0..4));
        // Hall's condition: each set of seats may hold at least as many cards as it needs.
        let exists = (0..8).all(|set| {
            let seats = (0..3).filter(|seat| set >> seat & 1 == 1);
            let (cards, needed) = seats.fold((0, 0), |sum, seat| (sum.0 | allowed[seat], sum.1 + counts[seat]));
            cards.count_ones() as usize >= needed
        });
        let may_hold = |seat: Seat, card: &u8| allowed[seat] >> card & 1 == 1;
        let hands = deal_unseen(&[0, 1, 2, 3, 4, 5, 6, 7], &counts, may_hold, &mut rng);
        assert_eq!(hands.is_some(), exists, "{allowed:?} {counts:?}");
        for (seat, hand) in hands.iter().flatten().enumerate() {
            assert!(hand.len() == counts[seat] && hand.iter().all(|card| may_hold(seat, card)));
        }
    }
}
