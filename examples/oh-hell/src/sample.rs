//! From a view to a whole game: deal the unseen cards anew, and play what is public again.

use cardhall::game::{Game, Illegal, NoEvents, Rng, Sample, Viewer, deal_unseen};

use crate::{Action, Card, OhHell, View, deck};

impl Sample for OhHell {
    fn sample(view: &View, rng: &mut Rng) -> Result<Self, Illegal> {
        let View { table, .. } = view;
        let (seats, tricks) = (table.seats(), usize::from(table.tricks));
        let named = || table.plays.iter().map(|&(_, card)| card).chain(view.hand.iter().copied()).chain([table.trump]);
        let unseen: Vec<Card> = deck().filter(|&card| named().all(|seen| seen != card)).collect();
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
        let needed: Vec<usize> = hands.iter().map(|hand| tricks.saturating_sub(hand.len())).collect();
        let dealt = deal_unseen(&unseen, &needed, |seat, card| !lacks[seat][card.suit as usize], rng);
        let dealt = dealt.ok_or_else(|| Illegal::new("no deal fits its plays"))?;
        hands.iter_mut().zip(dealt).for_each(|(hand, dealt)| hand.extend(dealt));
        if hands.iter().any(|hand| hand.len() > tricks) {
            return Err(Illegal::new("a seat has more cards than there are tricks"));
        }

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
