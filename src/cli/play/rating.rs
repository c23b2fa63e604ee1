//! What a rated game did to the player's rating.

use std::time::Duration;

use crate::{
    cli::shared::{
        kinds::Kinds,
        ratings::{counted, profile},
        venue::Venue,
    },
    client::{self, Client},
    terminal::{paint, this_program, words::say},
    wire::pb::{self, get_profile_request::Player},
};

/// A result is counted a moment after the game's end.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

/// `view` is the player's last view of the game.
pub async fn show_change(client: &Client, view: &pb::View, venue: &Venue) {
    let lines = tokio::time::timeout(LONGEST_WAIT, describe(client, view)).await;
    paint::print(lines.ok().and_then(Result::ok).unwrap_or_else(|| vec![say!("not-counted-yet")]));
    let kinds = tokio::time::timeout(LONGEST_WAIT, Kinds::of(client)).await;
    let kind = kinds.ok().and_then(Result::ok).map(|kinds| kinds.name(view.kind));
    let command = venue.subcommand(&this_program(), "ladder", kind.as_deref().as_slice());
    paint::print([say!("see-ladder"), format!("  {}", paint::bold(&command))]);
}

async fn describe(client: &Client, view: &pb::View) -> Result<Vec<String>, client::Error> {
    let player_id = view.seats.get(view.seat() as usize).map(|seat| seat.player_id.clone()).unwrap_or_default();
    let rated = counted(client, &player_id, &view.game_id).await?;
    let [before, after] = [rated.before, rated.after].map(Option::unwrap_or_default);
    let change = |before: f64, after: f64| format!("{before:.1} -> {after:.1} ({:+.1})", after - before);
    let (rating, score) = (change(before.mean, after.mean), change(before.score, after.score));
    let mut lines = vec![say!("rating-changed", rating = rating, score = score)];

    // A server of the first release has no profiles.
    let ratings = profile(client, Player::PlayerId(player_id)).await.unwrap_or_default().ratings;
    let standing = ratings.into_iter().find(|rating| rating.kind == view.kind);
    if let Some(pb::GameRating { provisional, proof: Some(proof), .. }) = standing {
        if provisional {
            let score = format!("{:.1}", proof.rating.unwrap_or_default().score);
            lines.extend([say!("what-establishes"), say!("proof-so-far", wins = proof.wins, score = score)]);
        } else if after.score > proof.ceiling - 0.05 && proof.rating != Some(after) {
            lines.push(say!("at-ceiling"));
        }
    }
    Ok(lines)
}
