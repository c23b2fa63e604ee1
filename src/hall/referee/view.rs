//! What is shown of a game, built field by field from what the viewer may know.

use super::{Patience, Referee};
use crate::{
    engine::{Seat, Viewer},
    hall::GameId,
    wire::pb,
};

/// What a view's decision says of the legal actions.
#[derive(Clone, Copy)]
pub enum LegalActions {
    Listed,
    Counted,
}

pub fn duration(ms: u64) -> prost_types::Duration {
    prost_types::Duration { seconds: (ms / 1000) as i64, nanos: (ms % 1000) as i32 * 1_000_000 }
}

pub fn timestamp(unix_ms: i64) -> prost_types::Timestamp {
    prost_types::Timestamp { seconds: unix_ms.div_euclid(1000), nanos: unix_ms.rem_euclid(1000) as i32 * 1_000_000 }
}

impl Referee {
    /// `timing` is what turns play time into the time of day, and the patience. Without it, deadlines and
    /// the time left are left out.
    pub fn view(&self, id: GameId, viewer: Viewer, legal: LegalActions, timing: Option<(i64, Patience)>) -> pb::View {
        let setup = &*self.setup;
        let deadline = |seat| {
            let (paused_ms, patience) = timing?;
            Some(timestamp(paused_ms + setup.start_ms + self.deadline(seat, patience)? as i64))
        };
        let clock = |ms| self.has_clock().then(|| duration(ms));
        let seat_info = |seat: Seat| pb::SeatInfo {
            to_act: self.must_act(seat),
            reserve: clock(self.seats[seat].reserve_ms),
            deadline: deadline(seat),
            time_left: timing.and_then(|_| self.time_left_in_suspension(seat)).map(duration),
            wants_suspension: self.seats[seat].wants_suspension,
            ..self.occupant(seat)
        };
        let decision = |seat| {
            let (id, position) = (self.open_decision(seat)?, self.position.as_ref()?);
            let (legal_actions, legal_count) = match legal {
                LegalActions::Listed => (position.legal_actions(seat), 0),
                LegalActions::Counted => (Vec::new(), position.legal_count(seat) as u32),
            };
            Some(pb::Decision { id, legal_actions, legal_count, deadline: deadline(seat) })
        };
        pb::View {
            game_id: id.to_string(),
            kind: setup.kind,
            seat: viewer.seat().map(|seat| seat as u32),
            version: self.version,
            status: self.status.into(),
            seats: (0..self.seats.len()).map(seat_info).collect(),
            decision: viewer.seat().and_then(decision),
            result: self.game_result(),
            seeded: setup.seeded,
            per_decision: clock(setup.per_decision_ms),
            spectators: setup.spectators,
            open_replay: setup.open_replay,
            rated: setup.rated,
            options: setup.options.clone(),
            words: None,
            layout: None,
            table: self.position.as_ref().map(|position| position.view(viewer)),
        }
    }

    /// The part of a game's summary that is stored: the rest follows from its id and from who asks.
    pub fn summary(&self) -> pb::GameSummary {
        pb::GameSummary {
            kind: self.setup.kind,
            status: self.status.into(),
            seats: (0..self.seats.len()).map(|seat| self.occupant(seat)).collect(),
            result: self.game_result(),
            rated: self.setup.rated,
            tournament_id: if self.setup.tournament == 0 {
                String::new()
            } else {
                GameId(self.setup.tournament).to_string()
            },
            ..Default::default()
        }
    }

    pub fn game_result(&self) -> Option<pb::GameResult> {
        let (outcome, reason) = self.result.as_ref()?;
        Some(pb::GameResult {
            places: outcome.places().iter().map(|&place| place.into()).collect(),
            reason: *reason as i32,
        })
    }

    fn occupant(&self, seat: Seat) -> pb::SeatInfo {
        let occupant = &self.setup.seats[seat];
        pb::SeatInfo {
            name: occupant.name.clone(),
            bot: occupant.bot,
            player_id: occupant.player_id.clone(),
            built_in: occupant.built_in,
            invited: occupant.invited,
            left: self.seats[seat].left.map_or(0, |(reason, _)| reason.into()),
            ..Default::default()
        }
    }
}
