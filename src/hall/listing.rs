//! Lists of games, read from their stored summaries without waking them.

use std::collections::BTreeMap;

use prost::Message;

use super::{Caller, GameId, Hall, Page, live::OPEN_GAMES, referee::timestamp, secrets::Secrets};
use crate::{
    store::{Kept, ListedGame},
    wire::{
        Reason, Registry, Result,
        pb::{self, GameStatus, seat_access::Access},
    },
};

const STATUSES: [GameStatus; 4] =
    [GameStatus::Waiting, GameStatus::Playing, GameStatus::Suspended, GameStatus::Finished];

/// A summary that cannot be read gives the id alone, so that one damaged game does not hide the others.
pub fn read_summary(id: GameId, stored: &[u8]) -> pb::GameSummary {
    pb::GameSummary {
        game_id: id.to_string(),
        create_time: Some(timestamp(id.created_ms())),
        ..pb::GameSummary::decode(stored).unwrap_or_default()
    }
}

/// What `Store::listed_games` takes to give a list's finished games.
pub fn finished_pairs(registry: &Registry) -> Vec<(i32, i32)> {
    registry.kinds().iter().map(|kind| (GameStatus::Finished.into(), kind.id)).collect()
}

impl Hall {
    pub async fn list_games(&self, caller: &Caller, request: &pb::ListGamesRequest) -> Result<pb::ListGamesResponse> {
        let list = if request.spectate { OPEN_GAMES } else { &caller.signed_in()?.id };
        self.list(list, caller.player_id(), request).await
    }

    /// A player's games that are open to spectators, as anybody may see them.
    pub async fn list_open_games(&self, player_id: &str, page: &pb::ListGamesRequest) -> Result<pb::ListGamesResponse> {
        let mut listed = self.list(&format!("{OPEN_GAMES}{player_id}"), "", page).await?;
        // A game from an earlier release is on its creator's list too, with a seat or not.
        listed.games.retain(|game| game.seats.iter().any(|seat| seat.player_id == player_id));
        Ok(listed)
    }

    async fn list(&self, list: &str, reader: &str, request: &pb::ListGamesRequest) -> Result<pb::ListGamesResponse> {
        let page = Page::new(request.page_size, Page::USUAL, &request.page_token);
        let kinds = match request.kind {
            0 => self.registry.kinds(),
            kind => std::slice::from_ref(self.registry.kind(kind)?),
        };
        let statuses = STATUSES.map(i32::from);
        if let Some(unknown) = request.statuses.iter().find(|status| !statuses.contains(status)) {
            return Err(
                Reason::BadRequest.because(format!("{unknown} is not a game's status; leave `statuses` empty for any"))
            );
        }
        let wanted =
            statuses.into_iter().filter(|status| request.statuses.is_empty() || request.statuses.contains(status));
        let pairs: Vec<_> = wanted.flat_map(|status| kinds.iter().map(move |kind| (status, kind.id))).collect();

        let only = (!request.game_id.is_empty()).then(|| GameId::parse(&request.game_id)).transpose()?;
        let before = only.map_or(page.start()?, |id| id.0.checked_add(1)).unwrap_or(i64::MAX);
        let limit = only.map_or(page.to_fetch(), |_| 1);
        let listed = self.store.listed_games(list, &pairs, before, limit).await?;
        let mut rows: BTreeMap<_, _> = listed.into_iter().map(|row| (row.id, (row, Kept::default()))).collect();
        if request.with_kept && list == reader {
            let kept = self.store.kept_by(reader, &pairs, before, limit).await?;
            rows.extend(kept.into_iter().map(|row| (row.game.id, (row.game, row.kept))));
        }
        rows.retain(|&row, _| only.is_none_or(|id| id.0 == row));
        let summaries = rows.iter().rev().map(|(&id, (row, kept))| (id, summary_with(reader, row, *kept)));
        let (mut games, next_page_token) = page.fill(summaries, |id| id.to_string());
        games.iter_mut().for_each(|game| self.names.update_shown(&mut game.seats));
        Ok(pb::ListGamesResponse { games, next_page_token })
    }
}

/// With that player's tokens and invites. An empty id is a guest's, who gets none.
pub fn summary_for(player_id: &str, row: &ListedGame) -> pb::GameSummary {
    summary_with(player_id, row, Kept::default())
}

fn summary_with(player_id: &str, row: &ListedGame, kept: Kept) -> pb::GameSummary {
    let id = GameId(row.id);
    let mut summary = read_summary(id, &row.summary);
    let (false, Ok(secrets)) = (player_id.is_empty(), Secrets::decode(&row.secrets[..])) else { return summary };
    for (seat, occupant) in summary.seats.iter().enumerate() {
        let access = if occupant.player_id == player_id || kept.tokens & (1 << seat) != 0 {
            Access::Token(secrets.token(seat))
        } else if occupant.invited && (row.owner == player_id || kept.invites & (1 << seat) != 0) {
            Access::Invite(secrets.invite(id, seat))
        } else {
            continue;
        };
        summary.access.push(pb::SeatAccess { seat: seat as u32, access: Some(access) });
    }
    summary
}
