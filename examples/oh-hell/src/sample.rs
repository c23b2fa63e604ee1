//! From a view to a whole game: deal the unseen cards anew, and play what is public again.

use cardhall::game::{Game, Illegal, MAX_SEATS, NoEvents, Rng, Sample, Viewer, deal_unseen};

use crate::{Action, Card, Cards, OhHell, View};

impl Sample for OhHell {
    fn sample(view: &View, rng: &mut Rng) -> Result<Self, Illegal> {
        let View { table, .. } = view;
        let (seats, tricks) = (table.seats(), usize::from(table.tricks));
        let named = || table.plays.iter().map(|&(_, card)| card).chain(view.hand.iter().copied()).chain([table.trump]);
        let unseen: Vec<Card> = Cards::DECK.without(named().collect()).iter().collect();
        let is_seat = |seat| seat < seats;
        if !Self::SEATS.contains(&seats)
            || tricks == 0
            || unseen.len() + named().count() != 52
            || !table.plays.iter().map(|&(seat, _)| seat).chain(view.seat).all(is_seat)
        {
            return Err(Illegal::new("its seats, tricks or cards are not those of Oh Hell"));
        }

        let (mut hands, mut lacks) = (vec![Cards::default(); seats], [[false; 4]; MAX_SEATS]);
        for trick in table.plays.chunks(seats) {
            for &(seat, card) in trick {
                hands[seat].extend([card]);
                // A seat that did not follow suit has none of it.
                lacks[seat][trick[0].1.suit as usize] |= card.suit != trick[0].1.suit;
            }
        }
        view.seat.into_iter().for_each(|seat| hands[seat].extend(view.hand.iter().copied()));
        let needed: Vec<usize> = hands.iter().map(|hand| tricks.saturating_sub(hand.count())).collect();
        let dealt = deal_unseen(&unseen, &needed, |seat, card| !lacks[seat][card.suit as usize], rng);
        let dealt = dealt.ok_or_else(|| Illegal::new("no deal fits its plays"))?;
        hands.iter_mut().zip(dealt).for_each(|(hand, dealt)| hand.extend(dealt));
        if hands.iter().any(|hand| hand.count() > tricks) {
            return Err(Illegal::new("a seat has more cards than there are tricks"));
        }

        let mut game = Self::dealt(&hands, table.trump);
        let bids = table.bids.iter().map(|&bid| Action::Bid(bid));
        for action in bids.chain(table.plays.iter().map(|&(_, card)| Action::Play(card))) {
            let seat = game.to_act().first().ok_or_else(|| Illegal::new("it goes on after its end"))?;
            game.apply(seat, game.check(seat, action)?, &mut NoEvents);
        }
        let is_same = game.view(view.seat.map_or(Viewer::Spectator, Viewer::Seat)) == *view;
        is_same.then_some(game).ok_or_else(|| Illegal::new("its bids and plays lead to another view"))
    }
}
