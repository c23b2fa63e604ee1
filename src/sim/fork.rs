//! Full positions for search. They come from a view or a new deal, never from a hosted game.

use std::collections::{HashMap, HashSet, hash_map::Entry};

use prost::Message;

use super::{
    Allowance, Room,
    allowance::{Load, Meter},
    generator,
    held::{Family, Held, Member},
    malformed, rewards,
    seating::{self, Players},
    seen,
};
use crate::{
    engine::{Illegal, Rng, Seat, Seed, pace},
    wire::{
        Choice, Kind, Position, Reason, Result,
        pb::{self, fork_move, fork_request::Request},
    },
};

type Answer = Result<Vec<pb::ForkPosition>>;

/// What a `Fork` stream holds.
pub struct ForkSession {
    room: Room,
    rng: Rng,
    /// The first position fixes it.
    kind: Option<&'static Kind>,
    held: Held,
}

impl ForkSession {
    pub fn new(room: Room) -> Self {
        Self { room, rng: generator(None), kind: None, held: Held::default() }
    }

    /// An error changes nothing.
    pub fn answer(&mut self, request: pb::ForkRequest) -> Answer {
        let rng = request.seed.map_or_else(|| self.rng.clone(), |seed| generator(Some(seed)));
        let request = request.request.ok_or_else(|| malformed("say what to do, such as `sample`"))?;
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
        let kind = match (self.kind, kind) {
            (Some(held), Some(kind)) if held.id != kind => {
                return Err(malformed("this stream is for another kind of game; open a new one"));
            }
            (Some(held), _) => held,
            (None, Some(kind)) => self.room.allowance().registry.kind(kind)?,
            (None, None) => return Err(malformed("make positions first, with `sample` or `deal`")),
        };
        let mut work = Work { kind, held: &mut self.held, room: &mut self.room, rng, meter: Meter::default() };
        let (answer, rng) = (work.answer(request), work.rng);
        self.room.resize(self.held.load())?;
        if answer.is_ok() {
            (self.rng, self.kind) = (rng, Some(kind));
        }
        answer
    }
}

/// The two requests of an environment's step, which would spend most of their time on lists and views.
#[cfg(feature = "python")]
impl ForkSession {
    fn kind(&self) -> Result<&'static Kind> {
        self.kind.ok_or_else(|| Reason::NoSuchPosition.because("make positions first"))
    }

    /// Gives the lowest seat that must then act.
    pub fn step_one(&mut self, id: u64, action_id: u32) -> Result<Option<Seat>> {
        let (kind, position) = (self.kind()?, self.held.get_mut(id)?);
        take(
            kind,
            position,
            pb::ForkMove { choice: Some(fork_move::Choice::ActionId(action_id)), ..Default::default() },
        )?;
        Ok(position.to_act().first())
    }

    pub fn observe_one(&self, id: u64, seat: Seat) -> Result<(&crate::wire::FeatureSpace, pb::SimObservation)> {
        let (space, position) = (self.kind()?.features()?, self.held.get(id)?);
        if seat >= position.seat_count() {
            return Err(seen::no_seat(seat));
        }
        Ok((space, seen::observation(space, position, seat)))
    }
}

/// What one request works with.
struct Work<'a> {
    kind: &'static Kind,
    held: &'a mut Held,
    room: &'a mut Room,
    rng: Rng,
    meter: Meter,
}

impl Work<'_> {
    fn answer(&mut self, request: Request) -> Answer {
        let kind = self.kind;
        match request {
            Request::Sample(sample) => self.make(sample.count, seen::belief(kind, &sample.view.unwrap_or_default())?),
            Request::Deal(deal) => {
                let table = deal.table.unwrap_or_default();
                if table.seats.iter().any(|seat| !seat.bot.is_empty()) {
                    return Err(malformed("a position has no bots; name them in `roll_out`"));
                }
                let setup = seating::setup(kind, &table)?;
                self.make(deal.count, |rng| (kind.deal)(&setup, &Seed::from_rng(rng), None))
            }
            Request::Clone(clone) => {
                self.room.resize(self.held.load() + self.held.load_of_copies(&clone.position_ids))?;
                let copy = |&id: &u64| self.meter.quick_step().and_then(|()| self.held.copy(id));
                let copies = clone.position_ids.iter().map(copy).collect::<Result<_>>()?;
                Ok(self.keep(copies))
            }
            Request::Step(step) => self.step(step.moves),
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
            Request::RollOut(roll_out) => self.roll_out(&roll_out),
            Request::Free(free) => self.held.free(&free.position_ids).map(|()| Vec::new()),
        }
    }

    fn make(&mut self, count: u32, make: impl Fn(&mut Rng) -> Box<dyn Position>) -> Answer {
        if count == 0 {
            return Ok(Vec::new());
        }
        // The first tells how large they all are.
        let first = make(&mut self.rng);
        let weight = self.kind.weigh(&*first);
        self.room.resize(self.held.load() + Load::of(weight, count as usize))?;
        let family = Family::new(weight);
        let rest = (1..count).map(|_| self.meter.quick_step().map(|()| make(&mut self.rng)));
        let members = std::iter::once(Ok(first)).chain(rest).map(|position| Ok(family.member(position?)));
        let members = members.collect::<Result<_>>()?;
        Ok(self.keep(members))
    }

    fn keep(&mut self, members: Vec<Member>) -> Vec<pb::ForkPosition> {
        let keep = |member| {
            let (id, position) = self.held.insert(member);
            summary(id, position)
        };
        members.into_iter().map(keep).collect()
    }

    /// Works on copies, so that one illegal move undoes the others.
    fn step(&mut self, moves: Vec<pb::ForkMove>) -> Answer {
        let ids: HashSet<u64> = moves.iter().map(|step| step.position_id).collect();
        self.room.borrow(self.held.load_of_copies(&ids))?;
        let mut moved = HashMap::with_capacity(ids.len());
        let mut summaries = Vec::with_capacity(moves.len());
        for step in moves {
            self.meter.quick_step()?;
            let id = step.position_id;
            let position = match moved.entry(id) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(self.held.get(id)?.duplicate()),
            };
            let at_position = |error: crate::wire::Error| error.reason.because(format!("position {id}: {error}"));
            take(self.kind, &mut **position, step).map_err(at_position)?;
            summaries.push(summary(id, &**position));
        }
        moved.into_iter().for_each(|(id, position)| self.held.replace(id, position));
        Ok(summaries)
    }

    fn show(&self, id: u64, seat: Option<u32>) -> Result<pb::ForkPosition> {
        let position = self.held.get(id)?;
        let seat = seat.map(|seat| seat as Seat).or(position.to_act().first()).unwrap_or(0);
        if seat >= position.seat_count() {
            return Err(seen::no_seat(seat));
        }
        let observation = self.kind.features().ok().map(|space| seen::observation(space, position, seat));
        Ok(pb::ForkPosition { view: Some(seen::view(self.kind, position, seat)), observation, ..summary(id, position) })
    }

    fn roll_out(&mut self, request: &pb::ForkRollOut) -> Answer {
        let name = |seat: Seat| request.bots.get(seat).or(request.bots.first()).filter(|name| !name.is_empty());
        let names = (0..*self.kind.seats.end()).map(|seat| name(seat).map_or("random", String::as_str));
        let players = Players::new(self.kind, names, self.room.allowance().trust)?;
        let (bot_count, repeats) = (request.bots.len(), request.repeats.max(1));
        let roll_out = |&id: &u64| {
            let start = self.held.get(id)?;
            if bot_count > 1 && bot_count != start.seat_count() {
                return Err(malformed(format!("name one bot, or one for each seat, not {bot_count}")));
            }
            let mut sums = vec![0.0; start.seat_count()];
            for _ in 0..repeats {
                self.meter.quick_step()?;
                let mut position = start.duplicate();
                players.play_on(&mut *position, &mut self.rng, &mut self.meter)?;
                let outcome = position.outcome().expect("bots at every seat play to the end");
                sums.iter_mut().zip(rewards(&outcome)).for_each(|(sum, reward)| *sum += f64::from(reward));
            }
            let rewards = sums.iter().map(|sum| (sum / f64::from(repeats)) as f32).collect();
            Ok(pb::ForkPosition { rewards, ..summary(id, start) })
        };
        request.position_ids.iter().map(roll_out).collect()
    }
}

fn take(kind: &Kind, position: &mut dyn Position, step: pb::ForkMove) -> Result<()> {
    let to_act = position.to_act();
    let first = to_act.first().ok_or_else(|| Reason::NotYourTurn.because("the game is over"))?;
    let seat = step.seat.map_or(first, |seat| seat as Seat);
    if !to_act.contains(seat) {
        return Err(Reason::NotYourTurn.because(format!("seat {first} must act, not seat {seat}")));
    }
    let choice = match step.choice.ok_or_else(|| Illegal::new("give an action, an index or an action id"))? {
        fork_move::Choice::Action(action) => Choice::Action(action),
        fork_move::Choice::Index(index) => Choice::Index(index),
        fork_move::Choice::ActionId(wanted) => {
            let index = (kind.features()?.action_ids)(position, seat).iter().position(|&id| id == wanted);
            Choice::Index(index.ok_or_else(|| Illegal(format!("action {wanted} is not legal now")))? as u32)
        }
    };
    Ok(position.take_choice(seat, &choice)?)
}

fn summary(id: u64, position: &dyn Position) -> pb::ForkPosition {
    let (outcome, to_act) = (position.outcome(), position.to_act());
    pb::ForkPosition {
        id,
        to_act: to_act.iter().map(|seat| seat as u32).collect(),
        legal_action_count: to_act.first().map_or(0, |seat| position.legal_count(seat) as u32),
        places: outcome.iter().flat_map(|outcome| outcome.places()).map(|&place| place.into()).collect(),
        rewards: outcome.iter().flat_map(rewards).collect(),
        view: None,
        observation: None,
    }
}
