//! Full positions for search. They come from a view or a new deal, never from a hosted game.

use std::collections::{HashMap, HashSet, hash_map::Entry};

use prost::Message;

use super::{
    Allowance, Room, SimError,
    allowance::{Load, Meter},
    for_kind, generator,
    held::{Family, Held, Position},
    rewards, sight,
    table::{self, Players},
};
use crate::{
    engine::{Illegal, MAX_SEATS, NoEvents, Rng, Seat, Seed, pace},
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
    pub fn answer(&mut self, request: pb::ForkRequest) -> Answer {
        let rng = request.seed.map_or_else(|| self.rng.clone(), |seed| generator(Some(seed)));
        let request = request.request.ok_or_else(|| SimError::Malformed("say what to do, such as `sample`".into()))?;
        let (kind, count) = match &request {
            Request::Sample(sample) => (Some(sample.view.as_ref().map_or(0, |view| view.kind)), sample.count as usize),
            Request::Deal(deal) => (Some(deal.table.as_ref().map_or(0, |table| table.kind)), deal.count as usize),
            Request::Clone(clone) => (None, clone.position_ids.len()),
            Request::Step(step) => (None, step.moves.len()),
            Request::Show(show) => (None, show.position_ids.len()),
            Request::RollOut(roll_out) => (None, roll_out.position_ids.len()),
            Request::Free(free) => (None, free.position_ids.len()),
        };
        self.room.allowance().check_count(count)?;

        let mut fresh = None;
        let positions = match (&mut self.positions, kind) {
            (Some(held), Some(kind)) if held.kind() != kind => {
                return Err(SimError::Malformed("this stream is for another kind of game; open a new one".into()));
            }
            (Some(held), _) => held,
            (None, Some(kind)) => fresh.insert(for_kind(kind, Empty)?),
            (None, None) => return Err(SimError::Malformed("make positions first, with `sample` or `deal`".into())),
        };
        let mut work = Work { room: &mut self.room, rng, meter: Meter::default() };
        let (answer, rng) = (positions.answer(&request, &mut work), work.rng);
        self.room.resize(positions.load())?;
        if answer.is_ok() {
            self.rng = rng;
            self.positions = self.positions.take().or(fresh);
        }
        answer
    }
}

/// What one request works with.
struct Work<'a> {
    room: &'a mut Room,
    rng: Rng,
    meter: Meter,
}

trait AnyPositions: Send {
    fn kind(&self) -> i32;

    fn load(&self) -> Load;

    fn answer(&mut self, request: &Request, work: &mut Work<'_>) -> Answer;
}

struct Empty;

impl ForGame for Empty {
    type Output = Box<dyn AnyPositions>;

    fn call<G: Wire>(self) -> Self::Output {
        Box::new(Positions::<G>(Held::default()))
    }
}

struct Positions<G>(Held<G>);

impl<G: Wire> AnyPositions for Positions<G> {
    fn kind(&self) -> i32 {
        G::KIND.into()
    }

    fn load(&self) -> Load {
        self.0.load()
    }

    fn answer(&mut self, request: &Request, work: &mut Work<'_>) -> Answer {
        let context = &work.room.allowance().context;
        match request {
            Request::Sample(sample) => {
                let belief = sight::belief::<G>(sample.view.as_ref().unwrap_or(&pb::View::default()), context)?;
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
                work.room.resize(self.load() + self.load_of_copies(&clone.position_ids))?;
                let copy = |&id: &u64| work.meter.quick_step().and_then(|()| self.0.copy(id));
                let copies = clone.position_ids.iter().map(copy).collect::<Result<_, _>>()?;
                Ok(self.keep(copies))
            }
            Request::Step(step) => self.step(&step.moves, work),
            Request::Show(show) => {
                Allowance::check_views(show.position_ids.len())?;
                let mut bytes = 0;
                let shown = |&id: &u64| {
                    pace::pause()?;
                    let position = self.show(id, show.seat)?;
                    bytes += position.encoded_len();
                    Allowance::check_view_bytes(bytes).map(|()| position)
                };
                show.position_ids.iter().map(shown).collect()
            }
            Request::RollOut(roll_out) => self.roll_out(roll_out, work),
            Request::Free(free) => self.0.free(&free.position_ids).map(|()| Vec::new()),
        }
    }
}

impl<G: Wire> Positions<G> {
    /// An unknown id counts for nothing: it is refused when its turn comes.
    fn load_of_copies<'a>(&self, ids: impl IntoIterator<Item = &'a u64>) -> Load {
        Load::of_copies(ids.into_iter().filter_map(|&id| self.0.get(id).ok()))
    }

    fn make(&mut self, count: u32, work: &mut Work<'_>, make: impl Fn(&mut Rng) -> G) -> Answer {
        if count == 0 {
            return Ok(Vec::new());
        }
        // The first tells how large they all are.
        let first = make(&mut work.rng);
        let load = Load::of(&first, count as usize, &work.room.allowance().context);
        work.room.resize(self.load() + load)?;
        let family = Family::new(load.bytes - load.games * first.own_bytes());
        let rest = (1..count).map(|_| work.meter.quick_step().map(|()| make(&mut work.rng)));
        let games = std::iter::once(Ok(first)).chain(rest).map(|game| Ok(family.member(game?)));
        Ok(self.keep(games.collect::<Result<_, SimError>>()?))
    }

    fn keep(&mut self, positions: Vec<Position<G>>) -> Vec<pb::ForkPosition> {
        let keep = |position| {
            let (id, game) = self.0.insert(position);
            summary(id, game)
        };
        positions.into_iter().map(keep).collect()
    }

    /// Works on copies, so that one illegal move undoes the others.
    fn step(&mut self, moves: &[pb::ForkMove], work: &mut Work<'_>) -> Answer {
        let ids: HashSet<u64> = moves.iter().map(|step| step.position_id).collect();
        work.room.borrow(self.load_of_copies(&ids))?;
        let mut moved = HashMap::with_capacity(ids.len());
        let mut summaries = Vec::with_capacity(moves.len());
        for step in moves {
            work.meter.quick_step()?;
            let game = match moved.entry(step.position_id) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(Box::new(self.0.get(step.position_id)?.clone())),
            };
            let (seat, action) = read_move::<G>(game, step)?;
            game.apply(seat, action, &mut NoEvents);
            summaries.push(summary::<G>(step.position_id, game));
        }
        moved.into_iter().for_each(|(id, game)| self.0.replace(id, game));
        Ok(summaries)
    }

    fn show(&self, id: u64, seat: Option<u32>) -> Result<pb::ForkPosition, SimError> {
        let game = self.0.get(id)?;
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
        let mut players = Players::<G>::new(names, &work.room.allowance().context)?;
        let (bot_count, repeats) = (request.bots.len(), request.repeats.max(1));
        let roll_out = |&id: &u64| {
            let start = self.0.get(id)?;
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
