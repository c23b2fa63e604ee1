//! From a view to a whole game: deal the unseen cards anew, and play what is public again.

use cardhall::game::{Game, Illegal, NoEvents, Rng, Sample, Viewer, rand::seq::SliceRandom};

use crate::{Action, Card, OhHell, View, deck};

impl Sample for OhHell {
    fn sample(view: &View, rng: &mut Rng) -> Result<Self, Illegal> {
        let View { table, .. } = view;
        let (seats, tricks) = (table.seats(), usize::from(table.tricks));
        let named = || table.plays.iter().map(|&(_, card)| card).chain(view.hand.iter().copied()).chain([table.trump]);
        let mut unseen: Vec<Card> = deck().filter(|&card| named().all(|seen| seen != card)).collect();
        let is_seat = |seat| seat < seats;
        if !Self::SEATS.contains(&seats)
            || tricks == 0
            || unseen.len() + named().count() != 52
            || !table.plays.iter().map(|&(seat, _)| seat).chain(view.seat).all(is_seat)
        {
            return Err(Illegal::new("its seats, tricks or cards are not those of Oh Hell"));
        }

        let (mut hands, mut lacks) = (vec![Vec::new(); seats], vec![[false; 4]; seats]);
        for trick in table.plays.chunks(seats) {
            for &(seat, card) in trick {
                hands[seat].push(card);
                // A seat that did not follow suit has none of it.
                lacks[seat][trick[0].1.suit as usize] |= card.suit != trick[0].1.suit;
            }
        }
        view.seat.into_iter().for_each(|seat| hands[seat].extend(&view.hand));
        let hands =
            fill(hands, tricks, &lacks, &mut unseen, rng).ok_or_else(|| Illegal::new("no deal fits its plays"))?;

        let mut game = Self::dealt(hands, table.trump);
        let bids = table.bids.iter().map(|&bid| Action::Bid(bid));
        for action in bids.chain(table.plays.iter().map(|&(_, card)| Action::Play(card))) {
            let seat = game.to_act().first().ok_or_else(|| Illegal::new("it goes on after its end"))?;
            game.apply(seat, game.check(seat, action)?, &mut NoEvents);
        }
        let is_same = game.view(view.seat.map_or(Viewer::Spectator, Viewer::Seat)) == *view;
        is_same.then_some(game).ok_or_else(|| Illegal::new("its bids and plays lead to another view"))
    }
}

/// Fills each hand up to `size` with cards of suits that its seat may hold.
fn fill(
    mut hands: Vec<Vec<Card>>,
    size: usize,
    lacks: &[[bool; 4]],
    unseen: &mut Vec<Card>,
    rng: &mut Rng,
) -> Option<Vec<Vec<Card>>> {
    // No set of suits may have fewer cards left than the seats that can hold no others still need.
    let can_be_filled = |hands: &[Vec<Card>], unseen: &[Card]| {
        (0..16).all(|suits: usize| {
            let is_confined = |seat: &usize| (0..4).all(|suit| lacks[*seat][suit] || suits >> suit & 1 == 1);
            let needed: usize =
                (0..hands.len()).filter(is_confined).map(|seat| size.saturating_sub(hands[seat].len())).sum();
            needed <= unseen.iter().filter(|card| suits >> card.suit as usize & 1 == 1).count()
        })
    };
    if hands.iter().any(|hand| hand.len() > size) || !can_be_filled(&hands, unseen) {
        return None;
    }
    for seat in 0..hands.len() {
        unseen.shuffle(rng);
        let mut at = 0;
        while hands[seat].len() < size {
            let card = unseen.remove(at);
            hands[seat].push(card);
            if lacks[seat][card.suit as usize] || !can_be_filled(&hands, unseen) {
                unseen.insert(at, hands[seat].pop()?);
                at += 1;
            }
        }
    }
    Some(hands)
}
