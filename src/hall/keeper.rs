//! What happens in a game while nobody calls: its bots move and its clocks run out.
//!
//! One server, the game's keeper, does this. If two ever believe that they are, the key on game and version still
//! lets each step happen once.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
    time::Duration,
};

use futures_util::StreamExt;
use parking_lot::Mutex;
use tokio::{
    sync::{Notify, mpsc::UnboundedReceiver},
    time::{sleep, timeout},
};

use super::{GameId, Hall, Live, Result, clock::BEAT, live::State};
use crate::store::Notice;

/// With no clock running, beats only tell whether the database is well.
const IDLE_BEAT: Duration = Duration::from_secs(5);
const SHORTEST_SLEEP: Duration = Duration::from_millis(10);
/// A write that was given up on may still commit, so all is read once more this long after the last failure.
const LATE_COMMIT: Duration = Duration::from_secs(15);
pub const RETRY: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Keeper {
    agenda: Mutex<Agenda>,
    earlier_deadline: Notify,
    out_of_step: Notify,
}

/// The games that this server keeps, in memory or not, with their deadlines in play time.
#[derive(Default)]
struct Agenda {
    games: HashMap<GameId, Option<i64>>,
    deadlines: BTreeSet<(i64, GameId)>,
}

impl Keeper {
    fn keep(&self, id: GameId, deadline: Option<i64>) {
        let mut agenda = self.agenda.lock();
        let first = agenda.deadlines.first().map(|&(due, _)| due);
        if let Some(old) = agenda.games.insert(id, deadline).flatten() {
            agenda.deadlines.remove(&(old, id));
        }
        if let Some(due) = deadline {
            agenda.deadlines.insert((due, id));
            if first.is_none_or(|first| due + (BEAT.as_millis() as i64) < first) {
                self.earlier_deadline.notify_one();
            }
        }
    }

    fn let_go(&self, id: GameId) {
        let mut agenda = self.agenda.lock();
        if let Some(old) = agenda.games.remove(&id).flatten() {
            agenda.deadlines.remove(&(old, id));
        }
    }

    /// Takes out the games that are due, and gives the next deadline after them.
    fn take_due(&self, now_ms: i64) -> (Vec<GameId>, Option<i64>) {
        let deadlines = &mut self.agenda.lock().deadlines;
        let later = deadlines.split_off(&(now_ms + 1, GameId(0)));
        let due = std::mem::replace(deadlines, later);
        (due.into_iter().map(|(_, id)| id).collect(), deadlines.first().map(|&(due, _)| due))
    }
}

impl Hall {
    /// Called with every new position: notes its deadline and sets its bots going, if this server is its keeper.
    pub(super) fn tend(self: &Arc<Self>, game: &Arc<Live>, state: &mut State, is_keeper: bool) {
        let was_kept = std::mem::replace(&mut state.is_kept, is_keeper && state.referee.needs_keeper());
        if state.is_kept {
            let referee = &state.referee;
            self.keeper.keep(game.id, referee.next_deadline().map(|due| referee.setup.start_ms + due as i64));
            if referee.bot_to_act().is_some() && !std::mem::replace(&mut state.bots_are_running, true) {
                tokio::spawn(self.clone().run_bots(game.clone()));
            }
        } else if was_kept {
            self.keeper.let_go(game.id);
        }
    }

    /// Beats, and ends the turns whose time is up.
    pub(super) async fn keep_time(self: Arc<Self>) {
        let mut health = self.store.health();
        while !self.is_closing() {
            let mut pause = if self.store.is_shared() { BEAT } else { IDLE_BEAT };
            match self.clock.beat().await {
                Ok(now_ms) => {
                    let (due, next) = self.keeper.take_due(now_ms);
                    if let Some(next) = next {
                        pause = Duration::from_millis((next - now_ms) as u64).clamp(SHORTEST_SLEEP, BEAT);
                    }
                    for id in due {
                        tokio::spawn(self.clone().expire(id));
                    }
                }
                Err(_) => pause = BEAT,
            }
            health.mark_unchanged();
            tokio::select! {
                () = sleep(pause) => {}
                () = self.keeper.earlier_deadline.notified() => {}
                _ = health.changed() => sleep(SHORTEST_SLEEP).await,
            }
        }
    }

    async fn expire(self: Arc<Self>, id: GameId) {
        let expired = async {
            let game = self.cached(id).await?;
            self.advance(&game, |_| Ok(None)).await?;
            // If it was not due after all, this puts it back on the agenda.
            let mut state = game.state.lock();
            let is_kept = state.is_kept;
            self.tend(&game, &mut state, is_kept);
            Ok(())
        };
        self.note(id, expired.await);
    }

    /// Takes up every game that is this server's: at the start, and whenever something may have been missed.
    pub(super) async fn keep_in_step(self: Arc<Self>) {
        let mut follows_a_failure = false;
        while !self.is_closing() {
            if let Ok(kept) = self.store.kept_games().await {
                let mut others: BTreeSet<_> = self.keeper.agenda.lock().games.keys().copied().collect();
                let held = self.cache.held().into_iter().map(|game| game.id).collect::<Vec<_>>();
                for id in &kept {
                    others.remove(&GameId(*id));
                }
                // Those that somebody waits for come first.
                self.reconcile_all(held.into_iter().chain(kept.into_iter().map(GameId)).chain(others).collect()).await;
                let patience = if follows_a_failure { LATE_COMMIT } else { Duration::MAX };
                follows_a_failure = timeout(patience, self.keeper.out_of_step.notified()).await.is_ok();
            }
            sleep(RETRY).await;
        }
    }

    pub(super) fn reconcile_soon(self: &Arc<Self>, ids: Vec<GameId>) {
        let hall = self.clone();
        tokio::spawn(async move { hall.reconcile_all(ids).await });
    }

    async fn reconcile_all(self: &Arc<Self>, ids: Vec<GameId>) {
        futures_util::stream::iter(ids)
            .for_each_concurrent(3, |id| async move {
                if !self.is_closing() {
                    self.note(id, self.reconcile(id).await);
                }
            })
            .await;
    }

    /// Brings a game up to date, and keeps it exactly if the database says so.
    async fn reconcile(self: &Arc<Self>, id: GameId) -> Result<()> {
        let game = self.fresh(id).await?;
        let _alone = game.writing.lock().await;
        let is_keeper = !self.store.is_shared()
            || self.store.game(id.0).await?.is_some_and(|row| row.keeper == Some(self.store.server_id()));
        self.tend(&game, &mut game.state.lock(), is_keeper);
        if !is_keeper {
            self.keeper.let_go(id);
        }
        Ok(())
    }

    /// Background work that fails is done again if that can help.
    fn note(&self, id: GameId, outcome: Result<()>) {
        match outcome {
            Ok(()) => {}
            Err(error) if error.is_passing() => self.keeper.out_of_step.notify_one(),
            Err(error) => {
                game_log!(ERROR, id, %error, "its bots and clocks have stopped");
                self.keeper.let_go(id);
            }
        }
    }

    /// Follows the steps of other servers, in the games that somebody here waits for or that this server keeps.
    pub(super) async fn keep_listening(self: Arc<Self>, mut notices: UnboundedReceiver<Notice>) {
        while !self.is_closing() {
            match timeout(IDLE_BEAT, notices.recv()).await {
                Ok(Some(Notice::Step { game, version })) => {
                    let id = GameId(game);
                    let matters = match self.cache.get_held(id) {
                        Some(game) => game.state.lock().referee.version < version,
                        None => self.keeper.agenda.lock().games.contains_key(&id),
                    };
                    if matters {
                        let hall = self.clone();
                        tokio::spawn(async move { hall.note(id, hall.fresh(id).await.map(drop)) });
                    }
                }
                Ok(Some(Notice::Missed)) => self.keeper.out_of_step.notify_one(),
                Ok(None) => return,
                Err(_) => {}
            }
        }
    }

    /// Takes over from servers that have died, and says so when the living have other cards.
    pub(super) async fn keep_adopting(self: Arc<Self>) {
        while !self.is_closing() {
            if let Ok(ids) = self.store.adopt_orphans().await
                && !ids.is_empty()
            {
                tracing::info!(games = ids.len(), "taking over from a server that has gone");
                self.reconcile_soon(ids.into_iter().map(GameId).collect());
            }
            if let Ok(servers) = self.store.servers_with_other_cards().await
                && self.metrics.servers_with_other_cards.set(servers) != servers
                && servers > 0
            {
                tracing::warn!(
                    servers,
                    "other servers on this database have a different card list; give all the same --cards"
                );
            }
            sleep(2 * RETRY).await;
        }
    }
}
