//! Lists that the server gives a page at a time.

use super::{scene::Cards, venue::Venue, words::say};
use crate::{
    cli::terminal::clean,
    wire::pb::{self, deck_service_client::DeckServiceClient, game_service_client::GameServiceClient},
};

/// The largest page that the server gives.
pub const PAGE: u32 = 200;

/// Up to `limit` items. `page` takes a page token, and gives the items and the next token.
pub async fn gather<T>(
    limit: usize,
    page: impl AsyncFn(String) -> anyhow::Result<(Vec<T>, String)>,
) -> anyhow::Result<Vec<T>> {
    let (mut items, mut token) = page(String::new()).await?;
    while items.len() < limit && !token.is_empty() {
        let (more, next) = page(token).await?;
        items.extend(more);
        token = next;
    }
    items.truncate(limit);
    Ok(items)
}

/// A page of games, for [`gather`].
pub async fn games(
    venue: &Venue,
    filter: &pb::ListGamesRequest,
    page_token: String,
) -> anyhow::Result<(Vec<pb::GameSummary>, String)> {
    if !filter.spectate && !venue.has_key() {
        return Ok(Default::default());
    }
    let request = pb::ListGamesRequest { page_size: PAGE, page_token, ..filter.clone() };
    let page = venue.call(|link| async { GameServiceClient::new(link).list_games(request.clone()).await }).await?;
    Ok((page.games, page.next_page_token))
}

pub async fn decks(venue: &Venue) -> anyhow::Result<Vec<pb::Deck>> {
    gather(usize::MAX, async |page_token| {
        let request = pb::ListDecksRequest { page_size: PAGE, page_token };
        let page = venue.call(|link| async { DeckServiceClient::new(link).list_decks(request.clone()).await }).await?;
        Ok((page.decks, page.next_page_token))
    })
    .await
}

/// The card list, if the game is played with it.
pub async fn cards(venue: &Venue, view: &pb::View) -> anyhow::Result<Cards> {
    if view.kind() != pb::GameKind::Duel {
        return Ok(Cards::new());
    }
    let cards = gather(usize::MAX, async |page_token| {
        let request = pb::ListCardsRequest { page_size: PAGE, page_token };
        let page = venue.call(|link| async { DeckServiceClient::new(link).list_cards(request.clone()).await }).await?;
        Ok((page.cards, page.next_page_token))
    });
    Ok(cards.await?.into_iter().map(|card| (card.id.clone(), card)).collect())
}

/// The caller's seats in a game, each with its token.
pub fn own_seats(game: &pb::GameSummary) -> impl Iterator<Item = (u32, &str)> {
    game.access.iter().filter_map(|access| match &access.access {
        Some(pb::seat_access::Access::Token(token)) => Some((access.seat, token.as_str())),
        _ => None,
    })
}

/// The caller's newest game that fits, and the token of `seat`, or of their first seat in it.
pub async fn own_game(
    venue: &Venue,
    filter: &pb::ListGamesRequest,
    seat: Option<u32>,
) -> anyhow::Result<(pb::GameSummary, String)> {
    let token = |game: &pb::GameSummary| {
        own_seats(game).find(|&(own, _)| seat.is_none_or(|seat| seat == own)).map(|(_, token)| token.to_owned())
    };
    let game_id = Some(filter.game_id.as_str()).filter(|id| !id.is_empty());
    let found = gather(1, async |page_token| {
        let (games, next) = games(venue, filter, page_token).await?;
        Ok((games.into_iter().filter_map(|game| token(&game).map(|token| (game, token))).collect(), next))
    });
    found.await?.pop().ok_or_else(|| {
        anyhow::Error::msg(match (game_id, seat) {
            (Some(id), Some(seat)) => say!("not-your-seat", game = clean(id), seat = seat),
            (Some(id), None) => say!("not-your-game", game = clean(id)),
            (None, _) => say!("nothing-to-resume"),
        })
    })
}
