//! The phases of a turn.

use super::{Cause, Duel, Happening, Log, Marks, Phase, Spot, TurnPhase, opponent};
use crate::{
    engine::Seat,
    games::duel::cards::ability::{Moment, Zone},
};

impl Duel {
    pub fn turn(&self) -> u32 {
        self.turn
    }

    pub fn turn_seat(&self) -> Seat {
        self.turn_seat
    }

    fn announce(&self, phase: TurnPhase, events: &mut impl Log) {
        events.public(self.turn_seat, || Happening::PhaseBegan { turn: self.turn, phase });
    }

    pub(super) fn begin_turn(&mut self, seat: Seat, events: &mut impl Log) {
        self.turn += 1;
        self.turn_seat = seat;
        self.announce(TurnPhase::Start, events);

        self.announce(TurnPhase::Preparation, events);
        if self.turn > 1 {
            self.draw(seat, 1, events);
            if self.is_over() {
                return;
            }
        }
        self.players[seat].zone_mut(Zone::S).iter_mut().for_each(|piece| piece.unmark(Marks::SPUN));
        self.players[seat].zone_mut(Zone::F).iter_mut().for_each(|piece| piece.unmark(Marks::SPUN | Marks::SICK));
        self.interrupt(TurnPhase::Preparation, Moment::TurnStart, events);
    }

    pub(super) fn retreat_phase(&mut self, events: &mut impl Log) {
        let seat = self.turn_seat;
        self.announce(TurnPhase::Retreat, events);
        if self.retreats(seat).next().is_some() { self.ask(seat, Phase::Retreat) } else { self.x_phase(events) }
    }

    /// The places of the F cards that fit in the S zone.
    pub(super) fn retreats(&self, seat: Seat) -> impl Iterator<Item = u8> {
        self.spots(seat, Zone::F).filter(move |(_, piece)| self.fits(seat, piece)).map(|(spot, _)| spot.at)
    }

    pub(super) fn retreat(&mut self, seat: Seat, at: u8, events: &mut impl Log) {
        self.send(Spot::new(seat, Zone::F, at.into()), Zone::S, Cause::Retreat, events);
        self.x_phase(events);
    }

    pub(super) fn x_phase(&mut self, events: &mut impl Log) {
        if self.player(self.turn_seat).count(Zone::X) == 0 {
            return self.main_phase(events);
        }
        self.announce(TurnPhase::X, events);
        self.ask(self.turn_seat, Phase::XSkill);
    }

    /// Always asked, even when ending the turn is the only choice: skipping it would tell of the hand.
    pub(super) fn main_phase(&mut self, events: &mut impl Log) {
        self.announce(TurnPhase::Main, events);
        self.go_on(events);
    }

    pub(super) fn end_turn(&mut self, events: &mut impl Log) {
        self.announce(TurnPhase::End, events);
        self.interrupt(TurnPhase::End, Moment::TurnEnd, events);
    }

    pub(super) fn pass_turn(&mut self, events: &mut impl Log) {
        if self.effects_used > 0 {
            self.effects_used = 0;
            for piece in self.players.iter_mut().flat_map(|player| player.field_mut()) {
                piece.changes = 0;
                piece.unmark(Marks::THIS_TURN);
            }
        }
        self.begin_turn(opponent(self.turn_seat), events);
    }
}
