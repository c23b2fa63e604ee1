//! Games whose tokens a caller holds: how they stand, and keeping a guest's under a key.

use std::{collections::HashMap, sync::Arc};

use prost::Message;

use super::{Caller, GameId, Hall, LegalActions, Page, read_summary, secrets::Secrets};
use crate::{
    engine::{Seat, Viewer},
    store::{Kept, VersionedGame},
    wire::{
        Cause, Reason, Result,
        pb::{self, GameStatus},
    },
};

const MOST_KEPT: i64 = 2000;

/// What a caller has shown of a game.
enum Proof {
    Token(Seat),
    Invite(Seat),
    Creator,
}

struct Held<'a> {
    row: &'a VersionedGame,
    summary: pb::GameSummary,
    proof: Proof,
}

/// Stored rows, by game.
struct Rows(HashMap<GameId, VersionedGame>);

impl Rows {
    fn held(&self, caller: &Caller, asked: &pb::HeldGame) -> Option<Held<'_>> {
        let id = GameId::parse(&asked.game_id).ok()?;
        let row = self.0.get(&id)?;
        let (secrets, summary) = (Secrets::decode(&row.game.secrets[..]).ok()?, read_summary(id, &row.game.summary));
        let is_unused = |seat: &Seat| summary.seats.get(*seat).is_some_and(|seat| seat.invited);
        let is_creator = secrets.is_cancel_token(&asked.token)
            || (asked.token.is_empty() && caller.player.as_ref().is_some_and(|player| player.id == row.game.owner));
        let proof = (secrets.seat_of_token(&asked.token).map(Proof::Token))
            .or_else(|| secrets.seat_of_invite(&asked.token).filter(is_unused).map(Proof::Invite))
            .or(is_creator.then_some(Proof::Creator))?;
        Some(Held { row, summary, proof })
    }
}

impl Hall {
    async fn rows_of(&self, games: &[pb::HeldGame]) -> Result<Rows> {
        if games.len() > Page::LARGEST {
            return Err(Reason::TooLarge.because(format!("a call takes {} games at most; send several", Page::LARGEST)));
        }
        let ids: Vec<_> = games.iter().filter_map(|game| Some(GameId::parse(&game.game_id).ok()?.0)).collect();
        let rows = if ids.is_empty() { Vec::new() } else { self.store.versioned_games(&ids).await? };
        Ok(Rows(rows.into_iter().map(|row| (GameId(row.game.id), row)).collect()))
    }

    pub async fn check_games(
        self: &Arc<Self>,
        caller: &Caller,
        games: &[pb::HeldGame],
    ) -> Result<Vec<pb::GameProgress>> {
        let (rows, mut answers) = (self.rows_of(games).await?, Vec::new());
        for asked in games {
            answers.push(match rows.held(caller, asked) {
                None => pb::GameProgress::default(),
                Some(held) if asked.version == Some(held.row.version as u32) => {
                    pb::GameProgress { found: true, ..Default::default() }
                }
                Some(held) => match self.progress(held).await {
                    Err(error) if error.is_transient() => return Err(error),
                    progress => progress.unwrap_or_default(),
                },
            });
        }
        Ok(answers)
    }

    /// Only a seat of a game in play can be waited for, so no other game is woken.
    async fn progress(self: &Arc<Self>, Held { row, mut summary, proof }: Held<'_>) -> Result<pb::GameProgress> {
        let mut progress = pb::GameProgress { found: true, version: row.version as u32, ..Default::default() };
        if let (Proof::Token(seat), GameStatus::Playing | GameStatus::Suspended) = (proof, summary.status()) {
            let view =
                self.view(&*self.fresh(GameId(row.game.id)).await?, Viewer::Seat(seat), LegalActions::Counted)?;
            (progress.to_act, progress.deadline) = (view.decision.is_some(), view.seats[seat].deadline);
            tokio::task::yield_now().await;
        }
        self.names.update_shown(&mut summary.seats);
        Ok(pb::GameProgress { game: Some(summary), ..progress })
    }

    /// The game itself is not written to, so its players, its clock and its rating cannot change.
    pub async fn keep_games(&self, caller: &Caller, games: &[pb::HeldGame]) -> Result<Vec<bool>> {
        let player = caller.signed_in()?;
        let rows = self.rows_of(games).await?;
        let to_keep = |asked| {
            let Held { row, summary, proof } = rows.held(caller, asked)?;
            let kept = match proof {
                Proof::Token(seat) if ![player.id.as_str(), ""].contains(&&*summary.seats.get(seat)?.player_id) => {
                    return None;
                }
                Proof::Token(seat) => Kept { tokens: 1 << seat, invites: 0 },
                Proof::Invite(seat) => Kept { tokens: 0, invites: 1 << seat },
                Proof::Creator => Kept::default(),
            };
            Some((row.game.id, summary.kind, kept))
        };
        let answers: Vec<_> = games.iter().map(to_keep).collect();
        let kept: Vec<_> = answers.iter().flatten().copied().collect();
        if !kept.is_empty() && !self.store.keep_games(&player.id, &kept, MOST_KEPT).await? {
            let refusal = Reason::TooMany.because(format!("a player may keep {MOST_KEPT} games begun as a guest"));
            return Err(refusal.caused_by(Cause::KeptGames, MOST_KEPT));
        }
        Ok(answers.iter().map(Option::is_some).collect())
    }
}
