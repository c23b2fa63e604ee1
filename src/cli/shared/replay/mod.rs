//! Fetching a replay, and the file that holds it.

pub mod file;
mod raw;

use crate::{
    client::Seat,
    wire::pb::{self, game_service_client::GameServiceClient},
};

const LARGEST_PAGE_BYTES: usize = 64 << 20;

/// The text of a replay file, of the side of `seat` or else the caller's own. The caller's client has no language,
/// since words are no part of a replay.
pub async fn export(caller: &Seat, seat: Option<u32>) -> anyhow::Result<String> {
    let (game_id, token) = (caller.game_id().to_owned(), caller.token().to_owned());
    let mut request = pb::GetReplayRequest { game_id, token, seat, ..Default::default() };
    let mut replay = pb::GetReplayResponse::default();
    loop {
        let get = |link| async {
            GameServiceClient::new(link).max_decoding_message_size(LARGEST_PAGE_BYTES).get_replay(request.clone()).await
        };
        let page = caller.client().call(get).await?;
        replay.steps.extend(page.steps);
        replay.record = replay.record.or(page.record);
        if page.next_page_token.is_empty() {
            return file::write(&replay);
        }
        request.page_token = page.next_page_token;
    }
}
