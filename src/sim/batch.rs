//! Many games that step together, for training.

use super::{
    Room,
    allowance::{Load, Meter},
    generator, malformed, rewards,
    seating::{self, Players},
};
use crate::{
    engine::{Rng, Seat, Seed, Setup},
    wire::{FeatureSpace, Position, Reason, Result, pb},
};

/// What a `Batch` stream holds.
pub struct BatchSession {
    room: Room,
    batch: Option<Batch>,
}

impl BatchSession {
    pub fn new(room: Room) -> Self {
        Self { room, batch: None }
    }

    /// An error changes nothing, except [`Reason::TooSlow`], after which the session must be dropped.
    pub fn answer(&mut self, request: pb::BatchRequest) -> Result<pb::BatchState> {
        let meter = &mut Meter::default();
        match request.request {
            Some(pb::batch_request::Request::Open(open)) => self.open(open, meter),
            Some(pb::batch_request::Request::Step(step)) => {
                let batch =
                    self.batch.as_mut().ok_or_else(|| Reason::NoBatch.because("open a batch before stepping it"));
                batch?.step(&step.action_ids, meter)
            }
            None => Err(malformed("set `open` or `step`")),
        }
    }

    fn open(&mut self, open: pb::BatchOpen, meter: &mut Meter) -> Result<pb::BatchState> {
        let (size, table, allowance) = (open.size as usize, open.table.unwrap_or_default(), self.room.allowance());
        if size == 0 {
            return Err(malformed("a batch has at least one game"));
        }
        allowance.check_count(size)?;
        let kind = allowance.registry.kind(table.kind)?;
        let (space, setup) = (kind.features()?, seating::setup(kind, &table)?);
        let names = (0..setup.seats()).map(|seat| table.seats.get(seat).map_or("", |seat| seat.bot.as_str()));
        if !names.clone().any(str::is_empty) {
            return Err(malformed("leave at least one seat to the caller"));
        }
        let players = Players::new(kind, names, allowance.trust)?;
        let specimen = (kind.deal)(&setup, &Seed::from_number(0), None);
        self.room.resize(Load::of(kind.weigh(&*specimen), size))?;
        let host = Host { setup, players, rng: generator(open.seed) };
        self.batch.insert(Batch { host, space, slots: Vec::with_capacity(size) }).deal(&*specimen, size, meter)
    }
}

struct Batch {
    host: Host,
    space: &'static FeatureSpace,
    slots: Vec<Slot>,
}

/// Deals, and plays the bots' seats.
struct Host {
    setup: Setup,
    players: Players,
    rng: Rng,
}

/// A game that waits for the caller.
struct Slot {
    position: Box<dyn Position>,
    seat: Seat,
    /// The id of each action that the position has listed.
    ids: Vec<u32>,
}

impl Host {
    /// Deals a new game, plays it up to the caller's first decision, and gives that seat.
    fn deal(&mut self, position: &mut dyn Position, meter: &mut Meter) -> Result<Seat> {
        loop {
            meter.quick_step()?;
            position.deal_again(&self.setup, &Seed::from_rng(&mut self.rng));
            if let Some(seat) = self.players.play_on(position, &mut self.rng, meter)? {
                return Ok(seat);
            }
        }
    }
}

impl Slot {
    /// Lists the legal actions, and fills this game's row.
    fn present(&mut self, space: &FeatureSpace, row: usize, state: &mut pb::BatchState) {
        let (feature_count, mask_bytes) = (space.feature_count, space.action_count.div_ceil(8));
        state.seats[row] = self.seat as u8;
        let features = &mut state.observations[row * feature_count..][..feature_count];
        let mask = &mut state.masks[row * mask_bytes..][..mask_bytes];
        (space.observe)(&mut *self.position, self.seat, features, mask, &mut self.ids);
    }
}

impl Batch {
    fn blank_state(&self, size: usize) -> pb::BatchState {
        let seats = self.host.setup.seats();
        pb::BatchState {
            seats: vec![0; size],
            observations: vec![0; size * self.space.feature_count],
            masks: vec![0; size * self.space.action_count.div_ceil(8)],
            rewards: vec![0; size * seats * size_of::<f32>()],
            places: vec![0; size * seats],
        }
    }

    /// For each game, a place among its listed actions.
    fn read_actions(&self, action_ids: &[u8]) -> Result<Vec<usize>> {
        let (size, length) = (self.slots.len(), action_ids.len());
        if length != size * size_of::<u32>() {
            return Err(malformed(format!("send 4 bytes for each of the {size} games, not {length} bytes")));
        }
        let ids = action_ids.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes));
        let action = |(row, (slot, id)): (usize, (&Slot, u32))| {
            slot.ids.iter().position(|&legal| legal == id).ok_or_else(|| {
                Reason::IllegalAction.because(format!("action {id} is not legal in game {row}; choose one in its mask"))
            })
        };
        self.slots.iter().zip(ids).enumerate().map(action).collect()
    }

    fn deal(&mut self, specimen: &dyn Position, size: usize, meter: &mut Meter) -> Result<pb::BatchState> {
        let mut state = self.blank_state(size);
        for row in 0..size {
            let mut position = specimen.duplicate();
            let mut slot = Slot { seat: self.host.deal(&mut *position, meter)?, position, ids: Vec::new() };
            slot.present(self.space, row, &mut state);
            self.slots.push(slot);
        }
        Ok(state)
    }

    fn step(&mut self, action_ids: &[u8], meter: &mut Meter) -> Result<pb::BatchState> {
        let actions = self.read_actions(action_ids)?;
        let (mut state, seats) = (self.blank_state(self.slots.len()), self.host.setup.seats());
        for (row, (slot, action)) in self.slots.iter_mut().zip(actions).enumerate() {
            meter.quick_step()?;
            slot.position.take_listed(slot.seat, action);
            if let Some(seat) = self.host.players.play_on(&mut *slot.position, &mut self.host.rng, meter)? {
                slot.seat = seat;
            } else {
                let outcome = slot.position.outcome().expect("a game in which nobody must act is over");
                let first = row * seats;
                state.places[first..][..seats].copy_from_slice(outcome.places());
                for (bytes, reward) in state.rewards.as_chunks_mut().0[first..].iter_mut().zip(rewards(&outcome)) {
                    *bytes = reward.to_le_bytes();
                }
                slot.seat = self.host.deal(&mut *slot.position, meter)?;
            }
            slot.present(self.space, row, &mut state);
        }
        Ok(state)
    }
}
