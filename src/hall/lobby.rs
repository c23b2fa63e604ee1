//! Matchmaking. Seeks wait in the database, so that seekers on different servers meet; the write that creates
//! a game claims its seeks, so each is seated once.

use std::{collections::HashMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use prost::Message;
use rand::seq::SliceRandom;
use tokio::{
    sync::{Notify, oneshot},
    time::{Instant, timeout},
};

use super::{
    Caller, Error, GameId, HEARTBEAT, Hall, Reason, Result,
    advance::ToTheEnd,
    create::{Plan, bare_setup, kind_of, lot, millis, seat_of_bot, seat_of_caller},
    history::Decks,
    secrets::Secrets,
};
use crate::{engine::Seed, store::SeekRow, wire::pb};

/// How often the list is read while somebody seeks here: for other servers' seekers, and for waits that are up.
const LOOK_AGAIN: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Lobby {
    /// Those who are connected to this server.
    seekers: Mutex<HashMap<i64, Seeker>>,
    changed: Notify,
}

struct Seeker {
    /// The list of its address, which its game counts against.
    address: String,
    /// When bots may take the empty seats, and which.
    fill: Option<(Instant, String)>,
    /// When its row was known to be stored.
    listed: Option<Instant>,
    seated: oneshot::Sender<GameId>,
}

impl Lobby {
    pub fn turn_away(&self) {
        self.seekers.lock().clear();
        self.changed.notify_one();
    }
}

/// A place in the lobby, which is given up when this is dropped.
pub struct Seek {
    hall: Arc<Hall>,
    id: i64,
    player_id: String,
    seated: oneshot::Receiver<GameId>,
}

impl Seek {
    /// The seeker's seat, or a heartbeat.
    pub async fn next(&mut self) -> Result<pb::SeekResponse> {
        let Ok(seated) = timeout(HEARTBEAT, &mut self.seated).await else { return Ok(pb::SeekResponse::default()) };
        let game = self.hall.cached(seated.map_err(|_| Error::shutting_down())?).await?;
        let seat = game.state.lock().referee.setup.seats.iter().position(|seat| seat.player_id == self.player_id);
        let seat = seat.ok_or_else(|| Reason::Internal.because("the lobby lost this seat; seek again"))?;
        Ok(pb::SeekResponse { game_id: game.id.to_string(), seat: seat as u32, token: game.secrets.token(seat) })
    }
}

impl Drop for Seek {
    fn drop(&mut self) {
        self.hall.lobby.seekers.lock().remove(&self.id);
        self.hall.lobby.changed.notify_one();
    }
}

impl Hall {
    pub async fn seek(self: &Arc<Self>, caller: Caller, request: pb::SeekRequest) -> Result<Seek> {
        let player_id = caller.signed_in()?.id.clone();
        let kind = kind_of(request.kind)?;
        let terms = bare_setup(kind, request.seats as usize, request.clock)?;
        let bot = if request.fill_bot.is_empty() { "normal" } else { &request.fill_bot };
        let rated_bots = || kind.bots.iter().filter(|bot| bot.rating.is_some()).map(|bot| bot.name);
        if !rated_bots().any(|name| name == bot) {
            let names = rated_bots().collect::<Vec<_>>().join(", ");
            return Err(Reason::UnknownBot.because(format!("fill_bot must be a bot that is on the ladder: {names}")));
        }
        let wait = Duration::from_millis(millis("fill_after", request.fill_after)?);
        let fill = request.fill_after.map(|_| (Instant::now() + wait, bot.to_owned()));
        self.check_room_for_game(&caller).await?;
        let any = || rand::random::<u32>() as usize;
        let deck = self.bring_deck(kind, &caller, request.deck.as_ref(), any, &mut Decks::default()).await?;

        let id = GameId::next().0;
        let row = SeekRow {
            id,
            server: self.store.server_id(),
            terms: terms.encode_to_vec(),
            seat: pb::SeatSetup { deck, ..seat_of_caller(&caller) }.encode_to_vec(),
            takes_bots: fill.is_some(),
            game_id: None,
        };
        let (sender, seated) = oneshot::channel();
        self.lobby
            .seekers
            .lock()
            .insert(id, Seeker { address: caller.address_list(), fill, listed: None, seated: sender });
        let seek = Seek { hall: self.clone(), id, player_id, seated };
        self.check_open()?;
        ToTheEnd(Some(Box::pin(async move {
            let lobby = &seek.hall.lobby;
            seek.hall.store.add_seek(&row).await?;
            lobby.seekers.lock().entry(id).and_modify(|seeker| seeker.listed = Some(Instant::now()));
            lobby.changed.notify_one();
            Ok(seek)
        })))
        .await
    }

    pub(super) async fn keep_matching(self: Arc<Self>) {
        loop {
            let is_settled = self.match_seekers().await.is_ok() && self.lobby.seekers.lock().is_empty();
            if self.is_closing() {
                return;
            }
            let changed = self.lobby.changed.notified();
            if is_settled {
                changed.await;
            } else {
                timeout(LOOK_AGAIN, changed).await.ok();
            }
        }
    }

    async fn match_seekers(self: &Arc<Self>) -> Result<()> {
        let mut by_terms: HashMap<Vec<u8>, Vec<(SeekRow, pb::SeatSetup)>> = HashMap::new();
        for row in self.open_seeks().await? {
            if let Ok(seat) = pb::SeatSetup::decode(&row.seat[..]) {
                by_terms.entry(row.terms.clone()).or_default().push((row, seat));
            }
        }
        for (terms, mut waiting) in by_terms {
            let Ok(terms) = pb::GameSetup::decode(&terms[..]) else { continue };
            while let Some((table, bot)) = self.next_table(&mut waiting, terms.seats.len()) {
                let (table, rest) = waiting.into_iter().partition(|(row, _)| table.contains(&row.id));
                waiting = rest;
                self.seat_seekers(terms.clone(), table, &bot).await?;
                self.lobby.changed.notify_one();
            }
        }
        Ok(())
    }

    /// Reads the list, tells this server's seekers of their games, and clears away those who have gone.
    async fn open_seeks(&self) -> Result<Vec<SeekRow>> {
        let read_at = Instant::now();
        let mut rows = self.store.seeks().await?;
        let mut gone = Vec::new();
        {
            let mut seekers = self.lobby.seekers.lock();
            // A server that was taken for dead has lost its rows. Its seekers are told to call again.
            let stored: std::collections::HashSet<_> = rows.iter().map(|row| row.id).collect();
            seekers.retain(|id, seeker| stored.contains(id) || seeker.listed.is_none_or(|listed| listed >= read_at));
            for row in rows.iter().filter(|row| row.server == self.store.server_id()) {
                if let Some(game) = row.game_id
                    && let Some(seeker) = seekers.remove(&row.id)
                {
                    seeker.seated.send(GameId(game)).ok();
                }
                if !seekers.contains_key(&row.id) {
                    gone.push(row.id);
                }
            }
        }
        for &id in &gone {
            self.store.remove_seek(id).await?;
        }
        rows.retain(|row| row.game_id.is_none() && !gone.contains(&row.id));
        Ok(rows)
    }

    /// The seeks of the next table that this server should seat, and the bot for its empty seats.
    fn next_table(&self, waiting: &mut Vec<(SeekRow, pb::SeatSetup)>, seats: usize) -> Option<(Vec<i64>, String)> {
        let seekers = self.lobby.seekers.lock();
        waiting.retain(|(row, _)| row.server != self.store.server_id() || seekers.contains_key(&row.id));
        // The longest waiting first, and each player once.
        let gather = |first: Option<&(SeekRow, pb::SeatSetup)>, with_bots: bool| {
            let mut table: Vec<(i64, String)> = Vec::new();
            for (row, seat) in first.into_iter().chain(waiting.iter()).filter(|(row, _)| row.takes_bots || !with_bots) {
                if table.len() < seats && table.iter().all(|(_, player)| *player != seat.player_id) {
                    table.push((row.id, seat.player_id.clone()));
                }
            }
            table.into_iter().map(|(id, _)| id).collect::<Vec<_>>()
        };
        let full = gather(None, false);
        if full.len() == seats && full.iter().any(|id| seekers.contains_key(id)) {
            return Some((full, String::new()));
        }
        waiting.iter().find_map(|seek| {
            let (from, bot) = seekers.get(&seek.0.id)?.fill.as_ref()?;
            (*from <= Instant::now()).then(|| (gather(Some(seek), true), bot.clone()))
        })
    }

    async fn seat_seekers(
        self: &Arc<Self>,
        terms: pb::GameSetup,
        table: Vec<(SeekRow, pb::SeatSetup)>,
        bot: &str,
    ) -> Result<()> {
        let kind = kind_of(terms.kind)?;
        let seed = Seed::from_os();
        let (seeks, mut seats): (Vec<_>, Vec<_>) = table.into_iter().map(|(row, seat)| (row.id, seat)).unzip();
        let owner = seats.first().map(|seat| seat.player_id.clone()).unwrap_or_default();
        let mut decks = Decks::default();
        for seat in &seats {
            self.shelf.fetch(&self.store, &seat.deck, &mut decks).await?;
        }
        for empty in seats.len()..terms.seats.len() {
            let deck = self.bring_deck(kind, &Caller::default(), None, || lot(&seed, empty), &mut decks).await?;
            seats.push(pb::SeatSetup { deck, ..seat_of_bot(bot) });
        }
        seats.shuffle(&mut rand::rng());
        let mut secrets = Secrets::new(seats.len(), false);
        let address = seeks.iter().find_map(|id| Some(self.lobby.seekers.lock().get(id)?.address.clone()));
        secrets.address = address.unwrap_or_default();
        let setup = pb::GameSetup { seed: seed.0.to_vec(), seats, spectators: true, rated: true, ..terms };
        self.store_game(Plan { setup, decks, secrets, owner, request: None, seeks }).await.map(drop)
    }
}
