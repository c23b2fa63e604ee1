//! Energy Duel, after the basic rules of X:TREME FANTASIA, with abilities and rising as house rules.
//!
//! `docs/rules/duel.md` states the rules, and every ruling on a point that the original leaves open.

mod ability;
mod action;
#[cfg(test)]
mod audit;
mod battle;
mod belief;
mod bots;
pub mod cards;
mod check;
#[cfg(feature = "server")]
pub mod commands;
mod decks;
mod definition;
mod effect;
mod event;
mod features;
mod filter;
mod generated;
mod lab;
mod listing;
mod moves;
mod obstacle;
mod opening;
mod payment;
mod play;
mod player;
mod power;
mod prior;
#[cfg(feature = "server")]
pub mod server;
mod soundness;
mod standing;
#[cfg(feature = "server")]
pub mod terminal;
#[cfg(test)]
pub mod tests;
mod turn;
mod view;
mod waiting;
mod wire;
pub mod words;

use std::{ops::RangeInclusive, sync::Arc};

use rand::RngExt;

pub use ability::{Resolving, Source};
pub use action::{Action, Payment, Spot, Throw};
pub use battle::Attack;
#[cfg(test)]
pub use definition::two_decks;
pub use definition::{Decks, Definition};
pub use event::{Cause, Event, Happening, Loss, Played, TurnPhase};
pub use player::{Marks, Piece, Player};
pub use prior::Prior;
pub use standing::Standing;
pub use view::{Duration, PowerChange, Prompt, Shown, ShownAbility, SideView, View};

use self::{ability::EFFECTS_A_TURN, belief::Belief, event::Log, power::Change, waiting::Waiting};
use crate::{
    engine::{Dealer, Game, Illegal, Infer, Outcome, Rng, Seat, Seats, Seed, Setup, Sink, Viewer},
    games::duel::cards::ability::Zone,
    wire::Kind,
};

/// The most energy that an S zone may hold.
pub const S_LIMIT: u32 = 10;
/// This many cards in the X zone lose the game.
pub const FATAL_DAMAGE: usize = 6;
/// The largest deck, and its first energy.
pub const MAX_CARDS: usize = 201;

/// What is being decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Mulligan,
    Janken,
    Order,
    Retreat,
    XSkill,
    Main,
    Adjust,
    Guard,
    Destroyed,
    /// Whether to use an optional ability.
    Confirm,
    /// One card for an effect, or one of an ability's options.
    Choose,
    Finished,
}

#[derive(Clone, Debug)]
pub struct Duel {
    definitions: Arc<[Definition]>,
    players: [Player; 2],
    dealer: Dealer,
    phase: Phase,
    /// The seat that decides; both do in janken. Once the game is over, the loser.
    actor: Seat,
    /// Counts both seats' turns from 1.
    turn: u32,
    turn_seat: Seat,
    ties: u8,
    last_handle: u32,
    attack: Attack,
    /// Meant only in the phases `Confirm` and `Choose`.
    resolving: Resolving,
    waiting: Waiting,
    /// The phase that goes on when no ability waits, unless that is the main phase.
    interrupted: Option<TurnPhase>,
    effects_used: u8,
    /// This turn's changes of power, each at the place of the effect that made it.
    changes: [Change; EFFECTS_A_TURN],
}

/// The duel with this card list.
pub fn kind(cards: &Arc<cards::CardList>) -> Kind {
    let (prior, decks) = (Prior::new(cards), Arc::new(decks::DuelDecks::new(cards.clone())));
    crate::wire::Definition::<Duel>::new()
        .roster(bots::roster(prior.clone()))
        .finisher("greedy")
        .decks(decks)
        .infer(prior)
        .features()
        .into_kind_with(words::DuelWording::new(cards.clone()))
}

pub fn opponent(seat: Seat) -> Seat {
    seat ^ 1
}

impl Duel {
    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat & 1]
    }

    pub fn definition(&self, piece: &Piece) -> &Definition {
        &self.definitions[usize::from(piece.definition)]
    }

    pub fn piece(&self, spot: Spot) -> &Piece {
        &self.player(spot.seat()).zone(spot.zone)[spot.at()]
    }

    fn piece_mut(&mut self, spot: Spot) -> &mut Piece {
        &mut self.players[spot.seat()].zone_mut(spot.zone)[spot.at()]
    }

    /// The cards of a zone, with their places.
    pub fn spots(&self, seat: Seat, zone: Zone) -> impl Iterator<Item = (Spot, &Piece)> {
        self.player(seat).zone(zone).iter().enumerate().map(move |(at, piece)| (Spot::new(seat, zone, at), piece))
    }

    /// Where the card with this handle is, if in one of `zones`.
    pub fn find(&self, seat: Seat, zones: &[Zone], handle: u32) -> Option<Spot> {
        zones.iter().find_map(|&zone| {
            let at = self.player(seat).zone(zone).iter().position(|piece| piece.handle == handle)?;
            Some(Spot::new(seat, zone, at))
        })
    }

    fn ask(&mut self, seat: Seat, phase: Phase) {
        (self.actor, self.phase) = (seat, phase);
    }

    fn decline(&mut self, events: &mut impl Log) {
        match self.phase {
            Phase::Retreat => self.x_phase(events),
            Phase::XSkill => self.main_phase(events),
            Phase::Guard => self.begin_battle(events),
            Phase::Destroyed => self.remove_destroyed(Zone::Graveyard, events),
            Phase::Confirm => self.end_ability(events),
            _ => self.resolve_rest(events),
        }
    }
}

impl Game for Duel {
    const NAME: &'static str = "duel";
    const SEATS: RangeInclusive<usize> = 2..=2;
    const USUAL_SEATS: usize = 2;
    const RULES_VERSION: u32 = 1;

    type Action = Action;
    type View = View;
    type Event = Event;

    fn deal(setup: &Setup, seed: &Seed, events: &mut impl Sink<Event>) -> Self {
        let decks: &Decks = setup.decks();
        let mut duel = Self::seated(decks.definitions.clone(), decks.players.clone(), seed);
        duel.set_up(events);
        duel
    }

    fn seat_count(&self) -> usize {
        2
    }

    #[inline]
    fn to_act(&self) -> Seats {
        match self.phase {
            Phase::Finished => Seats::NONE,
            Phase::Janken => (0..2).filter(|&seat| self.players[seat].thrown.is_none()).fold(Seats::NONE, Seats::with),
            _ => Seats::only(self.actor),
        }
    }

    fn legal_actions(&self, seat: Seat, out: &mut Vec<Action>) {
        self.list(seat, usize::MAX, out);
    }

    #[inline]
    fn random_action(&self, seat: Seat, rng: &mut Rng, scratch: &mut Vec<Action>) -> Action {
        if self.phase == Phase::Main {
            return self.random_main_action(seat, rng, scratch);
        }
        self.legal_actions(seat, scratch);
        scratch[rng.random_range(0..scratch.len() as u32) as usize]
    }

    fn check(&self, seat: Seat, action: Action) -> Result<Action, Illegal> {
        self.judge(seat, action)
    }

    fn apply(&mut self, seat: Seat, action: Action, events: &mut impl Sink<Event>) {
        match action {
            Action::Mulligan(again) => self.mulligan(seat, again, events),
            Action::Throw(throw) => self.throw(seat, throw, events),
            Action::GoFirst(first) => self.choose_order(seat, first, events),
            Action::Retreat(_) if self.phase == Phase::Destroyed => self.remove_destroyed(Zone::S, events),
            Action::Retreat(at) => self.retreat(seat, at, events),
            Action::XSkill => self.use_x_skill(seat, events),
            Action::Play { card, onto, pay } => self.play(seat, card, onto, pay, events),
            Action::Adjust(at) => self.adjust(seat, at, events),
            Action::Attack { attacker, target } => self.declare_attack(seat, attacker, target, events),
            Action::Guard(at) => self.guard(seat, at, events),
            Action::Use { card, ability } => self.use_main_ability(card, ability, events),
            Action::Accept => self.begin_ability(events),
            Action::Choose(spot) => self.choose(spot, events),
            Action::Option(option) => self.take_option(option, events),
            Action::Decline => self.decline(events),
            Action::EndTurn => self.end_turn(events),
        }
    }

    fn view(&self, viewer: Viewer) -> View {
        View::of(self, viewer)
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.phase == Phase::Finished).then(|| Outcome::won_by(opponent(self.actor)))
    }
}

impl Infer for Duel {
    type Prior = Prior;
    type Belief = Belief;

    fn belief(view: &View, prior: &Prior) -> Result<Belief, Illegal> {
        Belief::new(view, prior)
    }

    fn own_bytes(&self) -> usize {
        let cards = |player: &Player| size_of_val(&*player.pieces) + size_of_val(&*player.lasting);
        size_of::<Self>() + self.waiting.bytes() + self.players.iter().map(cards).sum::<usize>()
    }

    fn shared_bytes(&self, prior: &Prior) -> usize {
        if prior.owns(&self.definitions) { 0 } else { size_of_val(&*self.definitions) }
    }

    fn sample(belief: &Belief, rng: &mut Rng) -> Self {
        belief.sample(rng)
    }
}
