//! The user's games, and those open to spectators.

use crate::{
    client::{
        self, Client, Seat,
        pages::{PAGE, gather},
    },
    terminal::{clean, program_name, words::say},
    wire::pb::{self, game_service_client::GameServiceClient},
};

/// A page of games, for [`gather`].
pub async fn games(
    client: &Client,
    filter: &pb::ListGamesRequest,
    page_token: String,
) -> Result<(Vec<pb::GameSummary>, String), client::Error> {
    if !filter.spectate && !client.has_key() {
        return Ok(Default::default());
    }
    let request = pb::ListGamesRequest { page_size: PAGE, page_token, ..filter.clone() };
    let page = client.call(|link| async { GameServiceClient::new(link).list_games(request.clone()).await }).await?;
    Ok((page.games, page.next_page_token))
}

/// The caller's seats in a game, each with its token.
pub fn own_seats(game: &pb::GameSummary) -> impl Iterator<Item = (u32, &str)> {
    game.access.iter().filter_map(|access| Some((access.seat, access.token()?)))
}

/// The caller's newest game that fits, and `seat` or their first seat in it.
pub async fn own_game(
    client: &Client,
    filter: &pb::ListGamesRequest,
    seat: Option<u32>,
) -> anyhow::Result<(pb::GameSummary, Seat)> {
    let own_seat = |game: &pb::GameSummary| {
        let (_, token) = own_seats(game).find(|&(own, _)| seat.is_none_or(|seat| seat == own))?;
        Some(client.seat(&game.game_id, token))
    };
    let game_id = Some(filter.game_id.as_str()).filter(|id| !id.is_empty());
    let found = gather(1, async |page_token| {
        let (games, next) = games(client, filter, page_token).await?;
        Ok((games.into_iter().filter_map(|game| own_seat(&game).map(|seat| (game, seat))).collect(), next))
    });
    found.await?.pop().ok_or_else(|| {
        anyhow::Error::msg(match (game_id, seat) {
            (Some(id), Some(seat)) => say!("not-your-seat", game = clean(id), seat = seat, program = program_name()),
            (Some(id), None) => say!("not-your-game", game = clean(id), program = program_name()),
            (None, _) => say!("nothing-to-resume"),
        })
    })
}
