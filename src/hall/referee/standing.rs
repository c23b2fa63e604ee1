//! Where a game stands: who may act, and who must.

use super::Referee;
use crate::{
    engine::{Seat, Seed},
    wire::{Position, Reason, Result, pb::GameStatus},
};

/// What the server plays a seat by.
#[derive(Clone, Copy, PartialEq)]
pub enum Player<'a> {
    BuiltIn(&'a str),
    Model(i64),
}

impl Referee {
    pub fn check_unfinished(&self) -> Result<()> {
        if self.is_finished() {
            Err(Reason::GameOver.because("the game is over; its view has the result"))
        } else {
            Ok(())
        }
    }

    /// The game has started and is not over, and this seat is still in it.
    pub fn check_seated(&self, seat: Seat) -> Result<()> {
        self.check_under_way()?;
        match self.seats[seat].left {
            Some(_) => Err(Reason::SeatLeft.because("this seat has left the game, and a built-in bot plays its cards")),
            None => Ok(()),
        }
    }

    fn check_under_way(&self) -> Result<&dyn Position> {
        self.check_unfinished()?;
        self.position
            .as_deref()
            .ok_or_else(|| Reason::NotStarted.because("the game starts when every invite has been used"))
    }

    /// The position, if this seat must act on it now.
    pub fn turn_of(&self, seat: Seat) -> Result<&dyn Position> {
        let position = self.check_under_way()?;
        if self.status == GameStatus::Suspended {
            return Err(Reason::Suspended.because("the game is suspended until every outside seat calls ResumeGame"));
        }
        if !position.to_act().contains(seat) {
            return Err(Reason::NotYourTurn.because("it is not this seat's turn; call GetView with `wait`"));
        }
        Ok(position)
    }

    pub fn is_finished(&self) -> bool {
        self.status == GameStatus::Finished
    }

    pub fn must_act(&self, seat: Seat) -> bool {
        self.status == GameStatus::Playing
            && self.position.as_ref().is_some_and(|position| position.to_act().contains(seat))
    }

    /// A caller plays this seat, as against one of the server's bots.
    pub fn is_outside(&self, seat: Seat) -> bool {
        !self.is_played_here(seat) && self.seats[seat].left.is_none()
    }

    /// The seat began as a built-in bot's or an uploaded model's.
    pub fn is_played_here(&self, seat: Seat) -> bool {
        self.setup.seats[seat].built_in || self.setup.seats[seat].model.is_some()
    }

    /// The id of the decision that this seat's caller must make now.
    pub fn open_decision(&self, seat: Seat) -> Option<u32> {
        (self.must_act(seat) && self.is_outside(seat)).then(|| self.seats[seat].decided + 1)
    }

    /// A seat for which the server must act now.
    pub fn bot_to_act(&self) -> Option<(Seat, Player<'_>)> {
        let seat = (0..self.seats.len()).find(|&seat| self.must_act(seat) && !self.is_outside(seat))?;
        let occupant = &self.setup.seats[seat];
        let player = match occupant.model.filter(|_| self.seats[seat].left.is_none()) {
            Some(id) => Player::Model(id),
            None => Player::BuiltIn(if occupant.built_in { &occupant.name } else { self.kind.stand_in }),
        };
        Some((seat, player))
    }

    pub fn is_among_bots(&self) -> bool {
        self.setup.seats.iter().all(|seat| seat.built_in)
    }

    pub fn seed(&self) -> Seed {
        Seed(self.setup.seed[..].try_into().expect("`start` has checked its length"))
    }
}
