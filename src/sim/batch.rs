//! Many games that step together, for training.

use std::{
    collections::VecDeque,
    panic::resume_unwind,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use parking_lot::Mutex;
use rand::RngExt;

use super::{
    Room,
    allowance::{Load, Meter},
    generator, malformed,
    seating::{self, Players},
    slot::{GameSoFar, Host, Move, Row, Slot},
};
use crate::{
    engine::{
        Seed,
        pace::{self, Stop},
    },
    wire::{Reason, Result, pb},
};

/// In place of an action id, it leaves a game as it is.
const WAIT: u32 = u32::MAX;
/// Fewer quick steps than this are not worth the start of a thread.
const QUICK_GAMES_A_THREAD: usize = 256;
const QUICK_GAMES_AT_ONCE: usize = 64;

/// What a `Batch` stream holds.
pub struct BatchSession {
    room: Room,
    batch: Option<Batch>,
}

impl BatchSession {
    pub fn new(room: Room) -> Self {
        Self { room, batch: None }
    }

    /// An error changes nothing, except [`Reason::TooSlow`], after which there is no batch.
    pub fn answer(&mut self, request: pb::BatchRequest) -> Result<pb::BatchState> {
        let answer = match request.request {
            Some(pb::batch_request::Request::Open(open)) => self.open(open, None),
            Some(pb::batch_request::Request::Step(step)) => match &mut self.batch {
                Some(batch) => batch.step(&step.action_ids),
                None => Err(Reason::NoBatch.because("open a batch before stepping it")),
            },
            None => Err(malformed("set `open` or `step`")),
        };
        self.batch.take_if(|_| answer.as_ref().is_err_and(|error| error.reason == Reason::TooSlow));
        answer
    }

    /// All that [`Self::open`] needs to make this batch again. Only a batch in the caller's own process keeps it.
    #[cfg(feature = "python")]
    pub fn games(&self) -> Vec<GameSoFar> {
        self.batch.iter().flat_map(|batch| &batch.slots).map(|slot| slot.so_far.clone()).collect()
    }

    #[cfg(feature = "python")]
    pub fn action_count(&self) -> usize {
        self.batch.as_ref().map_or(0, |batch| batch.host.space.action_count)
    }

    /// With new games, unless `games` are given.
    pub fn open(&mut self, open: pb::BatchOpen, games: Option<&[GameSoFar]>) -> Result<pb::BatchState> {
        let (size, allowance) = (games.map_or(open.size as usize, <[_]>::len), self.room.allowance().clone());
        if size == 0 {
            return Err(malformed("a batch has at least one game"));
        }
        allowance.check_count(size)?;
        let table = open.table.unwrap_or_default();
        let kind = allowance.registry.kind(table.kind)?;
        let (space, setup) = (kind.features()?, seating::setup(kind, &table)?);
        let names = (0..setup.seats()).map(|seat| table.seats.get(seat).map_or("", |seat| seat.bot.as_str()));
        if !names.clone().any(str::is_empty) {
            return Err(malformed("leave at least one seat to the caller"));
        }
        let players = Players::new(kind, names, allowance.trust)?;
        let specimen = (kind.deal)(&setup, &Seed::from_number(0), None);
        self.room.resize(Load::of(kind.weigh(&*specimen), size))?;

        let (share, worth_a_thread) =
            if players.are_quick() { (QUICK_GAMES_AT_ONCE, QUICK_GAMES_A_THREAD) } else { (1, 1) };
        let threads = (size / worth_a_thread).clamp(1, allowance.threads);
        let seatings = (0..if open.rotate_seats { setup.seats() } else { 1 }).map(|by| players.moved_on(by)).collect();
        let host = Host {
            setup,
            space,
            seatings,
            illegal_loses: open.illegal_loses,
            allows_waiting: open.allow_waiting,
            shows_ends: open.with_final_observations,
            keeps_moves: allowance.keeps_moves,
        };
        let (mut rng, mut meter) = (generator(open.seed), Meter::default());
        let slot = |row: usize| {
            let so_far = games.map_or_else(|| (rng.random(), Vec::new()), |games| games[row].clone());
            meter.quick_step().map(|()| Slot::new(specimen.duplicate(), so_far))
        };
        let slots = (0..size).map(slot).collect::<Result<_>>()?;
        let batch = self.batch.insert(Batch { host, threads, share, slots, masks: Vec::new() });
        let opened = batch.advance(&vec![Move::Restart; size]);
        self.batch.take_if(|_| opened.is_err());
        opened
    }
}

struct Batch {
    host: Host,
    threads: usize,
    /// The games that a thread takes at a time.
    share: usize,
    slots: Vec<Slot>,
    /// Those of the last answer. They lie side by side, so a step is checked without a visit to each game.
    masks: Vec<u8>,
}

impl Batch {
    fn step(&mut self, action_ids: &[u8]) -> Result<pb::BatchState> {
        let (size, length) = (self.slots.len(), action_ids.len());
        if length != size * size_of::<u32>() {
            return Err(malformed(format!("send 4 bytes for each of the {size} games, not {length} bytes")));
        }
        let ids = action_ids.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes));
        let read = |(row, (mask, id)): (usize, (&[u8], u32))| match mask.get(id as usize / 8) {
            Some(bits) if bits & 1 << (id % 8) != 0 => Ok(Move::Take(id)),
            _ if id == WAIT && self.host.allows_waiting => Ok(Move::Wait),
            _ if self.host.illegal_loses => Ok(Move::Forfeit),
            _ => Err(Reason::IllegalAction
                .because(format!("action {id} is not legal in game {row}; choose one in its mask"))),
        };
        let moves =
            self.masks.chunks(self.masks.len() / size).zip(ids).enumerate().map(read).collect::<Result<Vec<_>>>()?;
        self.advance(&moves)
    }

    /// Each game has a generator of its own, so the number of threads changes nothing.
    fn advance(&mut self, moves: &[Move]) -> Result<pb::BatchState> {
        let Self { host, threads, share, slots, .. } = self;
        let (seats, space) = (host.setup.seats(), host.space);
        let widths = [1, space.feature_count, space.action_count.div_ceil(8), seats * size_of::<f32>(), seats];
        let mut columns = widths.map(|width| vec![0; slots.len() * width]);
        let mut finals = vec![Vec::new(); slots.len().div_ceil(*share)];
        let mut parts: Vec<_> =
            columns.iter_mut().zip(widths).map(|(column, width)| column.chunks_mut((*share * width).max(1))).collect();
        let jobs =
            slots.chunks_mut(*share).zip(moves.chunks(*share)).zip(&mut finals).map(|((slots, moves), finals)| {
                let [seats, observations, masks, rewards, places] =
                    std::array::from_fn(|at| parts[at].next().unwrap_or_default());
                let host = &*host;
                move |meter: &mut Meter| {
                    // In a loop of its own, the waits for each game's memory overlap.
                    slots.iter_mut().zip(moves).for_each(|(slot, &step)| slot.prepare(host, step));
                    for (at, (slot, &step)) in slots.iter_mut().zip(moves).enumerate() {
                        let cells = |column: usize| at * widths[column]..(at + 1) * widths[column];
                        let row = Row {
                            seat: &mut seats[at],
                            features: &mut observations[cells(1)],
                            mask: &mut masks[cells(2)],
                            rewards: &mut rewards[cells(3)],
                            places: &mut places[cells(4)],
                            finals,
                        };
                        slot.advance(host, step, row, meter)?;
                    }
                    Ok(())
                }
            });
        side_by_side(jobs.collect(), *threads)?;
        let [seats, observations, masks, rewards, places] = columns;
        self.masks.clone_from(&masks);
        Ok(pb::BatchState { seats, observations, masks, rewards, places, final_observations: finals.concat() })
    }
}

/// This thread takes jobs from the front and the others from the back, so that a game tends to stay in one core's cache.
/// If this thread is stopped, so are the others.
fn side_by_side<J: FnOnce(&mut Meter) -> Result<()> + Send>(jobs: VecDeque<J>, threads: usize) -> Result<()> {
    let (jobs, has_failed) = (Mutex::new(jobs), Arc::new(AtomicBool::new(false)));
    let work = |take: fn(&mut VecDeque<J>) -> Option<J>| {
        let mut meter = Meter::default();
        std::iter::from_fn(|| take(&mut jobs.lock())).try_for_each(|job| job(&mut meter))
    };
    thread::scope(|scope| {
        let help = |_| {
            let has_failed = has_failed.clone();
            let pause = move || if has_failed.load(Relaxed) { Err(Stop::Cancelled) } else { Ok(()) };
            scope.spawn(move || pace::paced(pause, || work(VecDeque::pop_back)))
        };
        let helpers: Vec<_> = (1..threads).map(help).collect();
        work(VecDeque::pop_front).inspect_err(|_| has_failed.store(true, Relaxed))?;
        helpers.into_iter().try_for_each(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}
