//! Challenges. Each is a row that changes only from the revision that was read, so that two answers, on whichever
//! servers, take turns. The last acceptance and the game are stored in one commit.

mod admission;
mod answer;
mod blocks;
mod create;
mod record;
mod seated;

use std::{
    sync::{Arc, Weak},
    time::Duration,
};

use prost::Message;
use rand::seq::SliceRandom;
use record::Challenge;
use record::Record;
pub use record::{guest_list, no_such_challenge};
pub use seated::names_a_player;
use tokio::time::{sleep, timeout};

use super::{Options, Players, mailboxes::Mailboxes};
use crate::{
    hall::{Caller, GameId, Hall, LONGEST_WAIT, Plan},
    store::{ChallengeChange, Write, unix_ms},
    wire::{
        Reason, Result,
        pb::{self, ChallengeStatus},
    },
};

/// An open challenge holds one of a bot's places, so it cannot last long.
pub const LONGEST_LIFE: Duration = Duration::from_secs(10 * 60);
const TIDY: Duration = Duration::from_secs(60);
const KEPT_MS: i64 = 24 * 60 * 60 * 1000;

pub struct Challenges {
    hall: Arc<Hall>,
    players: Arc<Players>,
    mailboxes: Arc<Mailboxes>,
    per_player: u32,
    per_address: u32,
}

fn parse_id(id: &str) -> Result<GameId> {
    GameId::parse(id).map_err(|_| no_such_challenge())
}

impl Challenges {
    pub(super) fn open(
        hall: Arc<Hall>,
        players: Arc<Players>,
        mailboxes: Arc<Mailboxes>,
        options: &Options,
    ) -> Arc<Self> {
        let (per_player, per_address) = (options.challenges_per_player, options.challenges_per_address);
        let challenges = Arc::new(Self { hall, players, mailboxes, per_player, per_address });
        tokio::spawn(keep_tidying(Arc::downgrade(&challenges)));
        challenges
    }

    pub async fn get(&self, caller: &Caller, request: &pb::GetChallengeRequest) -> Result<pb::Challenge> {
        let (mut challenge, list) = self.find(caller, &request.challenge_id, &request.token).await?;
        if request.wait
            && challenge.record.is_open()
            && let Ok(settled) = timeout(LONGEST_WAIT, self.settled(challenge.id)).await
        {
            challenge = settled?;
        }
        Ok(challenge.shown_to(&list))
    }

    /// The challenge, and who the caller is in it.
    async fn find(&self, caller: &Caller, id: &str, token: &str) -> Result<(Challenge, String)> {
        let challenge = self.current(parse_id(id)?).await?;
        let list = challenge.record.list_of(caller, token)?;
        Ok((challenge, list))
    }

    /// Waits until it is no longer open.
    async fn settled(&self, id: GameId) -> Result<Challenge> {
        let mailbox = self.mailboxes.for_challenge(id);
        loop {
            let challenge = self.current(id).await?;
            if !challenge.record.is_open() {
                return Ok(challenge);
            }
            self.hall.check_open()?;
            timeout(time_until(challenge.ends_ms), mailbox.arrival()).await.ok();
        }
    }

    pub(super) async fn current(&self, id: GameId) -> Result<Challenge> {
        self.change(id, |_| Ok(false)).await
    }

    /// Stores what `edit` does, and gives the challenge after it. `edit` tells whether it changed anything, and is
    /// asked until it does not.
    ///
    /// An expiry is stored before anybody is told of it, so an acceptance that races it has one outcome.
    async fn change(&self, id: GameId, edit: impl Fn(&mut Record) -> Result<bool>) -> Result<Challenge> {
        loop {
            let mut challenge = self.read(id).await?;
            let record = &mut challenge.record;
            if record.is_open() && challenge.ends_ms <= unix_ms() {
                record.set_status(ChallengeStatus::Expired);
            } else if !edit(record)? && !record.can_start() {
                return Ok(challenge);
            }
            match challenge.record.can_start() {
                true => self.start(challenge).await?,
                false => _ = self.hall.writer.write(id.0, Write::Challenge(Box::new(stored(challenge)))).await?,
            }
        }
    }

    async fn read(&self, id: GameId) -> Result<Challenge> {
        let row = self.hall.store.challenge(id.0).await?.ok_or_else(no_such_challenge)?;
        let record = Record::decode(&row.body[..]).ok().filter(|read| read.parties.len() == read.setup.seats.len());
        let mut record = record.ok_or_else(|| Reason::DamagedData.because("the stored challenge cannot be read"))?;
        self.hall.names.update_seats(&mut record.setup.seats);
        let game = row.game_id.map(|game| (GameId(game), row.secrets.unwrap_or_default()));
        Ok(Challenge { id, revision: row.revision, ends_ms: row.ends, record, game })
    }

    /// The seats are drawn only now, so that nobody can accept the good ones alone.
    async fn start(&self, mut challenge: Challenge) -> Result<()> {
        let record = &mut challenge.record;
        let kind = self.hall.registry.of_setup(&record.setup)?;
        if !std::mem::replace(&mut record.seats_known, true) {
            let mut seats: Vec<_> = record.setup.seats.drain(..).zip(record.parties.drain(..)).collect();
            // From the seed, so that a seeded game repeats. No seat has this number.
            seats.shuffle(&mut record.seed().bot_rng(u32::MAX, 0));
            (record.setup.seats, record.parties) = seats.into_iter().unzip();
        }
        record.set_status(ChallengeStatus::Started);
        let decks = record.parties.iter().filter(|party| !party.deck.is_empty());
        let plan = Plan {
            decks: decks
                .map(|party| self.hall.decks.bring_recorded(kind, party.deck.clone()))
                .collect::<Result<_>>()?,
            setup: record.setup.clone(),
            owner: record.seat_of(&record.challenger).map(|seat| seat.player_id.clone()).unwrap_or_default(),
            address: record.address.clone(),
            challenge: Some(stored(challenge)),
            ..Plan::default()
        };
        self.hall.store_game(plan).await.map(drop)
    }

    async fn tidy(&self) -> Result<()> {
        loop {
            let mut has_expired = false;
            for id in self.hall.store.overdue_challenges().await? {
                has_expired |= self.current(GameId(id)).await.is_ok();
            }
            if !(self.hall.store.remove_challenges(unix_ms() - KEPT_MS).await? || has_expired) {
                return Ok(());
            }
        }
    }
}

pub fn time_until(unix_time_ms: i64) -> Duration {
    Duration::from_millis((unix_time_ms - unix_ms()).max(0) as u64)
}

fn stored(Challenge { id, revision, mut ends_ms, mut record, .. }: Challenge) -> ChallengeChange {
    let is_open = record.is_open();
    if !is_open {
        ends_ms = ends_ms.min(unix_ms());
        record.parties.iter_mut().for_each(|party| party.deck.clear());
    }
    ChallengeChange { id: id.0, revision, body: record.encode_to_vec(), is_open, ends: ends_ms, lists: record.lists() }
}

/// It holds the challenges only while it works, so that it keeps no stopped server's file locked.
async fn keep_tidying(challenges: Weak<Challenges>) {
    loop {
        sleep(TIDY).await;
        let Some(challenges) = challenges.upgrade() else { return };
        challenges.tidy().await.ok();
    }
}
