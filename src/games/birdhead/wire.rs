use crate::{
    engine::{Illegal, Infer, Seat, Viewer},
    games::birdhead::{Birdhead, Cards, Event, Play, PublicState, Record, TrickRecord, View},
    wire::{
        Wire,
        pb::{self, birdhead_event},
    },
};

impl Wire for Birdhead {
    type Known = ();

    fn kind() -> i32 {
        pb::GameKind::Birdhead.into()
    }

    fn view_to_wire(View { hand, table, .. }: &View) -> pb::view::Table {
        let side = |seat: Seat| pb::BirdheadSide {
            hand_count: table.hand_count(seat) as u32,
            minus_cards: cards_to_wire(table.kept()[seat]),
            minus_points: table.minus_points()[seat].into(),
            lowest_possible: table.lowest_possible(seat).into(),
        };
        pb::view::Table::Birdhead(pb::BirdheadView {
            round: table.round(),
            hand: cards_to_wire(*hand),
            sides: (0..table.seats()).map(side).collect(),
            tricks: table.tricks().iter().map(trick_to_wire).collect(),
            last_cards: widen(table.last_cards()),
            to_match: cards_to_wire(table.to_match()),
        })
    }

    /// Reads the hand, the kept cards and the plays. The other fields follow from those.
    fn view_from_wire(view: &pb::View, viewer: Viewer, prior: &()) -> Result<View, Illegal> {
        let Some(pb::view::Table::Birdhead(view)) = &view.table else {
            return Err(Illegal::new("this view has no BirdHead table"));
        };
        let first_trick = view.tricks.first().ok_or_else(|| Illegal::new("a BirdHead view has at least one trick"))?;
        let plays = view.tricks.iter().flat_map(|trick| &trick.plays);
        let table = PublicState::from_record(&Record {
            round: view.round,
            kept: view.sides.iter().map(|side| cards_from_wire(&side.minus_cards)).collect::<Result<_, _>>()?,
            last_cards: view.last_cards.chunks(1).map(cards_from_wire).collect::<Result<_, _>>()?,
            first_leader: first_trick.leader as Seat,
            plays: plays.map(play_from_wire).collect::<Result<_, _>>()?,
        })?;
        if view.sides.iter().enumerate().any(|(seat, side)| side.hand_count as usize != table.hand_count(seat)) {
            return Err(Illegal::new("a side's hand_count is not the cards dealt less those played"));
        }
        let view = View { viewer, hand: cards_from_wire(&view.hand)?, table };
        Self::belief(&view, prior).map(|_| view)
    }

    fn event_to_wire(event: &Event) -> pb::event::Detail {
        let event = match *event {
            Event::RoundStarted { round, leader, hand_count } => {
                birdhead_event::Event::RoundStarted(pb::BirdheadRoundStarted {
                    round,
                    leader: leader as u32,
                    hand_count: hand_count as u32,
                })
            }
            Event::HandDealt { seat, cards } => birdhead_event::Event::HandDealt(pb::BirdheadHandDealt {
                seat: seat as u32,
                cards: cards_to_wire(cards),
            }),
            Event::Played(ref play) => birdhead_event::Event::Played(play_to_wire(play)),
            Event::TrickWon { seat, cards } => {
                birdhead_event::Event::TrickWon(pb::BirdheadTrickWon { seat: seat as u32, cards: cards_to_wire(cards) })
            }
            Event::RoundScored { round, ref last_cards, losers, ref minus_points } => {
                birdhead_event::Event::RoundScored(pb::BirdheadRoundScored {
                    round,
                    last_cards: widen(last_cards),
                    losers: losers.iter().map(|seat| seat as u32).collect(),
                    minus_points: widen(minus_points),
                })
            }
        };
        pb::event::Detail::Birdhead(pb::BirdheadEvent { event: Some(event) })
    }

    fn action_to_wire(&self, _: Seat, cards: Cards) -> pb::Action {
        pb::Action { action: Some(pb::action::Action::Birdhead(pb::BirdheadAction { cards: cards_to_wire(cards) })) }
    }

    fn action_from_wire(&self, _: Seat, action: &pb::Action) -> Result<Cards, Illegal> {
        match &action.action {
            Some(pb::action::Action::Birdhead(action)) => cards_from_wire(&action.cards),
            _ => Err(Illegal::new("this is a game of BirdHead; send a birdhead action with the cards to play")),
        }
    }
}

fn widen(numbers: &[u8]) -> Vec<u32> {
    numbers.iter().copied().map(u32::from).collect()
}

fn cards_to_wire(cards: Cards) -> Vec<u32> {
    let mut ranks = Vec::with_capacity(cards.len());
    ranks.extend(cards.ranks().map(u32::from));
    ranks
}

fn cards_from_wire(ranks: &[u32]) -> Result<Cards, Illegal> {
    Cards::from_ranks(ranks).ok_or_else(|| Illegal::new("cards are ranks from 2 to 11, and there are five of each"))
}

fn trick_to_wire(trick: &TrickRecord) -> pb::BirdheadTrick {
    let plays = trick.plays.iter().map(play_to_wire).collect();
    pb::BirdheadTrick { leader: trick.leader as u32, plays, winner: trick.winner as u32 }
}

fn play_to_wire(play: &Play) -> pb::BirdheadPlay {
    pb::BirdheadPlay { seat: play.seat as u32, cards: cards_to_wire(play.cards), discard: play.discard }
}

fn play_from_wire(play: &pb::BirdheadPlay) -> Result<Play, Illegal> {
    Ok(Play { seat: play.seat as Seat, cards: cards_from_wire(&play.cards)?, discard: play.discard })
}
