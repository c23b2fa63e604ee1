//! The games in memory. One that nobody holds is dropped after a while, and read again when it is needed.

use std::{
    collections::HashMap,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use parking_lot::Mutex;

use super::{GameId, Hall, Live};

const SHARDS: usize = 32;
const IDLE_SECONDS: u32 = 60;

#[derive(Default)]
struct Shard {
    games: Mutex<HashMap<GameId, Arc<Live>>>,
    loading: tokio::sync::Mutex<()>,
}

#[derive(Default)]
pub struct Cache([Shard; SHARDS]);

fn is_held(game: &Arc<Live>) -> bool {
    Arc::strong_count(game) > 1
}

impl Cache {
    fn shard(&self, id: GameId) -> &Shard {
        &self.0[id.0 as usize % SHARDS]
    }

    pub fn get(&self, id: GameId) -> Option<Arc<Live>> {
        let game = self.shard(id).games.lock().get(&id)?.clone();
        game.idle.store(0, Ordering::Relaxed);
        Some(game)
    }

    pub fn contains(&self, id: GameId) -> bool {
        self.shard(id).games.lock().contains_key(&id)
    }

    /// Somebody is using the game just now.
    pub fn is_held(&self, id: GameId) -> bool {
        self.shard(id).games.lock().get(&id).is_some_and(is_held)
    }

    /// Gives the copy that is there already, if one is: a game is in memory once.
    pub fn insert(&self, game: Live) -> Arc<Live> {
        self.shard(game.id).games.lock().entry(game.id).or_insert_with(|| Arc::new(game)).clone()
    }

    pub fn remove(&self, id: GameId) {
        self.shard(id).games.lock().remove(&id);
    }

    /// Held while a game is read, so that a slow read cannot put back an older copy than a quick one did.
    pub async fn loading(&self, id: GameId) -> tokio::sync::MutexGuard<'_, ()> {
        self.shard(id).loading.lock().await
    }

    pub fn held(&self) -> Vec<Arc<Live>> {
        let held_in =
            |shard: &Shard| shard.games.lock().values().filter(|game| is_held(game)).cloned().collect::<Vec<_>>();
        self.0.iter().flat_map(held_in).collect()
    }
}

impl Shard {
    /// Gives how many games stay.
    fn sweep(&self, room: usize) -> usize {
        let mut games = self.games.lock();
        let mut excess = games.len().saturating_sub(room);
        let evicted: Vec<_> = games
            .extract_if(|_, game| {
                if is_held(game) {
                    return false;
                }
                let idle = game.idle.fetch_add(1, Ordering::Relaxed);
                let goes = idle >= IDLE_SECONDS || (idle > 0 && excess > 0) || game.state.lock().referee.is_finished();
                excess = excess.saturating_sub(goes.into());
                goes
            })
            .collect();
        let staying = games.len();
        // Freeing them takes longer than finding them.
        drop(games);
        drop(evicted);
        staying
    }
}

impl Hall {
    pub(super) async fn keep_evicting(self: Arc<Self>, room: usize) {
        while !self.is_closing() {
            tokio::time::sleep(Duration::from_secs(1)).await;
            let mut staying = 0;
            for shard in &self.cache.0 {
                staying += shard.sweep(room / SHARDS);
                tokio::task::yield_now().await;
            }
            self.metrics.live_games.set(staying as i64);
        }
    }
}
