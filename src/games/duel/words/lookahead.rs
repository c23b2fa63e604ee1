//! Plays an action out by the rules, with every answer to the questions that it raises.
//!
//! The position is made from a view, so what follows from it tells the viewer nothing new.

use crate::{
    engine::{Audience, Game, Seat, Viewer},
    games::duel::{
        Action, Duel, Event, Phase,
        cards::ability::{Effect, Zone},
    },
    wire::{
        Wire,
        pb::{DuelEvent, DuelZone, duel_event::Event as Told, event::Detail},
    },
};

/// For all the actions of one view, and for one of them.
const MOST_STEPS: usize = 1024;
const MOST_STEPS_AN_ACTION: usize = 48;
/// At worst, the work of a step is the cube of the number of F and S cards. A crowded table gets fewer steps.
const MOST_WORK: usize = 20_000_000;

/// One way in which an action can go. Nobody guards in it.
#[derive(Clone)]
pub struct Line {
    pub end: Duel,
    /// As a spectator is told them.
    pub events: Vec<DuelEvent>,
    pub could_be_guarded: bool,
}

/// The ways in which an action can go. In the first, every optional ability is declined.
pub struct Lines {
    pub found: Vec<Line>,
    /// The steps did not run out, and no card of a deck could make it go another way.
    pub is_complete: bool,
}

pub struct Lookahead<'a> {
    start: &'a Duel,
    steps_left: usize,
}

impl<'a> Lookahead<'a> {
    pub fn new(start: &'a Duel) -> Self {
        let cards: usize =
            (0..2).map(|seat| start.player(seat).count(Zone::F) + start.player(seat).count(Zone::S)).sum();
        Self { start, steps_left: (MOST_WORK / cards.max(1).pow(3)).min(MOST_STEPS) }
    }

    /// The lines that begin with any of these actions of one seat.
    pub fn follow(&mut self, seat: Seat, actions: &[Action]) -> Lines {
        if self.steps_left == 0 {
            return Lines { found: Vec::new(), is_complete: false };
        }
        let start = Line { end: self.start.clone(), events: Vec::new(), could_be_guarded: false };
        let (mut open, mut found) = (vec![(start, seat, actions.to_vec())], Vec::new());
        let mut steps = self.steps_left.min(MOST_STEPS_AN_ACTION);
        while let Some((before, seat, untried)) = open.last_mut() {
            let Some(action) = untried.pop() else {
                open.pop();
                continue;
            };
            if steps == 0 {
                return Lines { found, is_complete: false };
            }
            (steps, self.steps_left) = (steps - 1, self.steps_left - 1);
            let line = before.after(*seat, action);
            match answers(&line.end) {
                Some((seat, answers)) => open.push((line, seat, answers)),
                None => found.push(line),
            }
        }
        Lines { is_complete: !found.iter().any(Line::has_milled), found }
    }
}

impl Line {
    /// A stand-in went from a deck to a graveyard, where abilities can look at it.
    fn has_milled(&self) -> bool {
        self.events.iter().any(|event| {
            matches!(&event.event, Some(Told::Moved(moved))
                if (moved.from_zone(), moved.to_zone()) == (DuelZone::Deck, DuelZone::Graveyard))
        })
    }

    fn after(&self, seat: Seat, action: Action) -> Self {
        let (mut line, mut told) = (self.clone(), Vec::<(Audience, Event)>::new());
        line.end.apply(seat, action, &mut told);
        line.could_be_guarded |= line.end.phase() == Phase::Guard;
        for (_, event) in told.iter().filter(|(audience, _)| audience.includes(Viewer::Spectator)) {
            if let Detail::Duel(event) = Duel::event_to_wire(event) {
                line.events.push(event);
            }
        }
        line
    }
}

/// Who is asked and the answers to try, last first, while the action is still being resolved.
pub fn answers(duel: &Duel) -> Option<(Seat, Vec<Action>)> {
    let (seat, mut answers) = (duel.to_act().first()?, Vec::new());
    match duel.phase() {
        Phase::Guard => answers.push(Action::Decline),
        Phase::Adjust | Phase::Confirm | Phase::Choose => duel.legal_actions(seat, &mut answers),
        _ => return None,
    }
    // No rule looks at which card a search took, so one stands for all.
    if duel.phase() == Phase::Choose && matches!(duel.effect(), Some(Effect::Search { .. })) {
        answers.drain(..answers.len().saturating_sub(2));
    }
    Some((seat, answers))
}
