//! The set-up: the deal, mulligans, rock-paper-scissors and the order of play.

use std::sync::Arc;

use super::{
    Attack, Change, Definition, Duel, EFFECTS_A_TURN, Event, Happening, Log, Marks, Phase, Player, Resolving, Shown,
    Spot, Throw, definition::LASTS, opponent, payment, waiting::Waiting,
};
use crate::{
    engine::{Dealer, Seat, Seed},
    games::duel::cards::ability::Zone,
};

pub(super) const OPENING_HAND: usize = 5;
pub(super) const MAX_MULLIGANS: u8 = 2;
/// A coin settles this tie, so that two stubborn bots cannot loop.
pub(super) const LAST_TIE: u8 = 10;

/// The first energy leads its S zone.
pub(super) fn first_energy(seat: Seat) -> Spot {
    Spot::new(seat, Zone::S, 0)
}

impl Duel {
    /// The table before anything has happened.
    pub(super) fn seated(definitions: Arc<[Definition]>, mut players: [Player; 2], seed: &Seed) -> Self {
        payment::prepare();
        players.iter_mut().for_each(|player| player.recount(&definitions));
        if definitions.iter().any(|card| card.moments & LASTS != 0) {
            players.iter_mut().for_each(|player| player.lasting = vec![0; player.pieces.len()].into());
        }
        Self {
            waiting: Waiting::for_cards(&definitions),
            definitions,
            players,
            dealer: Dealer::new(seed),
            phase: Phase::Mulligan,
            actor: 0,
            turn: 0,
            turn_seat: 0,
            ties: 0,
            last_handle: 0,
            attack: Attack::default(),
            resolving: Resolving::default(),
            interrupted: None,
            effects_used: 0,
            changes: [Change::NONE; EFFECTS_A_TURN],
        }
    }

    pub(super) fn set_up(&mut self, events: &mut impl Log) {
        for seat in 0..2 {
            events.public(seat, || Happening::DeckBuilt(self.players[seat].count(Zone::Deck)));
            self.shuffle(seat, events);
        }
        for seat in 0..2 {
            let handle = self.next_handle();
            let piece = self.piece_mut(first_energy(seat));
            (piece.handle, piece.marks) = (handle, Marks::FACE_DOWN);
            events.private(
                seat,
                || Happening::FirstEnergyPlaced(self.show(first_energy(seat))),
                || Happening::FirstEnergyPlaced(Shown::back(handle)),
            );
        }
        for seat in 0..2 {
            self.draw(seat, OPENING_HAND, events);
        }
    }

    fn shuffle(&mut self, seat: Seat, events: &mut impl Log) {
        self.dealer.shuffle(self.players[seat].zone_mut(Zone::Deck));
        events.public(seat, || Happening::Shuffled);
    }

    pub(super) fn mulligan(&mut self, seat: Seat, again: bool, events: &mut impl Log) {
        events.public(seat, || Happening::Mulliganed(again));
        if again {
            self.players[seat].mulligans += 1;
            self.players[seat].return_hand_to_deck();
            self.shuffle(seat, events);
            self.draw(seat, OPENING_HAND, events);
            if self.players[seat].mulligans < MAX_MULLIGANS {
                return;
            }
        }
        if seat == 0 {
            return self.ask(1, Phase::Mulligan);
        }
        for seat in 0..2 {
            if self.players[seat].mulligans == MAX_MULLIGANS {
                self.draw(opponent(seat), 1, events);
            }
        }
        self.phase = Phase::Janken;
    }

    pub(super) fn throw(&mut self, seat: Seat, throw: Throw, events: &mut impl Log) {
        self.players[seat].thrown = Some(throw);
        events.private(seat, || Happening::Threw(Some(throw)), || Happening::Threw(None));
        let [Some(first), Some(second)] = [self.players[0].thrown, self.players[1].thrown] else { return };
        self.players.iter_mut().for_each(|player| player.thrown = None);

        let winner = if first == second {
            self.ties += 1;
            (self.ties == LAST_TIE).then(|| self.dealer.pick(2))
        } else {
            Some(if first.beats(second) { 0 } else { 1 })
        };
        events.announce(|| Event { seat: None, what: Happening::ThrowsShown { throws: [first, second], winner } });
        if let Some(winner) = winner {
            self.ask(winner, Phase::Order);
        }
    }

    pub(super) fn choose_order(&mut self, seat: Seat, first: bool, events: &mut impl Log) {
        events.public(seat, || Happening::ChoseFirst(first));
        for seat in 0..2 {
            self.piece_mut(first_energy(seat)).unmark(Marks::FACE_DOWN);
            events.public(seat, || Happening::FirstEnergyOpened(self.show(first_energy(seat))));
        }
        self.begin_turn(if first { seat } else { opponent(seat) }, events);
    }
}
