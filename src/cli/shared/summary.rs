//! A listed game, as cells of a table and as JSON.

use serde_json::{Value, json};

use super::{kinds::Kinds, listing};
use crate::{
    terminal::words::{list, say},
    wire::pb,
};

/// To the minute, in UTC.
pub fn created(game: &pb::GameSummary) -> String {
    to_the_minute(game.create_time)
}

pub fn to_the_minute(time: Option<prost_types::Timestamp>) -> String {
    time.map(|time| time.to_string().replace('T', " ").chars().take(16).collect()).unwrap_or_default()
}

/// Who sits there, with their places once the game is over.
pub fn seats(game: &pb::GameSummary) -> String {
    let result = game.result.as_ref().filter(|result| result.reason() != pb::EndReason::Abandoned);
    list((0..).zip(&game.seats).map(|(seat, info)| {
        let name = match info {
            _ if info.invited => say!("invited"),
            _ if listing::own_seats(game).any(|(own, _)| own == seat) => say!("you"),
            _ if info.name.is_empty() => say!("seat", seat = seat + 1),
            _ if info.bot => say!("bot-named", who = &info.name),
            _ => info.name.clone(),
        };
        match result.and_then(|result| result.places.get(seat as usize)) {
            Some(&place) => format!("{name} {}", say!("place", place = place)),
            None => name,
        }
    }))
}

/// `GAME_STATUS_PLAYING` is `playing`.
pub fn json_name(name: &str, prefix: &str) -> String {
    name.trim_start_matches(prefix).to_lowercase()
}

/// Without tokens and invites, since such output ends up in logs.
pub fn to_json(game: &pb::GameSummary, kinds: &Kinds) -> Value {
    let seat = |(seat, info): (u32, &pb::SeatInfo)| {
        json!({
            "name": info.name,
            "player_id": info.player_id,
            "bot": info.bot,
            "built_in": info.built_in,
            "invited": info.invited,
            "yours": listing::own_seats(game).any(|(own, _)| own == seat),
            "place": game.result.as_ref().and_then(|result| result.places.get(seat as usize)),
        })
    };
    json!({
        "id": game.game_id,
        "kind": kinds.name(game.kind),
        "status": json_name(game.status().as_str_name(), "GAME_STATUS_"),
        "created": game.create_time.map(|time| time.to_string()),
        "rated": game.rated,
        "end_reason": game.result.as_ref().map(|result| json_name(result.reason().as_str_name(), "END_REASON_")),
        "seats": (0..).zip(&game.seats).map(seat).collect::<Vec<_>>(),
    })
}
