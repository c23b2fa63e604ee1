//! Bringing games from the database into memory, and up to date.

use std::sync::Arc;

use prost::Message;

use super::{
    Error, GameId, Hall, Live, Reason, Result,
    error::contain,
    history::{Decks, History, decode_step},
    referee::Referee,
    secrets::Secrets,
    shelf::Shelf,
};
use crate::{
    store::{GameRow, Store},
    wire::pb,
};

impl Hall {
    /// The game, with every step that any server has acknowledged.
    pub async fn game(self: &Arc<Self>, id: &str) -> Result<Arc<Live>> {
        self.fresh(GameId::parse(id)?).await
    }

    pub(super) async fn fresh(self: &Arc<Self>, id: GameId) -> Result<Arc<Live>> {
        let game = self.cached(id).await?;
        if self.store.is_shared() && !game.state.lock().referee.is_finished() {
            Box::pin(self.catch_up(&game)).await?;
        }
        Ok(game)
    }

    /// The game as this server last saw it. That is enough for a write, which fails if it was behind.
    pub async fn cached(self: &Arc<Self>, id: GameId) -> Result<Arc<Live>> {
        match self.cache.get(id) {
            Some(game) => Ok(game),
            // Boxed, so that the futures of the usual case stay small.
            None => Box::pin(self.load(id)).await,
        }
    }

    async fn load(self: &Arc<Self>, id: GameId) -> Result<Arc<Live>> {
        let _alone = self.cache.loading(id).await;
        if let Some(game) = self.cache.get(id) {
            return Ok(game);
        }
        let (game, row) = read_game(&self.store, &self.shelf, id).await.inspect_err(|error| {
            if error.reason == Reason::DamagedData {
                game_log!(ERROR, id, %error, "cannot open the game");
            }
        })?;
        let game = self.cache.insert(game);
        if row.keeper == Some(self.store.server_id()) {
            self.tend(&game, &mut game.state.lock(), true);
        }
        Ok(game)
    }

    /// Takes the steps that are stored but not yet in memory.
    pub(super) async fn catch_up(self: &Arc<Self>, game: &Arc<Live>) -> Result<()> {
        let version = game.state.lock().referee.version;
        let rows = self.store.steps_after(game.id.0, version).await?;
        if rows.is_empty() {
            return Ok(());
        }
        let mut decks = game.state.lock().history.decks.clone();
        let steps =
            decode(&self.store, &self.shelf, &rows, &mut decks).await.map_err(|error| damaged(game.id, error))?;
        let mut state = game.state.lock();
        // Another caller may have taken some of them meanwhile.
        let taken = (state.referee.version - version) as usize;
        if taken >= rows.len() {
            return Ok(());
        }
        let mut referee = state.referee.clone();
        follow(&mut referee, &rows[taken..], &steps[taken..], &decks).map_err(|error| damaged(game.id, error))?;
        rows[taken..].iter().for_each(|(_, body)| state.history.push(body));
        state.history.decks = decks;
        state.referee = referee;

        // The server that stores anything but an action becomes the keeper.
        if state.referee.needs_keeper() && steps.iter().any(|step| step.r#type() != pb::StepType::Unspecified) {
            self.reconcile_soon(vec![game.id]);
        }
        let is_kept = state.is_kept;
        self.tend(game, &mut state, is_kept);
        drop(state);
        game.changed.notify_waiters();
        Ok(())
    }
}

/// Replays a stored game from its first step, and compares the end with its stored summary.
pub async fn check_game(store: &Store, shelf: &Shelf, id: GameId) -> Result<()> {
    read_game(store, shelf, id).await.map(drop)
}

async fn read_game(store: &Store, shelf: &Shelf, id: GameId) -> Result<(Live, GameRow)> {
    let read = async {
        // In this order the steps are at least as new as the row.
        let row = store.game(id.0).await?.ok_or_else(GameId::unknown)?;
        let rows = store.steps_after(id.0, 0).await?;
        let unreadable = |_| Reason::DamagedData.because("its set-up cannot be read");
        let setup = Arc::new(pb::GameSetup::decode(&row.setup[..]).map_err(unreadable)?);
        let secrets = Secrets::decode(&row.secrets[..]).map_err(unreadable)?;
        let summary = pb::GameSummary::decode(&row.summary[..]).map_err(unreadable)?;
        if !secrets.fit(setup.seats.len()) {
            return Err(Reason::DamagedData.because("its tokens cannot be read"));
        }
        let mut decks = Decks::default();
        for seat in &setup.seats {
            shelf.fetch(store, &seat.deck, &mut decks).await?;
        }
        let steps = decode(store, shelf, &rows, &mut decks).await?;
        let mut referee = contain(|| Referee::start(setup.clone(), &decks, None))?;
        follow(&mut referee, &rows, &steps, &decks)?;
        if summary.result.is_some() && summary.result != referee.game_result() {
            return Err(Reason::DamagedData.because("its steps do not lead to its stored result"));
        }
        let mut history = History::new(setup, decks);
        rows.iter().for_each(|(_, body)| history.push(body));
        Ok((Live::new(id, secrets, row.owner.clone(), referee, history), row))
    };
    read.await.map_err(|error| damaged(id, error))
}

/// Decodes steps, and adds the decks of those who joined.
async fn decode(store: &Store, shelf: &Shelf, rows: &[(i64, Vec<u8>)], decks: &mut Decks) -> Result<Vec<pb::Step>> {
    let steps = rows.iter().map(|(_, body)| decode_step(body)).collect::<Result<Vec<_>>>()?;
    for joiner in steps.iter().filter_map(|step| step.joiner.as_ref()) {
        shelf.fetch(store, &joiner.deck, decks).await?;
    }
    Ok(steps)
}

fn follow(referee: &mut Referee, rows: &[(i64, Vec<u8>)], steps: &[pb::Step], decks: &Decks) -> Result<()> {
    for ((version, _), step) in rows.iter().zip(steps) {
        let expected = referee.version + 1;
        if *version != i64::from(expected) {
            return Err(Reason::DamagedData.because(format!("step {expected} is missing")));
        }
        // Not the rules' own sentence, which may name a seat's cards to whoever asked.
        contain(|| referee.apply(step, decks, None))
            .map_err(|_| Reason::DamagedData.because(format!("step {expected} is not one that the rules allow")))?;
    }
    Ok(())
}

fn damaged(id: GameId, error: Error) -> Error {
    if error.is_passing() || error.reason == Reason::NoSuchGame {
        return error;
    }
    Reason::DamagedData.because(format!("the stored game {id} is damaged: {error}"))
}
