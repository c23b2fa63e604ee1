//! `Play`: many seats on one stream. Each answer is the hall's `submit`, as in the unary call.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
    time::Duration,
};

use futures_util::StreamExt;
use tokio::{
    sync::{Semaphore, mpsc},
    task::{AbortHandle, JoinSet},
};
use tokio_stream::wrappers::ReceiverStream;
use tonic::{Status, Streaming};

use super::{
    answer::Stream,
    asked::Asked,
    error::for_unread_message,
    limits::{Held, Usage},
};
use crate::{
    engine::Seat,
    hall::{GameId, HEARTBEAT, Hall, Live, SeenDecision},
    wire::{
        Choice, Error, Reason, Result,
        pb::{self, play_answer, play_request, play_response::Response},
    },
};

/// A caller that does not read holds this many messages. Its seats then wait, and show the latest when it does.
const UNSENT_MESSAGES: usize = 128;
/// Beyond this many, no more requests are read until some are on disk.
const ANSWERS_IN_FLIGHT: u32 = 1024;
/// An answer may cross its game's end on the wire, so this many seats are remembered after theirs.
const SEATS_REMEMBERED: usize = 1024;
const CLOSING_CHECK: Duration = Duration::from_millis(500);

/// In a box, since a channel keeps room for 32 items and a view is large.
type Message = std::result::Result<Box<pb::PlayResponse>, Status>;
type Outbox = mpsc::Sender<Message>;

struct Attached {
    game: Arc<Live>,
    seat: Seat,
    follower: AbortHandle,
    _counted: Option<Held>,
}

struct Session {
    hall: Arc<Hall>,
    usage: Option<Arc<Usage>>,
    most_seats: usize,
    outbox: Outbox,
    asked: Asked,
    seats: HashMap<u64, Attached>,
    ended: VecDeque<(u64, GameId, Seat)>,
    /// Each gives its tag when its game is over. They stop when the session is dropped.
    followers: JoinSet<u64>,
    answers: Arc<Semaphore>,
}

pub fn serve(
    hall: Arc<Hall>,
    requests: Streaming<pb::PlayRequest>,
    usage: Option<Arc<Usage>>,
    most_seats: usize,
    asked: Asked,
) -> Stream<pb::PlayResponse> {
    let (outbox, responses) = mpsc::channel(UNSENT_MESSAGES);
    let answers = Arc::new(Semaphore::new(ANSWERS_IN_FLIGHT as usize));
    let mut session = Session {
        hall,
        usage,
        most_seats,
        outbox,
        asked,
        seats: HashMap::new(),
        ended: VecDeque::new(),
        followers: JoinSet::new(),
        answers,
    };
    tokio::spawn(async move {
        let ended = session.run(requests).await;
        session.followers.abort_all();
        // Whatever was sent before the end is still answered.
        let _all = session.answers.acquire_many(ANSWERS_IN_FLIGHT).await;
        if let Err(status) = ended {
            session.outbox.send(Err(status)).await.ok();
        }
    });
    ReceiverStream::new(responses).map(|message| message.map(|response| *response)).boxed()
}

pub fn no_choice() -> Error {
    Reason::BadRequest.because("the answer is empty; set `action` or `index`")
}

fn message(tag: u64, response: Response) -> Message {
    Ok(Box::new(pb::PlayResponse { tag, response: Some(response) }))
}

fn refusal(decision_id: u32, error: Error) -> Response {
    Response::Refusal(pb::PlayRefusal {
        decision_id,
        code: error.reason.code(),
        reason: error.reason.name().to_owned(),
        message: error.message,
    })
}

impl Session {
    async fn run(&mut self, mut requests: Streaming<pb::PlayRequest>) -> std::result::Result<(), Status> {
        let mut tick = tokio::time::interval(CLOSING_CHECK);
        let mut last_heartbeat = tokio::time::Instant::now();
        loop {
            tokio::select! {
                biased;
                now = tick.tick() => {
                    self.hall.check_open()?;
                    if self.outbox.is_closed() {
                        return Ok(());
                    }
                    if now >= last_heartbeat + HEARTBEAT {
                        last_heartbeat = now;
                        self.outbox.try_send(Ok(Box::default())).ok();
                    }
                }
                Some(ended) = self.followers.join_next_with_id() => {
                    if let Ok((id, tag)) = ended && self.seats.get(&tag).is_some_and(|seat| seat.follower.id() == id) {
                        self.retire(tag);
                    }
                }
                request = requests.message() => match request {
                    Ok(Some(request)) => self.take(request).await,
                    Ok(None) => return Ok(()),
                    Err(status) => return Err(for_unread_message(&status).map_or(status, Into::into)),
                },
            }
        }
    }

    fn retire(&mut self, tag: u64) {
        self.ended.truncate(SEATS_REMEMBERED - 1);
        if let Some(Attached { game, seat, .. }) = self.seats.remove(&tag) {
            self.ended.push_front((tag, game.id, seat));
        }
    }

    async fn seat_of(&mut self, tag: u64) -> Result<(Arc<Live>, Seat)> {
        if let Some(Attached { game, seat, .. }) = self.seats.get(&tag) {
            return Ok((game.clone(), *seat));
        }
        let ended = self.ended.iter().find(|(known, ..)| *known == tag);
        let &(_, id, seat) =
            ended.ok_or_else(|| Reason::NotAttached.because("no seat has that tag; attach it first"))?;
        Ok((self.hall.cached(id).await?, seat))
    }

    async fn take(&mut self, request: pb::PlayRequest) {
        if let Some(usage) = &self.usage {
            usage.wait_for_call().await;
        }
        let (tag, decision, taken) = match request.request {
            Some(play_request::Request::Attach(attach)) => (attach.tag, 0, self.attach(attach).await),
            Some(play_request::Request::Answer(answer)) => (answer.tag, answer.decision_id, self.answer(answer).await),
            None => (0, 0, Err(Reason::BadRequest.because("the request is empty; set `attach` or `answer`"))),
        };
        if let Err(error) = taken {
            // A tag whose new seat was refused must not fall back to its old one.
            self.ended.retain(|(known, ..)| decision != 0 || *known != tag);
            self.outbox.send(message(tag, refusal(decision, error))).await.ok();
        }
    }

    /// A tag that is in use passes to the new seat.
    async fn attach(&mut self, pb::PlayAttach { game_id, token, tag }: pb::PlayAttach) -> Result<()> {
        if let Some(replaced) = self.seats.remove(&tag) {
            replaced.follower.abort();
        }
        if self.seats.len() >= self.most_seats {
            return Err(Reason::TooMany.because(format!("a stream holds {} seats; open another", self.most_seats)));
        }
        let counted = self.usage.as_ref().map(|usage| usage.attach_seat()).transpose()?;
        let game = self.hall.game(&game_id).await?;
        let seat = game.seat(&token)?;
        let follower =
            self.followers.spawn(follow(self.hall.clone(), game.clone(), seat, tag, self.outbox.clone(), self.asked));
        self.seats.insert(tag, Attached { game, seat, follower, _counted: counted });
        Ok(())
    }

    async fn answer(&mut self, answer: pb::PlayAnswer) -> Result<()> {
        let pb::PlayAnswer { tag, decision_id, choice, acknowledge } = answer;
        let (game, seat) = self.seat_of(tag).await?;
        let choice = match choice.ok_or_else(no_choice)? {
            play_answer::Choice::Action(action) => Choice::Action(action),
            play_answer::Choice::Index(index) => Choice::Index(index),
        };
        let in_flight = self.answers.clone().acquire_owned().await;
        let (hall, outbox) = (self.hall.clone(), self.outbox.clone());
        tokio::spawn(async move {
            let response = match hall.submit(&game, seat, decision_id, choice).await {
                Ok(()) if acknowledge => Response::Stored(decision_id),
                Ok(()) => return,
                Err(error) => refusal(decision_id, error),
            };
            outbox.send(message(tag, response)).await.ok();
            drop(in_flight);
        });
        Ok(())
    }
}

/// Sends a seat each of its decisions, and then the game's end.
async fn follow(hall: Arc<Hall>, game: Arc<Live>, seat: Seat, tag: u64, outbox: Outbox, asked: Asked) -> u64 {
    let mut seen = SeenDecision::default();
    while hall.until_new_decision(&game, seat, seen).await.is_ok() {
        // The view is built once there is room for it, so seats that wait for a slow reader hold none.
        let Ok(room) = outbox.reserve().await else { break };
        let (response, is_last) = match hall.new_decision(&game, seat, &mut seen, asked.legal_actions()) {
            Ok(None) => continue,
            Ok(Some(view)) if view.result.is_some() => (Response::View(asked.view(game.kind, view)), true),
            Ok(Some(view)) => (Response::View(asked.view(game.kind, view)), false),
            Err(error) => (refusal(0, error), true),
        };
        room.send(message(tag, response));
        if is_last {
            break;
        }
    }
    tag
}
