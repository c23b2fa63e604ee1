//! Each game's drawing, questions and sentences: one folder a game.

mod algolike;
mod birdhead;
mod duel;

use super::{
    dialog::{Asked, Choice, Dialog},
    scene::Scene,
    words::{Both, say},
};
use crate::wire::pb::{self, GameKind, action::Action, event::Detail, submit_action_request, view::Table};

pub use duel::card_text;

pub const SENTENCES: [Both; 3] = [duel::SENTENCES, algolike::SENTENCES, birdhead::SENTENCES];

pub fn title(kind: GameKind) -> String {
    match kind {
        GameKind::Duel => say!("duel"),
        GameKind::Algolike => say!("algolike"),
        GameKind::Birdhead => say!("birdhead"),
        GameKind::Unspecified => say!("unknown"),
    }
}

/// The game in a line or two, for someone who has never seen it.
pub fn goal(kind: GameKind) -> Option<String> {
    match kind {
        GameKind::Duel => Some(say!("duel-goal")),
        GameKind::Algolike => Some(say!("algolike-goal")),
        GameKind::Birdhead => Some(say!("birdhead-goal")),
        GameKind::Unspecified => None,
    }
}

/// The rules page, which is Markdown that reads well as it is.
pub fn rules(kind: GameKind) -> Option<String> {
    let page = match kind {
        GameKind::Duel => duel::RULES,
        GameKind::Algolike => algolike::RULES,
        GameKind::Birdhead => birdhead::RULES,
        GameKind::Unspecified => return None,
    };
    Some(page.pick().replace("**", ""))
}

pub fn draw(scene: Scene) -> Vec<String> {
    match &scene.view.table {
        Some(Table::Duel(table)) => duel::draw(scene, table),
        Some(Table::Algolike(table)) => algolike::draw(scene, table),
        Some(Table::Birdhead(table)) => birdhead::draw(scene, table),
        Some(Table::Json(_)) | None => Vec::new(),
    }
}

/// The values in `$items` whose oneof `$field` holds `$variant`.
macro_rules! only {
    ($variant:path, $field:ident in $items:expr) => {
        $items
            .iter()
            .filter_map(|item| if let Some($variant(inner)) = &item.$field { Some(inner) } else { None })
            .collect::<Vec<_>>()
    };
}
use only;

/// Asks until the player has put together an answer to the decision.
pub fn choose(scene: Scene, legal: &[pb::Action], dialog: &mut Dialog) -> Asked<submit_action_request::Choice> {
    let action = match &scene.view.table {
        _ if !legal.iter().all(|action| describe(scene, action).is_some()) => None,
        Some(Table::Duel(table)) => {
            Some(Action::Duel(duel::choose(scene, table, &only!(Action::Duel, action in legal), dialog)?))
        }
        Some(Table::Algolike(table)) => {
            Some(Action::Algolike(algolike::choose(scene, table, &only!(Action::Algolike, action in legal), dialog)?))
        }
        Some(Table::Birdhead(table)) => {
            Some(Action::Birdhead(birdhead::choose(table, &only!(Action::Birdhead, action in legal), dialog)?))
        }
        Some(Table::Json(_)) | None => None,
    };
    if action.is_some() {
        return Ok(submit_action_request::Choice::Action(pb::Action { action }));
    }
    // A newer server offers something that has no name here. It can still be chosen, by its position.
    let positions: Vec<u32> = (0..legal.len() as u32).collect();
    let label = |&at: &u32| Choice::new(describe(scene, &legal[at as usize]).unwrap_or_else(|| say!("unknown")));
    dialog.pick(say!("choose"), &positions, label).map(submit_action_request::Choice::Index)
}

/// The only legal action is not worth a question, and taking it at once gives nothing away.
pub fn is_formality(scene: Scene, legal: &[pb::Action]) -> bool {
    match &scene.view.table {
        Some(Table::Duel(table)) => duel::is_formality(table, &only!(Action::Duel, action in legal)),
        _ => false,
    }
}

/// An action in words, unless it is of an unknown sort.
pub fn describe(scene: Scene, action: &pb::Action) -> Option<String> {
    match (scene.view.table.as_ref()?, action.action.as_ref()?) {
        (Table::Duel(table), Action::Duel(action)) => duel::describe(scene, table, action),
        (Table::Algolike(_), Action::Algolike(action)) => Some(algolike::describe(action)),
        (Table::Birdhead(_), Action::Birdhead(action)) => Some(birdhead::describe(action)),
        _ => None,
    }
}

pub fn tell(scene: Scene, events: &[pb::Event]) -> Vec<String> {
    let mut lines = duel::tell(scene, &only!(Detail::Duel, detail in events));
    lines
        .extend(only!(Detail::Algolike, detail in events).into_iter().filter_map(|event| algolike::tell(scene, event)));
    lines.extend(only!(Detail::Birdhead, detail in events).into_iter().flat_map(|event| birdhead::tell(scene, event)));
    lines
}

#[cfg(test)]
mod tests;
