//! A tournament as it is stored, and the rules of entering and starting it.

use prost::Message;

use crate::{
    arena::tables,
    hall::{Brought, GameId},
    store::{EntrantRow, TournamentRow},
    wire::{
        Cause, Reason, Result,
        pb::{self, EntrantStatus, TournamentFormat, TournamentStatus},
    },
};

const MOST_ENTRANTS: usize = 256;
const MOST_GAMES: usize = 100_000;
/// A tournament by code that nobody has started by then is cancelled.
const LONGEST_ENTRY_MS: i64 = 30 * 24 * 60 * 60 * 1000;

#[derive(Clone, Message)]
#[prost(skip_debug)]
pub struct Record {
    #[prost(message, required, tag = "1")]
    pub terms: pb::TournamentTerms,
    /// That of each game, with empty seats. Its seed is the one from which all the deals come.
    #[prost(message, required, tag = "2")]
    pub setup: pb::GameSetup,
    #[prost(enumeration = "TournamentStatus", tag = "3")]
    pub status: i32,
    /// Those who are out by the start are dropped then.
    #[prost(message, repeated, tag = "4")]
    pub entrants: Vec<Entrant>,
    /// Those of a Swiss that have begun.
    #[prost(message, repeated, tag = "5")]
    pub rounds: Vec<Round>,
    /// A digest of the request.
    #[prost(bytes = "vec", tag = "6")]
    pub fingerprint: Vec<u8>,
}

#[derive(Clone, Message)]
pub struct Entrant {
    /// Its row in the database.
    #[prost(uint32, tag = "1")]
    pub slot: u32,
    /// Empty for a built-in bot. The name is not kept here, since it may change.
    #[prost(string, tag = "2")]
    pub player_id: String,
    #[prost(string, tag = "3")]
    pub built_in: String,
    #[prost(enumeration = "EntrantStatus", tag = "4")]
    pub status: i32,
    /// It did not ask to come, so it gives this tournament only one caller's share of its places.
    #[prost(bool, tag = "5")]
    pub was_invited: bool,
    /// As in a seat's set-up.
    #[prost(string, tag = "6")]
    pub stored_deck: String,
}

#[derive(Clone, Message)]
pub struct Round {
    /// As `tables::swiss_round` gives it.
    #[prost(uint32, repeated, tag = "1")]
    pub order: Vec<u32>,
}

impl Entrant {
    pub fn is_out(&self) -> bool {
        matches!(self.status(), EntrantStatus::Withdrawn | EntrantStatus::Removed)
    }

    /// Takes this deck, and gives the row that holds it.
    pub fn row_with(&mut self, deck: Option<&Brought>) -> EntrantRow {
        self.stored_deck = deck.map(|deck| deck.stored_deck.clone()).unwrap_or_default();
        EntrantRow { deck: deck.map(|deck| deck.recorded.json.to_string()), ..self.row() }
    }

    pub fn row(&self) -> EntrantRow {
        let is_invited = self.status() == EntrantStatus::Invited;
        EntrantRow { slot: self.slot.into(), player_id: self.player_id.clone(), is_invited, deck: None }
    }
}

impl Record {
    pub fn seats(&self) -> usize {
        self.setup.seats.len()
    }

    pub fn is_swiss(&self) -> bool {
        self.terms.format() == TournamentFormat::Swiss
    }

    pub fn is_waiting(&self) -> bool {
        self.status() == TournamentStatus::Waiting
    }

    pub fn is_over(&self) -> bool {
        !self.is_waiting() && self.status() != TournamentStatus::Running
    }

    pub fn check_not_over(&self) -> Result<()> {
        if self.is_over() { Err(Reason::TournamentOver.because("the tournament is over")) } else { Ok(()) }
    }

    pub fn wait(&self) -> std::time::Duration {
        self.terms.wait.and_then(|wait| wait.try_into().ok()).unwrap_or_default()
    }

    pub fn entrant(&self, player_id: &str) -> Option<&Entrant> {
        self.entrants.iter().find(|entrant| !player_id.is_empty() && entrant.player_id == player_id)
    }

    pub fn entrant_mut(&mut self, player_id: &str) -> Option<&mut Entrant> {
        self.entrants.iter_mut().find(|entrant| !player_id.is_empty() && entrant.player_id == player_id)
    }

    pub fn remaining(&self) -> usize {
        self.entrants.iter().filter(|entrant| !entrant.is_out()).count()
    }

    pub fn check_size(&self, entrants: usize) -> Result<()> {
        if entrants > MOST_ENTRANTS {
            let refusal = Reason::TooMany.because(format!("a tournament may have {MOST_ENTRANTS} entrants at most"));
            return Err(refusal.caused_by(Cause::Entrants, MOST_ENTRANTS));
        }
        let tables = match self.is_swiss() {
            true => entrants / self.seats() * self.terms.rounds as usize,
            false => tables::most_tables(entrants.max(self.seats()), self.seats()),
        };
        if tables.saturating_mul(self.terms.games as usize) > MOST_GAMES {
            return Err(Reason::TooMany
                .because(format!(
                    "a tournament may have {MOST_GAMES} games, and with {entrants} entrants this one would have more"
                ))
                .caused_by(Cause::TournamentGames, MOST_GAMES));
        }
        Ok(())
    }

    pub fn check_enough(&self, entrants: usize) -> Result<()> {
        match self.seats() {
            seats if entrants >= seats => Ok(()),
            seats => Err(Reason::TooFewEntrants
                .because(format!("a table has {seats} seats, so it takes {seats} entrants, and there are {entrants}"))),
        }
    }

    /// With too few entrants it is cancelled instead.
    pub fn start(&mut self) {
        self.entrants.retain(|entrant| !entrant.is_out());
        let is_enough = self.check_enough(self.entrants.len()).is_ok();
        self.set_status(if is_enough { TournamentStatus::Running } else { TournamentStatus::Cancelled });
    }
}

#[derive(Clone)]
pub struct Tournament {
    pub id: GameId,
    pub revision: i64,
    /// Empty if entrants come by invitation alone.
    pub code: String,
    pub organiser: String,
    /// The list on which its games count as one caller's.
    pub address: String,
    pub keeper: Option<i64>,
    pub record: Record,
}

impl Tournament {
    pub fn read(TournamentRow { id, code, organiser, address, revision, body, keeper }: TournamentRow) -> Result<Self> {
        let record = Record::decode(&body[..]).ok().filter(|record| record.seats() >= 2 && record.terms.games > 0);
        let record = record.ok_or_else(|| Reason::DamagedData.because("the stored tournament cannot be read"))?;
        Ok(Self { id: GameId(id), revision, code, organiser, address, keeper, record })
    }

    /// In Unix milliseconds.
    pub fn wait_ends_ms(&self) -> i64 {
        let wait_ms = if self.code.is_empty() { self.record.wait().as_millis() as i64 } else { LONGEST_ENTRY_MS };
        self.id.created_ms() + wait_ms
    }

    /// A tournament by invitation starts by itself when all have answered.
    pub fn start_if_answered(&mut self) {
        let is_invited = |entrant: &Entrant| entrant.status() == EntrantStatus::Invited;
        if self.code.is_empty() && self.record.is_waiting() && !self.record.entrants.iter().any(is_invited) {
            self.record.start();
        }
    }
}
