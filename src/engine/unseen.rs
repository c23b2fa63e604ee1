//! Dealing the cards that a viewer has not seen.

use rand::seq::SliceRandom;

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
    let mut holders: Vec<(&Card, Option<Seat>)> = cards.iter().map(|card| (card, None)).collect();
    let mut turns: Vec<Seat> = (0..).zip(counts).flat_map(|(seat, &count)| std::iter::repeat_n(seat, count)).collect();
    holders.shuffle(rng);
    turns.shuffle(rng);
    for seat in turns {
        give_one(seat, &mut holders, &may_hold, &mut Vec::new()).then_some(())?;
    }
    let hand = |seat| holders.iter().filter(|held| held.1 == Some(seat)).map(|held| held.0.clone()).collect();
    Some((0..counts.len()).map(hand).collect())
}

/// Gives the seat a free card, or else one of another seat that can get a replacement in the same way.
fn give_one<Card>(
    seat: Seat,
    holders: &mut [(&Card, Option<Seat>)],
    may_hold: &impl Fn(Seat, &Card) -> bool,
    asked: &mut Vec<Seat>,
) -> bool {
    if let Some(free) = holders.iter_mut().find(|(card, holder)| holder.is_none() && may_hold(seat, card)) {
        free.1 = Some(seat);
        return true;
    }
    asked.push(seat);
    for at in 0..holders.len() {
        let (card, Some(holder)) = holders[at] else { continue };
        if !asked.contains(&holder) && may_hold(seat, card) && give_one(holder, holders, may_hold, asked) {
            holders[at].1 = Some(seat);
            return true;
        }
    }
    false
}

#[test]
fn a_deal_is_found_exactly_when_one_exists() {
    use rand::{RngExt, SeedableRng};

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
