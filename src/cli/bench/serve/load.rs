//! Random players in every seat, who start a new game as soon as one ends.
//!
//! An action's latency runs from sending it until a view that includes it reaches a seat of its game.

use std::{collections::HashMap, sync::Arc, time::Instant};

use parking_lot::Mutex;
use tokio::{sync::mpsc, task::JoinSet};
use tonic::Status;

use super::link::{Incoming, Link, Outgoing};
use crate::wire::pb::{self, play_request, play_response, seat_access::Access};

const CREATE_GAME: &str = "/cardhall.v1.GameService/CreateGame";
const GET_VIEW: &str = "/cardhall.v1.GameService/GetView";
const SUBMIT_ACTION: &str = "/cardhall.v1.GameService/SubmitAction";
const PLAY: &str = "/cardhall.v1.GameService/Play";

type Players = JoinSet<Result<(), Status>>;

#[derive(Default)]
pub struct Tally {
    pub latencies_us: Vec<u32>,
    pub games: u64,
}

/// A game's actions that are on their way: when each was sent, and the last version that cannot include it.
type Pending = Arc<Mutex<Vec<(Instant, u32)>>>;

/// A seat on a `Play` stream. Its table learns of the game's end when the last sender has gone.
struct StreamedSeat {
    pending: Pending,
    _playing: mpsc::Sender<()>,
}

struct Stream {
    requests: Mutex<Outgoing>,
    seats: Mutex<HashMap<u64, StreamedSeat>>,
}

pub struct Load {
    game: pb::CreateGameRequest,
    links: Vec<Link>,
    scatter: bool,
    tally: Mutex<Tally>,
}

impl Load {
    pub fn new(game: pb::CreateGameRequest, links: Vec<Link>, scatter: bool) -> Self {
        Self { game, links, scatter, tally: Mutex::default() }
    }

    pub fn take_tally(&self) -> Tally {
        std::mem::take(&mut self.tally.lock())
    }

    fn link_of(&self, table: usize, seat: usize) -> usize {
        (table + if self.scatter { seat } else { 0 }) % self.links.len()
    }

    async fn create(&self, table: usize) -> Result<(String, Vec<String>), Status> {
        let created: pb::CreateGameResponse = self.links[self.link_of(table, 0)].call(CREATE_GAME, &self.game).await?;
        let token = |seat: pb::SeatAccess| seat.access.map(|(Access::Token(secret) | Access::Invite(secret))| secret);
        Ok((created.game_id, created.seats.into_iter().filter_map(token).collect()))
    }

    /// Times the actions that this view includes, and picks an answer to its decision, if it has one.
    fn answer(&self, view: &pb::View, pending: &Pending) -> Option<(u32, u32)> {
        let (now, mut pending) = (Instant::now(), pending.lock());
        let arrived = pending.extract_if(.., |(_, before)| *before < view.version);
        self.tally.lock().latencies_us.extend(arrived.map(|(sent, _)| (now - sent).as_micros() as u32));
        let decision = view.decision.as_ref()?;
        let before = view.version + pending.len() as u32;
        pending.push((now, before));
        Some((decision.id, rand::random_range(0..decision.legal_count.max(decision.legal_actions.len() as u32))))
    }

    pub fn start_unary(self: &Arc<Self>, tables: usize, players: &mut Players) {
        for table in 0..tables {
            let load = self.clone();
            players.spawn(async move {
                loop {
                    let (game_id, tokens) = load.create(table).await?;
                    let pending = Pending::default();
                    let seats = tokens.iter().enumerate();
                    let seats = seats
                        .map(|(seat, token)| load.play_unary(load.link_of(table, seat), &game_id, token, &pending));
                    futures_util::future::try_join_all(seats).await?;
                    load.tally.lock().games += 1;
                }
            });
        }
    }

    async fn play_unary(&self, link: usize, game_id: &str, token: &str, pending: &Pending) -> Result<(), Status> {
        let (link, mut view) = (&self.links[link], pb::View::default());
        loop {
            let (game_id, token) = (game_id.to_owned(), token.to_owned());
            let next = match self.answer(&view, pending) {
                Some((decision_id, index)) => {
                    let choice = Some(pb::submit_action_request::Choice::Index(index));
                    let request = pb::SubmitActionRequest { game_id, token, decision_id, choice, wait: true };
                    link.call::<pb::SubmitActionResponse>(SUBMIT_ACTION, &request).await?.view
                }
                None if view.result.is_some() => return Ok(()),
                None => {
                    let request = pb::GetViewRequest { game_id, token, wait: true };
                    link.call::<pb::GetViewResponse>(GET_VIEW, &request).await?.view
                }
            };
            view = next.unwrap_or_default();
        }
    }

    pub async fn start_stream(self: &Arc<Self>, tables: usize, players: &mut Players) -> Result<(), Status> {
        let mut streams = Vec::new();
        for link in &self.links {
            let (requests, response) = link.start(PLAY).await?;
            let stream = Arc::new(Stream { requests: Mutex::new(requests), seats: Mutex::default() });
            players.spawn(self.clone().answer_stream(stream.clone(), Incoming::of(response).await?));
            streams.push(stream);
        }
        let streams: Arc<[_]> = streams.into();
        for table in 0..tables {
            let (load, streams) = (self.clone(), streams.clone());
            players.spawn(async move {
                loop {
                    let (game_id, tokens) = load.create(table).await?;
                    let (pending, (playing, mut ended)) = (Pending::default(), mpsc::channel(1));
                    for (seat, token) in tokens.into_iter().enumerate() {
                        let (stream, tag) = (&streams[load.link_of(table, seat)], (table << 8 | seat) as u64);
                        stream
                            .seats
                            .lock()
                            .insert(tag, StreamedSeat { pending: pending.clone(), _playing: playing.clone() });
                        stream.send(play_request::Request::Attach(pb::PlayAttach {
                            game_id: game_id.clone(),
                            token,
                            tag,
                        }));
                    }
                    drop(playing);
                    ended.recv().await;
                    load.tally.lock().games += 1;
                }
            });
        }
        Ok(())
    }

    async fn answer_stream(self: Arc<Self>, stream: Arc<Stream>, mut responses: Incoming) -> Result<(), Status> {
        while let Some(pb::PlayResponse { tag, response }) = responses.next().await? {
            let view = match response {
                Some(play_response::Response::View(view)) => view,
                Some(play_response::Response::Refusal(refusal)) => {
                    return Err(Status::new(refusal.code.into(), refusal.message));
                }
                _ => continue,
            };
            let mut seats = stream.seats.lock();
            match seats.get(&tag).and_then(|seat| self.answer(&view, &seat.pending)) {
                Some((decision_id, index)) => {
                    let choice = Some(pb::play_answer::Choice::Index(index));
                    stream.send(play_request::Request::Answer(pb::PlayAnswer {
                        tag,
                        decision_id,
                        choice,
                        acknowledge: false,
                    }));
                }
                None => drop(seats.remove(&tag)),
            }
        }
        Ok(())
    }
}

impl Stream {
    fn send(&self, request: play_request::Request) {
        self.requests.lock().send(&pb::PlayRequest { request: Some(request) });
    }
}
