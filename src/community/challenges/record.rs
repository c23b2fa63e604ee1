//! A challenge as it is stored, with every secret, and what each of those in it is shown.

use prost::Message;

use crate::{
    engine::Seed,
    hall::{Brought, Caller, GameId, digest, duration, stored_token, timestamp},
    wire::{
        Error, Reason, Result,
        pb::{self, ChallengeStatus, seat_access::Access},
    },
};

/// A guest is known by a token, which is kept only as a digest.
pub fn guest_list(token: &str) -> String {
    format!("#{}", hex::encode(&digest(token)[..16]))
}

pub fn no_such_challenge() -> Error {
    Reason::NoSuchChallenge.because("you have no such challenge; it may have ended more than a day ago")
}

#[derive(Clone, Message)]
#[prost(skip_debug)]
pub struct Record {
    /// That of the game to come. In a rematch, a seat that has yet to accept names its last deck.
    #[prost(message, required, tag = "1")]
    pub setup: pb::GameSetup,
    /// One for each seat of the set-up.
    #[prost(message, repeated, tag = "2")]
    pub parties: Vec<Party>,
    #[prost(enumeration = "ChallengeStatus", tag = "3")]
    pub status: i32,
    #[prost(bool, tag = "4")]
    pub seats_known: bool,
    /// The challenger's list.
    #[prost(string, tag = "5")]
    pub challenger: String,
    /// The challenger's address, as a list's name.
    #[prost(string, tag = "6")]
    pub address: String,
    /// A digest of the request, if it had an id.
    #[prost(bytes = "vec", tag = "7")]
    pub fingerprint: Vec<u8>,
    #[prost(int64, optional, tag = "8")]
    pub rematch_of: Option<i64>,
    /// The list of the one who declined.
    #[prost(string, tag = "9")]
    pub declined_by: String,
    #[prost(string, tag = "10")]
    pub decline_reason: String,
}

/// Who is to take a seat.
#[derive(Clone, Message)]
#[prost(skip_debug)]
pub struct Party {
    /// A player's id, or a [`guest_list`]. Empty for a built-in bot.
    #[prost(string, tag = "1")]
    pub list: String,
    #[prost(bool, tag = "2")]
    pub accepted: bool,
    /// In the form in which a game stores it. It is dropped when the challenge ends.
    #[prost(string, tag = "3")]
    pub deck: String,
}

impl Party {
    pub fn new(list: impl Into<String>) -> Self {
        Self { list: list.into(), ..Self::default() }
    }
}

impl Record {
    pub fn is_open(&self) -> bool {
        self.status() == ChallengeStatus::Open
    }

    pub fn can_start(&self) -> bool {
        self.is_open() && self.parties.iter().all(|party| party.accepted)
    }

    pub fn has_accepted(&self, list: &str) -> bool {
        self.parties.iter().all(|party| party.accepted || party.list != list)
    }

    pub fn awaits(&self, list: &str) -> bool {
        self.is_open() && !self.has_accepted(list)
    }

    /// The players and guests in it, each once.
    pub fn lists(&self) -> Vec<String> {
        let lists = self.parties.iter().map(|party| party.list.clone()).filter(|list| !list.is_empty());
        lists.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    pub fn seat_of(&self, list: &str) -> Option<&pb::SeatSetup> {
        self.setup.seats.get(self.parties.iter().position(|party| party.list == list)?)
    }

    /// Who the caller is in this challenge. Anybody else is not told that it exists.
    pub fn list_of(&self, caller: &Caller, token: &str) -> Result<String> {
        if token.is_empty() {
            caller.signed_in()?;
        }
        let mut lists = [guest_list(token), caller.player_id().to_owned()].into_iter();
        lists.find(|list| !list.is_empty() && self.seat_of(list).is_some()).ok_or_else(no_such_challenge)
    }

    /// Accepts for one seat.
    pub fn take_seat(&mut self, seat: usize, deck: Option<&Brought>) {
        self.setup.seats[seat] = Brought::seat(deck, self.setup.seats[seat].clone());
        self.parties[seat].deck = deck.map(|deck| deck.recorded.json.to_string()).unwrap_or_default();
        self.parties[seat].accepted = true;
    }

    pub fn seed(&self) -> Seed {
        self.setup.seed[..].try_into().map_or_else(|_| Seed::from_os(), Seed)
    }

    /// False if it has ended without a game already, which is all that the caller wants.
    pub fn end(&mut self, status: ChallengeStatus) -> Result<bool> {
        if !matches!(self.status(), ChallengeStatus::Open | ChallengeStatus::Started) {
            return Ok(false);
        }
        self.check_open()?;
        self.set_status(status);
        Ok(true)
    }

    pub fn check_open(&self) -> Result<()> {
        let what = match self.status() {
            ChallengeStatus::Open => return Ok(()),
            ChallengeStatus::Started | ChallengeStatus::Entered => "its game has started",
            ChallengeStatus::Declined => "it has been declined",
            ChallengeStatus::Withdrawn => "it has been withdrawn",
            ChallengeStatus::Expired | ChallengeStatus::Unspecified => "it has expired",
        };
        Err(Reason::ChallengeOver.because(format!("the challenge is over: {what}")))
    }
}

pub struct Challenge {
    pub id: GameId,
    pub revision: i64,
    /// When it expires, or was settled, in Unix milliseconds.
    pub ends_ms: i64,
    pub record: Record,
    /// Its game, with that game's stored secrets.
    pub game: Option<(GameId, Vec<u8>)>,
}

impl Challenge {
    /// Built field by field from what that player or guest may know.
    pub fn shown_to(&self, list: &str) -> pb::Challenge {
        let (record, setup) = (&self.record, &self.record.setup);
        let seat = |(seat, party): (&pb::SeatSetup, &Party)| pb::ChallengeSeat {
            name: seat.name.clone(),
            player_id: seat.player_id.clone(),
            bot: seat.bot,
            built_in: seat.built_in,
            own: party.list == list,
            challenger: party.list == record.challenger,
            accepted: party.accepted,
            declined: !seat.built_in && party.list == record.declined_by,
        };
        let own_seats = (0..record.parties.len()).filter(|&seat| record.parties[seat].list == list);
        let access = own_seats.filter_map(|seat| {
            let token = stored_token(&self.game.as_ref()?.1, seat)?;
            Some(pb::SeatAccess { seat: seat as u32, access: Some(Access::Token(token)) })
        });
        pb::Challenge {
            id: self.id.to_string(),
            status: record.status,
            kind: setup.kind,
            seats: setup.seats.iter().zip(&record.parties).map(seat).collect(),
            seats_known: record.seats_known,
            options: setup.options.clone(),
            clock: clock_of(setup),
            rated: setup.rated,
            spectators: setup.spectators,
            seeded: setup.seeded,
            open_replay: setup.open_replay,
            challenger: record.seat_of(&record.challenger).map(|seat| seat.name.clone()).unwrap_or_default(),
            to_answer: record.awaits(list),
            expire_time: record.is_open().then(|| timestamp(self.ends_ms)),
            rematch_of: record.rematch_of.map(|id| GameId(id).to_string()).unwrap_or_default(),
            decline_reason: record.decline_reason.clone(),
            game_id: self.game.as_ref().map(|(id, _)| id.to_string()).unwrap_or_default(),
            access: access.collect(),
            tournament_id: String::new(),
            tournament_title: String::new(),
        }
    }
}

pub fn clock_of(setup: &pb::GameSetup) -> Option<pb::Clock> {
    let (per_decision, reserve) = (Some(duration(setup.per_decision_ms)), Some(duration(setup.reserve_ms)));
    (setup.per_decision_ms + setup.reserve_ms > 0).then_some(pb::Clock { per_decision, reserve })
}
