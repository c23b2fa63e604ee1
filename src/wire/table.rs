//! Any game behind one type, in the wire's terms: all that the hall knows of games.

use std::{
    any::Any,
    ops::RangeInclusive,
    sync::{Arc, LazyLock},
};

use super::{
    Wire,
    kinds::{ForGame, KINDS, for_game},
    pb,
};
use crate::{
    bots::{self, BotError, SharedBot},
    cards::Deck,
    engine::{Audience, Illegal, NoEvents, Outcome, Rng, Seat, Seats, Seed, Sink, Viewer},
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

struct LogOf<'a, G>(&'a mut Log, std::marker::PhantomData<G>);

impl<G: Wire> Sink<G::Event> for LogOf<'_, G> {
    fn tell(&mut self, audience: Audience, event: impl FnOnce() -> G::Event) {
        if audience.includes(self.0.viewer) {
            self.0.push(G::event_to_wire(&event()));
        }
    }
}

/// A position of any game. A `seat` is always one that must act.
pub trait Table: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn Table>;
    fn acting(&self) -> Seats;
    fn result(&self) -> Option<Outcome>;
    fn show(&self, viewer: Viewer) -> pb::view::Table;
    fn offers(&self, seat: Seat) -> Vec<pb::Action>;
    /// The action that a choice stands for, in the one form in which it is stored.
    fn resolve(&self, seat: Seat, choice: &Choice) -> Result<pb::Action, Illegal>;
    /// Changes nothing if it refuses.
    fn take(&mut self, seat: Seat, action: &pb::Action, log: Option<&mut Log>) -> Result<(), Illegal>;
}

impl Clone for Box<dyn Table> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

struct TableOf<G>(G);

impl<G: Wire> TableOf<G> {
    fn legal(&self, seat: Seat) -> Vec<G::Action> {
        let mut legal = Vec::with_capacity(64);
        self.0.legal_actions(seat, &mut legal);
        legal
    }

    fn read(&self, seat: Seat, action: &pb::Action) -> Result<G::Action, Illegal> {
        self.0.check(seat, self.0.action_from_wire(seat, action)?)
    }
}

impl<G: Wire> Table for TableOf<G> {
    fn duplicate(&self) -> Box<dyn Table> {
        Box::new(Self(self.0.clone()))
    }

    fn acting(&self) -> Seats {
        self.0.to_act()
    }

    fn result(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn show(&self, viewer: Viewer) -> pb::view::Table {
        G::view_to_wire(&self.0.view(viewer))
    }

    fn offers(&self, seat: Seat) -> Vec<pb::Action> {
        self.legal(seat).into_iter().map(|action| self.0.action_to_wire(seat, action)).collect()
    }

    fn resolve(&self, seat: Seat, choice: &Choice) -> Result<pb::Action, Illegal> {
        let action = match choice {
            Choice::Action(action) => self.read(seat, action)?,
            Choice::Index(index) => {
                let legal = self.legal(seat);
                *legal.get(*index as usize).ok_or_else(|| {
                    Illegal(format!("there is no action {index}; choose an index from 0 to {}", legal.len() - 1))
                })?
            }
        };
        Ok(self.0.action_to_wire(seat, action))
    }

    fn take(&mut self, seat: Seat, action: &pb::Action, log: Option<&mut Log>) -> Result<(), Illegal> {
        let action = self.read(seat, action)?;
        match log {
            Some(log) => self.0.apply(seat, action, &mut LogOf::<G>(log, Default::default())),
            None => self.0.apply(seat, action, &mut NoEvents),
        }
        Ok(())
    }
}

/// A built-in bot of any game.
pub trait AnyBot: Send + Sync {
    fn is_quick(&self) -> bool;
    /// Shows the bot the seat's view and nothing else, and gives the position of the legal action that it chose.
    fn choose(&self, table: &dyn Table, seat: Seat, rng: &mut Rng) -> u32;
}

struct BotOf<G>(SharedBot<G>);

impl<G: Wire> AnyBot for BotOf<G> {
    fn is_quick(&self) -> bool {
        self.0.is_quick()
    }

    fn choose(&self, table: &dyn Table, seat: Seat, rng: &mut Rng) -> u32 {
        let table: &TableOf<G> = (table as &dyn Any).downcast_ref().expect("a bot is seated at its own kind of game");
        self.0.choose(&table.0.view(Viewer::Seat(seat)), &table.legal(seat), rng) as u32
    }
}

pub struct BotName {
    pub name: &'static str,
    pub about: String,
    pub rating: Option<f64>,
}

type Deal = fn(usize, &[Arc<Deck>], &Seed, Option<&mut Log>) -> Box<dyn Table>;
type BuildBot = fn(&str, &bots::Context) -> Result<Arc<dyn AnyBot>, BotError>;

/// A kind of game.
pub struct Kind {
    pub id: pb::GameKind,
    pub name: &'static str,
    pub seats: RangeInclusive<usize>,
    pub usual_seats: usize,
    pub uses_decks: bool,
    pub rules_version: u32,
    pub stand_in: &'static str,
    pub bots: Vec<BotName>,
    pub deal: Deal,
    pub build_bot: BuildBot,
    pub wording: fn(&Arc<crate::cards::CardList>) -> Arc<dyn super::words::Wording>,
}

impl Kind {
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Kind>> =
            LazyLock::new(|| KINDS.iter().filter_map(|&kind| for_game(kind, Describe)).collect());
        &ALL
    }

    pub fn find(id: i32) -> Option<&'static Self> {
        Self::all().iter().find(|kind| kind.id as i32 == id)
    }
}

struct Describe;

impl ForGame for Describe {
    type Output = Kind;

    fn call<G: Wire>(self) -> Kind {
        let entries =
            G::roster().into_iter().map(|bot| BotName { name: bot.name, about: bot.about.into(), rating: bot.rating });
        let aliases = G::ALIASES.iter().map(|alias| BotName {
            name: alias.name,
            about: format!("The same as {}.", alias.spec),
            rating: Some(alias.rating),
        });
        Kind {
            id: G::KIND,
            name: G::NAME,
            seats: G::SEATS,
            usual_seats: G::USUAL_SEATS,
            uses_decks: G::USES_DECKS,
            rules_version: G::RULES_VERSION,
            stand_in: G::STAND_IN,
            wording: G::wording,
            bots: entries.chain(aliases).collect(),
            deal: |seats, decks, seed, log| {
                let setup = G::setup(seats, decks);
                Box::new(TableOf(match log {
                    Some(log) => G::deal(&setup, seed, &mut LogOf::<G>(log, Default::default())),
                    None => G::deal(&setup, seed, &mut NoEvents),
                }))
            },
            build_bot: |spec, context| Ok(Arc::new(BotOf(bots::build::<G>(spec, context)?))),
        }
    }
}
