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

use super::{GameId, Hall, Live, clock::BEAT, live::State};
use crate::{
    store::{DUE_UNKNOWN, GameRow, Notice},
    wire::{Reason, Result},
};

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
    pub fn check_all_soon(&self) {
        self.out_of_step.notify_one();
    }

    fn keep(&self, id: GameId, deadline: Option<i64>) {
        self.keep_on(&mut self.agenda.lock(), id, deadline);
    }

    /// For a deadline that may be out of date: to look at a game too early does no harm.
    fn keep_no_later(&self, id: GameId, due: i64) {
        let mut agenda = self.agenda.lock();
        let known = agenda.games.get(&id).copied().flatten();
        self.keep_on(&mut agenda, id, Some(known.map_or(due, |known| known.min(due))));
    }

    fn keep_on(&self, agenda: &mut Agenda, id: GameId, deadline: Option<i64>) {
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
    pub(super) fn schedule(self: &Arc<Self>, game: &Arc<Live>, state: &mut State, is_keeper: bool) {
        let was_kept = std::mem::replace(&mut state.is_kept, is_keeper && state.referee.due().is_some());
        if state.is_kept {
            let referee = &state.referee;
            self.keeper.keep(
                game.id,
                referee.next_deadline(self.clock.patience).map(|due| referee.setup.start_ms + due as i64),
            );
            if referee.bot_to_act().is_some() && !std::mem::replace(&mut state.bots_are_running, true) {
                tokio::spawn(self.clone().run_bots(game.clone()));
            }
        } else if was_kept {
            self.keeper.let_go(game.id);
        }
    }

    /// A game that needs a keeper and has none has lost steps, and falls to whichever server reads it.
    pub(super) fn keeps(&self, row: &GameRow) -> bool {
        row.keeper.is_none_or(|keeper| keeper == self.store.server_id())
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
            match state.is_kept {
                true => self.schedule(&game, &mut state, true),
                false => self.keeper.let_go(id),
            }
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
                for (id, _) in &kept {
                    others.remove(&GameId(*id));
                }
                // Those that somebody waits for come first.
                let held = self.cache.held().into_iter().map(|game| (game.id.0, 0));
                self.take_up(held.chain(kept).chain(others.into_iter().map(|id| (id.0, 0))).collect()).await;
                let patience = if follows_a_failure { LATE_COMMIT } else { Duration::MAX };
                follows_a_failure = timeout(patience, self.keeper.out_of_step.notified()).await.is_ok();
            }
            sleep(RETRY).await;
        }
    }

    /// Takes up games, each with when it is due. One that only waits for a deadline is not read until then.
    async fn take_up(self: &Arc<Self>, games: Vec<(i64, i64)>) {
        futures_util::stream::iter(games)
            .for_each_concurrent(3, |(id, due)| async move {
                let id = GameId(id);
                if due > 0 && !self.cache.contains(id) {
                    self.keeper.keep_no_later(id, due);
                } else if !self.is_closing() {
                    self.note(id, self.reconcile(id, due).await);
                }
            })
            .await;
    }

    /// Brings a game up to date, and keeps it exactly if the database says so.
    async fn reconcile(self: &Arc<Self>, id: GameId, stored_due: i64) -> Result<()> {
        let game = self.fresh(id).await?;
        let _alone = game.writing.lock().await;
        let is_keeper = !self.store.is_shared() || self.store.game(id.0).await?.is_some_and(|row| self.keeps(&row));
        self.schedule(&game, &mut game.state.lock(), is_keeper);
        if !game.state.lock().is_kept {
            self.keeper.let_go(id);
        }
        if stored_due == DUE_UNKNOWN {
            let due = game.state.lock().referee.due();
            self.store.set_unknown_due(id.0, due).await?;
        }
        Ok(())
    }

    /// Background work that fails is done again if that can help.
    fn note(&self, id: GameId, outcome: Result<()>) {
        match outcome {
            Ok(()) => {}
            Err(error) if error.is_transient() => self.keeper.out_of_step.notify_one(),
            Err(error) if error.reason == Reason::NoSuchGame => self.keeper.let_go(id),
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
                Ok(Some(Notice::Step { game })) => {
                    let id = GameId(game);
                    if self.cache.is_held(id) || self.keeper.agenda.lock().games.contains_key(&id) {
                        let hall = self.clone();
                        tokio::spawn(async move { hall.note(id, hall.fresh(id).await.map(drop)) });
                    }
                }
                Ok(Some(Notice::Change(change))) => self.store.tell(&[change]),
                Ok(Some(Notice::Missed)) => {
                    self.keeper.out_of_step.notify_one();
                    self.store.tell_missed();
                }
                Ok(None) => return,
                Err(_) => {}
            }
        }
    }

    /// Takes over from servers that have died, and says so when the living have other cards.
    pub(super) async fn keep_adopting(self: Arc<Self>) {
        while !self.is_closing() {
            if let Ok(games) = self.store.adopt_orphans().await
                && !games.is_empty()
            {
                tracing::info!(games = games.len(), "taking over from a server that has gone");
                let hall = self.clone();
                tokio::spawn(async move { hall.take_up(games).await });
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
