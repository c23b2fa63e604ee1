//! Taking a removed player's name and address out of a stored game, which replays as it did.

use prost::Message;

use super::{REMOVED_NAME, history::edit_step, secrets::Secrets};
use crate::{store::PersonalParts, wire::pb};

/// A tournament's games have their organiser's address. A part that is damaged is left as it is.
pub fn erase_player(player_id: &str, is_organiser: bool, game: &mut PersonalParts) {
    let erase = |id: &str, name: &mut String| {
        if id == player_id {
            REMOVED_NAME.clone_into(name);
        }
    };
    edit(&mut game.setup, |setup: &mut pb::GameSetup| {
        setup.seats.iter_mut().for_each(|seat| erase(&seat.player_id, &mut seat.name));
    });
    edit(&mut game.summary, |summary: &mut pb::GameSummary| {
        summary.seats.iter_mut().for_each(|seat| erase(&seat.player_id, &mut seat.name));
    });
    for (_, body) in &mut game.first_steps {
        edit_step(body, |step| step.joiner.iter_mut().for_each(|seat| erase(&seat.player_id, &mut seat.name)));
    }
    if is_organiser || game.owner == player_id {
        edit(&mut game.secrets, |secrets: &mut Secrets| secrets.address.clear());
    }
}

fn edit<M: Message + Default>(stored: &mut Vec<u8>, change: impl FnOnce(&mut M)) {
    if let Ok(mut message) = M::decode(&stored[..]) {
        change(&mut message);
        *stored = message.encode_to_vec();
    }
}
