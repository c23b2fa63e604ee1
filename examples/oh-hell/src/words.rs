//! The game in words, and as cards on a table.

use cardhall::{
    game::{Arrange, Face, Layout, Reader, Words},
    say,
};

use crate::{Action, Card, Event, OhHell, View};

impl Words for OhHell {
    const ENGLISH: &'static str = include_str!("en.ftl");
    const JAPANESE: Option<&'static str> = Some(include_str!("ja.ftl"));

    fn event(event: &Event, _: &View, reader: &Reader) -> String {
        match *event {
            Event::Dealt { ref hand, .. } => say!(reader, "dealt", cards = reader.list(hand)),
            Event::Turned { trump } => say!(reader, "turned", card = trump, suit = trump.suit),
            Event::Bid { seat, bid } => say!(reader, "has-bid", who = reader.who(seat), bid = bid),
            Event::Played { seat, card } => say!(reader, "played", who = reader.who(seat), card = card),
            Event::Took { seat } => say!(reader, "took", who = reader.who(seat)),
            Event::Scored { seat, bid, taken, score } => {
                say!(reader, "scored", who = reader.who(seat), bid = bid, taken = taken, score = score)
            }
        }
    }

    fn action(action: &Action, _: &View, reader: &Reader) -> String {
        match action {
            Action::Bid(bid) => say!(reader, "bid", bid = bid),
            Action::Play(card) => say!(reader, "play", card = card),
        }
    }

    fn question(View { table, .. }: &View, reader: &Reader) -> String {
        match (table.forbidden_bid(), table.trick().first()) {
            (Some(forbidden), _) => say!(reader, "ask-last-bid", forbidden = forbidden),
            _ if table.is_bidding() => say!(reader, "ask-bid"),
            (_, Some((_, led))) => say!(reader, "ask-follow", suit = led.suit),
            (_, None) => say!(reader, "ask-lead"),
        }
    }

    fn reason(action: &Action, View { seat, hand, table }: &View, reader: &Reader) -> Option<String> {
        match action {
            Action::Play(card) if !hand.contains(card) => None,
            _ if *seat != Some(table.turn) => Some(say!(reader, "why-wait")),
            _ if table.is_bidding() => Some(say!(reader, "why-bid")),
            _ => table.trick().first().map(|(_, led)| say!(reader, "why-follow", suit = led.suit)),
        }
    }
}

impl Arrange for OhHell {
    fn layout(View { seat: own, hand, table }: &View, reader: &Reader) -> Layout<Action> {
        let face = |card: &Card| Face::new(card.rank_name()).suit(card.suit).action(Action::Play(*card));
        // A trick stays on the table until the next is led.
        let trick = table.plays.chunks(table.seats()).last().unwrap_or_default();
        let on_trick =
            |&(seat, card): &_| face(&card).caption(reader.who(seat)).highlighted(table.taker(trick) == Some(seat));
        let mut layout = Layout::new();
        layout.row(None, say!(reader, "trumps")).card(face(&table.trump));
        layout.row(None, say!(reader, "trick")).cards(trick.iter().map(on_trick));
        for seat in 0..table.seats() {
            let held = usize::from(table.tricks) - table.plays.iter().filter(|play| play.0 == seat).count();
            let zone = layout.hand(seat, say!(reader, "hand"));
            if *own == Some(seat) {
                zone.cards(hand.iter().map(face))
            } else {
                zone.hidden(held)
            };
            layout.counter(seat, say!(reader, "bid-of"), table.bids.get(seat).map_or("–".into(), u8::to_string));
            layout.counter(seat, say!(reader, "taken"), table.taken[seat]);
            if table.is_over() {
                layout.counter(seat, say!(reader, "score"), table.score(seat));
            }
        }
        layout
    }
}
