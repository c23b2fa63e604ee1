//! The log.

use super::{Shown, ShownAbility, Throw};
use crate::{
    engine::{Audience, Seat, Sink},
    games::duel::cards::ability::{Keyword, Until, Zone},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The seat that acted, or whose card it is.
    pub seat: Option<Seat>,
    pub what: Happening,
}

/// A card in an event is as it stood just after the event.
#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    DeckBuilt(usize),
    Shuffled,
    FirstEnergyPlaced(Shown),
    Drew(Shown),
    Mulliganed(bool),
    Threw(Option<Throw>),
    ThrowsShown {
        throws: [Throw; 2],
        winner: Option<Seat>,
    },
    ChoseFirst(bool),
    FirstEnergyOpened(Shown),
    PhaseBegan {
        turn: u32,
        phase: TurnPhase,
    },
    XSkillUsed(Shown),
    Summoned(Played),
    TacticsPlayed(Played),
    Activated(Shown),
    Attacked {
        attacker: Shown,
        target: Shown,
    },
    Guarded(Shown),
    Battled {
        attacker: Shown,
        target: Shown,
        attacker_lost: bool,
        target_lost: bool,
    },
    Moved {
        card: Shown,
        from: Zone,
        to: Zone,
        cause: Cause,
    },
    AbilityBegan(ShownAbility),
    PowerChanged {
        card: Shown,
        amount: i32,
        until: Until,
    },
    Granted(Shown, Keyword),
    Spun(Shown),
    Respun(Shown),
    Flipped(Shown),
    /// An S card was spun for an ability's energy.
    Paid(Shown),
    OptionChosen(ShownAbility, u8),
    Lost(Loss),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub card: Shown,
    /// Handles.
    pub pay: Vec<u32>,
    pub onto: Option<Shown>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnPhase {
    Start,
    Preparation,
    Retreat,
    X,
    Main,
    End,
}

/// Why a card moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Retreat,
    Adjustment,
    Attack,
    Battle,
    Rising,
    Effect,
    Defeat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Damage,
    EmptyDeck,
}

pub(super) trait Log: Sink<Event> {
    /// Tells everyone the same.
    fn public(&mut self, seat: Seat, what: impl FnOnce() -> Happening) {
        self.announce(|| Event { seat: Some(seat), what: what() });
    }

    /// Tells `seat` one thing, and the others another.
    fn private(&mut self, seat: Seat, own: impl FnOnce() -> Happening, others: impl FnOnce() -> Happening) {
        self.tell(Audience::Only(seat), || Event { seat: Some(seat), what: own() });
        self.tell(Audience::AllBut(seat), || Event { seat: Some(seat), what: others() });
    }
}

impl<S: Sink<Event>> Log for S {}
