//! One game of a batch, and those that follow it in its place.

use rand::{RngExt, SeedableRng};

use super::{allowance::Meter, malformed, rewards, seating::Players};
use crate::{
    engine::{Outcome, Rng, Seat, Seed, Setup},
    wire::{FeatureSpace, Position, Result},
};

/// What all the games of a batch share.
pub struct Host {
    pub setup: Setup,
    pub space: &'static FeatureSpace,
    /// Each game draws one.
    pub seatings: Vec<Players>,
    pub illegal_loses: bool,
    pub allows_waiting: bool,
    pub shows_ends: bool,
    pub keeps_moves: bool,
}

/// A game's seed and the caller's action ids, from which all else follows.
pub type GameSoFar = (u64, Vec<u32>);

#[derive(Clone, Copy)]
pub enum Move {
    /// Deals the game, and plays it as far as it had come.
    Restart,
    /// A legal action id.
    Take(u32),
    Forfeit,
    Wait,
}

/// A game's part of a `BatchState`, which has zeros.
pub struct Row<'a> {
    pub seat: &'a mut u8,
    pub features: &'a mut [u8],
    pub mask: &'a mut [u8],
    pub rewards: &'a mut [u8],
    pub places: &'a mut [u8],
    pub finals: &'a mut Vec<u8>,
}

/// A game that waits for the caller.
pub struct Slot {
    pub so_far: GameSoFar,
    position: Box<dyn Position>,
    rng: Rng,
    seating: usize,
    seat: Seat,
    /// The id of each action that the position has listed.
    ids: Vec<u32>,
    /// A place among those.
    chosen: usize,
}

impl Slot {
    /// Its first move must be [`Move::Restart`].
    pub fn new(position: Box<dyn Position>, so_far: GameSoFar) -> Self {
        Self { so_far, position, rng: Rng::seed_from_u64(0), seating: 0, seat: 0, ids: Vec::new(), chosen: 0 }
    }

    fn place_of(&self, id: u32) -> Option<usize> {
        self.ids.iter().position(|&legal| legal == id)
    }

    /// Comes before [`Self::advance`].
    #[inline]
    pub fn prepare(&mut self, host: &Host, step: Move) {
        if let Move::Take(id) = step {
            self.chosen = self.place_of(id).expect("the id is in the mask");
            self.position.touch(self.chosen);
            self.so_far.1.extend(host.keeps_moves.then_some(id));
        }
    }

    pub fn advance(&mut self, host: &Host, step: Move, mut row: Row, meter: &mut Meter) -> Result<()> {
        meter.quick_step()?;
        let outcome = match step {
            Move::Restart => self.restart(host, &mut row, meter).map(|()| None)?,
            Move::Take(_) => self.take(host, meter)?,
            Move::Forfeit => {
                Some(Outcome::lowest_first(&(0..host.setup.seats()).map(|seat| seat == self.seat).collect::<Vec<_>>()))
            }
            Move::Wait => None,
        };
        if let Some(outcome) = outcome {
            row.places.copy_from_slice(outcome.places());
            for (bytes, reward) in row.rewards.as_chunks_mut().0.iter_mut().zip(rewards(&outcome)) {
                *bytes = reward.to_le_bytes();
            }
            for seat in (0..host.setup.seats()).filter(|_| host.shows_ends) {
                row.finals.extend((host.space.features)(&*self.position, seat));
            }
            self.so_far.0 = self.rng.random();
            self.deal(host, meter)?;
        }
        self.present(host, &mut row);
        Ok(())
    }

    /// Deals the game of its seed, or the first after it in which the caller must act.
    fn deal(&mut self, host: &Host, meter: &mut Meter) -> Result<()> {
        self.so_far.1.clear();
        loop {
            meter.quick_step()?;
            self.rng = Rng::seed_from_u64(self.so_far.0);
            self.position.deal_again(&host.setup, &Seed::from_rng(&mut self.rng));
            self.seating = self.rng.random_range(0..host.seatings.len());
            if self.play_on(host, meter)?.is_none() {
                return Ok(());
            }
            self.so_far.0 = self.rng.random();
        }
    }

    fn restart(&mut self, host: &Host, row: &mut Row, meter: &mut Meter) -> Result<()> {
        let ids = std::mem::take(&mut self.so_far.1);
        self.deal(host, meter)?;
        for id in ids {
            self.present(host, row);
            row.features.fill(0);
            row.mask.fill(0);
            let is_legal = self.place_of(id).inspect(|_| self.prepare(host, Move::Take(id))).is_some();
            if !is_legal || self.take(host, meter)?.is_some() {
                return Err(malformed("these games were saved under other rules, cards or bots"));
            }
        }
        Ok(())
    }

    fn take(&mut self, host: &Host, meter: &mut Meter) -> Result<Option<Outcome>> {
        self.position.take_listed(self.seat, self.chosen);
        self.play_on(host, meter)
    }

    /// Lets the bots play up to the caller's next decision, or to the end.
    fn play_on(&mut self, host: &Host, meter: &mut Meter) -> Result<Option<Outcome>> {
        match host.seatings[self.seating].play_on(&mut *self.position, &mut self.rng, meter)? {
            Some(seat) => self.seat = seat,
            None => return Ok(Some(self.position.outcome().expect("a game in which nobody must act is over"))),
        }
        Ok(None)
    }

    /// Lists the legal actions, and fills the row.
    fn present(&mut self, host: &Host, row: &mut Row) {
        *row.seat = self.seat as u8;
        (host.space.observe)(&mut *self.position, self.seat, row.features, row.mask, &mut self.ids);
    }
}
