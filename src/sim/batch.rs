//! Many games that step together, for training.

use super::{
    Room, SimError,
    allowance::{Load, Meter},
    for_kind, generator, rewards,
    table::{self, Players},
};
use crate::{
    bots::Context,
    engine::{NoEvents, Rng, Seat, Seed},
    wire::{Wire, kinds::ForGame, pb},
};

/// What a `Batch` stream holds.
pub struct BatchSession {
    room: Room,
    batch: Option<Box<dyn AnyBatch>>,
}

impl BatchSession {
    pub fn new(room: Room) -> Self {
        Self { room, batch: None }
    }

    /// An error changes nothing, except [`SimError::TooSlow`], after which the session must be dropped.
    pub fn answer(&mut self, request: pb::BatchRequest) -> Result<pb::BatchState, SimError> {
        let meter = &mut Meter::default();
        match request.request {
            Some(pb::batch_request::Request::Open(open)) => self.open(&open, meter),
            Some(pb::batch_request::Request::Step(step)) => {
                self.batch.as_mut().ok_or(SimError::NoBatch)?.step(&step.action_ids, meter)
            }
            None => Err(SimError::Malformed("set `open` or `step`".into())),
        }
    }

    fn open(&mut self, open: &pb::BatchOpen, meter: &mut Meter) -> Result<pb::BatchState, SimError> {
        let size = open.size as usize;
        if size == 0 {
            return Err(SimError::Malformed("a batch has at least one game".into()));
        }
        self.room.allowance().check_count(size)?;
        let table = &open.table.clone().unwrap_or_default();
        let batch = for_kind(table.kind, Empty { table, seed: open.seed, context: &self.room.allowance().context })??;
        self.room.resize(batch.load(size, &self.room.allowance().context))?;
        self.batch.insert(batch).deal(size, meter)
    }
}

trait AnyBatch: Send {
    /// What it will hold once `size` games are dealt.
    fn load(&self, size: usize, context: &Context) -> Load;

    fn deal(&mut self, size: usize, meter: &mut Meter) -> Result<pb::BatchState, SimError>;

    fn step(&mut self, action_ids: &[u8], meter: &mut Meter) -> Result<pb::BatchState, SimError>;
}

/// Makes a batch that has no games yet.
struct Empty<'a> {
    table: &'a pb::SimTable,
    seed: Option<u64>,
    context: &'a Context,
}

impl ForGame for Empty<'_> {
    type Output = Result<Box<dyn AnyBatch>, SimError>;

    fn call<G: Wire>(self) -> Self::Output {
        let (setup, seat_count) = table::setup::<G>(self.table, self.context)?;
        let names = (0..seat_count).map(|seat| self.table.seats.get(seat).map_or("", |seat| seat.bot.as_str()));
        if !names.clone().any(str::is_empty) {
            return Err(SimError::Malformed("leave at least one seat to the caller".into()));
        }
        let host = Host { setup, players: Players::new(names, self.context)?, rng: generator(self.seed) };
        Ok(Box::new(Batch::<G> { host, seat_count, slots: Vec::new() }))
    }
}

struct Batch<G: Wire> {
    host: Host<G>,
    seat_count: usize,
    slots: Vec<Slot<G>>,
}

/// Deals, and plays the bots' seats.
struct Host<G: Wire> {
    setup: G::Setup,
    players: Players<G>,
    rng: Rng,
}

/// A game that waits for the caller.
struct Slot<G: Wire> {
    game: G,
    seat: Seat,
    /// Each legal id, with the action that it stands for.
    legal: Vec<(u32, G::Action)>,
}

impl<G: Wire> Host<G> {
    /// A new game, played up to the caller's first decision.
    fn deal(&mut self, meter: &mut Meter) -> Result<(G, Seat), SimError> {
        loop {
            meter.quick_step()?;
            let mut game = G::deal(&self.setup, &Seed::from_rng(&mut self.rng), &mut NoEvents);
            if let Some(seat) = self.players.play_on(&mut game, &mut self.rng, meter)? {
                return Ok((game, seat));
            }
        }
    }
}

impl<G: Wire> Slot<G> {
    const MASK_BYTES: usize = G::ACTION_COUNT.div_ceil(8);

    fn action(&self, id: u32) -> Option<G::Action> {
        self.legal.iter().find(|&&(legal, _)| legal == id).map(|&(_, action)| action)
    }

    /// Lists the legal actions, and fills this game's row.
    fn present(&mut self, row: usize, state: &mut pb::BatchState, scratch: &mut Vec<G::Action>) {
        state.seats[row] = self.seat as u8;
        self.game.features(self.seat, &mut state.observations[row * G::FEATURE_COUNT..][..G::FEATURE_COUNT]);
        self.game.legal_actions(self.seat, scratch);
        let mask = &mut state.masks[row * Self::MASK_BYTES..][..Self::MASK_BYTES];
        self.legal.clear();
        for &action in &*scratch {
            let id = self.game.action_id(self.seat, action);
            if mask[id / 8] & 1 << (id % 8) == 0 {
                mask[id / 8] |= 1 << (id % 8);
                self.legal.push((id as u32, action));
            }
        }
    }
}

impl<G: Wire> Batch<G> {
    fn blank_state(&self, size: usize) -> pb::BatchState {
        pb::BatchState {
            seats: vec![0; size],
            observations: vec![0; size * G::FEATURE_COUNT],
            masks: vec![0; size * Slot::<G>::MASK_BYTES],
            rewards: vec![0; size * self.seat_count * size_of::<f32>()],
            places: vec![0; size * self.seat_count],
        }
    }

    fn read_actions(&self, action_ids: &[u8]) -> Result<Vec<G::Action>, SimError> {
        let (size, length) = (self.slots.len(), action_ids.len());
        if length != size * size_of::<u32>() {
            return Err(SimError::Malformed(format!("send 4 bytes for each of the {size} games, not {length} bytes")));
        }
        let ids = action_ids.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes));
        let action = |(row, (slot, id)): (usize, (&Slot<G>, u32))| {
            slot.action(id).ok_or_else(|| {
                SimError::IllegalAction(format!("action {id} is not legal in game {row}; choose one in its mask"))
            })
        };
        self.slots.iter().zip(ids).enumerate().map(action).collect()
    }
}

impl<G: Wire> AnyBatch for Batch<G> {
    fn load(&self, size: usize, context: &Context) -> Load {
        Load::of(&G::deal(&self.host.setup, &Seed::from_number(0), &mut NoEvents), size, context)
    }

    fn deal(&mut self, size: usize, meter: &mut Meter) -> Result<pb::BatchState, SimError> {
        let (mut state, mut scratch) = (self.blank_state(size), Vec::new());
        self.slots.reserve_exact(size);
        for row in 0..size {
            let (game, seat) = self.host.deal(meter)?;
            let mut slot = Slot { game, seat, legal: Vec::new() };
            slot.present(row, &mut state, &mut scratch);
            self.slots.push(slot);
        }
        Ok(state)
    }

    fn step(&mut self, action_ids: &[u8], meter: &mut Meter) -> Result<pb::BatchState, SimError> {
        let actions = self.read_actions(action_ids)?;
        let (mut state, mut scratch) = (self.blank_state(self.slots.len()), Vec::new());
        for (row, (slot, action)) in self.slots.iter_mut().zip(actions).enumerate() {
            meter.quick_step()?;
            slot.game.apply(slot.seat, action, &mut NoEvents);
            if let Some(seat) = self.host.players.play_on(&mut slot.game, &mut self.host.rng, meter)? {
                slot.seat = seat;
            } else {
                let outcome = slot.game.outcome().expect("a game in which nobody must act is over");
                let first = row * self.seat_count;
                state.places[first..][..self.seat_count].copy_from_slice(outcome.places());
                for (bytes, reward) in state.rewards.as_chunks_mut().0[first..].iter_mut().zip(rewards(&outcome)) {
                    *bytes = reward.to_le_bytes();
                }
                (slot.game, slot.seat) = self.host.deal(meter)?;
            }
            slot.present(row, &mut state, &mut scratch);
        }
        Ok(state)
    }
}
