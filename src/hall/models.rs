//! Uploaded models at the hall's tables. Those in use are kept in memory, up to a number of bytes.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
    time::Instant,
};

use parking_lot::Mutex;

use super::{Hall, Live, Turns, bots::Decision, referee::Referee};
use crate::{
    bots::model::ModelLimits,
    engine::Seat,
    store::ModelRow,
    wire::{AnyBot, Reason, Result, pb},
};

const BYTES_IN_MEMORY: usize = 128 << 20;
/// A graph takes memory beyond its file's size.
const LEAST_BYTES: usize = 256 << 10;
/// Each holds a few copies of its file for a moment.
const LOADS_AT_ONCE: usize = 4;

struct Loaded {
    bot: Arc<dyn AnyBot>,
    bytes: usize,
    used: Instant,
}

pub struct Models {
    /// `None` if the server takes no uploads, and offers none that it has.
    pub limits: Option<ModelLimits>,
    loaded: Mutex<HashMap<i64, Loaded>>,
    callers: Turns,
    loads: Turns,
}

impl Models {
    pub(super) fn new(limits: Option<ModelLimits>) -> Self {
        Self { limits, loaded: Mutex::default(), callers: Turns::new(1), loads: Turns::new(LOADS_AT_ONCE) }
    }

    /// Held while a model is read or checked. A caller waits behind one load of each other caller, and no more.
    pub async fn turn_to_load(&self, caller: &str) -> impl Send + use<> {
        (self.callers.take(caller).await, self.loads.take("").await)
    }

    /// A decision that waits for a thread keeps no model in memory.
    fn get(&self, id: i64) -> Option<Weak<dyn AnyBot>> {
        let mut loaded = self.loaded.lock();
        let model = loaded.get_mut(&id)?;
        model.used = Instant::now();
        Some(Arc::downgrade(&model.bot))
    }

    fn keep(&self, id: i64, bot: Arc<dyn AnyBot>, bytes: usize) {
        let (mut loaded, bytes) = (self.loaded.lock(), bytes.max(LEAST_BYTES));
        while loaded.values().map(|model| model.bytes).sum::<usize>() + bytes > BYTES_IN_MEMORY
            && let Some((&oldest, _)) = loaded.iter().min_by_key(|(_, model)| model.used)
        {
            loaded.remove(&oldest);
        }
        loaded.insert(id, Loaded { bot, bytes, used: Instant::now() });
    }
}

impl Hall {
    /// The models by which the server plays for these players, the latest first. Of every kind if `kind` is 0.
    pub async fn models_of(&self, players: &[&str], kind: i32) -> Result<Vec<ModelRow>> {
        let mut models = if self.models.limits.is_some() { self.store.models_of(players).await? } else { Vec::new() };
        models.retain(|model| kind == 0 || model.kind == i64::from(kind));
        Ok(models)
    }

    pub(super) async fn ask_model(&self, game: &Live, id: i64, referee: &Referee, seat: Seat) -> Result<pb::Action> {
        let (kind, thinkers, mut turn) = (referee.kind, &self.bots.thinkers, None);
        loop {
            let decision = Decision::of(referee, seat)?;
            if let Some(bot) = self.models.get(id) {
                turn = None;
                match thinkers.run(game.share(), move || bot.upgrade().map(|bot| decision.make(&*bot))).await? {
                    Some(chosen) => return Ok(chosen?.1),
                    None => continue,
                }
            }
            if turn.is_none() {
                // Another game may load it meanwhile.
                turn = Some(self.models.turn_to_load(game.caller()).await);
                continue;
            }
            let file =
                self.store.model_file(id).await?.ok_or_else(|| Reason::NoSuchModel.because("its model is gone"))?;
            let bytes = file.len();
            // It was within the limits of its day.
            let load = move || kind.model_bot(file, ModelLimits::OWN).map(|bot| (decision.make(&*bot), bot));
            let (chosen, bot) = thinkers.run(game.share(), load).await??;
            self.models.keep(id, bot, bytes);
            return Ok(chosen?.1);
        }
    }
}
