//! Energy Duel on the wire.

mod action;
mod card;
mod event;
mod view;

use crate::{
    engine::{Illegal, Seat, Viewer},
    games::duel::{Action, Duel, Event, Prior, View},
    wire::{Wire, pb},
};

impl Wire for Duel {
    type Known = Prior;

    fn kind() -> i32 {
        pb::GameKind::Duel.into()
    }

    fn view_to_wire(view: &View) -> pb::view::Table {
        pb::view::Table::Duel(view::to_wire(view))
    }

    fn view_from_wire(view: &pb::View, viewer: Viewer, prior: &Prior) -> Result<View, Illegal> {
        match &view.table {
            Some(pb::view::Table::Duel(table)) => view::from_wire(table, viewer, prior),
            _ => Err(Illegal::new("this view has no duel table")),
        }
    }

    fn event_to_wire(event: &Event) -> pb::event::Detail {
        pb::event::Detail::Duel(event::to_wire(event))
    }

    fn action_to_wire(&self, seat: Seat, action: Action) -> pb::Action {
        let action = Some(action::to_wire(self, seat, action));
        pb::Action { action: Some(pb::action::Action::Duel(pb::DuelAction { action })) }
    }

    fn action_from_wire(&self, seat: Seat, action: &pb::Action) -> Result<Action, Illegal> {
        match &action.action {
            Some(pb::action::Action::Duel(pb::DuelAction { action: Some(action) })) => {
                action::from_wire(self, seat, action)
            }
            _ => Err(Illegal(format!("this game takes a duel action; {}", self.question()))),
        }
    }
}
