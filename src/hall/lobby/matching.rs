//! Seating the seekers. An arrival is matched by its own server, which reads only the seeks on the same terms.

use std::{collections::HashSet, sync::Arc, time::Duration};

use prost::Message;
use rand::seq::SliceRandom;
use tokio::time::{Instant, timeout};

use crate::{
    engine::Seed,
    hall::{
        Caller, GameId, Hall, Reason, Result,
        create::{Plan, kind_of, lot, seat_of_bot},
        secrets::Secrets,
        shelf::Brought,
    },
    wire::pb,
};

/// How often a server with seekers asks whether another has seated them, and looks for waits that are up.
const LOOK_AGAIN: Duration = Duration::from_millis(100);
/// How often it compares all its seekers with the database, which finds what a failure has left undone.
const AUDIT: Duration = Duration::from_secs(2);

impl Hall {
    pub(in crate::hall) async fn keep_matching(self: Arc<Self>) {
        let mut audited: Option<Instant> = None;
        loop {
            if audited.is_none_or(|at| at.elapsed() >= AUDIT) {
                audited = self.audit_seeks().await.is_ok().then(Instant::now);
            }
            if self.match_seekers().await.is_err() {
                audited = None;
            }
            if self.is_closing() {
                return;
            }
            let changed = self.lobby.changed.notified();
            if audited.is_some() && self.lobby.work.lock().seekers.is_empty() {
                changed.await;
            } else {
                timeout(LOOK_AGAIN, changed).await.ok();
            }
        }
    }

    async fn audit_seeks(&self) -> Result<()> {
        let read_at = Instant::now();
        let stored: HashSet<_> = self.store.own_seeks().await?.into_iter().collect();
        let shared_terms = self.store.shared_terms().await?;
        let work = &mut *self.lobby.work.lock();
        // A retry has taken a seek's place, or this server was taken for dead. Its seeker is told to call again.
        work.seekers.retain(|id, seeker| stored.contains(id) || seeker.listed.is_none_or(|listed| listed >= read_at));
        work.ended.extend(stored.into_iter().filter(|id| !work.seekers.contains_key(id)));
        work.arrivals.extend(shared_terms);
        Ok(())
    }

    async fn match_seekers(self: &Arc<Self>) -> Result<()> {
        self.settle_seeks().await?;
        let arrivals = std::mem::take(&mut self.lobby.work.lock().arrivals);
        for terms in arrivals {
            self.seat_full_table(terms).await?;
        }
        let now = Instant::now();
        let due: Vec<_> =
            self.lobby.work.lock().fills.range(..(now, i64::MAX)).map(|(key, fill)| (*key, fill.clone())).collect();
        for (key, (terms, bot)) in due {
            if self.seat_with_bots(key.1, &terms, &bot).await? {
                self.lobby.work.lock().fills.remove(&key);
            }
        }
        Ok(())
    }

    /// Tells this server's seekers of their games, and removes the rows of those who have gone.
    async fn settle_seeks(&self) -> Result<()> {
        let seated = self.store.seated_seeks().await?;
        let ended = {
            let mut work = self.lobby.work.lock();
            seated.into_iter().for_each(|(id, game)| work.seat(id, GameId(game)));
            std::mem::take(&mut work.ended)
        };
        for ids in ended.chunks(1000) {
            self.store.remove_seeks(ids).await?;
        }
        Ok(())
    }

    /// Seats one table, the longest waiting first and each player once, and has the terms looked at again.
    async fn seat_full_table(self: &Arc<Self>, terms: Vec<u8>) -> Result<()> {
        let setup = read_terms(&terms)?;
        let waiting = self.store.waiting(&terms, false, setup.seats.len()).await?;
        if waiting.len() == setup.seats.len() {
            self.seat_seekers(setup, waiting.into_iter().map(|(id, _)| id).collect(), "").await?;
            self.lobby.work.lock().arrivals.insert(terms);
            self.lobby.changed.notify_one();
        }
        Ok(())
    }

    /// Seats a seek with the others who take bots. True once it waits no more.
    async fn seat_with_bots(self: &Arc<Self>, id: i64, terms: &[u8], bot: &str) -> Result<bool> {
        let setup = read_terms(terms)?;
        let Some(first) = self.store.open_seek(id).await? else { return Ok(true) };
        let others = self.store.waiting(terms, true, setup.seats.len()).await?;
        let others = others.into_iter().filter(|(_, player)| *player != first.player_id).map(|(id, _)| id);
        let table = std::iter::once(id).chain(others).take(setup.seats.len()).collect();
        self.seat_seekers(setup, table, bot).await
    }

    /// False if one of them has gone, or has been seated elsewhere.
    async fn seat_seekers(self: &Arc<Self>, terms: pb::GameSetup, seeks: Vec<i64>, bot: &str) -> Result<bool> {
        let (kind, seed) = (kind_of(terms.kind)?, Seed::from_os());
        let mut rows = Vec::new();
        for &id in &seeks {
            let Some(row) = self.store.open_seek(id).await? else { return Ok(false) };
            rows.push(row);
        }
        let mut secrets = Secrets::new(terms.seats.len(), false);
        let (owner, address) = rows.first().map(|row| (row.player_id.clone(), row.address.clone())).unwrap_or_default();
        secrets.address = address;

        let (mut seats, mut decks) = (Vec::new(), Vec::new());
        for row in rows {
            seats.push(pb::SeatSetup::decode(&row.seat[..]).map_err(|_| damaged_seek())?);
            decks.extend((!row.deck.is_empty()).then(|| self.shelf.bring_recorded(row.deck)).transpose()?);
        }
        for empty in seats.len()..terms.seats.len() {
            let deck = self.bring_deck(kind, &Caller::default(), None, || lot(&seed, empty)).await?;
            seats.push(pb::SeatSetup { deck: Brought::digest_of(deck.as_ref()), ..seat_of_bot(bot) });
            decks.extend(deck);
        }
        seats.shuffle(&mut rand::rng());
        if self.lobby.work.lock().ended.iter().any(|id| seeks.contains(id)) {
            return Ok(false);
        }
        let setup = pb::GameSetup { seed: seed.0.to_vec(), seats, spectators: true, rated: true, ..terms };
        let game = self.store_game(Plan { setup, decks, secrets, owner, request: None, seeks }).await?;
        self.lobby.changed.notify_one();
        Ok(game.is_some())
    }
}

fn read_terms(terms: &[u8]) -> Result<pb::GameSetup> {
    pb::GameSetup::decode(terms).map_err(|_| damaged_seek())
}

fn damaged_seek() -> crate::hall::Error {
    Reason::DamagedData.because("a stored seek cannot be read")
}
