//! Seating the seekers. An arrival is matched by its own server, which reads only the seeks on the same terms.

use std::{collections::HashSet, sync::Arc, time::Duration};

use prost::Message;
use rand::seq::SliceRandom;
use tokio::time::{Instant, timeout};

use super::Lobby;
use crate::{
    engine::Seed,
    hall::{Brought, Caller, GameId, Plan, seat_of_bot, starter_draw},
    wire::{Reason, Result, pb},
};

/// How often a server with seekers asks whether another has seated them, and looks for waits that are up.
const LOOK_AGAIN: Duration = Duration::from_millis(100);
/// How often it compares all its seekers with the database, which finds what a failure has left undone.
const AUDIT: Duration = Duration::from_secs(2);

impl Lobby {
    pub(super) async fn keep_matching(self: Arc<Self>) {
        let mut audited: Option<Instant> = None;
        loop {
            if audited.is_none_or(|at| at.elapsed() >= AUDIT) {
                audited = self.audit_seeks().await.is_ok().then(Instant::now);
            }
            if self.match_seekers().await.is_err() {
                audited = None;
            }
            if self.hall.is_closing() {
                return;
            }
            let changed = self.changed.notified();
            if audited.is_some() && self.work.lock().seekers.is_empty() {
                changed.await;
            } else {
                timeout(LOOK_AGAIN, changed).await.ok();
            }
        }
    }

    async fn audit_seeks(&self) -> Result<()> {
        let read_at = Instant::now();
        let stored: HashSet<_> = self.hall.store.own_seeks().await?.into_iter().collect();
        let shared_terms = self.hall.store.shared_terms().await?;
        let work = &mut *self.work.lock();
        // A retry has taken a seek's place, or this server was taken for dead. Its seeker is told to call again.
        work.seekers.retain(|id, seeker| stored.contains(id) || seeker.listed.is_none_or(|listed| listed >= read_at));
        work.ended.extend(stored.into_iter().filter(|id| !work.seekers.contains_key(id)));
        work.arrivals.extend(shared_terms);
        Ok(())
    }

    async fn match_seekers(&self) -> Result<()> {
        self.settle_seeks().await?;
        let arrivals = std::mem::take(&mut self.work.lock().arrivals);
        for terms in arrivals {
            self.seat_full_table(terms).await?;
        }
        let now = Instant::now();
        let due: Vec<_> =
            self.work.lock().fills.range(..(now, i64::MAX)).map(|(key, fill)| (*key, fill.clone())).collect();
        for (key, (terms, bot)) in due {
            if self.seat_with_bots(key.1, &terms, &bot).await? {
                self.work.lock().fills.remove(&key);
            }
        }
        Ok(())
    }

    /// Tells this server's seekers of their games, and removes the rows of those who have gone.
    async fn settle_seeks(&self) -> Result<()> {
        let seated = self.hall.store.seated_seeks().await?;
        let ended = {
            let mut work = self.work.lock();
            seated.into_iter().for_each(|(id, game)| work.seat(id, GameId(game)));
            std::mem::take(&mut work.ended)
        };
        for ids in ended.chunks(1000) {
            self.hall.store.remove_seeks(ids).await?;
        }
        Ok(())
    }

    /// Seats one table, the longest waiting first and each player once, and has the terms looked at again.
    async fn seat_full_table(&self, terms: Vec<u8>) -> Result<()> {
        let setup = read_terms(&terms)?;
        // Those are the terms of another server's seekers, for a game that this one lacks.
        if self.hall.registry.of_setup(&setup).is_err() {
            return Ok(());
        }
        let waiting = self.hall.store.waiting(&terms, false, setup.seats.len()).await?;
        if waiting.len() == setup.seats.len() {
            self.seat_seekers(setup, waiting.into_iter().map(|(id, _)| id).collect(), "").await?;
            self.work.lock().arrivals.insert(terms);
            self.changed.notify_one();
        }
        Ok(())
    }

    /// Seats a seek with the others who take bots. True once it waits no more.
    async fn seat_with_bots(&self, id: i64, terms: &[u8], bot: &str) -> Result<bool> {
        let setup = read_terms(terms)?;
        let Some(first) = self.hall.store.open_seek(id).await? else { return Ok(true) };
        let others = self.hall.store.waiting(terms, true, setup.seats.len()).await?;
        let others = others.into_iter().filter(|(_, player)| *player != first.player_id).map(|(id, _)| id);
        let table = std::iter::once(id).chain(others).take(setup.seats.len()).collect();
        self.seat_seekers(setup, table, bot).await
    }

    /// False if one of them has gone, or has been seated elsewhere.
    async fn seat_seekers(&self, terms: pb::GameSetup, seeks: Vec<i64>, bot: &str) -> Result<bool> {
        let (kind, seed) = (self.hall.registry.of_setup(&terms)?, Seed::from_os());
        let mut rows = Vec::new();
        for &id in &seeks {
            let Some(row) = self.hall.store.open_seek(id).await? else { return Ok(false) };
            rows.push(row);
        }
        let (owner, address) = rows.first().map(|row| (row.player_id.clone(), row.address.clone())).unwrap_or_default();

        let (mut seats, mut decks) = (Vec::new(), Vec::new());
        for row in rows {
            seats.push(pb::SeatSetup::decode(&row.seat[..]).map_err(|_| damaged_seek())?);
            decks.extend((!row.deck.is_empty()).then(|| self.hall.decks.bring_recorded(kind, row.deck)).transpose()?);
        }
        for empty in seats.len()..terms.seats.len() {
            let deck = self.hall.decks.bring(kind, &Caller::default(), None, || starter_draw(&seed, empty)).await?;
            seats.push(Brought::seat(deck.as_ref(), seat_of_bot(bot)));
            decks.extend(deck);
        }
        seats.shuffle(&mut rand::rng());
        if self.work.lock().ended.iter().any(|id| seeks.contains(id)) {
            return Ok(false);
        }
        let rated = terms.options == kind.fill_options(seats.len(), &Default::default())?;
        let setup = pb::GameSetup { seed: seed.0.to_vec(), seats, spectators: true, rated, ..terms };
        let game = self.hall.store_game(Plan { setup, decks, owner, address, seeks, ..Plan::default() }).await?;
        self.changed.notify_one();
        Ok(game.is_some())
    }
}

fn read_terms(terms: &[u8]) -> Result<pb::GameSetup> {
    pb::GameSetup::decode(terms).map_err(|_| damaged_seek())
}

fn damaged_seek() -> crate::wire::Error {
    Reason::DamagedData.because("a stored seek cannot be read")
}
