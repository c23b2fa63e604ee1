//! Any game's positions and bots behind one type each, in the wire's terms.

use std::{any::Any, marker::PhantomData};

use super::{Wire, pb};
use crate::{
    bots::SharedBot,
    engine::{Audience, Game, Illegal, NoEvents, Outcome, Rng, Seat, Seats, Seed, Setup, Sink, Viewer, list_actions},
};

/// An answer to a decision.
#[derive(Clone)]
pub enum Choice {
    Action(pb::Action),
    Index(u32),
}

/// Collects the events that one viewer may know.
pub struct Log {
    pub viewer: Viewer,
    /// The version that new events are given.
    pub version: u32,
    pub events: Vec<pb::Event>,
}

impl Log {
    pub fn new(viewer: Viewer) -> Self {
        Self { viewer, version: 0, events: Vec::new() }
    }

    pub fn push(&mut self, detail: pb::event::Detail) {
        self.events.push(pb::Event { version: self.version, detail: Some(detail), sentence: None });
    }
}

struct LogOf<'a, G>(&'a mut Log, PhantomData<G>);

impl<G: Wire> Sink<G::Event> for LogOf<'_, G> {
    fn tell(&mut self, audience: Audience, event: impl FnOnce() -> G::Event) {
        if audience.includes(self.0.viewer) {
            self.0.push(G::event_to_wire(&event()));
        }
    }
}

/// A position of any game. A `seat` is always one that must act.
pub trait Position: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn Position>;
    /// Becomes a new game, in the memory that it has.
    fn deal_again(&mut self, setup: &Setup, seed: &Seed);
    fn seat_count(&self) -> usize;
    fn to_act(&self) -> Seats;
    fn outcome(&self) -> Option<Outcome>;
    fn view(&self, viewer: Viewer) -> pb::view::Table;
    fn legal_actions(&self, seat: Seat) -> Vec<pb::Action>;
    fn legal_count(&self, seat: Seat) -> usize;
    /// The action that a choice stands for, in the one form in which it is stored.
    fn resolve(&self, seat: Seat, choice: &Choice) -> Result<pb::Action, Illegal>;
    /// Changes nothing if it refuses.
    fn take(&mut self, seat: Seat, action: &pb::Action, log: Option<&mut Log>) -> Result<(), Illegal>;
    /// The same for any choice, with no events.
    fn take_choice(&mut self, seat: Seat, choice: &Choice) -> Result<(), Illegal>;
    /// Lists the seat's legal actions.
    fn list(&mut self, seat: Seat);
    /// Takes an action from the list that [`Self::list`], [`AnyBot::choose`] or
    /// [`FeatureSpace::observe`](super::FeatureSpace) has just made.
    fn take_listed(&mut self, seat: Seat, at: usize);
    /// Starts to bring what that will read into the processor's cache.
    fn touch(&self, at: usize);
    /// Takes up to `most` random actions, while the lowest seat that must act is among `seats`. Gives how many.
    fn play_at_random(&mut self, seats: Seats, most: usize, rng: &mut Rng) -> usize;
}

impl Clone for Box<dyn Position> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

pub struct PositionOf<G: Game> {
    pub game: G,
    /// The actions that were last listed. Keeping them spares a step its allocation.
    pub listed: Vec<G::Action>,
}

const OWN_KIND: &str = "a position is handed only to its own kind of game";

impl<G: Game> PositionOf<G> {
    pub fn of(position: &dyn Position) -> &Self {
        (position as &dyn Any).downcast_ref().expect(OWN_KIND)
    }

    pub fn of_mut(position: &mut dyn Position) -> &mut Self {
        (position as &mut dyn Any).downcast_mut().expect(OWN_KIND)
    }

    pub fn legal(&self, seat: Seat) -> Vec<G::Action> {
        let mut legal = Vec::with_capacity(64);
        self.game.legal_actions(seat, &mut legal);
        legal
    }
}

impl<G: Wire> PositionOf<G> {
    pub fn boxed(game: G) -> Box<dyn Position> {
        Box::new(Self { game, listed: Vec::new() })
    }

    pub fn deal(setup: &Setup, seed: &Seed, log: Option<&mut Log>) -> Box<dyn Position> {
        Self::boxed(match log {
            Some(log) => G::deal(setup, seed, &mut LogOf::<G>(log, PhantomData)),
            None => G::deal(setup, seed, &mut NoEvents),
        })
    }

    fn read(&self, seat: Seat, action: &pb::Action) -> Result<G::Action, Illegal> {
        self.game.check(seat, self.game.action_from_wire(seat, action)?)
    }

    pub(super) fn chosen(&self, seat: Seat, choice: &Choice) -> Result<G::Action, Illegal> {
        match choice {
            Choice::Action(action) => self.read(seat, action),
            Choice::Index(index) => {
                let legal = self.legal(seat);
                legal.get(*index as usize).cloned().ok_or_else(|| {
                    Illegal(format!("there is no action {index}; choose an index from 0 to {}", legal.len() - 1))
                })
            }
        }
    }
}

impl<G: Wire> Position for PositionOf<G> {
    fn duplicate(&self) -> Box<dyn Position> {
        Self::boxed(self.game.clone())
    }

    fn deal_again(&mut self, setup: &Setup, seed: &Seed) {
        self.game = G::deal(setup, seed, &mut NoEvents);
    }

    fn seat_count(&self) -> usize {
        self.game.seat_count()
    }

    fn to_act(&self) -> Seats {
        self.game.to_act()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn view(&self, viewer: Viewer) -> pb::view::Table {
        G::view_to_wire(&self.game.view(viewer))
    }

    fn legal_actions(&self, seat: Seat) -> Vec<pb::Action> {
        self.legal(seat).into_iter().map(|action| self.game.action_to_wire(seat, action)).collect()
    }

    fn legal_count(&self, seat: Seat) -> usize {
        self.legal(seat).len()
    }

    fn resolve(&self, seat: Seat, choice: &Choice) -> Result<pb::Action, Illegal> {
        Ok(self.game.action_to_wire(seat, self.chosen(seat, choice)?))
    }

    fn take(&mut self, seat: Seat, action: &pb::Action, log: Option<&mut Log>) -> Result<(), Illegal> {
        let action = self.read(seat, action)?;
        match log {
            Some(log) => self.game.apply(seat, action, &mut LogOf::<G>(log, PhantomData)),
            None => self.game.apply(seat, action, &mut NoEvents),
        }
        Ok(())
    }

    fn take_choice(&mut self, seat: Seat, choice: &Choice) -> Result<(), Illegal> {
        self.game.apply(seat, self.chosen(seat, choice)?, &mut NoEvents);
        Ok(())
    }

    fn list(&mut self, seat: Seat) {
        list_actions(&self.game, seat, &mut self.listed);
    }

    fn take_listed(&mut self, seat: Seat, at: usize) {
        self.game.apply(seat, self.listed[at].clone(), &mut NoEvents);
    }

    fn touch(&self, at: usize) {
        std::hint::black_box((self.game.to_act(), self.listed.get(at).cloned()));
    }

    fn play_at_random(&mut self, seats: Seats, most: usize, rng: &mut Rng) -> usize {
        // A local generator can stay in registers.
        let (mut steps, mut local_rng) = (0, rng.clone());
        while steps < most
            && let Some(seat) = self.game.to_act().first().filter(|&seat| seats.contains(seat))
        {
            let action = self.game.random_action(seat, &mut local_rng, &mut self.listed);
            self.game.apply(seat, action, &mut NoEvents);
            steps += 1;
        }
        *rng = local_rng;
        steps
    }
}

/// A built-in bot of any game.
pub trait AnyBot: Any + Send + Sync {
    fn is_quick(&self) -> bool;
    /// Lists the seat's legal actions, shows the bot those and the seat's view and nothing else, and gives the
    /// place in the list of the one that it chose.
    fn choose(&self, position: &mut dyn Position, seat: Seat, rng: &mut Rng) -> usize;
}

pub(super) struct BotOf<G>(pub SharedBot<G>);

impl<G: Game> AnyBot for BotOf<G> {
    fn is_quick(&self) -> bool {
        self.0.is_quick()
    }

    fn choose(&self, position: &mut dyn Position, seat: Seat, rng: &mut Rng) -> usize {
        let PositionOf { game, listed } = PositionOf::<G>::of_mut(position);
        list_actions(game, seat, listed);
        self.0.choose(&game.view(Viewer::Seat(seat)), listed, rng)
    }
}
