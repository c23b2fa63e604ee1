//! Bringing games from the database into memory, and up to date.

use std::sync::Arc;

use prost::Message;

use super::{
    GameId, Hall, Live,
    decks::DeckStore,
    history::{GameDecks, History, decode_step},
    live::State,
    referee::Referee,
    secrets::Secrets,
};
use crate::{
    engine::{Outcome, Seat},
    store::{GameRow, Store},
    wire::{Choice, Error, Kind, Position, Reason, Registry, Result, contain, pb},
};

impl Hall {
    /// The game, with every step that any server has acknowledged.
    pub async fn game(self: &Arc<Self>, id: &str) -> Result<Arc<Live>> {
        self.fresh(GameId::parse(id)?).await
    }

    pub(super) async fn fresh(self: &Arc<Self>, id: GameId) -> Result<Arc<Live>> {
        let game = self.cached(id).await?;
        if self.store.is_shared() {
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

    fn archive(&self) -> Archive<'_> {
        Archive { store: &self.store, registry: self.registry, decks: &self.decks }
    }

    async fn load(self: &Arc<Self>, id: GameId) -> Result<Arc<Live>> {
        let _alone = self.cache.loading(id).await;
        if let Some(game) = self.cache.get(id) {
            return Ok(game);
        }
        let (game, row) = self.archive().read(id).await.inspect_err(|error| {
            if error.reason == Reason::DamagedData {
                game_log!(ERROR, id, %error, "cannot open the game");
            }
        })?;
        let game = self.cache.insert(game);
        if self.keeps(&row) {
            self.schedule(&game, &mut game.state.lock(), true);
        }
        Ok(game)
    }

    /// Takes the steps that are stored but not yet in memory. If the database has gone back in time, and lacks the
    /// latest step that memory holds, the game is read anew.
    pub(super) async fn catch_up(self: &Arc<Self>, game: &Arc<Live>) -> Result<()> {
        let (version, latest, reloads) = {
            let state = game.state.lock();
            state.check_stored()?;
            (state.referee.version, state.history.latest().to_vec(), state.reloads)
        };
        let rows = self.store.steps_from(game.id.0, version).await?;
        let rows = match rows.split_first() {
            Some((first, later)) if *first == (version.into(), latest) => later,
            _ => return self.reload(game, reloads).await,
        };
        if rows.is_empty() {
            return Ok(());
        }
        let mut brought = GameDecks::default();
        let steps =
            decode(&self.decks, game.kind, rows, &mut brought).await.map_err(|error| damaged(game.id, error))?;

        let mut state = game.state.lock();
        // Another caller may have taken some of them meanwhile, or read the whole game.
        if state.reloads != reloads || (state.referee.version - version) as usize >= rows.len() {
            return Ok(());
        }
        let taken = (state.referee.version - version) as usize;
        state.history.decks.add_all(brought);
        let mut referee = state.referee.clone();
        follow(&mut referee, &rows[taken..], &steps[taken..], &state.history.decks)
            .map_err(|error| damaged(game.id, error))?;
        rows[taken..].iter().for_each(|(_, body)| state.history.push(body));
        state.referee = referee;
        // The server that stores a step becomes the keeper.
        self.schedule(game, &mut state, !self.store.is_shared());
        drop(state);
        game.changed.notify_waiters();
        Ok(())
    }

    /// Puts what is stored in the place of a history that the database has lost.
    async fn reload(self: &Arc<Self>, game: &Arc<Live>, reloads: u32) -> Result<()> {
        let read = match self.archive().read(game.id).await {
            Err(error) if error.is_transient() => return Err(error),
            read => read,
        };
        let mut state = game.state.lock();
        if state.reloads != reloads {
            return state.check_stored();
        }
        game_log!(WARN, game.id, version = state.referee.version, "the database has lost steps of this game");
        state.reloads += 1;
        match read {
            Ok((stored, row)) => {
                let stored = stored.state.into_inner();
                (state.referee, state.history, state.touched) = (stored.referee, stored.history, None);
                self.schedule(game, &mut state, self.keeps(&row));
            }
            Err(error) => {
                state.gone = Some(error);
                self.schedule(game, &mut state, false);
            }
        }
        let stored = state.check_stored();
        drop(state);
        if stored.is_err() {
            self.cache.remove(game.id);
        }
        game.changed.notify_waiters();
        stored
    }
}

/// The digests of the decks that a stored game names, in its set-up and in its joins.
pub async fn named_decks(store: &Store, id: GameId, setup: &[u8]) -> Result<Vec<Vec<u8>>> {
    let read = async {
        let mut seats = pb::GameSetup::decode(setup).map_err(|_| unreadable_setup())?.seats;
        if seats.iter().any(|seat| seat.invited) {
            for (_, body) in store.steps_after(id.0, 0).await?.iter().take(seats.len()) {
                seats.extend(decode_step(body)?.joiner);
            }
        }
        Ok(seats.into_iter().map(|seat| seat.deck).collect())
    };
    read.await.map_err(|error| damaged(id, error))
}

fn unreadable_setup() -> Error {
    Reason::DamagedData.because("its set-up cannot be read")
}

/// All that it takes to read stored games.
pub struct Archive<'a> {
    pub store: &'a Store,
    pub registry: &'static Registry,
    pub decks: &'a DeckStore,
}

impl Archive<'_> {
    /// Replays a stored game from its first step, and compares the end with its stored summary.
    pub async fn check(&self, id: GameId) -> Result<()> {
        self.read(id).await.map(drop)
    }

    /// Shows `on_choice` each decision of a finished game, but for those of a stand-in, and gives the outcome. `None` if
    /// the game is not over, or was abandoned.
    pub async fn decisions(
        &self,
        id: GameId,
        mut on_choice: impl FnMut(&dyn Position, Seat, Choice) -> Result<()>,
    ) -> Result<Option<Outcome>> {
        let State { referee: end, history, .. } = self.read(id).await?.0.state.into_inner();
        let Some((outcome, _)) = end.result.filter(|(_, why)| *why != pb::EndReason::Abandoned) else {
            return Ok(None);
        };
        let mut referee = history.start(None)?;
        for step in history.steps_after(0) {
            let seat = step.seat as Seat;
            if let Some(action) = step.action.clone().filter(|_| referee.seats[seat].left.is_none()) {
                on_choice(referee.turn_of(seat)?, seat, Choice::Action(action))?;
            }
            referee.apply(&step, &history.decks, None)?;
        }
        Ok(Some(outcome))
    }

    async fn read(&self, id: GameId) -> Result<(Live, GameRow)> {
        let read = async {
            // In this order the steps are at least as new as the row.
            let row = self.store.game(id.0).await?.ok_or_else(GameId::unknown)?;
            let rows = self.store.steps_after(id.0, 0).await?;
            let unreadable = |_| unreadable_setup();
            let setup = Arc::new(pb::GameSetup::decode(&row.setup[..]).map_err(unreadable)?);
            let secrets = Secrets::decode(&row.secrets[..]).map_err(unreadable)?;
            let summary = pb::GameSummary::decode(&row.summary[..]).map_err(unreadable)?;
            if !secrets.fit(setup.seats.len()) {
                return Err(Reason::DamagedData.because("its tokens cannot be read"));
            }
            let (kind, mut decks) = (self.registry.of_setup(&setup)?, GameDecks::default());
            for seat in &setup.seats {
                self.decks.fetch(kind, &seat.deck, &mut decks).await?;
            }
            let steps = decode(self.decks, kind, &rows, &mut decks).await?;
            let mut history = History::new(kind, setup, decks);
            let mut referee = history.start(None)?;
            follow(&mut referee, &rows, &steps, &history.decks)?;
            if summary.result.is_some() && summary.result != referee.game_result() {
                return Err(Reason::DamagedData.because("its steps do not lead to its stored result"));
            }
            rows.iter().for_each(|(_, body)| history.push(body));
            Ok((Live::new(id, secrets, row.owner.clone(), referee, history), row))
        };
        read.await.map_err(|error| damaged(id, error))
    }
}

/// Decodes steps, and adds the decks of those who joined.
async fn decode(
    stored: &DeckStore,
    kind: &Kind,
    rows: &[(i64, Vec<u8>)],
    decks: &mut GameDecks,
) -> Result<Vec<pb::Step>> {
    let steps = rows.iter().map(|(_, body)| decode_step(body)).collect::<Result<Vec<_>>>()?;
    for joiner in steps.iter().filter_map(|step| step.joiner.as_ref()) {
        stored.fetch(kind, &joiner.deck, decks).await?;
    }
    Ok(steps)
}

fn follow(referee: &mut Referee, rows: &[(i64, Vec<u8>)], steps: &[pb::Step], decks: &GameDecks) -> Result<()> {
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
    if error.is_transient() || matches!(error.reason, Reason::NoSuchGame | Reason::NotHosted) {
        return error;
    }
    Reason::DamagedData.because(format!("the stored game {id} is damaged: {error}"))
}
