//! Full positions for search. They come from a view or a new deal, never from a hosted game.

use std::collections::{HashMap, hash_map::Entry};

use super::{
    Allowance, Pace, Room, SimError,
    allowance::Meter,
    for_kind, generator, rewards, sight,
    table::{self, Players},
};
use crate::{
    engine::{Illegal, MAX_SEATS, NoEvents, Rng, Seat, Seed},
    wire::{
        Wire,
        kinds::ForGame,
        pb::{self, fork_move::Choice, fork_request::Request},
    },
};

type Answer = Result<Vec<pb::ForkPosition>, SimError>;

/// What a `Fork` stream holds.
pub struct ForkSession {
    room: Room,
    rng: Rng,
    /// From the first position on, which fixes the kind of game.
    positions: Option<Box<dyn AnyPositions>>,
}

impl ForkSession {
    pub fn new(room: Room) -> Self {
        Self { room, rng: generator(None), positions: None }
    }

    /// An error changes nothing.
    pub fn answer(&mut self, request: pb::ForkRequest, pace: &mut dyn Pace) -> Answer {
        let rng = request.seed.map_or_else(|| self.rng.clone(), |seed| generator(Some(seed)));
        let request = request.request.ok_or_else(|| SimError::Malformed("say what to do, such as `sample`".into()))?;
        let (kind, made, named) = match &request {
            Request::Sample(sample) => {
                (Some(sample.view.as_ref().map_or(0, |view| view.kind)), sample.count as usize, 0)
            }
            Request::Deal(deal) => (Some(deal.table.as_ref().map_or(0, |table| table.kind)), deal.count as usize, 0),
            Request::Clone(clone) => (None, clone.position_ids.len(), 0),
            Request::Step(step) => (None, 0, step.moves.len()),
            Request::Show(show) => (None, 0, show.position_ids.len()),
            Request::RollOut(roll_out) => (None, 0, roll_out.position_ids.len()),
            Request::Free(free) => (None, 0, free.position_ids.len()),
        };
        self.room.allowance().check_count(made + named)?;

        let mut fresh = None;
        let positions = match (&mut self.positions, kind) {
            (Some(held), Some(kind)) if held.kind() != kind => {
                return Err(SimError::Malformed("this stream is for another kind of game; open a new one".into()));
            }
            (Some(held), _) => held,
            (None, Some(kind)) => fresh.insert(for_kind(kind, Empty)?),
            (None, None) => return Err(SimError::Malformed("make positions first, with `sample` or `deal`".into())),
        };
        self.room.resize(positions.count() + made)?;
        let mut work = Work { allowance: self.room.allowance(), rng, meter: Meter::new(pace) };
        let (answer, rng) = (positions.answer(&request, &mut work), work.rng);
        self.room.resize(positions.count())?;
        if answer.is_ok() {
            self.rng = rng;
            self.positions = self.positions.take().or(fresh);
        }
        answer
    }
}

/// What one request works with.
struct Work<'a> {
    allowance: &'a Allowance,
    rng: Rng,
    meter: Meter<'a>,
}

trait AnyPositions: Send {
    fn kind(&self) -> i32;

    fn count(&self) -> usize;

    fn answer(&mut self, request: &Request, work: &mut Work<'_>) -> Answer;
}

struct Empty;

impl ForGame for Empty {
    type Output = Box<dyn AnyPositions>;

    fn call<G: Wire>(self) -> Self::Output {
        Box::new(Positions::<G> { games: HashMap::new(), last_id: 0 })
    }
}

struct Positions<G> {
    games: HashMap<u64, G>,
    last_id: u64,
}

impl<G: Wire> AnyPositions for Positions<G> {
    fn kind(&self) -> i32 {
        G::KIND.into()
    }

    fn count(&self) -> usize {
        self.games.len()
    }

    fn answer(&mut self, request: &Request, work: &mut Work<'_>) -> Answer {
        let context = &work.allowance.context;
        match request {
            Request::Sample(sample) => {
                let belief = sight::belief::<G>(&sample.view.clone().unwrap_or_default(), context)?;
                self.make(sample.count, work, |rng| G::sample(&belief, rng))
            }
            Request::Deal(deal) => {
                let table = deal.table.clone().unwrap_or_default();
                if table.seats.iter().any(|seat| !seat.bot.is_empty()) {
                    return Err(SimError::Malformed("a position has no bots; name them in `roll_out`".into()));
                }
                let (setup, _) = table::setup::<G>(&table, context)?;
                self.make(deal.count, work, |rng| G::deal(&setup, &Seed::from_rng(rng), &mut NoEvents))
            }
            Request::Clone(clone) => {
                let copies = clone.position_ids.iter().map(|&id| self.get(id).cloned()).collect::<Result<_, _>>()?;
                Ok(self.keep(copies))
            }
            Request::Step(step) => self.step(&step.moves, work),
            Request::Show(show) => {
                Allowance::check_views(show.position_ids.len())?;
                show.position_ids.iter().map(|&id| self.show(id, show.seat)).collect()
            }
            Request::RollOut(roll_out) => self.roll_out(roll_out, work),
            Request::Free(free) => self.free(&free.position_ids),
        }
    }
}

impl<G: Wire> Positions<G> {
    fn get(&self, id: u64) -> Result<&G, SimError> {
        self.games.get(&id).ok_or(SimError::NoPosition(id))
    }

    fn make(&mut self, count: u32, work: &mut Work<'_>, make: impl Fn(&mut Rng) -> G) -> Answer {
        let games = (0..count).map(|_| work.meter.slow_step().map(|()| make(&mut work.rng)));
        Ok(self.keep(games.collect::<Result<_, _>>()?))
    }

    fn keep(&mut self, games: Vec<G>) -> Vec<pb::ForkPosition> {
        let keep = |game| {
            self.last_id += 1;
            summary(self.last_id, self.games.entry(self.last_id).or_insert(game))
        };
        games.into_iter().map(keep).collect()
    }

    fn free(&mut self, ids: &[u64]) -> Answer {
        ids.iter().try_for_each(|&id| self.get(id).map(drop))?;
        for id in ids {
            self.games.remove(id);
        }
        // Otherwise a stream would keep memory that no longer counts against it.
        if self.games.len() < self.games.capacity() / 4 {
            self.games.shrink_to_fit();
        }
        Ok(Vec::new())
    }

    /// Works on copies, so that one illegal move undoes the others.
    fn step(&mut self, moves: &[pb::ForkMove], work: &mut Work<'_>) -> Answer {
        let mut moved = HashMap::new();
        let mut summaries = Vec::with_capacity(moves.len());
        for step in moves {
            work.meter.quick_step()?;
            let game = match moved.entry(step.position_id) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(self.get(step.position_id)?.clone()),
            };
            let (seat, action) = read_move(game, step)?;
            game.apply(seat, action, &mut NoEvents);
            summaries.push(summary(step.position_id, game));
        }
        self.games.extend(moved);
        Ok(summaries)
    }

    fn show(&self, id: u64, seat: Option<u32>) -> Result<pb::ForkPosition, SimError> {
        let game = self.get(id)?;
        let seat = seat.map(|seat| seat as Seat).or(game.to_act().first()).unwrap_or(0);
        if seat >= game.seat_count() {
            return Err(sight::no_seat(seat));
        }
        let legal = sight::legal_actions(game, seat);
        let (view, observation) = (sight::view(game, seat, &legal), sight::observation(game, seat, &legal));
        Ok(pb::ForkPosition { view: Some(view), observation: Some(observation), ..summary(id, game) })
    }

    fn roll_out(&self, request: &pb::ForkRollOut, work: &mut Work<'_>) -> Answer {
        let name = |seat: Seat| request.bots.get(seat).or(request.bots.first()).filter(|name| !name.is_empty());
        let names = (0..MAX_SEATS).map(|seat| name(seat).map_or("random", String::as_str));
        let mut players = Players::<G>::new(names, &work.allowance.context)?;
        let (bot_count, repeats) = (request.bots.len(), request.repeats.max(1));
        let roll_out = |&id: &u64| {
            let start = self.get(id)?;
            if bot_count > 1 && bot_count != start.seat_count() {
                return Err(SimError::Malformed(format!("name one bot, or one for each seat, not {bot_count}")));
            }
            let mut sums = vec![0.0; start.seat_count()];
            for _ in 0..repeats {
                work.meter.quick_step()?;
                let mut game = start.clone();
                players.play_on(&mut game, &mut work.rng, &mut work.meter)?;
                let outcome = game.outcome().expect("bots at every seat play to the end");
                sums.iter_mut().zip(rewards(&outcome)).for_each(|(sum, reward)| *sum += f64::from(reward));
            }
            let rewards = sums.iter().map(|sum| (sum / f64::from(repeats)) as f32).collect();
            Ok(pb::ForkPosition { rewards, ..summary(id, start) })
        };
        request.position_ids.iter().map(roll_out).collect()
    }
}

fn read_move<G: Wire>(game: &G, step: &pb::ForkMove) -> Result<(Seat, G::Action), SimError> {
    let (id, to_act) = (step.position_id, game.to_act());
    let first = to_act.first().ok_or_else(|| SimError::NotToAct(format!("position {id}: the game is over")))?;
    let seat = step.seat.map_or(first, |seat| seat as Seat);
    if !to_act.contains(seat) {
        return Err(SimError::NotToAct(format!("position {id}: seat {first} must act, not seat {seat}")));
    }
    let mut legal = sight::legal_actions(game, seat).into_iter();
    let count = legal.len();
    let action = match &step.choice {
        Some(Choice::Action(action)) => game.action_from_wire(seat, action).and_then(|action| game.check(seat, action)),
        Some(Choice::Index(index)) => {
            legal.nth(*index as usize).ok_or_else(|| Illegal(format!("choose an index below {count}, not {index}")))
        }
        Some(Choice::ActionId(wanted)) => legal
            .find(|&action| game.action_id(seat, action) == *wanted as usize)
            .ok_or_else(|| Illegal(format!("action {wanted} is not legal now"))),
        None => Err(Illegal::new("give an action, an index or an action id")),
    };
    action.map(|action| (seat, action)).map_err(|why| SimError::IllegalAction(format!("position {id}: {why}")))
}

fn summary<G: Wire>(id: u64, game: &G) -> pb::ForkPosition {
    let outcome = game.outcome();
    pb::ForkPosition {
        id,
        to_act: game.to_act().iter().map(|seat| seat as u32).collect(),
        legal_action_count: game.to_act().first().map_or(0, |seat| sight::legal_actions(game, seat).len() as u32),
        places: outcome.iter().flat_map(|outcome| outcome.places()).map(|&place| place.into()).collect(),
        rewards: outcome.iter().flat_map(rewards).collect(),
        view: None,
        observation: None,
    }
}
