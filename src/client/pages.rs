//! Lists that the server gives a page at a time.

use super::{Client, Error};
use crate::wire::pb::{self, deck_service_client::DeckServiceClient};

/// The largest page that the server gives.
pub const PAGE: u32 = 200;

/// Up to `limit` items. `page` takes a page token, and gives the items and the next token.
pub async fn gather<T>(
    limit: usize,
    page: impl AsyncFn(String) -> Result<(Vec<T>, String), Error>,
) -> Result<Vec<T>, Error> {
    let (mut items, mut token) = page(String::new()).await?;
    while items.len() < limit && !token.is_empty() {
        let (more, next) = page(token).await?;
        items.extend(more);
        token = next;
    }
    items.truncate(limit);
    Ok(items)
}

/// The server's card list.
pub async fn cards(client: &Client) -> Result<Vec<pb::Card>, Error> {
    gather(usize::MAX, async |page_token| {
        let request = pb::ListCardsRequest { page_size: PAGE, page_token };
        let page = client.call(|link| async { DeckServiceClient::new(link).list_cards(request.clone()).await }).await?;
        Ok((page.cards, page.next_page_token))
    })
    .await
}
