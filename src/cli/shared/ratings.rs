//! Asking a server for a player's ratings.

use std::time::Duration;

use crate::{
    client::{self, Client},
    wire::pb::{
        self, get_profile_request::Player, ladder_service_client::LadderServiceClient,
        profile_service_client::ProfileServiceClient,
    },
};

const ASK_AGAIN: Duration = Duration::from_millis(50);

pub async fn profile(client: &Client, player: Player) -> Result<pb::Profile, client::Error> {
    let request = pb::GetProfileRequest { player: Some(player) };
    let get = |link| async { ProfileServiceClient::new(link).get_profile(request.clone()).await };
    Ok(client.call(get).await?.profile.unwrap_or_default())
}

/// Waits until a finished game counts on the ladder.
pub async fn counted(client: &Client, player_id: &str, game_id: &str) -> Result<pb::RatedGame, client::Error> {
    let request =
        pb::ListRatedGamesRequest { player_id: player_id.into(), game_id: game_id.into(), ..Default::default() };
    // A server of the first release lists the player's other games too.
    let is_meant = |rated: &pb::RatedGame| rated.game.as_ref().is_some_and(|game| game.game_id == game_id);
    loop {
        let list = |link| async { LadderServiceClient::new(link).list_rated_games(request.clone()).await };
        if let Some(rated) = client.call(list).await?.games.into_iter().find(is_meant) {
            return Ok(rated);
        }
        tokio::time::sleep(ASK_AGAIN).await;
    }
}
