//! What anybody may know of tournaments.

use std::collections::HashMap;

use prost::Message;

use super::{Tournaments, record::Tournament, standings::Standings};
use crate::{
    hall::{Caller, Page, timestamp},
    store::Player,
    wire::{Reason, Result, pb},
};

/// Without its standings.
fn outline(tournament: &Tournament, caller: &Caller, players: &HashMap<String, Player>) -> pb::Tournament {
    let Tournament { id, code, organiser, record, .. } = tournament;
    pb::Tournament {
        id: id.to_string(),
        status: record.status,
        terms: Some(record.terms.clone()),
        organiser: players.get(organiser).map(|player| player.name.clone()).unwrap_or_default(),
        organiser_id: organiser.clone(),
        create_time: Some(timestamp(id.created_ms())),
        by_code: !code.is_empty(),
        code: if organiser == caller.player_id() { code.clone() } else { String::new() },
        wait_end_time: record.is_waiting().then(|| timestamp(tournament.wait_ends_ms())),
        entrants: record.remaining() as u32,
        round: record.rounds.len() as u32,
        ..Default::default()
    }
}

impl Tournaments {
    pub async fn get(&self, caller: &Caller, reference: &str) -> Result<pb::Tournament> {
        let (tournament, has_code) = self.find(reference).await?;
        let shown = self.shown(caller, &tournament).await?;
        Ok(if has_code { pb::Tournament { code: tournament.code, ..shown } } else { shown })
    }

    /// The standings are read last, so those of a finished tournament are the final ones.
    pub(super) async fn shown(&self, caller: &Caller, tournament: &Tournament) -> Result<pb::Tournament> {
        let (store, record) = (&self.hall.store, &tournament.record);
        let stored = if record.is_waiting() { Vec::new() } else { store.standings(tournament.id.0).await? };
        let pb::Tournament { games_finished, games_planned, mut standings, .. } =
            pb::Tournament::decode(&stored[..]).unwrap_or_default();
        if standings.is_empty() {
            standings = Standings::new(record.entrants.len(), record.is_swiss()).ranked();
        }
        let ids = record.entrants.iter().map(|entrant| &*entrant.player_id).chain([&*tournament.organiser]);
        let players = store.players(&ids.collect::<Vec<_>>()).await?;
        let named = |standing: pb::Standing| {
            let entrant = record.entrants.get(standing.entrant as usize)?;
            let player = players.get(&entrant.player_id);
            Some(pb::Standing {
                name: player.map_or(&entrant.built_in, |player| &player.name).clone(),
                player_id: entrant.player_id.clone(),
                bot: player.is_none_or(|player| player.bot),
                built_in: entrant.player_id.is_empty(),
                status: entrant.status,
                ..standing
            })
        };
        let standings = standings.into_iter().filter_map(named).collect();
        Ok(pb::Tournament { games_finished, games_planned, standings, ..outline(tournament, caller, &players) })
    }

    pub async fn list(
        &self,
        caller: &Caller,
        request: &pb::ListTournamentsRequest,
    ) -> Result<pb::ListTournamentsResponse> {
        let page = Page::new(request.page_size, Page::USUAL, &request.page_token);
        let last = page.start::<i64>()?.map_or(i64::MAX, |listed| listed.saturating_sub(1));
        let rows = self.hall.store.tournaments_from(last, page.to_fetch()).await?;
        let mut read = Vec::new();
        for row in rows {
            read.extend(Tournament::read(row));
            tokio::task::coop::consume_budget().await;
        }
        let organisers = self.hall.store.players(&read.iter().map(|one| &*one.organiser).collect::<Vec<_>>()).await?;
        let outlines = read.iter().map(|tournament| (tournament.id.0, outline(tournament, caller, &organisers)));
        let (tournaments, next_page_token) = page.fill(outlines, |id| id.to_string());
        Ok(pb::ListTournamentsResponse { tournaments, next_page_token })
    }

    pub async fn games(&self, request: &pb::ListTournamentGamesRequest) -> Result<pb::ListTournamentGamesResponse> {
        if request.entrants.len() > 2 {
            return Err(Reason::BadRequest.because("name two entrants at most"));
        }
        let (id, page) = (
            self.find(&request.tournament).await?.0.id,
            Page::new(request.page_size, Page::USUAL, &request.page_token),
        );
        let entrants = [0, 1].map(|at| request.entrants.get(at).copied());
        let rows = self.hall.store.fixtures_after(id.0, page.start()?.unwrap_or(-1), entrants, page.to_fetch()).await?;
        let games =
            rows.iter().map(|(number, body)| (number, pb::TournamentGame::decode(&body[..]).unwrap_or_default()));
        let (games, next_page_token) = page.fill(games, i64::to_string);
        Ok(pb::ListTournamentGamesResponse { games, next_page_token })
    }
}
