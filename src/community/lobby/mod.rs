//! Seeking a game. Seeks wait in the database, so that seekers on different servers meet; the write that creates
//! a game claims its seeks, so each is seated once.

mod matching;

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use parking_lot::Mutex;
use prost::Message;
use tokio::{
    sync::{Notify, oneshot},
    time::{Instant, timeout},
};

use super::Retry;
use crate::{
    hall::{Brought, Caller, GameId, HEARTBEAT, Hall, ToTheEnd, bare_setup, millis, seat_of_caller},
    store::NewSeek,
    wire::{Error, Reason, Result, pb},
};

pub struct Lobby {
    hall: Arc<Hall>,
    work: Mutex<Work>,
    changed: Notify,
}

/// This server's seekers, and what has to be done for them.
#[derive(Default)]
struct Work {
    seekers: HashMap<i64, Seeker>,
    /// The terms on which somebody has arrived.
    arrivals: HashSet<Vec<u8>>,
    /// When bots may take a seek's empty seats, with the seek's terms and the bot.
    fills: BTreeMap<(Instant, i64), (Vec<u8>, String)>,
    /// Seeks whose rows are to be removed.
    ended: Vec<i64>,
}

struct Seeker {
    /// When its row was known to be stored.
    listed: Option<Instant>,
    seated: oneshot::Sender<GameId>,
}

impl Lobby {
    pub(super) fn open(hall: Arc<Hall>) -> Arc<Self> {
        let lobby = Arc::new(Self { hall, work: Mutex::default(), changed: Notify::new() });
        tokio::spawn(lobby.clone().keep_matching());
        lobby
    }

    pub(super) fn turn_away(&self) {
        let work = &mut *self.work.lock();
        work.ended.extend(work.seekers.drain().map(|(id, _)| id));
        self.changed.notify_one();
    }
}

/// A place in the lobby, which is given up when this is dropped.
pub struct Seek {
    lobby: Arc<Lobby>,
    id: i64,
    player_id: String,
    fill_at: Option<Instant>,
    seated: oneshot::Receiver<GameId>,
}

impl Seek {
    /// The seeker's seat, or a heartbeat.
    pub async fn next(&mut self) -> Result<pb::SeekResponse> {
        let Ok(seated) = timeout(HEARTBEAT, &mut self.seated).await else { return Ok(pb::SeekResponse::default()) };
        let game = self.lobby.hall.cached(seated.map_err(|_| Error::shutting_down())?).await?;
        let lost = || Reason::Internal.because("the lobby lost this seat; seek again");
        let (seat, token) = game.seat_of_player(&self.player_id).ok_or_else(lost)?;
        Ok(pb::SeekResponse { game_id: game.id.to_string(), seat: seat as u32, token })
    }

    fn seat_in(self, game_id: &str) -> Result<Self> {
        let game = GameId(game_id.parse().map_err(|_| GameId::unknown())?);
        self.lobby.work.lock().seat(self.id, game);
        Ok(self)
    }
}

impl Work {
    fn seat(&mut self, id: i64, game: GameId) {
        if let Some(seeker) = self.seekers.remove(&id) {
            seeker.seated.send(game).ok();
        }
        self.ended.push(id);
    }
}

impl Drop for Seek {
    fn drop(&mut self) {
        let mut work = self.lobby.work.lock();
        if work.seekers.remove(&self.id).is_some() {
            work.ended.push(self.id);
        }
        if let Some(at) = self.fill_at {
            work.fills.remove(&(at, self.id));
        }
        self.lobby.changed.notify_one();
    }
}

impl Lobby {
    pub async fn seek(self: &Arc<Self>, caller: Caller, request: pb::SeekRequest) -> Result<Seek> {
        let player_id = caller.signed_in()?.id.clone();
        let hall = &self.hall;
        let kind = hall.registry.kind(request.kind)?;
        let terms = bare_setup(kind, request.seats as usize, request.clock, &request.options)?.encode_to_vec();
        let usual_bot = if kind.has_bot("normal") { "normal" } else { "random" };
        let bot = if request.fill_bot.is_empty() { usual_bot } else { &request.fill_bot };
        let rated_bots = || kind.bots.iter().filter(|bot| bot.rating.is_some()).map(|bot| bot.name);
        if !rated_bots().any(|name| name == bot) {
            let names = rated_bots().collect::<Vec<_>>().join(", ");
            return Err(Reason::UnknownBot.because(format!("fill_bot must be a bot that is on the ladder: {names}")));
        }
        let wait = Duration::from_millis(millis("fill_after", request.fill_after)?);
        let fill_at = request.fill_after.map(|_| Instant::now() + wait);
        let retry = Retry::of("Seek", &player_id, &request.request_id, &request)?;
        let receipt = retry.receipt("");

        let (id, (sender, seated)) = (GameId::next().0, oneshot::channel());
        self.work.lock().seekers.insert(id, Seeker { listed: None, seated: sender });
        let seek = Seek { lobby: self.clone(), id, player_id, fill_at, seated };
        hall.check_open()?;

        let turn = hall.quota.turn(&caller).await;
        let admitted = async {
            hall.quota.check_room(&caller, receipt.as_ref()).await?;
            hall.decks.bring(kind, &caller, request.deck.as_ref(), || rand::random::<u32>() as usize).await
        };
        let deck = match admitted.await {
            Ok(deck) => deck,
            Err(refusal) => return seek.seat_in(&retry.answer_despite(&hall.store, refusal).await?),
        };
        let seat = Brought::seat(deck.as_ref(), seat_of_caller(&caller));
        let bot = bot.to_owned();
        ToTheEnd(Some(Box::pin(async move {
            let (lobby, _turn) = (seek.lobby.clone(), turn);
            let row = NewSeek {
                id,
                terms: &terms,
                player_id: &seek.player_id,
                address: &caller.address_list(),
                seat: &seat.encode_to_vec(),
                takes_bots: fill_at.is_some(),
                deck: deck.as_ref().map_or("", |deck| &deck.recorded.json),
                receipt: receipt.as_ref(),
            };
            if !lobby.hall.store.add_seek(&row).await? {
                return seek.seat_in(&retry.answered(&lobby.hall.store).await?.ok_or_else(Error::shutting_down)?);
            }
            let mut work = lobby.work.lock();
            work.seekers.entry(id).and_modify(|seeker| seeker.listed = Some(Instant::now()));
            work.fills.extend(fill_at.map(|at| ((at, id), (terms.clone(), bot))));
            work.arrivals.insert(terms);
            lobby.changed.notify_one();
            Ok(seek)
        })))
        .await
    }
}
