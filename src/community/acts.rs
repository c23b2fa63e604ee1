//! A server's part in the acts of the log. `cardhall admin` is another process, which on SQLite cannot call on a
//! server, so each server reads the log twice a second.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::{sync::Mutex, time::sleep};

use super::{Challenges, Tournaments};
use crate::{
    hall::{GameId, Hall},
    store::{Act, Change, Item},
    wire::{Reason, Result},
};

pub const LOOK_AGAIN: Duration = Duration::from_millis(500);
const ACTS_A_READ: i64 = 1000;
const FORFEITS_AT_ONCE: usize = 4;

pub struct Acts {
    hall: Arc<Hall>,
    challenges: Arc<Challenges>,
    tournaments: Arc<Tournaments>,
    /// The id and the time of the last act that this server has read.
    last: Mutex<Option<(i64, i64)>>,
}

impl Acts {
    pub(super) async fn open(
        hall: Arc<Hall>,
        challenges: Arc<Challenges>,
        tournaments: Arc<Tournaments>,
    ) -> Result<Arc<Self>> {
        let acts = Arc::new(Self { hall, challenges, tournaments, last: Mutex::new(None) });
        acts.catch_up().await?;
        tokio::spawn(acts.clone().keep_following());
        Ok(acts)
    }

    /// Learns the new names, and has inboxes check that they are still open.
    pub async fn catch_up(&self) -> Result<()> {
        let (store, mut known) = (&self.hall.store, self.last.lock().await);
        let (mut last, mut names, mut is_whole) = (*known, HashMap::new(), false);
        loop {
            let acts = store.acts_from(last.map_or(0, |(id, _)| id), ACTS_A_READ).await?;
            if last.is_some() && acts.first().map(|act| (act.id, act.made)) != last {
                // The database has gone back in time.
                (last, names, is_whole) = (None, HashMap::new(), true);
                continue;
            }
            let is_last_page = acts.len() < ACTS_A_READ as usize;
            for act in acts.into_iter().skip(last.is_some().into()) {
                last = Some((act.id, act.made));
                store.tell(&[Change { list: act.player_id.clone(), item: Item::Inboxes }]);
                if act.changes_name() {
                    names.insert(act.player_id, act.name.unwrap_or_default());
                }
            }
            if is_last_page {
                break;
            }
        }
        match is_whole {
            true => self.hall.names.replace(names),
            false => self.hall.names.add(names),
        }
        *known = last;
        Ok(())
    }

    async fn keep_following(self: Arc<Self>) {
        let mut begun = HashSet::new();
        while !self.hall.is_closing() {
            // What fails is tried again, and the store has logged why.
            self.follow(&mut begun).await.ok();
            sleep(LOOK_AGAIN).await;
        }
    }

    /// Every server does this, and none of it can happen twice. An act is done after its second round: by then the
    /// calls that were under way have landed, and the other servers have read the log.
    async fn follow(&self, begun: &mut HashSet<i64>) -> Result<()> {
        let pending = self.hall.store.pending_acts(ACTS_A_READ).await?;
        self.catch_up().await?;
        begun.retain(|id| pending.iter().any(|act| act.id == *id));
        for act in &pending {
            if self.carry_out(act).await? && !begun.insert(act.id) {
                self.hall.store.mark_done(act.id).await?;
                let game_id = act.game_id.map(|id| GameId(id).to_string());
                tracing::info!(act = act.kind, player_id = act.player_id, game_id, "the operator's act is done");
            }
        }
        Ok(())
    }

    /// False while a tournament that it has cancelled has games in play.
    async fn carry_out(&self, act: &Act) -> Result<bool> {
        let hall = &self.hall;
        if let Some(id) = act.game_id {
            unless_unreadable(async { hall.end(&hall.cached(GameId(id)).await?).await }.await)?;
        }
        if !act.shuts_out() {
            return Ok(true);
        }
        hall.store.end_seeks(&act.player_id).await?;
        unless_unreadable(self.challenges.end_all_of(&act.player_id).await)?;
        let games = stream::iter(hall.store.unfinished_games(&act.player_id).await?).map(Ok);
        let forfeit = |id| async move { unless_unreadable(hall.forfeit(GameId(id), &act.player_id).await).map(drop) };
        games.try_for_each_concurrent(FORFEITS_AT_ONCE, forfeit).await?;
        Ok(unless_unreadable(self.tournaments.cancel_all_of(&act.player_id).await)?.unwrap_or(true))
    }
}

/// A game that cannot be opened must not hold up the rest.
fn unless_unreadable<T>(done: Result<T>) -> Result<Option<T>> {
    match done {
        Err(error) if !error.is_transient() && error.reason != Reason::ShuttingDown => {
            tracing::warn!(%error, "part of the operator's act cannot be done");
            Ok(None)
        }
        done => done.map(Some),
    }
}
