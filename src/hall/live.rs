//! A game in memory. It holds only what is on disk.

use std::{
    sync::atomic::{AtomicU32, AtomicUsize},
    time::Instant,
};

use parking_lot::Mutex;
use prost::Message;
use tokio::sync::Notify;

use super::{GameId, history::History, referee::Referee, secrets::Secrets};
use crate::{
    engine::{Seat, Viewer},
    scheduler::Share,
    store::{Summary, tournament_list},
    wire::{Error, Kind, Position, Reason, Result, pb},
};

/// The list of the games that are open to spectators. With a player's id after it, those of that player.
pub const OPEN_GAMES: &str = "*";

pub struct State {
    pub referee: Referee,
    pub history: History,
    /// This server runs its bots and clocks.
    pub is_kept: bool,
    pub bots_are_running: bool,
    /// When this server last wrote the game's row.
    pub touched: Option<Instant>,
    /// How often the database was found to have lost steps of it.
    pub reloads: u32,
    /// Why the database no longer gives the game at all.
    pub gone: Option<Error>,
}

impl State {
    pub fn check_stored(&self) -> Result<()> {
        self.gone.clone().map_or(Ok(()), Err)
    }
}

pub struct Live {
    pub id: GameId,
    pub kind: &'static Kind,
    pub(super) secrets: Secrets,
    /// The creator's player id; empty without a key.
    pub(super) owner: String,
    pub(super) state: Mutex<State>,
    /// Held from judging a step until it is stored, so that a game's steps are taken one at a time.
    pub(super) writing: tokio::sync::Mutex<()>,
    pub(super) changed: Notify,
    pub(super) spectators: AtomicUsize,
    /// Seconds, as the cache counts them, since anybody used it.
    pub(super) idle: AtomicU32,
}

impl Live {
    pub(super) fn new(id: GameId, secrets: Secrets, owner: String, referee: Referee, history: History) -> Self {
        Self {
            id,
            kind: referee.kind,
            secrets,
            owner,
            state: Mutex::new(State {
                referee,
                history,
                is_kept: false,
                bots_are_running: false,
                touched: None,
                reloads: 0,
                gone: None,
            }),
            writing: tokio::sync::Mutex::new(()),
            changed: Notify::new(),
            spectators: AtomicUsize::new(0),
            idle: AtomicU32::new(0),
        }
    }

    pub fn seat(&self, token: &str) -> Result<Seat> {
        self.secrets.seat_of_token(token).ok_or_else(|| {
            Reason::WrongToken.because("that is not the token of a seat of this game; pass the one you were given")
        })
    }

    /// A player's first seat, and its token.
    pub fn seat_of_player(&self, player_id: &str) -> Option<(Seat, String)> {
        let seat = self.state.lock().referee.setup.seats.iter().position(|seat| seat.player_id == player_id)?;
        Some((seat, self.secrets.token(seat)))
    }

    /// Once it has been played: its set-up with all who joined, and each seat's token.
    pub fn played_by(&self) -> Result<(pb::GameSetup, Vec<String>)> {
        let referee = &self.state.lock().referee;
        if !referee.is_finished() {
            return Err(Reason::NotFinished.because("the game is not over yet"));
        }
        if referee.position.is_none() {
            return Err(Reason::NotStarted.because("the game was cancelled before it started; create a new one"));
        }
        Ok(((*referee.setup).clone(), (0..referee.seats.len()).map(|seat| self.secrets.token(seat)).collect()))
    }

    /// No token asks as a spectator.
    pub fn viewer(&self, token: &str) -> Result<Viewer> {
        if !token.is_empty() {
            self.seat(token).map(Viewer::Seat)
        } else if self.state.lock().referee.setup.spectators {
            Ok(Viewer::Spectator)
        } else {
            Err(Reason::ClosedToSpectators.because("this game is closed to spectators; pass a seat's token"))
        }
    }

    /// Whose share of the bots' threads this game draws on.
    pub(super) fn share(&self) -> Share {
        let address = Some(&self.secrets.address).filter(|address| !address.is_empty());
        Share::new(address, &self.owner, self.id.0)
    }

    /// Who created it: their address, or else their player id.
    pub(super) fn caller(&self) -> &str {
        if self.secrets.address.is_empty() { &self.owner } else { &self.secrets.address }
    }

    /// The game's row alone, for a step that leaves its lists as they are.
    pub(super) fn unlisted_summary(referee: &Referee) -> Summary {
        Summary {
            kind: referee.setup.kind.into(),
            status: referee.status as i64,
            body: referee.summary().encode_to_vec(),
            lists: Vec::new(),
            due: referee.due(),
            to_rate: referee.setup.rated
                && referee.result.as_ref().is_some_and(|(_, why)| *why != pb::EndReason::Abandoned),
        }
    }

    /// A copy, for the program that hosts the game.
    pub fn position(&self) -> Option<Box<dyn Position>> {
        self.state.lock().referee.position.clone()
    }

    pub(super) fn summary(&self, referee: &Referee) -> Summary {
        let setup = &referee.setup;
        let players = || setup.seats.iter().map(|seat| seat.player_id.as_str());
        let lists = players().chain([self.owner.as_str(), &self.secrets.address]);
        let mut lists: Vec<String> = lists.filter(|list| !list.is_empty()).map(str::to_owned).collect();
        if setup.spectators {
            lists.extend(players().chain([""]).map(|player| format!("{OPEN_GAMES}{player}")));
        }
        lists.extend((setup.tournament != 0).then(|| tournament_list(setup.tournament)));
        lists.sort();
        lists.dedup();
        Summary { lists, ..Self::unlisted_summary(referee) }
    }
}
